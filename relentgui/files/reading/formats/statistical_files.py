"""The data files of SPSS, Stata and SAS, with what their dictionaries declare."""

import array
import io
import itertools
import math
import struct
from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePath
from typing import Any

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading.formats.numerals import WORD, tidy
from relentgui.files.reading.formats.sheet import Dictionary, Sheet, check_size, sheet_of_cells, written
from relentgui.maths.arrays import Progress
from relentgui.model.data.numbering import numbering
from relentgui.model.data.variables import Kind, Variable, number_key, variable_from_levels

_SIGNATURES = {
    b"$FL2": "read_sav",
    b"$FL3": "read_sav",
    b"<stata_dta>": "read_dta",
    bytes(12) + bytes.fromhex("c2ea8160b31411cfbd92080009c7318c181f1011"): "read_sas7bdat",
    b"HEADER RECORD*******LIB": "read_xport",
}
_CELLS_AT_ONCE = 2_000_000
_MOST_DECLARED_CATEGORIES = 100
"""SPSS calls a variable nominal until it is told otherwise, so one with more values is judged by them."""


def is_statistical_file(name: str, content: bytes) -> bool:
    """Whether it is a data file of SPSS, Stata or SAS."""
    is_old_stata = PurePath(name).suffix.lower() == ".dta" and content[1:3] in (b"\1\1", b"\2\1")
    return is_old_stata or content.startswith(tuple(_SIGNATURES))


def read_statistical_file(content: bytes, progress: Progress) -> Sheet:
    """A sheet that shows labels in place of codes and blanks for what is missing. Its dictionary has the codes."""
    import pyreadstat

    reader = next((name for start, name in _SIGNATURES.items() if content.startswith(start)), "read_dta")
    options = {} if reader == "read_xport" else {"user_missing": True}

    def read(**part: object) -> Any:
        return getattr(pyreadstat, reader)(io.BytesIO(content), output_format="dict", **options, **part)

    try:
        about = read(metadataonly=True)[1]
        columns = _read_columns(read, about, progress)
        weight = _spss_weight(content, about) if reader == "read_sav" else ""
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, ValueError, OverflowError, struct.error) as error:
        raise Refusal(f"It is not a file of SPSS, Stata or SAS that can be read: {error}.") from None
    if not columns:
        raise Refusal("It has no variables.")
    variables = []
    without_kind = set()
    for name in about.column_names:
        progress(0.7)
        variable = _variable(name, columns.pop(name), about)
        kind = _declared_kind(variable, about.variable_measure.get(name))
        variables.append(replace(variable, kind=kind or Kind.CATEGORY))
        if kind is None:
            without_kind.add(name)
    dictionary = Dictionary(dict(enumerate(variables)), frozenset(without_kind), weight)
    return replace(_labelled_sheet(variables, progress), dictionary=dictionary)


class _Column:
    """The distinct values of a column, and which of them each case has."""

    def __init__(self) -> None:
        self.values = numbering()
        self.codes = array.array("i")


