"""The dialog that sets a figure's words, size and colours for a paper, beside a preview."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QLabel, QLineEdit, QWidget

from relentgui.errors import Refusal
from relentgui.files.export import figures
from relentgui.files.export.figure_options import LARGEST_SIDE, POINTS_A_CENTIMETRE, SMALLEST_SIDE, FigureOptions
from relentgui.gui.export import sharing
from relentgui.gui.export.saving import workspace_of
from relentgui.gui.state.jobs import Task
from relentgui.gui.widgets import button, column, label, named, row
from relentgui.model.options import AvailableData, RealOption
from relentgui.model.report.plots import Plot

_PREVIEW_SIZE = (620, 440)
_PREVIEW_JOB = "figure preview"
_SIDE = RealOption[float]("Size", SMALLEST_SIDE, SMALLEST_SIDE, LARGEST_SIDE, help="A side, in centimetres.")


class FigureDialog(QDialog):
    """The preview is the very picture that is copied or saved, scaled to the dialog."""

    def __init__(self, parent: QWidget, plot: Plot) -> None:
        super().__init__(parent.window())
        self.setWindowTitle("Figure for a paper")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._plot = plot
        self._jobs = workspace_of(parent).jobs
        width, height = (f"{points / POINTS_A_CENTIMETRE:.0f}" for points in figures.natural_size(plot))
        self._form = QFormLayout()
        self.title = self._add_field("Title", plot.title)
        self.x_label = self._add_field("Horizontal axis", plot.x.label)
        self.y_label = self._add_field("Vertical axis", plot.y.label)
        self.x_label.setEnabled(not plot.x.hidden)
        self.y_label.setEnabled(not plot.y.hidden)
        self.across = self._add_field("Width (cm)", width)
        self.down = self._add_field("Height (cm)", height)
        self.grey = QCheckBox("Greyscale")
        self.grey.toggled.connect(self._refresh)
        self._form.addRow("", self.grey)
        self.fault = label(role="error")
        self.preview = named(QLabel("Drawing…"), "Preview of the figure")
        self.preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.preview.setFixedSize(*_PREVIEW_SIZE)
        self.copy = button("Copy", self._copy, "Copy it as a picture, at 300 dots an inch.")
        self.save = button("Save…", self._save, "As PNG, SVG or PDF.")
        buttons = row(None, self.copy, self.save, button("Close", self.reject))
        self.setLayout(column(row(column(self._form, self.fault, None), self.preview), buttons, margin=14))
        self.finished.connect(self._stop)
        self._refresh()

    def _add_field(self, name: str, text: str) -> QLineEdit:
        field = named(QLineEdit(text), name)
        field.setMinimumWidth(220)
        field.setCursorPosition(0)
        field.textEdited.connect(self._refresh)
        self._form.addRow(name, field)
        return field

    def _options(self) -> FigureOptions:
        """What the fields say. A size that is no number in range is refused."""
        width, height = (_SIDE.read(field.text(), AvailableData(None)) for field in (self.across, self.down))
        words = (self.title.text(), self.x_label.text(), self.y_label.text())
        return FigureOptions(*words, width, height, is_grey=self.grey.isChecked())

    def _refresh(self) -> None:
        try:
            options = self._options()
        except Refusal:
            self._stop()
            self._show_fault(f"The width and the height must be from {SMALLEST_SIDE:g} to {LARGEST_SIDE:g} cm.")
            return
        self._show_fault("")
        self._jobs.submit(_PREVIEW_JOB, partial(_drawn, self._plot, options), self._show_preview)

    def _show_fault(self, text: str) -> None:
        self.fault.setText(text)
        self.copy.setEnabled(not text)
        self.save.setEnabled(not text)

    def _show_preview(self, picture: bytes) -> None:
        pixmap = QPixmap()
        pixmap.loadFromData(picture)
        ratio = self.devicePixelRatioF()
        room = self.preview.size() * ratio
        pixmap = pixmap.scaled(room, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation)
        pixmap.setDevicePixelRatio(ratio)
        self.preview.setPixmap(pixmap)

    def _stop(self) -> None:
        self._jobs.drop(_PREVIEW_JOB)

    def _copy(self) -> None:
        sharing.copy_figure(self, self._plot, self._options())

    def _save(self) -> None:
        sharing.save_figure(self, self._plot, options=self._options())


def _drawn(plot: Plot, options: FigureOptions, task: Task) -> bytes:
    return figures.render(options.applied(plot), "png", options.size, is_grey=options.is_grey)
