"""What one analysis looks at in a dataset: its variables, its filter and its weights.

A selection is a set of options, so its form, its flags and its saved state derive as those of an analysis do.
It is resolved first, and the analysis then reads its own options against the table, series or text that results.
"""

from relentgui.model.selection.base import Selected, Selection
from relentgui.model.selection.documents import WholeCorpus
from relentgui.model.selection.filters import Condition, Filter
from relentgui.model.selection.paired_sequences import PairedSequences
from relentgui.model.selection.sequences import GroupedSequences, Sequences
from relentgui.model.selection.series import OneSeries, SeveralNumbers
from relentgui.model.selection.tables import (
    BinaryVariables,
    OneOrSquare,
    OneOrTwoVariables,
    OneVariable,
    OrderedPair,
    SeveralVariables,
    TwoVariables,
    TwoVariablesGiven,
)
from relentgui.model.selection.variable_options import RoleOption, VariableOption, VariablesOption
from relentgui.model.selection.weighted import Weighted, WholeCases

__all__ = [
    "BinaryVariables",
    "Condition",
    "Filter",
    "GroupedSequences",
    "OneOrSquare",
    "OneOrTwoVariables",
    "OneSeries",
    "OneVariable",
    "OrderedPair",
    "PairedSequences",
    "RoleOption",
    "Selected",
    "Selection",
    "Sequences",
    "SeveralNumbers",
    "SeveralVariables",
    "TwoVariables",
    "TwoVariablesGiven",
    "VariableOption",
    "VariablesOption",
    "Weighted",
    "WholeCases",
    "WholeCorpus",
]
