"""The form of a selection: its variables, its filter, and its weights, which are folded away."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QSizePolicy, QToolButton, QWidget

from relentgui.errors import Refusal
from relentgui.gui.forms.form import Fields, Form
from relentgui.gui.state.document import Document
from relentgui.gui.widgets import button, column, literal, named
from relentgui.model.data.cases import Cases
from relentgui.model.data.datasets import Table
from relentgui.model.data.open_questions import offered_weight
from relentgui.model.options import Option, Stored
from relentgui.model.request import Request
from relentgui.model.selection import Selection, Weighted

_OFFER_HELP = (
    "Do so only if it says how much each case counts in a survey, and is not a measurement such as body weight."
)


class SelectionForm(QWidget):
    """What an analysis looks at. It is hidden where there is nothing to choose."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._dataset_key = ""
        self._offered_change: dict[str, str] = {}
        self._show_weights: Callable[[], None] = lambda: None
        self.variables = Form(document)
        self.filter = Form(document)
        self.weights = Form(document)
        self.fold = named(QToolButton(arrowType=Qt.ArrowType.RightArrow), "Weights")
        self.fold.setCheckable(True)
        self.fold.setObjectName("fold")
        self.fold.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.offer = button("", self._accept_offer, _OFFER_HELP)
        for each in (self.fold, self.offer):
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        rule = QFrame(frameShape=QFrame.Shape.HLine, frameShadow=QFrame.Shadow.Plain)
        rule.setEnabled(False)
        self.setLayout(column(self.variables, self.filter, self.fold, self.weights, self.offer, rule))
        self.weights.hide()
        self.fold.toggled.connect(self._unfold)

    def show_request(self, request: Request, key: str, refusal: Refusal | None = None) -> None:
        """Show the selection of a request on the dataset `key`. A refusal that names a field appears under it."""
        self._dataset_key = key
        options = _on_offer(request)
        self.setVisible(bool(options))
        weights = [option for option in options if option.minor]
        filters = [option for option in options if option is Selection.where]
        variables = [option for option in options if option not in (*weights, *filters)]
        pickers_first = sorted(variables, key=lambda option: getattr(option, "optional", False))
        changes = partial(_changes, request)
        if refusal and any(option.name == refusal.field for option in weights):
            self.fold.setChecked(True)

        def show(form: Form, own: Sequence[Option[Any]]) -> None:
            fields = Fields(tuple(own), own, request.selection_values, request.available, request.slots, changes)
            form.show_fields(fields, key, refusal)
            form.setVisible(bool(own))

        show(self.variables, pickers_first)
        show(self.filter, filters)
        self._show_weights = partial(show, self.weights, weights)
        self._unfold(self.fold.isChecked())
        self.fold.setVisible(bool(weights))
        self._name_weights(request, weights)

    def _name_weights(self, request: Request, weights: Sequence[Option[Any]]) -> None:
        """Say on the fold which are in use. With none, offer a variable that may be one."""
        in_use = [str(name) for option in weights if (name := request.selection_values.get(option.name))]
        self.fold.setText(literal(f"Weights: {', '.join(in_use) or 'none'}"))
        dataset = request.available.dataset
        offered = offered_weight(dataset) if isinstance(dataset, Cases) and weights and not in_use else None
        self.offer.setVisible(offered is not None)
        if offered is not None:
            self.offer.setText(literal(f"Use “{offered.name}” as survey weight"))
            self._offered_change = {request.slots[Weighted.survey_weight.name]: offered.name}

    def _unfold(self, is_open: bool) -> None:
        self.fold.setArrowType(Qt.ArrowType.DownArrow if is_open else Qt.ArrowType.RightArrow)
        if is_open:
            self._show_weights()
        else:
            self.weights.hide()

    def _accept_offer(self) -> None:
        self.fold.setChecked(True)
        self.fold.setFocus()
        self._document.store("Change Survey weight", self._dataset_key, self._offered_change)


def _changes(request: Request, name: str, value: "Stored | None") -> dict[str, "Stored | None"]:
    """An edit keeps the other variables as they are on show. Picking the variable of another field swaps the two."""
    assert request.analysis.selection
    values = request.selection_values
    changes: dict[str, Stored | None] = {
        option.name: values[option.name] for option in request.analysis.selection.pickers() if option.name in values
    }
    if name in changes and value and values[name]:
        changes |= {other: values[name] for other, held in changes.items() if held == value}
    return changes | {name: value}


def _on_offer(request: Request) -> list[Option[Any]]:
    """The options of the selection. A two-way table is not offered a filter that it does not already have."""
    dataset = request.available.dataset
    if isinstance(dataset, Table) and len(dataset.axes) < 3 and not request.selects:
        return []
    return request.analysis.selectors(dataset)
