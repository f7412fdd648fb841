"""The editor of a log-linear model: its terms are ticked, and it is read back in words."""

import itertools
import math

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QListWidget, QListWidgetItem, QSizePolicy

from relentgui.errors import Refusal
from relentgui.gui.forms.editor import Editor
from relentgui.gui.widgets import column, label, tip
from relentgui.maths.tables import hierarchy
from relentgui.maths.tables.hierarchy import Model, Term
from relentgui.model.options import AvailableData, Stored, axis_names
from relentgui.model.options.terms import Terms, in_words, render_term

_ROWS_SHOWN = 7
_MOST_LISTED = 100
"""Beyond this many terms, a term is listed only once the model has all its parts."""


class TermsEditor(Editor[Terms]):
    """Ticking a term ticks its parts, and unticking one unticks the terms that contain it."""

    beside_label = False

    def build(self) -> None:
        self._names: list[str] = []
        self._terms: list[Term] = []
        self._model: Model = ((),)
        self._unfolded = False
        self.presets = QComboBox()
        self.presets.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.list = QListWidget()
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.words = label(role="muted")
        for field in (self.presets, self.list):
            self.adopt(field)
        self.list.setAccessibleName(f"{self.option.label}: terms")
        self.setLayout(column(self.presets, self.list, self.words))
        self.presets.activated.connect(self._preset)
        self.list.itemChanged.connect(self._ticked)

    def show_value(self, stored: "Stored | None", available: AvailableData) -> None:
        self._names = names = list(axis_names(available))
        try:
            self._model = self.option.read(stored, available)
        except Refusal:
            self._model = ((),)
        order = len(self._model[0])
        whole = order > 0 and self._model == hierarchy.of_order(len(names), order)
        with QSignalBlocker(self.presets):
            if self.presets.count() != len(names) + 1:
                self.presets.clear()
                self.presets.addItems(
                    [*(_order_name(own + 1, len(names)) for own in range(len(names))), "Ticked terms"]
                )
            self.presets.setCurrentIndex(order - 1 if whole else len(names))
        self._show_terms()
        words = in_words(self._model, names)
        self.words.setText(f"It says that {words}.")
        for widget in (self.list, self.words):
            widget.setVisible(not self.option.folded or self._unfolded or order < len(names))

    def _show_terms(self) -> None:
        axes, held = len(self._names), set(hierarchy.terms_of(self._model)[1:])
        orders = [k for k in range(1, axes + 1) if sum(math.comb(axes, j + 1) for j in range(k)) <= _MOST_LISTED]
        listed = {term for order in orders for term in itertools.combinations(range(axes), order)}
        listed |= held | set(hierarchy.next_terms(self._model, axes))
        # Main effects are nearly always in, so they come last.
        terms = sorted(listed, key=lambda term: (len(term) == 1, len(term), term))
        with QSignalBlocker(self.list):
            if terms != self._terms:
                self._terms, current = terms, self._terms[self.list.currentRow()] if self.list.currentItem() else None
                self.list.clear()
                self.list.addItems([""] * len(terms))
                if current in terms:
                    self.list.setCurrentRow(terms.index(current))
            for place, term in enumerate(terms):
                item = self.list.item(place)
                item.setText(render_term(term, self._names))
                item.setToolTip(tip(item.text()))
                item.setCheckState(Qt.CheckState.Checked if term in held else Qt.CheckState.Unchecked)
        line = max(self.list.sizeHintForRow(0), self.fontMetrics().height())
        self.list.setFixedHeight(line * min(len(terms), _ROWS_SHOWN) + 6)

    def _preset(self, place: int) -> None:
        self._unfolded = place == len(self._names)
        if self._unfolded:
            self.list.show()
        else:
            self._store(hierarchy.of_order(len(self._names), place + 1))

    def _ticked(self, item: QListWidgetItem) -> None:
        term, self._unfolded = self._terms[self.list.row(item)], True
        ticked = item.checkState() == Qt.CheckState.Checked
        self._store(hierarchy.model_of([*self._model, term]) if ticked else hierarchy.without(self._model, term))

    def _store(self, model: Model) -> None:
        self.edited.emit([[self._names[axis] for axis in term] for term in model])


def _order_name(order: int, axes: int) -> str:
    return "Any table (saturated)" if order == axes else "Independence" if order == 1 else f"All {order}-way terms"


EDITS = {Terms: TermsEditor}
