"""Games given in scoresheet notation, for tests that a player could read."""

from random import Random

import pytest

from decklog.domain.formats.scoresheet import read_scoresheet
from decklog.domain.games.registry import find_game
from decklog.domain.rules.refusal import InputError, Refusal
from decklog.domain.rules.transcript import Transcript
from decklog.domain.rules.words import worded


class Table:
    """A game after some scoresheet lines. Lines may also be parted by semicolons."""

    def __init__(self, game_id, *lines, options=""):
        self.game = find_game(game_id)
        self._lines, self._options = lines, options
        header = [f"game: {game_id}", f"players: {', '.join(self.game.seat_names)}", f"options: {options}"]
        self.transcript = read_scoresheet("\n".join([*header, *lines]).replace(";", "\n"))
        self.state = self.transcript.state

    def then(self, *lines):
        return Table(self.game.id, *self._lines, *lines, options=self._options)

    @property
    def view(self):
        return self.game.view(self.state, None)

    @property
    def awaited(self):
        return [self.game.seat_names[seat] for seat in self.game.awaited(self.state)]

    @property
    def told(self):
        """The sentences of the last line's events."""
        return [self._worded(event.tell()) for event in self.transcript.entries[-1].events]

    def legal(self, name):
        return [str(move) for move in self.game.legal(self.state, self.game.seat_names.index(name))]

    def refusal(self, line):
        """Why a line such as `North: throw` is refused. The test fails if it is not."""
        refusal = self.game.decide(self.state, *self._seat_and_move(line))
        assert isinstance(refusal, Refusal), f"{line} was accepted"
        return self._worded(refusal.reason)

    def explanation(self, line):
        return self._worded(self.game.explain(self.state, *self._seat_and_move(line)))

    def _seat_and_move(self, line):
        name, notation = line.split(":")
        move = self.game.parse(notation)
        assert not isinstance(move, Refusal), move
        return self.game.seat_names.index(name), move

    def _worded(self, sentence):
        return worded(sentence, self.game.seat_names)


def fault_in(sheet):
    with pytest.raises(InputError) as caught:
        read_scoresheet(sheet)
    return caught.value


def random_play(game_id, seed, **options):
    """Yields one growing transcript: at the start, and after each line of a random game."""
    game, rng = find_game(game_id), Random(seed)
    transcript = Transcript(game, options)
    yield transcript
    while game.outcome(state := transcript.state) is None:
        if draw := game.due(state):
            picks = list(draw.at_random(rng))
            for start, count in draw.lines:
                transcript.chance(0, start.split() + [picks.pop() for _ in range(count)])
        else:
            seat = rng.choice(game.awaited(state))
            transcript.play(0, seat, game.random_move(game.legal(state, seat), rng))
        yield transcript
