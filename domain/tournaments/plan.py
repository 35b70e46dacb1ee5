"""A tournament's settings, and the part of a format's interface that needs only them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from ..games.registry import find_game
from ..log.canonical import Natural
from ..rules.game import AnyGame
from ..rules.options import Options
from ..rules.refusal import Refusal
from ..rules.words import listed
from ..table.terms import Clock

System = Literal["swiss", "round-robin", "knockout", "duplicate", "individual"]
Seeding = Literal["roster", "rating", "standings", "random"]
Tiebreak = Literal["buchholz", "buchholz-cut1", "sonneborn-berger", "direct", "wins", "difference", "game-points"]
Scoring = Literal["match", "victory-points", "game-points"]
Partners = Literal["drawn", "ranked", "all"]

MOST_ENTRANTS = 256
MOST_ROUNDS = 30
MOST_LEGS = 32

_MINUTE = 60_000
_OWN_TIEBREAKS = ("game-points", "difference", "wins")


class Plan(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The settings of a tournament, which are fixed when round 1 is paired. `system` names its format.

    Times are milliseconds. No `rounds` means as many as the format needs. With `real`, tables play with real cards.
    With `signed`, the online games are signed ones. A field with a default is left out while it has it.
    """

    system: System
    seeding: Seeding
    rounds: Natural | None
    cycles: Literal[1, 2]
    best_of: Natural
    boards: Natural
    margin: Natural
    tiebreaks: tuple[Tiebreak, ...]
    clock: Clock | None
    grace: Natural | None
    round_time: Natural | None
    real: bool
    scoring: Scoring = "match"
    partners: Partners = "drawn"
    third_place: bool = False
    signed: bool = False

    @property
    def traits(self) -> "FormatTraits":
        return _TRAITS[self.system]

    @property
    def kind(self) -> str:
        """Names the format in a sentence, as in "a swiss tournament"."""
        return f"{'an' if self.system[0] in 'aeiou' else 'a'} {self.system} tournament"

    @property
    def counts_matches(self) -> bool:
        """Returns whether two entrants meet for 1, ½ or 0. Only then do tie-breaks about opponents mean anything."""
        return self.scoring == "match" and not self.traits.individual

    @property
    def draws_lots(self) -> bool:
        return self.seeding == "random" or (self.traits.individual and self.partners != "all")

    def format_needed(self) -> int:
        newer = (not self.counts_matches, self.draws_lots, "game-points" in self.tiebreaks)
        return 2 if any(newer) or self.signed or self.third_place else 1

    def length(self, entrants: int) -> int:
        """Returns the number of rounds for this many entrants."""
        return self.traits.length(self, entrants)

    def validate(self, game: AnyGame, options: Options) -> str | None:
        """Says why this plan is not allowed for the game, if it is not."""
        traits = self.traits
        if self.rounds is not None and not traits.takes_rounds:
            return f"A {self.system} takes its number of rounds from its entrants."
        if self.rounds == 0 or (traits.most_rounds and (self.rounds or 0) > traits.most_rounds):
            return f"There is at least one round, and a Swiss or an individual event has at most {MOST_ROUNDS}."
        if not (1 <= self.best_of <= MOST_LEGS and 1 <= self.boards <= MOST_LEGS):
            return f"best_of and boards are from 1 to {MOST_LEGS}."
        if any(getattr(self, name) > 1 and name not in traits.settings for name in ("best_of", "cycles")):
            return "best_of is for a knockout, and cycles for a round robin or duplicate."
        if self.third_place and "third_place" not in traits.settings:
            return "Only a knockout has a match for third place."
        if self.tiebreaks and not traits.default_tiebreaks:
            return f"Tie-breaks are for {listed(name for name, each in _TRAITS.items() if each.default_tiebreaks)}."
        if reason := traits.validate_plan(self) or self._validate_scoring(game, options):
            return reason
        if self.round_time is not None and not game.tournament_defaults.by_chapters:
            return f"{game.title} is always played to its end: it has no round_time."
        if 0 in (self.grace, self.round_time, self.clock and self.clock.time):
            return "A clock, a grace or a round_time is longer than zero. Leave it out to have none."
        return None

    def _validate_scoring(self, game: AnyGame, options: Options) -> str | None:
        if self.traits.individual and len(game.sides[0]) != 2:
            return f"An individual event changes the partners in each round, and {game.title} has no partners."
        if self.partners != "drawn" and not self.traits.individual:
            return "The option partners is for an individual event."
        if self.scoring != "match" and "scoring" not in self.traits.settings:
            return f"A {self.system} tournament has its own scoring."
        if self.scoring == "victory-points" and not game.hand_notation:
            return f"Victory points are given for each hand, and {game.title} has no hands."
        if self.scoring == "victory-points" and not options.get("hands"):
            return "Victory points need the same number of hands at every table. Give the option hands, as in hands=4."
        if not self.counts_matches and not set(self.tiebreaks) <= set(_OWN_TIEBREAKS):
            return f"With this scoring or format, a tie-break is {listed(_OWN_TIEBREAKS, 'or')}."
        return None


