"""The words that one group of documents uses more, or less, than another."""

from collections import Counter

import numpy as np

from relentgui.analyses.texts.keywords_report import Keywords, Side, present
from relentgui.errors import Refusal
from relentgui.maths.arrays import Bools, Floats, Ints
from relentgui.maths.texts import keywords
from relentgui.model.analysis import Analysis, Context
from relentgui.model.data.corpus import Corpus
from relentgui.model.options import AvailableData, Choice, OptionSet, seed_option
from relentgui.model.selection.documents import WholeCorpus

_REST = "rest"
_MOST_GROUPS_A_COLUMN = 500
_MOST_WORDS = 5000
_MOST_CELLS = 20_000_000


def _groups_of(corpus: Corpus) -> dict[str, tuple[str, str]]:
    """The column and the value of each group, by its key. The authors come first, and larger groups before smaller."""
    groups: dict[str, tuple[str, str]] = {}
    roles = corpus.roles
    for name in sorted(corpus.metadata.by_name, key=lambda name: (name != roles.author, name == roles.name)):
        sizes = Counter(corpus.column(name))
        if 1 < len(sizes) <= _MOST_GROUPS_A_COLUMN:
            groups |= {f"{name}={value}": (name, value) for value, _ in sizes.most_common() if value}
    return groups


def _groups(available: AvailableData) -> dict[str, str]:
    groups = _groups_of(available.dataset) if isinstance(available.dataset, Corpus) else {}
    return {key: f"{value} ({column})" for key, (column, value) in groups.items()}


class Options(OptionSet, prefix="keywords"):
    """The two groups."""

    group = Choice("Group", _groups, help="The documents with one value in a column, as Author=Austen.")
    against = Choice(
        "Against",
        lambda available: {_REST: "All the others", **_groups(available)},
        help="Another group, or rest for all the other documents that have a value in that column.",
    )
    seed = seed_option()


def compute(corpus: Corpus, options: Options, context: Context) -> Keywords:
    """Compare the groups' mean rates, and test them by dealing the documents anew."""
    words = corpus.words(context.progress)
    lengths = np.array([len(codes) for codes in words.codes])
    names, in_first, in_second = _sides(corpus, options, lengths > 0)
    rows = np.flatnonzero(in_first | in_second)
    uses = np.zeros(len(words.vocabulary), dtype=np.int64)
    for row in rows:
        used, counts = words.tallies[row]
        uses[used] += counts
    most = min(_MOST_WORDS, _MOST_CELLS // len(corpus.documents), int(np.count_nonzero(uses)))
    codes = np.argsort(-uses, kind="stable")[:most]
    counts = words.counts(codes)[rows]
    rates = counts / lengths[rows, None]
    is_first = in_first[rows]

    authors = np.array(corpus.authors)[rows]
    by_author = _by_author(rates, is_first, authors)
    deals_authors = by_author is not None and keywords.can_reject(by_author[1], context.level)
    unit_rates, unit_is_first = by_author if by_author and deals_authors else (rates, is_first)
    test = None
    if keywords.can_reject(unit_is_first, context.level):
        rng = np.random.default_rng(options.seed)
        test = keywords.permutation_test(unit_rates, unit_is_first, rng, context.progress)
    first = _side(names[0], unit_rates[unit_is_first], counts[is_first], lengths[in_first])
    second = _side(names[1], unit_rates[~unit_is_first], counts[~is_first], lengths[in_second])
    return Keywords(
        words=tuple(words.vocabulary[code] for code in codes.tolist()),
        first=first,
        second=second,
        terms=keywords.divergence_terms(first.rates, second.rates),
        log_ratios=keywords.log_ratios(first.rates, second.rates, first.length, second.length),
        test=test,
        level=context.level,
        deals_authors=deals_authors,
        has_few_authors=by_author is not None and not deals_authors,
        lacks_blanks=corpus.lacks_blanks,
    )


def _sides(corpus: Corpus, options: Options, has_words: Bools) -> tuple[tuple[str, str], Bools, Bools]:
    """The names of the two groups, and which documents are in each. The second has no name if it is mixed."""
    groups = _groups_of(corpus)
    column, value = groups[options.group]
    labels = np.array(corpus.column(column))
    in_first = (labels == value) & has_words
    if options.against == _REST:
        in_second = (labels != value) & has_words
        if (labels[in_second] != "").any():
            in_second &= labels != ""
        others = set(labels[in_second].tolist())
        other = others.pop() if len(others) == 1 else ""
    else:
        other_column, other = groups[options.against]
        in_second = (np.array(corpus.column(other_column)) == other) & has_words & ~in_first
    if not in_first.any():
        raise Refusal(f"No document of “{value}” has any words.", "group")
    if not in_second.any():
        raise Refusal("This leaves no other document with words. Choose another group.", "against")
    return (value, other), in_first, in_second


def _by_author(rates: Floats, is_first: Bools, authors: np.ndarray) -> tuple[Floats, Bools] | None:
    """Each author's mean rates and group, where each group is several whole authors, some with several documents."""
    names = np.unique(authors)
    first = set(authors[is_first].tolist())
    second = set(authors[~is_first].tolist())
    if "" in names or len(names) == len(authors) or first & second or min(len(first), len(second)) < 2:
        return None
    return np.array([rates[authors == name].mean(axis=0) for name in names]), np.isin(names, list(first))


def _side(name: str, rates: Floats, counts: Ints, lengths: Ints) -> Side:
    return Side(name, len(lengths), int(lengths.sum()), rates.mean(axis=0), np.count_nonzero(counts, axis=0))


def _requirement(corpus: Corpus) -> str | None:
    return None if _groups_of(corpus) else "documents that some column of the metadata puts into groups"


ANALYSIS = Analysis(
    title="Keywords",
    summary="Which words set one group of documents apart from another?",
    options=Options,
    compute=compute,
    present=present,
    takes=Corpus,
    selection=WholeCorpus,
    requirement=_requirement,
    quick=False,
    examples=("harbour-letters",),
)
