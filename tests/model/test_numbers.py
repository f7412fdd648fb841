import math

import pytest

from relentgui.model.numbers import Number, Unit, format_p, format_probability, nats, p_equals, render


def test_a_tiny_probability_is_never_zero():
    assert format_probability(-5000.3) == "5.0 × 10⁻⁵⁰⁰¹"


@pytest.mark.parametrize(
    ("log10_p", "text"),
    [(-1, "p = 0.1"), (-14.5, "p = 3.2 × 10⁻¹⁵"), (-460832139.07, "p < 10⁻¹⁵"), (-math.inf, "p = 0")],
)
def test_a_p_stops_where_its_digits_mean_nothing(log10_p, text):
    assert p_equals(log10_p) == text
    assert text.endswith(format_p(log10_p))


def test_one_bit_is_singular():
    assert render(nats(math.log(2)), "bits") == "1 bit"
    assert render(nats(math.log(4)), "bits") == "2 bits"


def test_rounding_noise_reads_0_but_a_small_measurement_does_not():
    assert render(nats(1.874e-30)) == "0 nats"
    assert render(Number(-1e-13, Unit.STATISTIC)) == "0.000"
    assert render(Number(3.2e-17)) == "3.2 × 10⁻¹⁷"
