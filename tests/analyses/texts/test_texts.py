import json
import math
from importlib.resources import files

import numpy as np
import pytest

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.analyses.sequences import markov_order
from relentgui.analyses.sequences.requirements import gram_label
from relentgui.analyses.texts.text_models import MOST_KEPT, GeneratedText, SourceIndex, voice
from relentgui.cli import printing
from relentgui.errors import Refusal
from relentgui.files.examples import examples
from relentgui.maths.sequences import grams, windows
from relentgui.maths.sequences.grams import GramCounts
from relentgui.maths.significance import shuffling
from relentgui.model.analysis import Request
from relentgui.model.data import texts
from relentgui.model.data.alphabets import as_words, harmonised, read_phrase
from relentgui.model.data.texts import Grams, Text
from relentgui.model.options import AvailableData
from relentgui.model.report.blocks import Grid, Offer, walk
from tests.support.authors import write_papers

EXAMPLES = files("relentgui.resources") / "examples"
RAIN, STORY = EXAMPLES / "alofi-rain.csv", EXAMPLES / "english-sample.txt"


def text(*records, name="text", **fields):
    symbols = tuple(dict.fromkeys(symbol for record in records for symbol in record))
    codes = np.array([symbols.index(symbol) for record in records for symbol in record], dtype=np.uint8)
    return Text(name=name, symbols=symbols, codes=codes, starts=np.cumsum([0, *map(len, records[:-1])]), **fields)


def run(analysis, dataset, preview=None, **options):
    others = {f"{k}{i}": d for k, v in options.items() if isinstance(v, list) for i, d in enumerate(v)}
    stored = {k: [f"{k}{i}" for i in range(len(v))] if isinstance(v, list) else str(v) for k, v in options.items()}
    return Request(CATALOGUE[analysis], AvailableData(dataset, others), stored).run(preview=preview)


def simulated(**options):
    return next(block.dataset for block in run("simulate-sequence", None, **options).blocks if isinstance(block, Offer))


def test_rain_agrees_with_r(values):
    """R 4.2: loglin on the tables of (r+1)-grams."""
    found = values("markov-order", RAIN, "--max-order", 3)
    assert found["g2"] == pytest.approx([192.07358706778575, 25.83701990888122, 39.062993498715244])
    assert found["df_nominal"] == [4, 12, 36]
    entropies = [1.0382508178584882, 1.9881532019005828, 2.9257079649775353, 3.8454585790437767]
    assert values("entropy-rate", RAIN, "--max-order", 3)["block_entropies"] == pytest.approx(entropies)


def test_the_scan_finds_lag_three_past_two_acceptances_and_shows_statistics_first():
    previews = []
    found = run("markov-order", simulated(process="lagged"), previews.append, null_order=0).values
    assert (found["order"], found["at_least"], found["bic_order"]) == (3, False, 3) and min(found["p"][:2]) > 0.01
    assert found["nested_df_nominal"] == 31 and found["nested_p"] < 0.01
    assert "order" not in previews[0].values and any(isinstance(block, Grid) for block in previews[0].blocks)


def test_the_scan_goes_on_while_its_last_order_stands_out():
    rng = np.random.default_rng(1)
    codes = rng.integers(4, size=3000)
    for place in np.flatnonzero(rng.random(2997) < 0.4):
        codes[place + 3] = codes[place]
    found = run("markov-order", text("".join("acgt"[code] for code in codes))).values
    assert (found["order"], found["at_least"], len(found["p"])) == (3, False, 4)


def test_prose_has_at_least_the_highest_order_that_its_counts_allow():
    assert "at least 3" in run("markov-order", examples()["declaration-latin"].read()).verdict.sentence


