"""No single byte of a record can be changed unnoticed, and none makes a reader fail."""

import json

import pytest

from decklog.domain.formats.game_logs import read_game_logs
from decklog.domain.log.record import Record
from decklog.domain.rules.refusal import InputError
from decklog.domain.table.audit import audit
from decklog.services.application import directing
from decklog.services.application.players import accounts
from decklog.services.bootstrap import open_host
from decklog.services.settings import Settings
from support.games import finished, play_on, record_of, started

ODD = b'\x00\r"\\{}[],:0-e\x80\xff'
CHANGES = {
    "low bit": lambda place, byte: byte ^ 1,
    "space": lambda place, byte: ord(" "),
    "newline": lambda place, byte: ord("\n"),
    "letter case or an odd byte": lambda place, byte: byte ^ 32 if chr(byte).isalpha() else ODD[place % len(ODD)],
}


@pytest.fixture(scope="module")
def record(tmp_path_factory):
    with open_host(Settings(tmp_path_factory.mktemp("bytes") / "home")) as host:
        finished(host, "jolly-roger", seed="1")
        game_id = play_on(host, started(host, "jolly-roger"), moves=1).id
        host.write(lambda uow: directing.act(uow, accounts.host_player(uow, "Dee", "director"), game_id, "abort"))
        return record_of(host, game_id)


def test_the_record_is_sound_and_has_one_of_everything(record):
    assert audit(record).verdict.ok
    events = {event["type"] for line in record.lines for event in json.loads(line)["events"]}
    assert events >= {"Created", "Joined", "Dealt", "TilesSplit", "Revealed", "Ended"}
    closing = json.loads(record.closing)
    assert closing["names"][0]["seats"] == ["Player 0", "Player 1"]
    assert "index 1\n" in closing["proof"]


@pytest.mark.parametrize("change", CHANGES)
def test_any_changed_byte_fails_the_audit(record, change):
    data = bytes(record)
    for place, byte in enumerate(data):
        changed = data[:place] + bytes([CHANGES[change](place, byte)]) + data[place + 1 :]
        if changed != data:
            where = changed[max(0, place - 30) : place + 30]
            assert not audit(Record.split(changed)).verdict.ok, where
            [game_log] = read_game_logs(changed)
            assert isinstance(game_log, InputError) or game_log.failure, where
            assert isinstance(game_log, InputError) or list(game_log.lines) == record.lines[: len(game_log.lines)], (
                where
            )


@pytest.mark.parametrize("depth", [100, 400, 700, 950, 5000])
@pytest.mark.parametrize(("opening", "end"), [("[", "]"), ('{"a":', "}")])
def test_deeply_nested_names_are_a_fault(record, depth, opening, end):
    nested = f'{opening * depth}"\U0001f602"{end * depth}'.encode()
    assert not audit(Record(record.lines, record.closing.replace(b'"Player 0"', nested))).verdict.ok
