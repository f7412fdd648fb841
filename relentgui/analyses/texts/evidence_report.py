"""The plots and the table of what decides an attribution."""

from dataclasses import replace

import numpy as np

from relentgui.analyses.texts.attribute_result import Attribution
from relentgui.analyses.texts.word_links import two_sided_bars, word_links
from relentgui.model.numbers import Unit
from relentgui.model.report.blocks import Block, Column, Grid
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Line, Plot, Rule, Scale

_MOST_BARS = 12


def evidence_blocks(result: Attribution) -> list[Block]:
    """The words or grams that weigh most, and for one document the lead along it."""
    return [_deciding_grid(result), _deciding_plot(result), *_running_lead_plots(result)]


def _features(result: Attribution) -> str:
    is_words = result.by_delta or (result.word_list is not None and result.order == 0)
    return "words" if is_words else f"{result.order + 1}-grams"


def _rivals(result: Attribution) -> tuple[str, str]:
    return result.candidates[result.explanation.best], result.candidates[result.explanation.rival]


def _deciding_plot(result: Attribution) -> Plot:
    explanation = result.explanation
    best, rival = _rivals(result)
    shown = np.argsort(-explanation.evidence[:_MOST_BARS], kind="stable")
    documents = explanation.documents
    subject = documents[0] if len(documents) == 1 else f"{len(documents)} documents"
    plot = two_sided_bars(
        f"The {_features(result)} that put {subject} closer to {best} than to {rival}",
        [explanation.labels[row] for row in shown],
        explanation.evidence[shown],
        Scale("Evidence", information=not result.by_delta),
        (f"For {best}", f"For {rival}"),
    )
    return plot if result.links_to_words else replace(plot, targets=())


def _deciding_grid(result: Attribution) -> Grid:
    explanation = result.explanation
    best, rival = _rivals(result)
    _, by_best, by_rival = explanation.rates
    favours_best = explanation.evidence >= 0
    is_frequent = favours_best == (by_best > by_rival)
    columns = [
        Column(_features(result).removesuffix("s").capitalize(), explanation.labels),
        Column("Favours", [best if each else rival for each in favours_best]),
        Column("Being", ["frequent" if each else "rare" for each in is_frequent]),
        Column(
            "Evidence",
            np.abs(explanation.evidence),
            Unit.PLAIN if result.by_delta else Unit.NATS,
            "Its part in the gap between the two candidates.",
        ),
    ]
    for name, rates in zip(("Here", best, rival), explanation.rates, strict=True):
        columns.append(Column(f"{name} ‰", rates.round(2), help=f"Uses in 1,000 {result.unit}."))
    link_at = word_links(explanation.labels) if result.links_to_words else None
    return Grid(f"Deciding {_features(result)}", tuple(columns), link_at=link_at)


def _running_lead_plots(result: Attribution) -> list[Plot]:
    if result.explanation.running_lead is None:
        return []
    best, rival = _rivals(result)
    marks = (Rule(y=0.0, ink=Ink.MUTED, dash="dotted"), Line(*result.explanation.running_lead))
    x = Scale(f"{result.unit.capitalize()} read")
    y = Scale(f"Lead of {best} over {rival}", information=True)
    return [Plot(f"The cross-entropy’s evidence along {result.explanation.documents[0]}", x, y, marks, wide=True)]
