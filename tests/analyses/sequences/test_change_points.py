import math
from collections import Counter

import numpy as np
import pytest

from relentgui.model.report.blocks import Offer
from tests.support import shown
from tests.support.texts import run, text


def drawn(seed, length, shares):
    return "".join(np.random.default_rng(seed).choice(list("abc"), length, p=shares))


def code_length(symbols):
    seen = Counter()
    length = 0.0
    for time, symbol in enumerate(symbols):
        length -= math.log((seen[symbol] + 0.5) / (time + 1.5))
        seen[symbol] += 1
    return length


def test_a_cut_saves_what_coding_in_turn_says_and_its_parts_become_datasets():
    whole = drawn(0, 303, [0.8, 0.2, 0]) + drawn(1, 500, [0.1, 0.1, 0.8])
    report = run("change-points", text(whole), max_order=0)
    (cut,) = report.values["positions"]
    assert report.values["positions_lower"][0] <= 303 <= report.values["positions_upper"][0] < 315
    saving = code_length(whole) - code_length(whole[:cut]) - code_length(whole[cut:]) - math.log(803)
    assert shown.columns(report, "Cuts")["Saves"][0] == pytest.approx(saving)
    assert shown.figures(report)["Code saved"].value == pytest.approx(saving)
    differences = shown.columns(report, "What differs")
    assert differences["Share of"][0] == "“c”"
    assert differences["After the cut"][0] == pytest.approx(whole[cut:].count("c") / (803 - cut))
    parts = [block.dataset for block in report.blocks if isinstance(block, Offer)]
    assert [part.render(part.codes) for part in parts] == [whole[:cut], whole[cut:]]


def test_a_change_of_memory_alone_is_found_and_a_sharp_one_off_the_grid_is_one_cut():
    rng = np.random.default_rng(0)
    sticky = (np.cumsum(rng.random(20_026) < 0.05) % 2).astype(str).tolist()
    fickle = (np.cumsum(rng.random(28_004) < 0.95) % 2).astype(str).tolist()
    (cut,) = run("change-points", text(sticky + fickle)).values["positions"]
    assert abs(cut - 20_026) <= 3


def test_animals_are_cut_one_at_a_time_unless_all_are_asked_for():
    records = (drawn(0, 200, [0.8, 0.1, 0.1]), drawn(1, 200, [0.1, 0.1, 0.8]))
    animals = text(*records, record_names=("Ann", "Bo"), alphabet="states")
    assert run("change-points", animals).verdict.sentence.startswith("No change shows along text, Ann")
    assert run("change-points", animals, record="*").values["positions"] == [pytest.approx(200, abs=6)]
