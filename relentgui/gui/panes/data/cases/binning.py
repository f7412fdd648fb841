"""The dialog that cuts a number into bands."""

from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QWidget

from relentgui.errors import Refusal
from relentgui.gui.panes.data.cases.recipe_dialog import RecipeDialog
from relentgui.gui.widgets import column, label, named
from relentgui.model.data.cases import Cases
from relentgui.model.data.derivations import Bins
from relentgui.model.data.derived_variables import equal_width_edges, quantile_edges
from relentgui.model.data.variable_summaries import measured_values
from relentgui.model.data.variables import Kind, Variable, number_key
from relentgui.model.number_parsing import parse_numbers

_USUAL_BANDS = 4
_MOST_BANDS = 20
_EQUAL_SIZE = "size"
_EQUAL_WIDTH = "width"
_TYPED = "typed"


def binnable(cases: Cases) -> list[Variable]:
    """The variables that have two or more numbers to cut between, with those of the kind Number first."""
    candidates = [variable for variable in cases.variables if len(variable.numbers) > 1]
    return sorted(candidates, key=lambda variable: variable.kind is not Kind.NUMBER)


class BinningDialog(RecipeDialog):
    """Bands of equal size or width, or between typed edges."""

    def __init__(self, parent: QWidget, cases: Cases, source: str, existing: Variable | None = None) -> None:
        super().__init__(parent, "Bin a number", cases, existing)
        self.source = named(QComboBox(), "Variable to bin")
        self.source.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.source.addItems([source] if existing else [variable.name for variable in binnable(cases)])
        self.source.setCurrentText(source)
        self.method = named(QComboBox(), "How to place the edges")
        self.method.addItem("Equal numbers of cases", _EQUAL_SIZE)
        self.method.addItem("Equal widths", _EQUAL_WIDTH)
        self.method.addItem("Typed edges", _TYPED)
        self.bands = named(QComboBox(), "Number of bands")
        self.bands.addItems([str(count) for count in range(2, _MOST_BANDS + 1)])
        self.bands.setCurrentText(str(_USUAL_BANDS))
        self.edges = named(QLineEdit(placeholderText="30, 45, 60"), "Edges")
        self._range = label(role="muted")
        form = QFormLayout()
        form.addRow("Variable", self.source)
        form.addRow("Bands", self.bands)
        form.addRow("With", self.method)
        form.addRow("Edges", self.edges)
        hint = label("Each edge starts a band. Type over them to choose your own.", "muted")
        if existing and isinstance(existing.derivation, Bins):
            self.method.setCurrentIndex(self.method.findData(_TYPED))
            self._write_edges(existing.derivation.edges)
        self._place_edges()
        self.lay_out(column(form, hint, self._range, None))
        for box in (self.source, self.method, self.bands):
            box.currentIndexChanged.connect(self._choose)
        self.edges.textEdited.connect(self._type_edges)
        self.edges.setFocus()

    def proposed_name(self) -> str:
        """The source's name, as bands."""
        return f"{self.source.currentText()} band"

    def derivation(self) -> Bins:
        """Bands between the edges in the field, in whatever order they were typed."""
        return Bins(self.source.currentText(), tuple(sorted(set(parse_numbers(self.edges.text())))))

    def _choose(self) -> None:
        self._place_edges()
        self.update_preview()

    def _type_edges(self) -> None:
        self.method.setCurrentIndex(self.method.findData(_TYPED))
        self.update_preview()

    def _place_edges(self) -> None:
        source = self.cases.variable(self.source.currentText())
        values, _ = measured_values(source)
        self._range.clear()
        if len(values):
            self._range.setText(f"The values run from {values.min():.10g} to {values.max():.10g}.")
        self.bands.setEnabled(self.method.currentData() != _TYPED)
        if self.method.currentData() == _TYPED:
            return
        edges_of = quantile_edges if self.method.currentData() == _EQUAL_SIZE else equal_width_edges
        try:
            self._write_edges(edges_of(source.as_numbers(), int(self.bands.currentText())))
        except Refusal:
            # The preview meets the same refusal, and shows it.
            self.edges.clear()

    def _write_edges(self, edges: tuple[float, ...]) -> None:
        self.edges.setText(", ".join(map(number_key, edges)))
