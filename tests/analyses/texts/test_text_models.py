import numpy as np

from relentgui.analyses.texts.text_models import MOST_KEPT, GeneratedText, SourceIndex, voice
from relentgui.files.examples import examples
from tests.support.texts import run, text


def test_order_nine_copies_its_source_and_order_two_does_not():
    story = examples()["english-sample"].read()
    originals = SourceIndex([story])
    source = story.render(story.codes)
    high, low = (run("generate", story, order=order).values["text"] for order in (9, 2))
    expected = np.convolve([high[i : i + 20] in source for i in range(981)], np.ones(20)) > 0
    assert (originals.copied(high) == expected).all()
    assert expected.mean() > 0.95
    assert not originals.copied(low).any()


def test_a_long_generated_text_keeps_its_end_in_the_same_memory():
    model = voice([text("abcdefg")], 1)
    generated = GeneratedText(model, model.law(1, 1), 1, "a")
    generated._size = 2 * MOST_KEPT - 5
    log = generated._log
    generated.write(4)
    generated.write(4)
    assert generated._log is log
    assert len(generated.last()) == MOST_KEPT
    assert "".join(generated.last(8)["symbol"]) == "bcdefgab"


def test_traps_end_the_records_of_a_generated_dataset():
    made = voice([text("ab")], 1).as_dataset(["***", "a", "b", "***", "***", "b", "***"], "made", "")
    assert (made.render(made.codes), made.starts.tolist()) == ("abb", [0, 2])
