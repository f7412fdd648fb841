"""What every declared analysis and scene must do, on its own examples. A new one is covered with no change here."""

import json
import math
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from relentgui.cli import printing
from relentgui.cli.copied_command import command_for
from relentgui.files.export.manuscript import compose, item_of
from relentgui.files.export.offers import offers_of, save_offer, suffix_of
from relentgui.files.export.page import as_html
from relentgui.files.formulas import typeset
from relentgui.files.pins import every_analysis, pin_of, reopening, request_of
from relentgui.files.reading import read_file
from relentgui.gui.export.pdf import as_pdf
from relentgui.gui.forms.form import Fields, Form
from relentgui.gui.results.parts import FormulaPart
from relentgui.gui.results.plots.view import PlotView
from relentgui.gui.results.report_view import ReportView, SectionPart
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets.theme import appearance
from relentgui.model.data.cases import Cases
from relentgui.model.data.datasets import Series, Table
from relentgui.model.numbers import Number, render
from relentgui.model.report.blocks import Formula, Grid, Values, Verdict, in_unit, plot_grid, walk
from relentgui.model.report.paper import words_on_paper
from relentgui.model.report.plots import Plot
from tests.support.driver import wait_until
from tests.support.example_results import example_project, example_report
from tests.support.exports import Page, pdf_text, squeezed


@pytest.fixture(params=list(every_analysis()), scope="module")
def analysis(request):
    return every_analysis()[request.param]


@pytest.fixture(scope="module")
def project(analysis):
    return example_project(analysis)


@pytest.fixture(scope="module")
def report(analysis):
    return example_report(analysis)


def test_it_is_declared_in_full(analysis):
    assert analysis.title and analysis.summary.endswith((".", "?"))
    assert analysis.examples or analysis.runs_alone
    assert all(option.label and option.help for option in analysis.options.declared)


def test_its_report_opens_with_a_sentence_and_holds_no_nan(report):
    assert isinstance(report.blocks[0], Verdict) and render(report.verdict.sentence).endswith(".")
    json.dumps(printing.jsonable(report.values), allow_nan=False)
    for block in walk(in_unit(report.blocks, "nats")):
        if isinstance(block, Values):
            assert not any(isinstance(i.value, Number) and math.isnan(i.value.value) for i in block.items)
        elif isinstance(block, Grid):
            assert {len(column.cells) for column in block.columns} == {block.rows}
        elif isinstance(block, Plot):
            assert block.title and plot_grid(block).rows
        elif isinstance(block, Formula):
            assert typeset(block.tex, 16).any()


@pytest.mark.parametrize("unit", ["nats", "bits"])
def test_it_prints_as_text(report, unit):
    assert printing.as_text(report, unit).startswith(render(report.verdict.sentence, unit))


def test_its_copied_command_gives_the_same_values(analysis, project, report, command, values):
    copied = command_for(project.request(analysis))
    assert values(*copied.arguments[1:]) == json.loads(json.dumps(printing.jsonable(report.values)))
    assert analysis.id in command("list")[1]
    with pytest.raises(SystemExit, match="0"):
        command("run", analysis.id, "--help")


@pytest.fixture(scope="module")
def manuscript(analysis, project, report):
    return compose("", [item_of(project.request(analysis), report)], "bits")


def test_its_page_holds_every_figure_formula_table_and_option(analysis, project, report, manuscript, monkeypatch):
    # Drawing is the slow part, and the test of the PDF draws these same figures.
    monkeypatch.setattr("relentgui.files.export.figures.render", lambda plot, form, size: plot.title.encode())
    page = Page(as_html(manuscript))
    request = project.request(analysis)
    blocks = list(walk(in_unit(report.blocks, "bits")))
    assert render(words_on_paper(report.verdict.sentence), "bits") in page.texts
    pictured = [block for block in blocks if isinstance(block, Plot | Formula)]
    descriptions = [block.title if isinstance(block, Plot) else block.tex for block in pictured]
    assert [text for text, _ in page.pictures] == descriptions
    assert page.tags.count("table") == sum(isinstance(block, Grid) for block in blocks)
    assert {option.label for option in analysis.options.shown(request.stored, request.available)} <= set(page.texts)