def _read_columns(read: Callable[..., Any], about: Any, progress: Progress) -> dict[str, _Column]:
    columns = {name: _Column() for name in about.column_names}
    check_size(about.number_rows or 0, len(columns))
    rows_at_once = max(1, _CELLS_AT_ONCE // max(len(columns), 1))
    for offset in itertools.count(0, rows_at_once):
        progress(0.7 * offset / max(about.number_rows or 0, offset + rows_at_once))
        part = read(row_offset=offset, row_limit=rows_at_once)[0]
        for name, values in part.items():
            columns[name].codes.extend(map(columns[name].values.__getitem__, values))
        height = offset + max(map(len, part.values()), default=0)
        check_size(height, len(columns))
        if height < offset + rows_at_once or height == about.number_rows:
            break
    return columns


def _variable(name: str, column: _Column, about: Any) -> Variable:
    storage = about.readstat_variable_types[name]
    labels = {_key(value, storage): tidy(label) for value, label in about.variable_value_labels.get(name, {}).items()}
    keys = [_key(value, storage) for value in column.values]
    variable = variable_from_levels(name, Kind.CATEGORY, [*keys, *labels], np.frombuffer(column.codes, np.int32))
    missing = variable.missing - (labels.keys() - {""})
    missing |= _declared_missing(variable, about.missing_ranges.get(name, ()))
    if storage != "string":
        missing |= {word for word in variable.words.tolist() if word.startswith(".")}
    return replace(
        variable,
        label=tidy(about.column_names_to_labels.get(name) or ""),
        value_labels=labels,
        missing=missing,
        order=tuple(labels) if storage == "string" else (),
    )


def _key(value: object, storage: str) -> str:
    if isinstance(value, str):
        # A letter among numbers is one of the missing values .a to .z of Stata and SAS.
        return tidy(value) if storage == "string" else f".{value}"
    if isinstance(value, int | float) and math.isfinite(value):
        return number_key(float(str(np.float32(value))) if storage == "float" else float(value))
    return written(value)


def _declared_missing(variable: Variable, ranges: list[dict[str, Any]]) -> set[str]:
    keys = set()
    for each in ranges:
        if isinstance(each["lo"], str):
            keys.add(tidy(each["lo"]))
        else:
            inside = ~(variable.numbers < each["lo"]) & ~(variable.numbers > each["hi"])
            keys.update(map(number_key, variable.numbers[inside].tolist()))
    return {key for key in keys if variable.level_of(key) is not None}


def _declared_kind(variable: Variable, measure: str | None) -> Kind | None:
    """The kind that its labels or its level of measurement give. Answers that all have labels are categories."""
    present = ~variable.missing_levels
    is_labelled = bool(variable.value_labels) and variable.levels_among(variable.value_labels)[present].all()
    is_numeric = not present[len(variable.numbers) :].any()
    has_few_values = present.sum() <= _MOST_DECLARED_CATEGORIES
    if measure == "ordinal" and (is_labelled or has_few_values):
        return Kind.ORDERED
    if is_labelled or (measure == "nominal" and is_numeric and has_few_values):
        return Kind.CATEGORY
    if measure == "scale" and is_numeric:
        return Kind.NUMBER
    return None


def _labelled_sheet(variables: list[Variable], progress: Progress) -> Sheet:
    seen = numbering()
    seen[""]
    codes = np.empty((1 + len(variables[0].codes), len(variables)), dtype=np.int32)
    for place, variable in enumerate(variables):
        progress(0.7)
        codes[0, place] = seen[variable.name]
        cells = [*variable.numbers.tolist(), *variable.words.tolist()]
        for key, label in variable.value_labels.items():
            cells[variable.level_of(key) or 0] = label or key
        numbers = np.fromiter(map(seen.__getitem__, cells), np.int32)
        codes[1:, place] = np.where(variable.missing_levels, 0, numbers)[variable.codes]
    sheet = sheet_of_cells(codes, list(seen), progress)
    sheet.kinds[sheet.codes[0][sheet.codes[0] > 0]] = WORD
    return sheet


def _spss_weight(content: bytes, about: Any) -> str:
    """The variable of WEIGHT BY, which pyreadstat does not report.

    The header gives it as a place among the variable records, of which a long string has several. See "System File
    Format" in the developers' guide of GNU PSPP.
    """
    order = "<" if struct.unpack_from("<i", content, 64)[0] in (2, 3) else ">"
    (weight_place,) = struct.unpack_from(f"{order}i", content, 76)
    numeric = (name for name in about.column_names if about.readstat_variable_types[name] != "string")
    name = ""
    offset = 176
    for _ in range(weight_place):
        record_type, string_width, has_label, missing_count = struct.unpack_from(f"{order}4i", content, offset)
        if record_type != 2:
            return ""
        name = "" if string_width else next(numeric, "")
        offset += 32
        if has_label:
            offset += 4 + 4 * math.ceil(struct.unpack_from(f"{order}i", content, offset)[0] / 4)
        offset += 8 * abs(missing_count)
    return name
