"""The description of a corpus: its documents, and how many words each has."""

from dataclasses import dataclass

import numpy as np

from relentgui.analyses.texts.word_links import bar_targets
from relentgui.maths.arrays import Ints, Progress
from relentgui.model.data.corpus import Corpus
from relentgui.model.data.words import NO_BLANKS_NOTICE
from relentgui.model.numbers import Number, Unit
from relentgui.model.report.blocks import Block, Column, Grid, Note, Value, Values
from relentgui.model.report.plots import Bars, Plot, Scale

_MOST_BARS = 30


@dataclass(frozen=True, eq=False)
class CorpusSummary:
    """The number of words in each document, and the vocabulary with its counts, the commonest word first."""

    dataset: Corpus
    lengths: Ints
    total: int
    author_count: int
    vocabulary: tuple[str, ...]
    counts: Ints


def summarise_corpus(corpus: Corpus, progress: Progress) -> CorpusSummary:
    """Count the words of a corpus."""
    words = corpus.words(progress)
    lengths = np.array([len(codes) for codes in words.codes])
    authors = set(corpus.authors) - {""}
    return CorpusSummary(corpus, lengths, int(lengths.sum()), len(authors), words.vocabulary, words.totals)


def corpus_blocks(summary: CorpusSummary) -> list[Block]:
    """The figures, the commonest words, and the table of documents."""
    corpus = summary.dataset
    figures = (
        Value("Documents", Number(len(corpus.documents), Unit.COUNT), "The number of documents."),
        Value("Authors", Number(summary.author_count, Unit.COUNT), "The different names in the column of authors."),
        Value("Words", Number(summary.total, Unit.COUNT), "The length of all the documents together."),
        Value("Different words", Number(len(summary.vocabulary), Unit.COUNT), "Capitals make no difference."),
    )
    blocks: list[Block] = [Values(figures)]
    if corpus.lacks_blanks:
        blocks.append(Note(NO_BLANKS_NOTICE, warning=True))
    if summary.total:
        heights = summary.counts[:_MOST_BARS]
        words = Scale("Word", categories=summary.vocabulary[:_MOST_BARS])
        bars = Bars(np.arange(len(heights)), heights)
        targets = (bar_targets(words.categories, heights),)
        blocks.append(Plot("The commonest words", words, Scale("Count"), (bars,), targets=targets))
    columns = (
        Column("Document", corpus.names),
        Column("Words", summary.lengths, Unit.COUNT),
        Column("Author", corpus.authors),
    )
    return [*blocks, Grid("Documents", columns)]


def corpus_values(summary: CorpusSummary) -> dict[str, object]:
    """The named values."""
    return {
        "documents": summary.dataset.names,
        "authors": summary.dataset.authors,
        "words": summary.lengths,
        "total": summary.total,
        "shape": [len(summary.vocabulary)],
    }
