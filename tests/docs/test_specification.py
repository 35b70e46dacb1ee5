"""The specification, held against real records by the verifier that was written from it."""

import ast
import hmac
import json
import re
import runpy
import subprocess
import sys
from base64 import b64decode, b64encode
from hashlib import sha256
from types import SimpleNamespace

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from decklog.domain.log.formats import NEWEST_FORMAT
from decklog.services.application.games import play
from support.club import Club
from support.data import ROOT
from support.games import play_on
from support.honest import Honest
from support.matrix import RECORD, SIGNED_MATRIX

VERIFIER, EXAMPLE = ROOT / "docs" / "verify.py", ROOT / "docs" / "example.jsonl"
GAMES = {
    "shanghaien": ["--option=tricks=printed"],
    "jolly-roger": [],
    "tichu": ["--option=hands=2"],
    "tichu-booster": ["--option=hands=2"],
}
BOOSTERS = ["pothole", "rainbow", "ice-hockey-team", "garbage-can", "ties-are-winners", "ignore-the-wish"]
DRAWS = ("DiceThrown", "DisplayLaid", "HandStarted")
verifier = SimpleNamespace(**runpy.run_path(str(VERIFIER)))
each_game = pytest.mark.parametrize("kind", GAMES)


def digest(data):
    return sha256(data).hexdigest()


def canonical(value):
    return json.dumps(value, ensure_ascii=False, sort_keys=True, separators=(",", ":")).encode()


def read(record):
    *steps, closing = map(json.loads, record.read_bytes().splitlines())
    return steps, closing


def events(steps, kind):
    return [event for step in steps for event in step["events"] if event["type"] == kind]