def test_the_entropy_rate_of_a_simulated_chain_is_near_the_true_one():
    true = 0.75 * -(0.9 * math.log(0.9) + 0.1 * math.log(0.1)) + 0.25 * -(0.3 * math.log(0.3) + 0.7 * math.log(0.7))
    assert run("simulate-sequence", None).values["entropy_rate"] == pytest.approx(true)
    found = run("entropy-rate", simulated(length=100_000)).values
    assert [found["entropy_rate"], found["first_order_rate"]] == pytest.approx([true, true], abs=0.006)
    assert sorted(found["stationary"]) == pytest.approx([0.25, 0.75], abs=0.01)


def test_a_state_that_is_never_left_has_a_row_of_zeros():
    found = run("entropy-rate", text("aabz", "abz")).values
    assert found["transition_matrix"] == pytest.approx(np.array([[1 / 3, 2 / 3, 0], [0, 0, 1], [0, 0, 0]]))


def test_kappa_and_the_test_by_hand():
    found = run("compare-texts", text("aaab"), second=[text("bbabab")], order=0).values
    f, g = np.array([3, 1]) / 4, np.array([2, 4]) / 6
    assert found["kappa_plug_in"] == pytest.approx([f @ np.log(f / g), g @ np.log(g / f)])
    assert found["g2"] == pytest.approx(2 * (4 * f @ np.log(2 * f) + 6 * g @ np.log(2 * g)))


def test_two_draws_of_one_chain_are_alike_and_two_languages_are_not():
    assert not run("compare-texts", simulated(seed=1), second=[simulated(seed=2)], order=1).values["rejected"]
    english, french = (examples()[f"declaration-{name}"].read() for name in ("english", "french"))
    found = run("compare-texts", english, second=[french]).values
    assert found["rejected"] and found["kappa_plug_in"] == [math.inf] * 2 and 10 < found["symbols_needed"] < 60
    assert found["chernoff_rate"] < min(found["kappa"])


def test_accents_kept_in_one_text_do_not_tell_it_from_one_that_lost_them():
    (kept, lost), note = harmonised([text("l été à"), text("l'ete - a", alphabet="latin29")], "second")
    assert kept.render(kept.codes) == lost.render(lost.codes) == "l ete a" and note


@pytest.mark.parametrize("analysis", ["generate", "compare-texts"])
def test_words_and_letters_do_not_mix(analysis):
    with pytest.raises(Refusal, match="as words"):
        run(analysis, text("a b a b"), second=[text(["a", "b"] * 4, separator=" ", alphabet="words")], order=1)


def test_texts_are_mixed_by_their_symbols_and_not_by_their_codes():
    written = run("generate", text("abc" * 5), second=[text("cxa" * 5)], order=1, length=500).values["text"]
    assert {written[i : i + 2] for i in range(499)} == {"ab", "bc", "ca", "cx", "xa", "ac"}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"order": 6}, "too short for order 6"),
        ({"second": [text("xyzxyz")]}, "no symbol in common"),
        ({"second": [text("cbacba")], "mixture": "multiplicative"}, "no 4-gram in common"),
        ({"side_by_side": "weight"}, "second text"),
        ({"side_by_side": "beta", "values": "1, 0"}, "too small"),
    ],
)
def test_what_cannot_be_generated_is_explained(options, cause):
    with pytest.raises(Refusal, match=cause):
        run("generate", text("abcabc"), **options)


def test_a_prompt_is_spelt_as_the_text_is_and_an_unseen_one_is_explained():
    story = examples()["english-sample"].read()
    assert (
        run("generate", story, order=9, prompt="The Kéeper, laugh", length=7).values["text"]
        == "the keeper laughed when"
    )
    assert "“zzq” never occurs" in printing.as_text(run("generate", story, prompt="zzq"), "nats")
    assert read_phrase("The cat, sat", {"the", "cat"}, " ") == ["the", "cat", "sat"]


def test_order_nine_copies_its_source_and_order_two_does_not():
    story = examples()["english-sample"].read()
    originals, source = SourceIndex([story]), story.render(story.codes)
    high, low = (run("generate", story, order=order).values["text"] for order in (9, 2))
    expected = np.convolve([high[i : i + 20] in source for i in range(981)], np.ones(20)) > 0
    assert (originals.copied(high) == expected).all() and expected.mean() > 0.95
    assert not originals.copied(low).any()


