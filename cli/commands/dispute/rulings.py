"""`decklog dispute rule`."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer
from msgspec import UNSET, Struct, ValidationError, convert, structs

from ....domain.rules.words import listed, quoted
from ....domain.tournaments import events as ev
from ....domain.tournaments.matches import seats_of
from ....domain.tournaments.results import Average, Fixture, Result
from ....services.files.lookups import find_seat
from ....services.problems import Problem
from ...parameters import Json, milliseconds
from ...terminal import output
from ...terminal.confirmation import warn
from ...terminal.questions import answers_to
from ...tournaments import TABLE_HELP, TournamentArg, TournamentContext, Yes, open_tournament

if TYPE_CHECKING:
    from ....services.answers import Credentials

RulingKind = Literal["dismiss", "award", "replay", "pause", "resume", "time", "penalty", "substitute", "disqualify"]

# Each ruling's required options, and its optional ones. A dispute names its own table.
_OPTIONS: dict[RulingKind, tuple[str, str]] = {
    "dismiss": ("", ""),
    "award": ("", "table winner result scores forfeit"),
    "replay": ("", "table at"),
    "pause": ("", "table"),
    "resume": ("", "table"),
    "time": ("seat seconds", "table"),
    "penalty": ("entrant points", ""),
    "substitute": ("leaving coming", ""),
    "disqualify": ("entrant", ""),
}
_WINNERS: dict[str, int | Literal["draw"] | None] = {
    "1-0": 0, "0-1": 1, "0-0": None, "draw": "draw", "½-½": "draw", "1/2-1/2": "draw"
}  # fmt: skip
_MOST_POINTS = 10_000


class _RulingOptions(Struct, frozen=True):
    table: str | None
    winner: str | None
    result: str | None
    scores: tuple[int, int] | None
    forfeit: bool | None
    at: int | None
    seat: str | None
    seconds: float | None
    entrant: str | None
    points: float | None
    leaving: str | None
    coming: str | None


def rule(
    tournament: TournamentArg,
    kind: Annotated[
        RulingKind, typer.Argument(metavar="RULING", help="Each option below names the rulings that take it.")
    ],
    reason: Annotated[
        str, typer.Option(metavar="TEXT", help="Why. The players read it, and the public bundle holds it.")
    ],
    dispute: Annotated[int | None, typer.Option(metavar="N", min=1, help="The dispute that it settles.")] = None,
    table: Annotated[str | None, typer.Option("--table", metavar="TABLE", help=TABLE_HELP)] = None,
    winner: Annotated[str | None, typer.Option(metavar="ENTRANT", help="award: who wins.")] = None,
    result: Annotated[
        str | None, typer.Option(metavar="R", help="award: 1-0, 0-1, draw, 0-0, or averages as in avg+/avg-.")
    ] = None,
    scores: Annotated[
        tuple[int, int] | None,
        typer.Option(metavar="A B", help="award: as if played out with these scores, side 0's first."),
    ] = None,
    forfeit: Annotated[bool, typer.Option("--forfeit", help="award: as a forfeit.")] = False,
    at: Annotated[int | None, typer.Option(metavar="N", min=0, help="replay: keep the steps up to this one.")] = None,
    seat: Annotated[str | None, typer.Option(metavar="S", help="time: whose clock.")] = None,
    seconds: Annotated[float | None, typer.Option(metavar="N", help="time: how much to add.")] = None,
    entrant: Annotated[
        str | None, typer.Option("--entrant", metavar="ENTRANT", help="penalty, disqualify: which entrant.")
    ] = None,
    points: Annotated[float | None, typer.Option(metavar="P", help="penalty: the total, in steps of 0.5.")] = None,
    leaving: Annotated[str | None, typer.Option(metavar="PLAYER", help="substitute: who leaves.")] = None,
    coming: Annotated[str | None, typer.Option(metavar="PLAYER", help="substitute: who joins, known or new.")] = None,
    as_json: Json = False,
    yes: Yes = False,
) -> None:
    """Make a ruling, on a dispute or without one.

    Name the game with --dispute or --table. A ruling is a signed step: it cannot be undone, but a later one overrides
    it.

    With --dispute, any ruling but a pause settles that dispute. The result 0-0 is a loss for both. A substitute who is
    new gets a token.
    """
    from ....services.application.tournaments import disputes

    terms = _RulingOptions(
        table, winner, result, scores, forfeit or None, at, seat, seconds, entrant, points, leaving, coming
    )
    _check(kind, terms)
    with open_tournament(tournament, yes=yes) as context:
        if dispute is not None and dispute > len(context.current.disputes):
            raise Problem("not-found", f"There is no dispute {dispute}.")
        newcomer = None
        if kind == "substitute":
            newcomer = _substitute(context, terms, reason, dispute)
        else:
            context.write(disputes.rule, _ruling(context, kind, terms, dispute), reason, dispute)
        context.print_new_steps(as_json)
    if newcomer and as_json:
        output.emit(newcomer)
    elif newcomer:
        output.line(f"Token, shown only this once: {newcomer.token}")


def _check(kind: RulingKind, terms: _RulingOptions) -> None:
    needed, allowed = (names.split() for names in _OPTIONS[kind])
    given = [name for name, value in structs.asdict(terms).items() if value is not None]
    if missing := [f"--{name}" for name in needed if name not in given]:
        raise Problem("bad-request", f"The ruling {kind} needs {listed(missing)}.")
    if kind == "award" and set(given) <= {"table"}:
        raise Problem("bad-request", "The ruling award needs --winner, --scores, --forfeit or --result.")
    if stray := [f"--{name}" for name in given if name not in needed + allowed]:
        raise Problem("bad-request", f"The ruling {kind} takes no {listed(stray, 'or')}.")


def _ruling(context: TournamentContext, kind: RulingKind, terms: _RulingOptions, dispute: int | None) -> ev.Ruling:
    if kind == "dismiss":
        return ev.Dismiss()
    if terms.entrant is not None:
        entrant = context.entrant(terms.entrant)
        return ev.Disqualify(entrant) if terms.points is None else ev.Penalty(entrant, _halves(terms.points))
    if terms.table is not None:
        fixture = context.fixture(terms.table)
    elif dispute is not None:
        fixture = context.current.disputes[dispute - 1].filed.fixture
    else:
        raise Problem("bad-request", f"The ruling {kind} needs a --table or a --dispute.")
    if terms.seat is not None and terms.seconds is not None:
        seated = [context.names.player(player) for player in seats_of(context.current, fixture)]
        return ev.Time(fixture, find_seat(context.current.game, terms.seat, seated), milliseconds(terms.seconds))
    if kind == "award":
        return ev.Award(fixture, _awarded(context, fixture, terms))
    return ev.Replay(fixture, terms.at) if kind == "replay" else (ev.Pause if kind == "pause" else ev.Resume)(fixture)


def _awarded(context: TournamentContext, fixture: Fixture, terms: _RulingOptions) -> Result:
    from ....services.application.tournaments.awards import AwardTerms

    forfeit = bool(terms.forfeit)
    if terms.result is None:
        winner = UNSET if terms.winner is None else context.side(fixture, terms.winner)
        return AwardTerms(winner, terms.scores, forfeit).result()
    if terms.winner is not None or terms.scores:
        raise Problem("bad-request", "--result cannot be combined with --winner or --scores.")
    text = terms.result.lower().replace("–", "-").replace(":", "-").replace(" ", "")
    if text in _WINNERS:
        return AwardTerms(_WINNERS[text], forfeit=forfeit).result()
    return AwardTerms(forfeit=forfeit, averages=_averages(text)).result()


def _averages(text: str) -> tuple[Average, Average]:
    try:
        return convert(text.split("/"), tuple[Average, Average])
    except ValidationError:
        wanted = "1-0, 0-1, draw, 0-0, or two averages as in avg+/avg-"
        raise Problem("malformed", f"A result is {wanted}; not {quoted(text)}.") from None


def _halves(points: float) -> int:
    if not 0 <= points <= _MOST_POINTS or points % 0.5:
        raise Problem("malformed", f"--points is from 0 to {_MOST_POINTS}, in steps of 0.5.")
    return round(points * 2)


def _substitute(
    context: TournamentContext, terms: _RulingOptions, reason: str, dispute: int | None
) -> "Credentials | None":
    """Replaces a player. If the incoming name is unknown, it creates that player and returns the credentials."""
    from ....services.application.players.accounts import identify
    from ....services.application.tournaments import disputes, rosters
    from ....services.application.tournaments.entries import NewEntrant

    leaving, coming = context.player(terms.leaving or ""), terms.coming or ""
    typed = [NewEntrant([context.host.read(lambda session: identify(session, coming)) or coming])]
    answers = answers_to(lambda: context.read(rosters.questions_about, typed))
    [meant], regulars = context.read(rosters.recognise, typed, answers)
    _, newcomer = context.write(disputes.substitute, disputes.Substitution(leaving, meant.players[0]), reason, dispute)
    warn(regulars.warnings)
    return newcomer
