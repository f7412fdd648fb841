"""The editor of a log-linear model: its terms are ticked, and it is read back in words."""

import itertools
import math

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QListWidget, QListWidgetItem, QSizePolicy

from relentgui.errors import Refusal
from relentgui.gui.forms.editor import MOST_ROWS_SHOWN, Editor, check_state, fit_list
from relentgui.gui.widgets import column, label, tip
from relentgui.maths.tables import hierarchy
from relentgui.maths.tables.hierarchy import Model, Term
from relentgui.model.options import AvailableData, Stored, axis_names
from relentgui.model.options.terms import Terms, in_words, render_term

_MOST_LISTED = 100
"""Beyond this many terms, a term is listed only once the model has all its parts."""


class TermsEditor(Editor[Terms]):
    """The usual models in a drop-down list, above a list of terms.

    Ticking a term ticks its parts, and unticking one unticks the terms that contain it.
    """

    beside_label = False

    def build(self) -> None:
        self._names: list[str] = []
        self._terms: list[Term] = []
        self._model: Model = ((),)
        self._is_unfolded = False
        self.presets = QComboBox()
        self.presets.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.list = QListWidget()
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.words = label(role="muted")
        for field in (self.presets, self.list):
            self.adopt(field)
        self.list.setAccessibleName(f"{self.option.label}: terms")
        self.setLayout(column(self.presets, self.list, self.words))
        self.presets.activated.connect(self._choose_preset)
        self.list.itemChanged.connect(self._ticked)

    def show_value(self, stored: "Stored | None", available: AvailableData) -> None:
        self._names = list(axis_names(available))
        axes = len(self._names)
        try:
            self._model = self.option.read(stored, available)
        except Refusal:
            self._model = ((),)
        order = len(self._model[0])
        self._show_presets(order, axes)
        self._show_terms()
        self.words.setText(f"It says that {in_words(self._model, self._names)}.")
        for widget in (self.list, self.words):
            widget.setVisible(not self.option.folded or self._is_unfolded or order < axes)

    def _show_presets(self, order: int, axes: int) -> None:
        is_preset = order > 0 and self._model == hierarchy.of_order(axes, order)
        with QSignalBlocker(self.presets):
            if self.presets.count() != axes + 1:
                self.presets.clear()
                self.presets.addItems([_order_name(preset, axes) for preset in range(1, axes + 1)])
                self.presets.addItem("Ticked terms")
            self.presets.setCurrentIndex(order - 1 if is_preset else axes)

    def _show_terms(self) -> None:
        terms = _listed_terms(self._model, len(self._names))
        in_model = set(hierarchy.terms_of(self._model))
        with QSignalBlocker(self.list):
            if terms != self._terms:
                current = self._terms[self.list.currentRow()] if self.list.currentItem() else None
                self._terms = terms
                self.list.clear()
                self.list.addItems([""] * len(terms))
                if current in terms:
                    self.list.setCurrentRow(terms.index(current))
            for place, term in enumerate(terms):
                item = self.list.item(place)
                item.setText(render_term(term, self._names))
                item.setToolTip(tip(item.text()))
                item.setCheckState(check_state(ticked=term in in_model))
        fit_list(self.list, rows=min(len(terms), MOST_ROWS_SHOWN))

    def _choose_preset(self, place: int) -> None:
        self._is_unfolded = place == len(self._names)
        if self._is_unfolded:
            self.list.show()
        else:
            self._store(hierarchy.of_order(len(self._names), place + 1))

    def _ticked(self, item: QListWidgetItem) -> None:
        self._is_unfolded = True
        term = self._terms[self.list.row(item)]
        if item.checkState() == Qt.CheckState.Checked:
            self._store(hierarchy.model_of([*self._model, term]))
        else:
            self._store(hierarchy.without(self._model, term))

    def _store(self, model: Model) -> None:
        self.edited.emit([[self._names[axis] for axis in term] for term in model])


def _order_name(order: int, axes: int) -> str:
    if order == axes:
        return "Any table (saturated)"
    if order == 1:
        return "Independence"
    return f"All {order}-way terms"


def _listed_terms(model: Model, axes: int) -> list[Term]:
    """All the terms of the orders that are few enough, the model's own, and those that it could take next."""
    listed = {*hierarchy.terms_of(model)[1:], *hierarchy.next_terms(model, axes)}
    count = 0
    for order in range(1, axes + 1):
        count += math.comb(axes, order)
        if count > _MOST_LISTED:
            break
        listed.update(itertools.combinations(range(axes), order))
    # Main effects are nearly always in, so they come last.
    return sorted(listed, key=lambda term: (len(term) == 1, len(term), term))