def test_a_long_performance_keeps_its_end_in_the_same_memory():
    speaker = voice([text("abcdefg")], 1)
    playing = GeneratedText(speaker, speaker.law(1, 1, False), 1, "a")
    playing._size = 2 * MOST_KEPT - 5
    log = playing._log
    playing.write(4)
    playing.write(4)
    assert playing._log is log and len(playing.last()) == MOST_KEPT and "".join(playing.last(8)["symbol"]) == "bcdefgab"


def test_traps_end_the_records_of_a_generated_dataset():
    made = voice([text("ab")], 1).as_dataset(["***", "a", "b", "***", "***", "b", "***"], "made", "")
    assert (made.render(made.codes), made.starts.tolist()) == ("abb", [0, 2])


def test_words_are_found_across_chunks_and_never_across_records():
    words = as_words(text("abc de " * 10_000 + "ab", "c de"))
    assert (words.symbols, words.length, words.starts.tolist()) == (("abc", "de", "ab", "c"), 20_003, [0, 20_001])


def test_the_smaller_author_gets_their_papers_by_the_word_that_marks_them(tmp_path, values, command):
    write_papers(tmp_path)
    arguments = [*sorted(tmp_path.glob("disputed*")), *(f"--candidate={tmp_path / n}.txt" for n in ("long", "short"))]
    found = values("attribute", *arguments)
    assert (found["best"], found["evidence"]) == (["short", "short", "long"], "words") and found["accuracy"] > 0.9
    assert values("attribute", *arguments, "--evidence", "symbols")["best"] == found["best"]
    assert values("attribute", tmp_path)["best"] == found["best"]
    printed = command("run", "attribute", *arguments)[1]
    words = {tuple(line.split()[:3]) for line in printed.partition("Deciding words")[2].splitlines()[2:4]}
    assert words == {("upon", "short", "rare"), ("whilst", "short", "frequent")} and "[whilst]" in printed


def test_the_seed_of_the_thinning_hardly_moves_a_lead(tmp_path, values):
    write_papers(tmp_path)
    leads = np.array([values("attribute", tmp_path, "--seed", seed)["lead"] for seed in (1, 2, 3)])
    assert np.ptp(leads, axis=0).max() < 8


def _second_order(length):
    """200 symbols, each of which is the sum of the last two half of the time. Its tables are very sparse."""
    rng = np.random.default_rng(1)
    codes = rng.integers(200, size=length)
    for place in np.flatnonzero(rng.random(length - 2) < 0.5):
        codes[place + 2] = (codes[place] + codes[place + 1]) % 200
    return text([chr(0x4E00 + code) for code in codes])


def test_a_sparse_text_too_long_to_shuffle_whole_still_gets_its_order(monkeypatch):
    monkeypatch.setattr(shuffling, "MOST_SHUFFLED", 4000)
    monkeypatch.setattr(shuffling, "_FREE_COST", 0)
    report = run("markov-order", _second_order(30_000))
    assert (report.values["order"], report.values["p_method"]) == (2, "permutation")
    assert "takes a random" in printing.as_text(report, "nats")


@pytest.mark.parametrize(("module", "limit"), [(grams, "MOST_GRAMS"), (markov_order, "_MOST_SCANNED")])
def test_the_default_scan_ends_where_the_grams_are_too_many(monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 20)
    report = run("markov-order", simulated(process="lagged"))
    assert (report.values["order"], report.values["at_least"]) == (3, True)
    assert "ends at order 3" in printing.as_text(report, "nats")


def test_a_long_text_of_a_large_alphabet_keeps_to_the_orders_that_pack(monkeypatch):
    monkeypatch.setattr(texts, "_LONG", 100)
    monkeypatch.setattr(windows, "MOST_RANKED", 100)
    chinese = Text(name="long", symbols=tuple(chr(0x4E00 + code) for code in range(9000)), codes=np.arange(9000))
    assert len(run("entropy-rate", chinese).values["block_entropies"]) == 4
    with pytest.raises(Refusal, match="Lower the order"):
        run("entropy-rate", chinese, max_order=4)


