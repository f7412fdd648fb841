"""What an attribution rests on: the words and r-grams that decide it, and the evidence along a document."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

import numpy as np

from relentgui.analyses.sequences.requirements import gram_labels, largest, unit_name
from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.texts.attribution import symbol_evidence
from relentgui.model.data.texts import Symbolic, Text
from relentgui.model.numbers import Unit
from relentgui.model.report.blocks import Block, Column, Grid
from relentgui.model.report.palette import SERIES, Ink
from relentgui.model.report.plots import Bars, Dash, Line, Mark, Plot, Rule, Scale

OTHER_WORD = "·"
"""Stands for any word that is not among the common ones."""

_MOST_ROWS = 60
_MOST_BARS = 10
_MOST_POINTS = 400
_CONTEXTS = 2


@dataclass(frozen=True, eq=False)
class Sample:
    """A text as it is scored: `index` gives the gram of each window, and `weights` how many times it counts.

    A `Text` has one window at each of its `places`, and `original` is that text with its rarer words still spelt out.
    """

    text: Symbolic
    original: Symbolic
    index: Ints
    weights: Ints
    places: Ints | None = None


@dataclass(frozen=True, eq=False)
class Case:
    """`logs` (candidates, grams) holds ln p of each of the `grams` that a document has."""

    grams: Ints
    logs: Floats
    candidates: Sequence[Sample]
    by_words: bool

    def name(self, candidate: int) -> str:
        return self.candidates[candidate].text.name

    def ink(self, candidate: int) -> Ink:
        return SERIES[candidate % len(SERIES)]


def _quoted(text: Symbolic, place: int, length: int) -> str:
    assert isinstance(text, Text)
    reach, record = 4 if text.separator else 20, int(np.searchsorted(text.starts, place, side="right"))
    first = max(place - reach, int(text.starts[record - 1]))
    last = min(place + length + reach, int(text.starts[record]) if record < len(text.starts) else text.length)
    before, own, after = (
        text.render(text.codes[a:b]) for a, b in ((first, place), (place, place + length), (place + length, last))
    )
    return text.separator.join([before, f"[{own}]", after]).strip().replace("\n", " ")


def _contexts(texts: Sequence[tuple[Symbolic, Ints, Ints | None]], wanted: int, length: int) -> str:
    """Passages around the first places where a sequence of keys, each with its place in a text, has this one."""
    found: list[str] = []
    for text, keys, places in texts:
        for at in np.flatnonzero(keys == wanted)[: _CONTEXTS - len(found)]:
            found.append(_quoted(text, int(at if places is None else places[at]), length))
        if len(found) == _CONTEXTS:
            break
    return "  …  ".join(found)


def _bars(case: Case, title: str, labels: list[str], evidence: Floats, best: int, rival: int, key: str = "") -> Plot:
    shown = np.argsort(-evidence[:_MOST_BARS], kind="stable")
    places, heights = np.arange(len(shown)), evidence[shown]
    marks = tuple(
        Bars(places[side], heights[side], ink=case.ink(who), label=f"For {case.name(who)}")
        for who, side in ((best, heights >= 0), (rival, heights < 0))
        if side.any()
    )
    scales = Scale(key, categories=tuple(labels[i] for i in shown)), Scale("Evidence", information=True)
    return Plot(title, *scales, marks, wide=True)


def _counts(text: Symbolic) -> Ints:
    assert isinstance(text, Text)
    return np.bincount(text.codes, minlength=len(text.symbols))


def deciding_words(case: Case, documents: Sequence[Sample], best: int, rival: int) -> tuple[Plot, list[Block]]:
    """Each common word on its own. One that a candidate likes and the documents lack counts against that candidate."""
    pair = case.candidates[best], case.candidates[rival]
    counts = np.sum([_counts(each.text) for each in documents], axis=0), _counts(pair[0].text), _counts(pair[1].text)
    evidence, symbols = symbol_evidence(*counts), documents[0].text.symbols
    rows = np.array([row for row in largest(np.abs(evidence), _MOST_ROWS) if symbols[row] != OTHER_WORD] or [0])
    labels = [symbols[row] for row in rows]
    searched = [(each.original, each.text.codes, None) for each in documents if isinstance(each.text, Text)]
    known = [(each.original, each.text.codes, None) for each in pair[::-1] if isinstance(each.text, Text)]
    contexts = [
        _contexts(searched, row, 1) or "Absent. In the known texts: " + _contexts(known, row, 1) for row in rows
    ]
    rates = [np.round(1000 * each[rows] / each.sum(), 2) for each in counts]
    frequent = (evidence[rows] >= 0) == (rates[1] > rates[2])
    about = "Uses in 1,000 words."
    columns = (
        Column("Word", labels),
        Column("Favours", [case.name(best if each >= 0 else rival) for each in evidence[rows]]),
        Column("Being", ["frequent" if each else "rare" for each in frequent]),
        Column("Evidence", np.abs(evidence[rows]), Unit.NATS),
        *(
            Column(f"{name} ‰", rate, help=about)
            for name, rate in zip(("Here", case.name(best), case.name(rival)), rates, strict=True)
        ),
    )
    title = f"The words that decide for {case.name(best)} over {case.name(rival)}"
    marked = [f"{'↑' if each else '↓'}{label}" for label, each in zip(labels, frequent, strict=True)]
    grids: list[Block] = [
        Grid("Deciding words", columns),
        Grid("Words in context", (columns[0], Column("Contexts", contexts))),
    ]
    key = "↑ by being frequent, ↓ by being rare"
    return _bars(case, title, marked, evidence[rows], best, rival, key), grids


def deciding_grams(case: Case, documents: Sequence[Sample], best: int, rival: int) -> tuple[Plot, Grid]:
    """Over all grams, the evidence adds up to the log likelihood ratio."""
    counts = np.sum([np.bincount(each.index, each.weights, len(case.grams)) for each in documents], axis=0)
    evidence, length = counts * (case.logs[best] - case.logs[rival]), case.grams.shape[1]
    rows = largest(np.where(counts > 0, np.abs(evidence), -1), min(_MOST_ROWS, int(np.count_nonzero(counts))))
    labels = gram_labels(documents[0].text, case.grams[rows])
    searched = [(each.original, each.index, each.places) for each in documents if each.places is not None]
    columns = [
        Column(f"{length}-gram", labels),
        Column("Favours", [case.name(best if each >= 0 else rival) for each in evidence[rows]]),
        Column("Evidence", np.abs(evidence[rows]), Unit.NATS),
        Column("Times", counts[rows], Unit.COUNT),
    ]
    if searched:
        columns.append(Column("Contexts", [_contexts(searched, row, length) for row in rows]))
    title = f"The {length}-grams that decide for {case.name(best)} over {case.name(rival)}"
    return _bars(case, title, labels, evidence[rows], best, rival), Grid(f"Deciding {length}-grams", tuple(columns))


def trail(case: Case, document: Sample, ranking: Ints) -> list[Block]:
    """The running log likelihood ratio of the best candidate to each of its nearest rivals."""
    if document.places is None:
        return []
    ends = np.unique(np.linspace(0, len(document.index), _MOST_POINTS).astype(np.int64))
    marks: list[Mark] = [Rule(y=0.0, ink=Ink.MUTED, dash="dotted")]
    for rival, dash in zip(ranking[1:], get_args(Dash), strict=False):
        running = np.append(0, np.cumsum((case.logs[ranking[0]] - case.logs[rival])[document.index]))
        marks.append(Line(ends, running[ends], dash, ink=case.ink(rival), label=f"Over {case.name(rival)}"))
    scales = (
        Scale(f"{unit_name(document.text).capitalize()}s read"),
        Scale(f"Lead of {case.name(ranking[0])}", information=True),
    )
    return [Plot(f"The evidence along {document.text.name}", *scales, tuple(marks), wide=True)]


def explain(case: Case, documents: Sequence[Sample], best: int, rival: int) -> tuple[Plot, list[Block]]:
    """A picture of what decides, and its tables."""
    plot, grams = deciding_grams(case, documents, best, rival)
    if not case.by_words:
        return plot, [grams]
    plot, words = deciding_words(case, documents, best, rival)
    return plot, [*words, grams] if case.grams.shape[1] > 1 else words
