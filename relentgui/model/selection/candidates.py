"""Which variables can serve in each way, and which of them an analysis starts on. No rule here reads a name."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from relentgui.model.data.variables import Kind, Variable

_FEW_CATEGORIES = 30
_FEW_CODES = 12
_MOST_CODES = 200
_HAS_FEW: WeakKeyDictionary[Variable, bool] = WeakKeyDictionary()


def category_count(variable: Variable) -> int:
    """How many values it has that are not missing."""
    return variable.level_count - int(variable.missing_levels.sum())


def can_be_categories(variable: Variable) -> bool:
    """Whether it is categorical, or has few enough values to be taken so."""
    return variable.kind.is_categorical or variable.level_count <= _MOST_CODES


def can_be_numbers(variable: Variable) -> bool:
    """Whether it is a number, or has numeric codes."""
    if variable.kind.is_categorical:
        return len(variable.numbers) > 0 and bool(variable.missing_levels[len(variable.numbers) :].all())
    return variable.kind is Kind.NUMBER


def can_order_rows(variable: Variable) -> bool:
    """Whether it is a time, a number or ordered categories."""
    return variable.kind in (Kind.TIME, Kind.ORDERED) or len(variable.numbers) > 0


def is_anything(variable: Variable) -> bool:
    """Any variable can tell cases apart."""
    return True


def has_few_categories(variable: Variable) -> bool:
    """Whether it is plainly a variable of categories: a few labels, or a few whole numbers."""
    if variable not in _HAS_FEW:
        _HAS_FEW[variable] = _has_few_categories(variable)
    return _HAS_FEW[variable]


def _has_few_categories(variable: Variable) -> bool:
    if variable.kind.is_categorical:
        return 1 < category_count(variable) <= _FEW_CATEGORIES
    return _has_whole_codes(variable) and 1 < category_count(variable) <= _FEW_CODES


def _has_whole_codes(variable: Variable) -> bool:
    return variable.kind is Kind.NUMBER and variable.level_count <= _MOST_CODES and not (variable.numbers % 1).any()


def _has_labels(variable: Variable) -> bool:
    """Whether its categories have words for names, and are not bare numbers."""
    return variable.kind.is_categorical and (bool(variable.value_labels) or not can_be_numbers(variable))


def best_as_categories(variables: Sequence[Variable]) -> list[Variable]:
    """Those that may be taken as categories unasked: few labels, then few codes, then many labels, then many codes."""

    def rank(variable: Variable) -> tuple[bool, bool, bool]:
        return category_count(variable) < 2, not has_few_categories(variable), not _has_labels(variable)

    return sorted((each for each in variables if each.kind.is_categorical or _has_whole_codes(each)), key=rank)


def best_as_numbers(variables: Sequence[Variable]) -> list[Variable]:
    """The numbers that vary, in the order of the file."""
    return [each for each in variables if each.kind is Kind.NUMBER and len(each.numbers) > 1]


def category_keys(variable: Variable) -> set[str]:
    """The keys of its categories."""
    return set(variable.category_labels())
