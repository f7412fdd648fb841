"""The pictures of a generator at work: the law of its next symbol, and its entropy rate against β."""

from dataclasses import dataclass

import numpy as np

from relentgui.analyses.sequences.wording import gram_label
from relentgui.analyses.texts.generate_options import temperature
from relentgui.analyses.texts.generated_text import GeneratedText
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, Ints, Progress
from relentgui.maths.texts.backoff import SmoothedLaw
from relentgui.maths.texts.generation import Law, entropy_rates
from relentgui.maths.texts.smoothed_walks import sampled_entropy_rates
from relentgui.maths.texts.walks import NextSymbol
from relentgui.model.numbers import typed
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Bars, Handle, Line, Mark, Plot, Rule, Scale

_BETAS = np.logspace(-2, 3, 41)
_SAMPLED_BETAS = np.array([0.01, 0.03, 0.1, 0.2, 0.35, 0.5, 0.7, 1, 1.4, 2, 3, 5, 10, 30, 100, 1000])
_LETTERS_AT_EACH_BETA = 1000
_WORDS_AT_EACH_BETA = 200
_MOST_LETTERS = 256
_MOST_PLOTTED = 2_000_000
_MOST_BARS = 10
_MOST_BARS_OF_WORDS = 7
_LOW_TOP = 0.25
"""The top of the axis while no word is likelier, which is most of the time."""


@dataclass(frozen=True, eq=False)
class NextSymbolBars:
    """A plot of the likeliest next `symbols`, which stand at x = 0, 1, 2…."""

    plot: Plot
    symbols: tuple[str, ...] = ()


def next_symbol_bars(generated: GeneratedText) -> NextSymbolBars:
    """The law of the next symbol in each text, and after mixing, heating and cutting."""
    model = generated.model
    laws = generated.walk.next_symbol()
    y = Scale("Probability", limits=(0, 1.04))
    if laws is None:
        return NextSymbolBars(Plot("The next symbol: a fresh start", Scale(categories=(" ",)), y, ()))
    most_bars = _MOST_BARS_OF_WORDS if model.separator else _MOST_BARS
    shown = _likeliest(laws, most_bars)
    series = list(zip(laws.in_texts, [text.name for text in model.texts], (Ink.DATA, Ink.RIVAL), strict=False))
    series.append((laws.played, _law_name(generated.walk.law), Ink.MODEL))
    width = 0.84 / len(series)
    marks: list[Mark] = []
    for place, (heights, name, ink) in enumerate(series):
        offset = (place - len(laws.in_texts) / 2) * width
        marks.append(Bars(np.arange(len(shown)) + offset, heights[shown], width, ink=ink, label=name))
    marks += _cut_rules(laws, len(shown))

    if model.texts[0].alphabet == "words" and max(laws.played.max(), laws.in_texts.max()) < _LOW_TOP:
        y = Scale("Probability", limits=(0, _LOW_TOP))
    symbols = tuple(model.spelling[laws.codes[shown]])
    labels = tuple(gram_label([symbol], model.separator) for symbol in symbols)
    x = Scale(categories=labels, limits=(-0.5, min(most_bars, len(model.codes)) - 0.4))
    context_label = gram_label(model.spelling[list(laws.context)], model.separator)
    title = f"The next symbol, after “{context_label}”" if context_label else "The next symbol"
    return NextSymbolBars(Plot(title, x, y, tuple(marks)), symbols)


def _likeliest(laws: NextSymbol, count: int) -> Ints:
    """The places of the symbols to show. With a cut they come in the order that it goes by."""
    weights = laws.uncut if laws.cuts.are_set else laws.uncut + laws.in_texts.mean(axis=0)
    places = np.argsort(-weights, kind="stable")[:count]
    return places[laws.in_texts[:, places].any(axis=0)]


def _cut_rules(laws: NextSymbol, bars: int) -> list[Rule]:
    """A line after the last symbol that each cut keeps, or after the last bar if it keeps more."""
    cuts = laws.cuts
    rules = []
    if cuts.top_k is not None:
        rules.append(Rule(x=min(cuts.top_k, bars) - 0.5, dash="dotted", ink=Ink.TEXT, label=f"Top-k {cuts.top_k:,}"))
    if cuts.top_p < 1:
        kept = int(np.count_nonzero(laws.played))
        rules.append(Rule(x=min(kept, bars) - 0.5, ink=Ink.REJECT, label=f"Top-p {typed(cuts.top_p)} keeps {kept:,}"))
    return rules


def _law_name(law: Law | SmoothedLaw) -> str:
    is_mixed = len(law.chains.conditionals if isinstance(law, Law) else law.models) > 1
    if law.cuts.are_set:
        return "After the cut"
    if law.beta < 1:
        return "Mixed and heated" if is_mixed else "Heated"
    if law.beta > 1:
        return "Mixed and cooled" if is_mixed else "Cooled"
    return "Mixed" if is_mixed else "At β = 1"


@dataclass(frozen=True, eq=False)
class RateCurve:
    """The entropy rate at some values of β. One that `is_sampled` was measured on generated text."""

    betas: Floats
    rates: Floats
    is_sampled: bool


def is_solved(law: Law | SmoothedLaw) -> bool:
    """Whether the law's entropy rate comes from the long-run law of its contexts, and not from a sample."""
    return isinstance(law, Law) and not law.cuts.are_set


def rate_curve(law: Law | SmoothedLaw, symbols: int, progress: Progress) -> RateCurve:
    """The entropy rate of a law over so many symbols, from hot to frozen."""
    if not is_solved(law):
        length = _LETTERS_AT_EACH_BETA if symbols <= _MOST_LETTERS else _WORDS_AT_EACH_BETA
        rates = sampled_entropy_rates(law, _SAMPLED_BETAS, length, np.random.default_rng(1), progress)
        return RateCurve(_SAMPLED_BETAS, rates, is_sampled=True)
    assert isinstance(law, Law)
    if len(law.chains.matrix.grams) > _MOST_PLOTTED:
        raise Refusal(f"not plotted for more than {_MOST_PLOTTED:,} grams")
    return RateCurve(_BETAS, entropy_rates(law, _BETAS, progress), is_sampled=False)


def rate_plot(curve: RateCurve | None, beta: float) -> Plot:
    """The entropy rate against β, with a handle at the current β."""
    marks: tuple[Mark, ...] = ()
    top = 1.0
    if curve is not None:
        rate = float(np.interp(np.log(beta), np.log(curve.betas), curve.rates))
        marks = Line(curve.betas, curve.rates), Handle(beta, rate, "beta", temperature(beta), ink=Ink.MODEL)
        top = max(1.2 * float(curve.rates.max()), 0.01)
    x = Scale("β", logarithmic=True, limits=(0.007, 1400))
    y = Scale("h", information=True, limits=(-0.04 * top, top))
    title = "Entropy rate, sampled" if curve and curve.is_sampled else "Entropy rate against β"
    return Plot(title, x, y, marks)
