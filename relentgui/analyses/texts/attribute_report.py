"""The report of an attribution."""

from collections.abc import Sequence
from typing import get_args

import numpy as np

from relentgui.analyses.texts.attribute_result import Attribution
from relentgui.analyses.texts.evidence_report import evidence_blocks
from relentgui.analyses.texts.word_list import word_list_grids
from relentgui.maths.texts.verdicts import FEWEST_PASSAGES, Outcome
from relentgui.model.numbers import Number, Unit
from relentgui.model.options.terms import listing
from relentgui.model.report.blocks import (
    Block,
    Column,
    Formula,
    Grid,
    Note,
    Report,
    Section,
    Value,
    Values,
    Verdict,
    matrix_grid,
    working_section,
)
from relentgui.model.report.links import Link
from relentgui.model.report.palette import SERIES, Ink
from relentgui.model.report.plots import Plot, Points, Scale, Symbol

_MOST_NAMED = 3
_MOST_SENTENCES = 4
_MOST_PLOTTED = 20
_MOST_IN_THE_LEGEND = 5
_UNNAMED = {Outcome.TOO_CLOSE: "too close to call", Outcome.NONE: "none of these"}

_DELTA = Formula(
    r"\Delta(d,c)=1-\frac{z_d\cdot z_c}{\|z_d\|\,\|z_c\|}",
    "Cosine Delta between a document d and a candidate c. z holds the z-score of the rate of each word of the list.",
)
_CHAINS = (
    Formula(
        r"H(f,g)=-\sum f(\alpha\omega)\log g(\omega|\alpha)=h(f)+\kappa(f\|g)",
        "The cross-entropy of a document f under a candidate g.",
    ),
    Formula(
        r"g(\omega|\alpha)=\frac{n(\alpha\omega)+t(\alpha)\,g(\omega|\alpha')}{n(\alpha)+t(\alpha)}",
        "Smoothing keeps an unseen gram from making it infinite: t(α) different symbols follow α, "
        "and α′ is α without its oldest symbol.",
    ),
)


def present(result: Attribution) -> Report:
    """The verdict on each document, what decides it, and how the method does on the known documents."""
    blocks: list[Block] = [_verdict(result), _figures(result), *_notes(result), _plot(result), _verdict_grid(result)]
    blocks += evidence_blocks(result)
    if result.word_list:
        blocks += word_list_grids(result.word_list)
    blocks.append(Section("The check", _check(result)))
    blocks.append(working_section(_working(result)))
    return Report(tuple(blocks), _named_values(result))


