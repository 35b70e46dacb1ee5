import asyncio

from decklog.services.server.live import health
from support.damage import dump


def test_callers_share_one_write_until_its_outcome_is_old(host, monkeypatch):
    now, runs = [1.0], []
    monkeypatch.setattr(health, "monotonic", lambda: now[0])
    checker = health.HealthCheck(host, lambda work: runs.append(work) or asyncio.to_thread(work))

    def written_for(callers):
        async def ask():
            await asyncio.gather(*(checker.check() for _ in range(callers)))

        asyncio.run(ask())
        [row] = dump(host, "write_probe")["write_probe"]
        return row

    first = written_for(50)
    assert (written_for(50), len(runs)) == (first, 2)
    now[0] += health.PROBE_SECONDS
    assert written_for(1) != first
