"""What becomes of the totals and subtotals of a table, and what the user is told of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from relentgui.files.reading.formats.numerals import WORD
from relentgui.files.reading.import_result import ImportResult, Question, Role, quoted
from relentgui.files.reading.layouts import vocabulary
from relentgui.files.reading.layouts.sheet_region import Field, SheetRegion
from relentgui.files.reading.layouts.sums import Sums, find_sums
from relentgui.maths.arrays import Bools, Floats, Ints

_SET_ASIDE = {"Set it aside": {"totals": "aside"}}
_KEEP = {"Keep it as a category": {"totals": "keep"}}
_DIGITS_BEYOND_CHANCE = 3


@dataclass(frozen=True)
class Totals:
    """The lines of one axis that are not counted. `outside` and `depths` are those of `Sums`."""

    lines: Bools
    outside: Bools
    depths: Ints


def set_aside(
    cells: Floats, labels: Sequence[Sequence[str]], result: ImportResult, *, printed: bool = True
) -> list[Totals]:
    """The totals of each axis. Says what was done, and offers the reverse.

    Only a `printed` table has rows outside its total, such as a territory under a country's states.
    """
    choice = result.effective_options["totals"] = result.reading.totals
    if choice == "keep":
        return [Totals(np.zeros(size, bool), np.zeros(size, bool), np.zeros(size, int)) for size in cells.shape]
    all_sums = [
        find_sums(np.moveaxis(cells, axis, 0).reshape(len(names), -1), names) for axis, names in enumerate(labels)
    ]
    crossed = sum(sums.found.any() for sums in all_sums) > 1
    totals = []
    names_aside = []
    for axis, (sums, names) in enumerate(zip(all_sums, labels, strict=True)):
        called = _called_total(names)
        overlaps = _overlaps(names, sums)
        if choice == "aside":
            lines = sums.found | called | overlaps
        elif overlaps.any():
            text = f"The cases of {quoted(_among(names, overlaps))} seem to be in other categories too."
            raise Question(f"{text} Set that aside, so that none counts twice?", "totals", _SET_ASIDE | _KEEP)
        elif crossed or sums.convincing:
            lines = sums.found
        else:
            lines = sums.found & sums.labelled
        lines = lines & ~lines.all()
        _check_unlabelled_sums(sums.found & ~lines, sums, names, result, is_one_way=cells.size == len(names))
        _check_false_totals(called & ~lines & ~sums.found, sums, names, result)
        outside = sums.outside & (printed and axis == 0 and choice != "aside" and (lines == sums.found).all())
        if outside.any():
            text = f"Left out, because the file’s own total does not include it: {quoted(_among(names, outside))}."
            result.note(text, {"Keep it": {"totals": "aside"}}, doubt=True)
        names_aside += _among(names, lines)
        totals.append(Totals(lines, outside, sums.depths))
    if names_aside:
        text = f"Set aside as totals: {quoted(list(dict.fromkeys(names_aside)))}."
        result.note(text, {"Keep them": {"totals": "keep"}})
    return totals


def without_total_row(region: SheetRegion, times: Field | None = None) -> SheetRegion:
    """The cases or the series less a last row that has only Total beside its numbers, or a total among its `times`.

    Total may also be an answer, or a part of a label.
    """
    fields = [times] if times else region.fields
    worded = [field for field in fields if region.sheet.kinds[field.cells[-1]] == WORD]
    if len(worded) != 1 or region.height < 3 or not any(field.numeric for field in region.fields):
        return region
    cells = worded[0].cells
    word = region.sheet.words[cells[-1]].casefold()
    says_total = vocabulary.TOTAL.search if times else vocabulary.TOTAL.match
    if not says_total(word.removeprefix("grand ")) or cells[-1] in cells[:-1]:
        return region
    result = region.findings
    result.effective_options["totals"] = result.reading.totals
    if result.reading.totals == "keep":
        return region
    result.note(f"Set aside as a total: row {region.rows[-1] + 1}.", {"Keep it": {"totals": "keep"}})
    result.row_roles[region.rows[-1]] = Role.TOTAL
    columns = np.array([field.place for field in region.fields])
    return SheetRegion(result, region.header, region.rows[:-1], columns, region.caption, region.stub)


def _called_total(names: Sequence[str]) -> Bools:
    called = np.array([bool(vocabulary.TOTAL.search(name)) for name in names])
    return called & ~called.all()


def _overlaps(names: Sequence[str], sums: Sums) -> Bools:
    """The lines labelled “of which” or “NET”. Where they make up a total, they are the categories themselves."""
    labelled = np.array([bool(vocabulary.OVERLAP.match(name)) for name in names])
    return labelled & ~sums.found & ~(labelled | sums.found).all()


def _check_unlabelled_sums(
    kept: Bools, sums: Sums, names: Sequence[str], result: ImportResult, *, is_one_way: bool
) -> None:
    """A line that adds up others under an ordinary label is asked about, unless small counts could do so by chance."""
    if not kept.any():
        return
    lone = quoted(_among(names, kept))
    is_doubtful = not is_one_way or len(names) > 3
    if is_doubtful and sums.digits[kept].max() >= _DIGITS_BEYOND_CHANCE and not result.source.is_typed:
        raise Question(f"{lone} equals the sum of others. Is it a total, or a category?", "totals", _SET_ASIDE | _KEEP)
    text = f"{lone} equals the sum of others, and is kept as a category. If it is a total, set it aside."
    result.note(text, _SET_ASIDE, doubt=is_doubtful)


def _check_false_totals(false: Bools, sums: Sums, names: Sequence[str], result: ImportResult) -> None:
    """A line that is called a total, and does not add up, is asked about if it stands where a total would."""
    if not false.any():
        return
    name = names[sums.largest]
    is_plain = len(name.split()) == 1 or "grand" in name.casefold()
    if false[sums.largest] and is_plain and sums.largest in (0, len(names) - 1):
        text = f"“{name}” is labelled as a total but is not the sum of the others. Set it aside, or keep it."
        raise Question(text, "totals", _SET_ASIDE | _KEEP)
    kept = quoted(_among(names, false))
    text = f"{kept} is labelled as a total but is not the sum of the others, so it is kept as a category."
    result.note(text, _SET_ASIDE, doubt=True)


def _among(names: Sequence[str], chosen: Bools) -> list[str]:
    return [names[place] for place in np.flatnonzero(chosen).tolist()]
