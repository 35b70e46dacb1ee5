"""Reads and writes scoresheets. Each has a header, a line for each move and each draw, and optionally the result.

game: GAME
players: North, South
options: NAME=VALUE

dice 2 5
North: MOVE
result: 14, 9
"""

import re
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import islice

from msgspec import Struct

from ..games.registry import find_game
from ..rules.draw import Draw, Picks
from ..rules.game import AnyGame
from ..rules.options import Options, format_options, parse_options
from ..rules.refusal import InputError, Refusal
from ..rules.transcript import Entry, Lineup, Transcript
from ..rules.words import listed, quoted
from .names import name_key, normalize_spaces, seats_with_same_name, validate_name, writable
from .text import split_lines

_HEADER_WORDS = ("game", "players", "options")
_KEYWORDS = (*_HEADER_WORDS, "result")
_LINES_TO_RECOGNISE = 10
_VERSIONED_GAME = re.compile(r"([^,\s]+)\s*,\s*rules\s+([0-9]{1,9})")
_SCORE = re.compile(r"[-+]?[0-9]{1,12}")


class _Line(Struct, frozen=True):
    """One line of a scoresheet: `label: text`, or a draw's line, which has no label."""

    number: int
    label: str | None
    text: str

    @property
    def key(self) -> str | None:
        return None if self.label is None else name_key(self.label)

    def __str__(self) -> str:
        return self.text if self.label is None else f"{self.label}: {self.text}"


def is_scoresheet(text: str) -> bool:
    """Returns whether the text is meant as a scoresheet. It may still have errors."""
    return any(line.key in _HEADER_WORDS for line in islice(_lines(text), _LINES_TO_RECOGNISE))


def read_scoresheet(text: str) -> Transcript:
    """Checks every line against the rules. Raises an `InputError` that names the first wrong line."""
    lines = list(_lines(text))
    header = _header(lines)
    reader = _Reader(_open_game(header, lines), header["players"])
    for line in lines[len(header) :]:
        try:
            reader.read(line)
        except InputError as error:
            raise reader.transcript.with_partial_game(error) from None
    if reader.transcript.mid_draw:
        reader.transcript.warn(lines[-1].number, "The sheet stops in the middle of a deal, which is left out.")
    return reader.transcript


def _lines(text: str) -> Iterator[_Line]:
    for number, line in enumerate(map(str.strip, split_lines(text)), 1):
        if line and not line.startswith("#"):
            label, colon, rest = line.partition(":")
            yield _Line(number, label.strip(), rest.strip()) if colon else _Line(number, None, line)


def _header(lines: Sequence[_Line]) -> dict[str, _Line]:
    header: dict[str, _Line] = {}
    for line in lines:
        if line.key not in _HEADER_WORDS or line.key in header:
            break
        header[line.key] = line
    return header


def _open_game(header: dict[str, _Line], lines: Sequence[_Line]) -> Transcript:
    def required(word: str) -> _Line:
        if word in header:
            return header[word]
        if len(lines) == len(header):
            raise InputError(f"The sheet has no '{word}:' line.", lines[-1].number if lines else None)
        found = lines[len(header)]
        raise InputError(f"The header needs a '{word}:' line before {quoted(str(found))}.", found.number)

    named = required("game")
    versioned = _VERSIONED_GAME.fullmatch(named.text.lower())
    game = find_game(versioned[1], int(versioned[2])) if versioned else find_game(named.text.lower(), 1)
    if isinstance(game, Refusal):
        raise InputError(game.reason, named.number)
    required("players")
    options = header.get("options") or _Line(named.number, "options", "")
    chosen = parse_options(options.text)
    if isinstance(chosen, Refusal):
        raise InputError(chosen.reason, options.number)
    return Transcript(game, chosen, options.number)


