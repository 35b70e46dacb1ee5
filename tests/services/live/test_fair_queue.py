import asyncio

from decklog.services.server.live.fair_queue import FairQueue


def order_of(asked, slots=1, per_caller=1):
    """`asked` names a caller for each piece of work. A capital letter is urgent."""

    async def run():
        queue, started = FairQueue(slots, per_caller), []

        def start(caller):
            started.append(caller)
            return asyncio.ensure_future(asyncio.sleep(0))

        await asyncio.gather(*(queue.run(c.lower(), lambda c=c: start(c), urgent=c.isupper()) for c in asked))
        return "".join(started)

    return asyncio.run(run())


def test_callers_take_turns_however_much_one_has_asked_for():
    assert order_of("aaaaabbc") == "abcabaaa"


def test_one_caller_cannot_take_every_slot():
    assert order_of("aaaab", slots=3, per_caller=2)[:3] == "aab"


def test_urgent_work_goes_first_but_cannot_starve_the_rest():
    assert order_of("aaaBBBBBBB") == "aBBBaBBBaB"


def test_cancelled_work_never_starts_and_started_work_keeps_its_slot():
    async def run():
        queue, started, held = FairQueue(1, 1), [], asyncio.get_running_loop().create_future()
        calls = [asyncio.create_task(queue.run(c, lambda c=c: started.append(c) or held)) for c in "abc"]
        await asyncio.sleep(0)
        calls[0].cancel()
        calls[1].cancel()
        await asyncio.wait(calls[:2])
        assert started == ["a"]
        held.set_result(None)
        await calls[2]
        assert started == ["a", "c"]

    asyncio.run(run())
