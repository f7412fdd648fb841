"""Tables of every awkward kind, and the showings that scenes give of them."""

import itertools
import json
import math

import numpy as np

from relentgui.model.data.datasets import Axis, Table, one_way
from relentgui.model.numbers import Number, render
from relentgui.model.options import Choice
from relentgui.model.report.plots import Handle, Plot


def two_way(values, **more):
    values = np.array(values, dtype=float)
    axes = tuple(Axis(name, tuple(map(str, range(size)))) for name, size in zip("xy", values.shape, strict=True))
    return Table(name="Two-way", axes=axes, values=values, **more)


TABLES = {
    "no data": None,
    "coin": one_way("Coin", [14, 6]),
    "three": one_way("Three", [12, 5, 3]),
    "2 x 2": two_way([[3, 1], [0, 4]]),
    "die": one_way("Die", [3, 0, 4, 1, 5, 9]),
    "one observation": one_way("One", [0, 1, 0]),
    "huge n": one_way("Huge", [4e14, 1e14, 3]),
    "proportions": one_way("Shares", [0.5, 0.3, 0.2]),
    "weights": one_way("Weights", [0.25, 0.1]),
    "excluded": two_way([[3, 1], [2, 4]], excluded=np.eye(2, dtype=bool) & [True, False]),
    "pooled": two_way(np.arange(300 * 300).reshape(300, 300) % 7),
    "one category": one_way("Lone", [5]),
    "all zeros": one_way("Empty", [0, 0, 0]),
}


def variants(scene, project):
    """The project in each view, with each choice of each other menu in turn, but for choices that a view hides."""
    key = project.subject(scene.analysis)
    available = project.available(key)
    slot = scene.options.slot
    menus = {
        option.name: [(slot(option), choice) for choice in option.offered(available)]
        for option in scene.options.declared
        if isinstance(option, Choice)
    }
    views = menus.pop("view")
    others = list(itertools.chain(*menus.values())) or views[:1]
    seen = []
    for view, other in itertools.product(views, others):
        choices = dict([other, view])
        variant = project.storing(key, choices)
        stored = variant.request(scene.analysis).stored
        on_show = {slot(option): choices.get(slot(option)) for option in scene.options.shown(stored, available)}
        if on_show not in seen:
            seen.append(on_show)
            yield variant


def shown(scene, project):
    """The showing of a project and its handles, once it is checked to be sound."""
    showing = scene.show(project.request(scene.analysis))
    report = showing.report
    assert render(report.verdict.sentence).endswith(".")
    assert "NaN" not in json.dumps(report.values, default=lambda array: array.tolist())
    figures = showing.picture.figures
    assert figures and not any(isinstance(f.value, Number) and math.isnan(f.value.value) for f in figures)
    plot = next(block for block in report.blocks if isinstance(block, Plot))
    handles = [mark for mark in plot.marks if isinstance(mark, Handle)]
    assert handles and all(math.isfinite(handle.x + handle.y) for handle in handles)
    return showing, handles