class _Reader:
    """Reads the lines after the header."""

    def __init__(self, transcript: Transcript, players: _Line) -> None:
        self.transcript = transcript
        self._game = transcript.game
        self._seats: dict[str, int] = {}
        self._result_line: int | None = None
        self._seat_players(players)

    def read(self, line: _Line) -> None:
        if self._result_line is not None:
            raise InputError(f"Nothing may follow the result, which is on line {self._result_line}.", line.number)
        key = line.key
        if key is None:
            self.transcript.chance(line.number, line.text.split())
        elif key in self._seats and (key not in _KEYWORDS or self._is_move(line.text)):
            self.transcript.move(line.number, self._seats[key], line.text)
        elif key == "players":
            self._seat_players(line)
        elif key == "result":
            self._check_result(line)
        elif key in _HEADER_WORDS:
            raise InputError(f"A sheet has one '{key}:' line, and it comes before the play.", line.number)
        else:
            players = listed(map(quoted, self.transcript.names))
            raise InputError(
                f"Nobody here is called {quoted(line.label or '')}. The players are {players}.", line.number
            )

    def _is_move(self, text: str) -> bool:
        return not isinstance(self._game.parse(text), Refusal)

    def _seat_players(self, line: _Line) -> None:
        names = [normalize_spaces(name) for name in line.text.split(",")]
        if len(names) != self._game.seats:
            wanted = f"{self._game.seats} players, with commas between their names"
            raise InputError(f"{self._game.title} takes {wanted}, not {len(names)}.", line.number)
        for seat, name in enumerate(names):
            if reason := validate_name(name):
                raise InputError(f"The name for seat {seat} {reason}.", line.number)
        if seats := seats_with_same_name(names):
            raise InputError(f"Two players are called {quoted(names[seats[0]])}.", line.number)
        self.transcript.seat(names)
        by_number = {str(seat): seat for seat in range(len(names))}
        self._seats = by_number | {name_key(name): seat for seat, name in enumerate(names)}

    def _check_result(self, line: _Line) -> None:
        words = line.text.replace("−", "-").replace(",", " ").split()
        if len(words) != self._game.seats or not all(map(_SCORE.fullmatch, words)):
            wanted = f"{self._game.seats} whole numbers, one for each seat"
            raise InputError(f"A result is {wanted}, not {quoted(line.text)}.", line.number)
        claimed = tuple(map(int, words))
        outcome = self._game.outcome(self.transcript.state)
        actual = outcome.scores if outcome else self._game.scores(self.transcript.state)
        if claimed != actual:
            truth = "the game ends" if outcome else "the game is not finished, and stands at"
            raise InputError(f"The result says {_scores(claimed)}, but {truth} {_scores(actual)}.", line.number)
        self._result_line = line.number


def write_scoresheet(game: AnyGame, options: Options, entries: Sequence[Entry], lineups: Sequence[Lineup]) -> str:
    """Writes the sheet that `read_scoresheet` turns back into these entries. Entry `i` is step `i + 1`."""
    changes = {max(lineup.step, 1): writable(lineup.seats, game.seat_names) for lineup in lineups}
    names = changes.get(1, list(game.seat_names))
    version = f", rules {game.version}" if game.version > 1 else ""
    lines = [f"game: {game.id}{version}", _players_line(names), f"options: {format_options(options)}".rstrip()]
    state = game.start(options)
    for step, entry in enumerate(entries, 1):
        before, state = state, reduce(game.evolve, entry.events, state)
        if step == 1 or game.chapter(state) != game.chapter(before):
            lines.append("")
        if changes.get(step, names) != names:
            names = changes[step]
            lines.append(_players_line(names))
        if entry.by is not None:
            lines.append(f"{names[entry.by]}: {entry.move}")
        elif draw := game.due(before):
            lines += _chance_lines(draw, game.picked(entry.events))
    if outcome := game.outcome(state):
        lines.append(f"result: {_scores(outcome.scores)}")
    return "\n".join(lines) + "\n"


def _players_line(names: Sequence[str]) -> str:
    return f"players: {', '.join(names)}"


def _chance_lines(draw: Draw, picks: Picks) -> list[str]:
    left = iter(picks)
    return [" ".join((start, *islice(left, count))) for start, count in draw.lines]


def _scores(scores: Sequence[int]) -> str:
    return ", ".join(map(str, scores))
