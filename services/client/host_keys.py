"""The key by which a client checks what a host signs."""

from ...domain.log.notes import BadNote, Verifier
from ...domain.log.rotations import KeyHistory, read_rotation
from .errors import ClientError
from .transport import HttpTransport, read


class HostKey:
    """Checks notes against a `pinned` key. Without one it believes the server's key, and follows its rotations."""

    def __init__(self, http: HttpTransport, pinned: Verifier | None) -> None:
        self._http = http
        self._is_pinned = pinned is not None
        self._known = KeyHistory(pinned or claimed_key(http))

    def open(self, note: str) -> str:
        """Returns the note's text, or raises `BadNote`."""
        try:
            return self._known.open(note)
        except BadNote as error:
            key, history = self._known.key, self._announced()
            if history is None or str(key) == str(history.key):
                raise
            if self._is_pinned or str(key) not in history.keys:
                raise BadNote(f"{error}, and the host says that its key is now {history.key}") from None
        self._known = history
        return history.open(note)

    def _announced(self) -> KeyHistory | None:
        """Returns the history of the key in the host's last notice of a rotation, if it has one."""
        notes = read(self._http.get("/v1/ledger"), list[str], "notices")
        last = next(filter(None, map(read_rotation, reversed(notes))), None)
        return last and KeyHistory(Verifier.parse(last.new), notes)


def claimed_key(http: HttpTransport) -> Verifier:
    keys = read(http.get("/v1/keys"), list[str], "keys")
    return parse_key(keys[0] if keys else "", "bad-answer")


def parse_key(key: str, code: str) -> Verifier:
    try:
        return Verifier.parse(key.strip())
    except BadNote as error:
        raise ClientError(code, f"The host's key cannot be read: {error}.") from None
