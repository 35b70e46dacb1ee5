"""`decklog serve`."""

from typing import Annotated

import typer

from .. import store

_EVERYWHERE = "0.0.0.0"


def serve(
    host: Annotated[str | None, typer.Option(help="The address to listen on.  [default: 127.0.0.1]")] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    workers: Annotated[int, typer.Option(min=1, max=64, help="Processes that share the port.")] = 1,
    lan: Annotated[
        bool, typer.Option("--lan", help="Serve the local network, and print the address for phones.")
    ] = False,
) -> None:
    """Serve the API and the web page."""
    from ...services.server import process
    from ...services.server.live.node import Node

    with store.open_host() as opened:
        # Whatever would keep a worker from starting is said here, once and plainly.
        key = Node(opened).signer.verifier
    host = host or (_EVERYWHERE if lan else "127.0.0.1")
    listener = process.listen(host, port)
    addresses = (
        (process.lan_addresses() or ["127.0.0.1"]) if host == _EVERYWHERE else [f"[{host}]" if ":" in host else host]
    )
    for address in addresses:
        typer.echo(f"Serving at http://{address}:{listener.getsockname()[1]}")
    typer.echo(f"Signing as {key}")
    process.run(opened.settings, listener, workers)
