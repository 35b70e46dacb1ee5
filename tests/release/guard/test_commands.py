"""Changes newly built commands, and checks that the guard tells the breaking changes from the harmless."""

from pathlib import Path
from typing import Annotated, Literal

import pytest
import typer
from typer.main import get_command

from support.surface import commands
from support.surface.guard import Guard


def parameter(annotation, default=...):
    """Builds a parameter as Typer does for a command's function."""

    def command(extra=default):
        pass

    command.__annotations__["extra"] = annotation
    app = typer.Typer(add_completion=False)
    app.command()(command)
    return get_command(app).params[0]


def find(command, spelling):
    if spelling.startswith("<"):
        return [each for each in command.params if each.param_type_name == "argument"][int(spelling[1:-1]) - 1]
    return next(each for each in command.params if spelling in each.opts)


def adding(annotation, default=...):
    return lambda command: command.params.append(parameter(annotation, default))


def setting(spelling, **attributes):
    return lambda command: vars(find(command, spelling)).update(attributes)


def retyping(spelling, annotation):
    return setting(spelling, type_descriptor=parameter(annotation).type_descriptor)


def removing(spelling):
    return lambda command: command.params.remove(find(command, spelling))


BREAKING = [
    ("key", adding(Annotated[str, typer.Argument()]), "<1> is now required."),
    ("key", adding(Annotated[str, typer.Option()]), "--extra is now required."),
    ("arena", setting("--seed", required=True), "--seed is now required."),
    ("sql", setting("<1>", required=True), "<1> is now required."),
    ("arena", setting("--games", default=100), "--games defaults to 100, not 200."),
    ("list", setting("--limit", default=50), "--limit defaults to 50, not null."),
    ("list", setting("--json", default=True), "--json defaults to true, not false."),
    ("list", removing("--limit"), "--limit is gone."),
    ("export", setting("-o", opts=["--output"]), "-o is gone."),
    ("list", setting("--limit", max=100), "--limit has a new or tighter maximum: 100."),
    ("replay", setting("--at", min=1), "--at has a new or tighter minimum: 1."),
    ("replay", retyping("--seat", int), "--seat no longer accepts string."),
    ("game time", retyping("--seconds", int), "--seconds no longer accepts number."),
    ("list", retyping("--game", Literal["tichu"]), '--game has a new or tighter enum: ["tichu"].'),
    ("export", retyping("--format", Literal["record"]), '--format can no longer be "scoresheet".'),
    ("sql", retyping("--file", Annotated[Path, typer.Option(exists=True)]), "--file has another exists."),
    ("list", setting("--json", is_flag=False), "--json takes 1 values, not 0."),
    ("audit", setting("--receipt", multiple=False), "--receipt no longer repeats."),
    ("import", setting("<1>", nargs=1), "<1> no longer repeats."),
    ("stats", setting("--bots", opts=["--no-bots"], secondary_opts=["--bots"]), "--bots now means the opposite."),
    ("player rename", lambda command: command.params.reverse(), "<1> is NAME, not PLAYER."),
    ("import", adding(Annotated[str, typer.Argument()], ""), "<2> takes a value from the argument that repeats."),
]
HARMLESS = {
    "an option": ("key", adding(Annotated[int, typer.Option(min=1)], 3)),
    "an optional argument": ("key", adding(Annotated[str, typer.Argument()], "")),
    "another spelling of a required option": ("fork", setting("--at", opts=["--at", "-n"])),
    "a default for a required option": ("fork", setting("--at", required=False, default=0)),
    "a looser limit": ("list", setting("--limit", min=0, max=None)),
    "one more choice": ("export", retyping("--format", Literal["record", "scoresheet", "bsw"])),
    "an option that now repeats": ("list", setting("--game", multiple=True)),
}


@pytest.fixture(scope="module")
def described():
    return commands.describe(commands.all_commands())


@pytest.fixture
def guard(described, tmp_path):
    return Guard("commands", described, tmp_path)


def changed(name, change):
    built = commands.all_commands()
    change(built[f"decklog {name}"])
    return commands.describe(built)


@pytest.mark.parametrize(("name", "change", "reason"), BREAKING, ids=[f"{name} {why}" for name, _, why in BREAKING])
def test_a_breaking_change_is_refused(guard, name, change, reason):
    assert f"decklog {name} {reason}" in guard.refuses(changed(name, change))


@pytest.mark.parametrize("change", HARMLESS)
def test_a_harmless_change_is_recorded(guard, change):
    guard.records(changed(*HARMLESS[change]))


def test_a_command_may_be_added_but_not_renamed(guard):
    built = commands.all_commands()
    built["decklog branch"] = built["decklog fork"]
    guard.records(commands.describe(built))
    del built["decklog fork"]
    assert guard.refuses(commands.describe(built)) == ("decklog fork is gone.",)
