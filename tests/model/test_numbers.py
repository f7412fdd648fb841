from relentgui.model.numbers import format_p


def test_a_tiny_p_is_never_zero():
    assert format_p(-5000.3) == "5.0e-5001"
