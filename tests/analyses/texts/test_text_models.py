import numpy as np

from relentgui.analyses.texts.generated_text import MOST_KEPT, GeneratedText, SourceIndex
from relentgui.analyses.texts.text_models import ModelRecipe, can_mix, text_model
from relentgui.files.examples import examples
from tests.support.texts import run, text


def test_order_nine_copies_its_source_and_order_two_does_not():
    story = examples()["english-sample"].read()
    index = SourceIndex([story])
    source = story.render(story.codes)
    high, low = (run("generate", story, order=order).values["text"] for order in (9, 2))
    expected = np.convolve([high[i : i + 20] in source for i in range(981)], np.ones(20)) > 0
    assert (index.copied(high) == expected).all()
    assert expected.mean() > 0.95
    assert not index.copied(low).any()


def test_a_long_generated_text_keeps_its_end_in_the_same_memory():
    model = text_model(ModelRecipe((text("abcdefg"),), 1))
    generated = GeneratedText(model, model.law(1, 1), 1, "a")
    generated._size = 2 * MOST_KEPT - 5
    log = generated._log
    generated.write(4)
    generated.write(4)
    assert generated._log is log
    assert len(generated.last()) == MOST_KEPT
    assert "".join(generated.last(8)["symbol"]) == "bcdefgab"


def test_traps_end_the_records_of_a_generated_dataset():
    made = text_model(ModelRecipe((text("ab"),), 1)).as_dataset(["***", "a", "b", "***", "***", "b", "***"], "made", "")
    assert (made.render(made.codes), made.starts.tolist()) == ("abb", [0, 2])


def test_only_texts_that_are_mostly_in_the_same_symbols_can_mix():
    english = text("the cat sat on the mat")
    assert can_mix(english, text("le chat est sot"), 3)
    assert not can_mix(english, text("le chat"), 7)
    assert not can_mix(english, text("кот на ковре a"), 1)
    assert not can_mix(english, text(["the", "cat"], separator=" ", alphabet="words"), 1)


def test_a_step_back_stops_at_the_prompt():
    model = text_model(ModelRecipe((text("abcdefg"),), 1))
    generated = GeneratedText(model, model.law(1, 1), 1, "a")
    generated.choose("e")
    generated.write(1)
    assert generated.text == "aef"
    for _ in range(5):
        generated.step_back()
    generated.write(2)
    assert generated.text == "abc"
