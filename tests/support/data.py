"""Outside test data: real logs, a second implementation's games, published vectors."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
DATA = Path(os.environ.get("DECKLOG_TEST_DATA", ROOT.parent / "shared" / "data"))


def missing(what):
    """Skips the test and says what it needs; in CI, fails it."""
    if os.environ.get("CI"):
        pytest.fail(f"CI needs {what}")
    pytest.skip(f"needs {what}")


def data(*parts):
    if not DATA.is_dir():
        missing("the outside test data: set DECKLOG_TEST_DATA to its folder")
    return DATA.joinpath(*parts)
