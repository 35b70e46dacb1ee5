"""A game shares its names with the other games and with the host, and has a table on the page."""

import re
from pathlib import Path

import pytest

from decklog.domain.analytics.schema import all_tables
from decklog.domain.games.registry import all_games, analysis_of, find_game
from decklog.domain.games.tichu_booster.boosters import BOOSTERS
from decklog.domain.table.events import TABLE_EVENTS
from decklog.domain.tournaments.plan import Plan
from decklog.services.analytics.catalogue import catalogue
from decklog.services.server.web import page

PAGE_TABLES = Path(page.__file__).with_name("static") / "js" / "tables"

each_game = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.id)


@each_game
def test_no_event_is_named_like_one_of_any_table(game):
    names = [event.__name__ for event in (*TABLE_EVENTS, *game.event_types)]
    assert len(names) == len(set(names))


@each_game
def test_no_option_is_named_like_one_of_a_tournaments_plan(game):
    """`--option` takes both, and would give `--rounds` to the game."""
    own = {option.name.replace("-", "_") for option in game.options}
    assert not own & {*Plan.__struct_fields__, "increment"}


@each_game
def test_its_statistics_are_not_hidden_by_others_of_the_same_name(game):
    offered = catalogue()
    for statistic in analysis_of(game).statistics:
        assert offered[statistic.name].statistic == statistic
        for other in offered[statistic.name].games:
            assert statistic in analysis_of(find_game(other)).statistics


def test_no_two_fact_tables_have_one_name():
    names = [table.name for table in all_tables()]
    assert len(names) == len(set(names))


@each_game
def test_the_page_has_its_table(game):
    assert "export " in (PAGE_TABLES / f"{game.id}.js").read_text("utf-8")


def test_the_page_words_each_booster_as_the_rules_do():
    """Its cards are drawn before they are played, so it cannot take their words from the log."""
    script = (PAGE_TABLES / "tichu" / "boosters.js").read_text("utf-8")
    printed = dict(re.findall(r'^  "?([a-z-]+)"?: \["(.+?)", "M', script, re.MULTILINE))
    effects = {name: booster.effect.replace("this seat", "its player") for name, booster in BOOSTERS.items()}
    assert printed == {name: f"{effect.capitalize()}." for name, effect in effects.items()}
