"""Texts made from the records of another: those of one group, or all with their repeats collapsed."""

from dataclasses import replace
from itertools import compress

import numpy as np

from relentgui.model.data.texts import Text


def of_group(text: Text, group: str) -> Text:
    """The records of one group, under its name and over the alphabet of the whole."""
    is_kept = np.array([each == group for each in text.record_groups])
    sizes = np.diff(text.starts, append=text.length)
    return replace(
        text,
        name=group,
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
