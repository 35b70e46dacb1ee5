"""Ways to falsify a game. Each takes an `Honest` one and returns the lines of other steps."""

from msgspec.structs import replace

from decklog.domain.log.canonical import digest
from decklog.domain.log.chance import commit
from decklog.domain.log.step import by_host
from decklog.domain.rules.transcript import Transcript
from decklog.domain.table import referee
from decklog.domain.table.events import Aborted
from decklog.domain.table.history import History
from decklog.domain.table.step_writer import transcribe
from support.tampering import edited, entered, played_on, rechained

OTHER_SECRET = "07" * 32
OTHER_OPTION = {
    "shanghaien": {"next_starter": "alternate"},
    "jolly-roger": {"tied_ship": "holder"},
    "tichu": {"target": 500},
    "tichu-booster": {"target": 500},
}


def die(h):
    return _spliced(h, h.throw, entered(h, h.throw, _other_draw(h, h.throw)))


def card(h):
    return _spliced(h, h.deal, entered(h, h.deal, _other_draw(h, h.deal)))


def card_and_play(h):
    return played_on(h, h.lines[: h.deal], _other_draw(h, h.deal))


def move(h):
    return edited(h.lines, h.turn, step={"move": _other_move(h).move})


def move_and_play(h):
    return played_on(h, h.lines[: h.turn], _other_move(h))


def illegal_move(h):
    """One that the seat really made at another time, with the events that it had then."""
    other = next(step for step in h.steps[::-1] if step.by == 0 and step.move and h.is_refused(h.turn, step))
    return _spliced(h, h.turn, entered(h, h.turn, other))


def seat(h):
    return edited(h.lines, h.turn, step={"by": 1}, seat=1)


def score(h):
    first, *others = h.tables[-1].scores
    return edited(h.lines, h.last, event=-1, scores=[first + 5, *others])


def option(h):
    return edited(h.lines, 0, options=h.tables[0].setup.options | OTHER_OPTION[h.game.id])


def option_and_play(h):
    return played_on(h, option(h)[:1])


def time(h):
    return edited(h.lines, h.turn, step={"time": h.steps[h.turn].time - 1})


def time_backwards(h):
    return edited(h.lines, h.turn, step={"time": h.steps[h.turn - 1].time - 1})


def move_dropped(h):
    return _spliced(h, h.turn)


def look_dropped(h):
    return _spliced(h, h.look)


def move_doubled(h):
    return _spliced(h, h.turn, *[h.lines[h.turn]] * 2)


def look_doubled(h):
    return _spliced(h, h.look, *[h.lines[h.look]] * 2)


def moves_swapped(h):
    return _swapped(h, h.turn)


def joins_swapped(h):
    return _swapped(h, h.join)


def draw_added(h):
    return _spliced(h, h.turn, entered(h, h.turn, h.steps[h.deal]), h.lines[h.turn])


def look_added(h):
    return _spliced(h, h.turn, entered(h, h.turn, h.steps[h.look]), h.lines[h.turn])


def end_cut(h):
    return h.lines[: h.turn]


def end_cut_and_aborted(h):
    return played_on(h, h.lines[: h.turn], by_host(Aborted("a director")))


def secret(h):
    return edited(h.lines, h.last, secret=OTHER_SECRET)


def commitment_and_secret(h):
    return edited(secret(h), 0, chance={"source": "committed", "commitment": commit(OTHER_SECRET)})


def seed_and_play(h):
    return played_on(h, commitment_and_secret(h)[:1], secret=OTHER_SECRET)


def entropy(h):
    return edited(h.lines, h.join, entropy="the host's choice")


def entropy_and_play(h):
    return played_on(h, entropy(h)[: h.join + 1])


def players_swapped(h):
    first, second, *_ = h.tables[-1].players
    return edited(edited(h.lines, h.join, player=second), h.join + 1, player=first)


def duplicate_key(h):
    """Readers that take the first and readers that take the last would see different movers."""
    return _spliced(h, h.turn, b'{"by":1,' + h.lines[h.turn][1:])


def called_scripted(h):
    return edited(card(h), 0, chance={"source": "scripted"})


def imported(h):
    """A game with a chosen deal, as an import would write it."""
    written = Transcript(h.game, h.tables[0].setup.options)
    written.entries = [entry for _, entry in History(card_and_play(h)).played()]
    return [link.line for link in transcribe(written).links]


def imported_with_its_id(h):
    return rechained(edited(imported(h), 0, id=h.id))


def names_swapped(h):
    [lineup] = h.names
    first, second, *others = lineup["seats"]
    return [lineup | {"seats": [second, first, *others]}]


def lying_receipt(h, lines, n):
    """A host that cheats as it goes signs the hash of what it logged, beside what the player really sent."""
    return replace(next(receipt for receipt in h.receipts if receipt.n == n), hash=digest(lines[n]))


def _spliced(h, n, *lines):
    return [*h.lines[:n], *lines, *h.lines[n + 1 :]]


def _swapped(h, n):
    return [*h.lines[:n], h.lines[n + 1], h.lines[n], *h.lines[n + 2 :]]


def _other_move(h):
    table = h.tables[h.turn - 1]
    return next(referee.move(table, 0, other) for other in table.legal(0) if other != h.steps[h.turn].move)


def _other_draw(h, n):
    """Picks that the pool allows: another first one or, where all the cards are dealt, two of them exchanged."""
    draw, (first, *middle, last) = h.draws[n], h.game.picked(h.steps[n].events)
    choices = [*((other, *middle, last) for other in draw.pool if other != first), (last, *middle, first)]
    return by_host(*h.game.draw(h.tables[n - 1].state, next(filter(draw.allows, choices))))