def _some(names: Sequence[str]) -> str:
    if len(names) <= _MOST_NAMED:
        return listing(list(names))
    return listing([*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1:,} others"])


def _verdicts(result: Attribution) -> list[str]:
    return [name or _UNNAMED[outcome] for name, outcome in zip(result.named, result.outcomes, strict=True)]


def _verdict(result: Attribution) -> Verdict:
    """A sentence for each author who is named, then one for the documents that are too close, and one for the rest."""
    closest = result.ranked(0)
    groups: dict[tuple[Outcome, str | None], list[int]] = {}
    for row, key in enumerate(zip(result.outcomes, result.named, strict=True)):
        groups.setdefault(key, []).append(row)
    keys = sorted(groups, key=lambda key: (list(Outcome).index(key[0]), -len(groups[key])))
    named = sum(name is not None for name in result.named)
    sentences = []
    if len(keys) > _MOST_SENTENCES:
        documents = [document for document, name in zip(result.documents, result.named, strict=True) if name]
        sentences.append(f"An author is named for {_some(documents)}.")
        keys = [key for key in keys if key[1] is None]
    for key in keys:
        rows = groups[key]
        sentences.append(_sentence(key[0], [result.documents[row] for row in rows], {closest[row] for row in rows}))
    if len(closest) == 1:
        brief = f"By {closest[0]}" if named else _UNNAMED[result.outcomes[0]].capitalize()
    else:
        brief = f"{named:,} of {len(closest):,} named"
    return Verdict(" ".join(sentences), brief)


def _sentence(outcome: Outcome, documents: Sequence[str], closest: set[str]) -> str:
    subject = f"{_some(documents)} is" if len(documents) == 1 else f"{_some(documents)} are"
    if outcome is Outcome.NAMED:
        return f"{subject} attributed to {min(closest)}."
    if outcome is Outcome.NONE:
        return f"{subject} like none of these candidates."
    if len(closest) == 1:
        return f"{subject} closest to {min(closest)}, but too close to call."
    return f"{subject} too close to call."


def _figures(result: Attribution) -> Values:
    accuracy = "Cannot tell" if result.accuracy is None else Number(result.accuracy, Unit.SHARE)
    figures = [
        Value("Right on held-out documents", accuracy, term="held_out_check"),
        Value("Candidates", Number(len(result.candidates), Unit.COUNT), "The number of known authors."),
    ]
    if result.word_list is None:
        order = Value("Order", Number(result.order, Unit.COUNT), term="markov_order")
        return Values((*figures, Value("Evidence", "Every symbol", "Chains of symbols, by cross-entropy."), order))
    agreement = f"{result.agreements:,} of {len(result.documents):,}"
    figures += [
        Value("Words compared", Number(len(result.word_list.words), Unit.COUNT), term="word_list"),
        Value("Methods agree", agreement, "For how many Delta and cross-entropy have the same closest candidate."),
    ]
    return Values(tuple(figures))


def _notes(result: Attribution) -> list[Note]:
    notes = []
    if name := result.assumed_in_question:
        warning = f"{name} is taken to be in question. If its author is known, make it a candidate."
        notes.append(Note(warning, warning=True))
    if result.unmatched:
        notes.append(Note(f"No document in use has such a name: {_some(result.unmatched)}.", is_scope=True))
    alone = [name for name, count in zip(result.candidates, result.work_counts, strict=True) if count == 1]
    if result.held_out is None or len(result.held_out.authors) < FEWEST_PASSAGES:
        notes.append(Note("The known documents are too few or too short for any author to be named.", is_scope=True))
    if alone:
        text = (
            f"With only one document by {_some(alone)}, the check cannot tell how well it does on a new work of theirs."
        )
        notes.append(Note(text, is_scope=True))
    if result.alphabet_note:
        notes.append(Note(result.alphabet_note))
    return notes


def _plot(result: Attribution) -> Plot:
    """A row for each document, on which each candidate stands at its distance."""
    distances = result.distances[:_MOST_PLOTTED]
    rows = np.arange(len(distances))
    if len(result.candidates) <= _MOST_IN_THE_LEGEND:
        styles = zip(result.candidates, distances.T, get_args(Symbol), SERIES, strict=False)
        marks = [Points(own, rows, symbol, 10, ink=ink, label=name) for name, own, symbol, ink in styles]
    else:
        ordered = np.sort(distances, axis=1)
        others = ordered[:, 1:]
        marks = [
            Points(others.ravel(), rows.repeat(others.shape[1]), "ring", 6, ink=Ink.MUTED, label="Other candidates"),
            Points(ordered[:, 0], rows, size=10, label="Closest"),
        ]
    captions = [
        name if outcome is Outcome.NAMED else f"{_UNNAMED[outcome]} ({name})"
        for name, outcome in zip(result.ranked(0), result.outcomes, strict=True)
    ]
    labels = tuple(f"{document}: {caption}" for document, caption in zip(result.documents, captions, strict=True))
    x = Scale("Cosine Delta" if result.by_delta else "Cross-entropy", information=not result.by_delta)
    title = "How far each candidate is" if len(labels) == len(rows) else f"The first {len(rows)} documents"
    return Plot(title, x, Scale(categories=labels[:_MOST_PLOTTED], downward=True), tuple(marks), wide=True)


def _verdict_grid(result: Attribution) -> Grid:
    documents = result.documents
    by_cross_entropy = result.closest_by(result.cross_entropies)
    columns = [Column("Document", documents), Column("Verdict", _verdicts(result), term="attribution_verdict")]
    disagreements: tuple[int, ...] = ()
    if result.deltas is None:
        columns.append(Column("Closest", by_cross_entropy))
    else:
        by_delta = result.closest_by(result.deltas)
        disagreements = tuple(row for row, name in enumerate(by_delta) if name != by_cross_entropy[row])
        columns += [
            Column("By Delta", by_delta, term="cosine_delta"),
            Column("By cross-entropy", by_cross_entropy, help="The closest candidate. A marked row is a disagreement."),
        ]
    lead_help = "The log likelihood ratio of the closest candidate to the likeliest other. It overstates the odds."
    columns += [
        Column("Next", result.ranked(1), help="The second closest, by the method that decides."),
        Column("Lead", result.leads, Unit.NATS, lead_help),
        Column(result.unit.capitalize(), result.lengths, Unit.COUNT),
    ]

    def link_at(row: int) -> Link:
        return Link("attribute", f"See what decides {documents[row]}", {"explain": documents[row]})

    return Grid("Verdicts", tuple(columns), disagreements, link_at=link_at if len(documents) > 1 else None)


def _check(result: Attribution) -> tuple[Block, ...]:
    if result.held_out is None:
        return (Note("The known documents are too short for any passage to be held out."),)
    passages = f"passages of {result.passage:,} {result.unit}"
    if result.accuracy is None:
        note = f"Where {passages} go when the rest of their own document is known. A new work would do worse."
    else:
        note = f"Where {passages} go when the whole of their document is held out."
    names = result.candidates
    return Note(note), matrix_grid(
        "Held-out check", "Written by", names, names, result.held_out.confusion(), Unit.COUNT
    )


def _working(result: Attribution) -> tuple[Block, ...]:
    blocks: list[Block] = []
    if result.deltas is not None:
        blocks += [_DELTA, matrix_grid("Cosine Delta", "Document", result.documents, result.candidates, result.deltas)]
    sizes = "thinned at random to the size of the smallest" if result.are_sizes_equal else "each at its own size"
    return (
        *blocks,
        *_CHAINS,
        Note(f"The candidates are chains of order {result.order} over {result.unit}, {sizes}."),
        matrix_grid(
            "Cross-entropy", "Document", result.documents, result.candidates, result.cross_entropies, Unit.NATS
        ),
    )


def _named_values(result: Attribution) -> dict[str, object]:
    return {
        "best": result.ranked(0),
        "named": result.named,
        "verdict": [outcome.value for outcome in result.outcomes],
        "documents": result.documents,
        "candidates": result.candidates,
        "delta": result.deltas,
        "cross_entropy": result.cross_entropies,
        "lead": result.leads,
        "order": result.order,
        "evidence": result.unit,
        "deciding": result.explanation.labels,
        "confusion": result.held_out.confusion() if result.held_out else None,
        "accuracy": result.accuracy,
    }
