"""Past each limit in docs/files.md, the real command refuses within 1 GB of memory and a few seconds of CPU."""

import json
import re
import shutil
import struct
import zlib
from functools import partial
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_LZMA, ZipFile

import pytest

from decklog.domain.formats.scoresheet import write_scoresheet
from decklog.domain.rules import limits
from decklog.domain.tournaments.plan import MOST_ENTRANTS
from decklog.services.files.disk import LARGEST_FILE, MOST_GROWTH, MOST_MEMBERS
from support.bsw import HAND
from support.data import ROOT
from support.sheets import random_play

MB = 2**20
CPU_SECONDS = 60
CAPPED = f"""
import os, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, ({1024 * MB}, {1024 * MB}))
resource.setrlimit(resource.RLIMIT_CPU, ({CPU_SECONDS}, {CPU_SECONDS}))
os.execv(sys.executable, [sys.executable, *sys.argv[1:]])
"""
SHEET = b"game: tichu\nplayers: A, B, C, D\n"
EXAMPLE = ROOT / "docs" / "example.jsonl"
RECORD = EXAMPLE.read_bytes()
DEEP = b"[" * MB + b"]" * MB


def capped(decklog, *arguments, code):
    with decklog.spawn(*arguments, python=("-c", CAPPED)) as process:
        said = b"".join(process.communicate()).decode()
    assert (process.returncode, "Traceback" in said) == (code, False), said[-2000:]
    return said


def refusal(decklog, *arguments, code=1):
    return " ".join(capped(decklog, *arguments, code=code).split())


