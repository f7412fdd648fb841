"""Every column of a sheet with one row a case becomes a variable."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from relentgui.files.reading.formats.numerals import NUMBER, WORD
from relentgui.files.reading.import_result import Role
from relentgui.files.reading.layouts.case_kinds import with_proposed_kind
from relentgui.files.reading.layouts.categories import distinct_names
from relentgui.files.reading.layouts.declared_columns import declared_variable, with_declared_weight
from relentgui.files.reading.layouts.missing_codes import check_declared_columns, declared_codes, missing_codes
from relentgui.files.reading.layouts.sheet_region import Field, SheetRegion
from relentgui.files.reading.layouts.spellings import commonest_spellings
from relentgui.maths.arrays import Bools, Floats, Ints
from relentgui.model.data.cases import Cases, Roles
from relentgui.model.data.datasets import MOST_CATEGORIES
from relentgui.model.data.variables import MISSING_MARKS, WORDS, Kind, Variable, compact_codes, key_as_number

_CODE = re.compile(r"^(0\d+|\d{16,}|\+\d[\d ]{7,})$", re.MULTILINE)
"""Digits that a number would not keep as they are written: 007, a card number, a telephone number."""

_BATCH = 20_000
"""Words are handled so many at a time, so that the window's thread gets its turn."""


def cases_from(
    region: SheetRegion,
    fields: Sequence[Field] | None = None,
    *,
    frequency: Field | None = None,
    time: Field | None = None,
    individual: Field | None = None,
) -> Cases:
    """The cases of a region, with a variable for each of `fields` (by default all) and for each column with a role."""
    findings = region.findings
    players = {"frequency": frequency, "time": time, "individual": individual}
    chosen = {field.place: field for field in [*(fields or region.fields), *players.values()] if field is not None}
    names = dict(zip(chosen, distinct_names([field.title for field in chosen.values()]), strict=True))
    check_declared_columns(findings, list(names.values()))
    region.use(list(chosen.values()), Role.LABEL)
    values = _values_of_words(region, list(chosen.values()))
    dictionary = region.sheet.dictionary
    variables = []
    for done, field in enumerate(chosen.values()):
        findings.progress(0.9 + 0.1 * done / len(chosen))
        declared = declared_variable(region, field)
        variable = (
            replace(declared, name=names[field.place]) if declared else _variable(field, names[field.place], values)
        )
        if field is frequency or (dictionary and variable.name == dictionary.weight):
            variable = replace(_with_declared_codes(variable, region), kind=Kind.NUMBER)
        elif declared and dictionary and declared.name not in dictionary.without_kind:
            variable = _with_sentinels(_with_declared_codes(variable, region), region)
        else:
            variable = _interpreted(variable, region)
        variables.append(variable)
    roles = Roles(**{role: names[field.place] for role, field in players.items() if field is not None})
    return with_declared_weight(Cases(name="", variables=tuple(variables), roles=roles), region)


def _values_of_words(region: SheetRegion, fields: Sequence[Field]) -> Floats:
    """The number of each word of the sheet, in the convention of the columns that hold numbers."""
    sheet = region.sheet
    point, comma = sheet.values.T
    in_numbers = np.zeros(len(sheet.words), dtype=bool)
    numeric = [field for field in fields if field.kinds[NUMBER] > field.kinds[WORD]]
    for field in numeric:
        in_numbers[field.cells] = True
    only_point = np.count_nonzero(in_numbers & np.isnan(comma) & ~np.isnan(point))
    only_comma = np.count_nonzero(in_numbers & np.isnan(point) & ~np.isnan(comma))
    is_open = in_numbers & (np.abs(point - comma) > 0)
    if region.reading.decimal_mark in ("point", "comma"):
        mark = region.reading.decimal_mark
    elif only_point or only_comma or not is_open.any():
        mark = "comma" if only_comma > only_point else "point"
    else:
        region.numbers([next(field for field in numeric if is_open[field.cells].any())], measurements=True)
        mark = region.findings.effective_options["decimal_mark"]
    region.findings.effective_options["decimal_mark"] = mark
    return comma if mark == "comma" else point


