"""Which editor edits each kind of option."""

from typing import Any

from relentgui.analyses.texts.authorship import DocumentList
from relentgui.gui.forms.categories import CategoriesEditor
from relentgui.gui.forms.choices import ChoiceEditor, DatasetEditor, DatasetsEditor, MultiChoiceEditor, SwitchEditor
from relentgui.gui.forms.constraints import ConstraintsEditor
from relentgui.gui.forms.documents import DocumentsEditor
from relentgui.gui.forms.editor import Editor
from relentgui.gui.forms.fields import NumberEditor, TextEditor
from relentgui.gui.forms.filters import FilterEditor
from relentgui.gui.forms.terms import TermsEditor
from relentgui.gui.forms.variables import VariableEditor, VariablesEditor
from relentgui.model.options import (
    Bounded,
    Choice,
    MultiChoice,
    Option,
    OtherDataset,
    OtherDatasets,
    PerCategory,
    Switch,
    TextOption,
)
from relentgui.model.options.constraints import Constraints
from relentgui.model.options.terms import Terms
from relentgui.model.selection import Filter, VariableOption, VariablesOption

EDITORS: dict[type, type[Editor[Any]]] = {
    Bounded: NumberEditor,
    Choice: ChoiceEditor,
    Constraints: ConstraintsEditor,
    DocumentList: DocumentsEditor,
    Filter: FilterEditor,
    MultiChoice: MultiChoiceEditor,
    OtherDataset: DatasetEditor,
    OtherDatasets: DatasetsEditor,
    PerCategory: CategoriesEditor,
    Switch: SwitchEditor,
    Terms: TermsEditor,
    TextOption: TextEditor,
    VariableOption: VariableEditor,
    VariablesOption: VariablesEditor,
}
"""A kind of option that is not listed takes the editor of its nearest base class."""


def editor_for(option: Option[Any]) -> Editor[Any]:
    """A new editor for an option."""
    for kind in type(option).__mro__:
        if kind in EDITORS:
            return EDITORS[kind](option)
    raise TypeError(f"EDITORS has no editor for {type(option).__name__}.")
