"""Text from a Markov model, at any temperature and in any mixture (sections 6.2, 6.6 and 6.7)."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from relentgui.analyses.sequences.wording import gram_label
from relentgui.analyses.texts.text_models import TRAP_SIGN, GeneratedText, TextModel, voice
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, Progress, subprogress
from relentgui.maths.sequences.grams import largest
from relentgui.maths.sequences.windows import spans
from relentgui.maths.texts.generation import Law, entropy_rates
from relentgui.maths.texts.walks import MEMORY
from relentgui.model.analysis import Analysis, Context, HomePane, Relevance
from relentgui.model.data.texts import Symbolic, Text
from relentgui.model.number_parsing import split_list
from relentgui.model.numbers import typed
from relentgui.model.options import (
    SET,
    AvailableData,
    Choice,
    IntegerOption,
    OptionSet,
    OtherDataset,
    RealOption,
    Stored,
    TextOption,
    seed_option,
)
from relentgui.model.report.blocks import Note, Offer, Report, Verdict
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Bars, Handle, Line, Mark, Plot, Scale
from relentgui.model.selection import Sequences

BETAS = np.logspace(-2, 3, 41)
"""Where the entropy rate is computed."""

MOST_PLOTTED = 2_000_000
"""The most grams for which the entropy rate is plotted."""

_MOST_BARS = 10
MOST_SAMPLES = 9
"""The most samples side by side."""

_MOST_SYMBOLS = 10_000_000
_MOST_RATED = MOST_PLOTTED // 10
_COMPARED_SETTINGS = {"order": "orders", "beta": "temperatures", "weight": "weights"}
_PAPERS_VALUES = {"order": "0, 1, 2, 3, 4, 9", "beta": "0.01, 0.1, 1, 2, 4, 10", "weight": "0.17, 0.5, 0.83"}


class Options(OptionSet, prefix="generate"):
    """The model, its temperature and mixture, and what to write."""

    order = IntegerOption[int](
        "Order",
        3,
        0,
        MEMORY,
        slider=(0, MEMORY),
        help="How many past symbols the next one depends on.",
        term="markov_order",
    )
    beta = RealOption[float](
        "Coldness β", 1.0, 0.01, 1000, slider=(0.01, 1000), logarithmic=True, help="The inverse of the temperature."
    )
    second = OtherDataset("Mix with", Symbolic, positional=True, help="A second text.")
    mixture = Choice(
        "Mixture",
        {"additive": "Additive", "multiplicative": "Multiplicative"},
        help="A transition needs either text (additive) or both (multiplicative).",
        when={"second": (SET,)},
        term="mixture",
    )
    weight = RealOption[float](
        "Weight", 0.5, 0, 1, slider=(0, 1), help="The share of the first text.", when={"second": (SET,)}
    )
    prompt = TextOption("Prompt", help="The text begins with this, and goes on from it.")
    length = IntegerOption[int]("Length", 1000, 1, 10_000_000, help="How many symbols to write.")
    seed = seed_option()
    side_by_side = Choice(
        "Side by side",
        {"none": "No", "order": "Orders", "beta": "Temperatures", "weight": "Weights"},
        help="Write a sample at each of several values of one setting.",
    )
    values = TextOption(
        "Values",
        help="The values to compare, with commas between. Left blank, they follow the paper.",
        when={"side_by_side": ("order", "beta", "weight")},
    )

    def __init__(self, stored: Mapping[str, Stored], available: AvailableData) -> None:
        super().__init__(stored, available)
        self._stored = stored
        self._available = available

    def texts(self, text: Symbolic) -> tuple[Symbolic, ...]:
        """The text, and the one that it is mixed with if any."""
        return (text, self.second) if self.second else (text,)

    def law(self, model: TextModel) -> Law:
        """The model's law at this temperature and mixture."""
        return model.law(self.beta, self.weight, multiplicative=self.mixture == "multiplicative")

    def account(self, text: Symbolic) -> str:
        """The settings in words, enough to repeat the text."""
        settings = f"order {self.order}, β = {typed(self.beta)} and seed {self.seed}"
        if self.second is None:
            return f"{text.name} at {settings}"
        manner = "multiplicatively" if self.mixture == "multiplicative" else "additively"
        return f"{text.name}, mixed {manner} at weight {typed(self.weight)} with {self.second.name}, at {settings}"

    def variants(self, text: Symbolic) -> dict[str, "Options"]:
        """These options at each value of the side-by-side view, by caption, or else alone and with no caption."""
        name = self.side_by_side
        if name == "none":
            return {"": self}
        if name == "weight" and not self.second:
            raise Refusal("Choose a second text to mix with, to compare weights.", "side_by_side")
        values = split_list(self.values or _PAPERS_VALUES[name])
        if name == "order" and not self.values:
            values = [value for value in values if all(int(value) < each.longest_gram for each in self.texts(text))]
        if not 0 < len(values) <= MOST_SAMPLES:
            raise Refusal(f"Give from 1 to {MOST_SAMPLES} values.", "values")
        try:
            varied = [Options({**self._stored, name: value}, self._available) for value in values]
        except Refusal as refusal:
            raise Refusal(str(refusal), "values") from None
        return {each.caption(name, text): each for each in varied}

    def caption(self, name: str, text: Symbolic) -> str:
        """One setting in a few words."""
        return {
            "order": f"Order {self.order}",
            "beta": f"β = {typed(self.beta)}, {temperature(self.beta)}",
            "weight": f"Weight {typed(self.weight)} on {text.name}",
        }[name]


