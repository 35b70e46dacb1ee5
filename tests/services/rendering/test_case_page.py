import re
from base64 import b64encode
from hashlib import sha256
from html import unescape
from random import Random

import pytest
from msgspec import json

from decklog.domain.bots.bot import random_bot
from decklog.domain.formats.game_logs import read_game_logs
from decklog.domain.games.registry import game_ids
from decklog.domain.study.case import case_of
from decklog.domain.table.evolve import fold
from decklog.services.application.games import local, records
from decklog.services.rendering.pages.case_page import render
from decklog.services.rendering.text.registry import draw_table
from support.games import play_bots

SHEET = b"""\
game: shanghaien
players: Ann, Bob

deal red1 trick blue4 grey3 red3 cyan2
Ann: throw
dice 2 5
Ann: place 5 left
"""


def record_of(host, kind):
    def play(uow):
        table = local.start(uow, kind, {"hands": 1} if "tichu" in kind else {}, "a seed", ["Ann", "Bob"])
        play_bots(uow, table.id, dict.fromkeys(range(4), random_bot), Random(1))
        record = records.export(uow, table.id)
        return b"".join(line + b"\n" for line in (*record.lines, record.closing))

    return host.write(play)


def text_of(html):
    return unescape(re.sub("<[^>]*>", "", html))


def figures(page):
    return [text_of(each).splitlines() for each in re.findall("<pre>(.*?)</pre>", page, re.DOTALL)]


def test_a_lone_scoresheet_gives_the_step_its_rule_and_the_moment_before():
    [game_log] = read_game_logs(SHEET)
    case = case_of(game_log, 4)
    moment, page = case.moment, render(case)
    assert [step.n for step in moment.steps] == [0, 1, 2, 3, 4]
    assert (moment.move.seat, moment.move.move, moment.move.legal) == (0, "place 5 left", True)
    assert [(seat.awaited, len(seat.legal)) for seat in moment.seats] == [(True, 4), (False, 0)]
    [table] = figures(page)
    assert "Ann has thrown [2] [5] and is to place a die." in table
    assert all(part in text_of(page) for part in (moment.move.reason, "Bob had no move.", "No signed record"))


@pytest.mark.parametrize("kind", game_ids())
def test_every_kind_of_step_has_a_page(host, kind):
    [game_log] = read_game_logs(record_of(host, kind))
    last = game_log.table.version
    for at in (*range(8), last // 2, last - 1, last):
        case = case_of(game_log, at)
        assert json.decode(json.encode(case))["moment"]["at"] == at
        text = text_of(render(case))
        assert "The log passes its audit." in text and "Chance was seeded" in text
        assert ("was legal." in text) != ("is not a player's move" in text)


def test_hidden_cards_are_drawn_face_up_and_as_each_seat_saw_them(host):
    [game_log] = read_game_logs(record_of(host, "tichu"))
    before = fold(game_log.lines[:30])
    due = [[line.plain for line in draw_table(before, viewer, game_log.names(30))] for viewer in ("all", 0, 1, 2, 3)]
    assert figures(render(case_of(game_log, 30))) == due


def test_a_forged_record_says_so(host):
    lines = record_of(host, "jolly-roger").split(b"\n")
    [game_log] = read_game_logs(b"\n".join([*lines[:20], *lines[21:]]))
    assert "The log fails its audit" in render(case_of(game_log, 10))


def test_the_page_needs_nothing_else_and_allows_only_its_own_style():
    [game_log] = read_game_logs(SHEET)
    page = render(case_of(game_log, 4))
    [style] = re.findall("<style>(.*)</style>", page, re.DOTALL)
    assert f"default-src 'none'; style-src 'sha256-{b64encode(sha256(style.encode()).digest()).decode()}'" in page
    assert not re.search(r"<script|src=|href=|url\(|@import| style=", page)
