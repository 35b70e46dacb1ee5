"""Tables with real cards: the players' score pads, and the director's desk."""

import random
import re
from collections import Counter

from playwright.sync_api import expect

from support.browser import NASTY, PHONE, downloaded, fits, lose_the_answer, open_tab, press, submit
from support.remote_tournament import RemoteTournament
from support.server import ok, until

FIRST_TABLE = {"round": 1, "table": 1}
SEATS = ("North", "East", "South", "West")
# Each hand with its scores and its victory points, counted by hand under the championship's rules.
HANDS = {
    "70:30":                          ((70, 30),    (2, 0)),
    "30:70, tichu North":             ((130, 70),   (2, 0)),
    "50:50":                          ((50, 50),    (1, 1)),
    "double East, lost tichu South":  ((-100, 100), (0, 3)),
    "-15:115":                        ((-15, 115),  (0, 2)),
    "0:100, lost tichu West":         ((0, 0),      (1, 1)),
    "double North, tichu South":      ((200, 0),    (3, 0)),
}  # fmt: skip


def enter_players(cup, names):
    cup.admit(cup.write("/entrants", {"entrants": [{"players": [name]} for name in names]}))


def evening(dee, players=4, **plan):
    cup = RemoteTournament(dee, "tichu", 0, {"hands": 4}, system="individual", real=True, **plan)
    enter_players(cup, [f"Alexandra Oberhausen{number}" for number in range(players)])
    return cup


def seated(cup, fixture):
    return [cup.people[seat["id"]] for seat in cup.get("/pad", **fixture)["seats"]]


def written(cup, fixture=FIRST_TABLE):
    return [hand["written"] for hand in cup.get("/pad", **fixture)["hands"]]


def stop_time(page):
    """A form then waits for the host's answer, however slow the machine is, and nothing scrolls by itself."""
    page.clock.install(time="2030-01-01")
    page.clock.pause_at("2030-01-02")
    page.reload()
    return page


def let_follow(page, cup):
    """A page opens its stream after a short wait, which never ends while its time stands still."""
    opened = []
    page.on("request", lambda request: "/v1/stream" in request.url and cup.id in request.url and opened.append(request))
    until(lambda: page.clock.run_for(50) or opened)


def tap_in(editor, hand, names):
    """Fills in a hand as a player would. `names` are by seat."""
    outcome, *calls = hand.split(", ")
    if outcome.startswith("double"):
        editor.get_by_role("button", name=f"Double win: {names[SEATS.index(outcome.split()[1])]} &").click()
    else:
        editor.get_by_label("Card points of").first.fill(outcome.split(":")[0])
    for call in calls:
        press(editor, f"Tichu {'lost' if 'lost' in call else 'made'}: {names[SEATS.index(call.split()[-1])]}")


def enter_hand(phone, number, hand, names):
    press(phone, f"Enter hand {number}")
    tap_in(phone.get_by_role("dialog"), hand, names)
    submit(phone, "Save")


def write_down(cup, fixture, hands, confirm=True):
    north, east, *_ = seated(cup, fixture)
    for number, hand in enumerate(hands, 1):
        pad = cup.write("/pad/hands", {"fixture": fixture, "number": number, "hand": hand}, by=north)["pad"]
    if confirm:
        cup.write("/pad/answers", {"fixture": fixture, "agrees": True, "seen": pad["version"]}, by=east)


def play_on_phones(visit, server, cup, names, hands):
    """Table 1 of round 1 mistypes its first hand, tries an impossible one, and corrects both."""
    north, east, *_ = seated(cup, FIRST_TABLE)
    writer = stop_time(visit(server.url, "/", north, viewport=PHONE))
    writer.get_by_role("link", name="Find your table").click()
    let_follow(writer, cup)
    checker = visit(server.url, f"/tournaments/{cup.id}", east, viewport=PHONE)
    press(writer, "Enter hand 1")
    expect(writer.get_by_role("button", name="Grand")).to_have_count(0)
    tap_in(writer, "33:67", names)
    press(writer, "Save")
    expect(writer.get_by_role("dialog")).to_contain_text("Card points are multiples of 5")
    assert fits(writer)
    tap_in(writer, "35:65", names)
    submit(writer, "Save")
    expect(checker.get_by_role("table", name="Score pad")).to_contain_text("35:65")
    press(checker, "Confirm")
    expect(checker.get_by_role("dialog")).to_contain_text("Hands are missing")
    submit(checker, "Cancel")
    press(checker, "Correct: hand 1")
    tap_in(checker, hands[0], names)
    submit(checker, "Save")
    expect(writer.get_by_role("table", name="Score pad")).to_contain_text(hands[0])
    for number, hand in enumerate(hands[1:], 2):
        enter_hand(writer, number, hand, names)
    expect(writer.get_by_text(f"It counts once {names[1]} or {names[3]} confirms")).to_be_visible()
    expect(checker.locator(".total td")).to_have_text(["Total", "150, victory points: 5", "250, victory points: 4"])
    expect(checker.get_by_role("button", name="Confirm")).to_be_in_viewport()
    assert fits(checker)
    press(checker, "Confirm")
    expect(writer.get_by_text("This result counts")).to_be_visible()
    writer.close(), checker.close()


