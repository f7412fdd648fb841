"""The expected values of the pewee and of phage lambda are those of the R package BCT 1.2, at depth 10."""

import itertools
import json
import math
from collections import Counter

import numpy as np
import pytest

from relentgui.errors import Refusal
from relentgui.model.report.plots import Label
from tests.support import shown
from tests.support.paths import ROOT
from tests.support.texts import run, text

COUNTS = json.loads((ROOT / "tests" / "data" / "context_counts.json").read_text("utf-8"))
PICTURE = "The contexts that are remembered"


def of_windows(counts):
    """A record for each window. At a depth one short of it, that is the same data as the whole sequence."""
    return run("context-tree", text(*Counter(counts).elements(), name="song"), max_order=10, pool_records="yes")


def test_the_pewee_agrees_with_bct():
    report = of_windows(COUNTS["pewee"])
    values = report.values
    assert values["log_evidence"] == pytest.approx(-367.192783198015)
    assert values["posterior"] == pytest.approx(0.124360381761)
    assert (values["leaves"], values["depth"]) == (11, 4)
    assert report.verdict.sentence == "song remembers up to 4 symbols: after “010”, the symbol before matters too."
    assert 10 ** shown.figures(report)["Posterior"].value == pytest.approx(0.124360381761)
    leaves = shown.columns(report, "Leaves")
    assert (leaves["After"][0], leaves["Times"][0]) == ("1", 348)
    assert leaves["0"][0] == pytest.approx(345.5 / 349.5)


def test_the_best_tree_of_phage_lambda_agrees_with_bct():
    """Counts of 6-grams give the tree, and its evidence times its posterior."""
    windows = ("AAAAA" + "".join(gram) for gram in itertools.product("ACGT", repeat=6))
    values = of_windows(dict(zip(windows, COUNTS["lambda"], strict=True))).values
    assert (values["leaves"], values["depth"]) == (37, 5)
    joint = values["log_evidence"] + math.log(values["posterior"])
    assert joint == pytest.approx(-66098.33718382096 + math.log(0.31184230322), abs=1e-5)


def labels(report):
    return {mark.text for mark in shown.plot(report, PICTURE).marks if isinstance(mark, Label)}


def folds_after(report, title):
    (targets,) = shown.plot(report, PICTURE).targets
    return next(link for link in map(targets.link_at, range(len(targets.x))) if link.title == title).values["folds"]


def test_a_fold_hides_a_branch_and_a_second_brings_it_back():
    song = text("aab" * 100)
    whole = run("context-tree", song)
    folded = run("context-tree", song, folds=folds_after(whole, "Fold “a”"))
    assert {"aa", "ba"} <= labels(whole) - labels(folded)
    assert folds_after(folded, "Unfold “a”") == ""


def test_every_letter_can_be_brought_into_view():
    alphabet = "abcdefghijklmnopqrstuvwxyz"
    letters = text(alphabet * 100)
    first = run("context-tree", letters)
    second = run("context-tree", letters, folds=folds_after(first, "Show the next of these"))
    assert not set(alphabet) <= labels(first)
    assert set(alphabet) <= labels(first) | labels(second)


def test_too_great_a_depth_for_the_alphabet_is_refused():
    with pytest.raises(Refusal, match="the greatest depth is 11"):
        run("context-tree", text("abcdefghijklmnopqrstuvwxyz" * 3), max_order=12)


def test_tosses_have_no_memory():
    assert run("context-tree", text(np.random.default_rng(1).choice(list("HT"), 500).tolist())).values["leaves"] == 1
