"""Two ways to run a tournament: on `Paper`, with the rules alone, and as an `Event` on a host.

A result is written `1-0`, `=` or `0-1`; with an `F` after it as a forfeit; or as a pair of scores.
"""

from random import Random

import pytest
from msgspec.structs import replace

from decklog.domain.bots.bot import random_bot
from decklog.domain.games.registry import find_game
from decklog.domain.rules.options import configure
from decklog.domain.table.history import History
from decklog.domain.tournaments import automatic_steps, lots, pairing, proposals
from decklog.domain.tournaments import events as ev
from decklog.domain.tournaments.evolve import after
from decklog.domain.tournaments.plan import default_plan
from decklog.domain.tournaments.results import Fixture, Result, won_by
from decklog.domain.tournaments.standings import standings
from decklog.domain.tournaments.state import Tournament
from decklog.domain.tournaments.validation import validate
from decklog.services.application.games import play
from decklog.services.application.players import access, accounts
from decklog.services.application.tournaments import disputes, entries, next_round, rounds
from decklog.services.application.tournaments.next_round import PairingOrder
from decklog.services.problems import Problem
from support.games import play_bots, pulse
from support.server import short

DIRECTOR = "director"
FIRST = Fixture(1, 1)

_RESULTS = {
    "1-0": won_by(0, "played", (1, 0)),
    "0-1": won_by(1, "played", (0, 1)),
    "=": won_by(None, "played", (0, 0)),
    "1-0F": won_by(0, "forfeit"),
    "0-1F": won_by(1, "forfeit"),
    "0-0F": won_by(None, "forfeit"),
}


def result(written):
    if isinstance(written, tuple):
        first, second = written
        return won_by(None if first == second else int(second > first), "played", written)
    return written if isinstance(written, Result) else _RESULTS[written]


class _Followed:
    @property
    def tables(self):
        """The last round's."""
        return [match.sides for match in self.t.rounds[-1].matches]

    @property
    def places(self):
        return {each.entrant: each.place for each in standings(self.t)}

    @property
    def points(self):
        return {each.entrant: each.points for each in standings(self.t)}

    def tiebreak(self, name):
        return {each.entrant: each.tiebreaks[name] for each in standings(self.t)}


class _HostInputs:
    def commitment(self, board):
        return f"commitment {board}"

    def secret(self, board):
        return f"secret {board}"

    def lots_secret(self, draw):
        return lots.secret_for("secret", draw)

    def lots_commitment(self):
        return lots.commitment_to(self.lots_secret(0), 0)


class Paper(_Followed):
    """Every table is real. Each step must pass the rules' objections, and is followed by all that is due."""

    def __init__(self, system, entrants, kind="shanghaien", clubs=(), **choices):
        game = find_game(kind)
        plan = replace(default_plan(game, system), real=True, **choices)
        self.t = Tournament("0" * 32, game, configure(game.options, {}), plan, None, None, 1, "", None)
        for number in range(entrants):
            self.enter(clubs[number] if clubs else None)

    def do(self, event):
        assert validate(self.t, event) is None
        self.t = after(self.t, event)
        while due := automatic_steps.due(self.t, _HostInputs()):
            for each in due:
                self.t = after(self.t, each)

    def newcomer(self, club=None):
        number = len(self.t.entrants) + 1
        return ev.Entered(DIRECTOR, number, tuple(f"{number}{x}" for x in "ab"[: self.t.team_size]), club)

    def enter(self, club=None):
        self.do(self.newcomer(club))

    def withdraw(self, entrant):
        self.do(ev.Withdrawn(entrant, DIRECTOR))

    def readmit(self, entrant):
        self.do(ev.Returned(DIRECTOR, entrant))

    def leave(self, entrant, half_point=False):
        self.do(ev.LeaveGranted(DIRECTOR, entrant, half_point))

    def rule(self, ruling):
        self.do(ev.Ruled(DIRECTOR, ruling, None, "reason"))

    def seed(self):
        if not self.t.seeds:
            self.do(ev.Seeded(DIRECTOR, pairing.roster_order(self.t)))

    def pair(self, *by_hand):
        self.seed()
        made = proposals.propose(proposals.draft(self.t, _HostInputs().lots_secret), by_hand or None)
        self.do(made.event(DIRECTOR))
        return made

    def report(self, fixture, written):
        self.do(ev.Reported(DIRECTOR, fixture, result(written), None))

    def finish(self, *written):
        """Results for the tables that lack one, in order. Side 0 wins the rest."""
        left = list(written)
        while waiting := next(self.t.pending(), None):
            number, table, match = waiting
            leg = next(leg for leg in range(1, 40) if match.leg(leg).result is None)
            self.report(Fixture(number, table, leg), left.pop(0) if left else "1-0")
        assert not left

    def round(self, *games):
        """A Swiss round by hand, from (side 0, side 1, result)."""
        self.pair(*(game[:2] for game in games))
        self.finish(*(game[2] for game in games))


