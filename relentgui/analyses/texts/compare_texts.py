"""Two texts as Markov chains: κ both ways, a test that they share one chain, and the Chernoff rate (section 6.4)."""

import math
from collections.abc import Sequence

import numpy as np

from relentgui.analyses.sequences.requirements import require_order
from relentgui.analyses.texts.compare_texts_report import present
from relentgui.analyses.texts.compare_texts_result import TextComparison, UnitKind
from relentgui.errors import Refusal
from relentgui.maths.arrays import Progress, subprogress
from relentgui.maths.sequences import chains
from relentgui.maths.sequences.block_entropy import reliable_order
from relentgui.maths.sequences.chernoff_rate import ChernoffRate, chernoff_rate
from relentgui.maths.sequences.grams import GramCounts, align
from relentgui.maths.significance import chi_square
from relentgui.maths.significance.calibration import Sampling
from relentgui.maths.texts import units
from relentgui.maths.texts.comparison import compare_chains
from relentgui.maths.texts.discrimination import discriminate
from relentgui.model.analysis import Analysis, Context
from relentgui.model.data.alphabets import harmonised
from relentgui.model.data.records import of_group
from relentgui.model.data.texts import Symbolic, Text
from relentgui.model.options import AvailableData, Choice, IntegerOption, OptionSet, OtherDataset, seed_option
from relentgui.model.selection import GroupedSequences

_HIGHEST_DEFAULT_ORDER = 3


def _groups(available: AvailableData) -> dict[str, str]:
    dataset = available.dataset
    return {group: group for group in dataset.groups} if isinstance(dataset, Text) else {}


def _has_groups(available: AvailableData) -> bool:
    return len(_groups(available)) > 1


def _is_natural_second(other: Symbolic, available: AvailableData) -> bool:
    """A dataset that has groups is compared within itself, unless another text is asked for."""
    dataset = available.dataset
    return isinstance(dataset, Symbolic) and other.separator == dataset.separator and not _has_groups(available)


class Options(OptionSet, prefix="compare-texts"):
    """The two groups or the other text, and the order of both chains."""

    first_group = Choice("Compare the group", _groups, help="The first of two groups.", applies=_has_groups)
    second_group = Choice("With the group", _groups, 1, help="The second of two groups.", applies=_has_groups)
    second = OtherDataset(
        "Other text",
        Symbolic,
        positional=True,
        automatic=True,
        accepts=_is_natural_second,
        help="The text to compare this one with, in place of two groups.",
    )
    order = IntegerOption[int | None](
        "Order", None, 0, 9, help="The order of both chains. Left blank, it is r_max rounded down.", term="markov_order"
    )
    seed = seed_option()


def compute(text: Symbolic, options: Options, context: Context) -> TextComparison:
    """Fit a chain to each text over one alphabet, and compare the two."""
    texts, alphabet_note = _sources(text, options)
    symbols = len(texts[0].symbols)
    order = _default_order(texts) if options.order is None else options.order
    for each in texts:
        require_order(each, order, "order")

    tables = [each.grams(order + 1, progress=subprogress(context.progress, i, 8)) for i, each in enumerate(texts)]
    grams, counts = align(tables)
    comparison = compare_chains(grams, counts, symbols, subprogress(context.progress, 2, 8))
    strata = comparison.strata
    rng = np.random.default_rng(options.seed)
    kind = _unit_kind(texts, order, context.level, are_groups=options.second is None)
    dealt = _units(texts, tables, kind, rng)
    least_p = units.least_p(*dealt.numbers)
    p_value = units.deal_units(dealt, Sampling(rng, subprogress(context.progress, 3, 6), context.level))
    texts_differ = None if least_p > context.level else p_value.rejects(context.level)
    if comparison.is_disjoint and kind is not UnitKind.INDIVIDUALS:
        texts_differ = True
    discrimination = discriminate(dealt, symbols, subprogress(context.progress, 4, 6))
    chernoff = _chernoff_rate(texts, order, subprogress(context.progress, 5, 6))
    needed = discrimination.symbols_needed(context.level) if discrimination and texts_differ else math.inf
    if kind is UnitKind.RANDOM_PARTS:
        # Windows drawn at random tell more than neighbouring ones, which the Chernoff rate allows for.
        needed = max(needed, chernoff.symbols_needed(context.level, window=order + 1))
    return TextComparison(
        first=texts[0],
        second=texts[1],
        alphabet_note=alphabet_note,
        unused_groups=len(text.groups) - 2 if isinstance(text, Text) and options.second is None else 0,
        order=order,
        level=context.level,
        chains=comparison,
        df_nominal=(symbols - 1) * symbols**order,
        log10_p_chi_square=chi_square.log10_tail(strata.g2, strata.df),
        unit_kind=kind,
        unit_counts=dealt.numbers,
        least_p=least_p,
        p_value=p_value,
        texts_differ=texts_differ,
        yardstick=units.yardstick(dealt, rng),
        discrimination=discrimination,
        chernoff=chernoff,
        symbols_needed=needed,
    )


