"""`decklog serve`."""

from pathlib import Path
from typing import Annotated

import typer

from ...services.problems import Problem
from .. import store

_ALL_INTERFACES = "0.0.0.0"


def serve(
    host: Annotated[str | None, typer.Option(help="The address to listen on.  [default: 127.0.0.1]")] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    workers: Annotated[int, typer.Option(min=1, max=64, help="Processes that share the port.")] = 1,
    lan: Annotated[
        bool, typer.Option("--lan", help="Serve the local network, and print the address for phones.")
    ] = False,
    https: Annotated[
        bool, typer.Option("--https", help="Serve HTTPS. Without --certificate, one is made and kept.")
    ] = False,
    certificate: Annotated[
        Path | None, typer.Option(metavar="FILE", help="For --https: your own certificate, in PEM.")
    ] = None,
    private_key: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The certificate's key, unless it is in the same file.")
    ] = None,
) -> None:
    """Serve the API and the web page."""
    from ...services.server import certificates, process
    from ...services.server.live.node import Node

    if (certificate and not https) or (private_key and not certificate):
        raise Problem("bad-request", "--certificate needs --https, and --private-key needs --certificate.")
    served = certificate and certificates.given(certificate, private_key or certificate)
    with store.open_host() as opened:
        # Creating a node here reports a start-up error once, instead of once in each worker.
        key = Node(opened).signer.verifier
    host = host or (_ALL_INTERFACES if lan else "127.0.0.1")
    listener = process.listen(host, port)
    addresses = (process.lan_addresses() or ["127.0.0.1"]) if host == _ALL_INTERFACES else [host]
    if https and not served:
        served = certificates.self_signed(opened.settings.home, addresses, process.lan_addresses())
    scheme, port = "https" if served else "http", listener.getsockname()[1]
    urls = [f"{scheme}://{f'[{address}]' if ':' in address else address}:{port}" for address in addresses]
    for url in urls:
        typer.echo(f"Serving at {url}")
    if served:
        typer.echo(f"The certificate's SHA-256 fingerprint is {served.fingerprint}")
        typer.echo(f"Commands and the Python client trust it at {urls[0]}#sha256={served.fingerprint}")
    typer.echo(f"Signing as {key}")
    process.run(opened.settings, listener, workers, served)
