"""Tichu tables that are set up and played on in notation, as in `table.then("North: play 5g 5r")`."""

from random import Random

from decklog.domain.games.tichu import GAME
from decklog.domain.games.tichu.cards import DECK, in_order
from decklog.domain.games.tichu.ruleset import Ruleset
from decklog.domain.games.tichu.state import State
from decklog.domain.rules.refusal import Refusal
from decklog.domain.rules.words import worded

NAMES = GAME.seat_names
NORTH, EAST, SOUTH, WEST = range(4)

# A suit and a special card each. The first eight are those that a seat sees first.
DEAL = (
    "mahjong 2g 3g 4g 5g 6g 7g 8g 9g Tg Jg Qg Kg Ag",
    "dog 2k 3k 4k 5k 6k 7k 8k 9k Tk Jk Qk Kk Ak",
    "phoenix 2b 3b 4b 5b 6b 7b 8b 9b Tb Jb Qb Kb Ab",
    "dragon 2r 3r 4r 5r 6r 7r 8r 9r Tr Jr Qr Kr Ar",
)
ALL_DECLINE = tuple(f"{name}: decline" for name in NAMES)
ALL_GIVE = ("North: give 2g 3g 4g", "East: give 2k 3k 4k", "South: give 2b 3b 4b", "West: give 2r 3r 4r")


def passes(*names):
    return [f"{name}: pass" for name in names]


class Table:
    game = GAME

    def __init__(self, state, events=()):
        self.state = state
        self.events = list(events)

    def then(self, *lines):
        table = self
        for line in lines:
            events = table.decide(line)
            assert not isinstance(events, Refusal), f"{line}: {events}"
            table = table.after(events)
        return table

    def after(self, events):
        state = self.state
        for event in events:
            state = self.game.evolve(state, event)
        return type(self)(state, events)

    def decide(self, line):
        return self.game.decide(self.state, *self._read(line))

    def allows(self, line):
        return not isinstance(self.decide(line), Refusal)

    def refusal(self, line):
        refusal = self.decide(line)
        assert isinstance(refusal, Refusal), f"{line} is accepted"
        return worded(refusal.reason, NAMES)

    def why(self, line):
        assert self.allows(line), line
        return worded(self.game.explain(self.state, *self._read(line)), NAMES)

    def canonical_move(self, line):
        return str(self.game.canonical_move(self._read(line)[1], self.then(line).events))

    def legal(self, name):
        return [str(move) for move in self.game.legal(self.state, NAMES.index(name))]

    def view(self, name=None):
        return self.game.view(self.state, name and NAMES.index(name))

    @property
    def awaited(self):
        return [NAMES[seat] for seat in self.game.awaited(self.state)]

    @property
    def result(self):
        return self.state.results[-1]

    def _read(self, line):
        name, _, notation = line.partition(":")
        move = self.game.parse(notation)
        assert not isinstance(move, Refusal), f"{line}: {move}"
        return NAMES.index(name), move


def dealt(hands=DEAL):
    start = GAME.start({"target": 1000, "hands": None})
    return Table(start).after(GAME.draw(start, tuple(" ".join(hands).split())))


def playing(north, east=None, south=None, west=None, *, rules=None, **fields):
    """Late in a hand, with North to lead. A seat whose cards are not given holds two low ones."""
    given = [north, east, south, west]
    named = " ".join(hand for hand in given if hand).split()
    assert len(named) == len(set(named)), "a card is in two hands"
    spare = iter(card for card in DECK[2:] if card not in named and card[0] != "5")
    hands = tuple(in_order([next(spare), next(spare)] if h is None else h.split()) for h in given)
    usual = {"target": 1000, "hands_to_play": None, "number": 1, "turn": NORTH, "calls": ("decline",) * 4}
    return Table(State(phase="playing", hands=hands, rules=rules or Ruleset(), **(usual | fields)))


def random_play(seed, hands=2):
    """Each state of a random game with the events that led to it. Seats act out of turn too."""
    rng = Random(seed)
    table = Table(GAME.start({"target": 1000, "hands": hands}))
    yield table
    while not GAME.outcome(state := table.state):
        if draw := GAME.due(state):
            events = GAME.draw(state, draw.at_random(rng))
        else:
            able = [seat for seat in range(4) if GAME.legal(state, seat)]
            seat = rng.choice(able if rng.random() < 0.05 else GAME.awaited(state))
            events = GAME.decide(state, seat, GAME.random_move(GAME.legal(state, seat), rng))
        table = table.after(events)
        yield table
