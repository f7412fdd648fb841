"""The keywords of two groups of documents, and their report."""

from dataclasses import dataclass

import numpy as np

from relentgui.analyses.common.decision_blocks import p_figure, p_phrase, too_close_verdict
from relentgui.analyses.texts.word_links import two_sided_bars, word_links
from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.texts.keywords import KeywordTest
from relentgui.model.data.words import NO_BLANKS_NOTICE
from relentgui.model.numbers import Number, Unit, nats, typed
from relentgui.model.options.terms import listing
from relentgui.model.report.blocks import Block, Column, Grid, Note, Report, Value, Values, Verdict
from relentgui.model.report.plots import Plot, Scale

_MOST_BARS = 12
_MOST_IN_A_SENTENCE = 3


@dataclass(frozen=True, eq=False)
class Side:
    """One group: its number of documents and of words, each word's mean rate, and how many documents use each."""

    name: str
    documents: int
    length: int
    rates: Floats
    users: Ints


@dataclass(frozen=True, eq=False, kw_only=True)
class Keywords:
    """Two groups compared word by word.

    terms: each word's term of the Jensen-Shannon divergence.
    test: None where there are too few documents for one.
    deals_authors: the test keeps each author's documents together.
    has_few_authors: it would, but there are too few authors.
    """

    words: tuple[str, ...]
    first: Side
    second: Side
    terms: Floats
    log_ratios: Floats
    test: KeywordTest | None
    level: float
    deals_authors: bool
    has_few_authors: bool
    lacks_blanks: bool

    @property
    def divergence(self) -> float:
        """The Jensen-Shannon divergence between the groups' rates of these words."""
        return float(self.terms.sum())

    @property
    def shares(self) -> Floats:
        """Each word's share of the divergence."""
        return self.terms / (self.divergence or 1.0)

    @property
    def order(self) -> Ints:
        """The words, from the largest share to the least."""
        return np.argsort(-self.terms.round(14), kind="stable")

    @property
    def rejected(self) -> bool | None:
        """Whether the groups differ, or None where that cannot be told."""
        if self.test is None or self.test.overall.is_too_close(self.level):
            return None
        return self.test.overall.rejects(self.level)

    @property
    def keywords(self) -> list[str]:
        """The words that differ beyond chance, allowing for all that were tried."""
        if self.test is None or not self.rejected:
            return []
        return [self.words[row] for row in self.order if self.test.adjusted[row] <= self.level]


def present(result: Keywords) -> Report:
    """Whether the groups differ, and in which words."""
    blocks: list[Block] = [_verdict(result), _figures(result)]
    if result.lacks_blanks:
        blocks.append(Note(NO_BLANKS_NOTICE, warning=True))
    if result.deals_authors:
        blocks.append(
            Note("Each author counts once, and the test keeps an author’s documents together.", is_scope=True)
        )
    if result.has_few_authors and result.test:
        blocks.append(Note("The test speaks of these few authors, and not of others like them.", is_scope=True))
    return Report((*blocks, _plot(result), _grid(result)), _named_values(result))


def _verdict(result: Keywords) -> Verdict:
    groups = f"“{result.first.name}” and {_quoted(result.second)}"
    if result.test is None:
        sentence = f"These words differ most between {groups}, but there are too few documents to rule out chance."
        return Verdict(sentence, "Too few documents to test")
    p = p_phrase(result.test.overall)
    if result.rejected is None:
        return too_close_verdict(result.test.overall, result.level)
    test = f"{p}, level {typed(result.level)}"
    if not result.rejected:
        sentence = f"The words of {groups} differ no more than those of documents dealt at random ({test})."
        return Verdict(sentence, f"No difference found, {p}", "kept")
    if not result.keywords:
        sentence = f"The words of {groups} differ as a whole ({test}), though no one word is beyond chance."
        return Verdict(sentence, f"They differ, {p}", "rejected")
    leading = listing([f"“{word}”" for word in result.keywords[:_MOST_IN_A_SENTENCE]])
    return Verdict(f"The words of {groups} differ ({test}), above all {leading}.", f"They differ, {p}", "rejected")


def _quoted(side: Side) -> str:
    return f"“{side.name}”" if side.name else "the others"


def _figures(result: Keywords) -> Values:
    sizes = f"{result.first.documents:,} against {result.second.documents:,}"
    figures = [
        Value("Divergence", nats(result.divergence), term="jensen_shannon"),
        Value("Documents", sizes, "The number of documents in each group."),
    ]
    if result.test:
        figures += [
            Value("p", p_figure(result.test.overall), "From dealing whole documents into two groups anew."),
            Value("Keywords", Number(len(result.keywords), Unit.COUNT), term="keyword"),
        ]
    return Values(tuple(figures))


def _names(result: Keywords) -> tuple[str, str]:
    return result.first.name, result.second.name or "the others"


def _plot(result: Keywords) -> Plot:
    rows = result.order[:_MOST_BARS]
    heights = 100 * result.shares[rows] * np.sign(result.first.rates - result.second.rates)[rows]
    order = np.argsort(-heights.round(9), kind="stable")
    first, second = _names(result)
    return two_sided_bars(
        "The words with the largest shares of the divergence",
        [result.words[row] for row in rows[order]],
        heights[order],
        Scale("Share (%)"),
        (f"More in {first}", f"More in {second}"),
    )


def _grid(result: Keywords) -> Grid:
    rows = result.order
    words = [result.words[row] for row in rows]
    first, second = _names(result)
    is_more_in_first = (result.first.rates >= result.second.rates)[rows]
    columns = [
        Column("Word", words),
        Column("More in", [first if is_more else second for is_more in is_more_in_first]),
        Column("Share", result.shares[rows], Unit.SHARE, "Its share of the divergence between the groups."),
        Column("Log ratio", result.log_ratios[rows].round(2), term="log_ratio"),
    ]
    if result.test:
        columns += [
            Column("p, adjusted", np.log10(result.test.adjusted[rows]), Unit.LOG10_P, term="keyword"),
            Column("p, alone", np.log10(result.test.by_word[rows]), Unit.LOG10_P, "For a word chosen beforehand."),
        ]
    for name, side in ((first, result.first), (second, result.second)):
        columns.append(Column(f"‰ in {name}", (1000 * side.rates[rows]).round(2), help="Mean uses in 1,000 words."))
    for name, side in ((first, result.first), (second, result.second)):
        columns.append(Column(f"Documents of {name}", side.users[rows], Unit.COUNT, "How many of them use it."))
    keywords = set(result.keywords)
    marked = tuple(place for place, word in enumerate(words) if word in keywords)
    return Grid("Words", tuple(columns), marked, link_at=word_links(words))


def _named_values(result: Keywords) -> dict[str, object]:
    rows = result.order
    test = result.test
    return {
        "groups": _names(result),
        "divergence": result.divergence,
        "p": test.overall.p if test else None,
        "rejected": result.rejected,
        "keywords": result.keywords,
        "words": [result.words[row] for row in rows],
        "share": result.shares[rows],
        "log_ratio": result.log_ratios[rows],
        "p_word": test.by_word[rows] if test else None,
        "p_adjusted": test.adjusted[rows] if test else None,
    }
