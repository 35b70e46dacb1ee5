"""A new game or booster is registered, and all else follows."""

from unittest.mock import patch

from msgspec import Struct

from decklog.domain.games import registry
from decklog.domain.games.tichu.combination import Combination, Kind
from decklog.domain.games.tichu_booster.boosters import BOOSTERS, Booster, adds_kind
from decklog.domain.rules.draw import Draw
from decklog.domain.rules.event import Event
from decklog.domain.rules.game import Game, Outcome
from decklog.domain.rules.refusal import illegal, malformed
from decklog.domain.rules.words import who

SIDES = ("heads", "tails")


class CoinHidden(Event, frozen=True):
    seat: int
    side: str = ""
    public = ("seat",)
    private = ("side",)

    def tell(self):
        return f"{who(self.seat)} hides {self.side or 'a coin'}."


class Guessed(Event, frozen=True):
    right: bool
    public = ("right",)

    def tell(self):
        return f"{who(1)} guesses {'right' if self.right else 'wrong'}."


class Coin(Struct, frozen=True):
    tossed: bool = False
    side: str = ""
    winner: int | None = None


class GuessTheCoin(Game):
    id = "guess-the-coin"
    title = "Guess the Coin"
    seat_names = ("Hider", "Guesser")
    event_types = (CoinHidden, Guessed)
    view_type = Coin
    options = ()

    def start(self, options):
        return Coin()

    def parse(self, text):
        return text if text in SIDES else malformed("Say heads or tails.")

    def decide(self, state, seat, move):
        return [Guessed(move == state.side)] if seat in self.awaited(state) else illegal("No guess is due.")

    def explain(self, state, seat, move):
        return "A coin has two sides."

    def legal(self, state, seat):
        return SIDES if seat in self.awaited(state) else ()

    def awaited(self, state):
        return (1,) if state.tossed and state.winner is None else ()

    def due(self, state):
        return None if state.tossed else Draw("toss", SIDES, (("toss", 1),))

    def draw(self, state, picks):
        return [CoinHidden(0, *picks)]

    def picked(self, events):
        return tuple(event.side for event in events if isinstance(event, CoinHidden))

    def evolve(self, state, event):
        return Coin(True, event.side) if isinstance(event, CoinHidden) else Coin(True, state.side, int(event.right))

    def chapter(self, state):
        return int(state.tossed)

    def scores(self, state):
        return int(state.winner == 0), int(state.winner == 1)

    def outcome(self, state):
        return None if state.winner is None else Outcome(self.scores(state), (state.winner,))

    def view(self, state, seat):
        return state if seat == 0 else Coin(state.tossed, "", state.winner)

    def determinize(self, view, rng):
        return Coin(True, view.side or rng.choice(SIDES), view.winner) if view.tossed else view


class Neighbours(Kind, frozen=True):
    def rank(self, cards, ranks):
        return ranks[1] if len(ranks) == 2 and ranks[1] == ranks[0] + 1 else None

    def find(self, holding, top):
        for high in range(top.rank + 1 if top else 2, 15):
            for cards, phoenix in holding.ways_to_fill([(high - 1, 1), (high, 1)]):
                yield Combination(self.name, cards, high, phoenix)


NEIGHBOURS = Booster("neighbours", 99, "two cards in a row are a combination", adds_kind(Neighbours("neighbours")))


def test_a_toy_game_is_played_replayed_and_audited(decklog, tmp_path):
    known, record = registry.game_ids(), tmp_path / "toy.jsonl"
    with patch.dict(registry._games):
        registry.register(GuessTheCoin())
        game = decklog.simulated("guess-the-coin")
        decklog("export", game, "-o", record)
        side = decklog("replay", game, "--seat", 0, "--json").line["view"]["side"]
        assert side in SIDES
        for source in (game, record):
            assert f"hides {side}" in decklog("replay", source).prose
            assert "hides a coin" in decklog("replay", source, "--seat", 1).prose
            assert decklog("audit", source, "--json").line["ok"]

    assert registry.game_ids() == known
    assert "no game 'guess-the-coin'" in decklog("audit", record, "--json", code=1).line["problem"]


def test_a_toy_booster_is_played_replayed_and_audited(decklog, tmp_path):
    known, record = dict(BOOSTERS), tmp_path / "toy.jsonl"
    older = decklog.simulated("tichu-booster", "--option", "hands=1")
    with patch.dict(BOOSTERS, neighbours=NEIGHBOURS):
        game = decklog.simulated("tichu-booster", "--option", "hands=12")
        decklog("export", game, "-o", record)
        story = decklog("replay", record).prose
        assert "plays the booster neighbours: two cards in a row are a combination" in story
        assert "leads the neighbours" in story
        assert [verdict["ok"] for verdict in decklog("audit", game, record, older, "--json").lines] == [True] * 3

    assert known == BOOSTERS
    assert "'neighbours'" in decklog("audit", record, "--json", code=1).line["problem"]
