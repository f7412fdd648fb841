"""The report of a Huffman code."""

import math

import numpy as np

from relentgui.analyses.coding.code_result import CodeResult, Message, spelled
from relentgui.analyses.coding.code_tree_plot import MOST_LEAVES, code_tree_plot
from relentgui.analyses.common import known_laws
from relentgui.analyses.common.working import TERMS_SHOWN, entropy_sum, information, log_ratio_sum, tex, tex_sum
from relentgui.model.data.datasets import Table
from relentgui.model.numbers import Number, Unit, Words, format_count, nats, render
from relentgui.model.report.blocks import (
    Block,
    Column,
    Formula,
    Grid,
    Note,
    Report,
    Section,
    Value,
    Values,
    Verdict,
    working_section,
)
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Bars, Plot, Points, Scale
from relentgui.model.units import UnitText

_MOST_BARS = 60
_MOST_WORDS_QUOTED = 60


def present(result: CodeResult) -> Report:
    """The tree, the codewords, any message, the cost of the wrong model and the working."""
    blocks: list[Block] = [Verdict(_sentence(result), ("Mean length ", nats(result.mean_length))), _figures(result)]
    if result.message:
        blocks.append(_message_note(result, result.message))
    if isinstance(result.dataset, Table):
        blocks += known_laws.scaling_notes(result.dataset, by_row=False)
    if np.count_nonzero(result.shares) <= MOST_LEAVES:
        blocks.append(code_tree_plot(result.tree, result.labels))
    blocks += [_lengths_plot(result), _words_grid(result), _model_grid(result), _waste_note(result), _working(result)]
    return Report(tuple(blocks), _named_values(result))


def _sentence(result: CodeResult) -> Words:
    digits = Number(result.mean_digits)
    length = nats(result.mean_length)
    entropy = nats(result.entropy)
    if result.tree.base != 2:
        return (
            "Huffman’s code takes ",
            digits,
            " digits a symbol, or ",
            length,
            ", against an entropy of ",
            entropy,
            ".",
        )
    in_nats = ("Huffman’s code takes ", digits, " binary digits a symbol, or ", length, ", against an entropy of ")
    in_bits = ("Huffman’s code takes ", length, " a symbol, against an entropy of ")
    return UnitText(render((*in_nats, entropy, ".")), render((*in_bits, entropy, "."), "bits"))


def _has_equal_model(result: CodeResult) -> bool:
    return bool(np.ptp(result.model) == 0)


def _figures(result: CodeResult) -> Values:
    waste = "K, wasted by equal shares" if _has_equal_model(result) else "K, wasted by the wrong model"
    figures = (
        Value("Mean length L", nats(result.mean_length), term="huffman_code"),
        Value("Entropy H", nats(result.entropy), term="entropy"),
        Value("Kraft’s sum", Number(result.kraft_sum), term="kraft_sum"),
        Value(waste, nats(result.k), term="relative_entropy"),
    )
    return Values(figures)


def _message_note(result: CodeResult, message: Message) -> Note:
    words = " ".join(map(spelled, message.words[:_MOST_WORDS_QUOTED]))
    if len(message.words) > _MOST_WORDS_QUOTED:
        words += " …"
    digits = format_count(sum(map(len, message.words)))
    if math.isinf(message.model_digits):
        return Note(f"Encoded: {words}. Digits: {digits}. The wrong model’s code cannot encode it.", is_scope=True)
    other = format_count(message.model_digits)
    if _has_equal_model(result):
        return Note(f"Encoded: {words}. Digits: {digits}, against {other} in a code for equal shares.", is_scope=True)
    return Note(f"Encoded: {words}. Digits: {digits}, against {other} in the wrong model’s code.", is_scope=True)


def _lengths_plot(result: CodeResult) -> Plot:
    commonest = np.argsort(-result.shares, kind="stable")[: min(_MOST_BARS, np.count_nonzero(result.shares))]
    places = np.arange(len(commonest))
    marks = (
        Bars(places, result.tree.lengths[commonest], label="Huffman’s length", opacity=0.75),
        Points(places, result.ideal_lengths[commonest], "diamond", 11, ink=Ink.FIT, label="Ideal length"),
    )
    symbols = Scale("Symbol, commonest first", categories=tuple(result.labels[place] for place in commonest))
    return Plot("Rare symbols get long words", symbols, Scale("Digits", whole=True), marks, wide=True)


