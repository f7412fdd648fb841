"""Where the chain changes, along a genome, a novel or an animal's day."""

import itertools
from functools import partial

import numpy as np

from relentgui.analyses.sequences.change_points_report import Changes, present
from relentgui.analyses.sequences.requirements import relevance_if_short, require_order, requires_variety
from relentgui.errors import Refusal
from relentgui.maths.sequences.change_points import MOST_CELLS, default_order, segment
from relentgui.maths.sequences.part_contrasts import contrast
from relentgui.model.analysis import Analysis, Context
from relentgui.model.data.records import of_records, with_commonest_symbols
from relentgui.model.data.texts import Text
from relentgui.model.options import AvailableData, Choice, IntegerOption, OptionSet
from relentgui.model.selection import Sequences
from relentgui.model.selection.base import remembered

_ALL = "*"
_MOST_OFFERED = 500
_MOST_SYMBOLS = 32
_MOST_WORDS = 200
_LEAST_OWN_LENGTH = 30


def _names(text: Text) -> tuple[str, ...]:
    return text.record_names or tuple(f"Record {number + 1}" for number in range(len(text.starts)))


def _records(available: AvailableData) -> dict[str, str]:
    """Chapters follow one another, and so come first as a whole. Animals do not."""
    text = available.dataset
    whole = {_ALL: "All, end to end"}
    if not isinstance(text, Text):
        return whole
    names = dict.fromkeys(_names(text))
    if len(names) == 1:
        return whole
    each = {name: name for name in itertools.islice(names, _MOST_OFFERED)}
    are_individuals = text.alphabet == "states" and text.length >= _LEAST_OWN_LENGTH * len(names)
    return each | whole if are_individuals and text.record_names else whole | each


class Options(OptionSet, prefix="change-points"):
    """The record to cut, the highest order of a part, and the part to take out."""

    record = Choice(
        "Record",
        _records,
        help=f"The individual or document to cut, or {_ALL} for all of them.",
        applies=lambda available: len(_records(available)) > 1,
    )
    max_order = IntegerOption[int | None](
        "Highest order", None, 0, 11, help="Each part is coded at its best order, up to this.", term="markov_order"
    )
    part = IntegerOption[int | None](
        "Chosen part", None, 1, blank="none", help="Of many parts, the one offered as a dataset. A click chooses it."
    )


def compute(whole: Text, options: Options, context: Context) -> Changes:
    """Cut the chosen record, with its rarer symbols counted as one."""
    text = whole
    if options.record != _ALL:
        is_chosen = np.array([name == options.record for name in _names(whole)])
        text = of_records(whole, is_chosen, f"{whole.name}, {options.record}")
    coded = with_commonest_symbols(text, _MOST_WORDS if text.alphabet == "words" else _MOST_SYMBOLS)
    symbols = len(coded.symbols)
    order = default_order(text.records.sizes, symbols) if options.max_order is None else options.max_order
    require_order(text, max(order, 1), "max_order")
    if symbols ** (order + 1) > MOST_CELLS:
        raise Refusal(f"Order {order} has too many transitions for {symbols} symbols. Lower it.", "max_order")
    cutting = partial(segment, coded.codes, coded.starts, symbols, order, context.level, context.progress)
    segmentation = remembered(whole, (segment, options.record, order, context.level), cutting)
    contrasts = tuple(itertools.starmap(contrast, itertools.pairwise(segmentation.parts)))
    return Changes(text, coded, segmentation, contrasts, order, context.level, options.part)


ANALYSIS = Analysis(
    title="Change points",
    summary="Where along the sequence does its chain change?",
    options=Options,
    compute=compute,
    present=present,
    takes=Text,
    selection=Sequences,
    requirement=requires_variety,
    relevance=relevance_if_short,
    examples=("alofi-rain",),
)
