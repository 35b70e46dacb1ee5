"""`decklog serve`."""

from typing import Annotated

import typer


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    workers: Annotated[int, typer.Option(min=1, max=64, help="Processes that share the port.")] = 1,
) -> None:
    """Serve the API and the web page."""
    from ...services.api import server
    from ...services.hosting.host import Host
    from ...services.settings import Settings

    with Host(Settings.from_environment()) as opened:
        key = opened.signer.verifier
    listener = server.listen(host, port)
    address = f"[{host}]" if ":" in host else host
    typer.echo(f"Serving at http://{address}:{listener.getsockname()[1]}\nSigning as {key}", err=True)
    server.run(listener, workers)
