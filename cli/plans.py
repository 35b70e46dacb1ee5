"""Parses and formats a tournament's `--option NAME=VALUE`, which sets its plan and its game's options."""

import re
from collections.abc import Sequence
from typing import Annotated, Any, get_args

import typer
from msgspec import structs

from ..domain.rules.game import AnyGame
from ..domain.rules.options import Options
from ..domain.rules.words import listed, quoted
from ..domain.table.terms import Clock
from ..domain.tournaments.plan import Partners, Plan, Scoring, Seeding, Tiebreak
from ..services.problems import Problem
from .parameters import chosen_options

PlanOptions = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="NAME=VALUE", help="A plan or game option, as in clock=15m. May be repeated."),
]
Rounds = Annotated[
    int | None, typer.Option("--rounds", metavar="N", help="How many rounds, if the format lets you choose.")
]

_COUNTS = ("rounds", "cycles", "best_of", "boards", "margin")
_TIMES = ("clock", "increment", "grace", "round_time")
_WORDS = {"seeding": Seeding, "scoring": Scoring, "partners": Partners}
_SWITCHES = ("signed", "third_place")
_NAMES = (*_WORDS, *_SWITCHES, "tiebreaks", *_COUNTS, *_TIMES)
_UNITS = {"h": 3_600_000, "m": 60_000, "s": 1000}
_DURATION = re.compile(r"([0-9]{1,5}(?:\.[0-9]+)?)(h|m|min|s)")
_NEXT_OPTION = re.compile(r"[,\s]+(?=[\w-]+\s*=)")


def read_plan(
    game: AnyGame, clock: Clock | None, given: Sequence[str] | None, rounds: int | None
) -> tuple[Options, dict[str, Any]]:
    """Returns the game's options and the plan's fields. `clock` supplies a time or increment that is not given."""
    items = [item for each in given or () for item in _NEXT_OPTION.split(each.strip())]
    own, of_game, choices = [option.name for option in game.options], [], {}
    for item in items + ([] if rounds is None else [f"rounds={rounds}"]):
        name, _, value = (part.strip().lower() for part in item.partition("="))
        if name in own or not value:
            of_game.append(item)
        elif (name := name.replace("-", "_")) not in _NAMES:
            raise Problem("malformed", f"There is no option {quoted(name)}. There are {listed([*_NAMES, *own])}.")
        elif name in choices:
            raise Problem("malformed", f"The option {quoted(name)} is given twice.")
        else:
            choices[name] = _value(name, value)
    if choices.keys() & {"clock", "increment"}:
        time = choices.get("clock", clock and clock.time)
        increment = choices.pop("increment", clock.increment if clock and time else None)
        if time is None and increment:
            raise Problem("malformed", "An increment needs a clock.")
        choices["clock"] = (
            None if time is None else structs.replace(clock or Clock(time), time=time, increment=increment or 0)
        )
    return chosen_options(of_game), choices


def format_plan(plan: Plan, options: Options) -> str:
    """Formats the options that apply to this plan, in the syntax that `read_plan` accepts."""
    values: dict[str, object] = {"seeding": plan.seeding}
    values |= {name: getattr(plan, name) for name in plan.traits.settings}
    values |= {name: "yes" if getattr(plan, name) else None for name in _SWITCHES}
    values["tiebreaks"] = ",".join(plan.tiebreaks) or None
    times = plan.clock and plan.clock.time, plan.clock and plan.clock.increment, plan.grace, plan.round_time
    values |= {name: time and format_duration(time) for name, time in zip(_TIMES, times, strict=True)}
    return " ".join(f"{name}={value}" for name, value in {**values, **options}.items() if value is not None)


def format_duration(milliseconds: int) -> str:
    unit = next((unit for unit, length in _UNITS.items() if milliseconds % length == 0), "s")
    return f"{milliseconds / _UNITS[unit]:g}{unit}"


def _value(name: str, text: str) -> object:
    if name == "tiebreaks":
        words = [] if text == "none" else text.replace(",", " ").split()
        return [_one_of(get_args(Tiebreak), "A tie-break", word) for word in words]
    if name in _WORDS:
        return _one_of(get_args(_WORDS[name]), f"The {name if name != 'partners' else 'option partners'}", text)
    if name in _SWITCHES:
        return _one_of(("yes", "no"), f"The option {name}", text) == "yes"
    if text == "none":
        return None
    if name in _COUNTS:
        if not re.fullmatch("[0-9]{1,9}", text):
            raise Problem("malformed", f"{name} is a whole number, not {quoted(text)}.")
        return int(text)
    if not (found := _DURATION.fullmatch("0s" if text == "0" else text.replace(" ", ""))):
        raise Problem("malformed", f"{name} is a time such as 30s, 10m or 1.5h, or none; not {quoted(text)}.")
    return round(float(found[1]) * _UNITS[found[2][0]])


def _one_of(known: Sequence[str], what: str, text: str) -> str:
    if text not in known:
        raise Problem("malformed", f"{what} is {listed(known, 'or')}, not {quoted(text)}.")
    return text
