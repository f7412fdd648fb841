"""Small files of cases, built in memory."""

from relentgui.model.data.cases import Cases
from relentgui.model.data.variables import Kind, variable_from_keys


def cases_of(**columns):
    """Cases from a list of values a variable. A column with an int or a float in it is a number."""
    variables = []
    for name, values in columns.items():
        is_numeric = any(isinstance(value, int | float) for value in values)
        kind = Kind.NUMBER if is_numeric else Kind.CATEGORY
        keys = [str(value).removesuffix(".0") for value in values]
        variables.append(variable_from_keys(name, kind, keys))
    return Cases(name="Survey", variables=tuple(variables))


def labels_of(variable):
    """The label of each case, with None where it is missing."""
    categories = variable.categories()
    return [categories.labels[code] if code >= 0 else None for code in categories.codes]
