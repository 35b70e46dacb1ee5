import pytest

from decklog.domain.formats.close_names import CloseNames

CLOSE = [
    ("Zoë Müller", "Zoe Muller"), ("Zoë Müller", "ZOE MUELLER"), ("Jürgen Groß", "Juergen Gross"), ("Jörg", "Joerg"),
    ("Søren Ågård", "Soeren Aagaard"), ("Łukasz Wójcik", "Lukasz Wojcik"), ("Nguyễn Văn Đức", "Duc Nguyen Van"),
    ("Ann Berg", "Berg, Ann"), ("Ann Berg", "Ann Breg"), ("Ann Berg", "Anne Berg"), ("Ann Berg", "Ann Burg"),
    ("Ann Berg", "AnnBerg"), ("Ann Berg", "Berg, Anne"), ("Ann Berg", "A. Berg"), ("Ann Berg", "Ann B."),
    ("Ann Berg", "Ann Marie Berg"), ("Ann Berg", "Ann Berg-Lund"), ("Sean O'Neil", "Seán ONeill"), ("Anna", "Ana"),
    ("Katrin Vogel", "Catrin Vogel"), ("Philipp", "Phillip"), ("Michael", "Micheal"), ("Νίκος", "ΝΙΚΟΣ"),
    ("Hans Müller", "Hans Mülelr"), ("Hans Müller", "Hans Mueler"), ("Jean-Luc Roy", "Jean Luc Roy"),
]  # fmt: skip
APART = [
    ("Ann", "Jan"), ("Ann Berg", "Jan Berg"), ("Tim Berg", "Tom Berg"), ("Jana Roth", "Dana Roth"), ("Lena", "Lina"),
    ("Ann Berg", "Anton Berg"), ("Ann Berg", "Ann Lund"), ("Ann Berg", "Anne Burg"), ("Ann", "Ann Berg"),
    ("Anna B.", "Anna K."), ("Li Wei", "Li Lei"), ("Kim Min", "Kim Jin"), ("王伟", "王芳"), ("かな", "がな"),
    ("Player 11", "Player 1"), ("Player 1a", "Player 1b"), ("Table 1024", "Table 1042"), ("Bo", "Jo"), ("-", "."),
]  # fmt: skip


def close(one, other):
    return CloseNames({"id": one}).to(other) == {"id"}


@pytest.mark.parametrize(("pairs", "expected"), [(CLOSE, True), (APART, False)])
def test_another_spelling_is_close_and_another_name_is_not(pairs, expected):
    assert [(a, b) for a, b in pairs if (close(a, b), close(b, a)) != (expected, expected)] == []


def test_an_initial_finds_everybody_whom_it_fits():
    assert CloseNames({"1": "Ann Berg", "2": "Anton Berg", "3": "Bo Berg"}).to("A Berg") == {"1", "2"}
