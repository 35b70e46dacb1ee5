from decklog.cli.terminal import output


def test_wide_letters_take_two_cells():
    assert output.wrapped("李" * 50, "王 ") == ["王 " + "李" * 38, "   " + "李" * 12]
    assert output.wrapped(f"{'李' * 20} {'李' * 20}") == ["李" * 20] * 2


def test_combining_accents_take_none():
    assert output.wrapped("e\u0301" * 80) == ["e\u0301" * 80]


def test_columns_are_aligned_and_cut_by_cells(capsys):
    output.columns([("李", "a"), ("abc", "王" * 50)])
    assert capsys.readouterr().out.splitlines() == ["李   a", "abc  " + "王" * 37 + "…"]
