"""How much a symbol tells of one some steps away, in the same sequence or in another."""

from dataclasses import dataclass

import numpy as np

from relentgui.analyses.common.decision_blocks import p_figure, p_phrase, too_close_verdict
from relentgui.analyses.sequences.requirements import require_order, requires_variety
from relentgui.errors import Refusal
from relentgui.maths.sequences import lagged_information
from relentgui.maths.sequences.lagged_information import LaggedInformation
from relentgui.maths.significance.calibration import Sampling
from relentgui.model.analysis import Analysis, Context
from relentgui.model.data.records import with_commonest_symbols
from relentgui.model.data.texts import Text
from relentgui.model.numbers import Number, Unit, nats, typed
from relentgui.model.options import IntegerOption, OptionSet, OtherDataset, seed_option
from relentgui.model.report.blocks import Block, Column, Grid, Note, Report, Value, Values, Verdict
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Bars, Line, Mark, Plot, Points, Scale
from relentgui.model.selection.paired_sequences import PairedSequences, PairedText

_MOST_SYMBOLS = 40
_LONGEST_LAG_UNASKED = 20
_LONGEST_CROSS_LAG_UNASKED = 10


class Options(OptionSet, prefix="lagged-information"):
    """The other sequence, if any, and the lags."""

    second = OtherDataset(
        "Other sequence", Text, positional=True, help="A sequence of the same length, recorded at the same times."
    )
    max_lag = IntegerOption[int | None]("Longest lag", None, 1, 200, help="Lags up to this are tried.", term="lag")
    seed = seed_option()


@dataclass(frozen=True, eq=False)
class Lagged:
    """The information at each lag within `first`, or between it and `second`."""

    first: Text
    second: Text | None
    curve: LaggedInformation
    level: float

    @property
    def is_too_close(self) -> bool:
        """Whether other shuffles could well turn the verdict."""
        return self.curve.overall.is_too_close(self.level)


