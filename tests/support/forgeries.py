"""Ways to falsify a game. Each takes an `Honest` one and returns the lines of other steps."""

from msgspec import UNSET
from msgspec.structs import replace

from decklog.domain.log.canonical import canonical, digest
from decklog.domain.log.chance import commit
from decklog.domain.log.step import by_host
from decklog.domain.rules.transcript import Entry, Transcript
from decklog.domain.table import referee
from decklog.domain.table.events import Aborted, Joined, KeyChanged, Looked, Resigned, TimeGiven, TokenReplaced
from decklog.domain.table.history import History
from decklog.domain.table.step_writer import transcribe
from support.signing import Device
from support.tampering import aborted_after, edited, entered, played_on, rechained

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


def token_replaced_and_used(h):
    return played_on(h, h.lines[: h.turn], by_host(TokenReplaced("a director", 0)), _other_move(h))


def player_looks(h):
    return played_on(h, h.lines[: h.turn], by_host(Looked(h.tables[-1].players[0])))


def player_gives_herself_a_day(h):
    return played_on(h, h.lines[: h.turn], by_host(TimeGiven(h.tables[-1].players[0], 0, 86_400_000)))


def player_resigns_for_the_other(h):
    return played_on(h, h.lines[: h.turn], by_host(Resigned(1, h.tables[-1].players[0])))


def player_aborts(h):
    return played_on(h, h.lines[: h.turn], by_host(Aborted(h.tables[-1].players[0])))


def director_resigns_for_a_player(h):
    return played_on(h, h.lines[: h.turn], by_host(Resigned(1, "a director")))


def one_player_in_two_seats(h):
    twice = [Entry(seat, None, (Joined(seat, "0123456789abcdef", "luck"),)) for seat in (0, 1)]
    return played_on(h, h.lines[: h.join], *twice)


# These are of signed games. The host has its own key, and no player's.


def invented_unsigned(h):
    return aborted_after(h, h.lines[: h.turn], (_other_move(h), None))


def invented_and_signed_by_the_host(h):
    return aborted_after(h, h.lines[: h.turn], (other := _other_move(h), Device().signed(h.tables[h.turn - 1], other)))


def resignation_invented(h):
    return aborted_after(h, h.lines[: h.turn], (referee.move(h.tables[h.turn - 1], 0, "resign"), None))


def invented_with_a_replaced_token(h):
    replaced = by_host(TokenReplaced("a director", 0))
    return aborted_after(h, h.lines[: h.turn], (replaced, None), (_other_move(h), None))


def signed_text_altered(h):
    other = _other_move(h)
    return aborted_after(h, h.lines[: h.turn], (other, replace(h.steps[h.turn].signed, text=other.move)))


def move_altered_beside_its_text(h):
    return aborted_after(h, h.lines[: h.turn], (_other_move(h), h.steps[h.turn].signed))


def replayed_from_earlier(h):
    """A move that the seat has signed before, and that the rules would allow again."""
    n, earlier = h.repeatable
    return aborted_after(h, h.lines[:n], (referee.move(h.tables[n - 1], earlier.by, earlier.move), earlier.signed))


def moved_to_another_game(h):
    return edited(h.lines, 0, id="0" * 32)


def signed_for_another_game(h):
    """The player signed the same move after the same history, so only the game's id differs."""
    step, elsewhere = h.steps[h.turn], replace(h.tables[h.turn - 1].setup, id="0" * 32)
    signed = h.devices[0].signed(replace(h.tables[h.turn - 1], setup=elsewhere), step)
    return aborted_after(h, h.lines[: h.turn], (step, signed))


def key_swapped(h):
    return edited(h.lines, h.join, key=Device().key)


def key_swapped_and_play(h):
    return played_on(h, h.lines[: h.join], devices=[Device() for _ in h.devices])


def key_changed_by_the_host(h):
    """The other players play on, and sign what they see."""
    devices = [Device(), *h.devices[1:]]
    return played_on(h, h.lines[: h.turn], by_host(KeyChanged(0, devices[0].key)), devices=devices)


def key_change_signed_by_the_host(h):
    table, own = h.tables[h.turn - 1], Device()
    change = KeyChanged(0, **own.sign("key", h.id, 0, table.version, table.head, own.key))
    return aborted_after(h, h.lines[: h.turn], (by_host(change), None))


def signatures_stripped(h):
    return [canonical(replace(step, signed=UNSET)) for step in h.steps]


def signatures_and_keys_stripped(h):
    lines = signatures_stripped(h)
    for step in h.steps[h.join : h.join + h.game.seats]:
        lines[step.n] = canonical(replace(step, events=[replace(step.events[0], key=UNSET)]))
    return lines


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
