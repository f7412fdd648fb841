"""The pictures of the comparison of two texts."""

import math

import numpy as np

from relentgui.analyses.sequences.wording import gram_labels, unit_name
from relentgui.analyses.texts.compare_texts_result import TextComparison, UnitKind
from relentgui.analyses.texts.word_links import bar_targets, gram_phrases
from relentgui.maths.sequences.chernoff_rate import ChernoffRate
from relentgui.maths.sequences.grams import largest
from relentgui.maths.texts.discrimination import Discrimination
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Bars, Line, Plot, Points, Rule, Scale
from relentgui.model.units import follow_unit

_BARS_A_SIDE = 7
_MOST_POINTS = 1_000
_UNIT_LABELS = {UnitKind.INDIVIDUALS: "Record", UnitKind.BLOCKS: "Block", UnitKind.RANDOM_PARTS: "Random part"}


def plots(result: TextComparison) -> list[Plot]:
    """The units come first, since they show whether the sources differ. Random parts would show nothing."""
    drawn = [_separating_plot(result)]
    discrimination = result.discrimination
    if discrimination is not None and result.unit_kind is not UnitKind.RANDOM_PARTS:
        drawn.insert(0, _units_plot(result, discrimination))
        if len(discrimination.lengths) > 1:
            drawn.append(_error_plot(result, discrimination))
    if not math.isinf(result.chernoff.rate):
        drawn.append(_chernoff_plot(result.chernoff, result.first.name))
    return drawn


def separating_title(result: TextComparison) -> str:
    """The title of the grams that favour one source, as a picture and as a table."""
    return f"The {result.order + 1}-grams that separate them"


def _units_plot(result: TextComparison, discrimination: Discrimination) -> Plot:
    first = discrimination.first[:_MOST_POINTS]
    second = discrimination.second[:_MOST_POINTS]
    marks = (
        Rule(y=0.0, ink=Ink.MUTED),
        Points(np.arange(len(first)) + 1, first, size=10.0, label=result.first.name),
        Points(
            np.arange(len(second)) + len(first) + 1, second, "square", 10.0, ink=Ink.RIVAL, label=result.second.name
        ),
    )
    x = Scale(_UNIT_LABELS[result.unit_kind], whole=True)
    y = Scale("Evidence a symbol", information=True)
    return Plot(f"Held out, what lies above the line reads more like {result.first.name}", x, y, marks)


def _error_plot(result: TextComparison, discrimination: Discrimination) -> Plot:
    marks = (Line(discrimination.lengths, discrimination.errors), Rule(y=result.level, ink=Ink.MUTED, label="Level"))
    x = Scale(f"Length in {unit_name(result.first)}s", logarithmic=True)
    return Plot("Held-out passages that go to the wrong source", x, Scale("Share"), marks)


def _separating_plot(result: TextComparison) -> Plot:
    evidence = result.chains.evidence
    highest = largest(evidence, _BARS_A_SIDE)
    lowest = largest(-evidence, _BARS_A_SIDE)[::-1]
    for_first = highest[evidence[highest] >= 0]
    for_second = lowest[evidence[lowest] < 0]
    rows = np.append(for_first, for_second)
    places = np.arange(len(rows))
    marks = (
        Bars(places[: len(for_first)], evidence[for_first], label=result.first.name),
        Bars(places[len(for_first) :], evidence[for_second], ink=Ink.RIVAL, label=result.second.name),
    )
    gram_scale = Scale(categories=tuple(gram_labels(result.first, result.chains.grams[rows])))
    phrases = gram_phrases(result.first, result.chains.grams[rows])
    targets = (bar_targets(phrases, evidence[rows]),) if phrases else ()
    evidence_scale = Scale("Evidence a symbol", information=True)
    return Plot(separating_title(result), gram_scale, evidence_scale, marks, targets=targets)


def _chernoff_plot(chernoff: ChernoffRate, first_name: str) -> Plot:
    curve = Line(chernoff.weights, chernoff.heights, ink=Ink.MODEL)
    top = Points(
        np.array([chernoff.weight]), np.array([chernoff.rate]), "diamond", 11.0, ink=Ink.FIT, label="Chernoff rate"
    )
    weight_scale = Scale(f"Weight μ of {first_name}")
    return Plot("Between the two chains", weight_scale, Scale(follow_unit("−ln ρ"), information=True), (curve, top))
