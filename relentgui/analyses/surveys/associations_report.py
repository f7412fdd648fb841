"""The report of the map: its sentence, its tables of pairs and of variables, and its named values."""

import numpy as np

from relentgui.analyses.surveys import outcome_report
from relentgui.analyses.surveys.associations_result import AssociationsResult
from relentgui.analyses.surveys.map_plots import map_plots
from relentgui.analyses.surveys.signposts import Signposts, few_names
from relentgui.maths.arrays import Ints
from relentgui.model.numbers import Number, Unit, nats
from relentgui.model.report.blocks import (
    Block,
    Column,
    Formula,
    Grid,
    Note,
    Report,
    Section,
    Value,
    Values,
    Verdict,
    working_section,
)
from relentgui.model.selection.whole_survey import Survey

_MOST_PAIRS_LISTED = 5_000
"""Past this many, only related pairs are listed."""


def present(result: AssociationsResult) -> Report:
    """The map. With an outcome, what goes with it comes first."""
    signposts = Signposts(result.survey)
    related = _related_pairs(result)
    listed = result.ranked_pairs[: max(_MOST_PAIRS_LISTED, len(related))]
    values: dict[str, object] = {
        "variables": [variable.name for variable in result.survey.subjects],
        "mutual_information": result.pairs.information,
        "information_corrected": result.pairs.corrected,
        "related": _pair_names(result, related),
        "tree": _pair_names(result, result.tree),
    }
    lead: list[Block] = [_verdict(result, related, signposts), _figures(result, related)]
    grids: list[Block] = [_pairs_grid("Pairs", listed, result, signposts), _variables_grid(result, signposts)]
    if len(result.tree):
        grids.append(_pairs_grid("Chow-Liu tree", result.tree, result, signposts))
    plots = map_plots(result, signposts)
    if result.outcome:
        lead = outcome_report.lead(result.outcome, result.pairs.level, signposts)
        plots = [*outcome_report.plots(result.outcome, result.pairs.level, signposts), *plots]
        grids = [*outcome_report.grids(result.outcome, result.pairs.level, signposts), *grids]
        values |= outcome_report.named_values(result.outcome, result.survey)
    return Report((*lead, *_notes(result.survey), *plots, *grids, _working(result)), values)


def _related_pairs(result: AssociationsResult) -> Ints:
    ranked = result.ranked_pairs
    return ranked[result.pairs.is_related[ranked[:, 0], ranked[:, 1]]]


def _pair_names(result: AssociationsResult, pairs: Ints) -> list[list[str]]:
    subjects = result.survey.subjects
    return [[subjects[first].name, subjects[second].name] for first, second in pairs.tolist()]


def _verdict(result: AssociationsResult, related: Ints, signposts: Signposts) -> Verdict:
    tested = len(result.ranked_pairs)
    if not len(related):
        sentence = f"No two of these {len(result.order):,} variables go together more than chance would explain."
        return Verdict(sentence, "No related pair", "kept")
    first, second = signposts.named(related[0])
    if tested == 1:
        return Verdict(f"{first} and {second} are related.", "Related", "rejected")
    if len(related) == 1:
        return Verdict(f"Of {tested:,} pairs, only {first} and {second} are related.", "1 related pair", "rejected")
    sentence = f"{len(related):,} of the {tested:,} pairs are related, and the strongest is {first} with {second}."
    return Verdict(sentence, f"{len(related):,} related pairs", "rejected")


def _figures(result: AssociationsResult, related: Ints) -> Values:
    figures = [
        Value("Variables", Number(len(result.order), Unit.COUNT), "The variables on the map."),
        Value("Related pairs", Number(len(related), Unit.COUNT), term="false_discovery_rate"),
    ]
    if len(related):
        strongest = float(result.pairs.corrected[related[0, 0], related[0, 1]])
        figures.append(Value("Strongest pair", nats(strongest), term="information_beyond_chance"))
    figures.append(Value("False discovery rate", f"{100 * result.pairs.level:g}%", term="false_discovery_rate"))
    return Values(tuple(figures))


def _notes(survey: Survey) -> list[Note]:
    notes = []
    if survey.banded:
        titles = few_names([survey.variable(name).title for name in survey.banded])
        notes.append(Note(f"Cut into {survey.bands} bands of about equal size: {titles}.", is_scope=True))
    notes.append(Note("Each pair uses the cases that have both of its variables. A relation is not a cause."))
    if survey.unusable:
        reason = "Not on the map, as identifiers, texts, times, constants or variables of too many categories"
        notes.append(Note(f"{reason}: {few_names(survey.unusable)}."))
    return notes


def _pairs_grid(title: str, listed: Ints, result: AssociationsResult, signposts: Signposts) -> Grid:
    pairs = result.pairs
    cells = (listed[:, 0], listed[:, 1])
    columns = (
        Column("Variable", signposts.named(listed[:, 0])),
        Column("With", signposts.named(listed[:, 1])),
        Column("Beyond chance", pairs.corrected[cells], Unit.NATS, term="information_beyond_chance"),
        Column("Related", ["yes" if each else "no" for each in pairs.is_related[cells]], term="false_discovery_rate"),
        Column("Adjusted p", pairs.log10_adjusted_p[cells], Unit.LOG10_P, term="false_discovery_rate"),
        Column("In the sample", pairs.information[cells], Unit.NATS, term="mutual_information"),
    )
    return Grid(title, columns, link_at=lambda row: signposts.crosstab(*listed[row]))


def _variables_grid(result: AssociationsResult, signposts: Signposts) -> Grid:
    order = result.order
    survey = result.survey
    variables = [survey.subjects[place] for place in order]
    is_related = result.pairs.is_related[order]
    closest = np.where(is_related, result.pairs.corrected[order], -1).argmax(axis=1)
    partners = [signposts.names[place] if row.any() else "" for place, row in zip(closest, is_related, strict=True)]
    columns = [
        Column("Variable", [variable.name for variable in variables]),
        Column("Related to", is_related.sum(axis=1), Unit.COUNT, "How many of the other variables it is related to."),
        Column("Most with", partners, help="The variable with which it shares most information."),
        Column("Entropy", result.pairs.information.diagonal()[order], Unit.NATS, term="entropy"),
        Column("Place", np.arange(1, len(order) + 1), Unit.COUNT, "Its place once related variables are together."),
    ]
    if any(variable.label for variable in variables):
        columns.append(Column("Label", [variable.label for variable in variables]))
    if survey.banded:
        bands = ["; ".join(each.order) if each.name in survey.banded else "" for each in variables]
        columns.append(Column("Bands", bands, help="The bands into which a number was cut."))
    return Grid("Variables", tuple(columns), link_at=lambda row: signposts.outcome(order[row]))


def _working(result: AssociationsResult) -> Section:
    formulas = [
        Formula(
            r"I(A;B)=\sum_{jk} f_{jk}\log\frac{f_{jk}}{f_{j\bullet}f_{\bullet k}}",
            "The mutual information of a pair in the sample.",
        ),
        Formula(
            r"I^{*}=\max(0,\ I-E_0[I])",
            "Beyond chance: less its mean over all the tables with the same margins.",
        ),
    ]
    if result.outcome:
        formulas += [
            Formula(r"I^{*}(Y;A)/H(Y)", "The share of the outcome’s entropy that a variable explains."),
            Formula(r"I(Y;A\mid S)=H(Y\mid S)-H(Y\mid A,S)", "What a variable adds to those already chosen, S."),
        ]
    return working_section(tuple(formulas))
