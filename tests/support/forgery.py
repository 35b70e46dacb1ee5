"""An honest game, and the tools to forge its record."""

import json
import re
from random import Random

from msgspec.structs import replace

from decklog.domain.bots.bot import random_bot, take_turn
from decklog.domain.games.registry import find_game
from decklog.domain.log import merkle
from decklog.domain.log.canonical import canonical, digest
from decklog.domain.log.chance import commit
from decklog.domain.log.checkpoints import Checkpoint, write_proof
from decklog.domain.log.record import Record, close
from decklog.domain.log.statements import Receipt, Seal
from decklog.domain.rules.options import configure
from decklog.domain.rules.refusal import Refusal
from decklog.domain.table import referee
from decklog.domain.table.history import History
from decklog.domain.table.scribe import Scribe, created
from decklog.domain.table.terms import Committed, Terms
from decklog.services.hosting import directing, play, players
from decklog.services.hosting.work import salt
from support.games import record_of
from support.server import short
from support.trees import Tree

KINDS = ["shanghaien", "jolly-roger", "tichu", "tichu-booster"]
SECRET = "5e" * 32
_LINK = re.compile(rb'"n":\d+,"prev":(?:null|"\w+")(?=,"salt")')


def people(work):
    """A director and four players."""
    seated = [players.resident(work, name, "local") for name in ("Ann", "Bob", "Cy", "Di")]
    return players.resident(work, "Dee", "director"), seated


class Honest:
    """A hosted game, the same in every run, with a director's look in it. Seat 0 keeps all its `receipts`.

    `join` is the step in which seat 0 joins, `turn` one in which it chooses a move, `look` the director's.
    """

    def __init__(self, host, kind):
        self.game, self.signer = find_game(kind), host.signer
        self.id = play.new_id()
        answered = host.write(self._play)
        self.record = record_of(host, self.id)
        self.lines, self.names = list(self.record.lines), json.loads(self.record.closing)["names"]
        self.receipts = [*answered, *streamed(self.id, self.lines)]
        history = History(self.lines)
        self.steps, self.tables = history.steps, history.tables
        self.opening, self.join, self.last = 0, 1, len(self.lines) - 1
        self.look = next(n for n, line in enumerate(self.lines) if b'"Looked"' in line)
        self.turn = next(filter(self._is_turn, range(self.look + 2, self.last)))
        self.after_turn, self.after_look = self.turn + 1, self.look + 1
        self.draws = {table.version + 1: due for table in self.tables if table.running and (due := self.due(table))}
        self.first_draw = min(self.draws)
        self.deal = next(n for n, draw in self.draws.items() if draw.purpose.endswith("deal"))
        self.throw = next((n for n, draw in self.draws.items() if draw.replace), None)

    def due(self, table):
        return self.game.due(table.state)

    def is_refused(self, n, step):
        """Whether this step's move would be refused as step `n`."""
        return isinstance(referee.move(self.tables[n - 1], step.by, step.move), Refusal)

    def _is_turn(self, n):
        """Simultaneous moves can be swapped or dropped within the rules; this one cannot."""
        step, following = self.steps[n : n + 2]
        chosen = step.by == 0 and len(self.tables[n - 1].legal(0)) > 1 and following.move is not None
        return chosen and self.is_refused(n, following) and self.is_refused(n + 1, step)

    def _play(self, work):
        game, (director, seated), rng = self.game, people(work), Random(1)
        first = created(self.id, game, configure(game.options, short(game.id)), Committed(commit(SECRET)), Terms())
        play.store(work, Scribe.opening(first, SECRET, work.now, salt))
        answers = [play.join(work, player, self.id, entropy=player.name) for player in seated[: game.seats]]
        while (table := answers[-1].table).awaited:
            work.now += 1000
            if len(answers) == 20:
                directing.look_at_log(work, director, self.id)
            entry = take_turn(dict.fromkeys(table.awaited, random_bot), table, rng)
            answers.append(play.move(work, seated[entry.by], self.id, entry.move))
        return [answer.receipt for answer in answers if answer.seat == 0]


def streamed(game_id, lines):
    """The receipts that come with these steps on a stream."""
    return [Receipt(game_id, n, digest(line)) for n, line in enumerate(lines)]


def edited(lines, n, event=0, step=None, **fields):
    """With other `fields` in one event of step `n`, and other values from `step` in the step itself."""
    decoded = json.loads(lines[n]) | (step or {})
    decoded["events"][event] |= fields
    return [*lines[:n], canonical(decoded), *lines[n + 1 :]]


def entered(honest, n, entry):
    """The line that would hold this entry as step `n`."""
    return canonical(replace(honest.steps[n], by=entry.by, move=entry.move, events=entry.events))


def played_on(honest, lines, entry=None, secret=SECRET):
    """A whole game within the rules, from these first lines and then `entry`. Bots make the other moves."""
    table, rng = History(lines).table, Random(2)
    scribe = Scribe(table, secret, honest.steps[len(lines)].time, salt)
    if entry:
        scribe.enter(entry)
    for seat, player in enumerate(honest.tables[-1].players):
        if scribe.table.players[seat] is None:
            scribe.enter(referee.join(scribe.table, seat, player, honest.tables[-1].entropy[seat]))
    while scribe.table.awaited:
        scribe.enter(take_turn(dict.fromkeys(scribe.table.awaited, random_bot), scribe.table, rng))
    return [*lines, *(link.line for link in scribe.links)]


def rechained(lines):
    """Numbered and linked anew, with every other byte as it was."""
    mended, prev = [], None
    for n, line in enumerate(lines):
        mended.append(_LINK.sub(b'"n":%d,"prev":%s' % (n, canonical(prev)), line))
        prev = digest(mended[-1])
    return mended


def under_old_seal(honest, lines, names):
    """All that can be done without a key."""
    return Record(lines, canonical(json.loads(honest.record.closing) | {"names": names}))


def resealed(lines, names, signer):
    """With the chain, the seal, the note on the names and the proof of a place in a ledger all made anew."""
    lines = rechained(lines)
    seal = Seal(json.loads(lines[0])["events"][0]["id"], len(lines), digest(lines[-1]))
    tree = Tree([b"an earlier game", seal.text.encode()])
    checkpoint = signer.sign(Checkpoint(signer.verifier.name, 2, merkle.root(tree, 2)).text)
    proof = write_proof(1, merkle.prove_inclusion(tree, 1, 2), checkpoint)
    return Record(lines, close(seal, names, signer, None, proof))
