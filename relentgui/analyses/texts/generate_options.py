"""The settings of the generator: its task, its model, and how the next symbol is drawn."""

from collections.abc import Mapping
from dataclasses import replace

from relentgui.analyses.texts.text_models import ModelRecipe, TextModel
from relentgui.errors import Refusal
from relentgui.maths.texts.backoff import SmoothedLaw
from relentgui.maths.texts.cuts import Cuts
from relentgui.maths.texts.generation import Law
from relentgui.maths.texts.walks import MEMORY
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
    Switch,
    TextOption,
    seed_option,
)

MOST_SAMPLES = 9
"""The most samples side by side."""

TASKS = {"write": "Write", "surprise": "Surprise", "guess": "Guessing game"}

_PAPERS_VALUES = {"order": "0, 1, 2, 3, 4, 9", "beta": "0.01, 0.1, 1, 2, 4, 10", "weight": "0.17, 0.5, 0.83"}
_WORDS_FOR_ORDER_TWO = 500_000
"""In a shorter text most pairs of words have one continuation, so order 2 would copy it."""

_SMOOTHING_OF_WORDS = 0.1
_WRITING = {"task": ("write",)}
_MIXING = {**_WRITING, "second": (SET,)}
_GUESSING = {"task": ("guess",)}


def _is_words(available: AvailableData) -> bool:
    return isinstance(available.dataset, Symbolic) and available.dataset.alphabet == "words"


def _has_spelling(available: AvailableData) -> bool:
    return isinstance(available.dataset, Text) and available.dataset.spelling is not None


class _Order(IntegerOption[int]):
    """An order whose default suits the alphabet and the length of the text."""

    def default_for(self, available: AvailableData) -> int:
        text = available.dataset
        if not isinstance(text, Symbolic):
            return self.default
        order = self.default
        if _is_words(available):
            order = 2 if text.length >= _WORDS_FOR_ORDER_TWO else 1
        return min(order, text.longest_gram - 1)

    def describe(self) -> str:
        return f"{self.help} Default: {self.default}, and 1 or 2 for words."


class _Smoothing(RealOption[float]):
    """The smoothing of writing, which only words have unasked."""

    def default_for(self, available: AvailableData) -> float:
        return _SMOOTHING_OF_WORDS if _is_words(available) else self.default

    def describe(self) -> str:
        return f"{self.help} Default: 0, and {_SMOOTHING_OF_WORDS} for words."


