"""Defines the `decklog` command, loads its subcommands, and turns their errors into exit codes."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup
from typer.main import get_group

from ..domain.rules.refusal import InputError
from ..services.problems import Problem
from . import exits
from .terminal import output

# Each is a function, or a `Typer` for a group, in a module of `commands`. `--help` lists them in this order.
COMMANDS = {
    "demo": "demo.demo",
    "serve": "serve.serve",
    "play": "play.play",
    "simulate": "simulate.simulate",
    "arena": "arena.arena",
    "list": "listing.list_games",
    "import": "importing.import_files",
    "export": "export.export",
    "replay": "replay.replay",
    "fork": "fork.fork",
    "diff": "diff.diff",
    "why": "why.why",
    "review": "review.review",
    "stats": "stats.stats",
    "audit": "audit.audit",
    "verifier": "verifier.verifier",
    "sql": "sql.sql",
    "extract": "extract.extract",
    "tournament": "tournament.app",
    "season": "season.app",
    "publish": "publish.publish",
    "dispute": "dispute.app",
    "ledger": "ledger.app",
    "key": "key.key",
    "player": "player.app",
    "game": "game.app",
    "db": "db.app",
}


def _load(name: str) -> Any:
    module, _, attribute = COMMANDS[name].partition(".")
    found = getattr(import_module(f"{__package__}.commands.{module}"), attribute)
    holder = typer.Typer(rich_markup_mode=None)
    if isinstance(found, typer.Typer):
        holder.add_typer(found, name=name)
    else:
        holder.command(name)(found)
    return get_group(holder).commands[name]


class _Root(TyperGroup):
    """Loads a subcommand only when it is used, so that adding one does not slow the others."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        # For a mistyped name, Typer suggests the nearest of those that are loaded.
        for name in [cmd_name] if cmd_name in COMMANDS else COMMANDS:
            if name not in self.commands:
                self.add_command(_load(name), name)
        return self.commands.get(cmd_name)

    def invoke(self, ctx: Any) -> Any:
        """Runs the subcommand and reports its errors. Further out, Typer would catch some of them and exit with 1."""
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except (InputError, Problem) as error:
            message, code = " ".join([str(error), *getattr(error, "__notes__", ())]), exits.code_for(error)
        except KeyboardInterrupt:
            message, code = "Interrupted.", exits.INTERRUPTED
        except BrokenPipeError:
            # The reader closed the pipe, as `| head` does. That needs no message.
            output.abandon_stdout()
            raise typer.Exit(exits.PIPE_CLOSED) from None
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            message, code = f"{place}{error.strerror or error}.", exits.ERROR
        output.print_error(message)
        raise typer.Exit(code)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        output.line(f"decklog {version('decklog')}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version and exit.")
    ] = False,
) -> None:
    """A referee for card games, with logs that anyone can replay, fork and audit.

    Exit codes: 0 for success, 1 if the input fails a check, 2 if the command could not do its job.
    """


app = typer.Typer(
    cls=_Root,
    callback=_root,
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def main(arguments: Sequence[str] | None = None) -> None:
    """Runs the command line. It always ends by raising `SystemExit`."""
    output.prepare_streams()
    try:
        app(arguments, prog_name="decklog")
    except Exception as error:
        if os.environ.get("DECKLOG_DEBUG"):
            raise
        output.print_error(f"This is a bug in decklog: {error!r}. Set DECKLOG_DEBUG=1 to see where.")
        sys.exit(exits.ERROR)
