import pytest

from relentgui.errors import Refusal
from relentgui.model.number_parsing import parse_labels, parse_number, parse_numbers
from relentgui.model.options import AvailableData, IntegerOption, RealOption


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


@pytest.mark.parametrize(
    ("text", "value"),
    [("1,234.5", 1234.5), ("1.234,5", 1234.5), ("1 000", 1000), ("1,000,000", 1e6), ("0,125", 0.125), ("1.250", 1.25)],
)
def test_a_number_with_one_reading(text, value):
    assert parse_number(text) == value


def test_a_comma_before_three_digits_is_thousands_in_a_whole_number_and_is_refused_in_a_real_one():
    whole = IntegerOption("Draws", 1, help="")
    assert whole.read("1,000", AvailableData()) == whole.read("1.000", AvailableData()) == 1000
    with pytest.raises(Refusal, match=r"ambiguous.*Type 1000 or 1\."):
        RealOption("Strength", 1.0, help="").read("1,000", AvailableData())


def test_a_decimal_comma_settles_the_rest_of_its_list():
    assert parse_numbers("0,5; 1,250") == [0.5, 1.25]
    with pytest.raises(Refusal, match="ambiguous"):
        parse_numbers("500; 1,250")


def test_labels_are_read_together():
    assert parse_labels(["500", "1,250"]) == [500, 1250]
    assert parse_labels(["1", "1,125", "1,250"]) == [1, 1.125, 1.25]
    assert parse_labels(["0,5", "1,250"]) == parse_labels(["0.5", "1.250"]) == [0.5, 1.25]
