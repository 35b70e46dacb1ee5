"""Asks a director who is meant by a name."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from ...domain.rules.words import quoted
from .confirmation import can_ask, choose

if TYPE_CHECKING:
    from ...services.application.tournaments.regulars import Answers, Question


def answers_to(questions: "Callable[[], Sequence[Question]]") -> "Answers":
    """A program is not asked, so its doubtful names are newcomers, with a warning."""
    return {each.number: _answer(each) for each in questions()} if can_ask() else {}


def _answer(question: "Question") -> str:
    from ...services.application.tournaments.regulars import NEWCOMER

    chosen = choose(f"Who is {quoted(question.name)}?", [*map(str, question.candidates), "A new player"])
    return [*(each.id for each in question.candidates), NEWCOMER][chosen]
