"""What a result says of its selection: the variables, the filter, the weights and how many cases were used."""

from dataclasses import asdict, astuple

from relentgui.model.numbers import format_count
from relentgui.model.options.terms import listing
from relentgui.model.report.blocks import Note, Report, Values
from relentgui.model.selection.base import CaseCounts, Selected
from relentgui.model.selection.filters import filter_words

_MOST_VARIABLES_NAMED = 8


def with_selection(report: Report, selected: Selected) -> Report:
    """The report with the account of its selection under its first figures, and among its named values."""
    scope = account(selected)
    notes = [Note(scope, is_scope=True)] if scope else []
    if selected.unused_weights:
        weights = listing([f"“{title}”" for title in selected.unused_weights])
        notes.append(Note(f"This analysis counts each row once. It does not weight by {weights}.", warning=True))
    notes += [Note(caution, warning=True) for caution in selected.cautions]
    place = 1
    while place < len(report.blocks) and isinstance(report.blocks[place], Values):
        place += 1
    values = {
        "variables": [variable.name for variable in selected.variables],
        "where": [condition.argument for condition in selected.conditions],
        **(asdict(selected.counts) if selected.counts else {}),
    }
    return Report((*report.blocks[:place], *notes, *report.blocks[place:]), {**report.values, "selection": values})


def account(selected: Selected) -> str:
    """The selection in a few short sentences."""
    sentences = []
    if selected.variables:
        sentences.append(f"{subject(selected)}.")
    if selected.counted:
        sentences.append(f"Counted: {selected.counted.lower()}.")
    if selected.conditions:
        sentences.append(f"Only where {filter_words(selected.conditions)}.")
    sentences += [f"{role}: {variable.title}." for role, variable in selected.roles]
    if selected.has_collapsed_repeats:
        sentences.append("Each run of one state counts once.")
    if selected.counts:
        sentences += _count_sentences(selected.counts, selected.rows_are)
    return " ".join(sentences)


def subject(selected: Selected) -> str:
    """The variables, by their labels."""
    titles = [variable.title for variable in selected.variables]
    if len(titles) == 1:
        return f"Variable: {titles[0]}"
    if len(titles) > _MOST_VARIABLES_NAMED:
        titles[_MOST_VARIABLES_NAMED - 1 :] = [f"{len(titles) - _MOST_VARIABLES_NAMED + 1:,} others"]
    return f"Variables: {listing(titles)}"


def _count_sentences(counts: CaseCounts, rows_are: str) -> list[str]:
    used = format_count(counts.used)
    reasons = []
    if counts.filtered_out:
        reasons.append(f"{format_count(counts.filtered_out)} by the filter")
    if counts.missing:
        reasons.append(f"{format_count(counts.missing)} for a missing value")
    if counts.zero_weight:
        reasons.append(f"{format_count(counts.zero_weight)} for a weight of 0")
    if not reasons:
        return [f"{rows_are} used: all {used}."]
    total = format_count(sum(astuple(counts)))
    return [f"{rows_are} used: {used} of {total}.", f"Left out: {listing(reasons)}."]
