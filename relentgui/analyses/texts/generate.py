"""Text from a Markov model, at any temperature and in any mixture (sections 6.2, 6.6 and 6.7)."""

from collections.abc import Mapping

import numpy as np

from relentgui.analyses.sequences.requirements import gram_label, largest
from relentgui.analyses.texts.text_models import TRAP_SIGN, GeneratedText, TextModel, voice
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, Progress, subprogress
from relentgui.maths.sequences.windows import spans
from relentgui.maths.texts.generation import MEMORY, Law, entropy_rates
from relentgui.model.analysis import Analysis, Context, HomePane, unsplit
from relentgui.model.data.texts import Symbolic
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
from relentgui.model.report.blocks import Block, Note, Offer, Report, Verdict
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Bars, Handle, Line, Mark, Plot, Scale

BETAS = np.logspace(-2, 3, 41)
"""Where the entropy rate is computed."""

MOST_PLOTTED = 2_000_000
"""The most grams for which the entropy rate is plotted."""

_MOST_BARS = 10
MOST_SAMPLES = 9
_PAPERS_VALUES = {"order": "0, 1, 2, 3, 4, 9", "beta": "0.01, 0.1, 1, 2, 4, 10", "weight": "0.17, 0.5, 0.83"}


class Options(OptionSet, prefix="generate"):
    order = IntegerOption[int](
        "Order", 3, 0, MEMORY, slider=(0, MEMORY), help="How many past symbols the next one depends on."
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

    def texts(self, text: Symbolic) -> tuple[Symbolic, ...]:
        return (text, self.second) if self.second else (text,)

    def law(self, speaker: TextModel) -> Law:
        return speaker.law(self.beta, self.weight, self.mixture == "multiplicative")

    def account(self, text: Symbolic) -> str:
        """The settings in words, enough to repeat the text."""
        mixed = (
            f", mixed {self.mixture}ly at weight {typed(self.weight)} with {self.second.name}," if self.second else ""
        )
        return f"{text.name}{mixed} at order {self.order}, β = {typed(self.beta)} and seed {self.seed}"

    def __init__(self, stored: Mapping[str, Stored], available: AvailableData) -> None:
        super().__init__(stored, available)
        self._stored, self._scope = stored, available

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
            varied = [Options({**self._stored, name: value}, self._scope) for value in values]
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
    return f"T = {1 / beta:.3g}"


def _performances(text: Symbolic, options: Options, progress: Progress) -> dict[str, GeneratedText]:
    """One that has yet to begin for each sample, by caption."""
    variants = options.variants(text)
    voices: dict[int, TextModel] = {}
    found = {}
    for index, (caption, each) in enumerate(variants.items()):
        if each.order not in voices:
            voices[each.order] = voice(each.texts(text), each.order, subprogress(progress, index, len(variants)))
        found[caption] = GeneratedText(voices[each.order], each.law(voices[each.order]), each.seed, each.prompt)
    return found


def next_symbol_plot(performance: GeneratedText) -> Plot:
    """The law of the next symbol in each text, and after mixing and heating."""
    speaker, law, context = performance.voice, performance.walk.law, performance.walk.context
    y = Scale("Probability", limits=(0, 1.04))
    entries, after = (slice(0), np.empty(0)) if context is None else law.row(context)
    if context is None or not after.any():
        return Plot("The next symbol: a fresh start", Scale(categories=(" ",)), y, ())
    grams, before = speaker.chains.matrix.grams[entries], speaker.chains.conditionals[:, entries]
    shown = largest(after + before.mean(axis=0), _MOST_BARS)
    done = ["mixed"] * (len(before) > 1) + ["heated"] * (law.beta < 1) + ["cooled"] * (law.beta > 1)
    names = [*(text.name for text in speaker.texts), " and ".join(done).capitalize() or "At β = 1"]
    inks, width = (*(Ink.DATA, Ink.RIVAL)[: len(before)], Ink.MODEL), 0.84 / len(names)
    marks = tuple(
        Bars(np.arange(len(shown)) + (place - len(before) / 2) * width, heights[shown], width, ink=ink, label=name)
        for place, (heights, name, ink) in enumerate(zip((*before, after), names, inks, strict=True))
    )
    known = gram_label(speaker.spelling[grams[0, :-1]], speaker.separator)
    labels = tuple(gram_label([symbol], "") for symbol in speaker.spelling[grams[shown, -1]])
    x = Scale(
        categories=labels, limits=(-0.5, (_MOST_BARS if len(speaker.codes) > _MOST_BARS else len(speaker.codes)) - 0.5)
    )
    return Plot(f"The next symbol, after “{known}”" if known else "The next symbol", x, y, marks)


def rate_plot(rates: Floats | None, beta: float) -> Plot:
    """The entropy rate at `BETAS`, with a handle at the current β."""
    marks: tuple[Mark, ...] = ()
    if rates is not None:
        rate = float(np.interp(np.log(beta), np.log(BETAS), rates))
        marks = Line(BETAS, rates), Handle(beta, rate, "beta", temperature(beta), ink=Ink.MODEL)
    top = 1.0 if rates is None else max(1.2 * float(rates.max()), 0.01)
    scales = Scale("β", logarithmic=True, limits=(0.007, 1400)), Scale("h", information=True, limits=(-0.04 * top, top))
    return Plot("Entropy rate against β", *scales, marks)


def _write(performance: GeneratedText, length: int, progress: Progress) -> list[str]:
    symbols = list(performance.prompt)
    for span in spans(length, progress):
        symbols += performance.voice.spelling[performance.walk.draw(span.stop - span.start)].tolist()
    return symbols


def run(text: Symbolic, options: Options, context: Context) -> Report:
    playing = _performances(text, options, subprogress(context.progress, 0, 2))
    if options.length * len(playing) > 10_000_000:
        raise Refusal("The samples may have 10,000,000 symbols in all. Lower the length.", "length")
    written = {
        caption: _write(each, options.length, subprogress(context.progress, 1, 2)) for caption, each in playing.items()
    }
    texts = {caption: text.separator.join(symbols) for caption, symbols in written.items()}
    remarks = dict.fromkeys(
        remark for each in playing.values() for remark in (each.voice.remark, each.remark) if remark
    )
    notes: list[Block] = [Note(remark, True) for remark in remarks]
    account = options.account(text)
    if options.side_by_side != "none":
        setting = Options.side_by_side.offered(AvailableData())[options.side_by_side].lower()
        verdict = Verdict(f"Samples from {account}, but for the {setting} that they compare.", f"{len(texts)} samples")
        samples = [Note(f"{caption}: {sample}") for caption, sample in texts.items()]
        return Report((verdict, *samples, *notes), {"captions": list(texts), "texts": list(texts.values())})
    speaker, law = playing[""].voice, playing[""].walk.law
    values = {"text": texts[""], "traps": written[""].count(TRAP_SIGN)}
    if len(speaker.chains.matrix.grams) <= MOST_PLOTTED // 10:
        values["entropy_rate"] = entropy_rates(law, np.array([law.beta]), subprogress(context.progress, 9, 10))[0]
    offer = Offer(
        "Use as a dataset", speaker.as_dataset(written[""], f"After {text.name}", f"Generated from {account}.")
    )
    verdict = Verdict(f"{options.length:,} symbols from {account}.", f"Order {options.order}")
    return Report((verdict, Note(texts[""]), *notes, offer), values)


ANALYSIS = Analysis(
    title="Generate",
    summary="Write text from a Markov model, heated, cooled or mixed with a second text.",
    options=Options,
    compute=run,
    present=unsplit,
    takes=Symbolic,
    pane=HomePane.GENERATE,
    printed_value="text",
    quick=False,
    examples=("english-sample",),
)