def verify(*arguments, code=0):
    done = subprocess.run([sys.executable, "-I", VERIFIER, *arguments], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (code, ""), done.stdout
    assert done.stdout.splitlines()[-1].startswith("FAILED: " if code else "OK")
    return done.stdout


def count_draws(steps):
    return sum(step["events"][0]["type"] in (*DRAWS, "Dealt") for step in steps)


def accepts(record, unchecked=0):
    draws, said = count_draws(read(record)[0]), verify(record)
    assert draws > 0
    assert f"checked: {draws - unchecked} of {draws} draws" in said
    return said


@pytest.fixture
def made(decklog, tmp_path):
    """Runs a command that stores a game, and gives the file of its record."""

    def make(*command):
        game_id = decklog(*command, "--json").line["id"]
        decklog("export", game_id, "-o", tmp_path / game_id)
        return tmp_path / game_id

    return make


@pytest.fixture
def imported(decklog, made, tmp_path):
    def make(*simulation):
        decklog("export", made("simulate", *simulation), "--format=scoresheet", "-o", tmp_path / "sheet.txt")
        return made("import", tmp_path / "sheet.txt")

    return make


@pytest.fixture
def resealed(decklog, tmp_path):
    """What the host can do with its key: mend the chain, the seal, the names note and the proof around any steps."""

    def reseal(steps, closing):
        _, _, name, key_id, private = (decklog.home / "signing.key").read_text().strip().split("+", 4)
        key = Ed25519PrivateKey.from_private_bytes(b64decode(private)[1:])

        def note(text):
            return f"{text}\n— {name} {b64encode(bytes.fromhex(key_id) + key.sign(text.encode())).decode()}\n"

        lines, head = [], None
        for step in steps:
            lines.append(canonical(step | {"prev": head}))
            head = digest(lines[-1])
        game_id = (events(steps, "Created") + events(steps, "Forked"))[-1]["id"]
        seal = f"decklog seal v1\nid {game_id}\nsteps {len(steps)}\nhash {head}\n"
        names = f"decklog names v1\nid {game_id}\nhash {head}\nnames {digest(canonical(closing['names']))}\n"
        closing = closing | {"seal": note(seal), "names_note": note(names)}
        if "proof" in closing:
            root = b64encode(sha256(b"\0" + seal.encode()).digest()).decode()
            closing["proof"] = "c2sp.org/tlog-proof@v1\nindex 0\n\n" + note(f"{name}\n1\n{root}\n")
        (tmp_path / "resealed").write_bytes(b"\n".join([*lines, canonical(closing), b""]))
        return tmp_path / "resealed"

    return reseal


def copies(each):
    return ["--option=content=0", "--option=enough=0", *(f"--option={name}={each}" for name in BOOSTERS)]


@each_game
def test_a_game_and_its_forks_are_accepted(made, kind):
    game = made("simulate", kind, *GAMES[kind])
    kept = made("fork", game, "--at=8", "--bots=random")
    reseeded = made("fork", kept, "--at=20", "--reseed", "--bots=random")
    unfinished = made("fork", reseeded, "--at=40")
    assert "not checked: whether the ledger in the proof is the one that others see" in accepts(game)
    assert "was its parent's" in accepts(kept)
    assert accepts(reseeded).count("checked: the commitment") == 3
    assert "not checked: the ledger" in accepts(unfinished)
    accepts(made("fork", reseeded, "--at=12", "--bots=random"))


def test_a_seeded_game_with_rerolls_is_accepted(made):
    game = made("simulate", "shanghaien", "--seed=b")
    assert any(throw["reroll"] for throw in events(read(game)[0], "DiceThrown"))
    assert "the seed was chosen" in accepts(game)


def test_a_booster_deck_that_runs_short_and_is_reshuffled_is_accepted(made):
    game = made("simulate", "tichu-booster", "--seed=c", "--option=hands=8", *copies(1))
    displays = events(read(game)[0], "DisplayLaid")
    assert [(len(laid["boosters"]), laid["reshuffled"]) for laid in displays] == [(4, False), (2, False), (4, True)]
    accepts(game)


@pytest.mark.parametrize("each", [0, 99])
def test_an_empty_booster_deck_and_one_of_over_256_are_accepted(made, each):
    accepts(made("simulate", "tichu-booster", "--option=hands=1", *copies(each)))


@each_game
def test_an_import_has_the_specified_id_and_only_its_fork_has_draws_to_check(made, imported, kind):
    game = imported(kind, *GAMES[kind])
    steps, _ = read(game)
    assert "draws of an import" in accepts(game, unchecked=count_draws(steps))
    accepts(made("fork", game, "--at=8", "--bots=random"), unchecked=count_draws(steps[:9]))

    drawn = {n: [str(item) for item in draw.logged] for n, draw in verifier.draws(steps)}
    played = [drawn.get(n, [step["by"], step["move"]]) for n, step in enumerate(steps) if step["move"] or n in drawn]
    [created] = steps[0]["events"]
    assert created["id"] == digest(canonical([kind, created["rules"], created["options"], played]))[:32]


def test_a_board_dealt_as_specified_is_accepted_here_and_by_the_audit(decklog, made, resealed):
    steps, closing = read(made("simulate", "jolly-roger"))
    secret, steps = events(steps, "Revealed")[0]["secret"], steps[:4]
    steps[0]["events"][0]["chance"] |= {"source": "board", "entropy": "e" * 64}
    [(_, deal)] = verifier.draws(steps)
    picks = verifier.picks(digest(canonical(["decklog seed v1", secret, ["e" * 64]])), deal)
    steps[3]["events"][0]["tiles"] = sorted(next(picks) for _ in range(5))
    del closing["proof"]
    board = resealed(steps, closing | {"secret": secret})
    decklog("audit", board)
    accepts(board)


@pytest.mark.parametrize(
    ("kind", "event", "field", "others"),
    [
        ("shanghaien", "DiceThrown", "dice", [1, 2]),
        ("shanghaien", "Dealt", "cards", ["red3", "blue3"]),
        ("jolly-roger", "Dealt", "tiles", ["red1", "blue1"]),
        ("tichu", "Dealt", "unseen", ["dragon", "phoenix"]),
        ("tichu-booster", "DisplayLaid", "boosters", ["pothole", "rainbow"]),
    ],
)
@pytest.mark.parametrize("forked", [False, True])
def test_the_host_cannot_change_a_draw(made, resealed, kind, event, field, others, forked):
    game = made("simulate", kind, *GAMES[kind])
    steps, closing = read(made("fork", game, "--at=0", "--bots=random") if forked else game)
    accepts(resealed(steps, closing))
    step = [step for step in steps if events([step], event)][-1]
    drawn = events([step], event)[-1][field]
    drawn[-1] = next(other for other in others if other != drawn[-1])
    assert re.search(f"step {step['n']}: .* is not what chance gave", verify(resealed(steps, closing), code=1))


@pytest.mark.parametrize(
    ("event", "field", "fault"),
    [("Revealed", "secret", "no secret opens the commitment"), ("Joined", "entropy", "is not what chance gave")],
)
def test_the_host_cannot_change_the_seed(made, resealed, event, field, fault):
    steps, closing = read(made("simulate", "jolly-roger"))
    events(steps, event)[0][field] = "0" * 64
    assert fault in verify(resealed(steps, closing), code=1)


def test_format_2_is_accepted_only_after_an_upgrade_and_the_last_join_of_a_seat_counts(
    decklog, host, resealed, tmp_path
):
    club = Club(host)
    game = club.open(club.cy, kind="jolly-roger")
    club.do(play.leave, club.cy, game)
    cancelled = club.do(play.cancel, club.ann, club.open()).id
    club.join(club.ann, game), club.join(club.bob, game)
    play_on(host, game)
    for each in (game, cancelled):
        decklog("export", each, "-o", tmp_path / each)
    accepts(tmp_path / game)
    verify(tmp_path / cancelled)

    steps, closing = read(tmp_path / game)
    [upgrade] = events(steps, "Upgraded")
    for change, fault in (
        ({"format": NEWEST_FORMAT + 1}, "the format is not from 1 to"),
        ({"format": 1}, "no proper change of format"),
        ({"type": "Paused"}, "step 3 needs format 2"),
    ):
        upgrade |= change
        assert fault in verify(resealed(steps, closing), code=1)


def test_the_host_cannot_forge_a_signed_move(host, tmp_path, capsys):
    honest, file = Honest(host, "shanghaien", signed=True), tmp_path / "record"
    file.write_bytes(bytes(honest.record))
    moves = sum(step.move is not None for step in honest.steps)
    assert f"signatures on {moves} of {moves} moves" in accepts(file)
    for row in SIGNED_MATRIX:
        file.write_bytes(bytes(row.by_the_host(honest)))
        caught = row.needs is RECORD and not row.needs_rules
        assert verifier.main([str(file)]) == caught, (row.forge.__name__, capsys.readouterr().out)


def test_a_pinned_key_must_be_the_signer(decklog, made):
    game, key = made("simulate", "jolly-roger"), decklog("key", "--json").line["key"]
    assert "whose key" not in verify(game, key)
    assert "another key" in verify(EXAMPLE, key, code=1)


def test_a_broken_proof_is_rejected(made):
    *_, game = (made("simulate", "jolly-roger") for _ in range(4))
    *lines, _ = game.read_bytes().splitlines()
    closing = read(game)[1]
    header, index, near, far, rest = closing["proof"].split("\n", 4)
    verify(game)
    for path in ([index, far, near], [index, near], [index, near, far, far], ["index 2", near, far], ["index 4"]):
        game.write_bytes(b"\n".join([*lines, canonical(closing | {"proof": "\n".join([header, *path, rest])})]))
        assert "the proof" in verify(game, code=1)


def test_a_changed_byte_is_rejected(tmp_path):
    """Every byte of the closing line and a sample of the others: in this process, since there are over a thousand."""
    data, changed = EXAMPLE.read_bytes(), tmp_path / "changed"
    closing = data.rindex(b"\n", 0, -1)
    for at in [*range(0, closing, 97), *range(closing, len(data))]:
        changed.write_bytes(data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :])
        assert verifier.main([str(changed)]) == 1, at
    verify(changed, code=1)


