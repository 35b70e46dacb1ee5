"""Changes copies of the client's classes, and checks that the guard tells the breaking changes from the harmless."""

import pytest
from msgspec import defstruct

from decklog.services.client import Client, ClientError, GameSight
from support.surface import python
from support.surface.guard import Guard

ID, TOKEN = ("id", str), ("token", str)


def client(**members):
    """Returns a copy of `Client` with these members, and without those that are None."""
    kept = {name: member for name, member in (vars(Client) | members).items() if member is not None}
    return {"Client": type("Client", (), kept)}


def join(signature, keyword="def"):
    """The real one is `join(self, game_id: str, seat: int | None = None, *, invitation=None) -> int`."""
    exec(f"{keyword} join{signature}: pass", scope := {})
    return client(join=scope["join"])


def credentials(*fields, frozen=True, **options):
    return {"Credentials": defstruct("Credentials", fields, frozen=frozen, **options)}


class ErrorWithoutDetail(Exception):
    def __init__(self, code: str, detail: str, status: int | None = None) -> None:
        self.code, self.status = code, status


BREAKING = {
    "Client.join is gone.": client(join=None),
    "Client.__exit__ is gone.": client(__exit__=None),
    "Client.receipts has changed from attribute to method.": client(receipts=Client.receipts.fget),
    "Client.join has changed from method to async method.": join("(self, game_id, seat=None) -> int", "async def"),
    "Client.join(luck) is now required.": join("(self, game_id, seat=None, *, luck) -> int"),
    "Client.join(seat) is now required.": join("(self, game_id, seat) -> int"),
    "Client.join(game_id) is gone.": join("(self, game, seat=None) -> int"),
    "Client.join(seat) defaults to 0, not None.": join("(self, game_id, seat=0) -> int"),
    "Client.join(seat) is no longer at position 2.": join("(self, game_id, luck='', seat=None) -> int"),
    "Client.join(game_id) is no longer at position 1.": join("(self, *, game_id, seat=None) -> int"),
    "Client.join(game_id) can no longer be given by name.": join("(self, game_id, /, seat=None) -> int"),
    "Client.join(seat) no longer accepts int.": join("(self, game_id, seat: str | None = None) -> int"),
    "Client.join can now give None.": join("(self, game_id, seat=None) -> int | None"),
    "Credentials.__init__(id) is no longer at position 1.": credentials(TOKEN, ID),
    "Credentials.__init__(token) is no longer at position 2.": credentials(ID, TOKEN, kw_only=True),
    "Credentials.__init__(role) is now required.": credentials(ID, TOKEN, ("role", str)),
    "Credentials.token is gone.": credentials(ID),
    "Credentials.token can now give None.": credentials(ID, ("token", str | None)),
    "Credentials is no longer frozen.": credentials(ID, TOKEN, frozen=False),
    "ClientError.detail is gone.": {"ClientError": ErrorWithoutDetail},
    "BadReceipt is no longer a ClientError.": {"BadReceipt": ErrorWithoutDetail},
}
HARMLESS = {
    "a method": client(sit=Client.join),
    "a last parameter with a default": join(
        "(self, game_id: str, seat: int | None = None, luck='', *, invitation: str | None = None) -> int"
    ),
    "a wider type": join(
        "(self, game_id: str, seat: int | str | None = None, *, invitation: str | None = None) -> int"
    ),
    "a default for a required parameter": join(
        "(self, game_id: str = '', seat: int | None = None, *, invitation: str | None = None) -> int"
    ),
    "a last field with a default": {"GameSight": defstruct("GameSight", [("round", int, 0)], bases=(GameSight,))},
    "a class": {"Refused": type("Refused", (ClientError,), {})},
}


@pytest.fixture
def guard(tmp_path):
    return Guard("python", python.describe(python.public_classes()), tmp_path)


@pytest.mark.parametrize("reason", BREAKING)
def test_a_breaking_change_is_refused(guard, reason):
    assert reason in guard.refuses(python.describe(python.public_classes() | BREAKING[reason]))


@pytest.mark.parametrize("change", HARMLESS)
def test_a_harmless_change_is_recorded(guard, change):
    guard.records(python.describe(python.public_classes() | HARMLESS[change]))


def test_a_class_keeps_its_name(guard):
    classes = python.public_classes()
    classes["GameView"] = classes.pop("GameSight")
    assert guard.refuses(python.describe(classes)) == ("GameSight is gone.",)