def disagree_and_overrule(visit, server, cup, desk, fixture, names, hands):
    write_down(cup, fixture, [*hands[:3], "95:5"], confirm=False)
    phone = visit(server.url, f"/tournaments/{cup.id}", seated(cup, fixture)[3], viewport=PHONE)
    expect(desk.get_by_text(f"Waiting for {names[1]} or {names[3]} to confirm")).to_be_visible()
    press(phone, "Disagree")
    submit(phone, "Tell the director")
    expect(desk.get_by_role("list", name="Unfinished tables")).to_contain_text(f"Not agreed by {names[3]}")
    press(desk, "Enter result: Round {round}, table {table}".format(**fixture))
    last = desk.get_by_role("group", name="Hand 4")
    last.get_by_text("95:5").click()
    tap_in(last, hands[3], names)
    submit(desk, "Save the result", warned=True)
    expect(phone.get_by_text("This result counts")).to_be_visible()
    phone.close()


def test_fourteen_players_play_an_evening_under_the_championships_rules(server, dee, visit, tmp_path):
    visit.allowed += ["422", "409"]
    desk = visit(server.url, "/tournaments", dee)
    press(desk, "New tournament")
    desk.get_by_label("Title").fill("Friday")
    desk.get_by_label("Championship rules").check()
    desk.get_by_text("Change these settings").click()
    desk.get_by_label("Rounds").fill("4")
    submit(desk, "Create")
    expect(desk.get_by_role("heading", name="No entrants")).to_be_visible()
    cup = RemoteTournament.existing(dee, desk.url.split("/")[-2])
    assert {"hands": 4, "grand": "no", "double_win": 100, "last_dragon": "keep"}.items() <= cup.get()["options"].items()
    present = [NASTY, *["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lu"]]
    enter_players(cup, present)
    rng, victories, scores = random.Random(15), Counter(), Counter()

    for number in range(1, 5):
        if number == 2:
            open_tab(desk, "Entrants")
            press(desk, "Add an entrant")
            desk.get_by_role("textbox", name="Name").fill("Max")
            submit(desk, "Enter")
            slips = desk.evaluate(f"() => JSON.parse(sessionStorage['decklog.slips.{cup.id}'])")
            cup.admit({"people": slips})
            present.append("Max")
        if number == 4:
            open_tab(desk, "Entrants")
            press(desk, "Withdraw: Ann")
            submit(desk, "Withdraw")
            present.remove("Ann")
        open_tab(desk, "Director")
        press(desk, f"Pair round {number}")
        submit(desk, "Publish")
        tables = cup.tables(number)
        sitting_out = set(present).difference(*(table["seats"] for table in tables))
        assert len(sitting_out) == len(present) - 12
        victories.update(dict.fromkeys(sitting_out, 4))
        scores.update(dict.fromkeys(sitting_out, 200))
        for table in tables:
            fixture, names = {"round": number, "table": table["table"]}, table["seats"]
            hands = rng.choices(list(HANDS), k=4)
            if fixture == FIRST_TABLE:
                hands = list(HANDS)[:4]
                play_on_phones(visit, server, cup, names, hands)
            elif fixture == {"round": 2, "table": 3}:
                disagree_and_overrule(visit, server, cup, desk, fixture, names, hands)
            else:
                write_down(cup, fixture, hands)
            assert written(cup, fixture) == hands
            for seat, name in enumerate(names):
                scores[name] += sum(HANDS[hand][0][seat % 2] for hand in hands)
                victories[name] += sum(HANDS[hand][1][seat % 2] for hand in hands)

    press(desk, "Close the tournament")
    submit(desk, "Close for good")
    open_tab(desk, "Standings")
    expect(desk.get_by_role("heading", name="Final standings")).to_be_visible()
    first_lines = "rows => rows.map((row) => [...row.cells].map((cell) => cell.innerText.split('\\n')[0]))"
    rows = desk.get_by_role("table", name="Standings").locator("tbody tr")
    names = rows.locator(".name > span:first-child").all_inner_texts()
    shown = [[int(re.findall(r"-?\d+", row[n])[0]) for n in (0, 2, 3)] for row in rows.evaluate_all(first_lines)]
    count = {name: (victories[name], scores[name]) for name in [*present, "Ann"]}
    places = {name: 1 + sum(other > own for other in count.values()) for name, own in count.items()}
    assert dict(zip(names, shown, strict=True)) == {name: [places[name], *count[name]] for name in count}
    bundle = downloaded(desk, "Download the bundle", tmp_path / "friday.zip")
    audit = server.run("audit", bundle, "--key", downloaded(desk, "Download the host's key", tmp_path / "host.pub"))
    assert audit.returncode == 0, audit.stdout + audit.stderr


