"""What the user has yet to say about a file of cases. An answer is a step, so it is stored, undone and replayed."""

import re
from collections.abc import Iterable

import numpy as np

from relentgui.model.data.cases import Cases
from relentgui.model.data.steps import SetRole
from relentgui.model.data.variables import Variable

_WEIGHT_NAME = re.compile(
    r"(.*[\W_])?((p|f|final|survey|sample|sampling|person|design)?(weights?|wght|wgt|wt)|wt(mec|int|ss)\w*"
    r"|gewicht|poids|peso)\d*"
)


def sentinel_notice(name: str, keys: Iterable[str]) -> str:
    """The notice that a column's values, such as −999, have been taken for missing until the user answers."""
    codes = ", ".join(sorted(keys, key=float))
    return f"“{name}” holds {codes}, far from its other values. Is that a missing value? It is read as one."


def weight_notice(name: str) -> str:
    """The notice that a column could be a weight, and has not been made one."""
    return f"“{name}” weights the cases only if it is chosen as the survey weight."


def asking_notices(cases: Cases) -> set[str]:
    """The notices that stand for the questions which are still open. Each goes once its question is answered."""
    notices = {sentinel_notice(each.name, each.sentinels) for each in cases.variables if each.sentinels}
    if weight := offered_weight(cases):
        notices.add(weight_notice(weight.name))
    return notices


def offered_weight(cases: Cases) -> Variable | None:
    """The first variable that is named like a weight and could be one, until the user has said what weights to use."""
    if cases.roles.frequency or cases.roles.survey_weight:
        return None
    if any(isinstance(step, SetRole) and step.role in ("frequency", "survey_weight") for step in cases.steps):
        return None
    for variable in cases.variables:
        if _WEIGHT_NAME.fullmatch(variable.name.casefold()) and _could_be_weight(variable):
            return variable
    return None


def _could_be_weight(variable: Variable) -> bool:
    is_held = ~variable.missing_levels & (variable.level_counts > 0)
    first_weight = int(np.searchsorted(variable.numbers, 0))
    has_negatives = is_held[:first_weight].any()
    has_words = is_held[len(variable.numbers) :].any()
    return bool(is_held.any() and not has_negatives and not has_words)
