"""Players who sign their moves, written from the specification."""

from base64 import b64encode

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from decklog.domain.log.step import Signed
from support.server import Caller, ok


class Device:
    def __init__(self, private=None):
        self.private = Ed25519PrivateKey.from_private_bytes(private) if private else Ed25519PrivateKey.generate()
        self.key = b64encode(self.private.public_key().public_bytes_raw()).decode()

    def sign(self, kind, game_id, seat, seen, head, value):
        """Returns the fields of a request. `kind` is "move" or "key"."""
        text = f"decklog {kind} v1\nid {game_id}\nseat {seat}\nseen {seen} {head}\n{kind} {value}\n"
        return {kind: value, "seen": seen, "signature": b64encode(self.private.sign(text.encode())).decode()}

    def signed(self, table, entry):
        """Returns what a step holds of this entry's move, made after the table's last step."""
        fields = self.sign("move", table.id, entry.by, table.version, table.head, entry.move)
        return Signed(table.version, entry.move, fields["signature"])


class SignedGame:
    """A signed game at a server. Only the seats in `keyed` have keys, or all."""

    def __init__(self, http, kind="tichu", seats=4, keyed=None, **terms):
        self.players = [Caller.sign_up(http, f"Player {seat}") for seat in range(seats)]
        self.id = ok(self.players[0].post("/v1/games", {"game": kind, "signed": True, **terms}))["id"]
        self.path = f"/v1/games/{self.id}"
        self.devices = {seat: Device() for seat in (range(seats) if keyed is None else keyed)}
        self.receipts = [
            ok(player.post(f"{self.path}/seats", {"entropy": "luck", "key": self._key(seat)}))["receipt"]
            for seat, player in enumerate(self.players)
        ]

    def sight(self, seat=0):
        return ok(self.players[seat].get(self.path))

    def signed(self, seat, value, kind="move"):
        sight = self.sight(seat)
        return self.devices[seat].sign(kind, self.id, seat, sight["version"], sight["head"], value)

    def send(self, seat, body):
        return self.players[seat].post(f"{self.path}/moves", body)

    def change_key(self, seat, body):
        return self.players[seat].request("PUT", f"{self.path}/seats/key", body)

    def _key(self, seat):
        return self.devices[seat].key if seat in self.devices else None
