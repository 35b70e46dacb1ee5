from decklog.services.rendering.pages.race import MOST_LINES, ROW_HEIGHT, Runner, race


def ranked(*names):
    return [Runner(name, name, place) for place, name in enumerate(names, 1)]


def test_a_line_has_each_place_of_its_runner_and_ends_beside_the_name():
    level = [Runner("Ann", "Ann", 1), Runner("Bo", "Bo", 1), Runner("Di", "Di", None)]
    drawn = race([level, ranked("Cy", "Bo", "Ann")])
    dots = {line.name: [(dot.x, dot.y // ROW_HEIGHT, dot.place) for dot in line.dots] for line in drawn.lines}
    assert dots == {"Cy": [(75, 1, 1)], "Bo": [(25, 2, 1), (75, 2, 2)], "Ann": [(25, 1, 1), (75, 3, 3)]}
    assert (list(dots), drawn.height) == (["Cy", "Bo", "Ann"], 4 * ROW_HEIGHT)


def test_a_long_race_in_a_large_field_keeps_its_leaders_and_its_last_round():
    names = list(map(str, range(256)))
    drawn = race([ranked(*reversed(names))] * 29 + [ranked(*names)])
    assert list(drawn.columns) == [2, 6, 10, 14, 18, 22, 26, 30]
    assert [line.name for line in drawn.lines] == names[:MOST_LINES]
    assert (drawn.lines[0].dots[0].place, drawn.height) == (256, (MOST_LINES + 2) * ROW_HEIGHT)
