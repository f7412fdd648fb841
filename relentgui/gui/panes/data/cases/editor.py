"""Editing cases: their variables beside their rows, and the one path by which each part changes them."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QModelIndex, QPoint, Qt
from PySide6.QtWidgets import QDialog, QMenu, QSizePolicy, QSplitter, QWidget

from relentgui.errors import Refusal
from relentgui.gui.panes.data.cases.binning import BinningDialog, binnable
from relentgui.gui.panes.data.cases.combining import CombiningDialog
from relentgui.gui.panes.data.cases.questions import QuestionList
from relentgui.gui.panes.data.cases.recipe_dialog import RecipeDialog
from relentgui.gui.panes.data.cases.recoding import RecodingDialog
from relentgui.gui.panes.data.cases.roles import RolesDialog, roles_line
from relentgui.gui.panes.data.cases.rows import RowsView
from relentgui.gui.panes.data.cases.variable_list import VariableList
from relentgui.gui.panes.data.cases.variable_panel import VariablePanel
from relentgui.gui.widgets import add_action, button, column, label, row, scrolling
from relentgui.gui.widgets.theme import appearance
from relentgui.model.data.case_edits import apply_steps, typed_key
from relentgui.model.data.cases import Cases
from relentgui.model.data.derivations import Bins, Combination, Recoding
from relentgui.model.data.steps import EditCell, SetMissing, Step
from relentgui.model.data.variable_summaries import MOST_ORDERED_LEVELS
from relentgui.model.data.variables import Variable

_LIST_WIDTH = 270


class CasesEditor(QWidget):
    """The variables and rows of any `Cases`. It knows no document.

    `commit` is given the title of each edit and the cases after it, and must answer by calling `show_cases`. The
    widget that holds the editor places its `side`, the panel of the current variable.
    """

    def __init__(self, commit: Callable[[str, Cases], object]) -> None:
        super().__init__()
        self._commit = commit
        self._shown: Cases | None = None
        self._key = ""
        self._current = ""
        self.variables = VariableList()
        self.rows = RowsView()
        self.panel = VariablePanel(self.edit)
        self.side = scrolling(self.panel, "The current variable")
        self.questions = QuestionList(self.edit)
        self.error = label(role="error")
        self.error.hide()
        self.buttons = {
            "Bin…": button("Bin…", self._bin, "Make a variable of bands of a number, such as age groups."),
            "Recode…": button("Recode…", self._recode, "Make a variable with new or merged values of this one."),
            "Combine…": button("Combine…", self._combine, "Make one variable of the combinations of several."),
            "Roles…": button("Roles…", self._choose_roles, "Choose weights, strata, clusters, time and individual."),
        }
        self.roles = label(role="muted")
        self.roles.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        tools = row(*self.buttons.values(), self.roles)
        tools.setStretch(len(self.buttons), 1)
        body = QSplitter(handleWidth=1, childrenCollapsible=False)
        self.variables.setContentsMargins(0, 0, 8, 0)
        body.addWidget(self.variables)
        body.addWidget(self.rows)
        body.setStretchFactor(1, 1)
        body.setSizes([appearance().scaled(_LIST_WIDTH), appearance().scaled(_LIST_WIDTH)])
        layout = column(self.questions, tools, self.error, body)
        layout.setStretch(3, 1)
        self.setLayout(layout)
        self._connect()

    def _connect(self) -> None:
        self.variables.chosen.connect(self.choose)
        self.rows.cells.entered.connect(self._correct)
        self.rows.selectionModel().currentColumnChanged.connect(self._follow_cursor)
        self.rows.horizontalHeader().sectionClicked.connect(self._choose_column)
        self.rows.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.rows.customContextMenuRequested.connect(self._show_cell_menu)
        self.panel.recipe_requested.connect(self._change_recipe)
        self.panel.case_requested.connect(self._go_to_case)
        self.panel.values.merge_requested.connect(self._merge)
        self.panel.values.missing_typed.connect(self._mark_typed)

    @property
    def cases(self) -> Cases:
        """The cases on show."""
        assert self._shown
        return self._shown

    @property
    def variable(self) -> Variable:
        """The current variable."""
        return self.cases.variable(self._current)

    def show_cases(self, key: str, cases: Cases) -> None:
        """Show these cases. Under the same `key` as before, the search and the current variable stay."""
        if cases is self._shown and key == self._key:
            return
        # A dialog that was opened on other cases would put them in the place of these.
        for dialog in self.findChildren(QDialog):
            if dialog.isVisible():
                dialog.reject()
        before = list(self._shown.by_name) if self._shown and key == self._key else []
        self._shown = cases
        self._key = key
        self.error.hide()
        current = _variable_to_show(list(cases.by_name), before, self._current)
        if current not in before:
            self.variables.search.clear()
        self.rows.show_variables(cases.variables)
        self.roles.setText(roles_line(cases.roles))
        self.questions.show_cases(cases)
        self.buttons["Bin…"].setEnabled(bool(binnable(cases)))
        self.choose(current)

    def choose(self, name: str) -> None:
        """Make a variable the current one, in the list, the rows and the panel."""
        self._current = name
        self.variables.show_cases(self.cases, name)
        self.rows.go_to_column(self._current_column())
        self.panel.show_variable(self.variable)
        self.buttons["Recode…"].setEnabled(self.variable.level_count <= MOST_ORDERED_LEVELS)

    def edit(self, title: str, steps: Sequence[Step]) -> bool:
        """Carry out steps as one edit, or show why they cannot be. Says which."""
        try:
            cases = apply_steps(self.cases, steps)
        except Refusal as refusal:
            self._refuse(str(refusal))
            return False
        self._commit(title, cases)
        return True

    def _refuse(self, message: str) -> None:
        self.error.setText(message)
        self.error.show()

    def _current_column(self) -> int:
        return list(self.cases.by_name).index(self._current)

    def _follow_cursor(self, index: QModelIndex) -> None:
        if index.isValid():
            self._choose_column(index.column())

    def _choose_column(self, column: int) -> None:
        name = self.cases.variables[column].name
        if name != self._current:
            self.choose(name)

    def _go_to_case(self, case: int) -> None:
        self.rows.go_to_cell(case, self._current_column())

    def _correct(self, name: str, case: int, text: str) -> None:
        try:
            key = typed_key(self.cases.variable(name), text)
        except Refusal as refusal:
            self._refuse(str(refusal))
        else:
            self.edit(f"Correct {name}", [EditCell(name, case, key)])

    def _mark_typed(self, text: str) -> None:
        try:
            key = typed_key(self.variable, text)
        except Refusal:
            key = text
        if self.variable.level_of(key) is None:
            self._refuse(f"“{self.variable.title}” has no value “{text}”.")
        else:
            self.edit("Count as missing", [SetMissing(self._current, key, is_missing=True)])

    def _show_cell_menu(self, place: QPoint) -> None:
        index = self.rows.currentIndex()
        if not index.isValid():
            return
        variable = self.variable
        level = int(variable.codes[index.row()])
        is_missing = bool(variable.missing_levels[level])
        title = "Count as a value" if is_missing else "Count as missing"
        step = SetMissing(variable.name, variable.key(level), is_missing=not is_missing)
        menu = QMenu(self.rows)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        add_action(menu, "Correct this cell", lambda: self.rows.edit(self.rows.currentIndex()))
        add_action(menu, f"{title}, throughout this variable", partial(self.edit, title, [step]))
        menu.popup(self.rows.viewport().mapToGlobal(place))

    def _choose_roles(self) -> None:
        RolesDialog(self, self.cases, partial(self.edit, "Change roles")).open()

    def _bin(self) -> None:
        self._open(BinningDialog(self, self.cases, self._current))

    def _recode(self) -> None:
        self._open(RecodingDialog(self, self.cases, self._current))

    def _merge(self, keys: Sequence[str]) -> None:
        dialog = RecodingDialog(self, self.cases, self._current)
        dialog.merge(keys)
        self._open(dialog)

    def _combine(self) -> None:
        self._open(CombiningDialog(self, self.cases, self._current))

    def _change_recipe(self) -> None:
        match self.variable.derivation:
            case Bins(source=source):
                self._open(BinningDialog(self, self.cases, source, self.variable))
            case Recoding(source=source):
                self._open(RecodingDialog(self, self.cases, source, self.variable))
            case Combination(sources=sources):
                self._open(CombiningDialog(self, self.cases, sources[0], self.variable))

    def _open(self, dialog: RecipeDialog) -> None:
        dialog.made.connect(self._commit)
        dialog.open()


def _variable_to_show(names: list[str], before: list[str], current: str) -> str:
    """One that has just appeared, else the current one, else the one that has taken its place."""
    if not before:
        return names[0]
    known = set(before)
    for name in names:
        if name not in known:
            return name
    if current in names:
        return current
    return names[min(before.index(current), len(names) - 1)]
