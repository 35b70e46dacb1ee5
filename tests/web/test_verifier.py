"""The verifier, opened from a file with no network, agrees with `decklog audit` in all that needs no rules."""

import json
import struct
import zipfile
from base64 import b64encode
from functools import cache
from io import BytesIO

import pytest
from playwright.sync_api import expect

from decklog.domain.formats.game_logs import as_scoresheet, read_game_logs
from decklog.domain.log.canonical import canonical
from decklog.domain.log.checkpoints import extra_of
from decklog.domain.log.formats import NEWEST_FORMAT
from decklog.domain.log.notes import Signer, Verifier
from decklog.domain.log.receipts import read_receipts
from decklog.domain.log.record import Record
from decklog.domain.seasons.events import Counting
from decklog.domain.table.audit import audit
from decklog.domain.tournaments import events as ev
from decklog.services.application.seasons import setup, views
from decklog.services.application.tournaments import amending, entries, next_round, rounds
from decklog.services.application.tournaments.stages import Choice
from decklog.services.bootstrap import open_host
from decklog.services.files.bundles import audit_bundle
from decklog.services.files.disk import zipped
from decklog.services.settings import Settings
from support import forgeries as f
from support.browser import HALL, NASTY, PHONE, Visitors, fits, press
from support.bundles import LOG, files_of, forged, rewritten
from support.cli import Decklog
from support.data import ROOT
from support.games import finished, log_of
from support.honest import KINDS, Honest
from support.matrix import RECEIPT, cases
from support.tampering import edited, resealed, under_old_seal
from support.tournaments import FIRST, Event, Fixture

FROZEN = ROOT / "tests" / "release" / "frozen" / "1"
GAME = "jolly-roger"
VERIFY = """async ([file, key, receipts]) => verify(
    new Blob([Uint8Array.fromBase64?.(file) ?? Uint8Array.from(atob(file), (each) => each.charCodeAt(0))]),
    key,
    receipts ? [new Blob([receipts])] : [],
)"""


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    home = tmp_path_factory.mktemp("verifier") / "home"
    with open_host(Settings(home)) as host:
        yield host


@pytest.fixture(scope="module")
def games(club):
    return cache(lambda kind, signed=False: Honest(club, kind, signed))