def test_a_failing_connection_loses_no_hand_and_doubles_none(server, dee, visit):
    visit.allowed += ["ERR_FAILED", "409"]
    cup = evening(dee)
    names = cup.pair()[0]["seats"]
    north, east, *_ = seated(cup, FIRST_TABLE)
    phone = visit(server.url, f"/tournaments/{cup.id}", north, viewport=PHONE)

    phone.route("**/pad/hands", lambda route: route.abort())
    enter_hand(phone, 1, "70:30", names)
    enter_hand(phone, 2, "70:30", names)
    phone.reload()
    expect(phone.get_by_text("Sending…")).to_have_count(2)
    assert written(cup) == []

    phone.route("**/pad/hands", lose_the_answer, times=2)
    expect(phone.get_by_role("table", name="Score pad")).to_contain_text("70:30")
    enter_hand(phone, 3, "50:50", names)
    for number, hand in ((2, "70:30"), (3, "45:55")):
        cup.write("/pad/hands", {"fixture": FIRST_TABLE, "number": number, "hand": hand}, by=east)
    phone.unroute_all(behavior="wait")
    expect(phone.get_by_text("Hand 3: 50:50. Hand 3 has been entered already")).to_be_visible()
    assert written(cup) == ["70:30", "70:30", "45:55"]
    assert sum("number" in step["events"][0] for step in cup.get("/steps")) == 3

    press(phone, "Edit it")
    submit(phone, "Save")
    expect(phone.get_by_text(re.compile("Not entered|Sending"))).to_have_count(0)
    assert written(cup) == ["70:30", "70:30", "50:50"]
    press(phone, "Remove hand 3")
    submit(phone, "Remove")
    expect(phone.get_by_role("button", name="Remove hand 2")).to_be_visible()
    assert written(cup) == ["70:30", "70:30"]


def test_two_players_enter_totals_and_a_correction_keeps_the_winner_and_the_forfeit(server, dee, visit):
    cup = RemoteTournament(dee, "shanghaien", entrants=2, real=True)
    cup.pair()
    first, second = seated(cup, FIRST_TABLE)
    phone = visit(server.url, f"/tournaments/{cup.id}", first, viewport=PHONE)

    def fill_scores(page, score):
        for side in range(2):
            page.get_by_label("Score of").nth(side).fill(score)

    def result():
        return cup.tables(1)[0]["legs"][0]["told"]

    press(phone, "Enter the totals")
    fill_scores(phone, "20")
    phone.get_by_label("If the scores are equal").select_option("1")
    submit(phone, "Save")
    expect(phone.get_by_text("made the last entry")).to_be_visible()
    seen = cup.get("/pad", **FIRST_TABLE)["version"]
    cup.write("/pad/answers", {"fixture": FIRST_TABLE, "agrees": True, "seen": seen}, by=second)
    expect(phone.get_by_text("won the tie. This result counts")).to_be_visible()

    desk = visit(server.url, f"/tournaments/{cup.id}/pairings", dee)
    press(desk, "Correct: Round 1, table 1")
    fill_scores(desk, "21")
    for way in ("forfeit", "totals"):
        desk.locator("select[name=way]").select_option(way)
    visit.allowed.append("409")
    submit(desk, "Save the result", warned=True)
    assert result() == "0–1 (21 to 21)"
    cup.write("/reports", {"fixture": FIRST_TABLE, "forfeit": True, "winner": 1})
    press(desk, "Correct: Round 1, table 1")
    submit(desk, "Save the result")
    assert result() == "0–1 by forfeit"
    press(desk, "Take back: Round 1, table 1")
    submit(desk, "Take back", warned=True)
    assert cup.tables(1)[0]["legs"][0]["result"] is None


