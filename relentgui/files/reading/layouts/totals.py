"""Totals and subtotals, found by their sums, so in any language."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from relentgui.files.reading.import_result import ImportResult, Question, quoted
from relentgui.files.reading.layouts import vocabulary
from relentgui.maths.arrays import Bools, Floats, Ints

_MOST_LEVELS = 5
_LONGEST_WITH_SUBTOTALS = 20_000


@dataclass(frozen=True)
class Sums:
    """Along one axis: the lines that add up others, and those that lie `outside` a total of nearly all the rest."""

    found: Bools
    labelled: Bools
    outside: Bools
    convincing: bool
    largest: int


def find_sums(lines: Floats, labels: Sequence[str]) -> Sums:
    """`lines` is (categories, cells), with NaN for what is missing.

    Any first or last line may be the total. One in between must be labelled so, or be too rich for chance.
    """
    called = np.array([bool(vocabulary.TOTAL.search(x)) for x in labels])
    labelled = called | [bool(vocabulary.MAYBE_TOTAL.match(x)) for x in labels]
    # N is also north, and no.
    worded = labelled & [len(x) > 1 for x in labels]
    known = np.clip(np.nan_to_num(lines), 0, 1e18)
    sizes, richness = known.sum(axis=1), np.log10(np.maximum(known, 1)).sum(axis=1)
    rich = (richness >= 6) & (np.count_nonzero(known, axis=1) >= 3) & (len(lines) <= _LONGEST_WITH_SUBTOTALS)
    found, outside = np.zeros(len(lines), dtype=bool), np.zeros(len(lines), dtype=bool)
    decimals = next((d for d in range(7) if np.allclose(known, known.round(d), rtol=0, atol=1e-9)), 7)

    def adds_up(line: int, parts: Ints, loosely: bool) -> bool:
        if not len(parts) or not sizes[line] or (not called[line] and np.sum(sizes[parts] > 0) < 2):
            return False
        excess = known[line] - known[parts].sum(axis=0)
        # Rounded parts miss their total a little, and suppressed ones by any amount.
        rounding = 10.0**-decimals * (len(parts) + 1) / 2
        slack = 1e-11 * known[line] + (np.minimum(rounding, 0.02 * known[line]) if loosely else 0)
        unknown = np.isnan(lines[line]) | (loosely & np.isnan(lines[parts]).any(axis=0) & (excess >= 0))
        return bool(((np.abs(excess) <= slack) | unknown).all())

    for _ in range(_MOST_LEVELS):
        left, before = np.flatnonzero(~found), found.sum()
        running = np.append(0, np.cumsum(sizes[left]))
        for at in np.flatnonzero((worded | rich)[left]).tolist():
            line = int(left[at])
            for step in (-1, 1):
                parts = _run(left, running, at + (step > 0), sizes[line], step)
                if found[line] or found[parts].any() or not adds_up(line, parts, False):
                    continue
                found[line] = True
                # The same total a second time: the shorter list of parts, such as regions, sums the longer.
                again = _run(left, running, at + (step > 0) + step * len(parts), sizes[line], step)
                if rich[line] and len(again) > len(parts) and adds_up(line, again, False) and not labelled[again].any():
                    found[parts], parts = True, again
                if len(parts) >= max(10, 0.8 * len(left)) and at in (0, len(left) - 1):
                    outside[left] = True
                    outside[parts] = False
        if found.sum() == before:
            break
    left = np.flatnonzero(~found)
    for line in (int(left[-1]), int(left[0])):
        if adds_up(line, left[left != line], bool(labelled[line])):
            found[line] = True
            break
    return Sums(found, labelled, outside & ~found, bool((found & rich).sum() > 1), int(sizes.argmax()))


def _run(left: Ints, running: Floats, edge: int, size: float, step: int) -> Ints:
    """The lines from `edge`, forwards or backwards, whose sizes come to `size`."""
    if step > 0:
        return left[edge : int(np.searchsorted(running, running[edge] + size * (1 + 1e-9), "right")) - 1]
    return left[int(np.searchsorted(running, running[edge] - size * (1 + 1e-9))) : edge]


def set_aside(
    cells: Floats, labels: Sequence[Sequence[str]], findings: ImportResult, printed: bool = True
) -> list[tuple[Bools, Bools]]:
    """For each axis, its totals and what lies outside them. Says what was done, and offers the reverse.

    Only a `printed` table has rows outside its total, such as a territory under a country's states.
    """
    choice = findings.effective_options["totals"] = findings.reading.totals
    nothing = [np.zeros(size, dtype=bool) for size in cells.shape]
    if choice == "keep":
        return list(zip(nothing, nothing, strict=True))
    sums = [find_sums(np.moveaxis(cells, i, 0).reshape(len(names), -1), names) for i, names in enumerate(labels)]
    crossed = cells.ndim > 1 and sum(each.found.any() for each in sums) > 1
    result: list[tuple[Bools, Bools]] = []
    gone = []
    for each, names, none in zip(sums, labels, nothing, strict=True):
        called = np.array([bool(vocabulary.TOTAL.search(name)) for name in names]) if each.labelled.any() else none
        called = called & ~called.all()
        if choice == "aside":
            totals = each.found | called
        else:
            totals = each.found if crossed or each.convincing else each.found & each.labelled
        totals = totals & ~totals.all()
        outside = each.outside & (printed and not result and choice != "aside" and (totals == each.found).all())
        gone += _among(names, totals)
        aside = {"Set it aside": {"totals": "aside"}}
        if lone := _among(names, each.found & ~totals):
            text = (
                f"{quoted(lone)} equals the sum of others, and is kept as a category. If it is a total, set it aside."
            )
            findings.note(text, aside, doubt=cells.size > len(names) or len(names) > 3)
        if (wrong := called & ~totals & ~each.found).any():
            text = "is labelled as a total but is not the sum of the others"
            plainly = len(names[each.largest].split()) == 1 or "grand" in names[each.largest].casefold()
            if wrong[each.largest] and plainly and each.largest in (0, len(names) - 1):
                remedies = aside | {"Keep it as a category": {"totals": "keep"}}
                raise Question(f"“{names[each.largest]}” {text}. Set it aside, or keep it.", "totals", remedies)
            findings.note(f"{quoted(_among(names, wrong))} {text}, so it is kept as a category.", aside, doubt=True)
        if beyond := _among(names, outside):
            text = f"Left out, because the file’s own total does not include it: {quoted(beyond)}."
            findings.note(text, {"Keep it": {"totals": "aside"}}, doubt=True)
        result.append((totals, outside))
    if gone:
        findings.note(f"Set aside as totals: {quoted(list(dict.fromkeys(gone)))}.", {"Keep them": {"totals": "keep"}})
    return result


def _among(names: Sequence[str], chosen: Bools) -> list[str]:
    return [names[place] for place in np.flatnonzero(chosen).tolist()]
