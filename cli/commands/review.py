"""`decklog review`."""

from typing import TYPE_CHECKING, Annotated

import typer
from msgspec import json

from ...domain.rules.words import listed
from ...services.rendering.progress import Progress
from .. import games, store
from ..parameters import GameArg, Json
from ..terminal import output

if TYPE_CHECKING:
    from ...domain.study.review import Prospect, Review, Slip
    from ...domain.table.game_log import GameLog

_HEIGHT = 13
_MARGIN = 8


def review(
    game: GameArg,
    effort: Annotated[int, typer.Option(min=4, max=10_000, metavar="N", help="Play-outs for each estimate.")] = 24,
    as_json: Json = False,
) -> None:
    """Estimate each side's expected lead at every step, and list each player's costliest moves.

    A move is judged only on what its player knew at the time. More effort gives narrower intervals.
    """
    from ...domain.study.review import EFFORT

    game_log = games.load_valid(game)
    found = _kept_or_made(game_log) if games.is_id(game) and effort == EFFORT else _made(game_log, effort)
    if as_json:
        output.emit(
            {"id": game_log.table.id, "prospects": found.prospects, "slips": found.slips, "caveat": found.caveat}
        )
    else:
        _print(game_log, found)


def _kept_or_made(game_log: "GameLog") -> "Review":
    from ...domain.study.review import EFFORT, Review
    from ...services.application.games.reviews import keep_review, kept_review

    with store.open_host() as host:
        if kept := host.read(lambda session: kept_review(session, game_log.table)):
            return json.decode(kept, type=Review)
        found = _made(game_log, EFFORT)
        keep_review(host, game_log.table, found)
        return found


def _made(game_log: "GameLog", effort: int) -> "Review":
    from ...domain.study.review import joined, shortlist
    from ...services.files.studies import STEPS_AT_ONCE, measure_each, survey_in_pieces

    with Progress("Reviewing", lambda: len(game_log.lines[::STEPS_AT_ONCE])) as progress:
        surveys = list(progress.track(survey_in_pieces(game_log.lines, effort)))
    choices = shortlist(surveys)
    with Progress("Measuring costs", lambda: len(choices)) as progress:
        return joined(surveys, progress.track(measure_each(choices, effort)))


def _print(game_log: "GameLog", found: "Review") -> None:
    game, names = game_log.table.game, game_log.names(game_log.table.version)
    first, second = (listed(names[seat] for seat in side) for side in game.sides)
    end = f"each {game.chapter_name}" if game.tournament_defaults.by_chapters else "the game"
    output.heading(f"The lead to expect at the end of {end}")
    output.say(f"Above zero: {first}. Below: {second}. Colons mark the uncertainty.")
    output.lines(["", *(curve(found.prospects) if found.prospects else ["Nothing has been dealt."]), ""])
    for name, slips in _by_player(game_log, found.slips).items():
        output.heading(f"The costliest moves of {name}")
        for slip in slips:
            cost = f"{slip.cost.mean:.1f} points ({slip.cost.low:.1f} to {slip.cost.high:.1f})"
            verdict = "Better" if slip.cost.low > 0 else "Perhaps better"
            output.say(f"{slip.move}. {verdict}: {slip.better}, by {cost}.", f"{slip.step:5}  ")
        if not slips:
            output.say("The bots found no better move.")
        output.line()
    output.say(found.caveat)


def _by_player(game_log: "GameLog", slips: "list[Slip]") -> "dict[str, list[Slip]]":
    """Lists each move under whoever made it, who may have left the seat since. Two seats may share a name."""
    last = game_log.names(game_log.table.version)
    players: dict[tuple[int, str], list[Slip]] = {(seat, name): [] for seat, name in enumerate(last)}
    for slip in slips:
        players.setdefault((slip.seat, game_log.names(slip.step)[slip.seat]), []).append(slip)
    return {f"{name} (seat {seat})": players[seat, name] for seat, name in sorted(players)}


def curve(prospects: "list[Prospect]") -> list[str]:
    width = min(output.WIDTH - _MARGIN, len(prospects))
    shown = [prospects[round(column * (len(prospects) - 1) / max(1, width - 1))].lead for column in range(width)]
    top, half = max(1, *(max(each.high, -each.low) for each in shown)), _HEIGHT // 2

    def row_of(lead: float) -> int:
        return half - round(lead / top * half)

    lines = []
    for row in range(_HEIGHT):
        blank = "─" if row == half else " "
        marks = (
            "*" if row == row_of(x.mean) else ":" if row_of(x.high) <= row <= row_of(x.low) else blank for x in shown
        )
        label = f"{top * (half - row) / half:.0f}" if row % (half // 2) == 0 else ""
        lines.append(f"{label:>{_MARGIN - 2}} │{''.join(marks)}".rstrip())
    start, end = f"step {prospects[0].step}", str(prospects[-1].step)
    return [*lines, " " * _MARGIN + start + end.rjust(max(len(end) + 1, width - len(start)))]
