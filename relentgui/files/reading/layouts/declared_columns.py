"""What the dictionary of an SPSS, Stata or SAS file settles: where the cases are, their variables and their weight."""

from dataclasses import replace

import msgspec
import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading.import_result import ImportResult, Question
from relentgui.files.reading.layouts.sheet_region import Field, SheetRegion
from relentgui.model.data.cases import Cases
from relentgui.model.data.variables import Variable

_REGION_OPTIONS = ("cell_range", "header_rows", "skip_rows", "skip_columns")

_LARGEST_PLAIN_MEAN = 10
_MOST_CELLS_LISTED = 64
"""Large whole weights on more rows than this may scale a sample up to its population."""


def declared_region(result: ImportResult) -> SheetRegion | None:
    """The names and every case of a sheet that has a dictionary, unless the user has chosen its cells."""
    sheet = result.sheet
    if not sheet or not sheet.dictionary or any(option in result.source.choices for option in _REGION_OPTIONS):
        return None
    height, width = sheet.codes.shape
    if height == 1:
        raise Refusal("It has variables, and no cases.")
    result.effective_options |= dict.fromkeys(("skip_rows", "skip_columns"), "")
    return SheetRegion(result, np.arange(1), np.arange(1, height), np.arange(width), "", "")


def declared_variable(region: SheetRegion, field: Field) -> Variable | None:
    """The variable that the dictionary has for a column, with the cases of the region."""
    dictionary = region.sheet.dictionary
    if not dictionary or field.place not in dictionary.variables or region.rows[0] == 0:
        return None
    variable = dictionary.variables[field.place]
    if region.height == len(variable.codes):
        return variable
    return replace(variable, codes=variable.codes[region.rows - 1]).without_unused_levels()


def with_declared_weight(cases: Cases, region: SheetRegion) -> Cases:
    """The cases with SPSS's WEIGHT BY in its role: whole weights are frequencies, and others survey weights."""
    name = region.sheet.dictionary.weight if region.sheet.dictionary else ""
    if name not in cases.by_name or region.reading.count_column or cases.roles.frequency:
        return cases
    variable = cases.variable(name)
    weights = variable.as_numbers()
    weights = weights[~np.isnan(weights)]
    if not len(weights):
        return cases
    unweighted = {"Count each row once": {"count_column": "none"}}
    cause = f"The file is weighted by “{name}”."
    if (weights % 1).any():
        region.findings.note(f"{cause} It is taken as a survey weight, as it has fractions.", unweighted)
        return replace(cases, roles=msgspec.structs.replace(cases.roles, survey_weight=name))
    if len(weights) > _MOST_CELLS_LISTED and weights.mean() > _LARGEST_PLAIN_MEAN:
        question = "Does each row stand for that many observed cases? If it is a survey weight, count each row once, "
        question += "and choose the weight in the analysis."
        raise Question(f"{cause} {question}", "count_column", {"It holds counts": {"count_column": name}} | unweighted)
    region.findings.note(f"{cause} Each row stands for that many cases, as in SPSS.", unweighted)
    return replace(cases, roles=msgspec.structs.replace(cases.roles, frequency=name))
