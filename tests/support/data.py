"""Outside test data: real logs, a second implementation's games, published vectors."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
DATA = Path(os.environ.get("DECKLOG_TEST_DATA", ROOT.parent / "shared" / "data"))
_WANTED = "the outside test data: see CONTRIBUTING.md, and set DECKLOG_TEST_DATA to its folder"


def missing(what):
    """Skips the test and says what it needs; in CI, fails it."""
    if os.environ.get("CI"):
        pytest.fail(f"CI needs {what}")
    pytest.skip(f"needs {what}")


def data(*parts):
    if not DATA.is_dir():
        if str(DATA) == "none":
            pytest.skip(f"needs {_WANTED}")
        missing(_WANTED)
    return DATA.joinpath(*parts)
