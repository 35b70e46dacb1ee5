"""The table in faults.md stays true when tests are moved or renamed."""

import re
from pathlib import Path

TESTS = Path(__file__).parent


def exists(file, name):
    return (TESTS / file).is_file() and f"\ndef {name}(" in (TESTS / file).read_text("utf-8")


def test_every_fault_names_a_test_and_each_of_them_exists():
    rows = re.findall(r"^\| \d+ \|.*", (TESTS / "faults.md").read_text("utf-8"), re.MULTILINE)
    named = [re.findall(r"`(\S+)::(\S+)`", row) for row in rows]
    assert named and all(named)
    assert [test for tests in named for test in tests if not exists(*test)] == []
