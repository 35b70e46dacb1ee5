"""Games made through the service layer."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import zip_longest
from random import Random
from threading import Event

from decklog.domain.bots.bot import random_bot, take_turn
from decklog.services.application.games import play, records, steps, timeouts
from decklog.services.application.games.simulation import Simulation
from decklog.services.application.players import accounts
from support.server import short


def finished(host, kind="shanghaien", seed=None, options=None):
    """The id of a stored game between bots."""
    writer = Simulation(host, kind, short(kind) if options is None else options, ["random"]).play(seed)
    return host.write(lambda uow: steps.save_new(uow, writer)).id


def seat_everyone(host, game_id, keys=()):
    def command(uow):
        seated = [
            accounts.host_player(uow, f"Player {seat}", "local") for seat in range(uow.game(game_id).table.game.seats)
        ]
        for player, key in zip_longest(seated, keys):
            play.join(uow, player, game_id, entropy=player.name, key=key)
        return seated

    return host.write(command)


def started(host, kind="shanghaien", **terms):
    game_id = host.write(lambda uow: play.create(uow, kind, short(kind), **terms)).id
    seat_everyone(host, game_id)
    return game_id


def table_of(host, game_id):
    return host.read(lambda session: session.game(game_id)).table


def play_on(host, game_id, moves=100_000, seed=0):
    rng = Random(seed)

    def command(uow):
        for _ in range(moves):
            table = uow.game(game_id).table
            if not table.awaited:
                break
            entry = take_turn(dict.fromkeys(table.awaited, random_bot), table, rng)
            play.move_seat(uow, game_id, entry.by, entry.move)
        return uow.game(game_id).table

    return host.write(command)


def log_of(host, game_id):
    return host.read(lambda session: records.public_log(session, game_id))


def record_of(host, game_id):
    return host.read(lambda session: records.export(session, game_id))


def play_bots(uow, game_id, bots, rng, most=None):
    """Within one commit, until the game waits for none of these bots or they have made the `most` moves."""
    writer, made = steps.writer_for(uow, game_id), 0
    while made != most and (entry := take_turn(bots, writer.table, rng)):
        writer.enter(entry)
        made += 1
    return steps.save(uow, writer)


def pulse(host):
    """What a server does four times a second."""
    timeouts.heartbeat(host)
    most = host.settings.limits
    for game_id in host.read(partial(timeouts.late_games, most=most)):
        host.write(partial(timeouts.apply_timeouts, game_id=game_id, most=most))


def write_together(host, commands):
    """Each one's result or exception, as on a server that decides them all before one commit."""
    decisions = [_caught(host.decide, command) for command in commands]
    group = [each for each in decisions if not isinstance(each, Exception)]
    verdicts = iter(host.commit(group))
    return [
        each
        if isinstance(each, Exception)
        else _caught(host.finish, each)
        if next(verdicts)
        else _caught(host.write, command)
        for command, each in zip(commands, decisions, strict=True)
    ]


def _caught(function, argument):
    try:
        return function(argument)
    except Exception as error:
        return error


@contextmanager
def held_open(host, command):
    """The command's rows are written before the block, and committed after it."""
    written, released = Event(), Event()

    def slow(uow):
        command(uow)
        uow.defer(lambda store: written.set() or released.wait(60))

    with ThreadPoolExecutor(1) as pool:
        writing = pool.submit(host.write, slow)
        assert written.wait(60)
        try:
            yield
        finally:
            released.set()
        writing.result()
