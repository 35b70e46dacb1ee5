"""The manual's commands, run as they are written. The tournament day and the SQL have tests of their own."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest
from typer.main import get_command

from decklog.cli.main import app
from decklog.services.application.games import play
from support.bsw import HAND
from support.data import ROOT
from support.games import play_on
from support.server import RemoteGame, Server, ok

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]
# A pattern, a server that other machines could reach, a table that waits for people. Only their words are checked.
NOT_RUN = re.compile(r"\[--|serve --(lan|host)|play .* --server")
EXIT_CODES = {"import logs.zip": 1}


def named(page):
    return page.relative_to(ROOT).as_posix()


def commands_in(page):
    lines = "".join(re.findall("```sh\n(.*?)```", page.read_text("utf-8"), re.DOTALL)).splitlines()
    return [line for line in lines if line.startswith("decklog ")]


def lay_out_files(server):
    """What the pages take for granted that the reader has."""
    game = RemoteGame(server.http, "jolly-roger").play()
    Path("game.jsonl").write_bytes(server.http.get(f"{game.path}/record").content)
    Path("host.pub").write_text(server.run("key").stdout)
    for name in ("receipts.jsonl", "receipts-ID.jsonl"):
        Path(name).write_text("".join(f"{json.dumps(receipt)}\n" for receipt in game.receipts))
    faulty = HAND.replace("(2)cyd: B2", "(2)cyd: R2")
    Path("logs").mkdir()
    Path("zipped/march").mkdir(parents=True)
    for name, text in {
        "game.tch": HAND,
        "logs/1.tch": HAND.replace("ann", "Ann"),
        "zipped/march/12.tch": faulty,
    }.items():
        Path(name).write_text(text)
    shutil.make_archive("logs", "zip", "zipped")
    sheet = (ROOT / "tests" / "release" / "frozen" / "1" / "scoresheet.txt").read_text("utf-8").splitlines()
    Path("sheet.txt").write_text("\n".join([*sheet[:12], sheet[11]]))
    Path("greedy.py").write_text(
        re.search("```python\n(.*?)```", (ROOT / "docs/guides/analysing.md").read_text("utf-8"), re.DOTALL)[1]
    )


def seat_ann_at_round_2_table_5(decklog, host):
    names = [f"Entrant {letter}" for letter in "BCDEFGHIJ"] + ["Ann"]
    decklog("tournament", "new", "shanghaien", "TOURNAMENT", "--rounds", 3, "--real")
    entered = decklog("tournament", "enter", "TOURNAMENT", *(f"--name={name}" for name in names), "--json").lines
    decklog("tournament", "pair", "TOURNAMENT")
    for table in range(1, 6):
        decklog("tournament", "report", "TOURNAMENT", table, 20, 10)
    decklog("tournament", "real", "TOURNAMENT", "--online")
    decklog("tournament", "pair", "TOURNAMENT", "--by-hand", *names)
    game = decklog("list", "--json").lines[0]["id"]
    host.write(lambda uow: [play.join(uow, uow.player(each["id"]), game) for each in entered[-2:]])
    play_on(host, game, 45)


@pytest.mark.parametrize("page", [each for each in PAGES if commands_in(each) and each.stem != "directing"], ids=named)
def test_each_command_of_a_page_succeeds(page, decklog, server, tmp_path, monkeypatch, request):
    monkeypatch.chdir(tmp_path)
    lay_out_files(server)
    if page.stem == "disputes":
        seat_ann_at_round_2_table_5(decklog, request.getfixturevalue("host"))
    for line in commands_in(page):
        if NOT_RUN.search(line.partition(" #")[0]):
            continue
        line = re.sub(r"https?://\S+", server.url, line)
        if "postgresql://" in line:
            decklog.simulated("jolly-roger")
            line = re.sub(r"postgresql://\S+", request.getfixturevalue("empty_database"), line)
        words = shlex.split(line, comments=True)[1:]
        words, file = (words[:-2], words[-1]) if ">" in words else (words, None)
        if words == ["serve"]:
            with Server(decklog.home) as served:
                assert ok(served.http.get("/v1/keys"))
                assert served.stop() == 0
            continue
        if words[:2] == ["db", "restore"]:
            decklog.home = tmp_path / "new laptop"
        result = decklog(*words, typed="quit\n", code=EXIT_CODES.get(" ".join(words[:2]), 0))
        if file and not Path(file).exists():
            Path(file).write_text(result.out, "utf-8")
    if page.stem == "hosting":
        assert f"```text\n{decklog('season', 'standings', 'League').out}```" in page.read_text("utf-8")


@pytest.fixture
def empty_database(postgres):
    with postgres.database() as url:
        yield url


@pytest.mark.parametrize("page", PAGES, ids=named)
def test_every_command_and_flag_that_a_page_mentions_exists(page):
    mentions = re.findall(r"`(decklog [^`]*)`", page.read_text("utf-8")) + commands_in(page)
    for mention in (each for each in mentions if not each.endswith(" v1")):  # Those are the kinds of signed note.
        command, words = get_command(app), mention.partition(" #")[0].split()[1:]
        while hasattr(command, "commands") and words and re.fullmatch("[a-z][a-z-]*", words[0]):
            command = command.get_command(None, words.pop(0))
        assert command, mention
        flags = {flag for each in command.params for flag in (*each.opts, *each.secondary_opts)} | {"--help"}
        assert set(re.findall(r"(?<![\w-])--[a-z-]+", " ".join(words))) <= flags, mention


@pytest.mark.parametrize("page", PAGES, ids=named)
def test_every_link_and_make_target_exists(page):
    text = page.read_text("utf-8")
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall("^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings], (
                target,
                anchor,
            )
    for target in re.findall(r"(?:^|`)make ([a-z]+)(?:`| +#)", text, re.MULTILINE):
        assert f"\n{target}:" in (ROOT / "Makefile").read_text()
