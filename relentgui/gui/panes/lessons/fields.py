"""The fields of the lesson editor. They show what the project holds, and leave Undo to the window."""

from collections.abc import Callable, Collection, Mapping
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QMenu, QPlainTextEdit, QToolButton, QWidget

from relentgui.gui.forms.editor import check_state, fit_list
from relentgui.gui.overrides import guard_overrides
from relentgui.gui.panes.lessons.guide import Guide
from relentgui.gui.panes.lessons.text_label import TextLabel
from relentgui.gui.widgets import KEY, add_action, claims_undo, column, label, literal, named, row, shortened
from relentgui.model.project.lesson_numbers import LiveNumber, live_numbers
from relentgui.model.project.lesson_text import Prose, Quoter

Change = Callable[[object, str], object]
"""Takes the gesture of a run of typing, and the text."""

_OPEN_FORMS = {"number": "As a number", "nats": "As information", "percent": "As a percentage", "count": "As a count"}
_LONGEST_VALUE = 40
_MOST_ROWS = 8


@guard_overrides
class _Typing(QObject):
    """Gives each visit to a field one gesture."""

    def __init__(self, field: QWidget) -> None:
        super().__init__(field)
        self.gesture = object()
        field.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.gesture = object()
        return claims_undo(event)


class LineField(QLineEdit):
    """One line of text."""

    def __init__(self, name: str, change: Change, help: str = "") -> None:
        super().__init__()
        named(self, name, help)
        self._change = change
        self._typing = _Typing(self)
        self.textEdited.connect(self._edited)

    def show_text(self, text: str) -> None:
        """Show what the project holds, leaving the cursor alone if that is what was typed."""
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(0)

    def _edited(self, text: str) -> None:
        self._change(self._typing.gesture, text)


class NumberButton(QToolButton):
    """Lists the step's live numbers with their values. `picked` takes the label and the quotation of one."""

    def __init__(self, guide: Guide, text: str, picked: Callable[[str, str], object]) -> None:
        super().__init__()
        named(self, text, "A number of this step’s result. It follows the data and the unit.")
        self._guide = guide
        self._picked = picked
        self.setText(text)
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setMenu(QMenu(self))
        self.menu().aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        menu = self.menu()
        menu.clear()
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        quoter = self._guide.quoter
        reports = {name: report for name, report in sorted(quoter.reports.items()) if report}
        if not reports:
            menu.addAction("The result is not in yet").setEnabled(False)
        for name, report in reports.items():
            numbers = live_numbers(report, quoter.unit, name)
            own = menu.addMenu(literal(f"From “{name}”")) if name else menu
            for number in numbers:
                if number.form:
                    self._add(own, number.label, number, "", quoter)
            if others := [number for number in numbers if not number.form]:
                self._add_others(own.addMenu("Other results"), others, quoter)

    def _add_others(self, menu: QMenu, numbers: list[LiveNumber], quoter: Quoter) -> None:
        for number in numbers:
            forms = menu.addMenu(_entry(number.label, number.quotation(), quoter))
            for form, title in _OPEN_FORMS.items():
                self._add(forms, title, number, form, quoter)

    def _add(self, menu: QMenu, title: str, number: LiveNumber, form: str, quoter: Quoter) -> None:
        quotation = number.quotation(form)
        add_action(menu, _entry(title, quotation, quoter), partial(self._picked, number.label, quotation))


def _entry(title: str, quotation: str, quoter: Quoter) -> str:
    return literal(f"{title}:  {shortened(quoter.plain(quotation), _LONGEST_VALUE)}")


class TextField(QWidget):
    """Text that may hold live numbers and formulas. When it does, it is shown below as it will read."""

    def __init__(self, guide: Guide, name: str, change: Change, *, lines: int = 2) -> None:
        super().__init__()
        self._guide = guide
        self._change = change
        self._lines = lines
        self.box = named(QPlainTextEdit(), name)
        self.box.setTabChangesFocus(True)
        self._typing = _Typing(self.box)
        self.numbers = NumberButton(guide, "Number", self._insert_number)
        self.formula = named(QToolButton(), "Formula", "TeX between dollars, such as $\\frac{1}{2} \\log n$.")
        self.formula.setText("Formula")
        self.preview = TextLabel(guide.workspace.jobs, "warning")
        self.remark = label(role="error")
        layout = column(row(label(name, wrap=False), None, self.numbers, self.formula), self.box)
        layout.addWidget(self.preview)
        layout.addWidget(self.remark)
        layout.setSpacing(3)
        self.setLayout(layout)
        self.box.textChanged.connect(self._edited)
        self.formula.clicked.connect(self._insert_formula)
        self.preview.typeset.connect(self._show_faults)

    def show_text(self, text: str) -> None:
        """Show what the project holds, leaving the cursor alone if that is what was typed."""
        if text != self.box.toPlainText():
            with QSignalBlocker(self.box):
                self.box.setPlainText(text)
            if self.box.hasFocus():
                self.box.moveCursor(QTextCursor.MoveOperation.End)
        self.box.setFixedHeight(self._lines * self.box.fontMetrics().lineSpacing() + 14)
        pieces = self._guide.quoter.pieces(text)
        self.preview.show_pieces([] if pieces == [Prose(text)] else pieces)
        self._show_faults()

    def _show_faults(self) -> None:
        unknown = self._guide.quoter.unknown(self.box.toPlainText())
        faults = [f"{quotation} names no result, so it is shown as typed." for quotation in unknown]
        faults += [f"${tex}$ cannot be typeset, so it is shown as typed." for tex in self.preview.faulty_formulas]
        self.remark.setText("\n".join(faults))
        self.remark.setVisible(bool(faults))

    def _edited(self) -> None:
        self._change(self._typing.gesture, self.box.toPlainText())

    def _insert_number(self, name: str, quotation: str) -> None:
        self.box.setFocus()
        self.box.insertPlainText(quotation)

    def _insert_formula(self) -> None:
        self.box.setFocus()
        self.box.insertPlainText(f"${self.box.textCursor().selectedText().strip()}$")
        self.box.moveCursor(QTextCursor.MoveOperation.Left)


class CheckList(QListWidget):
    """Things to tick. `change` takes the keys of those that are ticked."""

    def __init__(self, name: str, change: Callable[[list[str]], object]) -> None:
        super().__init__()
        named(self, name)
        self._change = change
        self._labels: Mapping[str, str] = {}
        self.itemChanged.connect(self._toggled)

    def show_items(self, labels: Mapping[str, str], ticked: Collection[str]) -> None:
        """Show these labels by key."""
        with QSignalBlocker(self):
            if labels != self._labels:
                self._labels = labels
                self.clear()
                for key, text in labels.items():
                    QListWidgetItem(text, self).setData(KEY, key)
            for place, key in enumerate(labels):
                self.item(place).setCheckState(check_state(ticked=key in ticked))
        fit_list(self, min(max(1, len(labels)), _MOST_ROWS))

    def _toggled(self) -> None:
        items = map(self.item, range(self.count()))
        self._change([item.data(KEY) for item in items if item.checkState() == Qt.CheckState.Checked])
