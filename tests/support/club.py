"""Players who open tables at a host, with the service's time in the test's hand."""

import json

from decklog.services.application.games import bot_seats, play, records
from decklog.services.application.players import accounts
from decklog.services.bootstrap import open_host
from decklog.services.settings import Limits, Settings
from support.games import pulse, table_of

SMALL = Limits(open_tables=3, bot_seats=2, expiry_seconds=10, absence_seconds=10)


def small_host(home, database_url=None, limits=SMALL):
    return open_host(Settings(home, database_url, limits=limits))


class Club:
    def __init__(self, host, time=10**12):
        self.host, self.time = host, time
        host.clock.now = host.clock.monotonic = lambda: self.time
        pulse(host)
        self.ann, self.bob, self.cy = (self._enrol(name, "player") for name in ("Ann", "Bob", "Cy"))
        self.dee = self._enrol("Dee", "director")

    def _enrol(self, name, role):
        made = self.host.write(lambda uow: accounts.enrol(uow, name, role))
        return self.host.read(lambda session: session.player(made.id))

    def do(self, use_case, *arguments):
        return self.host.write(lambda uow: use_case(uow, *arguments))

    def open(self, *seated, by=None, kind="tichu", clock=None, **options):
        game = self.do(play.open_table, by or self.ann, kind, options, clock, None, self.host.settings.limits).id
        for player in seated:
            self.join(player, game)
        return game

    def join(self, player, game, seat=None):
        return self.do(play.join, player, game, seat, f"luck of {player.name}")

    def seat_bot(self, caller, game):
        return self.do(bot_seats.seat_bot, caller, game, "random", None, self.host.settings.limits)

    def serve(self, seconds):
        for _ in range(seconds):
            self.time += 1000
            pulse(self.host)

    def table(self, game):
        return table_of(self.host, game)

    def cause(self, game):
        outcome = self.table(game).outcome
        return outcome and outcome.cause

    def events(self, game):
        lines = self.host.read(lambda session: records.full_log(session, session.game(game))).lines
        return [event["type"] for line in lines for event in json.loads(line)["events"]]
