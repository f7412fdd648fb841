"""Every use of a word or a phrase, with the text on either side."""

import re
from dataclasses import dataclass

import numpy as np

from relentgui.analyses.texts.word_search import find_spelling, find_words
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, Ints, subprogress
from relentgui.model.analysis import Analysis, Context
from relentgui.model.data.alphabets import has_words
from relentgui.model.data.corpus import Corpus
from relentgui.model.data.corpus_texts import corpus_of_text
from relentgui.model.data.texts import Text
from relentgui.model.numbers import Unit
from relentgui.model.options import Choice, IntegerOption, OptionSet, TextOption
from relentgui.model.report.blocks import Block, Column, Grid, Note, Report, Section, Verdict
from relentgui.model.report.outlines import segments
from relentgui.model.report.plots import Line, Plot, Scale
from relentgui.model.selection.documents import WholeCorpus

MOST_LINES = 5000
_MOST_DOCUMENTS_PLOTTED = 30
_WORD = re.compile(r"\w+")


class Options(OptionSet, prefix="concordance"):
    """What to find, and how to list it."""

    search = TextOption(
        "Find", help="A word or a phrase. * stands for any letters, and | parts alternatives: walk* | went on."
    )
    sort = Choice(
        "Sort by",
        {"place": "Place in the text", "after": "The words after", "before": "The words before", "match": "The match"},
        help="The words before are read leftward, from the match.",
    )
    width = IntegerOption[int]("Context", 32, 5, 500, help="How many characters stand on each side.", slider=(10, 80))


@dataclass(frozen=True)
class Use:
    """One match in its own spelling. `line` is that of its document, and `share` how far through the document it is."""

    document: int
    line: int
    share: float
    before: str
    match: str
    after: str


@dataclass(frozen=True, eq=False)
class Concordance:
    """The `uses` that are listed, and for each document its number of matches and their rate in 1,000 words."""

    search: str
    names: tuple[str, ...]
    counts: Ints
    rates: Floats
    uses: list[Use]
    is_as_counted: bool


def compute(dataset: Corpus | Text, options: Options, context: Context) -> Concordance:
    """Find the matches. With nothing to find, it is the commonest word."""
    corpus = dataset if isinstance(dataset, Corpus) else corpus_of_text(dataset)
    words = corpus.words(subprogress(context.progress, 0, 2))
    if not words.vocabulary:
        raise Refusal(f"{dataset.name} has no words.")
    search = options.search.strip() or words.vocabulary[0]
    by_words = None if corpus.lacks_blanks else find_words(words, search)
    matches = find_spelling(corpus, search) if by_words is None else by_words
    counts = np.array([len(each) for each in matches])
    total = int(counts.sum())
    listed = np.arange(min(total, MOST_LINES)) * total // max(1, min(total, MOST_LINES))
    starts = np.cumsum(counts) - counts
    uses = []
    for row, document in enumerate(corpus.documents):
        context.progress(0.5 + row / len(counts) / 2)
        spans = matches[row][listed[(listed >= starts[row]) & (listed < starts[row] + counts[row])] - starts[row]]
        if len(spans) and by_words is not None:
            spans = document.word_spans()[spans, [0, 1]]
        uses += _uses(row, document.text, spans, options.width)
    lengths = np.array([max(1, len(codes)) for codes in words.codes])
    is_as_counted = isinstance(dataset, Text) and dataset.alphabet != "characters" and not dataset.spelling
    return Concordance(
        search, corpus.names, counts, 1000 * counts / lengths, _sorted(uses, options.sort), is_as_counted
    )


def _uses(row: int, text: str, spans: Ints, width: int) -> list[Use]:
    uses = []
    line = 1
    counted_to = 0
    for start, end in spans.tolist():
        line += text.count("\n", counted_to, start)
        counted_to = start
        before = _on_one_line(text[max(0, start - 4 * width) : start])[-width:]
        after = _on_one_line(text[end : end + 4 * width])[:width]
        uses.append(Use(row, line, start / len(text), before, _on_one_line(text[start:end]), after))
    return uses


