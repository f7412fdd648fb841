"""Two texts as Markov chains: κ both ways, a test that they share one chain, and the Chernoff rate (section 6.4)."""

from collections.abc import Sequence

import numpy as np

from relentgui.analyses.sequences.requirements import require_order
from relentgui.analyses.texts.compare_texts_report import TextComparison, present
from relentgui.errors import Refusal
from relentgui.maths.arrays import Progress, subprogress
from relentgui.maths.sequences import chains
from relentgui.maths.sequences.block_entropy import reliable_order
from relentgui.maths.sequences.chernoff_rate import ChernoffRate, chernoff_rate
from relentgui.maths.sequences.grams import GramCounts, align
from relentgui.maths.significance import chi_square
from relentgui.maths.significance.shuffling import permute
from relentgui.maths.texts.comparison import compare_chains
from relentgui.model.analysis import Analysis, Context, Relevance
from relentgui.model.data.alphabets import harmonised
from relentgui.model.data.texts import Symbolic
from relentgui.model.options import IntegerOption, OptionSet, OtherDataset, seed_option
from relentgui.model.selection import Sequences

_HIGHEST_DEFAULT_ORDER = 3


class Options(OptionSet, prefix="compare-texts"):
    """The other text, and the order of both chains."""

    second = OtherDataset(
        "Other text",
        Symbolic,
        positional=True,
        automatic=True,
        accepts=lambda other, available: (
            isinstance(available.dataset, Symbolic) and other.separator == available.dataset.separator
        ),
        help="The text to compare this one with.",
    )
    order = IntegerOption[int | None](
        "Order", None, 0, 9, help="The order of both chains. Left blank, it is r_max rounded down.", term="markov_order"
    )
    seed = seed_option()


def compute(text: Symbolic, options: Options, context: Context) -> TextComparison:
    """Fit a chain to each text over one alphabet, and compare the two."""
    if options.second is None:
        raise Refusal("Open a second text or example, and choose it here.", "second")
    texts, alphabet_note = harmonised([text, options.second], "second")
    symbols = len(texts[0].symbols)
    order = _default_order(texts) if options.order is None else options.order
    for each in texts:
        require_order(each, order, "order")

    tables = [each.grams(order + 1, progress=subprogress(context.progress, i, 8)) for i, each in enumerate(texts)]
    grams, counts = align(tables)
    comparison = compare_chains(grams, counts, symbols, subprogress(context.progress, 2, 8))
    strata = comparison.strata
    rng = np.random.default_rng(options.seed)
    *_, p_value = permute(strata, context.level, rng, subprogress(context.progress, 3, 6))
    chernoff = _chernoff_rate(texts, order, subprogress(context.progress, 2, 3))
    return TextComparison(
        first=texts[0],
        second=texts[1],
        alphabet_note=alphabet_note,
        order=order,
        level=context.level,
        chains=comparison,
        df_nominal=(symbols - 1) * symbols**order,
        log10_p_chi_square=chi_square.log10_tail(strata.g2, strata.df),
        p_value=p_value,
        texts_differ=comparison.is_disjoint or p_value.rejects(context.level),
        chernoff=chernoff,
        symbols_needed=chernoff.symbols_needed(context.level, window=order + 1),
    )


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
    summary="Do two texts share one Markov chain, and what tells them apart?",
    options=Options,
    compute=compute,
    present=present,
    takes=Symbolic,
    selection=Sequences,
    relevance_to_cases=Relevance.LOW,
    quick=False,
    examples=("declaration-english", "declaration-french"),
)
