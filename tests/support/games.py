"""Games made through the service layer."""

from random import Random

from decklog.domain.bots.bot import random_bot, take_turn
from decklog.services.hosting import play, players, records
from decklog.services.hosting.simulation import Simulation
from support.server import short


def finished(host, kind="shanghaien", seed=None, options=None):
    """The id of a stored game between bots."""
    scribe = Simulation(host, kind, short(kind) if options is None else options, ["random"]).play(seed)
    return host.write(lambda work: play.store(work, scribe)).id


def seat_everyone(host, game_id):
    def command(work):
        seated = [
            players.resident(work, f"Player {seat}", "local") for seat in range(work.game(game_id).table.game.seats)
        ]
        for player in seated:
            play.join(work, player, game_id, entropy=player.name)
        return seated

    return host.write(command)


def started(host, kind="shanghaien", **terms):
    game_id = host.write(lambda work: play.create(work, kind, short(kind), **terms)).id
    seat_everyone(host, game_id)
    return game_id


def table_of(host, game_id):
    return host.read(lambda session: session.game(game_id)).table


def play_on(host, game_id, moves=100_000, seed=0):
    rng = Random(seed)

    def command(work):
        for _ in range(moves):
            table = work.game(game_id).table
            if not table.awaited:
                break
            entry = take_turn(dict.fromkeys(table.awaited, random_bot), table, rng)
            play.move_seat(work, game_id, entry.by, entry.move)
        return work.game(game_id).table

    return host.write(command)


def book_of(host, game_id):
    return host.read(lambda session: records.open_logbook(session, game_id))


def record_of(host, game_id):
    return host.read(lambda session: records.export(session, game_id))


def play_bots(work, game_id, bots, rng, most=None):
    """Within one commit, until the game waits for none of these bots or they have made the `most` moves."""
    scribe, made = work.scribe(game_id), 0
    while made != most and (entry := take_turn(bots, scribe.table, rng)):
        scribe.enter(entry)
        made += 1
    return work.keep(scribe).table
