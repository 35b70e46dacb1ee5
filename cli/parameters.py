"""Arguments and options that several commands share."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from ..domain.rules.options import Options, parse_options
from ..services.problems import Problem, accepted

_MOST_SECONDS = 30 * 24 * 3600

GAME_HELP = "A game's id, a unique prefix of one, or a file: a record, a scoresheet or a BSW log."

GameArg = Annotated[str, typer.Argument(metavar="GAME", help=GAME_HELP)]
KindArg = Annotated[str, typer.Argument(metavar="KIND", help="Which game, as in tichu.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]
Csv = Annotated[bool, typer.Option("--csv", help="Print CSV, for a spreadsheet.")]
OutputFile = Annotated[
    Path | None, typer.Option("-o", "--output", metavar="FILE", help="Write to this file, not to standard output.")
]
Key = Annotated[
    str | None, typer.Option("--key", metavar="KEY", help="Require this signer: a verifier key, or a file with one.")
]
Look = Annotated[bool, typer.Option("--look", help="Show a running game's secrets. This is recorded in its log.")]
Seed = Annotated[str | None, typer.Option("--seed", metavar="S", help="Make the draws and the bots repeatable.")]
GameOptions = Annotated[
    list[str] | None, typer.Option("--option", metavar="NAME=VALUE", help="An option of the game. May be repeated.")
]


def chosen_options(given: Sequence[str] | None) -> Options:
    return accepted(parse_options(", ".join(given or ())))


def comma_separated(given: str | None) -> list[str]:
    return [] if given is None else [item.strip() for item in given.split(",")]


def milliseconds(seconds: float) -> int:
    if not 0.001 <= seconds <= _MOST_SECONDS:
        raise Problem("malformed", f"--seconds is from 0.001 to {_MOST_SECONDS}.")
    return round(seconds * 1000)
