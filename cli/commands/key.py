"""`decklog key`."""

from typing import Annotated

import typer

from ...services.problems import Problem
from .. import store
from ..parameters import Json
from ..terminal import output

_AFTER_ROTATING = (
    "Give the new key to your players and watchers yourself: a key that they have pinned does not follow. "
    "Make a new backup. A node that has a DECKLOG_HOME of its own needs a copy of signing.key."
)


def key(
    rotate: Annotated[bool, typer.Option("--rotate", help="Replace the key, and publish a notice of that.")] = False,
    leaked: Annotated[bool, typer.Option("--leaked", help="Say in the notice that the old key has leaked.")] = False,
    as_json: Json = False,
) -> None:
    """Print the key that verifies this host's seals, or replace it. Servers can keep running."""
    from ...services.storage.keys import rotate_key

    if leaked and not rotate:
        raise Problem("bad-request", "--leaked goes with --rotate.")
    with store.open_host() as host:
        if rotate:
            output.print_error(rotate_key(host.store.database, host.settings.key_file, leaked=leaked).tell())
            output.print_error(_AFTER_ROTATING)
        verifier = str(host.signer.verifier)
    if as_json:
        output.emit({"key": verifier})
    else:
        output.line(verifier)
