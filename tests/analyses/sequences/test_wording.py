import pytest

from relentgui.analyses.sequences.wording import gram_label


@pytest.mark.parametrize(
    ("gram", "label"),
    [("a b", "a␣b"), ("في", "في"), (" في", "\u200f␣في\u200f"), ("ि ह", "◌ि␣ह"), ("人权", "人权")],
)
def test_a_gram_reads_rightly_on_its_own(gram, label):
    assert gram_label(gram, "") == label