def _sources(text: Symbolic, options: Options) -> tuple[Sequence[Symbolic], str]:
    """The two sources over one alphabet, and a note of what that took."""
    if options.second is not None:
        return harmonised([text, options.second], "second")
    if not isinstance(text, Text) or len(text.groups) < 2:
        raise Refusal("Open a second text or example, and choose it here, or choose a variable of groups.", "second")
    if options.first_group == options.second_group:
        raise Refusal("Choose two different groups.", "second_group")
    return [of_group(text, options.first_group), of_group(text, options.second_group)], ""


def _unit_kind(texts: Sequence[Symbolic], order: int, level: float, *, are_groups: bool) -> UnitKind:
    """A few documents are cut into blocks. Animals and the members of groups never are: one would pass for many."""
    counts = []
    for text in texts:
        if not isinstance(text, Text):
            return UnitKind.RANDOM_PARTS
        records = text.records
        counts.append(len(np.unique(records.individuals[records.sizes > order])))
    if max(counts) == 1:
        return UnitKind.BLOCKS
    if are_groups or texts[0].alphabet == "states":
        return UnitKind.INDIVIDUALS
    has_enough = min(counts) > 1 and units.least_p(*counts) <= level / 5
    return UnitKind.INDIVIDUALS if has_enough else UnitKind.BLOCKS


def _units(
    texts: Sequence[Symbolic], tables: Sequence[GramCounts], kind: UnitKind, rng: np.random.Generator
) -> units.Units:
    shorter_total = min(table.total for table in tables)
    sources = []
    for text, table in zip(texts, tables, strict=True):
        if kind is UnitKind.RANDOM_PARTS or not isinstance(text, Text):
            sources.append(units.random_parts(table, shorter_total, rng))
        elif kind is UnitKind.BLOCKS:
            sources.append(units.consecutive_blocks(text.records, table.length, shorter_total))
        else:
            sources.append(units.whole_individuals(text.records, table.length))
    if kind is UnitKind.BLOCKS and tables[0].length == 1:
        sources = units.with_gaps(sources)
    return units.Units(sources)


def _default_order(texts: Sequence[Symbolic]) -> int:
    shorter_length = min(text.length for text in texts)
    r_max = reliable_order(shorter_length, len(texts[0].symbols))
    highest_possible = min(text.longest_gram for text in texts) - 1
    return min(int(r_max), _HIGHEST_DEFAULT_ORDER, highest_possible)


def _chernoff_rate(texts: Sequence[Symbolic], order: int, progress: Progress) -> ChernoffRate:
    grams, counts = align([_endless_chain_counts(text, order, progress) for text in texts])
    matrix = chains.transitions(grams)
    return chernoff_rate(matrix, matrix.conditional(counts[0]), matrix.conditional(counts[1]), progress)


def _endless_chain_counts(text: Symbolic, order: int, progress: Progress) -> GramCounts:
    """The counts of a chain that can run for ever: circular ones if some context is never left."""
    table = text.grams(order + 1, progress=progress)
    matrix = chains.transitions(table.grams)
    if (matrix.target == matrix.size).any():
        return text.grams(order + 1, circular=True, progress=progress)
    return table


ANALYSIS = Analysis(
    title="Compare two texts",
    summary="Do two texts, or two groups, share one Markov chain, and what tells them apart?",
    options=Options,
    compute=compute,
    present=present,
    takes=Symbolic,
    selection=GroupedSequences,
    quick=False,
    examples=("declaration-english", "declaration-french"),
)
