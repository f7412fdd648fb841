"""A scene on screen: its line above the view, and beside it the figures, the player and a small plot."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QLabel, QPushButton, QSizePolicy, QWidget

from relentgui.gui.overrides import guard_overrides
from relentgui.gui.panes.explore.action_bar import ActionBar
from relentgui.gui.results.plots.kit import kit
from relentgui.gui.results.plots.view import PlotView
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import column, discard, explain, label, literal, panel, row
from relentgui.gui.widgets.theme import appearance
from relentgui.model.numbers import InformationUnit, render
from relentgui.model.report.blocks import Note, Offer, Value
from relentgui.model.report.plots import Plot
from relentgui.model.report.shape import MOST_FIGURES
from relentgui.scenes.scene import Showing

_LEAST_ASIDE_WIDTH = 200
_LEAST_ASIDE = 150
"""The height, before zoom, under which the small plot gives way to the figures."""


@guard_overrides
class SceneView(QFrame):
    """The picture of a scene, with its sentence, figures and controls."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setObjectName("paper")
        self._document = workspace.document
        self._offer: Offer | None = None
        self._shape: object = None
        self._has_aside = False
        self._waiting_aside: tuple[Plot, InformationUnit] | None = None
        self._every_figure: list[Value] = []
        self._unit: InformationUnit = "nats"
        self.line = label(role="heading")
        self.warning = label(role="warning")
        self.line.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.action_bar = ActionBar()
        self.view = PlotView()
        self.aside = PlotView()
        self.figures = Figures()
        self.more = QCheckBox("More figures")
        self.more.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.verdict = label(role="heading")
        self.notes = label(role="muted")
        self.restart = QPushButton("Restart")
        self.step = QPushButton("Step")
        self.play = QPushButton("Play")
        self.keep = QPushButton()
        self._player = panel(row(self.play, self.step, self.restart))
        for each in (self.restart, self.step, self.play, self.keep):
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._texts = panel(column(self.figures, self.more, self._player, self.verdict, self.notes, self.keep))
        beside = column(self._texts, self.aside, None)
        beside.setStretch(1, 1000)
        self._beside = panel(beside)
        self._beside.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        picture = column(self.view, self.action_bar)
        picture.setStretch(0, 1)
        body = row(picture, self._beside)
        body.setSpacing(14)
        body.setStretch(0, 1)
        layout = column(self.line, self.warning, body, margin=12)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.verdict.hide()
        self.more.toggled.connect(self._fold)
        self.keep.clicked.connect(self._accept)
        appearance().changed.connect(self._fit)

    def show_scene(self, showing: Showing, unit: InformationUnit, warning: str) -> None:
        """Draw a scene. The layout is redone only when its words or parts have changed."""
        blocks = showing.report.blocks
        plots = [block for block in blocks if isinstance(block, Plot)]
        self._offer = next((block for block in blocks if isinstance(block, Offer)), None)
        notes = "\n".join(render(block.text, unit) for block in blocks if isinstance(block, Note))
        self.view.show_plot(plots[0], unit)
        self.action_bar.show_actions(showing.picture.actions)
        self._has_aside = len(plots) > 1
        self.view.allow_zoom(allowed=plots[0].isometric)
        self._waiting_aside = (plots[1], unit) if self._has_aside else None
        if not self.view.canvas.is_held:
            self.catch_up()
        self._every_figure = [figure.in_unit(unit) for figure in showing.picture.figures]
        self._unit = unit
        self._show_figures()
        line = render(showing.picture.line, unit)
        offer = self._offer.label if self._offer else ""
        playable = bool(showing.picture.frames)
        shape = (line, warning, notes, offer, playable, self._has_aside, self.figures.names)
        if self._shape != shape:
            self._shape = shape
            self.line.setText(line)
            for widget, text in ((self.warning, warning), (self.notes, notes), (self.keep, literal(offer))):
                widget.setText(text)
                widget.setVisible(bool(text))
            self._player.setVisible(playable)
            self._fit()

    def _show_figures(self) -> None:
        shown = self._every_figure if self.more.isChecked() else self._every_figure[:MOST_FIGURES]
        self.figures.show_values(shown, self._unit)
        self.more.setVisible(len(self._every_figure) > MOST_FIGURES)

    def _fold(self) -> None:
        self._show_figures()
        self._fit()

    def catch_up(self) -> None:
        """Bring the small plot up to date. During a drag it follows a few times a second, and not in every frame."""
        if self._waiting_aside:
            self.aside.show_plot(*self._waiting_aside)
            self._waiting_aside = None

    def show_verdict(self, text: str) -> None:
        """Show the verdict of the scene's test, or hide it if the text is empty."""
        self.verdict.setEnabled(True)
        if self.verdict.text() != text:
            self.verdict.setText(text)
            self.verdict.setVisible(bool(text))
            self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """The line and the figures stay in sight at any zoom: their type stops growing when they would not fit."""
        look = appearance()
        width = min(look.scaled(280), round(0.36 * self.width()))
        self._beside.setFixedWidth(width)
        scale = min(1.25, 1.9 * self.width() / look.scaled(1000))
        _set_type(self.line, scale)
        if not self.view.canvas.is_held:
            # The picture must not shift under the mouse when a drag changes the line.
            self.line.setMinimumHeight(0)
            self.line.setFixedHeight(max(0, self.line.heightForWidth(self.width() - 24)))
        room = self.height() - self.line.height() - 36
        for each in (self.more, self.verdict, self.notes, self.play, self.step, self.restart, self.keep):
            _set_type(each, min(1.0, width / look.scaled(270)))
        self.figures.fit(width, round(0.62 * room))
        self.aside.setMaximumHeight(look.scaled(330))
        self.aside.setVisible(
            self._has_aside
            and width >= _LEAST_ASIDE_WIDTH
            and room - self._texts_height(width) >= look.scaled(_LEAST_ASIDE)
        )

    def _texts_height(self, width: int) -> int:
        layout = self._texts.layout()
        assert layout
        layout.invalidate()
        return max(layout.heightForWidth(width), layout.minimumSize().height())

    def _accept(self) -> None:
        if offer := self._offer:
            self._document.add(offer.dataset)


