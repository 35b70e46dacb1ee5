"""The Swiss format: each round pairs entrants who have similar points and have not met."""

from ...log.chain import AuditFailure
from ...rules.words import counted
from .. import swiss
from ..events import Paired
from ..plan import MOST_ROUNDS, Plan
from ..scorecards import Mark, is_to_play, scorecards_of
from ..state import Tournament
from .base import Format


class SwissFormat(Format):
    settings = ("margin", "scoring")
    takes_rounds = True
    most_rounds = MOST_ROUNDS
    default_tiebreaks = ("buchholz-cut1", "buchholz", "sonneborn-berger", "direct")
    bye_wins = True
    forfeit_withdraws = True

    def length(self, plan: Plan, entrants: int) -> int:
        """By default it is the base-2 logarithm of the number of entrants, rounded up."""
        return plan.rounds or max(1, (entrants - 1).bit_length())

    def has_open_field(self, t: Tournament) -> bool:
        return True

    def next_round(self, t: Tournament) -> swiss.Field:
        cards = {entrant: card for entrant, card in scorecards_of(t).items() if is_to_play(t, entrant)}
        points = {entrant: sum(mark.points for mark in card) for entrant, card in cards.items()}
        # Other scorings count in score groups, or a gap in points could outweigh a rematch.
        groups = {each: n for n, each in enumerate(sorted(set(points.values())))}
        levels = {entrant: int(2 * won) if t.plan.counts_matches else groups[won] for entrant, won in points.items()}
        playing = (_contender(t, entrant, levels[entrant], card) for entrant, card in cards.items())
        by_points = tuple(sorted(playing, key=lambda each: -each.level))
        return swiss.Field(by_points, t.game.tournament_defaults.sides_matter)

    def not_ready(self, t: Tournament) -> str | None:
        return "Fewer than two entrants are left to play." if len(self.next_round(t).contenders) < 2 else None

    def validate_pairing(self, t: Tournament, paired: Paired) -> str | None:
        field, pairs = self.next_round(t), _pairs(paired)
        named = [entrant for pair in pairs for entrant in pair] + ([] if paired.bye is None else [paired.bye])
        if sorted(named) != sorted(each.entrant for each in field.contenders):
            return "A pairing names each entrant who is to play exactly once."
        if not paired.by_hand and pairs != swiss.arranged(field, pairs):
            return "The tables are not in their order, or the sides are not as the rules give them."
        return None

    def audit_pairing(self, t: Tournament, paired: Paired, step: int) -> list[str]:
        """Checks that the pairing has the least cost. Several pairings may have it, so only the totals are compared."""
        field, number = self.next_round(t), paired.round
        cost = swiss.total_cost(field, _pairs(paired), paired.bye)
        least = swiss.total_cost(field, *swiss.cheapest(field))
        if paired.by_hand:
            return [f"Round {number} was paired by hand, an override: it costs {cost}, and the best pairing {least}."]
        if cost != least:
            problem = f"The pairing of round {number} is not of the best weight: it costs {cost}, not {least}."
            raise AuditFailure(step, problem)
        if cost >= swiss.REMATCH:
            return [f"Round {number} has a rematch or a second bye, which no pairing could avoid."]
        return []

    def warnings(self, t: Tournament, entrants: int, rounds: int, common: list[str]) -> list[str]:
        rounds_left = not t.closed and len(t.rounds) < rounds
        if rounds_left and entrants and rounds > max(1, entrants / 2):
            size = f"{counted(rounds, 'round')} for {counted(entrants, 'entrant')}"
            return [f"{size}: with more than half as many, a rematch may be unavoidable.", *common]
        return common


def _pairs(paired: Paired) -> tuple[swiss.Pair, ...]:
    return tuple((first or 0, second or 0) for first, second in paired.tables)


def _contender(t: Tournament, entrant: int, level: int, card: list[Mark]) -> swiss.Contender:
    return swiss.Contender(
        entrant,
        level,
        t.entrant(entrant).club,
        sum(mark.kind in ("bye", "forfeit-win") for mark in card),
        tuple(mark.opponent for mark in card if mark.kind == "played" and mark.opponent),
        tuple(mark.side if mark.kind == "played" else None for mark in card),
    )


FORMAT = SwissFormat()
