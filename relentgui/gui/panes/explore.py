"""The Explore pane: the data and a model that can be dragged, in the triangle of three categories."""

import numpy as np
from PySide6.QtWidgets import QStackedLayout

from relentgui.analyses import goodness_of_fit as analysis
from relentgui.errors import Refusal
from relentgui.files.examples import examples
from relentgui.gui.forms.form import Form
from relentgui.gui.opener import Opener
from relentgui.gui.panes import Pane
from relentgui.gui.panes.welcome import Welcome
from relentgui.gui.plots.view import PlotView
from relentgui.gui.report_view import ReportView
from relentgui.gui.widgets import column, label, panel, row, scrolling
from relentgui.gui.workspace import Workspace
from relentgui.maths import goodness_of_fit, triangle
from relentgui.maths.arrays import Floats
from relentgui.maths.divergence import entropy
from relentgui.model.datasets import Table
from relentgui.model.numbers import Number, Unit, nats, spell
from relentgui.model.options import OptionSet, model_option
from relentgui.model.palette import Ink
from relentgui.model.plots import Handle, Heat, Label, Line, Mark, Plot, Points, Scale, Shading
from relentgui.model.report import Value, Values

_LEVELS = np.array([0.02, 0.1, 0.25, 0.5, 1.0])


class Options(OptionSet, prefix="explore"):
    model = model_option()


class ExplorePane(Pane):
    def __init__(self, workspace: Workspace, opener: Opener) -> None:
        super().__init__(workspace)
        self.view, self.figures, self.form = PlotView(), ReportView(workspace), Form(self.document)
        self.verdict = label(role="heading")
        hint = label("Drag the model g. The shading is K(f‖g) for every f that the data might have been.", "muted")
        side = scrolling(panel(column(hint, self.form, self.figures, self.verdict, None, margin=12)))
        side.setFixedWidth(300)
        layout = row(side, panel(column(self.view, margin=14), "paper"))
        layout.setStretch(1, 1)
        text = "Counts in three categories are a point in a triangle."
        self._pages = QStackedLayout(self)
        self._pages.addWidget(Welcome(opener, "Explore the simplex", text, [examples()["three-colours"]]))
        self._pages.addWidget(panel(layout))
        self.view.canvas.dragged.connect(self._drag)
        workspace.results.changed.connect(self.refresh_if_shown)

    def refresh(self) -> None:
        project = self.document.project
        table, key = project.dataset, project.selected
        if not (isinstance(table, Table) and table.values.shape == (3,) and table.total):
            self._pages.setCurrentIndex(0)
            return
        self._pages.setCurrentIndex(1)
        try:
            model = Options(Options.pick(project.slots.get(key, {})), project.scope(key)).model
        except Refusal as refusal:
            self.form.show_options(Options, key, refusal)
            return
        assert model is not None
        self.form.show_options(Options, key)
        self.view.show_plot(_plot(table, model), project.unit)
        found = goodness_of_fit.measure(table.counts, model)
        figures = [Value("H(f)", nats(entropy(table.counts / table.total))), Value("K(f‖g)", nats(found.k))]
        if table.measure != "proportions":
            figures.append(Value("2nK", Number(found.g2, Unit.STATISTIC)))
            figures.append(Value("p, chi-square", Number(found.log10_p_chi2, Unit.LOG10_P)))
        self.figures.show_blocks((Values(tuple(figures)),), project.unit)
        request = project.request(analysis.ANALYSIS)
        self.workspace.results.want("explore", [request])
        result = self.workspace.results.get(request)
        self.verdict.setEnabled(result is not None)
        if result:
            self.verdict.setText(spell(result.report.verdict.sentence, project.unit) if result.report else "")

    def rest(self) -> None:
        self.workspace.results.want("explore")

    def _drag(self, name: str, x: float, y: float) -> None:
        project = self.document.project
        labels = project.scope(project.selected).categories or ()
        shares = {
            label: f"{share:.4g}" for label, share in zip(labels, triangle.nearest_distribution(x, y), strict=True)
        }
        self.document.store("Move the model", project.selected, {"model": shares}, self.view.canvas.gesture)


def _plot(table: Table, model: Floats) -> Plot:
    shading = Shading(0, 1.5, "K(f‖g)", information=True)
    curves = np.pad(triangle.level_curves(model, _LEVELS), ((0, 0), (0, 1), (0, 0)), constant_values=np.nan)
    anchors = (0.5, -0.3), (0.5, 1.3), (0.5, 1.3)
    corners = zip(triangle.CORNERS, table.axes[0].labels, anchors, strict=True)
    data, place = triangle.to_plane(table.counts / table.total), triangle.to_plane(model)
    marks: tuple[Mark, ...] = (
        Heat(triangle.divergence_field(model, 500), shading, 0, 1, 0, triangle.HEIGHT, smooth=True),
        Line(curves[..., 0].ravel(), curves[..., 1].ravel(), width=1, ink=Ink.MUTED, label="Equal K"),
        Line(triangle.CORNERS[[0, 1, 2, 0], 0], triangle.CORNERS[[0, 1, 2, 0], 1], ink=Ink.MUTED),
        *(Label(x, y, text, anchor, True, ink=Ink.TEXT) for (x, y), text, anchor in corners),
        Points(data[:1], data[1:], size=14, names=("data f",)),
        Handle(place[0], place[1], "model", "model g", ink=Ink.MODEL),
    )
    scales = Scale(limits=(-0.1, 1.1), hidden=True), Scale(limits=(-0.08, 0.94), hidden=True)
    return Plot("The simplex of three categories", *scales, marks, isometric=True)


PANE = ExplorePane
