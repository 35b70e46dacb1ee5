"""Holds the public surface, which docs/compatibility.md names, to its snapshots in surface/."""

import shlex

import pytest

from decklog.domain.games.registry import game_ids
from support.surface import commands, scenario, snapshots


@pytest.mark.parametrize("part", snapshots.BREAKS)
def test_nothing_breaks_a_released_client_or_becomes_public_unawares(request, tmp_path, part):
    """These are one test so that each part is described only once."""
    services = (lambda: request.getfixturevalue("server"), lambda: request.getfixturevalue("postgres"))
    released, current = snapshots.read(part), snapshots.describe(part, tmp_path, *services)
    broken = snapshots.breaks(part, released, current)
    assert not broken, "\n".join(["These changes would break a released client:", *broken])

    new_games = set(game_ids()) - set(snapshots.read("names")["game"])
    added = snapshots.unrecorded(released, current, new_games)
    assert not added, "\n".join(["These will be kept for good. If that is meant, run `make surface`:", *added])


def test_the_scenario_runs_every_command_with_each_of_json_and_csv_that_it_has():
    """The test above shows that the snapshot's lines are the scenario's."""
    lines = [["decklog", *shlex.split(line)] for line in [*snapshots.read("outputs"), scenario.COPY]]
    not_run = [
        f"{name} {flag}"
        for name, parameters in commands.describe(commands.all_commands()).items()
        for flag in ("--json", "--csv")
        if flag in parameters and not any(flag in line and line[: len(name.split())] == name.split() for line in lines)
    ]
    assert not_run == [], "Add these to tests/support/surface/scenario.py, and run `make surface`."
