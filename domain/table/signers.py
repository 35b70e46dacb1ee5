"""Says whose moves an audit has found signed, with which keys, and whose rest on the host's word."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from ..log.step import Step
from ..rules.words import counted, listed
from .events import Joined, KeyChanged
from .table import Table


class _Tenure(Struct):
    """The time from `step` on in which a seat had one key, or none. `handed_over` means that the old key signed it."""

    step: int
    key: str | None
    handed_over: bool = False
    moves: int = 0


class Signers:
    """The keys of each seat, from steps that have passed their audit. For a fork, only its own steps count."""

    def __init__(self, table: Table, steps: Sequence[Step[Any]]) -> None:
        self._table = table
        tenures: dict[int, list[_Tenure]] = {}
        for step in steps[table.setup.step :] if table.keys else ():
            first = step.events[0]
            if step.signed and step.by is not None:
                tenures[step.by][-1].moves += 1
            elif type(first) is Joined:
                tenures[first.seat] = [_Tenure(step.n, first.key or None)]
            elif type(first) is KeyChanged:
                tenures[first.seat].append(_Tenure(step.n, first.key, bool(first.signature)))
        self._seats = [
            (f"{table.game.seat_names[seat]} (seat {seat})", tenures[seat])
            for seat in sorted(tenures)
            if table.players[seat]
        ]

    def proved(self) -> Iterator[str]:
        if not any(tenure.key for _, tenures in self._seats for tenure in tenures):
            since = " since the fork" if self._table.setup.parent else ""
            yield f"No player signed a move{since}, so who made each one rests on the host's word."
        for seat, (first, *later) in self._seats:
            if first.key:
                yield f"{seat} signed {counted(first.moves, 'move')} with the key {first.key}"
            for each in later:
                how = "its old key handed over" if each.handed_over else "the host alone gave it a new key"
                yield f"{seat} signed {counted(each.moves, 'move')} after {how} in step {each.step}: {each.key}"

    def caveats(self) -> Iterator[str]:
        if keyless := [seat for seat, (first, *_) in self._seats if first.key is None]:
            have = "have" if keyless[1:] else "has"
            yield f"{listed(keyless)} {have} joined without a key, so those moves rest on the host's word."
        for seat, (first, *later) in self._seats:
            if first.key and (unsigned := next((each for each in later if not each.handed_over), None)):
                yield (
                    f"From step {unsigned.step} on, the moves of {seat} rest on the host's word: "
                    "its old key did not sign the change of key."
                )
