"""Text from a Markov model, at any temperature and in any mixture (sections 6.2, 6.6 and 6.7)."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.generation import TRAP, Law, Walk
from relentgui.maths.grams import GramCounts, tally
from relentgui.model.analysis import Analysis, Context
from relentgui.model.options import SET, Choice, OptionSet, OtherDataset, Real, Whole, seed_option
from relentgui.model.report import Note, Report, Verdict
from relentgui.model.texts import Symbolic


class Options(OptionSet, prefix="generate"):
    order = Whole[int]("Order", 3, 0, 9, slider=(0, 9), help="How many past symbols the next one depends on.")
    beta = Real[float](
        "Coldness β", 1.0, 0.01, 1000, slider=(0.01, 1000), logarithmic=True, help="The inverse of the temperature."
    )
    second = OtherDataset("Mix with", Symbolic, positional=True, help="A second text.")
    mixture = Choice(
        "Mixture",
        {"additive": "Additive", "multiplicative": "Multiplicative"},
        help="A transition needs either text (additive) or both (multiplicative).",
        when={"second": (SET,)},
    )
    weight = Real[float](
        "Weight", 0.5, 0, 1, slider=(0, 1), help="The share of the first text.", when={"second": (SET,)}
    )
    length = Whole[int]("Length", 1000, 1, 10_000_000, help="How many symbols to write.")
    seed = seed_option()


@dataclass(frozen=True)
class Voice:
    """A law, and the symbols that its codes stand for."""

    law: Law
    symbols: tuple[str, ...]
    separator: str

    def spell(self, codes: Sequence[int]) -> str:
        return "".join(("***" if code == TRAP else self.symbols[code]) + self.separator for code in codes)


@functools.lru_cache(maxsize=4)
def _counts(text: Symbolic, order: int, symbols: tuple[str, ...]) -> GramCounts:
    if text.longest_gram <= order:
        raise Refusal(f"{text.name} is too short for order {order}: the most is {text.longest_gram - 1}.", "order")
    table = text.grams(order + 1, circular=True)
    place = {symbol: code for code, symbol in enumerate(symbols)}
    return tally(np.array([place[symbol] for symbol in text.symbols], dtype=np.int32)[table.grams], table.counts)


def voice(text: Symbolic, options: Options) -> Voice:
    other = options.second
    symbols = tuple(dict.fromkeys(text.symbols + (other.symbols if other else ())))
    second = _counts(other, options.order, symbols) if other else None
    first = _counts(text, options.order, symbols)
    law = Law(first, second, options.weight, options.mixture == "multiplicative", options.beta)
    return Voice(law, symbols, text.separator)


def run(text: Symbolic, options: Options, context: Context) -> Report:
    speaker = voice(text, options)
    codes = Walk(speaker.law, np.random.default_rng(options.seed)).draw(options.length)[: options.length]
    written = speaker.spell(codes).removesuffix(speaker.separator)
    verdict = Verdict(
        f"{options.length:,} symbols from {text.name}, at order {options.order}.", f"Order {options.order}"
    )
    return Report((verdict, Note(written)), {"text": written})


ANALYSIS = Analysis(
    title="Generate",
    summary="Write text from a Markov model, heated, cooled or mixed with a second text.",
    options=Options,
    run=run,
    takes=Symbolic,
    rank=0,
    quick=False,
    examples=("alofi-rain",),
)
