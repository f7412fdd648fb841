import pytest

from tests.support.cases import cases_of


@pytest.fixture
def editor(user):
    """The Data pane's editor, on a survey of twelve people."""
    survey = cases_of(
        age=[18, 22, 25, 31, 38, 44, 47, 52, 59, 63, 70, 81],
        vote=["Y", "N", "Y", "U", "Y", "NA", "N", "Y", "A", "Y", "N", ""],
        sex=["F", "M"] * 6,
        weight=[1.5, 0.5, 1, 2] * 3,
    )
    user.window.opener.add(survey)
    user.wait()
    return user.go("data").view.cases