def _words_grid(result: CodeResult) -> Grid:
    ideal = "The length, in digits, that would reach the entropy, if a word could have part of a digit."
    columns = (
        Column("Symbol", result.labels),
        Column("Codeword", [spelled(word) for word in result.tree.words], term="huffman_code"),
        Column("Probability", result.shares, term="data"),
        Column("Length", _finite(result.tree.lengths), Unit.COUNT, "The number of digits in the codeword."),
        Column("Ideal length", _finite(result.ideal_lengths), help=ideal),
        Column("Kraft’s term", result.tree.kraft_terms, term="kraft_sum"),
    )
    return Grid("The code", columns)


def _model_grid(result: CodeResult) -> Grid:
    columns = (
        Column("Symbol", result.labels),
        Column("Codeword", [spelled(word) for word in result.model_tree.words], term="huffman_code"),
        Column("Model g", result.model, term="model"),
        Column("Probability", result.shares, term="data"),
        Column("Length", _finite(result.model_tree.lengths), Unit.COUNT, "The number of digits in the codeword."),
    )
    return Grid("The code for the wrong model", columns)


def _finite(lengths: np.ndarray) -> np.ndarray:
    return np.where(np.isinf(lengths), np.nan, lengths)


def _waste_note(result: CodeResult) -> Note:
    if math.isinf(result.k):
        return Note("The wrong model has no word for a symbol that occurs, so K is infinite.")
    return Note(
        (
            "On this source the wrong model’s code takes ",
            nats(result.model_mean_length),
            " a symbol. Words of its ideal lengths would take H + K = ",
            nats(result.entropy + result.k),
            ". Any difference comes of rounding those to whole digits.",
        )
    )


def _working(result: CodeResult) -> Section:
    base = result.tree.base
    occurring = np.flatnonzero(result.shares)
    shown = occurring[:TERMS_SHOWN]
    lengths = result.tree.lengths
    mean = tex_sum([rf"{tex(result.shares[place])} \times {lengths[place]:.0f}" for place in shown], len(occurring))
    kraft = tex_sum([f"{base}^{{-{lengths[place]:.0f}}}" for place in shown], len(occurring))
    entropy = information(result.entropy)
    length = information(result.mean_length)
    ceiling = information(result.entropy + result.digit)
    steps = (
        Formula(
            rf"\sum f\,l = {mean} = {tex(result.mean_digits)}",
            "Merge the rarest symbols until one is left. A word’s length l is the number of merges above its symbol.",
        ),
        Formula(rf"L = {tex(result.mean_digits)} \times \log {base} = {length}\ \unit", "Those digits hold this much."),
        Formula(rf"\sum {base}^{{-l}} = {kraft} = {tex(result.kraft_sum)} \leq 1", "Kraft’s inequality holds."),
        Formula(rf"H = {entropy_sum(result.shares)} = {entropy}\ \unit", "The entropy of the source:"),
        Formula(
            rf"H \leq L < H + \log {base}: \quad {entropy} \leq {length} < {ceiling}",
            "No prefix code beats the entropy, and Huffman’s is within one digit of it.",
        ),
        Formula(
            rf"K = \sum f\,\log\dfrac{{f}}{{g}} = {log_ratio_sum(result.shares, result.model)} = "
            rf"{information(result.k)}\ \unit",
            "Words of the ideal lengths for a model g waste this much on each symbol of the source f.",
        ),
    )
    return working_section(steps)


def _named_values(result: CodeResult) -> dict[str, object]:
    words = result.tree.words
    values: dict[str, object] = {
        "lengths": [None if word is None else len(word) for word in words],
        "codewords": [None if word is None else spelled(word) for word in words],
        "mean_length": result.mean_length,
        "mean_digits": result.mean_digits,
        "entropy": result.entropy,
        "kraft_sum": result.kraft_sum,
        "k": result.k,
        "model_mean_length": result.model_mean_length,
    }
    if result.message:
        values["encoded"] = "".join(map(spelled, result.message.words))
    return values
