"""Seeded play of every game in the registry, under each value of its options."""

from dataclasses import dataclass
from functools import cache, reduce
from itertools import count, product
from random import Random
from typing import Any

from decklog.domain.games.registry import all_games
from decklog.domain.rules.options import Choice, Number, configure, format_options
from decklog.domain.rules.refusal import Refusal

MOST_STEPS = 50_000
_LENGTHS = ("target", "hands")


@dataclass(frozen=True)
class Variant:
    game: Any
    chosen: tuple = ()

    def __str__(self):
        return f"{self.game.id}({format_options(dict(self.chosen))})".replace(" ", "")

    @property
    def options(self):
        options = configure(self.game.options, dict(self.chosen))
        assert not isinstance(options, Refusal), options
        return options


@dataclass(frozen=True)
class Step:
    """A move `by` a seat, or a draw of `picks`."""

    before: Any
    by: int | None
    move: Any
    picks: tuple
    events: tuple
    state: Any


def _choices_for(game):
    """Every mix of words. Of numbers: short games, each other one at its most with the rest at their least.

    Options that came after format 1, such as house rules, are played in one more game, all with another value.
    """
    first = [option for option in game.options if option.since_format == 1]
    words = [option for option in first if isinstance(option, Choice)]
    numbers = [option for option in first if isinstance(option, Number)]
    amounts = [option for option in numbers if option.name not in _LENGTHS]
    settings = [{}]
    if len(amounts) < len(numbers):
        settings = [{"hands": 3}, {"hands": 1, "target": 1}, {"target": 100}]
    if amounts:
        least = {option.name: option.least for option in amounts}
        settings += [{"hands": 2} | least, {"hands": 4} | {name: max(1, value) for name, value in least.items()}]
        settings += [{"hands": 1} | least | {option.name: option.most} for option in amounts]
    offered = {option.name for option in numbers}
    for values, setting in product(product(*(option.values for option in words)), settings):
        own = [(name, value) for name, value in setting.items() if name in offered]
        yield (*zip((option.name for option in words), values, strict=True), *own)
    if later := [option for option in game.options if option not in first]:
        others = {option.name: next(value for value in option.values if value != option.default) for option in later}
        yield tuple((settings[0] | others).items())


GAMES = all_games()
VARIANTS = [Variant(game, chosen) for game in GAMES for chosen in _choices_for(game)]


def variants_of(game):
    return [variant for variant in VARIANTS if variant.game is game]


def viewers(game):
    return (None, *range(game.seats))


def after(game, state, events):
    return reduce(game.evolve, events, state)


def verb(move):
    return str(move).split()[0]


def _picks(draw, rng, clumped):
    """A clumped draw keeps like cards together, which makes bombs."""
    if draw.replace:
        return tuple(rng.choices(draw.pool, k=draw.count))
    spread = 6 if clumped else 10_000
    order = sorted(range(len(draw.pool)), key=lambda place: place + rng.uniform(0, spread))
    return tuple(draw.pool[place] for place in order[: draw.count])


def choose(game, state, rng, bold):
    """Seats act out of turn too. Bold ones try rare moves often, such as calls, and may never reach a target."""
    able = [seat for seat in range(game.seats) if game.legal(state, seat)]
    seat = rng.choice(able if rng.random() < 0.15 else game.awaited(state))
    legal = game.legal(state, seat)
    if bold and rng.random() < 0.4:
        wanted = rng.choice(sorted(set(map(verb, legal))))
        return seat, rng.choice([move for move in legal if verb(move) == wanted])
    if seat not in game.awaited(state) and {verb(move) for move in legal} == {"tichu"}:
        return choose(game, state, rng, bold)
    return seat, game.random_move(legal, rng)


def play(variant, seed):
    game, options, rng = variant.game, variant.options, Random(f"{variant}/{seed}")
    state, bold = game.start(options), options.get("hands", 1) is not None
    for n in count():
        if game.outcome(state):
            return
        assert n < MOST_STEPS, f"{variant} does not end"
        if draw := game.due(state):
            seat, move, picks = None, None, _picks(draw, rng, clumped=rng.random() < 0.4)
            events = game.draw(state, picks)
        else:
            (seat, move), picks = choose(game, state, rng, bold), ()
            events = game.decide(state, seat, move)
            assert not isinstance(events, Refusal), f"seat {seat}: {move}: {events}"
        step = Step(state, seat, move, picks, tuple(events), after(game, state, events))
        state = step.state
        yield step


@cache
def playthrough(variant):
    """The steps of one whole game, which all tests of the variant share."""
    return list(play(variant, 0))