@pytest.fixture(scope="module")
def page(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    Decklog(folder / "nowhere")("verifier", "-o", folder / "verifier.html")
    assert not (folder / "nowhere").exists()
    visitors = Visitors(browser)
    page = visitors.blank(offline=True, viewport=PHONE)
    page.goto((folder / "verifier.html").as_uri())
    page.on("request", lambda request: visitors.errors.append(f"a request: {request.url}"))
    yield page
    assert visitors.close() == []


@pytest.fixture(scope="module")
def verify(page):
    return lambda data, key="", receipts="": page.evaluate(
        VERIFY, [b64encode(bytes(data)).decode(), str(key), receipts]
    )


@pytest.fixture
def agreed(verify, tmp_path):
    """Returns the verifier's verdict on a record or on a bundle's files, once the audit has found the same."""

    def compare(subject, key=None, receipts=""):
        if isinstance(subject, dict):
            (tmp_path / "bundle.zip").write_bytes(data := zipped(subject.items()))
            *_, (_, due) = audit_bundle(tmp_path / "bundle.zip", key, {})
        else:
            data = bytes(subject)
            due = audit(Record.split(data), key, receipts=read_receipts(receipts) if receipts else ()).verdict
        found = verify(data, key or "", receipts)
        assert found["ok"] == due.ok, (found, due)
        if not due.ok:
            assert "the form that decklog writes" not in found["problem"], due
            assert found["step"] == due.step or isinstance(subject, dict), (found, due)
        elif not isinstance(subject, dict):
            assert [each["step"] for each in found["interventions"]] == [each.step for each in due.interventions]
        return found

    return compare


def receipts_of(honest):
    return "".join(honest.signer.sign(receipt.text) for receipt in honest.receipts)


@pytest.mark.parametrize("kind", KINDS)
def test_the_tamper_matrix(games, agreed, verify, kind):
    for row in (row for each, row in cases() if each == kind and not row.needs_rules):
        honest = games(kind, row.signed)
        lines, key = row.forge(honest), honest.signer.verifier
        print(row.forge.__name__)  # Names the case that fails.
        record = resealed(lines, honest.names, honest.signer)
        assert agreed(record, key)["ok"] == (row.needs is RECEIPT)
        if row.needs is RECEIPT:
            assert agreed(record, key, receipts_of(honest))["ok"] is False
        assert verify(under_old_seal(honest, lines, honest.names))["ok"] is False


def test_forged_seals_names_and_proofs(games, agreed):
    honest = games(GAME)
    key, closing, swapped = honest.signer.verifier, json.loads(honest.record.closing), f.names_swapped(honest)
    impostors = resealed(honest.lines, honest.names, Signer(bytes(32)))
    assert "You gave no key" in agreed(impostors)["caveats"][0]
    assert "not with the key that you gave" in agreed(impostors, key)["problem"]
    assert "not signed by the key" in agreed(impostors, None, receipts_of(honest))["problem"]
    assert "names are not those" in agreed(under_old_seal(honest, honest.lines, swapped))["problem"]
    assert "swapped" in agreed(resealed(honest.lines, swapped, honest.signer), key, receipts_of(honest))["problem"]
    other_proof = json.loads(games("shanghaien").record.closing)["proof"]
    for change in ({"seal": ""}, {"seal": closing["names_note"]}, {"proof": other_proof}, {"secret": "0" * 64}):
        assert agreed(Record(honest.lines, canonical(closing | change)))["ok"] is False
    assert agreed(Record(honest.lines, None))["ok"] is False


def test_a_signed_game_names_its_keys_and_a_seat_cannot_shed_its_key(games, agreed, verify):
    honest = games("shanghaien", True)
    found = agreed(honest.record, honest.signer.verifier, receipts_of(honest))
    assert [each["key"] for each in found["keys"]] == [device.key for device in honest.devices]
    assert f"signed {sum(step.move is not None for step in honest.steps)} moves" in " ".join(found["proved"])
    joined = {"type": "Joined", "seat": 0, "player": "somebody", "entropy": "Ann"}
    for event in (joined, {"type": "Left", "seat": 0}):
        step = json.loads(honest.lines[honest.turn]) | {"move": None, "events": [event]}
        del step["signed"]
        lines = [*honest.lines[: honest.turn], canonical(step), *honest.lines[honest.turn :]]
        assert agreed(resealed(lines, honest.names, honest.signer))["step"] == honest.turn
    altered = resealed(f.move_altered_beside_its_text(honest), honest.names, honest.signer)
    assert [each["step"] for each in verify(altered)["reworded"]] == [honest.turn]
    assert found["basis"] == ["Players' keys signed all moves."]
    assert verify(games(GAME).record)["basis"] == ["No move is signed by a player."]


def test_the_files_of_the_first_release(verify):
    key = (FROZEN / "host.pub").read_text().strip()
    files = [*FROZEN.glob("records/*"), FROZEN / "duplicate.zip", FROZEN / "swiss.zip"]
    assert [verify(file.read_bytes(), key).get("problem") for file in files] == [None] * 9
    receipts = (FROZEN / "receipts.jsonl").read_text()
    game = (FROZEN / "records" / "jolly-roger.jsonl").read_bytes()
    assert "6 receipts" in " ".join(verify(game, key, receipts)["proved"])
    assert verify(b"\xef\xbb\xbf" + game.replace(b"\n", b"\r\n").rstrip())["ok"]


def test_forks_imports_and_unusual_decks(agreed, tmp_path):
    decklog = Decklog(tmp_path / "home")

    def made(*command):
        game = decklog(*command, "--json").line["id"]
        assert agreed(decklog("export", game).out.encode())["ok"]
        return game

    no_cards = ["--option=content=0", "--option=enough=0"]
    names = ["pothole", "rainbow", "ice-hockey-team", "garbage-can", "ties-are-winners", "ignore-the-wish"]
    for hands, copies in ((8, 1), (1, 99)):
        deck = (f"--option={name}={copies}" for name in names)
        made("simulate", "tichu-booster", "--seed=c", f"--option=hands={hands}", *no_cards, *deck)
    made("simulate", "tichu", "--option=hands=1,grand=no")
    game = made("simulate", "shanghaien", "--seed=b", "--option=tricks=printed")
    (sheet := tmp_path / "sheet.txt").write_text(decklog("export", game, "--format=scoresheet").out)
    kept = made("fork", made("import", sheet), "--at=8", "--bots=random")
    made("fork", made("fork", kept, "--at=20", "--reseed", "--bots=random"), "--at=40")


def test_a_new_key_keeps_old_receipts_and_a_pinned_key_does_not_follow(agreed, tmp_path):
    decklog = Decklog(tmp_path / "home")
    with open_host(Settings(decklog.home)) as host:
        honest = Honest(host, GAME)
        old, receipts = honest.signer.verifier, receipts_of(honest)
    decklog("key", "--rotate")
    new = Verifier.parse(decklog("key", "--rotate", "--leaked", "--json").line["key"])
    record = decklog("export", honest.id).out.encode()
    assert sum("key was replaced" in each for each in agreed(record, new, receipts)["caveats"]) == 2
    assert "claims that this key has replaced yours" in agreed(record, old)["problem"]

    closing = json.loads(Record.split(record).closing)
    newer, older = json.loads(extra_of(closing.pop("proof")))
    half_signed = newer[: newer.rindex("—")]
    for rotations, ok in (([newer, older], True), ([older], False), ([half_signed], False)):
        assert agreed(Record(honest.lines, canonical(closing | {"rotations": rotations})))["ok"] is ok


def reverse(field):
    return lambda event: event[field].reverse()


def other(field):
    return lambda event: event.update({field: "0" * 64})


def test_a_tournament_with_a_replay_and_a_scoresheet(club, agreed):
    event = Event(club, "swiss", 4, GAME, rounds=1, signed=True)
    event.pair()
    [sheet] = read_game_logs(as_scoresheet(log_of(club, finished(club, GAME))).encode())
    event.do(rounds.mark_real, Fixture(1, 2), True)
    event.do(rounds.attach, Fixture(1, 2), sheet)
    event.play_round()
    event.rule(ev.Replay(FIRST, 10))
    event.play_round()
    event.close()
    files = files_of(event)
    told = [each["told"] for each in agreed(files, club.signer.verifier)["interventions"]]
    assert "A director made a ruling of the kind “replay” for round 1, table 1." in told
    assert agreed({f"unpacked/{name}": data for name, data in files.items()} | {"__MACOSX/x": b""})["ok"]
    first, *_, last = games = [name for name in files if name != LOG]
    for name in games:
        assert "missing" in agreed({each: files[each] for each in files.keys() - {name}})["problem"]
    assert "another record than its name" in agreed(files | {first: files[last]})["problem"]
    assert "no part of this bundle" in agreed(files | {f"tables/{'0' * 32}.jsonl": files[first]})["problem"]
    for kind, change, problem in (
        ("GameEnded", other("hash"), "another record of game"),
        ("GameEnded", lambda ended: ended["result"].update(halves=[1, 1]), "not the one in the record"),
        ("Reported", lambda report: report["result"].update(scores=[99, 0]), "not the one on its scoresheet"),
        ("Ruled", other("reason"), "text of the reason"),
    ):
        changed, n = rewritten(event, kind, change, nth=-1)
        found = agreed(changed)
        assert (found["step"], problem in found["problem"]) == (n, True), found


@pytest.mark.parametrize(("system", "seed"), [("swiss", None), ("knockout", "s"), ("duplicate", None)])
def test_games_that_a_withdrawal_or_a_director_cut_short(club, agreed, system, seed):
    event = Event(club, system, 4, GAME, seed=seed)
    event.pair()
    if system == "swiss":
        event.do(next_round.unpair)
        event.pair()
    event.ready(FIRST, 0, 1)
    for entrant in (1, 3):
        event.do(entries.withdraw, entrant)
    event.finish()
    assert agreed(files_of(event), club.signer.verifier)["ok"]


def test_duplicate_boards(club, agreed):
    event = Event(club, "duplicate", 4, GAME, rounds=1)
    event.do(entries.check_in, event.player(1).id, "luck", by=event.player(1))
    event.pair()
    while event.play_round():
        pass
    event.close()
    assert agreed(files_of(event), club.signer.verifier)["ok"]
    assert "board's secret" in agreed(rewritten(event, "BoardOpened", other("secret"))[0])["problem"]
    assert "not shuffled as" in agreed(rewritten(event, "CheckedIn", other("entropy"))[0])["problem"]


def test_a_season_with_lots_an_amendment_and_a_later_stage(club, agreed):
    plan = {"seeding": "random", "rounds": 1, "real": True}
    evening = Event(club, "individual", 11, "tichu", {"hands": 1}, **plan)
    evening.do(entries.check_in, evening.player(1).id, "luck", by=evening.player(1))
    evening.pair()
    evening.report(FIRST, 70, 30)
    evening.report(Fixture(1, 2), 60, 40)
    evening.close()
    for kind, change, problem in (("Seeded", reverse("entrants"), "order"), ("Paired", other("secret"), "secret")):
        assert f"The {problem} of the" in agreed(rewritten(evening, kind, change)[0])["problem"]

    director = evening.director
    season = club.write(lambda uow: setup.create(uow, director, "Year", "tichu", Counting())).id
    club.write(lambda uow: setup.add(uow, director, season, evening.id))
    evening.do(amending.amend, "The scores were swapped.")
    evening.report(FIRST, 30, 70)
    evening.close()
    with zipfile.ZipFile(BytesIO(club.read(lambda session: views.export_bundle(session, season)))) as bundle:
        files = {name: bundle.read(name) for name in bundle.namelist()}
    assert "2 other logs" in " ".join(agreed(files, club.signer.verifier)["proved"])
    for change, problem in (
        (lambda added: added["finishes"][0].update(points=9), "places and points"),
        (lambda added: other("hash")(added["seal"]), "another log"),
    ):
        log, _ = forged(files["season.jsonl"], season, club.signer, "TournamentAmended", change)
        assert problem in agreed(files | {"season.jsonl": log})["problem"]

    stage = "Final", "tichu", {}, {}, evening.id, Choice(4)
    evening.id = club.write(lambda uow: entries.create_stage(uow, director, *stage)).id
    files = files_of(evening)
    assert agreed(files)["ok"]
    assert "missing" in agreed({LOG: files[LOG]})["problem"]


def test_hostile_files_get_a_clear_answer(page, verify, games):
    bomb = zipped([(LOG, bytes(33 * 2**20))])
    size = bomb.rindex(b"PK\x01\x02") + 24
    honest = games(GAME)
    for data, ok, problem in (
        (b"", None, "no record and no bundle"),
        (b"<script>alert(1)</script>", None, "no record and no bundle"),
        (bomb, None, "far more than a real bundle"),
        (bomb[:size] + struct.pack("<I", 1000) + bomb[size + 4 :], False, "damaged"),
        (bomb[:-30], False, "damaged"),
        (zipped([("photo.jpg", b"")]), False, "no bundle"),
        (b'{"by":' + b"[" * 10**5 + b"]" * 10**5 + b"}\n{}", False, "not written as the host writes it"),
        (b'{"by":' + b"\n" * 600_000, None, "more lines"),
        (b'{"by":"\xff"}', False, "UTF-8"),
        (
            resealed(edited(honest.lines, 0, format=NEWEST_FORMAT + 1), honest.names, honest.signer),
            None,
            "newer format",
        ),
        (resealed(honest.lines, 7, honest.signer), False, "the form that decklog writes"),
    ):
        found = verify(data)
        assert (found["ok"], problem in found["problem"]) == (ok, True), found
    huge = """() => verify(new Blob(['{"by":', ...Array(200).fill(new Blob([new Uint8Array(2 ** 20)]))]), "", [])"""
    assert "too large" in page.evaluate(huge)["problem"]
    assert "typing error" in verify(honest.record, str(honest.signer.verifier)[:-1])["problem"]


def test_a_player_on_a_phone_adds_one_file_after_another(page, games):
    def choose(name, data):
        page.locator("#files").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})

    honest, verdict = games("shanghaien", True), page.locator(".verdict")
    names = [{"step": 0, "seats": ["Ann", NASTY + "W" * 40 + "\u202e"]}]
    choose(NASTY, bytes(resealed(honest.lines, names, honest.signer)))
    expect(verdict).to_contain_text("who sealed it?")
    choose("host.pub", f"{honest.signer.verifier}\n".encode())
    expect(verdict).to_contain_text("✓ No fault found")
    shown = page.inner_text("#result")
    assert all(part in shown for part in (NASTY, "decklog audit", "looked at hidden cards", honest.devices[0].key))
    assert fits(page) and "\u202e" not in shown

    choose("game.jsonl", bytes(resealed(f.key_swapped_and_play(honest), honest.names, honest.signer)))
    choose("receipts.txt", receipts_of(honest).encode())
    expect(verdict).to_contain_text("Step 1Your receipt has another key for your seat.")
    press(page.locator("#chosen li").last, "Remove")
    expect(verdict).to_contain_text("✓ No fault found")


def test_the_server_serves_it_and_it_says_what_plain_http_cannot_do(server, visit):
    page = visit.blank()
    page.goto(f"{server.url}/verifier.html")
    page.locator("#files").set_input_files(ROOT / "docs" / "example.jsonl")
    expect(page.locator(".verdict")).to_contain_text("No fault found")
    page.goto(page.url.replace("127.0.0.1", HALL))
    expect(page.locator(".verdict")).to_contain_text("Save this page")
