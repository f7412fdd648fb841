"""What a sequence remembers, context by context: its most probable variable-length chain."""

from functools import partial

from relentgui.analyses.sequences.context_tree_report import FittedTree, present
from relentgui.analyses.sequences.requirements import relevance_if_short, require_order, requires_variety
from relentgui.errors import Refusal
from relentgui.maths.sequences.context_levels import deepest
from relentgui.maths.sequences.context_tree import default_depth, fit_tree
from relentgui.model.analysis import Analysis, Context
from relentgui.model.data.records import with_commonest_symbols
from relentgui.model.data.texts import Text
from relentgui.model.options import IntegerOption, OptionSet, Switch, TextOption
from relentgui.model.selection import Sequences
from relentgui.model.selection.base import remembered

_MOST_SYMBOLS = 128
"""Over thousands of words, no context occurs often enough to pay for a law of its own."""


class Options(OptionSet, prefix="context-tree"):
    """How deep the tree may be, and how it is folded."""

    max_order = IntegerOption[int | None](
        "Greatest depth", None, 1, 30, help="The most symbols that a context may have.", term="context_tree"
    )
    pool_records = Switch(
        "One chain for all records",
        help="Assume that the records do not differ. Otherwise each has its own laws, if the evidence favours that.",
        applies=lambda available: isinstance(available.dataset, Text) and len(available.dataset.starts) > 1,
    )
    folds = TextOption(
        "Folds",
        help="The contexts that have been folded or unfolded by a click on the tree. Clear this to start again.",
        minor=True,
    )


def compute(whole: Text, options: Options, context: Context) -> FittedTree:
    """Fit the tree, once for all the ways of folding it."""
    text = with_commonest_symbols(whole, _MOST_SYMBOLS)
    symbols = len(text.symbols)
    individuals = None if options.pool_records else text.individuals
    individual_count = 1 if individuals is None else int(individuals.max()) + 1
    depth = options.max_order or default_depth(text.records.sizes, symbols, individual_count)
    require_order(text, depth, "max_order")
    most = deepest(symbols, individual_count)
    if depth > most:
        raise Refusal(f"With the alphabet of {text.name}, the greatest depth is {most}.", "max_order")
    fitting = partial(
        fit_tree, text.codes, text.starts, symbols, depth, individuals=individuals, progress=context.progress
    )
    fit = remembered(whole, (fit_tree, depth, individual_count), fitting)
    return FittedTree(text, fit, options.folds, has_merged_symbols=text is not whole)


ANALYSIS = Analysis(
    title="Context tree",
    summary="After which symbols does the one before matter too?",
    options=Options,
    compute=compute,
    present=present,
    takes=Text,
    selection=Sequences,
    requirement=requires_variety,
    relevance=relevance_if_short,
    examples=("english-sample",),
)