class FormatTraits(ABC):
    """The part of a tournament format's interface that needs only a plan. `formats.base.Format` adds the rest.

    It is declared here so that the plan and the state can use it without importing the formats, which import them.
    """

    settings: tuple[str, ...]
    """The plan's optional fields that the format uses, such as `cycles` or `scoring`."""
    takes_rounds: bool = False
    """Whether the director may choose the number of rounds."""
    most_rounds: int | None = None
    fewest_entrants: int = 2
    default_tiebreaks: tuple[Tiebreak, ...] = ()
    """A format without any does not let the director choose tie-breaks."""
    bye_wins: bool = False
    """Whether the entrant who has no table in a round scores a win."""
    forfeit_withdraws: bool = False
    """Whether an entrant who loses by forfeit is not paired again until it returns."""
    uses_boards: bool = False
    """Whether all tables get the same cards. Such a game is hidden until its board is opened, and is never replayed."""
    individual: bool = False
    """Whether the entrants are single players, who get a partner in each round."""
    rated: bool = True

    @abstractmethod
    def length(self, plan: Plan, entrants: int) -> int:
        """Returns the number of rounds for this many entrants."""

    def validate_plan(self, plan: Plan) -> str | None:
        """Says which of the format's own rules the plan breaks, if any. `Plan.validate` makes the common checks."""
        return None


_TRAITS: dict[System, FormatTraits] = {}


def register_traits(traits: Mapping[System, FormatTraits]) -> None:
    _TRAITS.update(traits)


def default_tiebreaks(game: AnyGame, system: System, scoring: Scoring) -> tuple[Tiebreak, ...]:
    usual = _TRAITS[system].default_tiebreaks
    if usual and scoring != "match":
        return ("game-points",) if scoring == "victory-points" else ("difference",)
    return tuple(dict.fromkeys(("difference", *usual))) if usual and game.tournament_defaults.by_chapters else usual


def default_plan(game: AnyGame, system: System) -> Plan:
    defaults = game.tournament_defaults
    return Plan(
        system=system,
        seeding="roster",
        rounds=None,
        cycles=1,
        best_of=1,
        boards=defaults.boards,
        margin=defaults.margin,
        tiebreaks=default_tiebreaks(game, system, "match"),
        clock=Clock(10 * _MINUTE, 10_000),
        grace=10 * _MINUTE,
        round_time=None,
        real=False,
    )


def played_game(game: AnyGame, plan: Plan) -> AnyGame:
    """Returns the game that is played at the tables. On duplicate boards, a variant may be played as its base game."""
    plainer = plan.traits.uses_boards and game.tournament_defaults.board_game
    found = find_game(*plainer) if plainer else game
    assert not isinstance(found, Refusal)
    return found
