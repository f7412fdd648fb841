"""A table of r-gram counts, in which `_` stands for the blank, and grams of words have blanks between them."""

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading.import_result import Role, quoted
from relentgui.files.reading.layouts import vocabulary
from relentgui.files.reading.layouts.column_parts import count_column
from relentgui.files.reading.layouts.counts import settle_missing
from relentgui.files.reading.layouts.sheet_region import Field, SheetRegion
from relentgui.maths.arrays import Ints
from relentgui.maths.sequences.grams import tally
from relentgui.model.data.datasets import MOST_COUNT
from relentgui.model.data.numbering import numbering
from relentgui.model.data.texts import Grams


def lists_grams(region: SheetRegion) -> bool:
    """A column headed gram stands beside numbers. Digits must come first, as a later column of grams holds weights."""
    headed = [field for field in region.fields if vocabulary.GRAM.match(field.name)]
    has_grams = any(not field.numeric or field is region.fields[0] for field in headed)
    return has_grams and any(field.numeric for field in region.fields if field not in headed)


def read_grams(region: SheetRegion) -> Grams:
    """The grams of a region, with their counts."""
    count = count_column(region)
    others = [field for field in region.fields if field is not count]
    if count is None or not others:
        raise Refusal("Counts of r-grams need two columns, such as gram and count.", "layout")
    field = next((field for field in others if vocabulary.GRAM.match(field.name)), others[0])
    region.use([field], Role.LABEL)
    region.use([count], Role.VALUE, "count_column")
    texts = region.sheet.texts(field.cells)
    rows, counts = _counted_rows(region, count, texts)
    are_words = region.reading.alphabet == "words" or all(" " in text for text in texts)
    grams = [texts[row].split() if are_words else texts[row].replace("_", " ") for row in rows.tolist()]
    lengths = np.fromiter(map(len, grams), np.int64)
    if len(odd := rows[(lengths != lengths[0]) | (lengths == 0)]):
        text = f"The gram “{texts[odd[0]]}” in row {region.rows[odd[0]] + 1} is not as long as “{texts[rows[0]]}”."
        raise Refusal(f"{text} All must have one length, with _ for a blank.")
    symbols = numbering()
    codes = np.fromiter((symbols[symbol] for gram in grams for symbol in gram), np.int32).reshape(len(grams), -1)
    alphabet = "words" if are_words else region.reading.alphabet
    region.findings.effective_options["alphabet"] = alphabet
    separator = " " if are_words else ""
    return Grams(name="", symbols=tuple(symbols), table=tally(codes, counts), separator=separator, alphabet=alphabet)


def _counted_rows(region: SheetRegion, count: Field, texts: list[str]) -> tuple[Ints, Ints]:
    """The rows whose count is above 0, and their counts."""
    values = region.numbers([count])
    kept, _ = settle_missing(region, ~(values >= 0), region.rows, [count], lambda row, _: quoted([texts[row]]))
    rows = np.flatnonzero(kept & (values[:, 0] > 0))
    counts = values[rows, 0]
    if not len(rows) or (counts % 1).any() or counts.max() > MOST_COUNT / len(rows):
        raise Refusal("The counts of r-grams must be whole numbers, not all 0, that add up to less than 10¹⁵.")
    return rows, counts.astype(np.int64)