def temperature(beta: float) -> str:
    """The temperature T = 1/β, as a label."""
    return f"T = {1 / beta:.3g}"


def _start_samples(text: Symbolic, options: Options, progress: Progress) -> dict[str, GeneratedText]:
    """A text that has yet to begin for each sample, by caption."""
    variants = options.variants(text)
    models: dict[int, TextModel] = {}
    samples = {}
    for index, (caption, variant) in enumerate(variants.items()):
        if variant.order not in models:
            model_progress = subprogress(progress, index, len(variants))
            models[variant.order] = voice(variant.texts(text), variant.order, model_progress)
        model = models[variant.order]
        samples[caption] = GeneratedText(model, variant.law(model), variant.seed, variant.prompt)
    return samples


def next_symbol_plot(generated: GeneratedText) -> Plot:
    """The law of the next symbol in each text, and after mixing and heating."""
    model = generated.voice
    law = generated.walk.law
    context = generated.walk.context
    y = Scale("Probability", limits=(0, 1.04))
    fresh_start = Plot("The next symbol: a fresh start", Scale(categories=(" ",)), y, ())
    if context is None:
        return fresh_start
    entries, reweighted = law.row(context)
    if not reweighted.any():
        return fresh_start
    grams = model.chains.matrix.grams[entries]
    originals = model.chains.conditionals[:, entries]
    shown = largest(reweighted + originals.mean(axis=0), _MOST_BARS)

    series = list(zip(originals, [text.name for text in model.texts], (Ink.DATA, Ink.RIVAL), strict=False))
    series.append((reweighted, _law_name(law), Ink.MODEL))
    width = 0.84 / len(series)
    marks = []
    for place, (heights, name, ink) in enumerate(series):
        offset = (place - len(originals) / 2) * width
        marks.append(Bars(np.arange(len(shown)) + offset, heights[shown], width, ink=ink, label=name))

    labels = tuple(gram_label([symbol], "") for symbol in model.spelling[grams[shown, -1]])
    x = Scale(categories=labels, limits=(-0.5, min(_MOST_BARS, len(model.codes)) - 0.5))
    context_label = gram_label(model.spelling[grams[0, :-1]], model.separator)
    title = f"The next symbol, after “{context_label}”" if context_label else "The next symbol"
    return Plot(title, x, y, tuple(marks))


def _law_name(law: Law) -> str:
    is_mixed = len(law.chains.conditionals) > 1
    if law.beta < 1:
        return "Mixed and heated" if is_mixed else "Heated"
    if law.beta > 1:
        return "Mixed and cooled" if is_mixed else "Cooled"
    return "Mixed" if is_mixed else "At β = 1"


