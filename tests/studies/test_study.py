"""Every analysis is in the study, its entries run, and the recorded figures meet the targets."""

import pytest

from relentgui.analyses.catalogue import CATALOGUE
from tests.studies import harness, records


@pytest.mark.parametrize("analysis", CATALOGUE)
def test_an_analysis_has_a_null_and_an_effect_or_says_why_not(analysis):
    assert analysis in harness.studied(), "Add it to the study, as tests/studies/harness.py says."
    entries = harness.entries_of(analysis)
    assert {"null", "effect"} <= {entry.kind for entry in entries} or harness.reason_for_no_finding(analysis)
    assert sorted(records.read(analysis)) == sorted(entry.name for entry in entries)


def test_what_is_studied_is_an_analysis():
    assert set(harness.studied()) <= set(CATALOGUE)


@pytest.mark.parametrize("analysis", harness.studied())
def test_each_kind_of_entry_runs_and_every_record_meets_its_target(analysis, few_draws):
    entries = harness.entries_of(analysis)
    for entry in {entry.kind: entry for entry in reversed(entries)}.values():
        assert harness.count_hits(entry, 1) in (0, 1)
    recorded = records.read(analysis)
    for entry in entries:
        assert recorded[entry.name].trials >= entry.fewest_trials, entry.name
        assert entry.is_met_by(recorded[entry.name].share), entry.name


def test_the_manual_has_the_recorded_figures():
    assert records.MANUAL.read_text(encoding="utf-8") == records.manual(), "Run python -m tests.studies --manual."


def test_a_trial_that_gives_no_verdict_does_not_pass_for_silence():
    with pytest.raises(TypeError, match="not True or False"):
        harness.count_hits(harness.Null("No verdict", lambda rng: None), 1)
