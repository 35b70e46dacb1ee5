"""`legal`, `decide`, `awaited` and the notation agree, in every state."""

from random import Random

from decklog.domain.rules.refusal import Refusal
from support.conformance.boxes import box_of
from support.conformance.playthroughs import Variant, play, playthrough, variants_of


def test_each_legal_move_is_accepted_as_it_is_and_explained(variant, steps):
    game = variant.game
    for step in steps:
        for seat in range(game.seats):
            legal = game.legal(step.state, seat)
            assert len(set(legal)) == len(legal)
            for move in legal:
                events = game.decide(step.state, seat, move)
                assert events and not isinstance(events, Refusal), (str(move), events)
                assert game.canonical_move(move, events) == move
        assert step.by is None or game.explain(step.before, step.by, step.move).endswith(".")


def test_a_game_waits_for_a_draw_or_for_seats_that_can_move_until_it_is_over(variant, steps):
    game = variant.game
    for state in (steps[0].before, *(step.state for step in steps)):
        awaited = game.awaited(state)
        assert [bool(awaited), bool(game.due(state)), bool(game.outcome(state))].count(True) == 1
        assert all(game.legal(state, seat) for seat in awaited)
        assert awaited or not any(game.legal(state, seat) for seat in range(game.seats))


def test_the_default_move_is_accepted(variant, steps):
    game = variant.game
    for step in steps:
        for seat in game.awaited(step.state):
            assert not isinstance(game.decide(step.state, seat, game.default_move(step.state, seat)), Refusal)


def test_a_move_outside_legal_is_refused_and_changes_nothing(variant, steps):
    game, box, rng = variant.game, box_of(variant.game), Random(0)
    refused = 0
    for state in (steps[0].before, *(step.state for step in steps)):
        written = repr(state)
        for seat in {*game.awaited(state)[:1], rng.randrange(game.seats)}:
            legal = set(map(box.likeness, game.legal(state, seat)))
            for text in box.attempts(state, seat, rng):
                move = game.parse(text)
                assert not isinstance(move, Refusal), text
                events = game.decide(state, seat, move)
                if isinstance(events, Refusal):
                    assert events.reason.endswith(".")
                    refused += 1
                else:
                    assert box.likeness(game.canonical_move(move, events)) in legal, f"seat {seat}: {text}"
        assert repr(state) == written
    assert refused > len(steps)


def test_the_complete_list_has_just_what_is_accepted_and_the_short_one_says_when_it_has_less(game):
    box, rng = box_of(game), Random(0)
    for step in playthrough(variants_of(game)[-1])[:150]:
        for seat in game.awaited(step.state)[:1]:
            state, short, every = step.state, game.legal(step.state, seat), game.all_legal(step.state, seat)
            assert every[: len(short)] == list(short) and len(set(every)) == len(every)
            assert len(every) == len(short) or game.left_out(short).endswith(".")
            decided = [
                (move, game.decide(state, seat, move))
                for move in (*every, *map(game.parse, box.attempts(state, seat, rng)))
            ]
            assert {
                game.canonical_move(move, events) for move, events in decided if not isinstance(events, Refusal)
            } == set(every)


def test_a_seat_cannot_make_the_moves_of_another(variant, steps):
    game = variant.game
    for step in steps:
        for seat in range(game.seats):
            if step.by not in (None, seat) and step.move not in game.legal(step.before, seat):
                assert isinstance(game.decide(step.before, seat, step.move), Refusal), str(step.move)


def test_notation_round_trips_in_any_case_and_spacing(variant, steps):
    game = variant.game
    for move in {move for step in steps for seat in range(game.seats) for move in game.legal(step.state, seat)}:
        assert game.parse(str(move)) == move == game.parse(f" {str(move).upper().replace(' ', '  ')} ")
    for pick in {pick for step in steps for pick in step.picks}:
        assert game.parse_pick(pick) == pick == game.parse_pick(pick.upper())


def test_a_game_under_its_default_options_ends_and_the_higher_score_wins(game):
    for seed in range(2):
        *_, last = play(Variant(game), seed)
        outcome = game.outcome(last.state)
        assert outcome.scores == game.scores(last.state)
        assert outcome.winners in ((), *game.sides)
        assert outcome.winners or len(set(outcome.scores)) == 1
        assert all(outcome.scores[seat] == max(outcome.scores) for seat in outcome.winners)
