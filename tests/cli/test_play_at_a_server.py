"""`play --server`."""

import json
import os
import pty
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import takewhile
from select import select

import pytest

from decklog.domain.games.registry import game_ids
from decklog.services.client import Client
from support.remote_tournament import RemoteTournament
from support.server import Caller, RemoteGame, director, free_port, ok, until


@pytest.fixture
def bob(server):
    with Client(server.url) as client:
        client.sign_up("Bob")
        yield client


def test_a_person_plays_a_bot_to_the_end_and_keeps_the_receipts(decklog, server, bob):
    bob.join(game := bob.create("jolly-roger", clock={"bank": 600}))
    with ThreadPoolExecutor(1) as pool:
        pool.submit(lambda: [bob.move(game, turn.legal[0]) for turn in bob.turns(game)])
        try:
            played = decklog("play", game, "--server", server.url, "--players", "Ann", typed="x" * 300 + "\n1" * 200)
        finally:
            if not bob.get(game).finished:
                bob.move(game, "resign")
    end, file = bob.get(game), decklog.home / "receipts" / f"{game}.jsonl"
    assert (end.cause, bob.names(game)) == ("played", ["Bob", "Ann"])
    assert [int(n) for n in re.findall(r"^ +(\d+)  \S", played.out, re.MULTILINE)][-1] == end.version
    assert re.search(r"Clocks: Bob \d+:\d\d, Ann \d+:\d\d", played.out)
    assert str(file) in played.out
    assert sum("\nseat " not in json.loads(line) for line in file.read_text().splitlines()) == end.version + 1


@pytest.mark.parametrize("kind", game_ids())
def test_each_game_is_drawn_from_what_the_server_sends(decklog, server, kind):
    game = RemoteGame(server.http, kind).play(12)
    seat, _, version = game.next_move()
    played = decklog("play", game.id, "--server", server.url, "--token", game.players[seat].token, typed="resign\n")
    assert f"{version + 1} Player {seat} resigns" in played.prose
    assert "Won by" in played.out


def test_at_a_terminal_others_moves_come_unasked_and_the_way_back_works(decklog, server, bob):
    ours, theirs = pty.openpty()
    screen = bytearray()

    def shown(pattern):
        def look():
            if select([ours], [], [], 0)[0]:
                screen.extend(os.read(ours, 65536))
            return re.search(pattern, screen.decode(errors="replace"))

        return until(look)

    command = "play", "shanghaien", "--server", server.url, "--players", "Ann"
    with decklog.spawn(*command, stdin=theirs, stdout=theirs) as sitting:
        try:
            game = shown(r"decklog play (\w+) --server \S+ --players NAME")[1]
            shown("waits for 1 more player")
            bob.join(game)
            shown(r"(?s)Bob takes seat 1.*1\) throw.*Ann> ")
            os.write(ours, b"throw\nquit\n")
            token = shown(r"Go on with: .* --token (\S+)\s")[1]
            assert (sitting.wait(30), sitting.stderr.read()) == (0, b"")
        finally:
            sitting.kill()
    with decklog.spawn(
        "play", game, "--server", server.url, stdin=theirs, stdout=theirs, env={"DECKLOG_TOKEN": token}
    ) as again:
        try:
            screen.clear()
            shown(r"(?s)Ann has thrown.*Ann> ")
            bob.move(game, "resign")
            shown("Won by Ann")
            assert again.wait(30) == 0
        finally:
            again.kill()
    os.close(ours), os.close(theirs)


def test_with_no_game_named_an_entrant_goes_to_the_table_that_waits(decklog, server):
    cup = RemoteTournament(director(server), entrants=2)
    (ann,), (bob,) = cup.teams[1], cup.teams[2]
    command = "play", "--server", server.url, "--token", ann.token
    assert "No table waits" in decklog.refuses(*command, code=2)
    game = cup.pair()[0]["legs"][0]["game"]
    assert "whole id" in decklog.refuses(*command, game[:12], code=2)
    with Client(server.url, bob.token) as client:
        client.join(*client.waiting())
        decklog(*command, typed="resign\n")
        assert client.get(game).cause == "resigned"


