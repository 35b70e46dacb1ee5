"""The individual format: single players sit four to a table, with another partner in each round."""

from ...log.chain import AuditFailure
from ...rules.words import counted, listed
from .. import lots, seating, whist
from ..events import Paired
from ..plan import MOST_ROUNDS, Plan
from ..scorecards import is_to_play
from ..state import Round, Tournament
from .base import Format, Schedule

_USUAL_ROUNDS = 4


class IndividualFormat(Format):
    settings = ("partners", "scoring")
    takes_rounds = True
    most_rounds = MOST_ROUNDS
    fewest_entrants = 4
    default_tiebreaks = ("difference",)
    individual = True

    def length(self, plan: Plan, entrants: int) -> int:
        if plan.partners == "all":
            return min(plan.rounds or entrants, whist.length(entrants))
        return plan.rounds or min(_USUAL_ROUNDS, entrants - 1)

    def has_open_field(self, t: Tournament) -> bool:
        return t.plan.partners != "all"

    def validate_entrants(self, plan: Plan, entrants: int) -> str | None:
        if plan.partners != "all" or entrants in whist.SIZES:
            return None
        sizes = listed(map(str, whist.SIZES), "or")
        return f"Everybody can partner everybody with {sizes} players, but not with {entrants}. Choose partners=drawn."

    def next_round(self, t: Tournament) -> Schedule | seating.Field:
        return self._field(t) if self.has_open_field(t) else _whist_round(t)

    def not_ready(self, t: Tournament) -> str | None:
        too_few = self.has_open_field(t) and sum(is_to_play(t, entrant) for entrant in t.seeds) < 4
        return "Fewer than four players are left to play." if too_few else None

    def validate_pairing(self, t: Tournament, paired: Paired) -> str | None:
        if not self.has_open_field(t):
            return super().validate_pairing(t, paired)
        made = Schedule.of(paired)
        named = [entrant or 0 for pair in (*made.tables, *made.partners, made.sitting_out) for entrant in pair]
        if made.bye or len(made.partners) != len(made.tables) or len(made.sitting_out) > 3:
            return "A seating has four players at each table, and at most three who sit out."
        to_play = [entrant for entrant in t.seeds if is_to_play(t, entrant)]
        return None if sorted(named) == sorted(to_play) else "A seating names each player who is to play exactly once."

    def audit_pairing(self, t: Tournament, paired: Paired, step: int) -> list[str]:
        """Draws the seating again, from the secret that the step reveals."""
        if paired.by_hand:
            return [f"Round {paired.round} was seated by hand, and not drawn."]
        if not paired.secret:
            return []
        field = self._field(t)
        drawn = seating.seat(field, lots.seed_of(t, paired.secret))
        if Schedule.of_seats(*drawn) != Schedule.of(paired):
            raise AuditFailure(step, f"The seating of round {paired.round} is not the one that the draw gives.")
        repeats = seating.repeated_partners(field.earlier, drawn)
        return [f"Round {paired.round} repeats {counted(repeats, 'partnership')}."] if repeats else []

    def warnings(self, t: Tournament, entrants: int, rounds: int, common: list[str]) -> list[str]:
        if t.seeds or entrants < self.fewest_entrants:
            return common
        if reason := self.validate_entrants(t.plan, entrants):
            return [reason, *common]
        if rounds * (entrants // 4 * 2) > entrants * (entrants - 1) // 2:
            return [f"With {counted(rounds, 'round')} for {entrants} players, some will have a partner twice.", *common]
        return common

    def _field(self, t: Tournament) -> seating.Field:
        players = [entrant for entrant in t.seeds if is_to_play(t, entrant)]
        if ranked := t.plan.partners == "ranked" and bool(t.rounds):
            players = [entrant for group, _ in self.rank(t, None, players).groups for entrant in group]
        return seating.Field(tuple(players), tuple(map(_seating, t.rounds)), t.length - len(t.rounds), ranked)


def _seating(played: Round) -> seating.Seating:
    sides = (match.by_side for match in played.matches)
    return seating.Seating(tuple((a, b, c, d) for (a, c), (b, d) in sides), played.sitting_out)


def _whist_round(t: Tournament) -> Schedule:
    seed = t.seeds
    tables = [(seed[a], seed[b], seed[c], seed[d]) for a, b, c, d in whist.tables(len(seed), len(t.rounds) + 1)]
    return Schedule.of_seats(tables, sorted(set(seed).difference(*tables)))


FORMAT = IndividualFormat()
