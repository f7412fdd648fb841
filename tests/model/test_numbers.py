import pytest

from relentgui.errors import Refusal
from relentgui.model.number_parsing import parse_number, parse_numbers
from relentgui.model.numbers import format_p


@pytest.mark.parametrize("text", ["0.25", "0,25", "1/4", "25%", " 2.5e-1 "])
def test_a_quarter_as_people_type_it(text):
    assert parse_number(text) == 0.25


@pytest.mark.parametrize("text", ["", "nan", "inf", "1/0", "one"])
def test_what_is_not_a_finite_number_is_refused(text):
    with pytest.raises(Refusal):
        parse_number(text)


@pytest.mark.parametrize("text", ["1.5,2,3", "1.5, 2, 3", "1,5; 2; 3", "1,5 2 3", "(1.5 2 3)"])
def test_a_list_as_people_type_it(text):
    assert parse_numbers(text) == [1.5, 2, 3]


def test_a_tiny_p_is_never_zero():
    assert format_p(-5000.3) == "5.0e-5001"
