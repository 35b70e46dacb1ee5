"""The hashes that a player is given during a game are no way to test a guess at another's cards."""

import json
import re
from itertools import islice

import pytest

from decklog.domain.log.canonical import canonical, digest
from decklog.domain.log.receipts import read_receipts
from decklog.domain.log.step import SALT_LENGTH
from decklog.services.application.games import records
from decklog.services.bootstrap import open_host
from decklog.services.settings import Settings
from support.server import RemoteGame, events, ok, short


def hex_runs(text, length):
    return set(re.findall(f"(?=([0-9a-f]{{{length}}}))", text))


@pytest.mark.parametrize("kind", ["tichu", "tichu-booster"])
def test_even_the_true_guess_matches_no_hash_until_the_salt_is_known(server, kind):
    game = RemoteGame(server.http, kind, options=short(kind)).play(12)
    player, sight = game.players[0], game.sight()
    with player.stream(f"{game.path}/stream?after=-1") as response:
        streamed = list(islice(events(response), sight["version"] + 1))
    held = json.dumps([sight, streamed, ok(player.get(f"{game.path}/steps")), game.receipts])
    hashes = hex_runs(held, 64)
    assert {receipt.n for receipt, _ in read_receipts(held)} == set(range(sight["version"] + 1))

    with open_host(Settings(server.home)) as host:
        game_log = host.read(lambda session: records.full_log(session, session.game(game.id)))
    steps = list(map(json.loads, game_log.lines))
    hidden = [step for step in steps if any(event.get("seat") == 1 and "cards" in event for event in step["events"])]
    assert {"Dealt", "GiftsGiven"} <= {event["type"] for step in hidden for event in step["events"]}
    assert not game_log.table.outcome

    salts = [None, "", "0" * SALT_LENGTH, *hex_runs(held, SALT_LENGTH)]
    for truth in hidden:
        unsalted = {field: value for field, value in truth.items() if field != "salt"}
        parts = [unsalted, truth["events"], *truth["events"], *(event.get("cards") for event in truth["events"])]
        guesses = [*parts, *(unsalted | {"salt": salt} for salt in salts)]
        assert hashes.isdisjoint(digest(canonical(guess)) for guess in guesses)
        assert digest(canonical(truth)) in hashes

    assert len({step["salt"] for step in steps}) == len(steps)
    assert game_log.secret not in hashes, "it would give the deal"
