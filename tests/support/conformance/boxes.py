"""What the suite must know of each game: what is in its box, where it lies, and which moves are worth a try."""

from itertools import combinations, product

from support.conformance.brute_force import DECK, LETTERS, NEW_KINDS, rank_of

TICHU_OPTIONS = ("target", "hands", "grand", "double_win", "last_dragon")


def flat(*heaps):
    return [piece for heap in heaps for piece in heap]


class Box:
    """`cards` are the names of the pieces that can be hidden."""

    cards: frozenset

    def contents(self, options):
        raise NotImplementedError

    def pieces(self, state):
        """Each piece, from wherever it lies."""
        raise NotImplementedError

    def attempts(self, state, seat, rng):
        """Moves in notation, legal or not."""
        raise NotImplementedError

    def likeness(self, move):
        """The same for settled moves of which `legal` need list only one."""
        return move

    def private_heaps(self, state):
        """The places in which cards lie face down, but for a pile that has no order."""
        return []


class Shanghaien(Box):
    colours = ("red", "orange", "yellow", "green", "cyan", "blue", "purple", "grey")
    sailors = tuple(f"{colour}{value}" for colour, value in product(colours, (1, 2, 3, 3, 4)))
    printed = ("trick-reroll",) * 3 + ("trick-adjust",) * 3 + ("trick-both",) * 2
    cards = frozenset(sailors + printed)

    def contents(self, options):
        tricks = self.printed if options["tricks"] == "printed" else ("trick",) * 8
        return [*self.sailors, *tricks, *["die 0", "die 1"] * 6]

    def pieces(self, state):
        cards = flat(state.pile, state.row, state.discarded, *(each.sailors + each.tricks for each in state.players))
        return cards + [
            f"die {seat}" for seat, each in enumerate(state.players) for _ in (*each.placed, *range(each.dice_left))
        ]

    def attempts(self, state, seat, rng):
        yield from ("throw", "shanghai", "reroll", "both", "both left", "both right")
        for die in range(1, 7):
            yield from (f"place {die}{end}" for end in ("", " left", " right"))
            yield from (f"adjust {die} {direction}" for direction in ("up", "down"))
        for colour, trick in product(self.colours, ("trick", *dict.fromkeys(self.printed))):
            yield f"joker {colour} {trick}"


class JollyRoger(Box):
    copies = (("red", "32111"), ("blue", "42211"), ("yellow", "43221"), ("green", "43222"))
    tiles = tuple(f"{colour}{v}" for colour, row in copies for v, n in enumerate(row, 1) for _ in range(int(n)))
    cards = frozenset(tiles)

    def contents(self, options):
        return self.tiles

    def pieces(self, state):
        aboard = flat(*(ship.crews + ship.parrots for ship in state.ships))
        return flat(state.pile, state.offer, *state.groups, *state.hands, *state.treasures, *aboard)

    def attempts(self, state, seat, rng):
        yield from ("pick 1", "pick 2")
        tiles = [*flat(state.offer, *state.groups, *state.hands), rng.choice(self.tiles)]
        for tile in tiles:
            yield from (f"crew {tile}", f"board {tile}", *(f"parrot {tile} {ship}" for ship, _ in self.copies))
        for five in (tiles[:5], tiles[1:], tiles[:4], tiles):
            for size in range(len(five) + 1):
                places = list(combinations(range(len(five)), size))
                for first in places if five == list(state.offer) else places[:1]:
                    groups = ([tile for at, tile in enumerate(five) if (at in first) == side] for side in (True, False))
                    yield "split " + " / ".join(map(" ".join, groups))


class Tichu(Box):
    cards = frozenset(DECK)

    def contents(self, options):
        return DECK

    def pieces(self, state):
        tricks = (state.trick, *(taken.plays for taken in state.taken))
        played = [laid.combination.cards for trick in tricks for laid in trick]
        return flat(*Tichu.private_heaps(self, state), *played) if state.number else list(DECK)

    def attempts(self, state, seat, rng):
        yield from ("grand", "decline", "tichu", "pass", "collect", *(f"dragon {to}" for to in range(4)))
        hand = state.hands[seat]
        yield f"give {' '.join(rng.sample(hand if len(hand) > 2 else DECK, 3))}"
        yield from (f"give {' '.join(rng.sample(DECK, 3))}", f"play {rng.choice(DECK)}")
        for size in (1, 1, 2, 2, 3, 4, 5):
            start = rng.randrange(len(hand) or 1)
            clause = rng.choice(["", "", "", f" wish {rng.choice(LETTERS)}", f" as {rng.choice(NEW_KINDS)}"])
            yield f"play {' '.join(hand[start : start + size]) or 'dog'}{clause}"

    def likeness(self, move):
        match str(move).split():
            case ["give", *_]:
                return "give"
            case ["play", *_]:
                return tuple(map(rank_of, move.cards)), move.phoenix, move.kind, move.wish
        return move

    def private_heaps(self, state):
        return [*state.hands, *state.unseen, *(state.gifts if state.phase == "exchanging" else [()] * 4)]


class TichuBooster(Tichu):
    def contents(self, options):
        boosters = {name: copies for name, copies in options.items() if name not in TICHU_OPTIONS}
        return [*DECK, *(name for name, copies in boosters.items() for _ in range(copies))]

    def pieces(self, state):
        return flat(super().pieces(state.tichu), state.deck, state.display, *state.held, state.in_force, state.spent)

    def attempts(self, state, seat, rng):
        yield from super().attempts(state.tichu, seat, rng)
        for name in dict.fromkeys(flat(state.deck[:1], state.display, *state.held)):
            yield from (f"draft {name}", f"boost {name}")

    def private_heaps(self, state):
        return super().private_heaps(state.tichu)


_BOXES = {"shanghaien": Shanghaien(), "jolly-roger": JollyRoger(), "tichu": Tichu(), "tichu-booster": TichuBooster()}


def box_of(game):
    assert game.id in _BOXES, f"describe {game.id} with a Box in {__file__}"
    return _BOXES[game.id]