def _set_type(widget: QWidget, scale: float) -> None:
    """The theme sets type through a style sheet, which only another can override."""
    sheet = f"font-size: {appearance().font(scale).pointSizeF():.1f}pt;"
    if widget.styleSheet() != sheet:
        widget.setStyleSheet(sheet)


@guard_overrides
class Figures(QWidget):
    """Names and numbers in two columns. It places its labels itself, so a changed number moves nothing else."""

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[tuple[QLabel, QLabel]] = []
        self.names: tuple[str, ...] = ()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Painting its own paper spares every frame the painting of all that lies behind it."""
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), kit().paper)

    @property
    def texts(self) -> dict[str, str]:
        """The figures on show, by their names."""
        return {name.text(): figure.text() for name, figure in self._rows}

    def show_values(self, values: Sequence[Value], unit: InformationUnit) -> None:
        """Show these values in place of the last ones."""
        names = tuple(value.label for value in values)
        if self.names != names:
            self.names = names
            while len(self._rows) > len(values):
                for each in self._rows.pop():
                    discard(each)
            while len(self._rows) < len(values):
                self._rows.append((label(role="muted", wrap=False), label(wrap=False)))
                for each, side in zip(self._rows[-1], ("AlignLeft", "AlignRight"), strict=True):
                    each.setAlignment(Qt.AlignmentFlag[side] | Qt.AlignmentFlag.AlignVCenter)
                    each.setParent(self)
                    each.show()
            for (name, figure), value in zip(self._rows, values, strict=True):
                name.setText(value.label)
                for each in (name, figure):
                    explain(each, value.help)
        for (_, figure), value in zip(self._rows, values, strict=True):
            figure.setText(render(value.value, unit))

    def fit(self, width: int, most_height: int) -> None:
        """Size the type and place the labels, within a width and a height."""
        metrics = QFontMetrics(appearance().font(1.1))
        names = max(map(metrics.horizontalAdvance, ("", *self.names))) + 4
        line = 1.25 * metrics.height()
        wanted = names + metrics.horizontalAdvance(" 1.234 × 10⁻⁹ nats")
        shrink = max(0.3, min(1.0, width / wanted, most_height / (line * max(1, len(self._rows)))))
        _set_type(self, 1.1 * shrink)
        height = round(line * shrink)
        left = round(names * shrink)
        self.setFixedHeight(height * len(self._rows))
        for place, (name, figure) in enumerate(self._rows):
            name.setGeometry(0, place * height, left, height)
            figure.move(left, place * height)
            figure.setFixedSize(max(1, width - left), height)
