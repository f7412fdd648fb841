"""The variables of a file of cases, each with its label, kind, distribution and missing count."""

from typing import Any
from weakref import WeakKeyDictionary

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QPainter
from PySide6.QtWidgets import QLineEdit, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from relentgui.gui.overrides import guard_overrides
from relentgui.gui.panes.data.cases.roles import role_titles_of
from relentgui.gui.widgets import DETAIL, Index, column, label, named, tip
from relentgui.gui.widgets.item_views import draw_elided, draw_selection
from relentgui.gui.widgets.theme import appearance
from relentgui.maths.arrays import Numbers
from relentgui.model.data.cases import Cases, Roles
from relentgui.model.data.variable_summaries import KIND_TITLES, bar_heights
from relentgui.model.data.variables import Variable
from relentgui.model.report.palette import Ink

_ROOT = QModelIndex()
_MOST_BARS = 16
_PICTURE_WIDTH = 64
_WIDEST_BAR = 14


@guard_overrides
class _VariablesModel(QAbstractListModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.variables: list[Variable] = []
        self.roles = Roles()

    def show_variables(self, variables: list[Variable], roles: Roles) -> None:
        self.roles = roles
        if [variable.name for variable in variables] == [variable.name for variable in self.variables]:
            self.variables = variables
            return
        self.beginResetModel()
        self.variables = variables
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.variables)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        variable = self.variables[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return f"{variable.name}: {variable.label}" if variable.label else variable.name
        if role in (DETAIL, Qt.ItemDataRole.AccessibleDescriptionRole):
            return self._detail(variable)
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(f"{index.data()}\n{self._detail(variable)}")
        return None

    def _detail(self, variable: Variable) -> str:
        facts = [KIND_TITLES[variable.kind]]
        if variable.missing_count:
            facts.append(f"{variable.missing_count:,} missing")
        facts += role_titles_of(self.roles, variable.name)
        return " · ".join(facts)


@guard_overrides
class _VariableDelegate(QStyledItemDelegate):
    def __init__(self, model: _VariablesModel) -> None:
        super().__init__(model)
        self._model = model
        self._heights: WeakKeyDictionary[Variable, Numbers] = WeakKeyDictionary()

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(60, 2 * QFontMetrics(appearance().font()).height() + 10)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        look = appearance()
        variable = self._model.variables[index.row()]
        if variable not in self._heights:
            self._heights[variable] = bar_heights(variable, _MOST_BARS)
        is_selected = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.save()
        if is_selected:
            draw_selection(painter, option)
        area = option.rect.adjusted(8, 5, -6, -5)
        picture = QRect(area)
        picture.setLeft(area.right() - look.scaled(_PICTURE_WIDTH))
        picture.setTop(area.center().y() if variable.label else area.top() + 4)
        beside_picture = area.adjusted(0, 0, -picture.width() - 4, 0)
        # A label is often a whole question, so it runs on above the picture.
        title_area = area if variable.label else beside_picture
        painter.setPen(look.colour(Ink.TEXT))
        draw_elided(painter, index.data(), look.font(bold=is_selected), title_area, Qt.AlignmentFlag.AlignTop)
        painter.setPen(look.colour(Ink.MUTED))
        draw_elided(painter, index.data(DETAIL), look.font(0.9), beside_picture, Qt.AlignmentFlag.AlignBottom)
        _draw_bars(painter, self._heights[variable], picture.toRectF(), look.colour(Ink.DATA, 0.85))
        painter.restore()


def _draw_bars(painter: QPainter, heights: Numbers, area: QRectF, colour: QColor) -> None:
    if not heights.any():
        return
    step = min(area.width() // len(heights), appearance().scaled(_WIDEST_BAR))
    left = area.right() - step * len(heights)
    for place, share in enumerate(heights / heights.max()):
        if share > 0:
            height = max(1, round(share * area.height()))
            painter.fillRect(QRectF(left + place * step, area.bottom() - height, step - 1, height), colour)


class VariableList(QWidget):
    """A search field over a list of variables. `chosen` gives the name of the one that the user moves to."""

    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._cases: Cases | None = None
        self._current = ""
        self.search = named(QLineEdit(placeholderText="Search variables"), "Search variables")
        self.search.setClearButtonEnabled(True)
        self._model = _VariablesModel(self)
        self.view = named(QListView(), "Variables")
        self.view.setObjectName("side")
        self.view.setUniformItemSizes(True)
        self.view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.view.setModel(self._model)
        self.view.setItemDelegate(_VariableDelegate(self._model))
        self._no_match = label("No name or label has these words.", "muted")
        self.setLayout(column(self.search, self._no_match, self.view))
        self.search.textChanged.connect(self._list_matches)
        self.search.returnPressed.connect(self._go_to_first_match)
        self.view.selectionModel().selectionChanged.connect(self._announce)
        appearance().changed.connect(self.view.doItemsLayout)

    @property
    def names(self) -> list[str]:
        """The names of the variables that the search has left."""
        return [variable.name for variable in self._model.variables]

    def show_cases(self, cases: Cases, current: str) -> None:
        """List the variables that match the search, and select the one called `current`."""
        self._cases = cases
        self._current = current
        self._list_matches()

    def _list_matches(self) -> None:
        if self._cases is None:
            return
        words = self.search.text().casefold().split()
        matches = [variable for variable in self._cases.variables if _has_words(variable, words)]
        self._model.show_variables(matches, self._cases.roles)
        self._no_match.setVisible(not matches)
        if self._current in self.names:
            self.view.setCurrentIndex(self._model.index(self.names.index(self._current)))
        else:
            self.view.selectionModel().clear()
        self.view.viewport().update()

    def _go_to_first_match(self) -> None:
        self.view.setCurrentIndex(self._model.index(0))
        self.view.setFocus()

    def _announce(self) -> None:
        for index in self.view.selectionModel().selectedIndexes():
            name = self._model.variables[index.row()].name
            if name != self._current:
                self.chosen.emit(name)


def _has_words(variable: Variable, words: list[str]) -> bool:
    text = f"{variable.name} {variable.label}".casefold()
    return all(word in text for word in words)
