"""Shannon's guessing game: a class guesses a passage symbol by symbol, and so does a model that has not read it."""

from dataclasses import dataclass, replace

import numpy as np

from relentgui.analyses.sequences.wording import gram_label
from relentgui.analyses.texts.sentence_surprise import read_sentence
from relentgui.analyses.texts.text_models import ModelRecipe, TextModel, text_model
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, Ints, Progress, no_progress
from relentgui.maths.texts.guessing import running_bounds
from relentgui.model.data.alphabets import from_records, records
from relentgui.model.data.texts import Symbolic, Text
from relentgui.model.numbers import Unit, Words, nats
from relentgui.model.report.blocks import Column, Grid, Report, Value, Values, Verdict
from relentgui.model.report.outlines import under
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Area, Line, Mark, Plot, Scale

MOST_SYMBOLS = 120
"""The largest alphabet that can be guessed from."""

_PASSAGE_LENGTH = 100
_SHORTEST_PASSAGE = 5
_LONGEST_WORD = 30
_BETWEEN_STATES = "\t"


@dataclass(frozen=True, eq=False)
class Puzzle:
    """The symbols to guess, and a model that backs off."""

    secret: tuple[str, ...]
    model: TextModel


@dataclass(frozen=True, eq=False)
class Game:
    """A game so far. Each array has a place for each symbol that is `revealed`.

    `wrong` has the guesses that failed at the next one. The bounds are (2, symbols): lower, then upper.
    """

    revealed: tuple[str, ...]
    length: int
    separator: str
    wrong: tuple[str, ...]
    class_guesses: Ints
    model_guesses: Ints
    class_bounds: Floats
    model_bounds: Floats
    model_mean_surprise: Floats

    @property
    def is_over(self) -> bool:
        """Whether every symbol has been guessed."""
        return len(self.revealed) == self.length


def set_puzzle(recipe: ModelRecipe, secret: str, passage: int, progress: Progress = no_progress) -> Puzzle:
    """The typed secret, or else a passage of the text, which is then kept from the model."""
    (text,) = recipe.texts
    if text.alphabet == "words" or len(text.symbols) > MOST_SYMBOLS:
        raise Refusal(f"The game needs a text of letters or states, with up to {MOST_SYMBOLS} different ones.")
    if not secret.strip():
        hidden, rest = _held_out(text, passage)
        return Puzzle(hidden, text_model(replace(recipe, texts=(rest,)), progress))
    model = text_model(recipe, progress)
    symbols = read_sentence(model, secret, "secret")
    if unknown := [symbol for symbol in symbols if symbol not in model.codes]:
        raise Refusal(f"{text.name} has no “{unknown[0]}”, so it could not be guessed. Change the secret.", "secret")
    return Puzzle(tuple(symbols), model)