def compute(text: Text, options: Options, context: Context) -> Lagged:
    """Measure the information at each lag, with the rarer symbols counted as one."""
    second = text.partner if isinstance(text, PairedText) else options.second
    sampling = Sampling(np.random.default_rng(options.seed), context.progress, context.level)
    first = with_commonest_symbols(text, _MOST_SYMBOLS)
    lag = options.max_lag or int(np.clip(text.longest_gram // 4, 1, _LONGEST_LAG_UNASKED))
    require_order(text, lag, "max_lag")
    if second is None:
        curve = lagged_information.within(first.records, len(first.symbols), lag, sampling)
        return Lagged(text, None, curve, context.level)
    if second.length != text.length or not np.array_equal(second.starts, text.starts):
        raise Refusal(
            f"The two must be in step, record by record. {text.name} has {text.summary}, "
            f"and {second.name} has {second.summary}.",
            "second",
        )
    testable = lagged_information.longest_testable_lag(text.records.sizes, context.level)
    if options.max_lag is None:
        lag = min(lag, testable, _LONGEST_CROSS_LAG_UNASKED)
    elif lag > testable:
        raise Refusal(f"{text.name} is too short to tell a match from chance beyond lag {testable}.", "max_lag")
    coded = with_commonest_symbols(second, _MOST_SYMBOLS)
    symbols = (len(first.symbols), len(coded.symbols))
    curve = lagged_information.between(first.records, coded.codes, symbols, lag, sampling)
    return Lagged(text, second, curve, context.level)


def present(result: Lagged) -> Report:
    """The lag that tells most, and every lag against chance."""
    curve = result.curve
    values = {
        "lags": curve.lags,
        "information": curve.information,
        "chance_level": curve.chance_limits,
        "lags_beyond_chance": curve.lags[curve.is_beyond_chance],
        "clearest_lag": int(curve.lags[curve.clearest]),
        "p": curve.p_values[curve.clearest].p,
        "rejected": bool(curve.is_beyond_chance.any()),
        "too_close": result.is_too_close,
    }
    blocks: tuple[Block, ...] = (
        _verdict(result),
        _figures(curve),
        *_scope_notes(result),
        _plot(result),
        _grid(curve),
        _method(result),
    )
    return Report(blocks, values)


def _steps(lag: int) -> str:
    return "1 step" if abs(lag) == 1 else f"{abs(lag)} steps"


def _verdict(result: Lagged) -> Verdict:
    curve = result.curve
    if result.is_too_close:
        return too_close_verdict(curve.overall, result.level)
    first = result.first.name
    lag = int(curve.lags[curve.clearest])
    p = p_phrase(curve.p_values[curve.clearest])
    reach = _steps(int(curve.lags[-1]))
    if not curve.is_beyond_chance.any():
        sentence = f"In {first}, no dependence shows between symbols up to {reach} apart ({p})."
        if result.second:
            sentence = f"No dependence shows between {first} and {result.second.name}, up to {reach} apart ({p})."
        return Verdict(sentence, "None beyond chance", "kept")
    if result.second is None and lag == 1:
        sentence = f"In {first}, a symbol tells most about the next one ({p})."
    elif result.second is None:
        sentence = f"In {first}, a symbol tells most about the one {_steps(lag)} later ({p})."
    elif lag == 0:
        sentence = f"{first} tells most about {result.second.name} at the same step ({p})."
    elif lag > 0:
        sentence = f"{first} tells most about {result.second.name} {_steps(lag)} later ({p})."
    else:
        sentence = f"{result.second.name} tells most about {first} {_steps(lag)} later ({p})."
    return Verdict(sentence, f"Most at lag {lag}")


def _figures(curve: LaggedInformation) -> Values:
    place = curve.clearest
    figures = (
        Value("Clearest lag", Number(int(curve.lags[place]), Unit.COUNT), term="lag"),
        Value("Information there", nats(float(curve.information[place])), term="mutual_information"),
        Value("Chance level there", nats(float(curve.chance_limits[place])), term="chance_level"),
        Value("Lags beyond chance", f"{curve.is_beyond_chance.sum()} of {len(curve.lags)}", term="chance_level"),
    )
    return Values(figures)


def _scope_notes(result: Lagged) -> list[Note]:
    notes = []
    if result.curve.symbols_used < result.first.length:
        notes.append(Note(f"This uses {result.curve.symbols_used:,} symbols from all over the data.", is_scope=True))
    if any(len(text.symbols) > _MOST_SYMBOLS for text in (result.first, result.second) if text):
        notes.append(Note(f"All but the {_MOST_SYMBOLS - 1} commonest symbols count as one.", is_scope=True))
    return notes


def _plot(result: Lagged) -> Plot:
    curve = result.curve
    marks: list[Mark] = [
        Bars(curve.lags, curve.information, 0.7, label="Observed"),
        Line(curve.lags, curve.chance_limits, "dashed", ink=Ink.MODEL),
        Points(curve.lags, curve.chance_limits, "diamond", 7.0, ink=Ink.MODEL, label="Most that chance gives"),
    ]
    if curve.first_order is not None:
        marks.append(Line(curve.lags, curve.first_order, "dotted", ink=Ink.FIT, label="A chain of order 1"))
    caption = f"Steps from {result.first.name} to {result.second.name}" if result.second else "Lag"
    y = Scale("Mutual information", information=True)
    return Plot("What a symbol tells at each lag", Scale(caption, whole=True), y, tuple(marks), wide=True)


def _grid(curve: LaggedInformation) -> Grid:
    columns = (
        Column("Lag", curve.lags, Unit.COUNT, term="lag"),
        Column("Information", curve.information, Unit.NATS, term="mutual_information"),
        Column("Chance level", curve.chance_limits, Unit.NATS, term="chance_level"),
        Column("p", [p_figure(each) for each in curve.p_values], Unit.LOG10_P, figures=True, term="permutation_p"),
        Column("Mean by chance", curve.chance_means, Unit.NATS, "What a sample of this size shows with no dependence."),
        Column("Pairs", curve.pairs, Unit.COUNT, term="sample_size"),
    )
    return Grid("Lags", columns, tuple(np.flatnonzero(curve.is_beyond_chance).tolist()))


def _method(result: Lagged) -> Note:
    level = f"The level {typed(result.level)} holds for all the lags together."
    if result.second:
        return Note(f"Chance rotates each record of the second sequence, which keeps the memory of both. {level}")
    return Note(f"Chance shuffles each individual’s symbols. {level}")


ANALYSIS = Analysis(
    title="Lagged information",
    summary="How much does a symbol tell of one some steps later, here or in another sequence?",
    options=Options,
    compute=compute,
    present=present,
    takes=Text,
    selection=PairedSequences,
    requirement=requires_variety,
    quick=False,
    examples=("alofi-rain",),
)
