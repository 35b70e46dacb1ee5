"""`decklog serve`."""

from typing import Annotated

import typer

from .. import store

_ALL_INTERFACES = "0.0.0.0"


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
        # Creating a node here reports a start-up error once, instead of once in each worker.
        key = Node(opened).signer.verifier
    host = host or (_ALL_INTERFACES if lan else "127.0.0.1")
    listener = process.listen(host, port)
    addresses = (
        (process.lan_addresses() or ["127.0.0.1"])
        if host == _ALL_INTERFACES
        else [f"[{host}]" if ":" in host else host]
    )
    for address in addresses:
        typer.echo(f"Serving at http://{address}:{listener.getsockname()[1]}")
    typer.echo(f"Signing as {key}")
    process.run(opened.settings, listener, workers)
