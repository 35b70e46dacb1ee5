"""A game is its events: in this process, after a save, and in any other process."""

import json
import os
import subprocess
import sys
from random import Random
from typing import Union

import msgspec
import pytest

from decklog.domain.log.canonical import canonical
from decklog.domain.table import referee
from decklog.domain.table.evolve import fold
from decklog.domain.table.step_writer import StepWriter
from support.conformance.hosted import NOW, fingerprints, hosted, logs, no_salt
from support.conformance.playthroughs import after, variants_of
from support.data import ROOT


def test_the_stored_events_alone_rebuild_each_state(variant, steps):
    game = variant.game
    decoder = msgspec.json.Decoder(list[Union[game.event_types]])  # noqa: UP007
    state = game.start(variant.options)
    for step in steps:
        state = after(game, state, decoder.decode(canonical(step.events)))
        assert state == step.state
        assert hash(state) == hash(step.state), "only a state that is frozen throughout has a hash"


def test_the_open_view_holds_the_whole_state_and_survives_json(variant, steps):
    game = variant.game
    for step in steps:
        view = msgspec.json.decode(canonical(game.open_view(step.state)), type=game.view_type)
        assert game.determinize(view, Random(0)) == step.state


def test_a_game_that_is_loaded_before_every_move_goes_on_like_the_unbroken_one(game):
    unbroken = hosted(variants_of(game)[0])
    moves = [link.step for link in unbroken.links if link.step.move]
    saved = [link.line for link in unbroken.links[: moves[0].n]]
    for step in moves:
        writer = StepWriter(fold(saved), None, NOW, no_salt)
        assert game.parse(step.move) in game.legal(writer.table.state, step.by)
        writer.enter(referee.move(writer.table, step.by, step.move))
        saved += [link.line for link in writer.links]
    assert saved == [link.line for link in unbroken.links]
    assert fold(saved) == unbroken.table


@pytest.fixture(scope="module")
def here():
    played = logs()
    return {"played": played, "replayed": list(map(fingerprints, played))}


@pytest.mark.parametrize("hash_seed", ["1", "4242"])
def test_another_process_plays_and_replays_alike(here, hash_seed):
    there = subprocess.run(
        [sys.executable, "-m", "support.conformance.hosted"],
        input=json.dumps(here["played"]),
        cwd=ROOT / "tests",
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    assert json.loads(there.stdout) == here
