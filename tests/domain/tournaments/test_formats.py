"""The formats stand behind one interface."""

import ast
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

from decklog.domain.tournaments.formats import FORMATS, format_of
from decklog.domain.tournaments.plan import Plan, System
from decklog.domain.tournaments.standings import standings
from support.tournaments import FIRST, Paper

DOMAIN = Path(__file__).parents[3] / "domain"
SYSTEMS = get_args(System)


def comparisons_in(source):
    """The lines that spell a format's name outside a `Literal`, or compare or match anything called `system`."""
    nodes = list(ast.walk(ast.parse(source)))
    literals = [node for node in nodes if isinstance(node, ast.Subscript) and ast.unparse(node.value) == "Literal"]
    declared = {inner for literal in literals for inner in ast.walk(literal)}
    found = [node for node in nodes if isinstance(node, ast.Constant) and node.value in SYSTEMS]
    for node in nodes:
        match node:
            case ast.Compare(left=left, comparators=others):
                found += filter(is_the_system, [left, *others])
            case ast.Match(subject=subject) if is_the_system(subject):
                found.append(subject)
    return sorted({node.lineno for node in found if node not in declared})


def is_the_system(node):
    return ast.unparse(node).split(".")[-1] == "system"


def test_only_the_formats_compare_the_system_with_a_name():
    files = [file for file in DOMAIN.rglob("*.py") if file.parent != DOMAIN / "tournaments" / "formats"]
    assert DOMAIN / "tournaments" / "plan.py" in files
    assert {file: lines for file in files if (lines := comparisons_in(file.read_text("utf-8")))} == {}


@pytest.mark.parametrize(
    "source",
    [
        "plan.system == 'swiss'",
        "system != SWISS",
        "t.plan.system in WITH_TIEBREAKS",
        "{'knockout': rank}.get(plan.system)",
        "match plan.system:\n    case _: pass",
    ],
)
def test_a_comparison_is_found(source):
    assert comparisons_in(source)


def test_a_plan_knows_its_format_when_nothing_else_was_imported():
    plan = "Plan('knockout', 'roster', None, 1, 1, 1, 0, (), None, None, None, False)"
    code = f"from decklog.domain.tournaments.plan import Plan; assert {plan}.length(5) == 3"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_formats_settings_are_fields_of_the_plan(system):
    assert set(FORMATS[system].settings) <= set(Plan.__struct_fields__)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_format_explains_every_tiebreak_in_its_standings(system):
    paper = Paper(system, 4, "tichu")
    paper.pair()
    paper.finish()
    explained = dict(format_of(paper.t).tiebreak_meanings(paper.t.plan))
    assert {name for each in standings(paper.t) for name in each.tiebreaks} == explained.keys() - {"direct"}


@pytest.mark.parametrize("system", SYSTEMS)
def test_boards_are_unfinished_only_during_a_duplicate_round(system):
    paper = Paper(system, 4, "tichu")
    assert not paper.t.has_unfinished_boards
    paper.pair()
    paper.report(FIRST, "1-0")
    assert paper.t.has_unfinished_boards == (system == "duplicate")
    paper.finish()
    assert not paper.t.has_unfinished_boards