def test_the_director_prints_sheets_names_the_absent_and_enters_odd_totals_anyway(server, dee, visit):
    visit.allowed.append("409")
    cup = evening(dee, players=9, scoring="game-points")
    desk = visit(server.url, f"/tournaments/{cup.id}/desk", dee)
    press(desk, "Pair by hand")
    desk.get_by_label("A table on each line").fill("1 2 3 4\n5 6 7 8")
    press(desk, "Preview")
    expect(desk.get_by_role("table", name="Preview")).to_contain_text("outAlexandra Oberhausen8")
    submit(desk, "Publish")

    press(desk, "Enter result: Round 1, table 1")
    desk.locator("select[name=way]").select_option("forfeit")
    desk.get_by_role("checkbox", name="Oberhausen1").check()
    submit(desk, "Save the result")
    press(desk, "Enter result: Round 1, table 2")
    desk.locator("select[name=way]").select_option("totals")
    for side, score in enumerate(("255", "140")):
        desk.get_by_label("Score of").nth(side).fill(score)
    press(desk, "Save the result")
    desk.get_by_label("Enter these totals anyway").check()
    submit(desk, "Save the result")
    points = {row["entrant"]: row["points"] for row in cup.get("/standings")["standings"]}
    assert [points[entrant] for entrant in range(1, 10)] == [200, 0, 200, 200, 255, 255, 140, 140, 200]

    open_tab(desk, "Pairings")
    desk.get_by_role("link", name="Score sheets").click()
    desk.emulate_media(media="print")
    sheet = desk.get_by_role("region", name="Round 1, table 2")
    expect(sheet).to_contain_text("North: Alexandra Oberhausen4 · East: Alexandra Oberhausen6")
    expect(sheet.get_by_role("rowheader")).to_have_text(["1", "2", "3", "4", "Total", "Signed"])


def test_the_desk_follows_a_duplicate_table_from_board_to_board(server, dee, visit):
    cup = RemoteTournament(dee, "tichu", system="duplicate", boards=2, real=True)
    names = cup.pair()[0]["seats"]
    desk = visit(server.url, f"/tournaments/{cup.id}/desk", dee)
    press(desk, "Enter result: Round 1, table 1, board 1")
    tap_in(desk.get_by_role("dialog"), "30:70, tichu North", names)
    submit(desk, "Save the result")
    expect(desk.get_by_text("board 2 of 2")).to_have_count(1)
    press(desk, "See board 1: table 1")
    expect(desk.get_by_role("dialog")).to_contain_text(f"30:70, tichu {names[0]}")


def test_a_knockouts_decider_has_one_hand_on_its_sheet(server, dee, visit):
    cup = RemoteTournament(dee, "tichu", 2, {"hands": 2}, system="knockout", real=True)
    cup.pair()
    cup.write("/reports", {"fixture": FIRST_TABLE, "hands": ["70:30", "30:70"]})
    sheets = visit(server.url, f"/tournaments/{cup.id}/sheets", dee).locator(".score-sheets section")
    expect(sheets.first.get_by_role("rowheader")).to_have_text(["1", "2", "Total", "Signed"])
    expect(sheets.last.get_by_role("rowheader")).to_have_text(["1", "Total", "Signed"])


def test_the_projector_shows_the_timer_and_keeps_its_place_when_a_result_comes(server, dee, visit):
    cup = evening(dee, players=60, scoring="victory-points", round_time=3000)
    cup.pair()
    wall = stop_time(visit(server.url, f"/tournaments/{cup.id}/projector"))
    let_follow(wall, cup)
    expect(wall.get_by_role("timer")).to_have_text(re.compile(r"^(4\d|50):\d\d left$"))
    halves = wall.locator(".halves > section")
    halves.evaluate_all("halves => halves.forEach((half) => (half.scrollTop = 300))")
    write_down(cup, FIRST_TABLE, list(HANDS)[:4])
    expect(wall.get_by_role("table", name="Pairings")).to_contain_text("5–4")
    assert halves.evaluate_all("halves => halves.map((half) => half.scrollTop)") == [300, 300]
    wall.clock.fast_forward("50:00")
    expect(wall.get_by_role("timer")).to_have_text("Time is up")
    wall.clock.resume()
    ok(dee.request("PUT", f"{cup.path}/paused", {"paused": True}))
    expect(wall.get_by_role("timer")).to_contain_text("left, paused")
