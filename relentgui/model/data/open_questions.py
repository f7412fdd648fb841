"""What the user has yet to say about a file of cases. An answer is a step, so it is stored, undone and replayed."""

import re
from collections.abc import Iterable

from relentgui.model.data.cases import Cases
from relentgui.model.data.steps import SetRole
from relentgui.model.data.variable_summaries import measured_values
from relentgui.model.data.variables import Variable

_WEIGHT_NAME = re.compile(r"(?:^|[\W_])(?:[a-z]{0,6}(?:weights?|wght|wgt)|wts?|wtmec\w*|wtint\w*|wtss\w*)(?:$|[\W\d_])")


def sentinel_notice(name: str, keys: Iterable[str]) -> str:
    """The notice that a column's values, such as −999, have been taken for missing until the user answers."""
    codes = ", ".join(sorted(keys, key=float))
    return f"“{name}” holds {codes}, far from its other values. Is that a missing value? It is read as one."


def sentinel_notices(cases: Cases) -> set[str]:
    """Those notices of the cases that ask about a sentinel which has had no answer."""
    return {sentinel_notice(each.name, each.sentinels) for each in cases.variables if each.sentinels}


def offered_weight(cases: Cases) -> Variable | None:
    """The first variable that is named like a weight and could be one, until the user has said what weights to use."""
    if cases.roles.frequency or cases.roles.survey_weight:
        return None
    if any(isinstance(step, SetRole) and step.role in ("frequency", "survey_weight") for step in cases.steps):
        return None
    for variable in cases.variables:
        if _WEIGHT_NAME.search(variable.name.casefold()) and _could_be_weight(variable):
            return variable
    return None


def _could_be_weight(variable: Variable) -> bool:
    values, counts = measured_values(variable)
    is_all_numbers = counts.sum() + variable.missing_count == len(variable.codes)
    return bool(is_all_numbers and len(values) > 1 and values.min() >= 0)
