"""Compares audited records with a ledger that the reader has seen. The proof in a record is only its host's word."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from ...domain.log.chain import Verdict
from ...domain.log.notes import note_text
from ...domain.log.record import read_closing
from ...domain.log.statements import Seal
from ...domain.rules.words import counted
from ...domain.tournaments.amendments import id_of_amendment
from .ledgers import log_of
from .watch_states import WatchState

_SEASON = "A season has no seal in the ledger, so which tournaments count in it is the host's word."


class SeenLedger:
    """The seals in verified `states`, which may be of several hosts.

    `name` says which ledger this is, in the middle of a sentence. One with a `problem` fails every record.
    """

    def __init__(self, name: str, states: Sequence[WatchState], problem: str | None = None) -> None:
        self._name = name
        self._problem = problem
        self._seals: dict[str, dict[str, set[str]]] = {}
        self._leaked: set[str] = set()
        for state in states:
            history = state.history
            self._leaked |= {each.old for each in history.rotations if each.reason == "leaked"}
            for key in history.keys:
                by_log = self._seals.setdefault(key, {})
                for entry in state.entries:
                    by_log.setdefault(log_of(entry), set()).add(entry)

    def check(self, verdict: Verdict, closing: bytes | None) -> Verdict:
        """Fails a record that has passed its audit, unless its closing line has the ledger's seal for that log."""
        if not verdict.ok:
            return verdict
        key, seal = _signed(closing)
        if problem := self._problem_with_key(key) or self._problem_with_seal(key, seal):
            return Verdict(verdict.id, False, problem=problem)
        leak = ["Its key has leaked. The ledger covers its steps, but not its names."] * (key in self._leaked)
        proved = [*verdict.proved, f"Its seal is in {self._name}."]
        return replace(verdict, proved=proved, caveats=[*verdict.caveats, *leak])

    def check_bundle(
        self, verdict: Verdict, closing: bytes | None, parts: Collection[bytes | None], *, is_season: bool
    ) -> Verdict:
        """Checks a bundle's main record and the closing lines of its `parts`, and tells of any later amendment."""
        if not is_season:
            verdict = self.check(verdict, closing)
        if not verdict.ok:
            return verdict
        key, main = _signed(closing)
        seals = [_signed(part)[1] for part in parts]
        problems = (self._problem_with_seal(key, seal) for seal in seals)
        if problem := self._problem_with_key(key) or next(filter(None, problems), None):
            return Verdict(verdict.id, False, problem=problem)
        proved = [f"Each of its {counted(len(seals), 'other record')} is sealed in {self._name}."] if seals else []
        caveats = [*([_SEASON] if is_season else []), *self._amendments(key, [main, *seals])]
        return replace(verdict, proved=[*verdict.proved, *proved], caveats=[*verdict.caveats, *caveats])

    def _problem_with_key(self, key: str) -> str | None:
        if self._problem or key in self._seals:
            return self._problem
        return f"It is signed by {key}, which is no key of {self._name}."

    def _problem_with_seal(self, key: str, seal: Seal) -> str | None:
        held = self._seals[key].get(seal.id, set())
        if not held:
            reasons = "It was made up or dropped, or it had not ended by then."
            return f"The log {seal.id} has no seal in {self._name}. {reasons}"
        if len(held) > 1:
            return f"The log {seal.id} has more than one seal in {self._name}."
        if held != {seal.text}:
            return f"The log {seal.id} has another seal in {self._name}: this is not the history that was closed."
        return None

    def _amendments(self, key: str, seals: Sequence[Seal]) -> Iterator[str]:
        enclosed = {seal.id for seal in seals}
        for seal in seals:
            if (later := id_of_amendment(seal)) in self._seals[key] and later not in enclosed:
                yield f"The tournament {seal.id} has been amended since, in the log {later}. Ask for a new bundle."


def _signed(line: bytes | None) -> tuple[str, Seal]:
    """Returns the key and the seal in a closing line that an audit has verified."""
    closing = read_closing(line)
    return closing.key, Seal.parse(note_text(closing.seal))
