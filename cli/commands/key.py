"""`decklog key`."""

from .. import store
from ..parameters import Json
from ..terminal import output


def key(as_json: Json = False) -> None:
    """Print the key that verifies this host's seals."""
    with store.open_host() as host:
        verifier = str(host.signer.verifier)
    if as_json:
        output.emit({"key": verifier})
    else:
        output.line(verifier)
