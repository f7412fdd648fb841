"""The editor of a filter: one row a condition, with its categories to tick or its number to type."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QToolButton, QWidget

from relentgui.errors import Refusal
from relentgui.gui.forms.editor import Editor
from relentgui.gui.forms.pickers import SearchBox, TickBox
from relentgui.gui.forms.variables import variable_choices
from relentgui.gui.widgets import button, column, discard, named, row
from relentgui.model.data.cases import Cases
from relentgui.model.data.variables import Variable
from relentgui.model.options import AvailableData, Stored
from relentgui.model.options.base import as_sequence
from relentgui.model.selection import Filter
from relentgui.model.selection.candidates import best_as_categories, can_be_categories, can_be_numbers
from relentgui.model.selection.filters import COMPARISONS, SIGNS, filterable, read_condition

_RELATIONS = SIGNS | {"=": "is", "!=": "is not"}
_MOST_TO_TICK = 2_000


def _can_be_ticked(variable: Variable) -> bool:
    return can_be_categories(variable) and variable.level_count <= _MOST_TO_TICK


def _new_condition(variable: Variable) -> list[str]:
    """A condition with no value yet, which keeps every case."""
    is_measured = can_be_numbers(variable) and not variable.kind.is_categorical and variable.level_count > 12
    return [variable.name, ">=" if is_measured else "="]


class ConditionRow(QWidget):
    """One condition. It emits the condition as it is stored, or an empty list to be removed."""

    changed = Signal(object)

    def __init__(self, adopt: Callable[[QWidget], None]) -> None:
        super().__init__()
        self._cases: Cases | None = None
        self._condition = ["", "="]
        self.variable = SearchBox()
        self.relation = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.value = QLineEdit(placeholderText="Type a value")
        self.ticks = TickBox("Categories of the condition")
        self.remove = named(QToolButton(autoRaise=True), "Remove the condition", "Remove the condition.")
        self.remove.setText("×")
        fields = {self.variable: "Variable", self.relation: "Relation", self.value: "Value"}
        for field, name in fields.items():
            adopt(field)
            field.setAccessibleName(f"{name} of the condition")
        heading = row(self.variable, self.relation, self.remove)
        heading.setStretch(0, 1)
        layout = column(heading, self.value, self.ticks)
        layout.setSpacing(3)
        self.setLayout(layout)
        self.variable.picked.connect(self._pick_variable)
        self.relation.activated.connect(self._pick_relation)
        self.value.textEdited.connect(lambda text: self._set_values([text] if text.strip() else []))
        self.ticks.ticked.connect(self._set_values)
        self.remove.clicked.connect(lambda: self.changed.emit([]))

    def show_condition(self, condition: list[str], cases: Cases) -> None:
        """Show a stored condition, even one whose variable or categories are gone."""
        self._cases = cases
        self._condition = condition
        name, relation, *values = condition
        self.variable.offer(variable_choices(cases, cases.variables, [name]), name)
        variable = cases.by_name.get(name)
        compares = relation in COMPARISONS or (variable is not None and can_be_numbers(variable))
        self._offer_relations([each for each in _RELATIONS if compares or each not in COMPARISONS], relation)
        is_ticked = variable is not None and relation not in COMPARISONS and _can_be_ticked(variable)
        self.ticks.setVisible(is_ticked)
        self.value.setVisible(not is_ticked)
        if variable is not None and is_ticked:
            self.ticks.offer(_categories(variable, values), values)
        elif self.value.text().strip() != "".join(values[:1]).strip():
            self.value.setText("".join(values[:1]))

    def _offer_relations(self, relations: list[str], current: str) -> None:
        if self.relation.count() != len(relations):
            self.relation.clear()
            for relation in relations:
                self.relation.addItem(_RELATIONS[relation], relation)
        self.relation.setCurrentIndex(self.relation.findData(current))

    def _pick_variable(self, name: str) -> None:
        if self._cases and name in self._cases.by_name:
            self.changed.emit(_new_condition(self._cases.variable(name)))

    def _pick_relation(self) -> None:
        name, old, *values = self._condition
        new = self.relation.currentData()
        is_alike = (old in COMPARISONS) == (new in COMPARISONS)
        self.changed.emit([name, new, *values] if is_alike else [name, new])

    def _set_values(self, values: list[str]) -> None:
        self.changed.emit([*self._condition[:2], *values])


def _categories(variable: Variable, ticked: list[str]) -> dict[str, str]:
    """The label of each category by key. Any that is ticked is listed, so that its tick can be taken away."""
    labels = variable.category_labels()
    return {key: f"{key} (gone)" for key in ticked if key not in labels} | labels


class FilterEditor(Editor[Filter]):
    """The conditions, and a button that adds one."""

    beside_label = False

    def build(self) -> None:
        self.rows: list[ConditionRow] = []
        self._conditions: list[list[str]] = []
        self._cases: Cases | None = None
        self.add = button("Add a filter", self._add)
        self.adopt(self.add)
        self._layout = column(row(self.add, None))
        self.setLayout(self._layout)

    def show_value(self, stored: "Stored | None", available: AvailableData) -> None:
        cases = filterable(available.dataset)
        self._cases = cases
        self._conditions = [_as_stored(item, cases) for item in as_sequence(stored or ())]
        while len(self.rows) > len(self._conditions):
            discard(self.rows.pop())
        while len(self.rows) < len(self._conditions):
            new = ConditionRow(self.adopt)
            new.changed.connect(partial(self._change, len(self.rows)))
            self._layout.insertWidget(len(self.rows), new)
            self.rows.append(new)
        for each, condition in zip(self.rows, self._conditions, strict=True):
            each.show_condition(condition, cases)
        self.add.setText("Add a condition" if self.rows else "Add a filter")
        self.add.setAccessibleName(self.add.text())

    def _add(self) -> None:
        assert self._cases
        filtered = {condition[0] for condition in self._conditions}
        others = [variable for variable in self._cases.variables if variable.name not in filtered]
        variable = (best_as_categories(others) or others or self._cases.variables)[0]
        self.gesture = None
        self.edited.emit([*self._conditions, _new_condition(variable)])
        if self.rows:
            self.rows[-1].variable.setFocus()

    def _change(self, place: int, condition: list[str]) -> None:
        field = self.rows[place].value
        self.gesture = field if field.hasFocus() else None
        conditions = [*self._conditions[:place], condition, *self._conditions[place + 1 :]]
        if not condition:
            self.add.setFocus()
        self.edited.emit([each for each in conditions if each] or None)


def _as_stored(item: Stored, cases: Cases) -> list[str]:
    """A condition as its name, relation and values. One from a lesson may have been typed."""
    if isinstance(item, list | tuple) and len(item) > 1 and str(item[1]) in SIGNS:
        return [str(part) for part in item]
    try:
        return read_condition(item, cases).stored
    except Refusal:
        return [str(item), "="]