def rate_plot(rates: Floats | None, beta: float) -> Plot:
    """The entropy rate at `BETAS`, with a handle at the current β."""
    marks: tuple[Mark, ...] = ()
    if rates is not None:
        rate = float(np.interp(np.log(beta), np.log(BETAS), rates))
        marks = Line(BETAS, rates), Handle(beta, rate, "beta", temperature(beta), ink=Ink.MODEL)
    top = 1.0 if rates is None else max(1.2 * float(rates.max()), 0.01)
    x = Scale("β", logarithmic=True, limits=(0.007, 1400))
    y = Scale("h", information=True, limits=(-0.04 * top, top))
    return Plot("Entropy rate against β", x, y, marks)


def _write(generated: GeneratedText, length: int, progress: Progress) -> list[str]:
    symbols = list(generated.prompt)
    for span in spans(length, progress):
        symbols += generated.voice.spelling[generated.walk.draw(span.stop - span.start)].tolist()
    return symbols


@dataclass(frozen=True, eq=False, kw_only=True)
class Sample:
    """One generated text. `account` gives its settings in words. A very large model has no `entropy_rate`."""

    text: str
    length: int
    order: int
    traps: int
    entropy_rate: float | None
    dataset: Text
    account: str
    warnings: tuple[str, ...]


@dataclass(frozen=True, eq=False, kw_only=True)
class SideBySide:
    """Texts, by caption, that differ in the one option named `setting`."""

    texts: dict[str, str]
    setting: str
    account: str
    warnings: tuple[str, ...]


def compute(text: Symbolic, options: Options, context: Context) -> Sample | SideBySide:
    """Write one text, or one at each value of a setting."""
    samples = _start_samples(text, options, subprogress(context.progress, 0, 2))
    if options.length * len(samples) > _MOST_SYMBOLS:
        raise Refusal(f"The samples may have {_MOST_SYMBOLS:,} symbols in all. Lower the length.", "length")
    writing_progress = subprogress(context.progress, 1, 2)
    written = {caption: _write(sample, options.length, writing_progress) for caption, sample in samples.items()}
    remarks = [remark for sample in samples.values() for remark in (sample.voice.remark, sample.remark) if remark]
    warnings = tuple(dict.fromkeys(remarks))
    account = options.account(text)
    if options.side_by_side != "none":
        texts = {caption: text.separator.join(symbols) for caption, symbols in written.items()}
        return SideBySide(texts=texts, setting=options.side_by_side, account=account, warnings=warnings)

    (sample,) = samples.values()
    (symbols,) = written.values()
    return Sample(
        text=text.separator.join(symbols),
        length=options.length,
        order=options.order,
        traps=symbols.count(TRAP_SIGN),
        entropy_rate=_entropy_rate(sample.walk.law, subprogress(context.progress, 9, 10)),
        dataset=sample.voice.as_dataset(symbols, f"After {text.name}", f"Generated from {account}."),
        account=account,
        warnings=warnings,
    )


def _entropy_rate(law: Law, progress: Progress) -> float | None:
    if len(law.chains.matrix.grams) > _MOST_RATED:
        return None
    return float(entropy_rates(law, np.array([law.beta]), progress)[0])


def present(result: Sample | SideBySide) -> Report:
    """The generated text or texts, under their settings."""
    warnings = [Note(warning, warning=True) for warning in result.warnings]
    if isinstance(result, SideBySide):
        sentence = f"Samples from {result.account}, but for the {_COMPARED_SETTINGS[result.setting]} that they compare."
        verdict = Verdict(sentence, f"{len(result.texts)} samples")
        samples = [Note(f"{caption}: {sample}") for caption, sample in result.texts.items()]
        return Report(
            (verdict, *samples, *warnings), {"captions": list(result.texts), "texts": list(result.texts.values())}
        )
    values: dict[str, object] = {"text": result.text, "traps": result.traps}
    if result.entropy_rate is not None:
        values["entropy_rate"] = result.entropy_rate
    verdict = Verdict(f"{result.length:,} symbols from {result.account}.", f"Order {result.order}")
    return Report((verdict, Note(result.text), *warnings, Offer("Use as a dataset", result.dataset)), values)


ANALYSIS = Analysis(
    title="Generate",
    summary="Write text from a Markov model, heated, cooled or mixed with a second text.",
    options=Options,
    compute=compute,
    present=present,
    takes=Symbolic,
    selection=Sequences,
    relevance_to_cases=Relevance.LOW,
    pane=HomePane.GENERATE,
    printed_value="text",
    quick=False,
    examples=("english-sample",),
)
