"""A bundle gets a verdict, whether its tournament, one of its games or the zip file itself is spoilt."""

from functools import cache
from io import BytesIO
from types import SimpleNamespace
from zipfile import ZipFile

import pytest

from decklog.domain.log.record import Record
from decklog.domain.table.audit import audit
from decklog.domain.table.game_log import GameLog
from decklog.domain.tournaments import events as ev
from decklog.domain.tournaments.audit import audit_tournament
from decklog.domain.tournaments.results import Fixture
from decklog.services.application.tournaments import bundles, entries, rounds
from decklog.services.files.bundles import TOURNAMENT, audit_bundle, pack
from support.fuzzing import Forger, fuzz, is_clear, spoilt_bytes
from support.tournaments import FIRST, Event, result

SYSTEMS = {
    "swiss": {"entrants": 5, "kind": "jolly-roger", "rounds": 2},
    "round-robin": {"entrants": 3, "kind": "shanghaien"},
    "knockout": {"entrants": 3, "kind": "tichu"},
    "duplicate": {"entrants": 4, "kind": "jolly-roger", "rounds": 1, "boards": 1},
}


def with_rulings(event):
    event.play(FIRST, moves=4)
    event.dispute(FIRST, event.tables[0][0])
    for ruling in (ev.Pause(FIRST), ev.Time(FIRST, 0, 1000), ev.Resume(FIRST), ev.Replay(FIRST, 4)):
        event.rule(ruling)
    event.rule(ev.Dismiss(), settles=1)
    event.do(rounds.mark_real, Fixture(1, 2), True)
    event.report(Fixture(1, 2), 30, 20)
    event.finish()
    event.rule(ev.Award(FIRST, result("0-1")))
    event.rule(ev.Penalty(2, 1))
    event.do(entries.grant_leave, 1, True)
    event.do(entries.withdraw, 4)
    event.do(entries.readmit, 4)
    event.rule(ev.Disqualify(5))


def held(host, system):
    event = Event(host, system, **SYSTEMS[system])
    if system == "knockout":
        event.rule(ev.Substitute(3, event.player(3).id, event.outsider()))
    event.pair()
    if system == "swiss":
        with_rulings(event)
    while event.finish() or len(event.t.rounds) < event.t.length:
        event.pair()
    event.do(rounds.close)
    return Bundle(host.read(lambda session: bundles.export_bundle(session, event.id)))


class Bundle:
    def __init__(self, data):
        self.data = data
        with ZipFile(BytesIO(data)) as packed:
            found = {name: Record.split(packed.read(name)) for name in packed.namelist()}
        self.tournament = found.pop(TOURNAMENT)
        self.games = {name.removeprefix("tables/").removesuffix(".jsonl"): record for name, record in found.items()}
        self.game = cache(self._game_log)

    def tournament_audit(self, record):
        """The verdict on another record of its tournament. Its games are audited only once."""
        sources = SimpleNamespace(game=lambda game, _: self.game(game), tournament=lambda *_: "is missing.")
        return audit_tournament(record, sources).verdict

    def _game_log(self, game):
        if game not in self.games:
            return "is missing."
        found = audit(self.games[game])
        return GameLog(self.games[game].lines, found.table, found.lineups)


@pytest.fixture(scope="module")
def samples(maker):
    return {system: held(maker, system) for system in SYSTEMS}


@pytest.fixture(scope="module")
def forger(maker, samples):
    return Forger([each for one in samples.values() for each in (one.tournament, *one.games.values())], maker.signer)


@pytest.fixture(scope="module")
def passes(tmp_path_factory):
    file = tmp_path_factory.mktemp("bundle") / "bundle.zip"

    def audited(data):
        file.write_bytes(data)
        verdicts = [verdict for _, verdict in audit_bundle(file, None, {})]
        assert all(verdict.ok or is_clear(verdict.problem) for verdict in verdicts)
        assert not verdicts[-1].ok or all(verdict.ok for verdict in verdicts)
        return verdicts[-1].ok

    return audited


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_samples_are_sound(samples, passes, system):
    assert passes(samples[system].data)


@fuzz(400)
def test_a_tournament_that_is_spoilt_and_sealed_again(samples, forger, rng):
    bundle = samples[rng.choice(["swiss", *SYSTEMS])]
    verdict = bundle.tournament_audit(forger.spoilt(rng, bundle.tournament))
    assert verdict.ok or is_clear(verdict.problem)


@fuzz(60)
def test_a_game_that_is_spoilt_and_sealed_again(samples, forger, passes, rng):
    bundle = samples[rng.choice(list(SYSTEMS))]
    game = rng.choice(list(bundle.games))
    passes(
        pack(TOURNAMENT, bundle.tournament, [], (bundle.games | {game: forger.spoilt(rng, bundle.games[game])}).items())
    )


@fuzz(120)
def test_a_zip_file_that_is_spoilt(samples, passes, rng):
    data = samples["knockout"].data
    start = rng.choice([0, data.index(b"PK\x01\x02"), data.rindex(b"PK\x01\x02"), data.rindex(b"PK\x05\x06")])
    end = start + rng.choice([50, 500])
    passes(data[:start] + spoilt_bytes(rng, data[start:end]).ljust(len(data[start:end]), b"\0") + data[end:])


@pytest.mark.parametrize("word", [b'"swiss"', b'"rounds"', b'"names_note"'])
def test_a_verdict_does_not_repeat_a_long_word(samples, word):
    record = Record.split(bytes(samples["swiss"].tournament).replace(word, b'"%s"' % (b"x" * 5000)))
    assert is_clear(samples["swiss"].tournament_audit(record).problem)


def test_a_member_whose_name_runs_on_into_its_data_is_refused_briefly(samples, passes):
    data = samples["swiss"].data
    assert not passes(data[:26] + b"\xff\x0f" + data[28:])
