"""The view that every analysis shares: its tables, its figures and how it follows a drag."""

import numpy as np
import pytest
from PySide6.QtCore import QItemSelection, QItemSelectionModel, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from relentgui.files.export.manuscript import item_of
from relentgui.files.pins import find_analysis
from relentgui.gui.export.reports import export_report
from relentgui.gui.results.parts import GridsPart, NotePart, ValuesPart
from relentgui.gui.results.plots.view import PlotView
from relentgui.gui.results.report_view import ReportView
from relentgui.gui.widgets import column, panel, scrolling
from relentgui.model.data.datasets import one_way
from relentgui.model.numbers import Number, Unit
from relentgui.model.project.project import Project
from relentgui.model.report.blocks import Column, Grid, Note, Report, Value, Values, Verdict
from relentgui.model.report.glossary import by_key
from relentgui.model.report.plots import Bars, Plot, Scale
from tests.support.driver import LEFT
from tests.support.exports import AWKWARD, NO_DEVANAGARI, Page, save_in, use_only_fonts

VERDICT = Verdict("So it is.", "So")
SMALL = Grid(
    "Small",
    (Column("Name", ["b10", "=1+1", "B9"]), Column("df", np.array([1 / 3, np.nan, 2.0]), term="degrees_of_freedom")),
    (2,),
)


@pytest.fixture
def show(user):
    view = ReportView(user.window.workspace)
    holder = scrolling(panel(column(view, None)))
    holder.setParent(user.window)
    holder.setGeometry(0, 0, 900, 700)
    holder.show()

    def show_blocks(*blocks):
        view.show_blocks(blocks, "nats")
        for _ in range(3):
            QApplication.processEvents()
        return view

    return show_blocks


def first_column(table):
    return [table.model().index(row, 0).data() for row in range(min(table.model().rowCount(), 20))]


def click_heading(user, table, place):
    header = table.horizontalHeader()
    QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionViewportPosition(place) + 12, 8))
    user.wait()


def test_a_table_is_just_as_large_as_its_content(show):
    part = show(SMALL).findChild(GridsPart)
    table = part.views[0]
    assert table.viewport().width() == table.horizontalHeader().length() < 300
    assert table.viewport().visibleRegion().boundingRect().height() == table.verticalHeader().length()
    assert not part.panels[0].search.isVisible()


def test_a_heading_sorts_one_way_then_the_other_then_not_at_all(show, user):
    table = show(SMALL).findChild(GridsPart).views[0]
    orders = []
    for place in (1, 1, 1, 0):
        click_heading(user, table, place)
        orders.append(first_column(table))
    assert orders == [["B9", "b10", "=1+1"], ["b10", "B9", "=1+1"], ["b10", "=1+1", "B9"], ["=1+1", "B9", "b10"]]
    assert table.model().index(1, 0).data(Qt.ItemDataRole.BackgroundRole) is not None


@pytest.mark.parametrize("rows", [1500, 30_000])
def test_a_long_table_is_searched_sorted_and_copied_as_it_is_on_show(show, user, rows):
    grid = Grid("Grams", (Column("Gram", [f"a_{n}" for n in range(rows)][::-1]), Column("Count", -np.arange(rows))))
    part = show(grid).findChild(GridsPart)
    table = part.views[0]
    matching = [f"a_{n}" for n in range(rows) if str(n).startswith("12")]
    user.type_in(part.panels[0].search, "A 12")
    user.qtbot.waitUntil(lambda: f"{len(matching):,} of {rows:,} rows" in user.reads(part))
    assert first_column(table)[:2] == ["a_12", matching[-1]]
    click_heading(user, table, 0)
    assert first_column(table) == matching[:20]
    user.click(part.buttons.copy)
    user.wait()
    assert [line.split("\t")[0] for line in QApplication.clipboard().text().splitlines()] == ["Gram", *matching]


def test_ctrl_c_copies_the_table_or_the_cells_that_are_selected(show, user):
    table = show(SMALL).findChild(GridsPart).views[0]
    table.setFocus()
    user.press("Ctrl+C")
    user.wait()
    assert QApplication.clipboard().text() == "Name\tdf\nb10\t0.3333\n'=1+1\t\nB9\t2\n"
    assert "=1+1" in Page(QApplication.clipboard().mimeData().html()).texts
    cells = QItemSelection(table.model().index(1, 0), table.model().index(2, 0))
    table.selectionModel().select(cells, QItemSelectionModel.SelectionFlag.ClearAndSelect)
    user.press("Ctrl+C")
    user.wait()
    assert QApplication.clipboard().text() == "Name\n'=1+1\nB9\n"


