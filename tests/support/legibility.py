"""What would make a picture or a title on screen hard to read. Each function gives its faults as sentences."""

import itertools
import re
from collections import Counter

from PySide6.QtWidgets import QLabel

from relentgui.gui.results.plots.view import PlotView
from relentgui.model.report.plots import Label, Points
from relentgui.model.report.text_layout import Box, overlaps

TITLES = ("heading", "verdict", "title", "figure")
LEAST_PICTURE_HEIGHT = 150
MOST_NAMES_ALL_WRITTEN = 20


def is_clipped(label):
    """Whether a label is too small for its text."""
    if label.wordWrap():
        words = re.split(r"[\s-]", re.sub(r"<[^>]*>", "", label.text()))
        longest_word = max(map(label.fontMetrics().horizontalAdvance, words))
        return label.width() < longest_word or label.height() < label.heightForWidth(label.width())
    return label.width() < label.minimumSizeHint().width()


def clipped_titles(widget):
    for label in widget.findChildren(QLabel):
        if label.isVisible() and label.text() and label.objectName() in TITLES and is_clipped(label):
            yield f"The title {label.text()[:40]!r} is clipped."


def picture_faults(pane):
    """The faults of the pane's largest picture, which must be wholly in sight, and of the labels of each."""
    views = [view for view in pane.findChildren(PlotView) if view.isVisible()]
    if views:
        canvas = max(views, key=lambda view: view.width() * view.height()).canvas
        if canvas.viewport().visibleRegion().boundingRect() != canvas.viewport().rect():
            yield "The main picture is not wholly in sight."
        if canvas.height() < LEAST_PICTURE_HEIGHT:
            yield f"The main picture is only {canvas.height()} pixels high."
    for view in views:
        yield from (f"{view.plot.title}: {fault}" for fault in label_faults(view.canvas))


def label_faults(canvas):
    canvas.grab()
    axes = canvas.axes()
    written = [(placed.text, placed.box) for placed in canvas.written if placed.text]
    written += _with_boxes(axes.y_ticks, axes.y_label_boxes())
    if not axes.x_ticks.degrees:
        # Turned names are parallel, and the choice of ticks is tested to keep those apart.
        written += _with_boxes(axes.x_ticks, axes.x_label_boxes())
    for (one, box), (other, other_box) in itertools.combinations(written, 2):
        if overlaps(box, [other_box]) and overlaps(other_box, [box]):
            yield f"{one!r} overlaps {other!r}."
    for ticks, scale in ((axes.x_ticks, canvas.plot.x), (axes.y_ticks, canvas.plot.y)):
        given = Counter(name for _, name in scale.named_ticks)
        for text, count in Counter(ticks.texts.values()).items():
            if count > max(1, given[text.replace("\n", " ")]):
                yield f"Two ticks read {text!r}."
        if ticks.unnamed and len(scale.named_ticks) <= MOST_NAMES_ALL_WRITTEN:
            yield f"{ticks.unnamed} of {len(scale.named_ticks)} ticks have no name."
    names = [name for mark in canvas.plot.marks if isinstance(mark, Points) for name in mark.names if name]
    names += [mark.text for mark in canvas.plot.marks if isinstance(mark, Label) and mark.text and not mark.gives_way]
    missing = set(names) - {text for text, _ in written}
    if missing and len(names) <= MOST_NAMES_ALL_WRITTEN:
        yield f"{sorted(missing)} are not written."


def _with_boxes(ticks, areas):
    return [(text, Box(*area.getCoords())) for text, area in zip(ticks.texts.values(), areas, strict=True)]
