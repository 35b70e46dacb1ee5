"""The two boundaries that import-linter cannot hold.

It sees neither builtins nor the names taken from a module, and it knows only the modules that it is told to forbid.
"""

import ast
from pathlib import Path

import pytest

from decklog.domain.games.registry import game_ids

ROOT = Path(__file__).parents[2]
PACKAGES = {game.replace("-", "_") for game in game_ids()}

PURE = {
    "abc", "base64", "binascii", "bisect", "codecs", "collections", "contextlib", "copy", "copyreg", "cryptography",
    "csv", "dataclasses", "decimal", "enum", "fractions", "functools", "hashlib", "heapq", "hmac", "itertools", "math",
    "msgspec", "openskill", "operator", "re", "rustworkx", "statistics", "string", "textwrap", "typing", "unicodedata",
    "inspect.cleandoc", "io.BytesIO", "io.StringIO", "random.Random",
    # With these the registry loads the games' code.
    "importlib.import_module", "importlib.util.find_spec", "pkgutil.iter_modules",
}  # fmt: skip


def imports(tree):
    """Each as a dotted name. A relative one starts with a dot."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{'.' * node.level}{node.module or ''}.{alias.name}" for alias in node.names)


def impurities(source):
    tree = ast.parse(source)
    found = [name for name in imports(tree) if name[0] != "." and not {name, name.split(".")[0]} & PURE]
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name("open" | "print" | "input" as name) | ast.Attribute(attr="generate" as name)):
                found.append(f"{name}()")
            case ast.Call(ast.Name("Random"), args=[]):
                found.append("Random()")
    return found


def games_imported(source):
    return {part for name in imports(ast.parse(source)) for part in name.split(".")} & PACKAGES


def offenders(folders, offences):
    files = [file for folder in folders for file in (ROOT / folder).rglob("*.py")]
    assert files
    return {file.relative_to(ROOT): found for file in files if (found := offences(file.read_text("utf-8")))}


def test_the_domain_has_no_input_output_clock_or_chance_of_its_own():
    assert offenders(["domain"], impurities) == {}, "if an import is pure, add it to PURE"


@pytest.mark.parametrize(
    "source",
    [
        "import subprocess",
        "from io import FileIO",
        "open('log')",
        "print('dealt')",
        "from time import time",
        "import random",
        "from random import shuffle",
        "rng = Random()",
        "Ed25519PrivateKey.generate()",
    ],
)
def test_an_impurity_is_found(source):
    assert impurities(source)


def test_only_games_and_their_drawings_import_a_game():
    found = offenders(["domain", "services", "cli"], games_imported)
    assert {file.parts[:2] for file in found} == {("domain", "games"), ("services", "rendering")}
    assert all(PACKAGES & {*file.parts, file.stem} for file in found)
