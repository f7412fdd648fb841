"""The words by which documents are compared: common ones that many documents use, less the names."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from relentgui.analyses.texts.word_links import word_links
from relentgui.errors import Refusal
from relentgui.maths.arrays import Bools, Ints
from relentgui.model.data.corpus import CorpusWords
from relentgui.model.data.words import tokenise
from relentgui.model.numbers import Unit
from relentgui.model.options import IntegerOption, OptionSet, Switch, TextOption
from relentgui.model.report.blocks import Column, Grid

_LEAST_SHARE_OF_DOCUMENTS = 0.1
_CAPITALS_OF_A_NAME = 0.9
_MOST_NAMES_LISTED = 200


class WordListOptions(OptionSet, prefix=""):
    """The user's edits to the word list."""

    most_words = IntegerOption[int | None](
        "Most words", None, 2, 20_000, help="How many of the commonest words count.", minor=True, term="word_list"
    )
    leave_out = TextOption("Leave out", help="Words that do not count, parted by blanks or commas.", minor=True)
    only_words = TextOption("Only these", help="Your own word list, in place of the commonest words.", minor=True)
    keep_names = Switch(
        "Count names too", help="Count words that nearly always have a capital, and that few authors use.", minor=True
    )


@dataclass(frozen=True, eq=False)
class WordList:
    """The words that count, commonest first, with their `codes`, their `uses` and how many `documents` have each.

    `names` were left out as names, though they are common enough.
    """

    words: tuple[str, ...]
    codes: Ints
    uses: Ints
    documents: Ints
    names: tuple[str, ...]


def choose_words(words: CorpusWords, groups: Sequence[Sequence[int]], options: WordListOptions, most: int) -> WordList:
    """The word list of the documents in `groups`, which has the rows of each author. `most` is the usual length."""
    size = len(words.vocabulary)
    uses = np.zeros(size, dtype=np.int64)
    documents = np.zeros(size, dtype=np.int64)
    authors = np.zeros(size, dtype=np.int64)
    for rows in groups:
        for row in rows:
            used, counts = words.tallies[row]
            uses[used] += counts
            documents[used] += 1
        authors[np.concatenate([words.tallies[row][0] for row in rows])] += 1
    is_name = (words.capitals >= _CAPITALS_OF_A_NAME * words.totals) & (2 * authors <= len(groups))
    if options.keep_names or options.only_words.strip():
        is_name[:] = False
    if options.only_words.strip():
        is_wanted = _is_typed(words, options.only_words) & (uses > 0)
    else:
        all_documents = np.bincount(np.concatenate([used for used, _ in words.tallies]), minlength=size)
        least = math.ceil(_LEAST_SHARE_OF_DOCUMENTS * sum(map(len, groups)))
        is_wanted = (documents >= least) & (all_documents > 1)
    wanted = np.flatnonzero(is_wanted & ~_is_typed(words, options.leave_out))
    wanted = wanted[np.argsort(-uses[wanted], kind="stable")]
    most = options.most_words or most
    codes = wanted[~is_name[wanted]][:most]
    if len(codes) < 2 and options.only_words.strip():
        raise Refusal("The documents use fewer than two of these words.", "only_words")
    names = [words.vocabulary[code] for code in wanted[:most].tolist() if is_name[code]]
    spellings = tuple(words.vocabulary[code] for code in codes.tolist())
    return WordList(spellings, codes, uses[codes], documents[codes], tuple(names))


def _is_typed(words: CorpusWords, text: str) -> Bools:
    is_typed = np.zeros(len(words.vocabulary), dtype=bool)
    is_typed[[words.code_of[word] for word in tokenise(text).vocabulary if word in words.code_of]] = True
    return is_typed


def word_list_grids(word_list: WordList) -> list[Grid]:
    """The words that count, and the names that do not."""
    columns = (
        Column("Word", word_list.words, term="word_list"),
        Column("Uses", word_list.uses, Unit.COUNT),
        Column("Documents", word_list.documents, Unit.COUNT, "How many documents use it."),
    )
    grids = [Grid("Word list", columns, link_at=word_links(word_list.words))]
    if names := word_list.names[:_MOST_NAMES_LISTED]:
        grids.append(Grid("Left out as names", (Column("Word", names),), link_at=word_links(names)))
    return grids
