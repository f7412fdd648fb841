"""Block entropies, the entropy rate and redundancy (section 6.3), with held-out code length to show over-fitting."""

import math
from dataclasses import replace

import numpy as np

from relentgui.analyses.sequences.entropy_rate_report import present
from relentgui.analyses.sequences.entropy_rate_result import (
    MOST_STATES,
    CommonGrams,
    EntropyRate,
    FirstOrderChain,
    HeldOut,
)
from relentgui.analyses.sequences.requirements import require_order, requires_variety
from relentgui.maths.arrays import Ints, Progress, subprogress
from relentgui.maths.sequences import chains, held_out_rate
from relentgui.maths.sequences.block_entropy import redundancy, reliable_order
from relentgui.maths.sequences.grams import GramCounts, largest, last_symbol_shares
from relentgui.model.analysis import Analysis, Context
from relentgui.model.data.texts import Symbolic, Text
from relentgui.model.options import IntegerOption, OptionSet, seed_option
from relentgui.model.selection import Sequences

_MOST_LISTED = 100_000


class Options(OptionSet, prefix="entropy-rate"):
    """How far the entropies go, and which grams are listed."""

    max_order = IntegerOption[int | None](
        "Highest order", None, 0, 12, help="Entropies are given for grams of up to one symbol more than this."
    )
    gram_length = IntegerOption[int | None](
        "Table of r =", None, 1, 13, help="The length of the r-grams that are listed."
    )
    seed = seed_option()


def compute(text: Symbolic, options: Options, context: Context) -> EntropyRate:
    """The plug-in entropies, which are previewed, and then the held-out code lengths and the tables."""
    symbols = len(text.symbols)
    r_max = reliable_order(text.length, symbols)
    order = _default_order(text, r_max) if options.max_order is None else options.max_order
    gram_length = options.gram_length or min(int(r_max) + 1, 3, text.longest_gram)
    require_order(text, order, "max_order")
    require_order(text, gram_length - 1, "gram_length")

    blocks = text.block_entropies(order + 1, subprogress(context.progress, 0, 4))
    plug_in = EntropyRate(
        text=text,
        blocks=blocks,
        redundancies=np.maximum(redundancy(blocks.conditional_entropies, symbols), 0),
        uniform_entropy=math.log(symbols),
        r_max=r_max,
    )
    context.preview(plug_in)

    rng = np.random.default_rng(options.seed)
    held_out = _held_out(plug_in, context.level, rng, subprogress(context.progress, 1, 2))
    chain = _first_order_chain(text, subprogress(context.progress, 8, 10)) if symbols <= MOST_STATES else None
    table = text.grams(gram_length, progress=subprogress(context.progress, 9, 10))
    return replace(plug_in, held_out=held_out, chain=chain, common_grams=_common_grams(table))


def _default_order(text: Symbolic, r_max: float) -> int:
    past_reliable = 3 if len(text.symbols) > 256 else 5
    return min(int(r_max) + past_reliable, 9, text.highest_default_order)


def _held_out(plug_in: EntropyRate, level: float, rng: np.random.Generator, progress: Progress) -> HeldOut:
    text = plug_in.text
    symbols = len(text.symbols)
    distinct = plug_in.blocks.distinct
    if isinstance(text, Text):
        coded = held_out_rate.of_records(text.records, symbols, distinct, rng, progress)
    else:
        coded = held_out_rate.of_counts(text.grams(len(distinct)), symbols, rng, progress)
    lengths = coded.held_out
    redundancies = redundancy(lengths, symbols)
    best = int(lengths.argmin())
    return HeldOut(
        lengths=lengths,
        redundancies=redundancies,
        best_order=best,
        rate=min(float(lengths[best]), math.log(symbols)),
        redundancy=max(0.0, float(redundancies[best])),
        estimate=held_out_rate.rate_estimate(coded, symbols, level),
    )


def _common_grams(table: GramCounts) -> CommonGrams:
    rows = largest(table.counts, _MOST_LISTED)
    return CommonGrams(
        grams=table.grams[rows],
        counts=table.counts[rows],
        shares=table.counts[rows] / table.total,
        shares_in_context=last_symbol_shares(table, rows),
        distinct=len(table.counts),
    )


def _as_matrix(pairs: GramCounts, size: int) -> Ints:
    counts = np.zeros((size, size), dtype=np.int64)
    counts[tuple(pairs.grams.T)] = pairs.counts
    return counts


def _first_order_chain(text: Symbolic, progress: Progress) -> FirstOrderChain:
    size = len(text.symbols)
    counts = _as_matrix(text.grams(2, progress=progress), size)
    matrix = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    is_irreducible = chains.is_irreducible(counts)
    if is_irreducible:
        law = chains.stationary(matrix)
    else:
        circular_counts = _as_matrix(text.grams(2, circular=True, progress=progress), size)
        law = circular_counts.sum(axis=1) / circular_counts.sum()
    rate = chains.entropy_rate(matrix, law)
    return FirstOrderChain(matrix=matrix, stationary=law, rate=rate, is_irreducible=is_irreducible)


ANALYSIS = Analysis(
    title="Entropy rate",
    summary="How unpredictable is the next symbol, and how redundant the whole?",
    options=Options,
    compute=compute,
    present=present,
    takes=Symbolic,
    selection=Sequences,
    requirement=requires_variety,
    examples=("english-sample",),
)
