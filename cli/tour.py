"""The tour of `decklog demo`. It really runs each command that it shows."""

import re
import shlex
import sys
from collections.abc import Callable, Container, Sequence
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

import typer
from rich.text import Text

from ..domain.games.registry import all_games
from ..domain.rules.words import listed
from ..domain.table.game_log import GameLog
from ..domain.table.history import History
from ..services.application.lobby import game_page
from ..services.application.model import Filter
from . import club_tour, exits, games, store
from .terminal import output

_FIRST_DIE = re.compile(rb'(?<="dice":\[)[1-6]')
_RECORD, _FORGERY, _KEY = Path("game.jsonl"), Path("forged.jsonl"), Path("host.key.pub")
_BUNDLE = Path("tournament.zip")


class Tour:
    """Runs the tour in the current folder. `run_command` takes a command's arguments and returns its exit code."""

    def __init__(self, run_command: Callable[[Sequence[str]], int]) -> None:
        self._run_command = run_command
        self._parts = 0

    def run(self) -> None:
        output.heading("decklog: a game is its log")
        output.say("Every move and every draw is a step in a hash chain. All that follows is read from those steps.")
        game_log = next(game_log for game_log in self._play() if any(map(_FIRST_DIE.search, game_log.lines)))
        game, at = output.short(game_log.table.id), _busy_step(game_log)
        self._replay(game, at)
        self._fork(game, at)
        self._audit(game)
        self._forge()
        self._tournament(game_log.table.game.id)
        self._season()

    def _play(self) -> list[GameLog]:
        kinds = all_games()
        self._part("Play", f"Bots play a game each of {listed(kind.title for kind in kinds)}.")
        game_logs = []
        for kind in kinds:
            self._command("simulate", kind.id)
            game_logs.append(games.load(_newest()))
        return game_logs

    def _replay(self, game: str, at: int) -> None:
        self._part("Replay", "Any step can be shown again. With --step you walk through the game by key.")
        self._command("replay", game, "--at", str(at))

    def _fork(self, game: str, at: int) -> None:
        self._part("Fork", "What if they had played on differently from there, with the same cards and dice?")
        self._command("fork", game, "--at", str(at), "--bots", "random")
        self._command("diff", game, output.short(_newest()))

    def _audit(self, game: str) -> None:
        self._part(
            "Audit",
            "A record is all that anyone needs to check a game: the audit follows the chain, checks the seal, "
            "draws each card and die again from the secret that the host committed to, and judges each move anew.",
        )
        self._command("export", game, "-o", str(_RECORD))
        with store.open_host() as host:
            _KEY.write_text(f"{host.signer.verifier}\n")
        _show_command(f"decklog key > {_KEY}")
        self._command("audit", str(_RECORD), "--key", str(_KEY))

    def _forge(self) -> None:
        lines = _RECORD.read_bytes().splitlines(keepends=True)
        throws = [(n, int(die[0])) for n, line in enumerate(lines) if (die := _FIRST_DIE.search(line))]
        n, thrown = throws[len(throws) // 2]
        forged = thrown % 6 + 1
        lines[n] = _FIRST_DIE.sub(b"%d" % forged, lines[n], count=1)
        _FORGERY.write_bytes(b"".join(lines))
        self._part("Cheat", f"In a copy of the record we change one die: in step {n}, a {thrown} becomes a {forged}.")
        self._command("audit", str(_FORGERY), "--key", str(_KEY), expect=(exits.CHECK_FAILED,))

    def _tournament(self, kind: str) -> None:
        self._part(
            "Tournament",
            "A tournament is a log too. Its bundle proves the standings: the audit checks every game, every pairing "
            "and every ruling, and counts the points again.",
        )
        self._command("tournament", "simulate", kind, "--format", "swiss", "--entrants", "7", "-o", str(_BUNDLE))
        self._command("audit", str(_BUNDLE), "--key", str(_KEY))

    def _season(self) -> None:
        season, evenings = club_tour.SEASON, list(club_tour.EVENINGS)
        self._part(
            "Publish",
            f"A club played Tichu with real cards in {listed(evenings)}, and wrote down each hand. "
            "A season adds up the evenings, and becomes a web site that needs no server.",
        )
        with redirect_stdout(StringIO()):
            for title in evenings:
                for arguments in club_tour.evening(title):
                    self._run(arguments)
        self._command("season", "new", "tichu", season, "--places", "10,8,6,5,4,3,2,1", "--best", "2")
        self._command("season", "add", season, *evenings)
        self._command("season", "standings", season)
        self._command("publish", season, "-o", "site")

    def _part(self, title: str, introduction: str) -> None:
        self._parts += 1
        output.line()
        output.heading(f"── {self._parts}. {title} ".ljust(output.WIDTH, "─"))
        output.say(introduction)

    def _command(self, *arguments: str, expect: Container[int] = (exits.OK,)) -> None:
        _show_command(shlex.join(["decklog", *arguments]))
        self._run(arguments, expect)

    def _run(self, arguments: Sequence[str], expect: Container[int] = (exits.OK,)) -> None:
        if (code := self._run_command(arguments)) not in expect:
            raise typer.Exit(code or exits.ERROR)


def _show_command(command: str) -> None:
    output.drawing([Text(), Text(f"$ {command}", "bold cyan")])
    sys.stdout.flush()


def _newest() -> str:
    with store.open_host() as host:
        return host.read(lambda session: game_page(session, Filter(), None, 1)).games[0].id


def _busy_step(game_log: GameLog) -> int:
    """Picks a step with many cards on the table: late in the longest round of the game's first half."""
    history = History(game_log.lines)
    chapters = [history.game.chapter(table.state) for table in history.tables]
    longest = max(range(1, chapters[len(chapters) // 2] + 1), key=chapters.count)
    return chapters.index(longest) + chapters.count(longest) * 2 // 3
