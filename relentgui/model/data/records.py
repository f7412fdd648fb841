"""Texts made from another: some of its records, a stretch of it, or all with repeats or rare symbols merged."""

from dataclasses import replace
from itertools import compress

import numpy as np

from relentgui.maths.arrays import Bools
from relentgui.maths.sequences.grams import largest
from relentgui.model.data.texts import Text

_OTHER = "(other)"


def of_group(text: Text, group: str) -> Text:
    """The records of one group, under its name and over the alphabet of the whole."""
    return of_records(text, np.array([each == group for each in text.record_groups]), group)


def of_records(text: Text, is_kept: Bools, name: str) -> Text:
    """Some records, over the alphabet of the whole."""
    sizes = np.diff(text.starts, append=text.length)
    return replace(
        text,
        name=name,
        codes=text.codes[np.repeat(is_kept, sizes)],
        starts=np.cumsum(sizes[is_kept]) - sizes[is_kept],
        record_names=tuple(compress(text.record_names, is_kept)),
        record_groups=(),
    )


def without_repeats(text: Text) -> Text:
    """The text with each run of one symbol as a single symbol, which makes samples in time into bouts."""
    begins_run = np.append(True, text.codes[1:] != text.codes[:-1])
    begins_run[text.starts] = True
    run_starts = np.flatnonzero(begins_run)
    return replace(text, codes=text.codes[run_starts], starts=np.searchsorted(run_starts, text.starts))


def between(text: Text, start: int, end: int, name: str) -> Text:
    """The symbols from `start` up to `end` as a dataset of their own, with no file to be read again from."""
    first = int(np.searchsorted(text.starts, start, side="right")) - 1
    kept = slice(first, int(np.searchsorted(text.starts, end)))
    codes = text.codes[start:end]
    occurs = np.zeros(len(text.symbols), dtype=bool)
    occurs[codes] = True
    return Text(
        name=name,
        origin=f"Symbols {start + 1:,} to {end:,} of {text.name}. {text.credit}".strip(),
        symbols=tuple(compress(text.symbols, occurs)),
        codes=codes if occurs.all() else (np.cumsum(occurs) - 1).astype(codes.dtype)[codes],
        starts=np.maximum(text.starts[kept], start) - start,
        record_names=text.record_names[kept],
        record_groups=text.record_groups[kept],
        separator=text.separator,
        alphabet=text.alphabet,
    )


def with_commonest_symbols(text: Text, most: int) -> Text:
    """The text over at most this many symbols, of which the last stands for all the rarer ones."""
    if len(text.symbols) <= most:
        return text
    singles = text.grams(1)
    common = singles.grams[largest(singles.counts, most - 1), 0]
    new_codes = np.full(len(text.symbols), len(common), dtype=np.min_scalar_type(most))
    new_codes[common] = np.arange(len(common))
    return replace(text, symbols=(*(text.symbols[code] for code in common), _OTHER), codes=new_codes[text.codes])
