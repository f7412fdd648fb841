"""Selections of the documents of a corpus, by a filter on its metadata."""

from dataclasses import replace

import numpy as np

from relentgui.errors import Refusal
from relentgui.model.data.corpus import Corpus
from relentgui.model.data.corpus_texts import TOKENS, text_of
from relentgui.model.data.variables import Variable
from relentgui.model.data.words import NO_BLANKS_NOTICE
from relentgui.model.options import AvailableData, Choice
from relentgui.model.selection.base import Selected, Selection, count_cases
from relentgui.model.selection.filters import filter_words


def is_corpus(available: AvailableData) -> bool:
    """Whether the dataset in hand is a corpus."""
    return isinstance(available.dataset, Corpus)


def tokens_option() -> Choice:
    """The choice between the letters and the words of a corpus."""
    return Choice("Count", TOKENS, help="What counts as one symbol of the documents of a corpus.", applies=is_corpus)


class WholeCorpus(Selection, prefix=""):
    """The documents that meet the filter, as a corpus."""

    converts = ()

    def of_corpus(self, corpus: Corpus) -> Selected:
        return selected_documents(self, corpus)


def selected_documents(selection: Selection, corpus: Corpus, group: Variable | None = None) -> Selected:
    """The corpus of the documents that meet the filter, and that have a value of `group` if there is one."""
    kept = selection.meets_filter(corpus.metadata)
    complete = np.ones_like(kept) if group is None else group.is_present()
    rows = np.flatnonzero(kept & complete)
    if group is not None and not len(rows):
        raise Refusal(f"No document that is selected has a value of “{group.title}”.", "group")
    chosen = corpus.subset(rows)
    if selection.where:
        chosen = replace(chosen, name=f"{corpus.name}, where {filter_words(selection.where)}")
    return Selected(
        dataset=chosen,
        counts=count_cases(kept, complete),
        conditions=selection.where,
        roles=selection.roles_chosen(),
        rows_are="Documents",
    )


def selected_text(selection: Selection, corpus: Corpus, tokens: str, group: Variable | None = None) -> Selected:
    """The selected documents as one text, whose records have their values of `group`."""
    selected = selected_documents(selection, corpus, group)
    chosen = selected.dataset
    assert isinstance(chosen, Corpus)
    return _as_text(selected, chosen, tokens, chosen.column(group.name) if group else ())


def selected_by_author(selection: Selection, corpus: Corpus, tokens: str) -> Selected:
    """The selected documents as one text. If some are in question, their group is "" and the others' is the author.

    A document that is neither in question nor by anyone is then left out.
    """
    selected = selected_documents(selection, corpus)
    chosen = selected.dataset
    assert isinstance(chosen, Corpus)
    if not chosen.in_question.any():
        return _as_text(selected, chosen, tokens, ())
    rows = np.flatnonzero(chosen.in_question | np.array([bool(author) for author in chosen.authors]))
    groups = tuple("" if chosen.in_question[row] else chosen.authors[row] for row in rows.tolist())
    assert selected.counts
    counts = replace(selected.counts, used=len(rows), missing=len(chosen.documents) - len(rows))
    return _as_text(replace(selected, counts=counts), chosen.subset(rows), tokens, groups)


def _as_text(selected: Selected, chosen: Corpus, tokens: str, groups: tuple[str, ...]) -> Selected:
    text = text_of(chosen, tokens, groups)
    cautions = (NO_BLANKS_NOTICE,) if tokens == "words" and chosen.lacks_blanks else ()
    return replace(selected, dataset=text, counted=TOKENS[tokens], cautions=cautions)
