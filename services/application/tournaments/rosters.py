"""Previews and enters a roster, or entrants by name."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec import Struct, structs

from ....domain.formats.names import name_key
from ....domain.formats.roster import Roster, RosterColumn, RosterRow
from ....domain.formats.roster_columns import role_choices
from ....domain.rules.words import listed, quoted
from ....domain.tournaments.names import Names
from ....domain.tournaments.state import Tournament
from ...problems import Problem
from ..model import Player
from ..players.access import require_director
from ..players.accounts import clean_name
from ..session import ReadSession
from ..unit_of_work import UnitOfWork
from . import labels
from .entries import Admitted, NewEntrant, enter
from .regulars import Answers, Question, Regulars

_MOST_NAMED = 5


class Outcome(Struct, frozen=True):
    people: list[Admitted]
    warnings: list[str]


class PreviewedPlayer(Struct, frozen=True):
    """A person in a roster. A newcomer has no `id` yet."""

    name: str
    id: str | None


class PreviewedEntrant(Struct, frozen=True):
    """One row of a roster. `entrant` is its number if it is in the tournament already, and then it is passed over."""

    row: int
    players: list[PreviewedPlayer]
    team: str | None
    club: str | None
    entrant: int | None


class RosterPreview(Struct, frozen=True):
    """How a roster is read, and who would enter.

    `header` is the number of the header's row, and `roles` are those that a column can be given. `problem` says why
    the roster cannot be entered as it is read. `questions` are about the names that may be those of regulars.
    """

    sheets: list[str]
    sheet: str | None
    header: int | None
    columns: list[RosterColumn]
    roles: list[str]
    entrants: list[PreviewedEntrant]
    warnings: list[str]
    problem: str | None
    questions: list[Question]


class _Match(Struct, frozen=True):
    """A row with the people whom it means, and its number if that entrant is in the tournament already."""

    row: RosterRow
    people: list[str | Player]
    entrant: int | None


def preview_roster(
    session: ReadSession, director: Player, tournament_id: str, roster: Roster, answers: Answers
) -> RosterPreview:
    require_director(director)
    current = session.tournament(tournament_id)
    regulars = _regulars(session, current, roster, answers)
    try:
        (matches, warnings), problem = _match(session, current, roster, regulars), roster.error and str(roster.error)
    except Problem as refusal:
        matches, warnings, problem = [], roster.warnings, refusal.detail
    reading = roster.sheets, roster.sheet, roster.header, roster.columns, role_choices(current.team_size)
    return RosterPreview(*reading, list(map(_previewed, matches)), warnings, problem, regulars.questions)


def enter_roster(uow: UnitOfWork, director: Player, tournament_id: str, roster: Roster, answers: Answers) -> Outcome:
    """Enters all who are not in the tournament yet, or nobody. A refusal names its row."""
    require_director(director)
    if roster.error:
        raise roster.error
    current, admitted = uow.tournament(tournament_id), []
    regulars = _regulars(uow, current, roster, answers)
    matches, warnings = _match(uow, current, roster, regulars)
    for each in matches:
        if each.entrant is None:
            with _in_row(each.row):
                admitted += enter(uow, director, tournament_id, [NewEntrant(each.people, each.row.team, each.row.club)])
    return Outcome(admitted, [*warnings, *regulars.warnings])


def questions_about(
    session: ReadSession, director: Player, tournament_id: str, new: Sequence[NewEntrant]
) -> list[Question]:
    """Returns what to ask the director before `enter_by_name`."""
    return recognise(session, director, tournament_id, new, {})[1].questions


def enter_by_name(
    uow: UnitOfWork, director: Player, tournament_id: str, new: Sequence[NewEntrant], answers: Answers
) -> Outcome:
    """Enters all of them or none. A regular's name means that player, as it does in a roster."""
    recognised, regulars = recognise(uow, director, tournament_id, new, answers)
    return Outcome(enter(uow, director, tournament_id, recognised), regulars.warnings)


def recognise(
    session: ReadSession, director: Player, tournament_id: str, new: Sequence[NewEntrant], answers: Answers
) -> tuple[list[NewEntrant], Regulars]:
    """Puts the players in the place of their names."""
    require_director(director)
    mentioned = (each if isinstance(each, str) else each.id for entry in new for each in entry.players)
    regulars = Regulars(session, session.tournament(tournament_id), mentioned, answers)

    def recognised(entry: NewEntrant) -> NewEntrant:
        people = [regulars.person(each) if isinstance(each, str) else each for each in entry.players]
        return structs.replace(entry, players=people)

    return list(map(recognised, new)), regulars


def _regulars(session: ReadSession, current: Tournament, roster: Roster, answers: Answers) -> Regulars:
    mentioned = (text for row in roster.entrants for text in (*row.players, *(row.ids or ())) if text)
    return Regulars(session, current, mentioned, answers)


def _match(
    session: ReadSession, current: Tournament, roster: Roster, regulars: Regulars
) -> tuple[list[_Match], list[str]]:
    """All names are looked up first, since the answer to a question may be what keeps a row from being refused."""

    def people_in(row: RosterRow) -> list[str | Player]:
        with _in_row(row):
            return list(map(regulars.person, map(clean_name, row.players), row.ids or [None] * len(row.players)))

    matches = []
    for row, people in [(row, people_in(row)) for row in roster.entrants]:
        with _in_row(row):
            matches.append(_Match(row, people, _entered_as(current, people)))
    entered = [(each.row, each.entrant) for each in matches if each.entrant]
    grown = _changes(current, labels.names(session, current), entered) if entered else []
    return matches, [*roster.warnings, *grown]


def _entered_as(current: Tournament, people: Sequence[str | Player]) -> int | None:
    """Returns the number of the entrant that these people are. Refuses them if only some are entered, or apart."""
    entrants = [current.entrant_of(each.id) if isinstance(each, Player) else None for each in people]
    for person, entrant in zip(people, entrants, strict=True):
        if entrant and isinstance(person, Player) and any(other != entrant for other in entrants):
            raise Problem("conflict", f"{quoted(person.name)} is in the tournament already, with another partner.")
    return entrants[0] and entrants[0].number


def _changes(current: Tournament, names: Names, entered: Sequence[tuple[RosterRow, int]]) -> list[str]:
    """Compares a list that has grown with the entrants. A difference changes nothing, so the director is told of it."""

    def differs(row: RosterRow, number: int) -> bool:
        pairs = (row.team, names.entrant(current, number)), (row.club, names.club(current.entrant(number).club))
        return any(given and name_key(given) != name_key(stored) for given, stored in pairs)

    numbers = [number for _, number in entered]
    groups = {
        "In the tournament already, and not entered again": numbers,
        "Listed with another team or club, which is not taken over": [n for row, n in entered if differs(row, n)],
        "Listed, but still withdrawn": [number for number in numbers if current.entrant(number).withdrawn],
        "Not listed, but still in the tournament": [
            each.number for each in current.entrants if each.number not in numbers and not each.withdrawn
        ],
    }
    return [f"{what}: {_some([names.entrant(current, n) for n in group])}." for what, group in groups.items() if group]


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], f"{more} more"] if more > 0 else names)


def _previewed(match: _Match) -> PreviewedEntrant:
    players = [
        PreviewedPlayer(each, None) if isinstance(each, str) else PreviewedPlayer(each.name, each.id)
        for each in match.people
    ]
    return PreviewedEntrant(match.row.row, players, match.row.team, match.row.club, match.entrant)


@contextmanager
def _in_row(row: RosterRow) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        raise Problem(problem.code, f"Row {row.row}: {problem.detail}") from None
