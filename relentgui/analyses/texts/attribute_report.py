"""The report of an attribution."""

from collections import Counter

from relentgui.analyses.sequences.wording import unit_name
from relentgui.analyses.texts.attribute_result import Attribution, DocumentEvidence
from relentgui.analyses.texts.common_words import OTHER_WORD
from relentgui.analyses.texts.evidence_report import deciding_grids, deciding_plot, running_lead_plots
from relentgui.model.numbers import Number, Unit, nats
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

_CLOSE_LEAD = 3.0
"""A lead in nats, odds of 20 to 1, below which the best candidate is only a guess."""

_MOST_RUNNERS_UP = 4

_WORKING = (
    Formula(
        r"H(f,g)=-\sum f(\alpha\omega)\log g(\omega|\alpha)=h(f)+\kappa(f\|g)",
        "The cross-entropy of a document f under a candidate g. The lead is n times the gap between the two least.",
    ),
    Formula(
        r"g(\omega|\alpha)=\frac{n(\alpha\omega)+t(\alpha)\,g(\omega|\alpha')}{n(\alpha)+t(\alpha)}",
        "Smoothing keeps an unseen gram from making it infinite: t(α) different symbols follow α, "
        "and α′ is α without its oldest symbol.",
    ),
    Note("A lead takes the windows as independent, so it overstates the odds. Trust the held-out check."),
)


def present(result: Attribution) -> Report:
    """Whom each document goes to, what decides it, and how far the method can be trusted on these texts."""
    is_single = len(result.documents) == 1
    verdict = _verdict_on_one(result) if is_single else _verdict_on_several(result)
    blocks: list[Block] = [verdict, _figures(result), deciding_plot(result, result.overall)]
    if is_single:
        blocks += running_lead_plots(result, result.by_document[0])
    blocks.append(_cross_entropy_grid(result))
    blocks += deciding_grids(result, result.overall)
    blocks += _notes(result)
    blocks += _held_out_check(result)
    if not is_single:
        blocks += [_document_section(result, evidence) for evidence in result.by_document]
    blocks.append(working_section(_WORKING))
    return Report(tuple(blocks), _named_values(result))


def _names_at_rank(result: Attribution, rank: int) -> list[str]:
    """For each document, the name of its best candidate (rank 0) or its next (rank 1)."""
    names = result.names
    return [names[candidate] for candidate in result.ranking.candidates[:, rank]]


def _verdict_on_one(result: Attribution) -> Verdict:
    name = result.documents[0].text.name
    (best,) = _names_at_rank(result, 0)
    (rival,) = _names_at_rank(result, 1)
    (lead,) = result.ranking.leads
    if lead < _CLOSE_LEAD:
        sentence = (f"{name} fits {best} and {rival} about equally well: {best} leads by only ", nats(lead), ".")
        return Verdict(sentence, f"{best} or {rival}")
    sentence = (f"{name} is closest to {best}, which leads {rival} by ", nats(lead), ".")
    return Verdict(sentence, f"Closest to {best}")


def _verdict_on_several(result: Attribution) -> Verdict:
    total = len(result.documents)
    (best, wins), *runners_up = Counter(_names_at_rank(result, 0)).most_common()
    others = [f"{count} to {name}" for name, count in runners_up[:_MOST_RUNNERS_UP]]
    if len(runners_up) > _MOST_RUNNERS_UP:
        others.append("and the rest to others")
    if not others:
        sentence = f"All {total} documents go to {best}."
    elif wins == 1:
        sentence = f"1 of the {total} documents goes to {best}, {', '.join(others)}."
    else:
        sentence = f"{wins} of the {total} documents go to {best}, {', '.join(others)}."
    close_calls = int((result.ranking.leads < _CLOSE_LEAD).sum())
    if close_calls:
        sentence += f" For {close_calls} of them it is a close call."
    return Verdict(sentence, f"{wins} of {total} to {best}")


def _figures(result: Attribution) -> Values:
    figures = [
        Value("Evidence", "Common words" if result.by_words else "Every symbol"),
        Value("Order", Number(result.order, Unit.COUNT), term="markov_order"),
    ]
    if result.accuracy is not None:
        accuracy_help = "Passages of the known texts, attributed by models that had not seen them."
        figures.append(Value("Held-out passages right", Number(result.accuracy, Unit.SHARE), accuracy_help))
    return Values(tuple(figures))


def _cross_entropy_grid(result: Attribution) -> Grid:
    columns = [
        Column("Document", [document.text.name for document in result.documents]),
        Column("Closest", _names_at_rank(result, 0)),
        Column("Next", _names_at_rank(result, 1)),
        Column("Lead", result.ranking.leads, Unit.NATS),
    ]
    for name, cross_entropies in zip(result.names, result.ranking.cross_entropies.T, strict=True):
        columns.append(Column(name, cross_entropies, Unit.NATS))
    return Grid(f"Cross-entropy a {unit_name(result.documents[0].text)}", tuple(columns))


def _notes(result: Attribution) -> list[Note]:
    notes = []
    name = result.assumed_in_question
    if name is not None:
        warning = f"{name} is taken to be in question. If its author is known, make it a candidate."
        notes.append(Note(warning, warning=True))
    if result.alphabet_note:
        notes.append(Note(result.alphabet_note))
    notes.append(_method_note(result))
    return notes


def _method_note(result: Attribution) -> Note:
    text = result.candidates[0].text
    if result.by_words:
        model = (
            f"Each candidate is a smoothed Markov chain of order {result.order} over the {len(text.symbols) - 1} "
            f"commonest words, with {OTHER_WORD} for any other."
        )
    else:
        model = f"Each candidate is a smoothed Markov chain of order {result.order} over all symbols."
    if result.thinned_size is None:
        sizes = "The candidates keep their sizes, which favours the largest."
    else:
        sizes = (
            f"Each candidate is thinned at random to {result.thinned_size:,} {unit_name(text)}s, "
            "so that none wins by its size."
        )
    return Note(f"{model} {sizes} The true author may be none of them.")


def _held_out_check(result: Attribution) -> list[Block]:
    if result.passage is None:
        return [Note("A check on held-out passages needs each candidate’s text itself, and of some length.")]
    if result.confusion is None:
        return []
    unit = unit_name(result.documents[0].text)
    return [
        Note(f"Where passages of {result.passage:,} {unit}s go, when their fifth of the known text is held out:"),
        matrix_grid("Held-out check", "Written by", result.names, result.names, result.confusion, Unit.COUNT),
    ]


def _document_section(result: Attribution, evidence: DocumentEvidence) -> Section:
    explanation = evidence.explanation
    title = f"{explanation.documents[0].text.name}: why {result.names[explanation.best]}"
    return Section(title, (*running_lead_plots(result, evidence), *deciding_grids(result, explanation)))


def _named_values(result: Attribution) -> dict[str, object]:
    values: dict[str, object] = {
        "best": _names_at_rank(result, 0),
        "documents": [document.text.name for document in result.documents],
        "candidates": result.names,
        "cross_entropy": result.ranking.cross_entropies,
        "lead": result.ranking.leads,
        "order": result.order,
        "evidence": "words" if result.by_words else "symbols",
    }
    if result.confusion is not None:
        values["confusion"] = result.confusion
        values["accuracy"] = result.accuracy
    return values
