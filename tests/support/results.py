"""The result on show in a pane, read as a user reads it: by turning its pages."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from relentgui.gui.results.parts import GridsPart, ValuesPart, VerdictPart
from relentgui.gui.results.plots.view import PlotView
from tests.support.driver import LEFT


def parts(pane, kind):
    """The widgets of a kind that are on show."""
    return [part for part in pane.result.findChildren(kind) if part.isVisible()]


def each_page(pane):
    """Turn to each page in turn. After the last, turn back to the one that was on show."""
    buttons = [button for button in pane.result.report.pages.buttons if button.isVisible()]
    if not buttons:
        yield
        return
    first = next(button for button in buttons if button.isChecked())
    for button in buttons:
        _press(button)
        yield
    _press(first)


def _press(button):
    QTest.mouseClick(button, LEFT)
    QApplication.processEvents()


def verdict(pane):
    return parts(pane, VerdictPart)[0].text.text()


def figures(pane):
    """The text of each figure on any page, by its name."""
    return {
        name: text for _ in each_page(pane) for part in parts(pane, ValuesPart) for name, text in part.texts.items()
    }


def words(pane):
    """The text of every label on any page."""
    return "\n".join(label.text() for _ in each_page(pane) for label in parts(pane, QLabel))


def plots(pane):
    """The plots on any page, by their titles."""
    return {view.plot.title: view.plot for _ in each_page(pane) for view in parts(pane, PlotView)}


def marks(pane, title):
    return {mark.label: mark for mark in plots(pane)[title].marks}


def table(pane, title):
    """Turn to the page with this table, and give its view and its cells by heading."""
    views = (view for _ in each_page(pane) for part in parts(pane, GridsPart) for view in part.views)
    view = next(view for view in views if view.cells.grid.title == title)
    return view, {column.heading: column.cells for column in view.cells.grid.columns}


def is_above_the_fold(pane, widget):
    """Whether all of a widget can be seen with no scrolling."""
    viewport = pane.result.scroller.viewport()
    corners = (widget.mapTo(viewport, corner) for corner in (widget.rect().topLeft(), widget.rect().bottomRight()))
    return widget.isVisible() and all(viewport.rect().contains(corner) for corner in corners)
