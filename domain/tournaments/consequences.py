"""Says what a change to a tournament destroys, by comparing its states before and after."""

from collections.abc import Iterator

from ..rules.words import counted
from .formats import format_of
from .matches import legs_of, sides_of
from .names import Names
from .results import Fixture, Result
from .scoring import tell_result
from .standings import standings
from .state import Tournament


def consequences(before: Tournament, after: Tournament, names: Names) -> list[str]:
    """Returns a sentence for each game, result or place that is lost. It tells no result on a hidden board."""
    misfits = format_of(before).misfits(before, names)
    return [
        *_for_entrants(before, after, names),
        *_for_tables(before, after, names),
        *(told for table, told in format_of(after).misfits(after, names).items() if table not in misfits),
    ]


def _for_entrants(before: Tournament, after: Tournament, names: Names) -> Iterator[str]:
    for was, now in zip(before.entrants, after.entrants, strict=False):
        if was == now or was.number not in before.seeds:
            continue
        name = names.entrant(after, now.number)
        if now.disqualified and not was.disqualified:
            yield f"{name} is disqualified, and gets no place in the standings."
        if now.withdrawn and not was.withdrawn:
            if not format_of(after).has_open_field(after):
                yield f"{name} leaves for good, and cannot return."
            marks, left = (
                next(row.marks for row in standings(t) if row.entrant == now.number) for t in (before, after)
            )
            if not left and (played := sum(mark.kind == "played" for mark in marks)):
                yield f"{counted(played, 'result')} of {name} will be struck out, for the opponents too."


def _for_tables(before: Tournament, after: Tournament, names: Names) -> Iterator[str]:
    for number, (was, now) in enumerate(zip(before.rounds, (*after.rounds, None), strict=False), 1):
        for table, match in enumerate(was.matches, 1):
            changed = now and now.matches[table - 1]
            if changed is match:
                continue
            if changed and changed.sides != match.sides:
                seated = " against ".join(names.side(after, side) or "nobody" for side in changed.by_side)
                yield f"Round {number}, table {table} becomes {seated}."
            for fixture in (Fixture(number, table, leg) for leg in legs_of(before, match)):
                if loss := _loss(before, after, fixture):
                    who = " against ".join(names.side(before, side) for side in sides_of(before, fixture))
                    yield f"{str(fixture).capitalize()}, {who}: {loss}."


def _loss(before: Tournament, after: Tournament, fixture: Fixture) -> str | None:
    was, now, hidden = before.leg(fixture), after.leg(fixture), before.is_hidden(fixture)

    def told(result: Result, otherwise: str) -> str:
        return otherwise if hidden else tell_result(before, result)

    if was.result:
        earlier = f"the result {told(was.result, 'that it has')}"
        if not now.result:
            return f"{earlier} is taken back"
        if fixture.leg not in legs_of(after, after.match(fixture)):
            return f"{earlier} no longer counts, because an earlier game decides the match"
        # On a hidden board, an equal result must not be told from another one.
        same = now.result is was.result if hidden else now.result == was.result
        return None if same else f"{earlier} is replaced by {told(now.result, 'another')}"
    if was.begun and was.game not in after.running:
        return f"the running game is {'resigned' if now.source == 'game' else 'aborted'}"
    if now.source == "withdrawal":
        return "the game is forfeited"
    if was.pad.result and not now.pad.result and not now.pad.version:
        return "what the players have entered on the score pad is cleared"
    if was.pad.result and now.result and now.source != "pad" and (hidden or now.result != was.pad.result):
        return "what the players have entered on the score pad is overruled"
    return None
