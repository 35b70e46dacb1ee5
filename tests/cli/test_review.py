import re

import pytest

from decklog.domain.formats.game_logs import read_game_logs
from decklog.domain.games.registry import game_ids
from decklog.domain.study.review import measure, shortlist, survey
from decklog.domain.table.history import History
from support.server import short


@pytest.fixture
def last_tile(decklog, tmp_path):
    """A game whose last tile was wasted: the step before it, and the move that scores most."""
    for seed in range(50):
        game = decklog.simulated("jolly-roger", seed=str(seed))
        history = History(next(read_game_logs(decklog("export", game).out.encode())).lines)
        before, step = history.tables[-3], history.steps[-2]
        rules, sign = before.game, 1 - 2 * step.by

        def lead(move, rules=rules, state=before.state, seat=step.by, sign=sign):
            for event in rules.decide(state, seat, move):
                state = rules.evolve(state, event)
            return sign * (rules.scores(state)[0] - rules.scores(state)[1])

        best = max(rules.legal(before.state, step.by), key=lead)
        if lead(best) > 0 > lead(rules.parse(step.move)):
            return game, history, step, str(best), lead(best) - lead(rules.parse(step.move))
    raise AssertionError("no game was thrown away with its last tile")


def test_a_last_move_that_threw_the_game_away_costs_exactly_what_it_lost(last_tile):
    _, history, step, _, lost = last_tile
    [slip] = map(measure, shortlist([survey(history.tables[step.n - 1], [history.lines[step.n]])]))
    assert (slip.step, slip.seat, slip.move) == (step.n, step.by, step.move)
    assert (slip.cost.low, slip.cost.mean, slip.cost.high) == (lost, lost, lost)


def test_rollouts_say_that_it_changed_the_result_and_that_the_same_move_does_not(decklog, last_tile):
    game, _, step, best, _ = last_tile

    def fork(move, *options):
        return decklog("fork", game, "--at", step.n - 1, "--move", f"{step.by}: {move}", "--rollouts", 4, *options)

    found = fork(best, "--json").line["rollouts"]
    assert (found["played"], found["forked"]) == (step.by, 1 - step.by)
    assert "So the move changed the likely result" in fork(best).prose
    assert "did not clearly change" in fork(step.move).prose


@pytest.mark.parametrize("kind", game_ids())
def test_every_game_is_reviewed_within_80_columns_and_says_how_unsure_it_is(decklog, kind):
    game = decklog.simulated(kind, *(f"--option={name}={value}" for name, value in short(kind).items()))
    review = decklog("review", game, "--effort", 4)
    assert "*" in review.out
    assert "estimates" in review.prose
    assert max(map(len, review.out.splitlines())) <= 80
    assert "won" in decklog("fork", game, "--at", 20, "--rollouts", 2).prose


def test_each_player_gets_their_own_moves_with_the_highest_cost_first(decklog):
    game = decklog.simulated("jolly-roger", seed="1")
    slips = decklog("review", game, "--effort", 4, "--json").line["slips"]
    parts = decklog("review", game, "--effort", 4).prose.split("The costliest moves of ")[1:]
    assert len(parts) == 2
    for seat, part in enumerate(parts):
        costs = [slip["cost"]["mean"] for slip in slips if slip["seat"] == seat]
        assert 1 < len(costs) <= 5
        assert costs == sorted(costs, reverse=True)
        assert re.findall(r"by (\S+) points", part) == [f"{cost:.1f}" for cost in costs]


def test_a_running_game_is_not_reviewed(decklog, running):
    assert "running" in decklog.refuses("review", running, code=2)
