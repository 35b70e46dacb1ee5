"""What it costs to publish a step, counted and not timed."""

import asyncio
from contextlib import ExitStack

import pytest

from decklog.services.application.games import play
from decklog.services.application.players import access
from decklog.services.bootstrap import open_host
from decklog.services.server.live import listeners
from decklog.services.server.live.node import Lane, Node
from support.games import seat_everyone

LANE = Lane("other", "")


async def heard(node, subscriptions, mark):
    """Each subscription's events, up to those that hold the mark."""
    found = []
    for subscription in subscriptions:
        events = b""
        while mark not in events:
            await subscription.ready.wait()
            events += node.feed.take(subscription)
        found.append(events)
    return found


@pytest.fixture
def audience(host):
    """Runs a scene at a table of Tichu, with ten listeners for each of two seats and ten spectators."""
    game = host.write(lambda uow: play.create(uow, "tichu", {})).id
    seated = seat_everyone(host, game)

    async def run(scene):
        node = Node(host)
        async with node.running():
            with ExitStack() as stack:
                everyone = [
                    stack.enter_context(node.feed.subscribe(listeners.GameListener(caller, game, -1), None, "hall"))
                    for caller in [*seated[:2], None] * 10
                ]
                await heard(node, everyone, b"id: 5\n")
                await scene(node, game, seated, everyone)

    return lambda scene: asyncio.run(asyncio.wait_for(run(scene), 60))


@pytest.mark.parametrize("writer", ["this node", "another process"])
def test_a_step_is_redacted_and_encoded_once_for_each_view(host, audience, monkeypatch, writer):
    async def scene(node, game, seated, everyone):
        views, redacted_step = [], listeners.redacted_step
        monkeypatch.setattr(listeners, "redacted_step", lambda *given: views.append(given[2]) or redacted_step(*given))
        with open_host(host.settings) as other:
            (host if writer == "this node" else other).write(lambda uow: play.move_seat(uow, game, 0, "decline"))
        events = await heard(node, everyone, b"id: 6\n")
        assert sorted(views, key=str) == [0, None], "seat 1 sees no more of this step than a spectator"
        assert [b'"move":"decline"' in each for each in events] == [True, False, False] * 10

    audience(scene)


def test_a_step_that_this_node_committed_is_not_read_back_from_the_store(audience, monkeypatch):
    async def scene(node, game, seated, everyone):
        monkeypatch.setattr(node.feed, "_read", lambda query: asyncio.Event().wait())
        await node.write(LANE, lambda uow: play.move_seat(uow, game, 0, "decline"))
        assert len(await heard(node, everyone, b"id: 6\n")) == 30

    audience(scene)


def test_a_listener_is_told_a_players_new_name_at_once(audience):
    async def scene(node, game, seated, everyone):
        await node.write(LANE, lambda uow: access.rename(uow, seated[0], seated[0].id, "Renamed"))
        await node.write(LANE, lambda uow: play.move_seat(uow, game, 0, "decline"))
        assert all(b"Renamed" in each for each in await heard(node, everyone, b"id: 6\n"))

    audience(scene)


def test_a_stream_that_has_ended_gets_no_later_step(audience):
    async def scene(node, game, seated, everyone):
        ended, *others = everyone
        ended.end()
        await node.write(LANE, lambda uow: play.move_seat(uow, game, 0, "decline"))
        await heard(node, others, b"id: 6\n")
        assert node.feed.take(ended) == b""

    audience(scene)