def test_its_pdf_holds_its_verdict_and_its_figures_as_text(report, manuscript, qapp):
    text = pdf_text(as_pdf(manuscript))
    assert squeezed(render(words_on_paper(report.verdict.sentence), "bits")) in text
    assert all(squeezed(block.title) in text for block in walk(report.blocks) if isinstance(block, Plot | Grid))


def test_a_pin_of_it_asks_for_the_same_result_and_reopens_on_it(analysis, project):
    request = project.request(analysis)
    pin = pin_of(project, request)
    reopened = reopening(replace(project, slots={}), pin).request(analysis)
    assert command_for(request_of(project, pin)) == command_for(reopened) == command_for(request)


def test_what_it_offers_is_saved_as_a_file_that_reads_back(report, tmp_path):
    for number, offer in enumerate(offers_of(report), 1):
        dataset = offer.dataset
        path = tmp_path / f"offer{suffix_of(dataset)}"
        save_offer(report, number, path)
        again = read_file(path, type(dataset))
        if isinstance(again, Cases):
            columns = [again.variable(name).as_numbers() for name in dataset.columns]
            np.testing.assert_allclose(np.column_stack(columns), dataset.values)
        elif isinstance(dataset, Table | Series):
            np.testing.assert_allclose(again.values, dataset.values)
        else:
            assert again.length == pytest.approx(dataset.length, rel=0.02)


@pytest.fixture
def host(qtbot):
    """A bare window with a workspace, which takes far less time to build than the app's."""
    window = QWidget()
    appearance().dress(window)
    window.workspace = Workspace(window)
    window.show()
    yield window
    window.workspace.jobs.shut_down()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def test_its_form_has_a_named_field_for_each_option_and_changes_nothing_unasked(analysis, project, host):
    document = host.workspace.document
    document.reset(project)
    form = Form(document)
    form.setParent(host)
    request = project.request(analysis)
    form.show_request(request, project.subject(analysis))
    assert list(form.editors) == [option.name for option in request.shown_options() if option.has_field]
    declared = analysis.options.declared
    every_field = Fields(declared, declared, request.option_values, request.resolved(), request.slots)
    form.show_fields(every_field, project.subject(analysis))
    assert set(form.editors) == {option.name for option in declared if option.has_field}
    assert all(editor.focusProxy().accessibleName() for editor in form.editors.values())
    assert document.project.slots == project.slots


def test_the_window_paints_its_whole_report(report, host, monkeypatch):
    # Parsing is the slow part, and the test of the page parses these same formulas.
    monkeypatch.setattr("relentgui.gui.results.parts.typeset", lambda tex, pixels: np.ones((20, 60), np.uint8))
    view = ReportView(host.workspace)
    view.setParent(host)
    view.show_blocks(report.blocks, "bits")
    view.resize(900, 3000)
    view.show()
    while folded := [part for part in view.findChildren(SectionPart) if not part.fold.isChecked()]:
        folded[0].fold.click()
    wait_until(lambda: not host.workspace.jobs.active)
    on_show = [label.text() for label in view.findChildren(QLabel) if label.isVisible()]
    assert render(report.verdict.sentence, "bits") in on_show
    assert not any(part.picture.pixmap().isNull() for part in view.findChildren(FormulaPart))
    plots = view.findChildren(PlotView)
    assert len(plots) == sum(isinstance(block, Plot) for block in walk(report.blocks))
    for plot in plots:
        image = plot.canvas.grab().toImage()
        assert np.count_nonzero(np.bincount(np.frombuffer(image.constBits(), np.uint8))) > 2
