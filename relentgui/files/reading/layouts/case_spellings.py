"""Makes one category of yes, Yes and YES in a column of cases, but not of A and a, nor of AaBb and aabb."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import replace

import numpy as np

from relentgui.files.reading.import_result import ImportResult, quoted
from relentgui.model.data.datasets import MOST_CATEGORIES
from relentgui.model.data.variables import Variable

_SHORT_WORDS = ("no", "ja", "sí", "si")
_GENOTYPE = re.compile("[a-z][A-Z]")


def with_merged_spellings(variable: Variable, findings: ImportResult) -> Variable:
    """The variable with the commonest spelling of each label in place of its others."""
    findings.effective_options["merge_spellings"] = "yes" if findings.reading.merge_spellings else "no"
    if not findings.reading.merge_spellings or len(variable.words) > MOST_CATEGORIES:
        return variable
    groups = _alike_levels(variable)
    twins = [levels for plain, levels in groups.items() if len(plain) > 2 or plain in _SHORT_WORDS]
    if short := [levels for levels in groups.values() if levels not in twins]:
        labels = quoted([variable.key(level) for level in short[0]])
        findings.note(f"{labels} are kept as different categories, as genotypes are. The Data pane can merge them.")
    if not twins or any(_GENOTYPE.search(variable.key(level)) for levels in twins for level in levels):
        return variable
    targets = np.arange(variable.level_count, dtype=variable.codes.dtype)
    for levels in twins:
        targets[levels] = levels[int(variable.level_counts[levels].argmax())]
    labels = quoted([variable.key(level) for level in twins[0]])
    text = f"{labels} are read as one category."
    if len(twins) > 1:
        text = f"{labels} are read as one category, and so are others like them."
    findings.note(text, {"Keep them apart": {"merge_spellings": "no"}})
    return replace(variable, codes=targets[variable.codes]).without_unused_levels()


def _alike_levels(variable: Variable) -> dict[str, list[int]]:
    """For each plain spelling that several words share, their levels."""
    groups = defaultdict(list)
    for level, word in enumerate(variable.words.tolist(), len(variable.numbers)):
        if word not in variable.missing:
            plain = re.sub(r"(?<=\w)\.$", "", unicodedata.normalize("NFKC", word)).casefold()
            groups[plain].append(level)
    return {plain: levels for plain, levels in groups.items() if len(levels) > 1}
