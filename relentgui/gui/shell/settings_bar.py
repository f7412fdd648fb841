"""The bar beside the panes' tabs: buttons for the result on show, then nats or bits, and the level."""

from dataclasses import replace

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from relentgui.errors import Refusal
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import label, named, row
from relentgui.gui.widgets.terms import set_term
from relentgui.gui.widgets.theme import appearance
from relentgui.model.numbers import typed
from relentgui.model.options import AvailableData
from relentgui.model.project.project import LEVEL


class SettingsBar(QWidget):
    """The project's unit and significance level. `buttons` is a layout to the left of them."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._document = workspace.document
        self.unit = named(QComboBox(), "Unit of information", "One nat is 1.443 bits.")
        self.unit.addItem("nats", userData="nats")
        self.unit.addItem("bits", userData="bits")
        self.level = named(QLineEdit(), "Significance level", LEVEL.help)
        set_term(self.unit, "nats_and_bits")
        set_term(self.level, "significance_level")
        self.buttons = row()
        self.buttons.setContentsMargins(0, 0, 12, 0)
        layout = row(self.buttons, self.unit, label("  level", "muted", wrap=False), self.level)
        layout.setContentsMargins(0, 2, 8, 2)
        self.setLayout(layout)
        self.unit.currentIndexChanged.connect(self._set_unit)
        self.level.editingFinished.connect(self._set_level)
        self._document.changed.connect(self._refresh)
        appearance().changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.unit.setCurrentIndex(self.unit.findData(self._document.project.unit))
        self.level.setFixedWidth(appearance().scaled(64))
        if not self.level.isModified():
            self.level.setText(typed(self._document.project.level))

    def _set_unit(self) -> None:
        project = self._document.project
        unit = self.unit.currentData()
        if unit != project.unit:
            self._document.edit("Change unit", replace(project, unit=unit))

    def _set_level(self) -> None:
        self.level.setModified(False)
        try:
            level = LEVEL.read(self.level.text(), AvailableData())
        except Refusal as refusal:
            self._workspace.banner_message.emit(f"Level: {refusal}")
        else:
            if level != self._document.project.level:
                self._document.edit("Change level", replace(self._document.project, level=level))
        self._refresh()
