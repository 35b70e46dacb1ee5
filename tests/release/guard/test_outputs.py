"""Changes what commands printed, and checks that the guard tells the breaking changes from the harmless."""

import json

import pytest

from support.surface import outputs
from support.surface.guard import GONE, Guard, edited
from support.surface.scenario import COPY, Scenario

SHOW, LOG = "tournament show Spring --json", "tournament log Spring --json"
LIST = "tournament list --csv"

BREAKING = [
    (SHOW, {"title": GONE, "name": "Spring"}, "no longer prints title."),
    (SHOW, {"plan clock increment": GONE}, "no longer prints plan.clock.increment."),
    (SHOW, {"entrants": []}, "no longer prints entrants[].players[].name."),
    (SHOW, {"entrants 0 club": GONE}, "prints entrants[].club as absent or string, not as string."),
    (SHOW, {"round": None}, "prints round as null, not as number."),
    (SHOW, {"round": str}, "prints round as string, not as number."),
    (SHOW, {"plan tiebreaks": [1]}, "prints plan.tiebreaks[] as number, not as string."),
    # The log's other events still have a director.
    (LOG, {"events 0 director": GONE}, "no longer prints events[](Founded).director."),
]


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    run = Scenario(tmp_path_factory.mktemp("outputs"))
    run.use_frozen_store("home")
    for line in (SHOW, LOG, LIST):
        run(line)
    return run.printed


@pytest.fixture
def guard(printed, tmp_path):
    return Guard("outputs", outputs.describe(printed), tmp_path)


def with_first_object(printed, line, edits):
    first, _, rest = printed[line].partition("\n")
    return outputs.describe(printed | {line: f"{json.dumps(edited(json.loads(first), edits))}\n{rest}"})


def with_header(printed, old, new):
    return outputs.describe(printed | {LIST: printed[LIST].replace(old, new, 1)})


@pytest.mark.parametrize(("line", "edits", "reason"), BREAKING, ids=[reason for *_, reason in BREAKING])
def test_a_breaking_change_to_json_is_refused(guard, printed, line, edits, reason):
    assert f"`{line}` {reason}" in guard.refuses(with_first_object(printed, line, edits))


@pytest.mark.parametrize("edits", [{"hall": "Harbour"}, {"plan clock delay": 0}, {"plan tiebreaks": []}], ids=str)
def test_a_new_key_or_an_empty_list_is_recorded(guard, printed, edits):
    guard.records(with_first_object(printed, SHOW, edits))


def test_values_and_keys_that_are_data_are_left_out():
    described = outputs.describe({COPY: '{"database": "club", "rows": {"steps": 7, "games": 1}, "behind": 0}'})
    assert described == {COPY: {"database": "string", "rows": "object", "rows.*": "number", "behind": "number"}}


@pytest.mark.parametrize(
    ("old", "new"),
    [('"format"', '"system"'), (',"title"', ""), ('"id","game"', '"game","id"'), ('"game"', '"hall","game"')],
    ids=["renamed", "removed", "reordered", "inserted"],
)
def test_a_column_keeps_its_name_and_position(guard, printed, old, new):
    [reason] = guard.refuses(with_header(printed, old, new))
    assert reason.startswith(f"`{LIST}` has the columns")


def test_a_last_column_is_recorded(guard, printed):
    guard.records(with_header(printed, '"title"', '"title","hall"'))


def test_a_line_cannot_be_dropped_from_the_scenario(guard, printed):
    fewer = {line: text for line, text in printed.items() if line != LIST}
    assert guard.refuses(outputs.describe(fewer)) == (f"`{LIST}` is no longer run.",)
