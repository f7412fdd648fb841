"""The plots and tables of what decides an attribution."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import get_args

import numpy as np

from relentgui.analyses.sequences.wording import gram_labels, unit_name
from relentgui.analyses.texts.attribute_result import (
    Attribution,
    DocumentEvidence,
    Explanation,
    ScoredText,
    WordEvidence,
)
from relentgui.analyses.texts.common_words import OTHER_WORD
from relentgui.analyses.texts.evidence import MOST_LISTED
from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.sequences.grams import largest
from relentgui.model.data.texts import Symbolic, Text
from relentgui.model.numbers import Unit
from relentgui.model.report.blocks import Column, Grid
from relentgui.model.report.palette import SERIES, Ink
from relentgui.model.report.plots import Bars, Dash, Line, Mark, Plot, Rule, Scale

_MOST_BARS = 10
_MOST_QUOTATIONS = 2


def deciding_plot(result: Attribution, explanation: Explanation) -> Plot:
    """Bars for the words, or else the grams, that weigh most."""
    text = explanation.documents[0].text
    best = result.names[explanation.best]
    rival = result.names[explanation.rival]
    words = explanation.words
    if words is None:
        title = f"The {result.order + 1}-grams that decide for {best} over {rival}"
        key = ""
        labels = gram_labels(text, result.grams[explanation.grams.rows])
        evidence = explanation.grams.evidence
    else:
        title = f"The words that decide for {best} over {rival}"
        key = "↑ by being frequent, ↓ by being rare"
        rows = _deciding_words(text, words)
        arrows = ["↑" if is_frequent else "↓" for is_frequent in _decides_by_being_frequent(words)[rows]]
        labels = [arrow + text.symbols[row] for arrow, row in zip(arrows, rows, strict=True)]
        evidence = words.evidence[rows]

    shown = np.argsort(-evidence[:_MOST_BARS], kind="stable")
    heights = evidence[shown]
    marks = []
    for candidate, side in ((explanation.best, heights >= 0), (explanation.rival, heights < 0)):
        if side.any():
            label = f"For {result.names[candidate]}"
            marks.append(Bars(np.flatnonzero(side), heights[side], ink=_ink(candidate), label=label))
    x = Scale(key, categories=tuple(labels[index] for index in shown))
    return Plot(title, x, Scale("Evidence", information=True), tuple(marks), wide=True)


def deciding_grids(result: Attribution, explanation: Explanation) -> list[Grid]:
    """Tables of the words and grams that weigh most, with passages that hold them."""
    if explanation.words is None:
        return [_gram_grid(result, explanation)]
    grids = _word_grids(result, explanation, explanation.words)
    if result.order > 0:
        grids.append(_gram_grid(result, explanation))
    return grids


def running_lead_plots(result: Attribution, evidence: DocumentEvidence) -> list[Plot]:
    """The lead of the best candidate along a document, or nothing for counts alone."""
    leads = evidence.running_leads
    if leads is None:
        return []
    marks: list[Mark] = [Rule(y=0.0, ink=Ink.MUTED, dash="dotted")]
    for (rival, lead), dash in zip(leads.by_rival.items(), get_args(Dash), strict=False):
        marks.append(Line(leads.windows_read, lead, dash, ink=_ink(rival), label=f"Over {result.names[rival]}"))
    text = evidence.explanation.documents[0].text
    x = Scale(f"{unit_name(text).capitalize()}s read")
    y = Scale(f"Lead of {result.names[evidence.explanation.best]}", information=True)
    return [Plot(f"The evidence along {text.name}", x, y, tuple(marks), wide=True)]


def _ink(candidate: int) -> Ink:
    return SERIES[candidate % len(SERIES)]


def _deciding_words(text: Symbolic, words: WordEvidence) -> Ints:
    rows = [row for row in largest(np.abs(words.evidence), MOST_LISTED) if text.symbols[row] != OTHER_WORD]
    return np.array(rows or [0])


def _per_thousand(counts: Ints) -> Floats:
    return np.round(1000 * counts / counts.sum(), 2)


def _decides_by_being_frequent(words: WordEvidence) -> np.ndarray:
    """For each word, whether the candidate that it favours is the one who uses it more."""
    favours_best = words.evidence >= 0
    best_uses_it_more = _per_thousand(words.best_counts) > _per_thousand(words.rival_counts)
    return np.equal(favours_best, best_uses_it_more)


def _favours_column(result: Attribution, explanation: Explanation, evidence: Floats) -> Column:
    best = result.names[explanation.best]
    rival = result.names[explanation.rival]
    return Column("Favours", [best if each >= 0 else rival for each in evidence])


def _word_grids(result: Attribution, explanation: Explanation, words: WordEvidence) -> list[Grid]:
    text = explanation.documents[0].text
    best = result.candidates[explanation.best]
    rival = result.candidates[explanation.rival]
    rows = _deciding_words(text, words)
    word_column = Column("Word", [text.symbols[row] for row in rows])
    columns = [
        word_column,
        _favours_column(result, explanation, words.evidence[rows]),
        Column("Being", ["frequent" if each else "rare" for each in _decides_by_being_frequent(words)[rows]]),
        Column("Evidence", np.abs(words.evidence[rows]), Unit.NATS),
    ]
    sources = (
        ("Here", words.document_counts),
        (best.text.name, words.best_counts),
        (rival.text.name, words.rival_counts),
    )
    for name, counts in sources:
        columns.append(Column(f"{name} ‰", _per_thousand(counts)[rows], help="Uses in 1,000 words."))

    contexts = []
    for row in rows:
        quotations = _first_few(_word_quotations(explanation.documents, row))
        if not quotations:
            quotations = f"Absent. In the known texts: {_first_few(_word_quotations([rival, best], row))}"
        contexts.append(quotations)
    return [
        Grid("Deciding words", tuple(columns)),
        Grid("Words in context", (word_column, Column("Contexts", contexts))),
    ]


def _gram_grid(result: Attribution, explanation: Explanation) -> Grid:
    grams = explanation.grams
    length = result.order + 1
    columns = [
        Column(f"{length}-gram", gram_labels(explanation.documents[0].text, result.grams[grams.rows])),
        _favours_column(result, explanation, grams.evidence),
        Column("Evidence", np.abs(grams.evidence), Unit.NATS),
        Column("Times", grams.counts, Unit.COUNT),
    ]
    if any(document.places is not None for document in explanation.documents):
        contexts = [_first_few(_gram_quotations(explanation.documents, row, length)) for row in grams.rows]
        columns.append(Column("Contexts", contexts))
    return Grid(f"Deciding {length}-grams", tuple(columns))


def _first_few(quotations: Iterator[str]) -> str:
    return "  …  ".join(islice(quotations, _MOST_QUOTATIONS))


def _word_quotations(texts: Sequence[ScoredText], word: int) -> Iterator[str]:
    for scored in texts:
        assert isinstance(scored.text, Text)
        for place in np.flatnonzero(scored.text.codes == word):
            yield _quotation(scored.original, int(place), 1)


def _gram_quotations(texts: Sequence[ScoredText], gram: int, length: int) -> Iterator[str]:
    for scored in texts:
        if scored.places is not None:
            for place in scored.places[scored.gram_indices == gram]:
                yield _quotation(scored.original, int(place), length)


def _quotation(text: Symbolic, place: int, length: int) -> str:
    """The `length` symbols at `place` in brackets, with a little of their record on either side."""
    assert isinstance(text, Text)
    margin = 4 if text.separator else 20
    next_record = int(np.searchsorted(text.starts, place, side="right"))
    record_start = int(text.starts[next_record - 1])
    record_end = int(text.starts[next_record]) if next_record < len(text.starts) else text.length
    end = place + length
    before = text.render(text.codes[max(place - margin, record_start) : place])
    quoted = text.render(text.codes[place:end])
    after = text.render(text.codes[end : min(end + margin, record_end)])
    return text.separator.join([before, f"[{quoted}]", after]).strip().replace("\n", " ")
