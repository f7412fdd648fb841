"""A log-linear model drawn as its graph of interactions."""

import itertools
from collections.abc import Sequence

import numpy as np

from relentgui.maths.tables import hierarchy
from relentgui.maths.tables.hierarchy import Model
from relentgui.model.options.terms import render_term
from relentgui.model.report.outlines import segments
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Area, Label, Line, Mark, Plot, Points, Scale

_TERM_INKS = (Ink.FIT, Ink.RIVAL, Ink.EXTRA, Ink.REJECT)


def model_graph(title: str, model: Model, names: Sequence[str]) -> Plot:
    """A node for each variable, an edge for each pair in a term, and a patch for each term of three or more."""
    angles = np.pi / 2 + np.pi / len(names) - 2 * np.pi * np.arange(len(names)) / len(names)
    x = np.cos(angles)
    y = np.sin(angles)
    marks: list[Mark] = []
    higher = [term for term in model if len(term) > 2]
    for term, ink in zip(higher, itertools.cycle(_TERM_INKS)):
        label = render_term(term, names) if len(higher) <= len(_TERM_INKS) else ""
        marks.append(Area(x[list(term)], y[list(term)], ink=ink, opacity=0.22, label=label))
    edges = [pair for pair in itertools.combinations(range(len(names)), 2) if hierarchy.holds(model, pair)]
    if edges:
        starts, ends = np.transpose(edges)
        along = (segments(x[starts], x[ends]), segments(y[starts], y[ends]))
        marks.append(Line(*along, ink=Ink.MODEL, width=3.0, label="Related, given the rest"))
    marks.append(Points(x, y, size=18.0))
    for name, across, up in zip(names, x.tolist(), y.tolist(), strict=True):
        anchor = (0.5 - 0.5 * float(np.sign(round(across, 6))), 0.5 - 0.5 * up)
        marks.append(Label(1.12 * across, 1.15 * up, name, anchor=anchor, ink=Ink.TEXT, bold=True))
    return Plot(title, Scale(hidden=True, limits=(-2.6, 2.6)), Scale(hidden=True, limits=(-1.5, 1.5)), tuple(marks))
