"""What every declared analysis must do, on its own examples. A new analysis is covered with no change here."""

import json
import math
from importlib.resources import files

import pytest

from relentgui.analyses import catalogue
from relentgui.files import plain
from relentgui.files.examples import examples
from relentgui.files.formulas import typeset
from relentgui.gui.forms.form import Form
from relentgui.gui.plots.view import PlotView
from relentgui.gui.report_view import ReportView, SectionPart
from relentgui.model.numbers import Number, spell
from relentgui.model.options import Reference
from relentgui.model.plots import Plot
from relentgui.model.project import Project
from relentgui.model.report import Formula, Grid, Values, Verdict, plot_grid, walk


@pytest.fixture(params=list(catalogue()), scope="module")
def analysis(request):
    return catalogue()[request.param]


@pytest.fixture(scope="module")
def project(analysis):
    project = Project()
    for key in (*analysis.examples[1:], *analysis.examples[:1]):
        project = examples()[key].added_to(project)
    return project


@pytest.fixture(scope="module")
def report(analysis, project):
    return project.request(analysis).run()


def test_it_is_declared_in_full(analysis):
    assert analysis.title and analysis.summary.endswith((".", "?"))
    assert analysis.examples or analysis.runs_alone
    assert all(option.label and option.help for option in analysis.options.declared)


def test_its_report_opens_with_a_sentence_and_holds_no_nan(report):
    assert isinstance(report.blocks[0], Verdict) and spell(report.verdict.sentence).endswith(".")
    json.dumps(plain.jsonable(report.values), allow_nan=False)
    for block in walk(report.blocks):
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
    assert plain.as_text(report, unit).startswith(spell(report.verdict.sentence, unit))


def test_the_command_line_gives_the_same_values(analysis, project, report, command, values):
    request = project.request(analysis)
    by_title = {example.title: example for example in examples().values()}

    def path(dataset):
        return files("relentgui.resources") / "examples" / by_title[dataset.name].file

    arguments = []
    if dataset := request.scope.dataset:
        arguments += [
            path(dataset),
            *(f"--{k.replace('_', '-')}={v}" for k, v in by_title[dataset.name].choices.items()),
        ]
    for option in analysis.options.shown(request.stored, request.scope):
        if isinstance(option, Reference):
            paths = [path(request.scope.others[key]) for key in request.references[option.name]]
            arguments += paths if option.positional else [f"{option.flag}={each}" for each in paths]
        elif option.name in request.stored:
            texts = option.arguments(request.stored[option.name], request.scope)
            arguments += [f"{option.flag}={text}" for text in texts]
    assert _numbers(values(analysis.id, *arguments)) == pytest.approx(_numbers(plain.jsonable(report.values)))
    assert analysis.id in command("list")[1]
    with pytest.raises(SystemExit, match="0"):
        command("run", analysis.id, "--help")


def _numbers(value):
    """Names are left out: a file and its example have different ones."""
    if isinstance(value, dict | list):
        return [n for item in (value.values() if isinstance(value, dict) else value) for n in _numbers(item)]
    return [float(value)] if isinstance(value, int | float) else []


def test_its_form_has_a_named_field_for_each_option_and_changes_nothing_unasked(analysis, project, user):
    document = user.window.document
    document.reset(project)
    form = Form(document)
    form.setParent(user.window)
    form.show_options(analysis.options, project.subject(analysis))
    assert list(form.editors) == [option.name for option in analysis.options.declared]
    assert all(editor.focusProxy().accessibleName() for editor in form.editors.values())
    assert document.project.slots == project.slots


def test_the_window_paints_all_of_its_report(report, user):
    view = ReportView(user.window.workspace)
    view.setParent(user.window)
    view.show_blocks(report.blocks, "bits")
    view.resize(900, 3000)
    view.show()
    while folded := [part for part in view.findChildren(SectionPart) if not part.fold.isChecked()]:
        folded[0].fold.click()
    user.wait()
    assert spell(report.verdict.sentence, "bits") in user.reads(view)
    plots = view.findChildren(PlotView)
    assert len(plots) == sum(isinstance(block, Plot) for block in walk(report.blocks))
    for plot in plots:
        image = plot.canvas.grab().toImage()
        assert len(set(bytes(image.constBits()))) > 2


def test_the_test_pane_shows_its_verdict(analysis, project, report, user):
    if not analysis.rank:
        pytest.skip("It has a pane of its own.")
    user.window.document.reset(project)
    user.analyse(analysis.id)
    assert spell(report.verdict.sentence) in user.reads()