def choose(user, button, menu, title):
    user.click(button)
    next(action for action in menu.actions() if action.text().replace("&", "").startswith(title)).trigger()
    menu.close()


@pytest.mark.parametrize(("title", "file", "line"), [("CSV", "t.csv", "B9,2"), ("LaTeX", "t.tex", "b10 & $0.3333$")])
def test_a_table_is_saved(show, user, tmp_path, title, file, line):
    buttons = show(SMALL).findChild(GridsPart).buttons
    choose(user, buttons.more, buttons.menu, f"Save as {title}")
    save_in(user, tmp_path / "t")
    assert line in (tmp_path / file).read_text("utf-8")


def test_a_figure_is_copied_and_saved(show, user, tmp_path):
    plot = Plot("<b>$x$", Scale(categories=AWKWARD), Scale(), (Bars(np.arange(6), np.arange(6)),))
    view = show(plot).findChild(PlotView)
    user.click(view.copy_button)
    user.wait()
    assert QApplication.clipboard().image().width() == 1750
    for form, start in (("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")):
        choose(user, view.more, view.menu, f"Save as {form.upper()}")
        save_in(user, tmp_path / "figure")
        assert (tmp_path / f"figure.{form}").read_bytes().startswith(start)


@pytest.mark.parametrize("way", ["copy", "save", "report"])
def test_an_export_with_a_script_that_has_no_font_says_so_once(show, user, tmp_path, monkeypatch, way):
    use_only_fonts(monkeypatch)
    plot = Plot("हिन्दी", Scale(), Scale(), (Bars(np.arange(2), np.arange(2)),))
    view = show(plot).findChild(PlotView)
    if way == "copy":
        user.click(view.copy_button)
        user.wait()
    elif way == "save":
        choose(user, view.more, view.menu, "Save as SVG")
        save_in(user, tmp_path / "figure")
    else:
        request = Project().adding(one_way("Coin", [14, 6])).request(find_analysis("goodness-of-fit"))
        export_report(view, "Coin", [item_of(request, Report((VERDICT, plot)))], "html")
        save_in(user, tmp_path / "report")
    assert user.reads().count(NO_DEVANAGARI) == 1


def test_the_glossary_explains_what_has_no_help_of_its_own(show):
    view = show(Values((Value("df", "1", term="degrees_of_freedom"), Value("df", "2", "Its own."))), SMALL)
    tips = [" ".join(Page(cell.toolTip()).texts) for cell in view.findChild(ValuesPart).children()[1:]]
    heading = view.findChild(GridsPart).views[0].model().headerData(1, Qt.Orientation.Horizontal, Qt.ToolTipRole)
    text = by_key()["degrees_of_freedom"].text
    assert tips == [text, "Its own."]
    assert Page(heading).texts == [text]


def test_a_warning_stands_beside_its_verdict(show):
    view = show(VERDICT, SMALL, Note("Mind", warning=True))
    assert isinstance(view.parts[1], NotePart)


def test_nothing_moves_back_and_forth_during_a_drag(show, user):
    def places(words, figure):
        values = Values((Value("K", Number(figure, Unit.STATISTIC)), Value("n", "1")))
        view = show(Verdict("Word " * words, ""), values, Grid("G", (Column("x", np.array([figure]), Unit.STATISTIC),)))
        grids = view.findChild(GridsPart)
        return grids, grids.y(), view.findChild(ValuesPart).children()[-1].x(), grids.views[0].columnWidth(0)

    short = places(3, 1.0)
    QTest.mousePress(user.window.statusBar(), LEFT)
    try:
        long = places(60, 123456.0)
        assert long[1] > short[1] and long[2] > short[2] and places(3, 1.0) == long
    finally:
        QTest.mouseRelease(user.window.statusBar(), LEFT)
    user.qtbot.waitUntil(lambda: short[0].y() == short[1])


def test_a_note_that_becomes_a_warning_keeps_clear_of_its_bar(show):
    text = show(VERDICT, Note("Plain")).findChild(NotePart).text
    assert text.contentsRect().left() == 0
    assert show(VERDICT, Note("Beware", warning=True)).findChild(NotePart).text.contentsRect().left() > 3
    assert show(VERDICT, Note("Plain")).findChild(NotePart).text.contentsRect().left() == 0