class Options(OptionSet, prefix="generate"):
    """The task, the model, its temperature, mixture and cuts, and what to write, score or guess."""

    task = Choice("Task", TASKS, help="Write text, score a typed sentence, or play Shannon’s guessing game.")
    model = Choice(
        "Model",
        {"chain": "Fixed order", "tree": "Context tree"},
        help="A context tree looks further back only where the text shows that this helps.",
        applies=lambda available: not _is_words(available),
        term="context",
    )
    order = _Order(
        "Order",
        3,
        0,
        MEMORY,
        slider=(0, MEMORY),
        help="How many past symbols the next one depends on.",
        when={"model": ("chain",)},
        term="markov_order",
    )
    smoothing = _Smoothing(
        "Smoothing",
        0.0,
        0,
        1,
        slider=(0, 1),
        help="At 0 only what the text has can follow. Above 0, shorter contexts lend some probability to the rest.",
        when=_WRITING,
        term="smoothing",
    )
    scoring_smoothing = RealOption[float](
        "Smoothing",
        1.0,
        0,
        1,
        slider=(0, 1),
        help="The smoothing with which a sentence is scored or guessed. At 0, what the text never has is impossible.",
        when={"task": ("surprise", "guess")},
        term="smoothing",
    )
    beta = RealOption[float](
        "Coldness β",
        1.0,
        0.01,
        1000,
        slider=(0.01, 1000),
        logarithmic=True,
        help="The inverse of the temperature.",
        when=_WRITING,
    )
    top_k = IntegerOption[int | None](
        "Top-k", None, 1, blank="all", help="Draw only from the k likeliest symbols.", when=_WRITING, term="top_k"
    )
    top_p = RealOption[float](
        "Top-p",
        1.0,
        0.01,
        1,
        slider=(0.01, 1),
        help="Draw only from the fewest likeliest symbols that hold this much probability.",
        when=_WRITING,
        term="top_p",
    )
    second = OtherDataset(
        "Second text",
        Symbolic,
        positional=True,
        help="A text to mix with the first, or to score the sentence under too.",
        when={"task": ("write", "surprise")},
    )
    mixture = Choice(
        "Mixture",
        {"additive": "Additive", "multiplicative": "Multiplicative"},
        help="A transition needs either text (additive) or both (multiplicative).",
        when=_MIXING,
        term="mixture",
    )
    weight = RealOption[float]("Weight", 0.5, 0, 1, slider=(0, 1), help="The share of the first text.", when=_MIXING)
    as_written = Switch(
        "Capitals and punctuation", default=True, help="Keep each word as it is written.", applies=_has_spelling
    )
    prompt = TextOption("Prompt", help="The text begins with this, and goes on from it.", when=_WRITING)
    length = IntegerOption[int]("Length", 1000, 1, 10_000_000, help="How many symbols to write.", when=_WRITING)
    seed = replace(seed_option(), when=_WRITING)
    side_by_side = Choice(
        "Side by side",
        {"none": "No", "order": "Orders", "beta": "Temperatures", "weight": "Weights"},
        help="Write a sample at each of several values of one setting.",
        when=_WRITING,
    )
    values = TextOption(
        "Values",
        help="The values to compare, with commas between. Left blank, they follow the paper.",
        when={**_WRITING, "side_by_side": ("order", "beta", "weight")},
    )
    sentence = TextOption("Sentence", help="The sentence whose surprise is measured.", when={"task": ("surprise",)})
    secret = TextOption("Secret", help="The sentence to guess. Left blank, it is taken from the text.", when=_GUESSING)
    passage = IntegerOption[int]("Passage", 1, 1, help="Each number takes another passage to guess.", when=_GUESSING)
    guesses = TextOption("Guesses", help="Every guess so far, in order. Tabs part named states.", when=_GUESSING)

    def __init__(self, stored: Mapping[str, Stored], available: AvailableData) -> None:
        super().__init__(stored, available)
        self._stored = stored
        self._available = available

    def texts(self, text: Symbolic) -> tuple[Symbolic, ...]:
        """The text, and the second one if any."""
        return (text, self.second) if self.second else (text,)

    @property
    def cuts(self) -> Cuts:
        """Top-k and top-p."""
        return Cuts(self.top_k, self.top_p)

    def recipe(self, text: Symbolic) -> ModelRecipe:
        """What has to be counted."""
        order = None if self.model == "tree" else self.order
        backs_off = order is None or self.task != "write" or self.smoothing > 0
        return ModelRecipe(self.texts(text), order, backs_off=backs_off, keeps_spelling=self.as_written)

    def law(self, model: TextModel) -> Law | SmoothedLaw:
        """The model's law at this smoothing, mixture, temperature and cuts."""
        is_product = self.mixture == "multiplicative"
        return model.law(self.beta, self.weight, multiplicative=is_product, smoothing=self.smoothing, cuts=self.cuts)

    def account(self, text: Symbolic) -> str:
        """The settings in words, enough to repeat the text."""
        listed = [
            "the orders of its context tree" if self.model == "tree" else f"order {self.order}",
            *([f"smoothing {typed(self.smoothing)}"] if self.smoothing else []),
            f"β = {typed(self.beta)}",
            *([f"top-k {self.top_k}"] if self.top_k else []),
            *([f"top-p {typed(self.top_p)}"] if self.top_p < 1 else []),
        ]
        settings = f"{', '.join(listed)} and seed {self.seed}"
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
        if name == "order" and self.model == "tree":
            raise Refusal(
                "A context tree chooses its own orders. Choose a fixed order, to compare them.", "side_by_side"
            )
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
            "order": "Context tree" if self.model == "tree" else f"Order {self.order}",
            "beta": f"β = {typed(self.beta)}, {temperature(self.beta)}",
            "weight": f"Weight {typed(self.weight)} on {text.name}",
        }[name]


def temperature(beta: float) -> str:
    """The temperature T = 1/β, as a label."""
    return f"T = {1 / beta:.3g}"