def filled(start, piece, end=b"", size=LARGEST_FILE):
    return start + piece * ((size - len(start) - len(end)) // len(piece)) + end


def zipped(file, members, method=ZIP_DEFLATED):
    with ZipFile(file, "w", method) as packed:
        for name, data in members.items():
            packed.writestr(name, data)


def handmade(file, name, *, megabytes=0, claimed=0, times=1, flags=0):
    """A zip file whose directory lists one member of zeros so many `times`, each with the `claimed` size."""
    packer = zlib.compressobj(wbits=-15)
    body = (packer.compress(bytes(MB)) + packer.flush(zlib.Z_FULL_FLUSH)) * megabytes + packer.flush()
    shared = struct.pack("<5H3L2H", 20, flags, ZIP_DEFLATED, 0, 33, 1, len(body), claimed, len(name), 0)
    member = b"PK\3\4" + shared + name + body
    directory = (b"PK\1\2\x14\0" + shared + bytes(14) + name) * times
    file.write_bytes(
        member + directory + struct.pack("<4s4H2LH", b"PK\5\6", 0, 0, 1, 1, len(directory), len(member), 0)
    )


def zip_in_zip(file, name):
    zipped(file, {"sheet.txt": SHEET})
    zipped(file, {name.decode(): file.read_bytes()})


def sparse(file):
    with file.open("wb") as huge:
        huge.truncate(2048 * MB)


def endless_sheet(steps):
    """One hand of Tichu again and again, towards a target that it never reaches."""
    *_, played = random_play("tichu", seed=1, hands=1)
    sheet = write_scoresheet(played.game, played.options, played.entries, [])
    header, hand = sheet.partition("result:")[0].split("\n\n", 1)
    header = header.replace("hands=1", "").replace("=1000", "=1000000")
    return (header + f"\n{hand}" * (steps // len(played.entries) + 1)).encode()


FILES = {
    "lines of a sheet": (lambda: filled(SHEET, b"ab\r"), "too many lines"),
    "lines of a log": (lambda: filled(HAND.encode(), b"ab\n"), "too many lines"),
    "lines of a record": (lambda: filled(b"", b"{}\n"), "too many lines"),
    "a line of a sheet": (lambda: filled(SHEET, b"ab ", "\U0001f602".encode()), "line 3: The line is too long"),
    "a line of a record": (lambda: filled(b'{"names":[', b"[],", b"0]}"), "line 1: The line is too long"),
    "games": (lambda: b"x\n-Gr.Tichukarten-\n" * (limits.MOST_GAMES + 1), "too many games"),
    "steps": (lambda: endless_sheet(limits.MOST_STEPS + 1), "The game is too long"),
    "words of a log": (lambda: filled(HAND.encode(), b"(0)a: " + b"ab " * 3000 + b"\n"), "is not expected here"),
    "depth of a step": (lambda: RECORD.replace(b"{", b'{"a":' + DEEP + b",", 1), "not the first step"),
    "depth of the names": (lambda: RECORD.replace(b'"names":[', b'"names":[' + DEEP + b","), "closing line cannot"),
}
ZIPS = {
    "members": (partial(handmade, times=MOST_MEMBERS + 1), "too many files"),
    "directory": (partial(handmade, times=LARGEST_FILE // 46), "list of files is too long"),
    "unpacked size": (partial(handmade, megabytes=2048, claimed=2048 * MB), "unpacks to too much"),
    "one member many times": (partial(handmade, megabytes=30, claimed=30 * MB, times=10_000), "unpacks to too much"),
    "a size that lies": (partial(handmade, megabytes=2048, claimed=100), "is damaged"),
    "a member's size": (partial(handmade, megabytes=2048, claimed=100 * MB), "file is too large"),
    "zip in zip": (zip_in_zip, "inside a zip file"),
    "password": (partial(handmade, flags=1), "has a password"),
    "bzip2": (lambda file, name: zipped(file, {name.decode(): SHEET}, ZIP_BZIP2), "another method"),
    "lzma": (lambda file, name: zipped(file, {name.decode(): SHEET}, ZIP_LZMA), "another method"),
}


@pytest.fixture
def file(tmp_path):
    """Removed at once, since pytest keeps the folders of its last runs."""
    yield tmp_path / "input"
    shutil.rmtree(tmp_path)


def test_files_past_a_limit(decklog, file):
    """In one process, whose start costs more than most refusals."""
    file.mkdir()
    sparse(file / "size")
    for name, (content, _) in FILES.items():
        (file / name).write_bytes(content())
    causes = {"size": "file is too large"} | {name: cause for name, (_, cause) in FILES.items()}
    said = refusal(decklog, "audit", file)
    for name, cause in causes.items():
        assert re.search(rf"input/{name}( \(\w+\))?: FAILED[^/]*{cause}", said), name


def test_zip_files_past_a_limit(decklog, file):
    file.mkdir()
    for name, (make, _) in ZIPS.items():
        make(file / name, b"sheet.txt")
    lines = capped(decklog, "import", "--check", "--json", file, code=1).splitlines()
    for line, (name, (_, cause)) in zip(lines, sorted(ZIPS.items()), strict=True):
        assert name in json.loads(line)["file"]
        assert cause in json.loads(line)["error"]


def test_a_bundle_whose_size_lies(decklog, file):
    make, cause = ZIPS["a size that lies"]
    make(file, b"tournament.jsonl")
    assert cause in refusal(decklog, "audit", file)


@pytest.mark.parametrize("kind", ["unpacked size", "a member's size"])
def test_a_backup_past_a_limit(decklog, file, kind):
    make, cause = ZIPS[kind]
    make(file, b"signing.key")
    assert cause in refusal(decklog, "db", "restore", file)
    assert not list(decklog.home.rglob("*.key"))


@pytest.mark.parametrize(
    ("content", "cause", "code"),
    [
        (lambda: filled(b"", b"a,b\n"), "roster is too large", 1),
        (lambda: filled(b"", b"Ann\n", size=MB), "too many rows", 1),
        (lambda: b"".join(b"P%d\n" % n for n in range(257)), "at most 256 entrants", 2),
    ],
    ids=["size", "rows", "entrants"],
)
def test_a_roster_past_a_limit(decklog, file, content, cause, code):
    decklog("tournament", "new", "shanghaien", "Cup")
    file.write_bytes(content())
    assert cause in refusal(decklog, "tournament", "enter", "Cup", file, code=code)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: DEEP, "nested too deeply"),
        (lambda: filled(b"[", b"[[]],", b"0]"), "holds no receipt"),
        (lambda: filled(b'"decklog receipt v1\\n\\n', "— a AAAA\\n".encode(), b'"', MB), "more than 100 signatures"),
    ],
    ids=["depth", "many values", "signatures"],
)
def test_receipts_past_a_limit(decklog, file, content, cause):
    file.write_bytes(content())
    assert cause in refusal(decklog, "audit", EXAMPLE, "--receipt", file, code=2)


def test_the_manual_states_the_limits_that_hold():
    table = (ROOT / "docs" / "files.md").read_text("utf-8").partition("## Limits")[2]
    counts = [limits.MOST_LINES, limits.LONGEST_LINE, limits.MOST_STEPS, limits.MOST_GAMES, MOST_MEMBERS, MOST_GROWTH]
    counts += [limits.MOST_ROSTER_ROWS, limits.MOST_WORKBOOK_CELLS, MOST_ENTRANTS]
    sizes = [LARGEST_FILE, limits.LONGEST_RECORD_LINE, limits.LARGEST_ROSTER, limits.LARGEST_UNPACKED_WORKBOOK]
    for stated in [*(f"{count:,}" for count in counts), *(f"{size // MB} MB" for size in sizes)]:
        assert f"| {stated} " in table
