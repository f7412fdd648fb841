"""The original spelling of a text that is counted as words, and its words as they are written."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from relentgui.maths.arrays import Ints
from relentgui.model.data.numbering import numbering
from relentgui.model.data.words import text_chunks

_PARTING_MARK = re.compile(r"(--|[—。，、,;])(?=[^\W\d])")


def written_words(text: str) -> list[str]:
    """The words with their capitals and punctuation. Blanks part them, as does a dash or comma before a letter."""
    return _PARTING_MARK.sub(r"\1 ", text).split()


@dataclass(frozen=True, eq=False)
class Spelling:
    """The `records` as they were written, of the text whose words have these very `codes`."""

    codes: Ints
    records: tuple[str, ...]

    @cached_property
    def words(self) -> tuple[tuple[str, ...], Ints, Ints]:
        """The different written words, the code of each in turn, and where each record starts."""
        places = numbering()
        parts = []
        starts = []
        length = 0
        for record in self.records:
            starts.append(length)
            for chunk in text_chunks(record):
                words = written_words(chunk)
                parts.append(np.fromiter(map(places.__getitem__, words), np.int32, len(words)))
                length += len(words)
        return tuple(places), np.concatenate(parts), np.array(starts)
