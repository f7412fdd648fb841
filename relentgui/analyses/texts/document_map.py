"""A map and a tree of the documents of a corpus, by their rates of common words."""

import numpy as np

from relentgui.analyses.texts.document_map_report import MOST_IN_A_TREE, DocumentMap, present
from relentgui.analyses.texts.word_list import WordListOptions, choose_words
from relentgui.errors import Refusal
from relentgui.maths.texts import delta
from relentgui.model.analysis import Analysis, Context, Relevance
from relentgui.model.data.corpus import Corpus
from relentgui.model.data.words import NO_BLANKS_NOTICE
from relentgui.model.options import AvailableData, Choice
from relentgui.model.selection.documents import WholeCorpus

MOST_DOCUMENTS = 5000
_USUAL_WORDS = 500
_MOST_NUMBERS_APART = 8
_RANGES = 4


def _columns(available: AvailableData) -> dict[str, str]:
    """The columns of the metadata. First come those that put documents together, and first of them the author."""
    corpus = available.dataset
    if not isinstance(corpus, Corpus):
        return {}

    def rank(name: str) -> tuple[bool, bool]:
        forms_groups = 1 < len(set(corpus.column(name)) - {""}) < len(corpus.documents)
        return not forms_groups, name != corpus.roles.author

    titles = {variable.name: variable.title for variable in corpus.metadata.variables}
    return {name: titles[name] for name in sorted(titles, key=rank)}


class Options(WordListOptions, prefix="document-map"):
    """What colours the documents, and which words place them."""

    colour = Choice("Colour by", _columns, help="A column of the metadata. It has no part in placing the documents.")


def compute(whole: Corpus, options: Options, context: Context) -> DocumentMap:
    """Place the documents by cosine Delta."""
    if len(whole.documents) > MOST_DOCUMENTS:
        raise Refusal(f"A map takes up to {MOST_DOCUMENTS:,} documents. Choose some with a filter.", "where")
    words = whole.words(context.progress)
    lengths = np.array([len(codes) for codes in words.codes])
    rows = np.flatnonzero(lengths)
    if len(rows) < 2:
        raise Refusal(f"A map needs two documents that have words, and {whole.name} has {len(rows)}.")
    word_list = choose_words(words, [[row] for row in rows.tolist()], options, _USUAL_WORDS)
    if len(word_list.words) < 2:
        advice = NO_BLANKS_NOTICE if whole.lacks_blanks else "They may be too short, or in different languages."
        raise Refusal(f"The documents share fewer than two words. {advice}")
    corpus = whole.subset(rows)
    counts = words.counts(word_list.codes)[rows]
    layout = delta.lay_out(counts / lengths[rows, None])
    groups = _groups(corpus, options.colour)
    labels, group_of, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    fellows = np.where(labels == "", 0, sizes - 1)[group_of]
    among_grouped = np.where(labels[group_of] == "", np.inf, layout.deltas)
    np.fill_diagonal(among_grouped, np.inf)
    return DocumentMap(
        corpus=corpus,
        without_words=tuple(whole.names[row] for row in np.flatnonzero(lengths == 0)),
        word_list=word_list,
        counts=counts,
        lengths=lengths[rows],
        layout=layout,
        tree=delta.tree_of(layout.deltas) if len(rows) <= MOST_IN_A_TREE else None,
        colour=corpus.metadata.variable(options.colour).title,
        groups=groups,
        alike=int(((group_of[among_grouped.argmin(axis=1)] == group_of) & (fellows > 0)).sum()),
        comparable=int(np.count_nonzero(fellows)),
        alike_by_chance=float(fellows.sum() / max(1, sizes[labels != ""].sum() - 1)),
    )


def _groups(corpus: Corpus, column: str) -> tuple[str, ...]:
    """Each document's label. Many different numbers, such as years, are put in ranges of about equal size."""
    labels = corpus.column(column)
    variable = corpus.metadata.variable(column)
    is_present = variable.is_present()
    levels = variable.codes[is_present]
    if len(set(labels)) <= _MOST_NUMBERS_APART or levels.max() >= len(variable.numbers):
        return labels
    numbers = np.asarray(variable.numbers)[levels]
    ranges = np.searchsorted(np.sort(numbers), numbers) * _RANGES // len(numbers)
    groups = np.full(len(labels), "", dtype=object)
    for each in np.unique(ranges):
        rows = np.flatnonzero(is_present)[ranges == each]
        rows = rows[np.argsort(numbers[ranges == each])]
        groups[rows] = " to ".join(dict.fromkeys([labels[rows[0]], labels[rows[-1]]]))
    return tuple(groups)


ANALYSIS = Analysis(
    title="Map of documents",
    summary="Which documents are alike in their use of common words?",
    options=Options,
    compute=compute,
    present=present,
    takes=Corpus,
    selection=WholeCorpus,
    requirement=lambda corpus: None if len(corpus.documents) > 1 else "two or more documents",
    relevance=lambda corpus: Relevance.HIGH,
    is_overview=True,
    examples=("harbour-letters",),
)
