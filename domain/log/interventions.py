"""What a director or the host did to a game, a tournament or a season, beyond dealing and pairing."""

from collections import Counter
from collections.abc import Iterable

from msgspec import UNSET, Struct, UnsetType

from ..rules.words import counted, listed


class Intervention(Struct, frozen=True):
    """One intervention, `told` in words. If `step` is not one of the audited log's, `log` says whose it is."""

    step: int
    kind: str
    told: str
    log: str | UnsetType = UNSET


class Kind(Struct, frozen=True):
    """The words for one intervention of a kind and for many, and whether it `matters`: it can change a result."""

    one: str
    many: str
    matters: bool = True


KINDS = {
    "look": Kind("look at hidden cards", "looks at hidden cards"),
    "pause": Kind("pause", "pauses"),
    "resume": Kind("end of a pause", "ends of pauses", matters=False),
    "time": Kind("gift of time", "gifts of time"),
    "outage": Kind("outage", "outages"),
    "default-move": Kind("default move", "default moves"),
    "timeout": Kind("forfeit on time", "forfeits on time"),
    "token": Kind("change of a player's token", "changes of players' tokens"),
    "key": Kind("unsigned change of a seat's key", "unsigned changes of seats' keys"),
    "resignation": Kind("resignation in a player's name", "resignations in players' names"),
    "abort": Kind("aborted game", "aborted games", matters=False),
    "fork": Kind("fork", "forks", matters=False),
    "plan": Kind("change of the plan", "changes of the plan", matters=False),
    "late-entry": Kind("late entry", "late entries"),
    "club": Kind("change of an entrant's club", "changes of entrants' clubs"),
    "withdrawal": Kind("withdrawal by a director", "withdrawals by a director"),
    "return": Kind("return of an entrant", "returns of entrants"),
    "leave": Kind("leave for a round", "leaves for a round"),
    "pairing": Kind("pairing by hand", "pairings by hand"),
    "unpairing": Kind("pairing taken back", "pairings taken back"),
    "real-cards": Kind("change to or from real cards", "changes to or from real cards", matters=False),
    "discarded-deal": Kind("discarded deal", "discarded deals"),
    "report": Kind("result reported by a director", "results reported by a director", matters=False),
    "correction": Kind("corrected result", "corrected results"),
    "replay": Kind("replay", "replays"),
    "award": Kind("awarded result", "awarded results"),
    "penalty": Kind("penalty", "penalties"),
    "substitution": Kind("substitution", "substitutions"),
    "disqualification": Kind("disqualification", "disqualifications"),
    "dismissal": Kind("dismissed dispute", "dismissed disputes"),
    "early-close": Kind("early close", "early closes", matters=False),
    "amendment": Kind("amendment", "amendments"),
    "removal": Kind("tournament taken out", "tournaments taken out"),
    "counting": Kind("change of the counting", "changes of the counting"),
    "merge": Kind("merge of two players", "merges of players"),
}
"""An aborted game, a reported result and an early close have caveats of their own."""


def tally(kind: str, number: int) -> str:
    return counted(number, KINDS[kind].one, KINDS[kind].many)


def summed_up(interventions: Iterable[Intervention]) -> list[str]:
    """Returns the caveat on those that could have changed a result, if there are any."""
    counts = Counter(each.kind for each in interventions if KINDS[each.kind].matters)
    tallies = [tally(kind, number) for kind, number in counts.items()]
    return [f"A director or the host could have changed a result, with {listed(tallies)}."] if tallies else []
