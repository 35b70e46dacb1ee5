"""Prints an audit's verdict."""

from collections import Counter
from collections.abc import Sequence

from ...domain.log.chain import Verdict
from ...domain.log.interventions import Intervention, tally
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
