"""Who wrote it: documents in question against texts of known authors, by cross-entropy (section 6.4)."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from relentgui.analyses.sequences.requirements import require_order
from relentgui.analyses.texts.attribute_report import present
from relentgui.analyses.texts.attribute_result import Attribution, ScoredText
from relentgui.analyses.texts.authorship import (
    KnownRecords,
    Sides,
    holds_both_sides,
    is_doubtful,
    is_folder,
    record_groups,
    split_sides,
)
from relentgui.analyses.texts.common_words import CommonWords, common_words
from relentgui.analyses.texts.evidence import Explainer
from relentgui.errors import Refusal
from relentgui.maths.arrays import Ints, Progress, subprogress
from relentgui.maths.sequences.grams import unite, window_places, windows_at
from relentgui.maths.sequences.smoothing import Smoother
from relentgui.maths.texts import attribution
from relentgui.model.analysis import Analysis, Context, Relevance
from relentgui.model.data.alphabets import harmonised, has_words
from relentgui.model.data.texts import Symbolic, Text
from relentgui.model.options import (
    AvailableData,
    Choice,
    IntegerOption,
    OptionSet,
    OtherDatasets,
    Stored,
    Switch,
    seed_option,
)
from relentgui.model.selection import Sequences

MOST_SYMBOLS = 30_000_000
_MOST_EXPLAINED = 30
_LEAST_OVERLAP = 0.3


def _alike(other: Symbolic, available: AvailableData) -> bool:
    """A folder that holds both sides needs no other dataset."""
    own = available.dataset
    return isinstance(own, Symbolic) and other.separator == own.separator and not Options.known.read(None, available)


class Options(OptionSet, prefix="attribute"):
    """Which texts are on which side, and what counts as evidence."""

    known = KnownRecords(
        "Known authors in this dataset",
        record_groups,
        help="Ticked files or records are candidates, and the others are in question. Numbered ones go together.",
        applies=lambda available: 1 < len(record_groups(available)) <= 500,
    )
    candidate = OtherDatasets(
        "Candidates",
        Symbolic,
        automatic=True,
        accepts=lambda other, available: _alike(other, available) and not is_doubtful(other.name),
        applies=lambda available: bool(available.others),
        help="One text for each possible author, language or source.",
    )
    unknown = OtherDatasets(
        "Further texts in question",
        Symbolic,
        positional=True,
        automatic=True,
        accepts=lambda other, available: _alike(other, available) and is_doubtful(other.name),
        applies=lambda available: bool(available.others),
        help="Texts to attribute besides this one.",
    )
    role = Choice(
        "This text is",
        {"automatic": "As its name suggests", "unknown": "In question", "candidate": "A candidate"},
        help="It is in question, unless other open texts are named disputed, unknown or the like and it is not.",
        applies=lambda available: bool(available.others),
    )
    evidence = Choice(
        "Evidence",
        {"automatic": "Automatic", "words": "Common words", "symbols": "Every symbol"},
        help="Common words say more of the author and less of the subject, but need some pages of prose.",
    )
    order = IntegerOption[int | None](
        "Order", None, 0, 9, help="Left blank, it is 1 for words and 3 for symbols.", term="markov_order"
    )
    equalise = Switch(
        "Equal sizes", default=True, help="Thin each candidate to the smallest, or the largest wins by size alone."
    )
    seed = seed_option()

    def __init__(self, stored: Mapping[str, Stored], available: AvailableData) -> None:
        super().__init__(stored, available)
        self.spelt_out = "candidate" in stored and "unknown" in stored
        """Both lists were given, as on the command line, so no name need be guessed at."""


def compute(text: Symbolic, options: Options, context: Context) -> Attribution:
    """Rank the candidates for each document, preview that, and then check the method on held-out passages."""
    sides = _sides(text, options)
    count = len(sides.documents)
    texts, alphabet_note = harmonised([*sides.documents, *sides.candidates], "candidate")
    words = _words_if_chosen(texts, count, options.evidence, subprogress(context.progress, 0, 10))
    originals = texts if words is None else words.spelt_out
    compared = texts if words is None else words.reduced
    order = _order(compared, options.order)
    grams, scored = _index_grams(compared, originals, order + 1, subprogress(context.progress, 1, 10))
    documents = scored[:count]
    candidates = scored[count:]

    smoother = Smoother(grams, len(compared[0].symbols), subprogress(context.progress, 2, 10))
    counts = np.array([np.bincount(each.gram_indices, each.weights, len(grams)) for each in candidates], dtype=np.int64)
    _require_overlap(documents, grams, counts)
    rng = np.random.default_rng(options.seed)
    scoring_progress = subprogress(context.progress, 3, 10)
    logs = attribution.score(smoother, counts, np.arange(len(grams)), rng, scoring_progress, equalise=options.equalise)
    ranking = attribution.rank(logs, [(document.gram_indices, document.weights) for document in documents])

    explainer = Explainer(candidates, logs, by_words=words is not None)
    explained = zip(documents[:_MOST_EXPLAINED], ranking.candidates, strict=False)
    is_assumed = options.role == "automatic" and options.spelt_out and _looks_known(text, options)
    result = Attribution(
        documents=documents,
        candidates=candidates,
        grams=grams,
        by_words=words is not None,
        thinned_size=int(counts.sum(axis=1).min()) if options.equalise else None,
        ranking=ranking,
        overall=explainer.overall(documents, ranking),
        by_document=[explainer.of_document(document, ranked) for document, ranked in explained],
        passage=_passage_length(documents, candidates),
        assumed_in_question=text.name if is_assumed else None,
        alphabet_note=alphabet_note,
    )
    if result.passage is None:
        return result
    context.preview(result)
    known = [candidate.gram_indices for candidate in candidates]
    check_progress = subprogress(context.progress, 1, 2)
    confusion = attribution.confusion(smoother, known, result.passage, rng, check_progress, equalise=options.equalise)
    return replace(result, confusion=confusion)


def _looks_known(text: Symbolic, options: Options) -> bool:
    """Whether it is one document that is not named as doubtful, while some other text in question is."""
    is_one_document = not options.known and not is_folder(text)
    return is_one_document and not is_doubtful(text.name) and any(is_doubtful(other.name) for other in options.unknown)


def _sides(text: Symbolic, options: Options) -> Sides:
    own = split_sides(text, options.known)
    is_guessed_candidate = options.role == "automatic" and not options.spelt_out and _looks_known(text, options)
    if options.role == "candidate" or is_guessed_candidate:
        own = Sides([], own.candidates or [text])
    documents = list(own.documents)
    for other in options.unknown:
        if other in options.candidate:
            raise Refusal(f"{other.name} is ticked both as a candidate and as in question.", "unknown")
        documents += split_sides(other).documents
    candidates = [*own.candidates, *options.candidate]
    if len(candidates) < 2:
        if isinstance(text, Text) and len(text.record_names) > 2 and not options.candidate:
            raise Refusal("Tick two or more known authors, or open a text for each candidate.", "known")
        raise Refusal("Open a text for each of two or more candidates, and tick them as candidates.")
    if not documents:
        raise Refusal("No text is in question. Leave at least one out of the candidates, and choose it.")
    if sum(each.length for each in (*documents, *candidates) if isinstance(each, Text)) > MOST_SYMBOLS:
        raise Refusal(f"Attribution takes up to {MOST_SYMBOLS:,} symbols in all. Use a part of the longest texts.")
    return Sides(documents, candidates)


def _words_if_chosen(texts: Sequence[Symbolic], documents: int, choice: str, progress: Progress) -> CommonWords | None:
    """The texts as common words, or None if the evidence is to be every symbol."""
    if choice == "symbols":
        return None
    wordless = [text for text in texts if not has_words(text)]
    if wordless and choice == "words":
        raise Refusal(f"{wordless[0].name} has no words to count. Choose every symbol as the evidence.", "evidence")
    if wordless:
        return None
    words = common_words([text for text in texts if isinstance(text, Text)], documents, progress)
    return words if choice == "words" or words.are_enough else None


def _order(texts: Sequence[Symbolic], chosen: int | None) -> int:
    order = chosen
    if order is None:
        usual = 1 if texts[0].alphabet == "words" else 3
        order = min(usual, *(text.longest_gram - 1 for text in texts))
    for text in texts:
        require_order(text, order, "order")
    return order


def _index_grams(
    texts: Sequence[Symbolic], originals: Sequence[Symbolic], length: int, progress: Progress
) -> tuple[Ints, list[ScoredText]]:
    """The distinct grams of all the texts, and each text in terms of them."""
    rows = []
    unindexed = []
    for text, original in zip(texts, originals, strict=True):
        if isinstance(text, Text):
            places = window_places(text.starts, text.length, length)
            rows.append(windows_at(text.codes, places, length))
            once_each = np.broadcast_to(1, len(places))
            unindexed.append(partial(ScoredText, text=text, original=original, weights=once_each, places=places))
        else:
            table = text.grams(length)
            rows.append(table.grams)
            unindexed.append(partial(ScoredText, text=text, original=original, weights=table.counts, places=None))
    grams, indices = unite(rows, progress)
    return grams, [scored(gram_indices=own) for scored, own in zip(unindexed, indices, strict=True)]


def _require_overlap(documents: Sequence[ScoredText], grams: Ints, counts: Ints) -> None:
    """A document in another script would go to whichever model is the least sure of itself."""
    ends_in_known_symbol = np.isin(grams[:, -1], grams[counts.any(axis=0), -1])
    for each in documents:
        if ends_in_known_symbol[each.gram_indices] @ each.weights < _LEAST_OVERLAP * each.weights.sum():
            raise Refusal(f"Most symbols of {each.text.name} occur in none of the candidates, so it fits none of them.")


def _passage_length(documents: Sequence[ScoredText], candidates: Sequence[ScoredText]) -> int | None:
    """As long as the median document, and at most a fold of the smallest candidate. None if there is no passage."""
    if any(candidate.places is None for candidate in candidates):
        return None
    median_document = int(np.median([document.weights.sum() for document in documents]))
    smallest_fold = min(len(candidate.gram_indices) for candidate in candidates) // attribution.FOLDS
    return min(median_document, smallest_fold) or None


def _relevance(text: Symbolic) -> Relevance:
    return Relevance.HIGH if holds_both_sides(text) else Relevance.ORDINARY


ANALYSIS = Analysis(
    title="Attribution",
    summary="Which of several authors, languages or sources wrote it?",
    options=Options,
    compute=compute,
    present=present,
    takes=Symbolic,
    selection=Sequences,
    relevance_to_cases=Relevance.LOW,
    quick=False,
    relevance=_relevance,
    examples=("english-sample", "declaration-english", "declaration-french", "declaration-german"),
)
