import pytest

from decklog.domain.intervals import student, wilson


@pytest.mark.parametrize(("freedom", "t"), [(1, 12.706), (5, 2.571), (60, 2.000), (80, 1.990), (1000, 1.962)])
def test_students_t_is_that_of_the_tables(freedom, t):
    assert student(freedom) == pytest.approx(t, abs=5e-4)


@pytest.mark.parametrize(
    ("hits", "size", "interval"), [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))]
)
def test_wilsons_interval_is_that_of_newcombes_examples(hits, size, interval):
    assert wilson(hits / size, size) == pytest.approx(interval, abs=5e-5)