@pytest.mark.parametrize("data", [b"", b"[]\n[]", b"{}\n{}", b"\xff", b"[" * 100_000, b'{"a":1,"a":1}'], ids=range(6))
def test_what_is_no_record_is_rejected(tmp_path, data):
    (tmp_path / "file").write_bytes(data)
    verify(tmp_path / "file", code=1)


def test_a_missing_file_or_argument_is_told(tmp_path):
    assert "No such file" in verify(tmp_path / "none", code=1)
    assert "usage" in verify(code=1)


def test_a_bom_crlf_and_no_last_line_end_are_forgiven(tmp_path):
    (tmp_path / "file").write_bytes(b"\xef\xbb\xbf" + b"\r\n".join(EXAMPLE.read_bytes().splitlines()))
    accepts(tmp_path / "file")


def test_the_verifier_imports_only_the_standard_library_and_cryptography():
    nodes = list(ast.walk(ast.parse(VERIFIER.read_bytes())))
    modules = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    modules += ["." * node.level + (node.module or "") for node in nodes if isinstance(node, ast.ImportFrom)]
    assert {module.split(".")[0] for module in modules} - sys.stdlib_module_names == {"cryptography"}


def test_the_example_is_a_finished_game_that_the_audit_accepts(decklog):
    assert decklog("audit", EXAMPLE, "--json").line["ok"]
    assert "has not ended" not in accepts(EXAMPLE)


