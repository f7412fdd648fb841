"""Numbers that stand for a missing value: those that the user declares, and sentinels such as −999."""

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading.import_result import ImportResult, quoted
from relentgui.maths.arrays import Floats
from relentgui.model.data.open_questions import sentinel_notice
from relentgui.model.data.variables import number_key

_NO_CODES = "none"
_NINES = np.array([99.9, 99.99, 999.9, 999.99, 9999.9, 9999.99, *(10.0**digits - 1 for digits in range(2, 10))])
_SENTINELS = np.concatenate([_NINES, -_NINES, [-9.0, -9.99]])

_LEAST_GAP = 2.0
"""How far beyond the other values a positive sentinel lies, as a multiple of their range."""

_FEWEST_OTHERS = 5


def sentinels_in(values: Floats) -> list[float]:
    """The values that are all nines, and lie so far from the others that they hardly can be measurements."""
    values = values[np.isfinite(values)]
    is_candidate = np.isin(values, _SENTINELS)
    others = values[~is_candidate]
    if not is_candidate.any() or len(others) < _FEWEST_OTHERS:
        return []
    lowest = float(others.min())
    highest = float(others.max())
    gap = _LEAST_GAP * (highest - lowest)
    sentinels = []
    for value, count in zip(*np.unique(values[is_candidate], return_counts=True), strict=True):
        is_far = value < lowest - gap or value > highest + gap
        if abs(value) < 99.5 and count == 1 and not value < 0 <= lowest:
            continue
        if is_far or (value <= -99 and lowest >= 0):
            sentinels.append(float(value))
    return sentinels


def declared_codes(findings: ImportResult, name: str) -> list[str]:
    """The codes that the user has declared for the column of this name, as the keys of a variable."""
    findings.effective_options.setdefault("missing_codes", "")
    keys = []
    for item in findings.reading.missing_codes.split(";"):
        column, _, codes = item.rpartition("=")
        if column.strip().casefold() in ("", name.casefold()) and item.strip().casefold() != _NO_CODES:
            keys += [_key(code.strip()) for code in codes.split(",") if code.strip()]
    return keys


def check_declared_columns(findings: ImportResult, names: list[str]) -> None:
    """Refuse codes that are declared for a column that is not there."""
    known = {"", *(name.casefold() for name in names)}
    for item in findings.reading.missing_codes.split(";"):
        column = item.rpartition("=")[0].strip()
        if column.casefold() not in known:
            raise Refusal(f"There is no column “{column}”. The columns are {quoted(names, 12)}.", "missing_codes")


def missing_codes(findings: ImportResult, name: str, values: Floats, *, doubt: bool = True) -> list[str]:
    """The keys that stand for a missing value in a column of measurements.

    Until the user answers, a sentinel is one of them, because a single −999 ruins a mean. Cases are asked about in
    the Data pane, so for them it is no `doubt` that would open the preview.
    """
    declared = declared_codes(findings, name)
    if findings.reading.missing_codes.strip():
        findings.effective_options["missing_codes"] = findings.reading.missing_codes.strip()
        for key in map(number_key, sentinels_in(values)):
            if key not in declared and findings.reading.missing_codes.strip().casefold() != _NO_CODES:
                findings.note(f"“{name}” holds {key}, which is read as a number, as it is not a declared missing code.")
        return declared
    return [number_key(sentinel) for sentinel in _ask_about_sentinels(findings, name, values, doubt=doubt)]


def without_missing_codes(findings: ImportResult, name: str, values: Floats) -> Floats:
    """The numbers of a column, with NaN in place of its missing codes."""
    codes = [float(key) for key in missing_codes(findings, name, values) if _is_number(key)]
    return np.where(np.isin(values, codes), np.nan, values)


def _ask_about_sentinels(findings: ImportResult, name: str, values: Floats, *, doubt: bool) -> list[float]:
    sentinels = sentinels_in(values)
    if sentinels:
        findings.note(
            sentinel_notice(name, map(number_key, sentinels)),
            {"It is a real value": {"missing_codes": _NO_CODES}},
            doubt=doubt,
        )
    return sentinels


def _key(code: str) -> str:
    number = code.replace("−", "-")
    is_padded = number.startswith("0") and number[1:2].isdigit()
    return number_key(float(number)) if _is_number(number) and not is_padded else code


def _is_number(text: str) -> bool:
    try:
        return bool(np.isfinite(float(text)))
    except ValueError:
        return False