def _held_out(text: Symbolic, passage: int) -> tuple[tuple[str, ...], Text]:
    """A passage of the longest record, which begins with a word if there are any, and the text without it."""
    if not isinstance(text, Text):
        raise Refusal(f"{text.name} is only counts, with no passage to hide. Type a secret sentence.", "secret")
    pieces = records(text)
    record = pieces.pop(int(np.argmax([len(piece) for piece in pieces])))
    length = min(_PASSAGE_LENGTH, len(record) // 3)
    if length < _SHORTEST_PASSAGE:
        raise Refusal(f"{text.name} is too short to spare a passage. Type a secret sentence.", "secret")
    start = int(np.random.default_rng(passage).integers(len(record) - length))
    before = [text.symbols[code] for code in record[max(0, start - _LONGEST_WORD) : start]]
    if " " in before:
        start -= before[::-1].index(" ")
    hidden = tuple(text.symbols[code] for code in record[start : start + length])
    pieces += [piece for piece in (record[:start], record[start + length :]) if len(piece)]
    return hidden, from_records(replace(text, record_groups=()), pieces, text.name)


def with_guess(guesses: str, symbol: str, separator: str) -> str:
    """The stored guesses, and one more."""
    return f"{guesses}{_BETWEEN_STATES}{symbol}" if separator and guesses else guesses + symbol


def replay(puzzle: Puzzle, guesses: str, smoothing: float) -> Game:
    """The game after these guesses. One that is repeated, or is no symbol of the text, does not count."""
    model = puzzle.model
    counts: list[int] = []
    wrong: list[str] = []
    for guess in guesses.split(_BETWEEN_STATES) if model.separator else list(guesses):
        if len(counts) == len(puzzle.secret):
            break
        if guess == puzzle.secret[len(counts)]:
            counts.append(len(wrong) + 1)
            wrong = []
        elif guess in model.codes and guess not in wrong:
            wrong.append(guess)
    revealed = puzzle.secret[: len(counts)]
    surprises, ranks = model.backoffs[0].predictions(model.encode(revealed), smoothing, len(model.codes))
    class_guesses = np.array(counts, dtype=np.int64)
    return Game(
        revealed=revealed,
        length=len(puzzle.secret),
        separator=model.separator,
        wrong=tuple(wrong),
        class_guesses=class_guesses,
        model_guesses=ranks,
        class_bounds=running_bounds(class_guesses),
        model_bounds=running_bounds(ranks),
        model_mean_surprise=surprises.cumsum() / np.arange(1, len(revealed) + 1),
    )


def conclusion(game: Game) -> Words:
    """The bounds that the guesses so far give."""
    if not game.revealed:
        return "Guess the first symbol. The fewer guesses each takes, the lower the entropy."
    class_lower, class_upper = map(nats, game.class_bounds[:, -1])
    model_lower, model_upper = map(nats, game.model_bounds[:, -1])
    return (
        f"After {len(game.revealed)} of {game.length} symbols, the class’s bounds on the entropy are ",
        *(class_lower, " and ", class_upper, " a symbol. The model’s are ", model_lower, " and ", model_upper, "."),
    )


def bounds_plot(game: Game) -> Plot:
    """The band between the two bounds as the game goes on, for the class and for the model."""
    x = np.arange(1, len(game.revealed) + 1)
    marks: list[Mark] = []
    for name, (lower, upper), ink in (("Model", game.model_bounds, Ink.MODEL), ("Class", game.class_bounds, Ink.DATA)):
        marks.append(Area(*under(x, upper, lower), ink=ink, opacity=0.2))
        marks.append(Line(x, upper, ink=ink, label=f"{name}: upper"))
        marks.append(Line(x, lower, dash="dashed", ink=ink, label=f"{name}: lower"))
    marks.append(Line(x, game.model_mean_surprise, dash="dotted", ink=Ink.MUTED, label="Model’s mean surprise"))
    heights = np.concatenate([game.class_bounds[1], game.model_bounds[1], game.model_mean_surprise])
    top = 1.1 * float(heights[np.isfinite(heights)].max(initial=1))
    across = Scale("Symbols guessed", whole=True, limits=(0, max(10, len(x)) + 0.5))
    y = Scale("Entropy", information=True, limits=(-0.03 * top, top))
    return Plot("Bounds on the entropy of a symbol", across, y, tuple(marks) if game.revealed else (), wide=True)


def present(game: Game) -> Report:
    """The bounds, their course, and the guesses that each symbol took. What is not yet guessed stays hidden."""
    verdict = Verdict(conclusion(game), f"{len(game.revealed)} of {game.length} guessed")
    if not game.revealed:
        return Report((verdict,), {"class_guesses": [], "model_guesses": []})
    bounds = {
        "class_lower": ("Class’s lower bound", float(game.class_bounds[0, -1])),
        "class_upper": ("Class’s upper bound", float(game.class_bounds[1, -1])),
        "model_lower": ("Model’s lower bound", float(game.model_bounds[0, -1])),
        "model_upper": ("Model’s upper bound", float(game.model_bounds[1, -1])),
    }
    figures = tuple(Value(label, nats(bound), term="guessing_bounds") for label, bound in bounds.values())
    columns = (
        Column("Symbol", [gram_label([symbol], game.separator) for symbol in game.revealed], term="alphabet"),
        Column("Class’s guesses", game.class_guesses, Unit.COUNT, term="guessing_bounds"),
        Column("Model’s guesses", game.model_guesses, Unit.COUNT, term="guessing_bounds"),
    )
    values: dict[str, object] = {name: bound for name, (_, bound) in bounds.items()}
    values |= {"class_guesses": game.class_guesses.tolist(), "model_guesses": game.model_guesses.tolist()}
    return Report((verdict, Values(figures), bounds_plot(game), Grid("Guesses", columns)), values)
