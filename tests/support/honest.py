"""An honest game, for forgers to work on."""

import json
from functools import cached_property
from random import Random

from decklog.domain.bots.bot import random_bot, take_turn
from decklog.domain.games.registry import find_game
from decklog.domain.log.canonical import digest
from decklog.domain.log.chance import commit
from decklog.domain.log.statements import Receipt
from decklog.domain.rules.options import configure
from decklog.domain.rules.refusal import Refusal
from decklog.domain.table import referee
from decklog.domain.table.history import History
from decklog.domain.table.step_writer import StepWriter, created
from decklog.domain.table.terms import Committed, Terms
from decklog.services.application import directing
from decklog.services.application.games import play, steps
from decklog.services.application.players import accounts
from decklog.services.application.unit_of_work import new_id, salt
from support.games import record_of
from support.server import short
from support.signing import Device

KINDS = ["shanghaien", "jolly-roger", "tichu", "tichu-booster"]
SECRET = "5e" * 32

ONE_LOOK = "A director or the host could have changed a result, with 1 look at hidden cards."


def people(uow):
    """A director and four players."""
    seated = [accounts.host_player(uow, name, "local") for name in ("Ann", "Bob", "Cy", "Di")]
    return accounts.host_player(uow, "Dee", "director"), seated


class Honest:
    """A hosted game, the same in every run, with a director's look in it. Seat 0 keeps all its `receipts`.

    `join` is the step in which seat 0 joins, `turn` one in which it chooses a move, `look` the director's. In a
    `signed` game every seat has one of the `devices`.
    """

    def __init__(self, host, kind, signed=False):
        self.game, self.signer = find_game(kind), host.signer
        self.id = new_id()
        self.devices = [Device() for _ in range(self.game.seats)] if signed else []
        answered = host.write(self._play)
        self.record = record_of(host, self.id)
        self.lines, self.names = list(self.record.lines), json.loads(self.record.closing)["names"]
        self.receipts = [*answered, *streamed(self.id, self.lines)]
        history = History(self.lines)
        self.steps, self.tables = history.steps, history.tables
        self.opening, self.join, self.second_join, self.last = 0, 1, 2, len(self.lines) - 1
        self.look = next(n for n, line in enumerate(self.lines) if b'"Looked"' in line)
        self.turn = next(filter(self._is_turn, range(self.look + 2, self.last)))
        self.after_turn, self.after_look = self.turn + 1, self.look + 1
        self.draws = {table.version + 1: due for table in self.tables if table.running and (due := self.due(table))}
        self.first_move = next(step.n for step in self.steps if step.move)
        self.first_draw = min(self.draws)
        self.deal = next(n for n, draw in self.draws.items() if draw.purpose.endswith("deal"))
        self.throw = next((n for n, draw in self.draws.items() if draw.replace), None)

    def due(self, table):
        return self.game.due(table.state)

    @cached_property
    def repeatable(self):
        """A step's number, and an earlier step whose move the rules would allow in its place."""
        return next(
            (step.n, earlier)
            for step in self.steps
            for earlier in self.steps[: step.n]
            if earlier.move and earlier.by == step.by and not self.is_refused(step.n, earlier)
        )

    @property
    def repeated(self):
        return self.repeatable[0]

    def is_refused(self, n, step):
        """Whether this step's move would be refused as step `n`."""
        return isinstance(referee.move(self.tables[n - 1], step.by, step.move), Refusal)

    def _is_turn(self, n):
        """Simultaneous moves can be swapped or dropped within the rules; this one cannot."""
        step, following = self.steps[n : n + 2]
        chosen = step.by == 0 and len(self.tables[n - 1].legal(0)) > 1 and following.move is not None
        return chosen and self.is_refused(n, following) and self.is_refused(n + 1, step)

    def _play(self, uow):
        game, (director, seated), rng = self.game, people(uow), Random(1)
        terms, keys = Terms(signed=bool(self.devices)), [each.key for each in self.devices] or [None] * game.seats
        first = created(self.id, game, configure(game.options, short(game.id)), Committed(commit(SECRET)), terms)
        steps.save_new(uow, StepWriter.opening(first, SECRET, uow.now, salt))
        answers = [
            play.join(uow, player, self.id, entropy=player.name, key=key)
            for player, key in zip(seated, keys, strict=False)
        ]
        while (table := answers[-1].table).awaited:
            uow.now += 1000
            if len(answers) == 20:
                directing.look_at_log(uow, director, self.id)
            entry = take_turn(dict.fromkeys(table.awaited, random_bot), table, rng)
            signed = self.devices[entry.by].signed(table, entry) if self.devices else None
            answers.append(play.move(uow, seated[entry.by], self.id, entry.move, signed=signed))
        return [answer.receipt for answer in answers if answer.seat == 0]


def streamed(game_id, lines):
    """The receipts that come with these steps on a stream."""
    return [Receipt(game_id, n, digest(line)) for n, line in enumerate(lines)]