def _on_one_line(text: str) -> str:
    return " ".join(text.split())


def _sorted(uses: list[Use], order: str) -> list[Use]:
    if order == "after":
        return sorted(uses, key=lambda use: _WORD.findall(use.after.casefold()))
    if order == "before":
        return sorted(uses, key=lambda use: _WORD.findall(use.before.casefold())[::-1])
    if order == "match":
        return sorted(uses, key=lambda use: use.match.casefold())
    return uses


def present(result: Concordance) -> Report:
    """The lines come first, since they are what is asked for."""
    total = int(result.counts.sum())
    blocks: list[Block] = [_verdict(result, total)]
    if total > len(result.uses):
        blocks.append(Note(f"{len(result.uses):,} of them are listed, at even steps.", is_scope=True))
    if result.is_as_counted:
        blocks.append(Note("The text is shown as it was read. Read it as a corpus to see its spelling.", is_scope=True))
    if total:
        by_document = (
            Column("Document", result.names),
            Column("Uses", result.counts, Unit.COUNT),
            Column("In 1,000 words", result.rates),
        )
        blocks += [_lines(result), Section("Where it occurs", (_plot(result), Grid("By document", by_document)))]
    values = {
        "search": result.search,
        "total": total,
        "documents": result.names,
        "counts": result.counts,
        "lines": [[result.names[use.document], use.line, use.before, use.match, use.after] for use in result.uses],
    }
    return Report(tuple(blocks), values)


def _verdict(result: Concordance, total: int) -> Verdict:
    if not total:
        return Verdict(f"“{result.search}” does not occur. Put * for any letters, as in walk*.", "Not found")
    times = "once" if total == 1 else f"{total:,} times"
    brief = f"“{result.search}” {times}"
    if len(result.names) == 1:
        return Verdict(f"“{result.search}” occurs {times}.", brief)
    users = np.count_nonzero(result.counts)
    return Verdict(f"“{result.search}” occurs {times}, in {users:,} of the {len(result.names):,} documents.", brief)


def _lines(result: Concordance) -> Grid:
    uses = result.uses
    columns = (
        Column("Document", [result.names[use.document] for use in uses]),
        Column("Before", [use.before for use in uses], leads_on=True),
        Column("Match", [use.match for use in uses]),
        Column("After", [use.after for use in uses]),
        Column("Line", np.array([use.line for use in uses]), Unit.COUNT, "The line of the document’s text."),
    )
    return Grid("In context", columns)


def _plot(result: Concordance) -> Plot:
    commonest = np.argsort(-result.counts, kind="stable")[:_MOST_DOCUMENTS_PLOTTED]
    place_of = {row: place for place, row in enumerate(sorted(commonest.tolist()))}
    uses = [use for use in result.uses if use.document in place_of]
    x = 100 * np.array([use.share for use in uses])
    y = np.array([place_of[use.document] for use in uses])
    strokes = Line(segments(x, x), segments(y - 0.35, y + 0.35), width=1.2)
    documents = Scale(categories=tuple(result.names[row] for row in place_of), downward=True)
    along = Scale("Way through the document (%)", limits=(0, 100))
    return Plot("Each use, in the documents that have most", along, documents, (strokes,), wide=True, tall=True)


def _requirement(dataset: Corpus | Text) -> str | None:
    return None if isinstance(dataset, Corpus) or has_words(dataset) else "a text of words"


ANALYSIS = Analysis(
    title="Concordance",
    summary="Where is a word used, and with what on either side?",
    options=Options,
    compute=compute,
    present=present,
    takes=Corpus,
    also_takes=Text,
    selection=WholeCorpus,
    requirement=_requirement,
    quick=False,
    examples=("harbour-letters",),
)