class Event(_Followed):
    """The service's time is in the test's hand.

    `entrants` is how many, or a list. In that, each is a name, a known player, a list of those, or an `NewEntrant`.
    """

    def __init__(self, host, system, entrants, kind="shanghaien", options=None, seed=None, title="Open", **choices):
        self.host, self.time, self.rng = host, 10**12, Random(0)
        host.clock.now = host.clock.monotonic = lambda: self.time
        pulse(host)
        self.director = host.write(access.operator)
        options = short(kind) if options is None else options
        self.id = host.write(lambda w: entries.create(w, self.director, title, kind, system, options, choices, seed)).id
        self.enter(entrants)

    @property
    def t(self):
        return self.host.read(lambda session: session.tournament(self.id))

    def do(self, command, *arguments, by=None, **named):
        return self.host.write(lambda uow: command(uow, by or self.director, self.id, *arguments, **named))

    def run(self, use_case, *arguments, by=None):
        return use_case(self.host, by or self.director, self.id, *arguments)

    def enter(self, entrants=1):
        if isinstance(entrants, int):
            t = self.t
            numbers = range(len(t.entrants) + 1, len(t.entrants) + entrants + 1)
            entrants = [[f"{n}{x}" for x in "ab"[: t.team_size]] for n in numbers]
        self.do(entries.enter, list(map(_entry, entrants)))

    def person(self, player_id):
        return self.host.read(lambda session: session.find_player(player_id))

    def player(self, entrant, member=0):
        return self.person(self.t.entrant(entrant).players[member])

    def appoint(self, entrant):
        player = self.player(entrant)
        return self.host.write(lambda uow: access.appoint(uow, self.director, player.id, True))

    def outsider(self):
        return self.host.write(lambda uow: accounts.enrol(uow, "Outsider")).id

    def propose(self, *by_hand, seeds=None):
        made = self.host.read(lambda session: next_round.pairing_input(session, self.director, self.id, seeds))
        return self.run(next_round.preview_round, PairingOrder(by_hand)) if by_hand else proposals.propose(made)

    def pair(self, *by_hand, anyway=False, seeds=None):
        self.do(next_round.publish, self.propose(*by_hand, seeds=seeds), anyway=anyway)

    def rule(self, ruling, settles=None, by=None):
        self.do(disputes.rule, ruling, "As the director saw it.", settles, by=by)

    def dispute(self, fixture, entrant, step=0):
        return self.do(disputes.dispute, fixture, step, "That cannot be right.", by=self.player(entrant))[0]

    def report(self, fixture, *scores):
        self.do(rounds.report, fixture, rounds.Score(scores))

    def game(self, at):
        """The id of a fixture's game. An id stands for itself."""
        return self.t.leg(at).game if isinstance(at, Fixture) else at

    def table(self, at):
        game = self.game(at)
        return self.host.read(lambda session: session.game(game)).table

    def history(self, at):
        game = self.game(at)
        return History(self.host.read(lambda session: session.lines(game)))

    def ready(self, at, *seats):
        """With no seats, all."""
        table = self.table(at)
        coming = [self.person(table.setup.terms.reserved[seat]) for seat in seats or range(table.game.seats)]
        self.host.write(lambda uow: [play.join(uow, player, table.id) for player in coming])

    def play(self, at, moves=None):
        game = self.game(at)
        self.ready(game)
        self.host.write(lambda uow: play_bots(uow, game, dict.fromkeys(range(4), random_bot), self.rng, moves))

    def win(self, at, side=0):
        """The other side resigns."""
        game = self.game(at)
        self.ready(game)
        self.host.write(lambda uow: play.move_seat(uow, game, 1 - side, "resign"))

    def finish(self):
        while running := self.t.running:
            self.win(next(iter(running)))

    def play_round(self):
        while running := self.t.running:
            self.play(next(iter(running)))

    def close(self):
        self.do(rounds.close, early=True)

    def serve(self, seconds):
        """Time passes, and the service is up."""
        for _ in range(seconds):
            self.time += 1000
            pulse(self.host)


def _entry(given):
    return (
        given
        if isinstance(given, entries.NewEntrant)
        else entries.NewEntrant(given if isinstance(given, list) else [given])
    )


def refused(words, code="conflict"):
    return pytest.raises(Problem, match=words, check=lambda problem: problem.code == code)
