"""Nobody is shown a card that they may not know, and twins look alike.

Twins are states that differ only in what a viewer may not know. They are made from the view, so they cannot find a
leak in the view itself: that takes `knowledge`, which reads only the picks and the moves.
"""

from random import Random

import msgspec

from decklog.domain.bots.bot import BOTS
from decklog.domain.log.step import Step
from decklog.domain.rules.event import redact
from decklog.domain.rules.refusal import Refusal
from decklog.domain.table.events import TABLE_EVENTS
from decklog.domain.table.views import knows_more, seen, told
from support.conformance.boxes import box_of
from support.conformance.knowledge import knowledge, words_in
from support.conformance.playthroughs import after, viewers
from support.conformance.twins import redeal

REDEALS = 40


def test_every_event_type_states_who_sees_what(game):
    for kind in (*game.event_types, *TABLE_EVENTS):
        assert hasattr(kind, "public"), f"{kind.__name__} does not say what is public"
        fields = {field.name: field for field in msgspec.structs.fields(kind)}
        stated = kind.public + kind.private
        assert len(set(stated)) == len(stated) and set(stated) <= set(fields), kind
        assert not kind.private or "seat" in kind.public, kind
        for name in fields.keys() - kind.public:
            assert not fields[name].required and not fields[name].default, f"{kind.__name__}.{name}"


def test_no_view_step_or_sentence_holds_a_card_that_the_viewer_may_not_know(variant, steps):
    game, cards = variant.game, box_of(variant.game).cards
    for step, known in zip(steps, knowledge(variant), strict=True):
        logged = Step(0, None, None, step.by, step.move and str(step.move), step.events, None)
        for viewer in viewers(game):
            visible = seen(logged, viewer)
            shown = [game.view(step.state, viewer), visible.events, told(visible, game.seat_names)]
            leaked = (words_in(shown) & cards) - known[viewer]
            assert not leaked, f"shown to {viewer}"
            assert visible.move is None or viewer == step.by
            assert knows_more(logged, viewer) or visible == seen(logged, None)


def _answers(game, state, seat, moves):
    """What the seat is told about each move: the refusal, or why it is legal."""
    decided = [(move, game.decide(state, seat, move)) for move in moves]
    return [events if isinstance(events, Refusal) else game.explain(state, seat, move) for move, events in decided]


def _in_public(game, state):
    return game.awaited(state), game.due(state), game.chapter(state), game.scores(state), game.outcome(state)


def test_twins_give_the_same_view_moves_refusals_and_explanations(variant, steps):
    game, box, rng = variant.game, box_of(variant.game), Random(0)
    for state in (steps[0].before, *(step.state for step in steps)):
        contents = sorted(box.pieces(state))
        questioned = {*game.awaited(state)[:1], rng.randrange(game.seats)}
        for viewer in viewers(game):
            twin = redeal(game, state, viewer, rng)
            assert sorted(box.pieces(twin)) == contents
            assert game.view(twin, viewer) == game.view(state, viewer)
            assert _in_public(game, twin) == _in_public(game, state)
            if viewer is None or twin == state:
                continue
            legal = list(game.legal(state, viewer))
            assert list(game.legal(twin, viewer)) == legal
            if viewer in game.awaited(state):
                assert game.default_move(twin, viewer) == game.default_move(state, viewer)
            if viewer in questioned:
                moves = [*rng.sample(legal, min(len(legal), 4)), *map(game.parse, box.attempts(state, viewer, rng))]
                assert _answers(game, twin, viewer, moves) == _answers(game, state, viewer, moves)


def test_a_move_that_both_twins_allow_looks_the_same_in_both(variant, steps):
    """Unless it shows the viewer cards besides those that it names."""
    game, rng, known = variant.game, Random(0), knowledge(variant)
    compared = 0
    for step, earlier, later in zip(steps[1:], known, known[1:], strict=False):
        viewer = rng.choice(viewers(game))
        if step.by is None or later[viewer] - earlier[viewer] - words_in(str(step.move)):
            continue
        twin = redeal(game, step.before, viewer, rng)
        events = game.decide(twin, step.by, step.move)
        if not isinstance(events, Refusal):
            assert [redact(event, viewer) for event in events] == [redact(event, viewer) for event in step.events]
            assert game.view(after(game, twin, events), viewer) == game.view(step.state, viewer)
            compared += 1
    assert compared > len(steps) / 10


def test_a_seeded_bot_makes_the_same_move_in_twins(variant, steps):
    game, rng = variant.game, Random(0)
    for step in rng.sample([step for step in steps if step.by in game.awaited(step.before)], 3):
        twins = (step.before, redeal(game, step.before, step.by, rng))
        for bot in BOTS.values():
            seen = [(game.view(s, step.by), step.by, game.legal(s, step.by)) for s in twins]
            first, second = (bot.choose(game, *each, Random(1)) for each in seen)
            assert first == second


def test_a_redeal_moves_every_hidden_card(variant, steps):
    game, box, rng = variant.game, box_of(variant.game), Random(0)
    for n, (step, known) in enumerate(zip(steps, knowledge(variant), strict=True)):
        if n > 16 and n % 8:
            continue
        viewer = rng.choice(viewers(game))
        unmoved = [set(heap) - known[viewer] for heap in box.private_heaps(step.state)]
        sizes = list(map(len, unmoved))
        # Where one heap holds most of them, a card can stay in it by chance.
        if max(sizes, default=0) > 0.7 * sum(sizes):
            continue
        for _ in range(REDEALS):
            heaps = box.private_heaps(redeal(game, step.state, viewer, rng))
            unmoved = [cards.intersection(heap) for cards, heap in zip(unmoved, heaps, strict=True)]
            if not any(unmoved):
                break
        assert not any(unmoved), f"{viewer} can tell where these lie"
