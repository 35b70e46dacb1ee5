"""Checks whether the next round can be paired, and whether given seeds or a given pairing are allowed."""

from msgspec import UNSET

from ..rules.words import counted, listed
from . import lots
from .events import Paired, Seeded
from .formats import format_of
from .state import Tournament


def roster_order(tournament: Tournament) -> tuple[int, ...]:
    return tuple(entrant.number for entrant in tournament.entrants if not entrant.withdrawn)


def validate_seeds(tournament: Tournament, seeded: Seeded) -> str | None:
    plan, entered, seeds = tournament.plan, roster_order(tournament), seeded.entrants
    if len(entered) < plan.traits.fewest_entrants:
        return f"{plan.kind.capitalize()} needs {plan.traits.fewest_entrants} entrants, and this has {len(entered)}."
    if reason := format_of(tournament).validate_entrants(plan, len(entered)) or lots.validate_secret(
        tournament, lots.SEEDING, seeded.secret or None, needed=plan.seeding == "random"
    ):
        return reason
    if seeded.secret and seeds != lots.shuffled(tournament, seeded.secret, entered):
        return "The seeds are not those that the draw gives."
    if tuple(seeds if plan.seeding == "roster" or tournament.qualification else sorted(seeds)) != entered:
        return "The seeds are not the entrants, in the order that the plan asks for."
    return None


def unfinished(tournament: Tournament) -> str | None:
    """Says which results are still missing, if any."""
    waiting = [f"{number}.{table}" for number, table, _ in tournament.pending()]
    if waiting:
        shown = listed([*waiting[:8], *([f"{len(waiting) - 8} more"] if len(waiting) > 8 else [])])
        return f"No result yet at {counted(len(waiting), 'table')} (round.table): {shown}."
    return "A game is still running." if tournament.running else None


def all_paired(tournament: Tournament) -> bool:
    """Returns whether no round is left to pair."""
    return len(tournament.rounds) >= max(1, tournament.length) or format_of(tournament).nobody_left(tournament)


def nobody_to_pair(tournament: Tournament) -> str | None:
    nobody = format_of(tournament).nobody_left(tournament)
    return (
        "Every entrant has lost, so nobody is left to pair. Close the tournament: it has no winner." if nobody else None
    )


def not_ready(tournament: Tournament) -> str | None:
    """Says why no round can be paired now, or returns None if one can."""
    if tournament.closed:
        return "The tournament is closed."
    if not tournament.seeds:
        return "The entrants are not seeded."
    if len(tournament.rounds) >= tournament.length:
        return f"All {counted(tournament.length, 'round')} have been paired."
    return unfinished(tournament) or format_of(tournament).not_ready(tournament)


def validate(tournament: Tournament, paired: Paired) -> str | None:
    """Says why the pairing is not allowed, if it is not. Only an audit makes the slow check for the least cost."""
    number = len(tournament.rounds) + 1
    if paired.round != number:
        return f"Round {number} is the next to be paired."
    individual = tournament.plan.traits.individual
    if individual != (paired.partners is not UNSET) or individual != (paired.sitting_out is not UNSET):
        return "Partners are seated in an individual event, and in no other."
    drawn = individual and tournament.plan.partners != "all" and not paired.by_hand
    reason = lots.validate_secret(tournament, number, paired.secret or None, needed=drawn)
    return reason or format_of(tournament).validate_pairing(tournament, paired)
