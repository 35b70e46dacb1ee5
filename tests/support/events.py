"""A small tournament at a host, run through the service layer."""

from random import Random

from decklog.domain.bots.bot import random_bot
from decklog.domain.tournaments import proposals
from decklog.domain.tournaments.results import Fixture
from decklog.services.hosting import access, play, players
from decklog.services.hosting.tournaments import entries, rounds, streams
from support.games import play_bots


class Event:
    """An entrant is a name, a known player, a list of those, or an `Entry`."""

    def __init__(self, host, kind, system, entrants, *, title="Spring Open", seed=None, options=None, **plan):
        self.host, self.director = host, host.write(access.operator)
        self.id = host.write(
            lambda work: entries.found(work, self.director, title, kind, system, options or {}, plan, seed)
        ).id
        self.do(entries.enter, [_entry(each) for each in entrants])

    def do(self, command, *arguments, by=None, **named):
        return self.host.write(lambda work: command(work, by or self.director, self.id, *arguments, **named))

    @property
    def now(self):
        return self.host.read(lambda session: streams.tournament(session, self.id))

    def player(self, entrant, member=0):
        return self.host.read(lambda session: players.find_player(session, self.now.entrant(entrant).players[member]))

    def pair(self, seeds=None):
        proposal = proposals.propose(self.do(rounds.draft, seeds))
        self.host.write(lambda work: rounds.publish(work, self.director, self.id, proposal))

    def report(self, *place, **score):
        self.do(rounds.report, Fixture(*place), rounds.Score(**score))

    def play(self, game, most=None, seed=0):
        """Seats the players, and has bots make their moves."""
        seated = self.now.games[game].players

        def moves(work):
            for player in seated:
                play.join(work, players.find_player(work, player), game)
            return play_bots(work, game, dict.fromkeys(range(len(seated)), random_bot), Random(seed), most)

        return self.host.write(moves)

    def close(self):
        self.do(rounds.close, early=True)


def _entry(given):
    return given if isinstance(given, entries.Entry) else entries.Entry(given if isinstance(given, list) else [given])
