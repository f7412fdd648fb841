"""The surprise of each symbol of a typed sentence, under each of one or two texts."""

import math
from dataclasses import dataclass

import numpy as np

from relentgui.analyses.sequences.wording import gram_label
from relentgui.analyses.texts.text_models import TextModel
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.model.numbers import Unit, Words, nats
from relentgui.model.report.blocks import Column, Grid, Report, Value, Values, Verdict
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Bars, Mark, Plot, Points, Scale

MOST_SCORED = 500
"""The most symbols in a typed sentence."""

INKS = (Ink.DATA, Ink.RIVAL)
"""The colour of each text."""

_LEAST_DIFFERENCE = 1e-9


@dataclass(frozen=True, eq=False)
class SentenceSurprise:
    """−ln p (texts, symbols) of each of the `symbols` given those before it, under the texts with these `names`."""

    symbols: tuple[str, ...]
    separator: str
    names: tuple[str, ...]
    surprises: Floats

    @property
    def totals(self) -> Floats:
        """The surprise of the whole sentence under each text."""
        return self.surprises.sum(axis=1)

    @property
    def labels(self) -> tuple[str, ...]:
        """Each symbol, written to stand alone."""
        return tuple(gram_label([symbol], self.separator) for symbol in self.symbols)


def read_sentence(model: TextModel, sentence: str, field: str) -> list[str]:
    """A typed sentence as symbols, or a refusal beside the option named `field` if it is too long."""
    # Reading is slow for a whole pasted book, and no symbol is as long as this.
    symbols = model.read(sentence[: 100 * MOST_SCORED])
    if len(symbols) > MOST_SCORED:
        raise Refusal(f"A sentence may have up to {MOST_SCORED} symbols.", field)
    return symbols


def score(model: TextModel, sentence: str, smoothing: float) -> SentenceSurprise:
    """Score a sentence under each text of a model that backs off. One more symbol stands for all that they lack."""
    symbols = read_sentence(model, sentence, "sentence")
    if not "".join(symbols).strip():
        raise Refusal("Type a sentence, to see how much each of its symbols surprises the model.", "sentence")
    codes = model.encode(symbols)
    surprises = [backoff.predictions(codes, smoothing, len(model.codes) + 1)[0] for backoff in model.backoffs]
    names = tuple(text.name for text in model.texts)
    return SentenceSurprise(tuple(symbols), model.separator, names, np.array(surprises))


def conclusion(result: SentenceSurprise) -> Words:
    """What the sentence costs, or which text it surprises less."""
    totals = result.totals
    if np.isinf(totals).all():
        return "With no smoothing, this sentence is impossible: it has a continuation that was never seen."
    if len(totals) == 1:
        each = nats(totals[0] / len(result.symbols))
        return (f"Under {result.names[0]}, the sentence costs ", nats(totals[0]), ", or ", each, " a symbol.")
    likelier = result.names[int(totals.argmin())]
    other = result.names[int(totals.argmax())]
    difference = float(totals.max() - totals.min())
    if math.isinf(difference):
        return f"With no smoothing, the sentence is possible under {likelier}, and impossible under {other}."
    if difference < _LEAST_DIFFERENCE:
        return "The sentence is equally surprising under both texts."
    return ("The sentence costs ", nats(difference), f" less under {likelier} than under {other}.")


def surprise_plot(result: SentenceSurprise) -> Plot:
    """A bar for each symbol under each text. An impossible symbol has a bar to the top, with a cross."""
    is_impossible = np.isinf(result.surprises)
    top = 1.1 * max(1.0, float(result.surprises[~is_impossible].max(initial=0)))
    heights = np.minimum(result.surprises, top)
    width = 0.84 / len(result.names)
    offsets = (np.arange(len(result.names)) - (len(result.names) - 1) / 2) * width
    x = np.arange(len(result.symbols)) + offsets[:, None]
    marks: list[Mark] = [
        Bars(x[row], heights[row], width, ink=INKS[row], label=name) for row, name in enumerate(result.names)
    ]
    if is_impossible.any():
        marks.append(Points(x[is_impossible], heights[is_impossible], "cross", ink=Ink.REJECT, label="Impossible"))
    y = Scale("Surprise", information=True, limits=(0, 1.04 * top))
    return Plot("The surprise of each symbol", Scale(categories=result.labels), y, tuple(marks), wide=True)


def present(result: SentenceSurprise) -> Report:
    """The totals, then each symbol's surprise."""
    texts = list(zip(result.names, result.totals.tolist(), result.surprises, strict=True))
    figures = tuple(Value(f"Under {name}", nats(total), term="surprise") for name, total, _ in texts)
    columns = [Column(f"Under {name}", surprises, Unit.NATS, term="surprise") for name, _, surprises in texts]
    blocks = (
        Verdict(conclusion(result), ("Surprise ", nats(float(result.totals.min())))),
        Values(figures),
        surprise_plot(result),
        Grid("Surprises", (Column("Symbol", result.labels, term="alphabet"), *columns)),
    )
    values = {"symbols": list(result.symbols), "surprises": result.surprises.tolist(), "totals": result.totals.tolist()}
    return Report(blocks, values)
