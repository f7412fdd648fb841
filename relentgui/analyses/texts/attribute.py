"""Who wrote it: documents in question against those of known authors, with a verdict that may be “none of these”."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from relentgui.analyses.texts.attribute_method import Sides, Trial, explain
from relentgui.analyses.texts.attribute_report import present
from relentgui.analyses.texts.attribute_result import Attribution, Explanation
from relentgui.analyses.texts.authorship import IN_QUESTION, LEFT_OUT, DocumentOptions, Listed, holds_both_sides
from relentgui.analyses.texts.features import Features, as_symbols, first_without_words, gram_features, listed_words
from relentgui.analyses.texts.word_list import WordList, WordListOptions
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, Ints, Progress, subprogress
from relentgui.maths.sequences.smoothing import Smoother
from relentgui.maths.texts import verdicts
from relentgui.maths.texts.attribution import THINNINGS, Candidates, ChainCandidates, DeltaCandidates
from relentgui.maths.texts.held_out import Fit
from relentgui.model.analysis import Analysis, Context, Relevance
from relentgui.model.data.alphabets import has_words
from relentgui.model.data.corpus import Corpus
from relentgui.model.data.texts import Symbolic
from relentgui.model.options import Choice, IntegerOption, Switch, TextOption, seed_option
from relentgui.model.selection.sequences import SequencesOrDocuments

MOST_DOCUMENTS = 20_000
_USUAL_ORDER_OF_SYMBOLS = 3
_LEAST_OVERLAP = 0.3
_POINTS_OF_A_RUNNING_LEAD = 400
_WITH_WORDS: Mapping[str, tuple[object, ...]] = {"evidence": ("automatic", "words")}


class Options(DocumentOptions, WordListOptions, prefix="attribute"):
    """Which documents are on which side, and what counts as evidence."""

    evidence = Choice(
        "Evidence",
        {"automatic": "Automatic", "words": "Common words", "symbols": "Every symbol"},
        help="Common words say more of the author and less of the subject, but need a page or so of prose.",
    )
    method = Choice(
        "Decide by",
        {"delta": "Cosine Delta", "cross-entropy": "Cross-entropy"},
        help="Both are shown for words. Every symbol is judged by cross-entropy alone.",
        when=_WITH_WORDS,
        term="cosine_delta",
    )
    explain = TextOption("Explain", help="The name of one document in question. Left blank, it is all of them.")
    order = IntegerOption[int | None](
        "Order",
        None,
        0,
        9,
        help="The order of the chains that give the cross-entropy. Left blank, it is 0 for words and 3 for symbols.",
        minor=True,
        term="markov_order",
    )
    equalise = Switch(
        "Equal sizes",
        default=True,
        help="For the cross-entropy, thin each candidate to the smallest, or the largest wins by size alone.",
        minor=True,
    )
    seed = seed_option()


@dataclass(frozen=True, eq=False)
class _Evidence:
    """The documents as `grams`, for the cross-entropy, and as `words`, for Delta, if they are compared by words."""

    grams: Features
    words: Features | None = None
    word_list: WordList | None = None
    alphabet_note: str = ""


@dataclass(frozen=True, eq=False)
class _Scored:
    """The documents by both methods, then the method that decides, with its features and its distances."""

    chains: ChainCandidates
    cross_entropies: Floats
    deltas: Floats | None
    deciding: Candidates
    features: Features
    distances: Floats
    trial: Trial


def compute(dataset: Symbolic | Corpus, options: Options, context: Context) -> Attribution:
    """Score the documents by both methods, and judge them by how one of the two does on the known documents."""
    documents = _documents_in_use(options)
    candidates, sides = _sides(documents)
    names = [documents[row].name for row in sides.in_question]
    chosen = _to_explain(names, options.explain.strip())
    evidence = _evidence(documents, options, subprogress(context.progress, 0, 3))
    grams = evidence.grams
    if evidence.words is None:
        _require_overlap(grams, sides, names)
    scored = _score(evidence, sides, options, subprogress(context.progress, 1, 3))
    outcomes, held_out = scored.trial.judge(scored.deciding, subprogress(context.progress, 2, 3))
    lengths = np.array([each.length for each in sides.questioned(grams)])
    explanation = explain(scored.features, sides, scored.deciding, scored.distances, chosen, names)
    if len(chosen) == 1:
        explanation = _with_running_lead(explanation, scored.chains, grams.streams[sides.in_question[chosen[0]]])
    return Attribution(
        documents=names,
        lengths=lengths,
        candidates=candidates,
        work_counts=np.bincount(sides.authors),
        by_delta=scored.deciding is not scored.chains,
        distances=scored.distances,
        deltas=scored.deltas,
        cross_entropies=scored.cross_entropies,
        leads=lengths * verdicts.leads(scored.cross_entropies, scored.distances.argmin(axis=1)),
        outcomes=outcomes,
        explanation=explanation,
        word_list=evidence.word_list,
        order=grams.grams.shape[1] - 1,
        are_sizes_equal=options.equalise,
        passage=scored.trial.split.passage,
        held_out=held_out,
        links_to_words=evidence.words is scored.features and (isinstance(dataset, Corpus) or has_words(dataset)),
        assumed_in_question=_assumed_in_question(documents[0], options),
        unmatched=sorted(set(options.document) - {each.name for each in options.listed()}),
        alphabet_note=evidence.alphabet_note,
    )


def _score(evidence: _Evidence, sides: Sides, options: Options, progress: Progress) -> _Scored:
    rng = np.random.default_rng(options.seed)
    grams = evidence.grams
    smoother = Smoother(grams.grams, len(grams.alphabet.symbols))
    thinnings = THINNINGS if options.equalise else 0
    chains = ChainCandidates(sides.whole_works(grams), smoother, thinnings, rng, progress)
    cross_entropies = chains.scores(sides.questioned(grams)).distances
    deltas = None
    if words := evidence.words:
        fit: Fit = partial(DeltaCandidates, size=len(words.grams))
        trial = Trial(words, sides, fit, rng)
        by_delta = fit(trial.split.parts)
        deltas = np.concatenate([by_delta.scores([each]).distances for each in sides.questioned(words)])
        if options.method == "delta":
            return _Scored(chains, cross_entropies, deltas, by_delta, words, deltas, trial)
    # One thinning a fold is enough, since the folds are many.
    fit = partial(ChainCandidates, smoother=smoother, thinnings=min(1, thinnings), rng=rng)
    return _Scored(chains, cross_entropies, deltas, chains, grams, cross_entropies, Trial(grams, sides, fit, rng))


def _assumed_in_question(first: Listed, options: Options) -> str | None:
    is_one_text_in_question = first.row is None and first.author == IN_QUESTION
    return first.name if is_one_text_in_question and options.looks_known and not options.document else None


def _documents_in_use(options: Options) -> list[Listed]:
    documents = [each for each in options.listed() if each.author != LEFT_OUT]
    if len(documents) > MOST_DOCUMENTS:
        raise Refusal(f"Attribution takes up to {MOST_DOCUMENTS:,} documents. Choose some with a filter.", "where")
    return documents


def _sides(documents: Sequence[Listed]) -> tuple[list[str], Sides]:
    """The names of the candidates, and who wrote what."""
    in_question = [row for row, each in enumerate(documents) if each.author == IN_QUESTION]
    known = [row for row, each in enumerate(documents) if each.author != IN_QUESTION]
    numbers: dict[str, int] = {}
    authors = [numbers.setdefault(documents[row].author, len(numbers)) for row in known]
    if len(numbers) < 2:
        raise Refusal("Open texts by two or more candidates, and give their authors in the list of documents.")
    if not in_question:
        raise Refusal("No document is in question. Choose “In question” for one in the list of documents.")
    return list(numbers), Sides(in_question, known, authors)


def _to_explain(names: list[str], name: str) -> list[int]:
    if name and name not in names:
        raise Refusal(f"No document in question is called “{name}”. Leave this blank to explain them all.", "explain")
    return [names.index(name)] if name else list(range(len(names)))


def _evidence(documents: Sequence[Listed], options: Options, progress: Progress) -> _Evidence:
    if options.evidence != "symbols":
        for corpus in {each.dataset for each in documents if isinstance(each.dataset, Corpus)}:
            corpus.count_words(progress)
        wordless = first_without_words(documents)
        if wordless and options.evidence == "words":
            raise Refusal(f"{wordless.name} has no words to count. Choose every symbol as the evidence.", "evidence")
        words = None if wordless else listed_words(documents, options, progress)
        is_asked_for = options.evidence == "words" or options.only_words.strip() or options.most_words
        if words and (words.are_enough or is_asked_for):
            if len(words.word_list.words) < 2:
                raise Refusal("The documents share too few words. Choose every symbol as the evidence.", "evidence")
            features = words.features()
            grams = gram_features(words.texts, options.order, progress) if options.order else features
            return _Evidence(grams, features, words.word_list)
    texts, alphabet_note = as_symbols(documents)
    order = options.order
    if order is None:
        usual = 1 if texts[0].alphabet == "words" else _USUAL_ORDER_OF_SYMBOLS
        order = min(usual, *(text.longest_gram - 1 for text in texts))
    return _Evidence(gram_features(texts, order, progress), alphabet_note=alphabet_note)


def _require_overlap(features: Features, sides: Sides, names: Sequence[str]) -> None:
    """A document in another script would be closest to whichever chain is the least sure of itself."""
    last_symbols = features.grams[:, -1]
    is_known = np.zeros(len(features.alphabet.symbols), dtype=bool)
    for part in sides.whole_works(features):
        is_known[last_symbols[part.tally.features]] = True
    for name, tally in zip(names, sides.questioned(features), strict=True):
        if is_known[last_symbols[tally.features]] @ tally.counts < _LEAST_OVERLAP * tally.length:
            raise Refusal(f"Most symbols of {name} occur in none of the candidates, so it fits none of them.")


def _with_running_lead(explanation: Explanation, chains: ChainCandidates, stream: Ints | None) -> Explanation:
    if stream is None:
        return explanation
    read = np.unique(np.linspace(0, len(stream), _POINTS_OF_A_RUNNING_LEAD).astype(np.int64))
    lead = chains.running_lead(stream, explanation.best, explanation.rival)
    return replace(explanation, running_lead=(read, lead[read]))


def _relevance(dataset: Symbolic | Corpus) -> Relevance:
    """A corpus opens on its map."""
    return Relevance.HIGH if isinstance(dataset, Symbolic) and holds_both_sides(dataset) else Relevance.ORDINARY


ANALYSIS = Analysis(
    title="Attribution",
    summary="Which of several authors, languages or sources wrote it, if any of them did?",
    options=Options,
    compute=compute,
    present=present,
    takes=Symbolic,
    also_takes=Corpus,
    selection=SequencesOrDocuments,
    relevance_to_cases=Relevance.LOW,
    quick=False,
    relevance=_relevance,
    examples=("english-sample", "declaration-english", "declaration-french", "declaration-german"),
)
