"""Makes one category of yes, Yes and YES, but not of A and a, nor of AaBb and aabb."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from relentgui.files.reading.import_result import ImportResult, quoted
from relentgui.maths.arrays import Ints

_SHORT_WORDS = ("no", "ja", "sí", "si")
_GENOTYPE = re.compile("[a-z][A-Z]")


def plain_spelling(label: str) -> str:
    """A label without what is only its spelling: its case, a final full stop, or the .0 of a whole number."""
    return _bare(label).casefold()


def _bare(label: str) -> str:
    return re.sub(r"(?<=\d)\.0+$|(?<=\w)\.$", "", unicodedata.normalize("NFKC", label))


def commonest_spellings(
    labels: Sequence[str],
    sizes: Ints,
    result: ImportResult,
    *,
    however_short: bool = False,
    must_differ: Callable[[Ints], bool] = lambda _: False,
) -> Ints:
    """For each label, the place of the commonest of its spellings, with a notice of what is merged.

    Nothing is merged if `must_differ` holds of those places.
    """
    unmerged = np.arange(len(labels))
    result.effective_options["merge_spellings"] = "yes" if result.reading.merge_spellings else "no"
    if not result.reading.merge_spellings:
        return unmerged
    groups = _spelled_alike(labels, result, however_short=however_short)
    twins = [[labels[place] for place in group] for group in groups]
    if not twins or any(_GENOTYPE.search(label) for group in twins for label in group):
        return unmerged
    places = unmerged.copy()
    for group in groups:
        places[group] = max(group, key=sizes.__getitem__)
    if must_differ(places):
        result.note(f"{quoted(twins[0])} are spelled almost alike, and are kept as different categories.")
        return unmerged
    text = f"{quoted(twins[0])} are read as one category."
    if len(twins) > 1:
        text = f"{quoted(twins[0])} are read as one category, and so are others like them."
    result.note(text, {"Keep them apart": {"merge_spellings": "no"}})
    return places


def _spelled_alike(labels: Sequence[str], result: ImportResult, *, however_short: bool) -> list[list[int]]:
    """The places of each group of labels that differ only in spelling. The case of one or two letters has a meaning."""
    groups = defaultdict(list)
    short_forms = defaultdict(set)
    for place, label in enumerate(labels):
        plain = plain_spelling(label)
        if however_short or len(plain) > 2 or plain in _SHORT_WORDS:
            groups[plain].append(place)
        else:
            groups[_bare(label)].append(place)
            short_forms[plain].add(_bare(label))
    if apart := [sorted(forms) for forms in short_forms.values() if len(forms) > 1]:
        labels_apart = quoted(apart[0])
        result.note(f"{labels_apart} are kept as different categories, as genotypes are. The Data pane can merge them.")
    return [group for group in groups.values() if len(group) > 1]
