"""Breaks in a sequence: no transition is counted across a value that is missing."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from relentgui.errors import Refusal
from relentgui.model.data.texts import Text


def cut_at(text: Text, missing: Collection[str]) -> Text:
    """The text without these symbols, and with a new record after each run of them.

    The pieces of a record all keep its name, so that they are still known to be one individual's.
    """
    is_kept = np.array([symbol not in missing for symbol in text.symbols])
    if is_kept.all():
        return text
    if not is_kept.any():
        raise Refusal("Every value of the sequence is missing.")
    is_present = is_kept[text.codes]
    begins = np.append(True, ~is_present[:-1])
    begins[text.starts] = True
    begins &= is_present
    records = np.searchsorted(text.starts, np.flatnonzero(begins), side="right") - 1
    new_codes = (np.cumsum(is_kept) - 1).astype(text.codes.dtype)
    return replace(
        text,
        symbols=tuple(symbol for symbol in text.symbols if symbol not in missing),
        codes=new_codes[text.codes[is_present]],
        starts=np.flatnonzero(begins[is_present]),
        record_names=tuple(text.record_names[record] for record in records.tolist()) if text.record_names else (),
    )
