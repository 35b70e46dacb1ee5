"""A forger's tools: editing a record's lines, and mending its chain and seal."""

import json
import re
from random import Random

from msgspec.structs import replace

from decklog.domain.bots.bot import random_bot, take_turn
from decklog.domain.log import merkle
from decklog.domain.log.canonical import canonical, digest
from decklog.domain.log.checkpoints import Checkpoint, write_proof
from decklog.domain.log.record import Record, close
from decklog.domain.log.statements import Seal
from decklog.domain.log.step import by_host
from decklog.domain.table import referee
from decklog.domain.table.events import Aborted
from decklog.domain.table.history import History
from decklog.domain.table.step_writer import StepWriter
from decklog.services.application.unit_of_work import salt
from support.honest import SECRET
from support.trees import Tree

_LINK = re.compile(rb'"n":\d+,"prev":(?:null|"\w+")(?=,"salt")')


def edited(lines, n, event=0, step=None, **fields):
    """With other `fields` in one event of step `n`, and other values from `step` in the step itself."""
    decoded = json.loads(lines[n]) | (step or {})
    decoded["events"][event] |= fields
    return [*lines[:n], canonical(decoded), *lines[n + 1 :]]


def entered(honest, n, entry):
    """The line that would hold this entry as step `n`."""
    return canonical(replace(honest.steps[n], by=entry.by, move=entry.move, events=entry.events))


def played_on(honest, lines, *entries, secret=SECRET, devices=()):
    """A whole game within the rules, from these first lines and then `entries`.

    Bots make the other moves, and sign them if there are `devices`.
    """
    table, rng = History(lines).table, Random(2)
    writer = StepWriter(table, secret, honest.steps[len(lines)].time, salt)
    for entry in entries:
        writer.enter(entry)
    for seat, player in enumerate(honest.tables[-1].players):
        if writer.table.players[seat] is None:
            key = devices[seat].key if devices else None
            writer.enter(referee.join(writer.table, seat, player, honest.tables[-1].entropy[seat], key))
    while writer.table.awaited:
        entry = take_turn(dict.fromkeys(writer.table.awaited, random_bot), writer.table, rng)
        writer.enter(entry, devices[entry.by].signed(writer.table, entry) if devices else None)
    return [*lines, *(link.line for link in writer.links)]


def aborted_after(honest, lines, *moves):
    """A game that is aborted after these lines and `moves`, each an entry and its signature. Nobody else need sign."""
    writer = StepWriter(History(lines).table, SECRET, honest.steps[len(lines)].time, salt)
    for entry, signed in moves:
        writer.enter(entry, signed)
    if not writer.table.closed:
        writer.enter(by_host(Aborted("a director")))
    return [*lines, *(link.line for link in writer.links)]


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
