"""Option kinds. One declaration gives the form field, the command-line flag and the saved state.

What is stored is what the user typed, so that a mistake survives to be corrected. `Option.read` turns it into the
value that an analysis sees, or refuses. None is never stored: it stands for the default.
"""

from relentgui.model.options.base import AvailableData, Option, Stored
from relentgui.model.options.bounded import Bounded, IntegerOption, RealOption, seed_option
from relentgui.model.options.choices import (
    SWITCH_ANSWERS,
    Choice,
    MultiChoice,
    Switch,
    TextOption,
    axis_names,
    axis_names_or_none,
)
from relentgui.model.options.distributions import hypotheses_option, loaded, model_option, rival_option, uniform
from relentgui.model.options.option_set import SET, OptionSet
from relentgui.model.options.per_category import Grouping, Numeric, PerCategory, Vector, Vectors
from relentgui.model.options.references import OtherDataset, OtherDatasets, Reference

__all__ = [
    "SET",
    "SWITCH_ANSWERS",
    "AvailableData",
    "Bounded",
    "Choice",
    "Grouping",
    "IntegerOption",
    "MultiChoice",
    "Numeric",
    "Option",
    "OptionSet",
    "OtherDataset",
    "OtherDatasets",
    "PerCategory",
    "RealOption",
    "Reference",
    "Stored",
    "Switch",
    "TextOption",
    "Vector",
    "Vectors",
    "axis_names",
    "axis_names_or_none",
    "hypotheses_option",
    "loaded",
    "model_option",
    "rival_option",
    "seed_option",
    "uniform",
]
