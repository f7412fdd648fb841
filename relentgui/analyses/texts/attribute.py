"""Who wrote it: documents in question against texts of known authors, by cross-entropy (section 6.4)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from relentgui.analyses.sequences.requirements import largest, require_order, unit_name
from relentgui.analyses.texts import authorship, evidence
from relentgui.analyses.texts.authorship import KnownRecords, is_doubtful, record_groups
from relentgui.analyses.texts.evidence import OTHER_WORD, Case, Sample
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, Ints, Progress, subprogress
from relentgui.maths.sequences.grams import unite, window_places, windows_at
from relentgui.maths.sequences.smoothing import Smoother
from relentgui.maths.texts import attribution
from relentgui.model.analysis import Analysis, Context, Relevance, unsplit
from relentgui.model.data.alphabets import as_words, harmonised, has_words, shared_codes
from relentgui.model.data.texts import Symbolic, Text
from relentgui.model.numbers import Number, Unit, nats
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
)

MOST_SYMBOLS = 30_000_000
_COMMON_WORDS = 200
_LEAST_KNOWN_WORDS = 3000
_LEAST_UNKNOWN_WORDS = 200
_LEAST_COVERAGE = 0.25
_MOST_EXPLAINED = 30
_CLOSE = 3.0
"""A lead in nats, odds of 20 to 1, below which the best candidate is only a guess."""


def _alike(other: Symbolic, available: AvailableData) -> bool:
    """A folder that holds both sides needs no other dataset."""
    own = available.dataset
    return isinstance(own, Symbolic) and other.separator == own.separator and not Options.known.read(None, available)


class Options(OptionSet, prefix="attribute"):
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
    order = IntegerOption[int | None]("Order", None, 0, 9, help="Left blank, it is 1 for words and 3 for symbols.")
    equalise = Switch(
        "Equal sizes", True, help="Thin each candidate to the smallest, or the largest wins by size alone."
    )
    seed = seed_option()

    def __init__(self, stored: Mapping[str, Stored], available: AvailableData) -> None:
        super().__init__(stored, available)
        self.spelt_out = "candidate" in stored and "unknown" in stored
        """Both lists were given, as on the command line, so no name need be guessed at."""


def _sides(text: Symbolic, options: Options) -> tuple[list[Symbolic], list[Symbolic], list[Block]]:
    unknown, known = authorship.documents(text, options.known)
    notes: list[Block] = []
    looks_known = unknown == [text] and not is_doubtful(text.name) and any(is_doubtful(t.name) for t in options.unknown)
    if options.role == "candidate" or (options.role == "automatic" and looks_known and not options.spelt_out):
        unknown, known = [], known if options.known else [text]
    elif options.role == "automatic" and looks_known:
        notes.append(
            Note(f"{text.name} is taken to be in question. If its author is known, make it a candidate.", True)
        )
    known += options.candidate
    for other in options.unknown:
        if other in options.candidate:
            raise Refusal(f"{other.name} is ticked both as a candidate and as in question.", "unknown")
        unknown += authorship.documents(other)[0]
    if len(known) < 2:
        if len(text.record_names if isinstance(text, Text) else ()) > 2 and not options.candidate:
            raise Refusal("Tick two or more known authors, or open a text for each candidate.", "known")
        raise Refusal("Open a text for each of two or more candidates, and tick them as candidates.")
    if not unknown:
        raise Refusal("No text is in question. Leave at least one out of the candidates, and choose it.")
    if sum(each.length for each in (*unknown, *known) if isinstance(each, Text)) > MOST_SYMBOLS:
        raise Refusal(f"Attribution takes up to {MOST_SYMBOLS:,} symbols in all. Use a part of the longest texts.")
    return unknown, known, notes


def _by_words(texts: list[Symbolic], documents: int, choice: str, progress: Progress) -> list[tuple[Text, Text]] | None:
    """Each text with its rarer words made one symbol, and with them spelt out. None if words will not serve."""
    if choice == "symbols":
        return None
    if lacking := [text.name for text in texts if not has_words(text)]:
        if choice == "words":
            raise Refusal(f"{lacking[0]} has no words to count. Choose every symbol as the evidence.", "evidence")
        return None
    words = [as_words(text, progress) for text in texts if isinstance(text, Text)]
    if empty := [text.name for text in words if not text.length]:
        raise Refusal(f"{empty[0]} has no words.")
    symbols, codes = shared_codes([text.symbols for text in words])
    shares = np.mean(
        [np.bincount(c[t.codes], minlength=len(symbols)) / t.length for t, c in zip(words, codes, strict=True)][
            documents:
        ],
        axis=0,
    )
    common = largest(shares, max(_COMMON_WORDS, 50 * (len(texts) - documents)))
    enough = (
        min(text.length for text in words[documents:]) >= _LEAST_KNOWN_WORDS
        and np.median([text.length for text in words[:documents]]) >= _LEAST_UNKNOWN_WORDS
        and shares[common].sum() >= _LEAST_COVERAGE
    )
    if choice == "automatic" and not enough:
        return None
    lumped = np.full(len(symbols), len(common), dtype=np.int32)
    lumped[common] = np.arange(len(common))
    kept = (*(symbols[code] for code in common), OTHER_WORD)
    return [(replace(t, symbols=kept, codes=lumped[c][t.codes]), t) for t, c in zip(words, codes, strict=True)]


def _samples(pairs: Sequence[tuple[Symbolic, Symbolic]], length: int, progress: Progress) -> tuple[Ints, list[Sample]]:
    rows, samples = [], []
    for text, original in pairs:
        if isinstance(text, Text):
            places = window_places(text.starts, text.length, length)
            rows.append(windows_at(text.codes, places, length))
            samples.append(Sample(text, original, places, np.broadcast_to(1, len(places)), places))
        else:
            table = text.grams(length)
            rows.append(table.grams)
            samples.append(Sample(text, original, table.counts, table.counts))
    grams, indices = unite(rows, progress)
    return grams, [replace(sample, index=index) for sample, index in zip(samples, indices, strict=True)]


def run(text: Symbolic, options: Options, context: Context) -> Report:
    unknown, known, notes = _sides(text, options)
    texts, folded = harmonised([*unknown, *known], "candidate")
    notes += [Note(folded)] if folded else []
    by_words = _by_words(texts, len(unknown), options.evidence, subprogress(context.progress, 0, 10))
    pairs: Sequence[tuple[Symbolic, Symbolic]] = by_words or list(zip(texts, texts, strict=True))
    order = min(1 if pairs[0][0].alphabet == "words" else 3, *(each.longest_gram - 1 for each, _ in pairs))
    order = order if options.order is None else options.order
    for each, _ in pairs:
        require_order(each, order, "order")
    grams, samples = _samples(pairs, order + 1, subprogress(context.progress, 1, 10))
    documents, candidates = samples[: len(unknown)], samples[len(unknown) :]
    smoother = Smoother(grams, len(samples[0].text.symbols), subprogress(context.progress, 2, 10))
    counts = np.array([np.bincount(each.index, each.weights, len(grams)) for each in candidates]).astype(np.int64)
    _require_overlap(documents, grams, counts)
    rng = np.random.default_rng(options.seed)
    logs = attribution.score(
        smoother, counts, np.arange(len(grams)), options.equalise, rng, subprogress(context.progress, 3, 10)
    )
    totals = np.array([[row[each.index] @ each.weights for row in logs] for each in documents])
    case, sizes = Case(grams, logs, candidates, by_words is not None), counts.sum(axis=1)

    passage = min(int(np.median([each.weights.sum() for each in documents])), int(sizes.min()) // attribution.FOLDS)
    notes.append(Note(_method(case, int(sizes.min()) if options.equalise else None)))
    if not passage or any(each.places is None for each in candidates):
        notes.append(Note("A check on held-out passages needs each candidate’s text itself, and of some length."))
        return _report(case, documents, totals, None, passage, notes)
    context.preview(_report(case, documents, totals, None, passage, notes))
    places = [each.index for each in candidates]
    confusion = attribution.confusion(
        smoother, places, passage, options.equalise, rng, subprogress(context.progress, 1, 2)
    )
    return _report(case, documents, totals, confusion, passage, notes)


def _require_overlap(documents: Sequence[Sample], grams: Ints, counts: Ints) -> None:
    """A document in another script would go to whichever model is the least sure of itself."""
    seen = np.isin(grams[:, -1], grams[counts.any(axis=0), -1])
    for each in documents:
        if seen[each.index] @ each.weights < 0.3 * each.weights.sum():
            raise Refusal(f"Most symbols of {each.text.name} occur in none of the candidates, so it fits none of them.")


def _method(case: Case, size: int | None) -> str:
    text, order = case.candidates[0].text, case.grams.shape[1] - 1
    over = (
        f"the {len(text.symbols) - 1} commonest words, with {OTHER_WORD} for any other"
        if case.by_words
        else "all symbols"
    )
    sizes = (
        "The candidates keep their sizes, which favours the largest."
        if size is None
        else f"Each candidate is thinned at random to {size:,} {unit_name(text)}s, so that none wins by its size."
    )
    return (
        f"Each candidate is a smoothed Markov chain of order {order} over {over}. {sizes} "
        "The true author may be none of them."
    )


def _verdict(case: Case, documents: Sequence[Sample], rankings: Ints, leads: Floats) -> Verdict:
    if len(documents) == 1:
        name, (best, rival) = documents[0].text.name, map(case.name, rankings[0, :2])
        if leads[0] < _CLOSE:
            sentence = (
                f"{name} fits {best} and {rival} about equally well: {best} leads by only ",
                nats(leads[0]),
                ".",
            )
            return Verdict(sentence, f"{best} or {rival}")
        return Verdict(
            (f"{name} is closest to {best}, which leads {rival} by ", nats(leads[0]), "."), f"Closest to {best}"
        )
    (best, most), *others = Counter(map(case.name, rankings[:, 0])).most_common()
    rest = "".join(f", {count} to {name}" for name, count in others[:4]) + ", and the rest to others" * (
        len(others) > 4
    )
    start = (
        f"{most} of the {len(documents)} documents {'go' if most > 1 else 'goes'}"
        if others
        else f"All {most} documents go"
    )
    close = int((leads < _CLOSE).sum())
    doubt = f" For {close} of them it is a close call." if close else ""
    return Verdict(f"{start} to {best}{rest}.{doubt}", f"{most} of {len(documents)} to {best}")


def _report(
    case: Case, documents: Sequence[Sample], totals: Floats, confusion: Ints | None, passage: int, notes: list[Block]
) -> Report:
    names, unit = [each.text.name for each in case.candidates], unit_name(documents[0].text)
    rankings = np.argsort(-totals, axis=1, kind="stable")
    leads = -np.diff(np.take_along_axis(totals, rankings[:, :2], axis=1))[:, 0]
    entropies = -totals / np.array([[each.weights.sum()] for each in documents])
    best, order = [names[who] for who in rankings[:, 0]], case.grams.shape[1] - 1
    columns = (
        Column("Document", [each.text.name for each in documents]),
        Column("Closest", best),
        Column("Next", [names[who] for who in rankings[:, 1]]),
        Column("Lead", leads, Unit.NATS),
        *(Column(name, entropies[:, who], Unit.NATS) for who, name in enumerate(names)),
    )
    figures = [
        Value("Evidence", "Common words" if case.by_words else "Every symbol"),
        Value("Order", Number(order, Unit.COUNT)),
    ]
    values = {"best": best, "documents": columns[0].cells, "candidates": names, "cross_entropy": entropies}
    values |= {"lead": leads, "order": order, "evidence": "words" if case.by_words else "symbols"}
    check: list[Block] = []
    if confusion is not None:
        accuracy = float(confusion.trace() / confusion.sum())
        about = "Passages of the known texts, attributed by models that had not seen them."
        figures.append(Value("Held-out passages right", Number(accuracy, Unit.SHARE), about))
        check.append(Note(f"Where passages of {passage:,} {unit}s go, when their fifth of the known text is held out:"))
        check.append(matrix_grid("Held-out check", "Written by", names, names, confusion, Unit.COUNT))
        values |= {"confusion": confusion, "accuracy": accuracy}
    winner = int(np.bincount(rankings[:, 0]).argmax())
    won = np.flatnonzero(rankings[:, 0] == winner)
    plot, tables = evidence.explain(
        case, [documents[i] for i in won.tolist()], winner, int(np.bincount(rankings[won, 1]).argmax())
    )
    details: list[Block] = []
    if len(documents) > 1:
        for document, ranking in zip(documents[:_MOST_EXPLAINED], rankings, strict=False):
            own = evidence.explain(case, [document], ranking[0], ranking[1])[1]
            title = f"{document.text.name}: why {names[ranking[0]]}"
            details.append(Section(title, (*evidence.trail(case, document, ranking), *own)))
    working = (
        Formula(
            r"H(f,g)=-\sum f(\alpha\omega)\ln g(\omega|\alpha)=h(f)+\kappa(f\|g)",
            "The cross-entropy of a document f under a candidate g. The lead is n times the gap between the two least.",
        ),
        Formula(
            r"g(\omega|\alpha)=\frac{n(\alpha\omega)+t(\alpha)\,g(\omega|\alpha')}{n(\alpha)+t(\alpha)}",
            "Smoothing keeps an unseen gram from making it infinite: t(α) different symbols follow α, "
            "and α′ is α without its oldest symbol.",
        ),
        Note("A lead takes the windows as independent, so it overstates the odds. Trust the held-out check."),
    )
    blocks = (
        _verdict(case, documents, rankings, leads),
        Values(tuple(figures)),
        plot,
        *(evidence.trail(case, documents[0], rankings[0]) if len(documents) == 1 else []),
        Grid(f"Cross-entropy a {unit}", columns),
        *tables,
        *notes,
        *check,
        *details,
        Section("Show the working", working),
    )
    return Report(blocks, values)


ANALYSIS = Analysis(
    title="Attribution",
    summary="Which of several authors, languages or sources wrote it?",
    options=Options,
    compute=run,
    present=unsplit,
    takes=Symbolic,
    quick=False,
    relevance=lambda text: Relevance(int(authorship.holds_both_sides(text))),
    examples=("english-sample", "declaration-english", "declaration-french", "declaration-german"),
)
