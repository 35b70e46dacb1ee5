"""Tichu Booster tables: late in a hand with chosen boosters, or from the first line of a scoresheet."""

from decklog.domain.games.tichu_booster import GAME
from decklog.domain.games.tichu_booster.boosters import BOOSTERS
from decklog.domain.games.tichu_booster.state import State, heap
from support import sheets, tichu

DISPLAY = "boosters pothole rainbow enough content"

# After `GIVE`, each seat holds one whole suit and a special card, as in `support.tichu.DEAL`.
DEAL = (
    "deal 0 mahjong 2k 2b 2r 5g 6g 7g 8g 9g Tg Jg Qg Kg Ag",
    "deal 1 dog 3b 3r 2g 5k 6k 7k 8k 9k Tk Jk Qk Kk Ak",
    "deal 2 phoenix 4r 3g 3k 5b 6b 7b 8b 9b Tb Jb Qb Kb Ab",
    "deal 3 dragon 4g 4k 4b 5r 6r 7r 8r 9r Tr Jr Qr Kr Ar",
)
GIVE = ("North: give 2k 2b 2r", "East: give 3b 3r 2g", "South: give 4r 3g 3k", "West: give 4g 4k 4b")
DOUBLE_WIN = (
    "North: play mahjong 2g 3g 4g 5g 6g 7g 8g 9g Tg Jg Qg Kg Ag",
    "South: play 2b 3b 4b 5b 6b 7b 8b 9b Tb Jb Qb Kb Ab",
    "West: pass; East: pass; South: play phoenix",
)
DRAFT = ("North: draft pothole", "East: draft rainbow", "South: draft enough", "West: draft content")


class Table(tichu.Table):
    game = GAME


def holding(boosters, *hands, **fields):
    """Like `support.tichu.playing`, with boosters in hand: `holding({"North": "rainbow"}, "5g 6g")`."""
    held = tuple(heap(*boosters.get(name, "").split()) for name in tichu.NAMES)
    return Table(State(tichu.playing(*hands, **fields).state, deck=(), held=held, display_due=False))


def boosted(boosters, *hands, **fields):
    """North has just played these boosters, and is to lead."""
    table = holding({"North": boosters}, *hands, **fields)
    return table.then(*(f"North: boost {name}" for name in boosters.split()))


def leads(boosters, play):
    """The kind that a play is led as, or None if it is refused."""
    table, line = boosted(boosters, _cards(play)), f"North: play {play}"
    return table.then(line).state.tichu.top.kind if table.allows(line) else None


def beats(boosters, play, top):
    """Whether East may lay `play` on North's `top`. Both must be combinations."""
    assert leads(boosters, play), f"{play} cannot be led"
    table = boosted(boosters, _cards(top), _cards(play)).then(f"North: play {top}")
    return table.allows(f"East: play {play}")


def _cards(play):
    return " ".join(word.partition("=")[0] for word in play.partition(" as ")[0].split())


def sheet(*lines, options=""):
    return sheets.Table(GAME.id, *lines, options=options)


def deck_of(**copies):
    """The options for a deck of only these boosters."""
    return ", ".join(f"{name}={copies.get(name, 0)}" for name in BOOSTERS)
