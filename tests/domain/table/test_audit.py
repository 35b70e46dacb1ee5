"""What an audit says of honest records, and of damaged ones."""

from codecs import BOM_UTF8

import pytest

from decklog.domain.formats.game_logs import as_scoresheet, read_game_logs
from decklog.domain.log.formats import NEWEST_FORMAT
from decklog.domain.log.notes import Signer
from decklog.domain.log.record import Record
from decklog.domain.table.audit import SCRIPTED, UNFINISHED, audit
from decklog.services.application.games import play, records
from decklog.services.application.players import accounts
from support.games import finished, log_of, play_on, record_of


def verdict(data, pinned=None):
    return audit(Record.split(data), pinned).verdict


def test_a_pinned_signer_and_entropy_from_all_leave_no_caveat(host):
    game_id = finished(host)
    found = verdict(bytes(record_of(host, game_id)), host.signer.verifier)
    assert (found.id, found.ok, found.caveats) == (game_id, True, [])


def test_another_signer_than_the_pinned_one_fails(host):
    found = verdict(bytes(record_of(host, finished(host))), Signer(bytes(32)).verifier)
    assert (found.ok, found.step) == (False, None)
    assert "not by the key that you gave" in found.problem


def test_an_unpinned_signer_and_a_seed_are_caveats(host):
    unpinned, seeded = verdict(bytes(record_of(host, finished(host, seed="1")))).caveats
    assert "you gave no key" in unpinned
    assert "seeded" in seeded


def test_a_seat_without_entropy_is_a_caveat(host):
    def command(uow):
        game_id = play.create(uow, "jolly-roger", {}).id
        for name, entropy in (("Ann", "luck"), ("Bob", None)):
            play.join(uow, accounts.host_player(uow, name, "local"), game_id, entropy=entropy)
        return game_id

    game_id = play_on(host, host.write(command)).id
    [caveat] = verdict(bytes(record_of(host, game_id)), host.signer.verifier).caveats
    assert "No entropy came from seat 1" in caveat


def test_an_import_has_the_same_steps_whatever_its_names_and_says_what_cannot_be_checked(host):
    sheet = as_scoresheet(log_of(host, finished(host))).rsplit("deal", 1)[0]
    [game_log], [renamed] = read_game_logs(sheet.encode()), read_game_logs(sheet.replace("North", "Zoë").encode())
    assert game_log.lines == renamed.lines
    assert verdict(
        bytes(host.read(lambda session: records.to_record(session, game_log))), host.signer.verifier
    ).caveats == [
        SCRIPTED,
        UNFINISHED,
    ]


@pytest.mark.parametrize(
    "saved", [lambda data: BOM_UTF8 + data, lambda data: data.replace(b"\n", b"\r\n"), lambda data: data[:-1]]
)
def test_what_an_editor_does_to_a_record_is_no_fault(host, saved):
    assert verdict(saved(bytes(record_of(host, finished(host))))).ok


def test_a_faulty_record_opens_up_to_its_fault(host):
    record = record_of(host, finished(host))
    lines = list(record.lines)
    lines[20] = lines[20].replace(b'"time":1', b'"time":2')
    [game_log] = read_game_logs(bytes(Record(lines, record.closing)))
    assert (game_log.failure.step, game_log.table.version, game_log.lines) == (20, 19, lines[:20])


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        (b'"format":1', b'"format":%d' % (NEWEST_FORMAT + 1), "upgrade decklog"),
        (b'"game":"shanghaien"', b'"game":"skat"', "no game 'skat'"),
        (b'"move":null', b'"mood":1,"move":null', "unknown field `mood`"),
    ],
)
def test_what_this_version_does_not_know_is_named(host, old, new, problem):
    found = verdict(bytes(record_of(host, finished(host))).replace(old, new, 1))
    assert (found.ok, found.step) == (False, 0)
    assert problem in found.problem


def test_a_record_cut_off_anywhere_fails(host):
    data = bytes(record_of(host, finished(host, "jolly-roger")))
    assert not any(verdict(data[:end]).ok for end in range(0, len(data) - 1, 97))