def test_every_value_of_the_worked_example_follows_from_the_record():
    page = (ROOT / "docs" / "specification.md").read_text("utf-8").split("## A worked example")[1].split("\n## ")[0]
    lines, (steps, closing) = EXAMPLE.read_bytes().splitlines(), read(EXAMPLE)
    [created], secret = steps[0]["events"], events(steps, "Revealed")[0]["secret"]
    mixed = canonical(["decklog seed v1", secret, [joined["entropy"] for joined in events(steps, "Joined")]])
    block = hmac.digest(sha256(mixed).digest(), b"round 1 deal\n0", "sha256")
    seal = f"decklog seal v1\nid {created['id']}\nsteps {len(steps)}\nhash {digest(lines[-2])}\n"
    leaf = sha256(b"\0" + seal.encode()).digest()
    values = {
        "hash": digest(lines[0]),
        "secret": secret,
        "commitment": digest(secret.encode()),
        "input": mixed.decode(),
        "seed": digest(mixed),
        "block": block.hex(),
        "leaf": leaf.hex(),
        "root": b64encode(leaf).decode(),
    }
    assert dict(re.findall(r"^(\w+)  +(\S.*)$", page, re.MULTILINE)) == values
    assert b"\n".join([b"```json", *lines[:4], b"```"]).decode() in page
    assert f"of step {len(steps) - 1}:\n\n```\n{seal}```" in page
    assert (steps[1]["prev"], created["chance"]["commitment"]) == (values["hash"], values["commitment"])
    assert closing["seal"].startswith(seal)
    assert f"\n1\n{values['root']}\n" in closing["proof"]

    pool, rows, tiles, stream = sorted(verifier.TILES), [], [], iter(block)
    assert f"has {len(pool)} tiles, from `{pool[0]}` to `{pool[-1]}`" in page
    while len(tiles) < 5:
        v, m = next(stream), len(pool)
        if fair := v < 256 - 256 % m:
            tiles.append(pool.pop(v % m))
        outcome = f"{v % m} | `{tiles[-1]}`" if fair else "| discarded"
        rows.append(f"| `{v:02x}` | {v} | {m} | {256 - 256 % m} | {outcome} |")
    assert re.findall(r"^\| `.*", page, re.MULTILINE) == rows
    assert sorted(tiles) == steps[3]["events"][0]["tiles"]


@pytest.mark.parametrize("kind", ["tichu", "tichu-booster"])
def test_a_game_under_house_rules_is_verified(made, kind):
    accepts(made("simulate", kind, "--option=hands=2, grand=no, double_win=100, last_dragon=keep"))
