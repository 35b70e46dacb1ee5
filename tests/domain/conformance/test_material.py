"""Nothing is lost from the box, and nothing comes into it."""

import pytest

from support.conformance.boxes import box_of
from support.conformance.playthroughs import VARIANTS, playthrough

STAKES = {"tichu": 100, "grand": 200}


def test_every_piece_lies_in_exactly_one_place(variant, steps):
    box = box_of(variant.game)
    contents = sorted(box.contents(variant.options))
    for state in (steps[0].before, *(step.state for step in steps)):
        assert sorted(box.pieces(state)) == contents


def test_each_draw_has_a_name_of_its_own_and_can_be_read_from_its_events(variant, steps):
    game, draws = variant.game, [step for step in steps if step.by is None]
    assert len({game.due(step.before).purpose for step in draws}) == len(draws)
    for step in draws:
        draw, picked = game.due(step.before), game.picked(step.events)
        assert list(draw.pool) == sorted(draw.pool)
        assert draw.allows(picked)
        assert sorted(picked) == sorted(step.picks)
        assert tuple(game.draw(step.before, picked)) == step.events


@pytest.mark.parametrize("variant", [each for each in VARIANTS if each.game.id.startswith("tichu")], ids=str)
def test_a_tichu_hand_gives_100_or_200_for_a_double_win_and_each_stake(variant):
    game, totals, calls, hands = variant.game, [0, 0], {}, 0
    for step in playthrough(variant):
        if str(step.move) in STAKES:
            calls[step.by] = STAKES[str(step.move)]
        for scored in (event for event in step.events if type(event).__name__ == "HandScored"):
            first, second = scored.out[:2]
            double_win = first % 2 == second % 2
            assert sum(scored.card_points) == (0 if double_win else 100)
            totals = [total + points for total, points in zip(totals, scored.card_points, strict=True)]
            totals[first % 2] += variant.options.get("double_win", 200) * double_win
            for seat, stake in calls.items():
                totals[seat % 2] += stake if seat == first else -stake
            calls, hands = {}, hands + 1
        assert list(game.scores(step.state)) == totals * 2
    assert hands == (variant.options["hands"] or game.chapter(step.state)) > 0
