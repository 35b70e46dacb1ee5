from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from decklog.services.client import ClientError
from support.server import Server, until


def lost(forward):
    assert forward().is_success


def busy(status, wait=0):
    problem = {"code": "rate-limited" if status == 429 else "unavailable", "detail": "Later."}
    return lambda _: httpx.Response(status, json=problem, headers={"Retry-After": str(wait)})


def test_a_move_whose_answer_is_lost_counts_once(table, proxy):
    ann, game = table
    proxy.on("/moves", lost, busy(503), busy(429), lost)
    assert ann.move(game, "throw", 3).version == ann.get(game).version == 5
    keys = [request.headers["idempotency-key"] for request in proxy.sent_to("/moves")]
    assert keys == [keys[0]] * 5


def test_joining_outlives_a_lost_answer(player, proxy):
    ann = player(proxy.url)
    game = ann.create("shanghaien")
    proxy.on("/seats", lost)
    assert (ann.join(game), ann.get(game).version, len(ann.receipts)) == (0, 1, 1)
    assert len(proxy.sent_to("/seats")) == 2


@pytest.mark.parametrize(("mishap", "code"), [(lost, "no-answer"), (busy(503), "unavailable")])
def test_what_may_have_been_done_is_not_done_again(player, proxy, mishap, code):
    ann = player(proxy.url)
    for path, call in (("/v1/games", lambda: ann.create("tichu")), ("/v1/players", lambda: ann.sign_up("Bob"))):
        proxy.requests.clear()
        proxy.on(path, busy(429), mishap)
        with pytest.raises(ClientError, match=code):
            call()
        assert len(proxy.requests) == 2


def test_a_wait_beyond_its_patience_is_not_begun(table, proxy):
    ann, game = table
    proxy.on("/moves", busy(429, wait=3600))
    with pytest.raises(ClientError, match="rate-limited"):
        ann.move(game, "throw")
    assert len(proxy.sent_to("/moves")) == 1


def test_patience_runs_out(player, proxy):
    ann = player(proxy.url, patience=0.3)
    game = ann.create("tichu")
    proxy.meddle = lambda request, forward: None if game in request.url.path else forward()
    for call in (lambda: ann.get(game), lambda: next(ann.follow(game))):
        with pytest.raises(ClientError, match="no-answer"):
            call()


def test_a_stream_cut_after_every_step_has_no_gap_or_double(table, proxy):
    ann, game = table
    last = ann.move(game, "resign").version
    proxy.on("/stream", busy(503), lost, lambda forward: httpx.Response(200, content=forward().content[:-9]))
    assert [step.n for step in ann.follow(game)] == list(range(last + 1))
    assert [int(r.headers["last-event-id"]) for r in proxy.sent_to("/stream")] == [-1] * 3 + list(range(-1, last + 1))


def test_play_goes_on_across_a_restart(player, tmp_path):
    with Server(tmp_path / "home") as server, ThreadPoolExecutor(3) as pool:
        ann, bob, heard = player(server.url), player(server.url), []
        game = ann.create("shanghaien")
        ann.join(game), bob.join(game)
        listening = pool.submit(lambda: [heard.append(step.n) for step in bob.follow(game)])
        until(lambda: len(heard) == 4)
        server.kill()
        moving, creating = pool.submit(ann.move, game, "throw", 3), pool.submit(bob.create, "tichu")
        server.start()
        assert moving.result().version == 5
        assert bob.get(creating.result()).game == "tichu"
        last = bob.move(game, "resign").version
        listening.result()
        assert heard == list(range(last + 1))