@pytest.mark.parametrize(
    ("gram", "label"),
    [("a b", "a␣b"), ("في", "في"), (" في", "\u200f␣في\u200f"), ("ि ह", "◌ि␣ह"), ("人权", "人权")],
)
def test_a_gram_reads_rightly_on_its_own(gram, label):
    assert gram_label(gram, "") == label


def test_a_larger_sample_of_the_same_source_does_not_win_by_its_size():
    rng = np.random.default_rng(1)
    matrix = rng.dirichlet([0.2] * 20, (20, 20))

    def sample(length, name="text"):
        codes = [0, 0]
        for u in rng.random(length):
            codes.append(min(19, int(np.searchsorted(np.cumsum(matrix[codes[-2], codes[-1]]), u))))
        return text([chr(97 + code) for code in codes], name=name)

    sides = {"candidate": [sample(20_000, "large"), sample(3000, "small")], "order": 2}
    document = sample(2000)
    raw, equal = (run("attribute", document, equalise=switch, **sides).values for switch in ("no", "yes"))
    assert raw["best"] == ["large"] and raw["lead"][0] > 500 and equal["lead"][0] < raw["lead"][0] / 5


def test_a_language_is_found_from_counts_alone_and_another_script_is_refused():
    languages = [examples()[f"declaration-{name}"].read() for name in ("english", "french", "italian")]
    assert run("attribute", text("où êtes vous allés cet été"), candidate=languages).values["best"] == [
        languages[1].name
    ]
    with pytest.raises(Refusal, match="none of the candidates"):
        run("attribute", text("все люди рождаются свободными"), candidate=languages)


DEGENERATE = {
    "one symbol": text("a"),
    "one kind": text("aaaaaa"),
    "two": text("ab"),
    "no repeat": text("abcdefgh"),
    "periodic": text("ab" * 50),
    "short records": text("a", "ab", "b", "ba", record_names=("w", "x", "y", "z")),
    "huge counts": Grams(
        name="g", symbols=("a", "b"), table=GramCounts(np.array([[0, 0], [0, 1], [1, 0]]), np.array([10**12] * 3))
    ),
    "a dead end": Grams(name="g", symbols=("a", "b"), table=GramCounts(np.array([[0, 1]]), np.array([1]))),
}


@pytest.mark.parametrize("name", DEGENERATE)
@pytest.mark.parametrize(
    ("analysis", "options"),
    [
        ("entropy-rate", {}),
        ("markov-order", {}),
        ("generate", {"order": 1, "length": 20}),
        ("generate", {"order": 0, "second": [text("abba")], "mixture": "multiplicative", "beta": 1000}),
        ("compare-texts", {"second": [text("abba")]}),
        ("compare-texts", {"second": [text("xyxy")], "order": 1}),
        ("attribute", {"candidate": [text("abbabaab" * 3), text("aa")]}),
    ],
)
def test_degenerate_texts_get_an_answer_or_a_refusal(name, analysis, options):
    try:
        report = run(analysis, DEGENERATE[name], **options)
    except Refusal as refusal:
        assert DEGENERATE[name].name in str(refusal)
        return
    json.dumps(printing.jsonable(report.values), allow_nan=False)
    assert "nan" not in printing.as_text(report, "bits").split()
    assert all(
        len(c.cells) == block.rows for block in walk(report.blocks) if isinstance(block, Grid) for c in block.columns
    )


def test_a_typed_matrix_must_be_square_and_may_name_its_states(values, refusal):
    assert "must be 3 rows" in refusal("simulate-sequence", "--row", "1,1,1", "--row", "1,1,1")
    found = values("simulate-sequence", "--row", "0,1", "--row", "0,1", "--states", "wet, dry", "--length", 3)
    assert found["text"] == "wet dry dry"