def _variable(field: Field, name: str, values: Floats) -> Variable:
    """The cells of a column as levels, before anything is proposed about them."""
    sheet_words = field.sheet.words
    is_used = np.zeros(len(sheet_words), dtype=bool)
    is_used[field.cells] = True
    used = np.flatnonzero(is_used)
    numbers = values[used]
    is_number = np.isfinite(numbers)
    if field.kinds[WORD] >= field.kinds[NUMBER] or _holds_codes(sheet_words, used[is_number]):
        numbers[is_number] = [_exact_number(sheet_words[word]) for word in used[is_number].tolist()]
        is_number = np.isfinite(numbers)
    distinct, number_levels = np.unique(numbers[is_number] + 0.0, return_inverse=True)
    words, word_order = _word_levels(sheet_words, used[~is_number])
    levels: Ints = compact_codes(np.zeros(len(sheet_words), dtype=np.int32), len(distinct) + len(words))
    levels[used[is_number]] = number_levels
    levels[word_order] = len(distinct) + np.arange(len(words))
    return Variable(
        name=name,
        kind=Kind.CATEGORY,
        numbers=distinct,
        words=words,
        codes=levels.take(field.cells),
        missing=frozenset(words[_are_missing(field, word_order)].tolist()),
    )


def _holds_codes(sheet_words: list[str], numerals: Ints) -> bool:
    for start in range(0, len(numerals), _BATCH):
        if _CODE.search("\n".join(map(sheet_words.__getitem__, numerals[start : start + _BATCH].tolist()))):
            return True
    return False


def _exact_number(word: str) -> float:
    number = key_as_number(word)
    return np.nan if number is None else number


def _word_levels(sheet_words: list[str], used: Ints) -> tuple[np.ndarray, Ints]:
    """The words as an array, and their places on the sheet. A few are sorted, so the order of rows plays no part."""
    if len(used) <= _BATCH:
        used = np.array(sorted(used.tolist(), key=sheet_words.__getitem__), dtype=np.intp)
    words = np.empty(len(used), dtype=WORDS)
    for start in range(0, len(used), _BATCH):
        words[start : start + _BATCH] = [sheet_words[word] for word in used[start : start + _BATCH].tolist()]
    return words, used


def _are_missing(field: Field, words: Ints) -> Bools:
    is_mark = field.sheet.kinds[words] != WORD
    is_mark[is_mark] = [word in MISSING_MARKS for word in field.sheet.texts(words[is_mark])]
    return is_mark


def _with_declared_codes(variable: Variable, region: SheetRegion) -> Variable:
    return _with_missing(variable, declared_codes(region.findings, variable.name))


def _with_missing(variable: Variable, keys: list[str]) -> Variable:
    held = {key for key in keys if variable.level_of(key) is not None}
    return replace(variable, missing=variable.missing | held) if held else variable


def _interpreted(variable: Variable, region: SheetRegion) -> Variable:
    """The variable with its proposed kind, its missing codes and one spelling of each label."""
    variable = with_proposed_kind(_with_declared_codes(variable, region))
    if variable.kind.is_categorical and not variable.value_labels and len(variable.words) <= MOST_CATEGORIES:
        variable = _with_one_spelling(variable, region)
    return _with_sentinels(variable, region)


def _with_one_spelling(variable: Variable, region: SheetRegion) -> Variable:
    levels = np.flatnonzero(~variable.missing_levels)
    words = levels[levels >= len(variable.numbers)]
    labels = [variable.key(level) for level in words.tolist()]
    commonest = words[commonest_spellings(labels, variable.level_counts[words], region.findings)]
    if np.array_equal(commonest, words):
        return variable
    targets = np.arange(variable.level_count, dtype=variable.codes.dtype)
    targets[words] = commonest
    return with_proposed_kind(replace(variable, codes=targets[variable.codes]).without_unused_levels())


def _with_sentinels(variable: Variable, region: SheetRegion) -> Variable:
    """Among a few codes, 99 may be a category like any other, and is left as one. −999 is not."""
    numbers = _numbers_held(variable)
    if variable.kind.is_categorical and not variable.value_labels:
        numbers = numbers[~np.isin(numbers, (-9, 99))]
    elif variable.kind != Kind.NUMBER:
        return variable
    marked = _with_missing(variable, missing_codes(region.findings, variable.name, numbers, doubt=False))
    if marked is variable:
        return variable
    return replace(marked, sentinels=marked.missing - variable.missing)


def _numbers_held(variable: Variable) -> Floats:
    """Its numbers, each no more than a few times, which is all that the test for sentinels needs."""
    counts = np.where(variable.missing_levels, 0, variable.level_counts)[: len(variable.numbers)]
    return np.repeat(variable.numbers, np.minimum(counts, 5))
