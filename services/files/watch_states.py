"""The file in which `ledger watch` remembers a ledger for each address."""

from pathlib import Path

from msgspec import DecodeError, Struct, json

from ...domain.log.checkpoints import Checkpoint
from ...domain.log.notes import BadNote, Verifier
from ...domain.log.rotations import KeyHistory
from ..problems import Problem
from .ledgers import matches_root


class WatchState(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A checkpoint that passed the check, the leaves that it covers, and the notices that lead to its key."""

    key: str
    checkpoint: str
    entries: list[str]
    rotations: list[str] = []

    @property
    def history(self) -> KeyHistory:
        return KeyHistory(Verifier.parse(self.key), self.rotations)

    @property
    def is_sound(self) -> bool:
        return matches_root(self.entries, Checkpoint.open(self.checkpoint, Verifier.parse(self.key)))


def read_states(file: Path, verified: str | None = None) -> dict[str, WatchState]:
    """Verifies the state of one address, or else of all, so that a damaged file is never blamed on the host."""
    try:
        states = json.decode(file.read_bytes().strip() or b"{}", type=dict[str, WatchState])
        if all(state.is_sound for url, state in states.items() if verified in (None, url)):
            return states
    except FileNotFoundError:
        return {}
    except (DecodeError, UnicodeError, RecursionError, BadNote):
        pass
    raise Problem("bad-request", f"{file} is damaged, or is not a file that `ledger watch` wrote.")
