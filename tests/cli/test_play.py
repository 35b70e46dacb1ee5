"""`play` and `simulate`."""

from decklog.services.application.games import play
from decklog.services.application.model import Player
from decklog.services.application.players import accounts


def test_a_person_plays_a_bot_to_the_end(decklog):
    played = decklog("play", "jolly-roger", "--players", "Ann,random", typed="1\n" * 200)
    [game] = decklog.stored()
    assert (game["status"], game["names"]) == ("finished", ["Ann", "random"])
    assert "The game ends" in played.out
    assert decklog("audit", game["id"], "--key", decklog("key").out.strip(), "--json").line["caveats"] == []


def test_a_game_is_resumed_where_it_stopped(decklog):
    decklog("play", "shanghaien", "--players", "Ann,Bob", typed="THROW\nquit\n1\n")
    [stopped] = decklog.stored()
    assert "Ann has thrown" in decklog("play", stopped["id"][:6], typed="1\n").out
    assert decklog.stored()[0]["version"] == stopped["version"] + 1


def test_a_short_list_of_moves_says_what_it_leaves_out(decklog):
    assert "any three cards may be given" in decklog("play", "tichu", "--players", "Ann", typed="decline\n").prose


def test_a_refusal_gives_its_rule_and_asks_again(decklog):
    played = decklog("play", "tichu", "--players", "Ann", typed="pass\n99\nEast: grand\nhelp\ngrand\n").prose
    assert "First Ann must say grand or decline" in played
    assert "numbered 1 to 2" in played
    assert "is not a person at this terminal" in played
    assert "SEAT: MOVE" in played
    assert "Ann calls Grand Tichu" in played


def test_each_person_is_shown_only_their_own_cards(decklog):
    played = decklog("play", "tichu", "--players", "Ann,Bob", typed="decline\n").prose
    _, for_ann, for_bob = played.split("Pass the keyboard to ")
    assert "Bob looks at their cards" in for_ann
    assert "Ann looks at their cards" not in for_ann
    assert "Ann looks at their cards" in for_bob
    assert "Bob looks at their cards" not in for_bob


def test_another_person_may_move_out_of_turn(decklog):
    assert "Bob calls Grand Tichu" in decklog("play", "tichu", "--players", "Ann,Bob", typed="bob: grand\n").prose


def test_a_fork_is_played_on_from_the_seat_on_turn(decklog, sheet):
    fork = decklog("fork", sheet, "--at", 4, "--json").line["id"]
    assert "South picks up two dice" in decklog("play", fork, typed="throw\n").prose


def test_imported_and_finished_games_must_be_forked(decklog, sheet, tichu):
    assert "Fork it" in decklog.refuses("play", decklog("import", sheet, "--json").line["id"], code=2)
    assert "Fork it" in decklog.refuses("play", tichu, code=2)


def remote_game(host, seats):
    def open_table(uow):
        table = play.create(uow, "shanghaien", {})
        for name in seats:
            play.join(uow, Player(accounts.enrol(uow, name).id, name, "player"), table.id)
        return table.id

    return host.write(open_table)


def test_seats_of_players_elsewhere_are_never_played(decklog, host):
    assert "elsewhere" in decklog.refuses("play", remote_game(host, ["Far", "Away"]), code=2)
    played = decklog("play", remote_game(host, ["Far"]), typed="throw\n").prose
    assert "The game waits for Far" in played
    assert "picks up two dice" not in played


def test_a_seed_fixes_the_games_but_not_their_ids(decklog):
    def simulate():
        return decklog("simulate", "shanghaien", "--games", 2, "--seed", 7, "--json").lines

    (first, second), (again, _) = simulate(), simulate()
    assert list(first) == ["id", "scores", "steps"]
    assert first["id"] != again["id"]
    assert decklog("diff", first["id"], again["id"], "--json").line["same"]
    assert '"seed":"7/1"' in decklog("export", second["id"]).out


def test_list_filters_and_limits(decklog, tichu, running):
    def ids(*options):
        return [game["id"] for game in decklog("list", *options, "--json").lines]

    assert ids() == [running, tichu]
    assert ids("--limit", 1) == ids("--status", "running") == [running]
    assert ids("--game", "shanghaien") == []
    assert tichu[:12] in decklog("list").out
