"""Prints an audit's verdict."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from ...domain.log.chain import Verdict, own_caveats
from ...domain.log.interventions import Intervention, tally
from ...domain.rules.words import counted
from . import output

_MOST_OF_A_KIND = 5


def show_verdict(name: str, verdict: Verdict) -> None:
    known_as = f" ({output.short(verdict.id)})" if verdict.id and not verdict.id.startswith(name.lower()) else ""
    place = "" if verdict.step is None else f" at step {verdict.step}"
    output.line(f"{name}{known_as}: {'ok' if verdict.ok else f'FAILED{place}'}")
    if verdict.problem:
        output.say(verdict.problem, "  ")
    for sentence in verdict.proved:
        output.say(sentence, "  checked: ")
    _show_interventions(verdict.interventions)
    for caveat in verdict.caveats:
        output.say(caveat, "  caveat: ")
    if verdict.evidence:
        output.say("The host signed both of these:", "  ")
        output.evidence(verdict.evidence)


class StoreReport:
    """Prints the verdicts on a whole store. A log that passes gets few lines, so that a failure stands out."""

    def __init__(self) -> None:
        self._passed = self._failed = 0
        self._caveats = Counter[str]()

    def add(self, name: str, verdict: Verdict) -> None:
        if verdict.ok:
            self._passed += 1
            self._caveats.update(own_caveats(verdict))
            verdict = replace(verdict, proved=(), caveats=())
        else:
            self._failed += 1
        show_verdict(name, verdict)

    def show_total(self) -> None:
        if self._passed or self._failed:
            failures = counted(self._failed, "failure") if self._failed else "no failure"
            output.say(f"In the store, {counted(self._passed, 'log')} passed, and the audit found {failures}.")
            show_caveats(self._caveats, "log")


def show_caveats(counts: Counter[str], part: str) -> None:
    """Prints each caveat once, with the number of logs that it holds for."""
    for caveat, count in counts.items():
        output.say(f"In {counted(count, part)}: {caveat}", "  caveat: ")


def _show_interventions(interventions: Sequence[Intervention]) -> None:
    """Prints the first few of each kind, so that a hundred default moves cannot hide one ruling."""
    counts = Counter[str]()
    for each in interventions:
        counts[each.kind] += 1
        if counts[each.kind] <= _MOST_OF_A_KIND:
            output.say(each.told, f"  {f'{output.short(each.log)}, ' if each.log else ''}step {each.step}: ")
    for kind, count in counts.items():
        if count > _MOST_OF_A_KIND:
            output.say(f"In all there are {tally(kind, count)}. --json lists each.", "  ")
