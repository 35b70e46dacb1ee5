import pytest

from decklog.domain.rules.options import Number, configure


@pytest.mark.parametrize(("value", "told"), [("1", "not the text '1'."), (0, "not '0'."), ("many", "not 'many'.")])
def test_a_number_that_came_as_text_is_told_apart_from_one_out_of_range(value, told):
    assert configure([Number("hands", None, 1, 9)], {"hands": value}).reason.endswith(told)
