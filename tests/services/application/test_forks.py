import pytest

from decklog.domain.formats.game_logs import as_scoresheet, read_game_logs
from decklog.domain.games.registry import game_ids
from decklog.domain.table.audit import audit
from decklog.domain.table.history import History
from decklog.services.application import directing
from decklog.services.application.games import forks, play
from decklog.services.application.players import access
from decklog.services.problems import Problem
from support.games import finished, log_of, play_on, record_of, seat_everyone, started, table_of


def fork(host, game_log, at, keep_draws=True):
    return host.write(lambda uow: forks.fork(uow, game_log, at, keep_draws=keep_draws)).id


def deals(game_log):
    events = [event for step in History(game_log.lines).steps for event in step.events]
    return [event.cards for event in events if type(event).__name__ == "Dealt"]


def parent(host, kind, source):
    game_log = log_of(host, finished(host, kind, seed="7" if source == "seeded" else None))
    return next(read_game_logs(as_scoresheet(game_log).encode())) if source == "scripted" else game_log


@pytest.mark.parametrize("source", ["committed", "seeded", "scripted"])
@pytest.mark.parametrize("kind", game_ids())
def test_a_fork_from_any_step_audits_before_and_after_it_is_played_on(host, kind, source):
    game_log = parent(host, kind, source)
    last = game_log.table.version
    for at in [*range(7), last // 2, last - 1, last]:
        child = fork(host, game_log, at, keep_draws=at % 2 == 0)
        assert audit(record_of(host, child)).verdict.ok
        if not table_of(host, child).closed:
            seat_everyone(host, child)
        assert play_on(host, child).closed
        record = record_of(host, child)
        assert audit(record).verdict.ok
        assert record.lines[: at + 1] == game_log.lines[: at + 1]


@pytest.mark.parametrize("source", ["committed", "seeded", "scripted"])
def test_kept_chance_deals_the_same_cards_however_people_play_and_through_a_fork_of_a_fork(host, source):
    game_log = first = parent(host, "shanghaien", source)
    for generation, at in enumerate([10, 30, 5]):
        child = fork(host, game_log, at)
        seat_everyone(host, child)
        play_on(host, child, seed=generation)
        game_log = log_of(host, child)
        assert deals(game_log) == deals(first)
        assert any("kept its parent's chance" in caveat for caveat in audit(record_of(host, child)).verdict.caveats)


def test_reseeding_draws_anew_only_what_was_not_yet_dealt(host):
    game_log = parent(host, "shanghaien", "committed")
    child = fork(host, game_log, 4, keep_draws=False)
    seat_everyone(host, child)
    play_on(host, child)
    ours, theirs = deals(log_of(host, child)), deals(game_log)
    assert ours[0] == theirs[0]
    assert ours[1:] != theirs[1:]


def test_a_running_game_is_not_opened(host):
    with pytest.raises(Problem, match="still running"):
        log_of(host, started(host))


def test_a_hundred_games_made_in_one_instant_have_a_hundred_secrets():
    assert len({play.new_game("tichu", {}, now=1).secret for _ in range(100)}) == 100


def test_a_director_replaces_the_token_of_a_player_with_whom_they_share_a_study(host):
    parent = log_of(host, finished(host))

    def share(uow):
        study = forks.fork(uow, parent, 4, keep_draws=False).id
        made = [access.sign_up(uow, access.operator(uow), role, role) for role in ("director", "player")]
        people = [uow.player(each.id) for each in made]
        for person in people:
            play.join(uow, person, study)
        return people

    director, player = host.write(share)
    token = host.write(lambda uow: directing.replace_token(uow, director, player.id)).token
    assert host.read(lambda session: session.caller(token)) == player