def test_what_cannot_work_is_said_in_one_line(decklog, server):
    def refusal(game, *flags, url=server.url):
        return decklog.refuses("play", game, "--server", url, *flags, code=2)

    assert "--token" in decklog.refuses("play", "--server", server.url, code=2)
    assert "shanghaien" in decklog.refuses("play", code=2)
    assert "one name" in refusal("tichu", "--players", "Ann,Bob")
    assert "--seed" in refusal("tichu", "--seed", "1")
    assert "no game" in refusal("chess")
    assert "token" in refusal("tichu", "--token", "dkwrong")
    assert "Every seat is taken" in refusal(RemoteGame(server.http, "shanghaien").id)
    assert "http://HOST:PORT" in refusal("tichu", url="nowhere")
    assert "--server" in decklog.refuses("play", "tichu", "--token", "dk", code=2)


@pytest.mark.parametrize(
    ("ending", "exit_code", "words"),
    [("cancel", 0, "The table was cancelled before its start."), ("leave", 2, "You have given up your seat")],
)
def test_waiting_ends_when_the_table_is_cancelled_or_left_elsewhere(decklog, server, ending, exit_code, words):
    with Client(server.url) as ann:
        token, game = ann.sign_up("Ann").token, ann.create("tichu")
        with decklog.spawn(
            "play", game, "--server", server.url, "--token", token, env={"DECKLOG_DEBUG": ""}
        ) as sitting:
            try:
                assert any(b"waits for 3 more players" in line for line in sitting.stdout)
                getattr(ann, ending)(game)
                said = b"".join(sitting.communicate(timeout=30)).decode()
            finally:
                sitting.kill()
    assert (sitting.returncode, words in said) == (exit_code, True), said


def test_nobody_is_signed_up_for_a_cancelled_table(decklog, server, bob):
    bob.cancel(game := bob.create("tichu"))
    assert "ended without starting" in decklog.refuses("play", game, "--server", server.url, code=2)


def test_a_game_is_opened_as_signed_and_the_key_is_the_same_on_coming_back(decklog, server, bob):
    with Client(server.url) as ann:
        flags = "--server", server.url, "--token", ann.sign_up("Ann").token
    with decklog.spawn("play", "shanghaien", *flags) as sitting:
        try:
            said = b"".join(takewhile(lambda line: b"waits for" not in line, sitting.stdout)).decode()
        finally:
            sitting.kill()
    game, key = re.search(r"decklog play (\w+)", said)[1], re.search(r"your key (\S+)", said)[1]
    bob.join(game)
    decklog("play", game, *flags, typed="throw\nresign\n")
    steps = [json.loads(line) for line in bob.record(game).splitlines()[:-1]]
    assert [step["signed"]["text"] for step in steps if step["move"]] == ["throw", "resign"]
    assert (bob.get(game).keys, b"KeyChanged" in bob.record(game)) == ((key, None), False)


def test_a_private_table_seats_a_program_with_its_invitation_and_signs_up_no_guest_in_vain(decklog, server, bob):
    ann = Caller.sign_up(server.http)
    game = ok(ann.post("/v1/games", {"game": "tichu", "private": True}))["id"]
    refused = decklog("play", game, "--server", server.url, code=2)
    assert "private" in refused.err and "signed up" not in refused.out
    assert bob.join(game, 2, invitation=ok(ann.get(f"/v1/games/{game}"))["invitation"]) == 2


@pytest.mark.parametrize("arguments", ["{link}", "--server {link}", "{elsewhere} --server {url}"])
def test_the_link_that_the_page_hands_out_leads_to_a_private_table(decklog, server, arguments):
    ann = Caller.sign_up(server.http)
    game = ok(ann.post("/v1/games", {"game": "shanghaien", "private": True}))["id"]
    ok(ann.post(f"/v1/games/{game}/seats", {"seat": 1}))
    place = f"/#/games/{game}?invitation={ok(ann.get(f'/v1/games/{game}'))['invitation']}"
    assert "private" in decklog("play", f"{server.url}{place}0", code=2).err
    given = arguments.format(
        link=server.url + place, elsewhere=f"http://127.0.0.1:{free_port()}{place}", url=server.url
    )
    played = decklog("play", *given.split(), "--players", "Cy", typed="resign\n")
    assert "Cy resigns" in played.prose
    assert f"decklog play {game} --server {server.url} --token" in played.out
