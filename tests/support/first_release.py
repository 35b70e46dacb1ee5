"""The code of the first release, taken from git. It runs on this checkout's dependencies."""

import subprocess
from pathlib import Path

RELEASE = "7b71b36"
_ROOT = Path(__file__).resolve().parents[2]


def is_in_this_clone():
    """A shallow clone lacks it, and so does a copy of the source with no git."""
    try:
        found = subprocess.run(["git", "cat-file", "-e", f"{RELEASE}^{{commit}}"], cwd=_ROOT, capture_output=True)
    except FileNotFoundError:
        return False
    return found.returncode == 0


def unpack(folder):
    """Returns the folder. With that as PYTHONPATH, `decklog` is the release."""
    package = folder / "decklog"
    if not package.exists():
        archive = ["git", "archive", RELEASE, "domain", "services", "cli", "migrations"]
        packed = subprocess.run(archive, cwd=_ROOT, check=True, capture_output=True).stdout
        package.mkdir(parents=True)
        subprocess.run(["tar", "-x", "-C", package], input=packed, check=True)
        (package / "__init__.py").touch()
    return folder
