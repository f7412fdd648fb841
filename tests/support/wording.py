"""The rules of wording that every report keeps: bits all the way down, and a p that can be read."""

import re

from relentgui.model.numbers import Number, Unit, format_number, render
from relentgui.model.report.blocks import Formula, Grid, Note, Section, Values, Verdict, in_unit, walk
from relentgui.model.report.plots import Plot

_FAULTS = {
    "says nats": r"(?<![\w“])nats\b",
    "has K in the exponent of e": r"exp\(−n[KC]|\be\^\{-nK",
    "has two relations before a p": r"[=≤] <",
    "says 1 bits": r"(?<![\d.,])1 bits",
}
_NATURAL_LOGARITHM = re.compile(r"\bln\b(?! 2)")


def wording_faults(report):
    """What breaks a rule when the report is shown in bits."""
    blocks = list(walk(in_unit(report.blocks, "bits")))
    texts = [text for block in blocks for text in texts_of(block)]
    faults = [f"{fault}: {text}" for fault, pattern in _FAULTS.items() for text in texts if re.search(pattern, text)]
    faults += [f"names ln for bits: {text}" for text in _labels_of_amounts(blocks) if _NATURAL_LOGARITHM.search(text)]
    formulas = [block.tex for block in blocks if isinstance(block, Formula)]
    for figure in _figures_only_in_nats(blocks):
        pattern = rf"(?<![\d.]){re.escape(figure)}(?!\d)"
        faults += [f"shows {figure}, which is in nats: {tex}" for tex in formulas if re.search(pattern, tex)]
    return faults


def texts_of(block):
    match block:
        case Verdict():
            return [render(words, "bits") for words in (block.sentence, block.brief, block.citation)]
        case Values():
            return [render(words, "bits") for item in block.items for words in (item.label, item.value, item.help)]
        case Grid():
            return [block.title, *(text for column in block.columns for text in (column.heading, column.help))]
        case Formula():
            return [block.tex, render(block.caption, "bits")]
        case Note():
            return [render(block.text, "bits")]
        case Plot():
            return list(block.in_unit("bits").texts())
        case Section():
            return [block.title]
    return []


def _is_amount(value):
    return isinstance(value, Number) and value.unit is Unit.NATS


def _labels_of_amounts(blocks):
    for block in blocks:
        if isinstance(block, Values):
            yield from (f"{item.label}: {item.help}" for item in block.items if _is_amount(item.value))
        elif isinstance(block, Grid):
            yield from (f"{column.heading}: {column.help}" for column in block.columns if column.unit is Unit.NATS)
        elif isinstance(block, Plot):
            shown = block.in_unit("bits")
            yield from (scale.label for scale in (shown.x, shown.y) if scale.label.endswith("(bits)"))


def _figures_only_in_nats(blocks):
    """The figures of four digits, which no other number is likely to share, as they read in nats."""
    values = [item.value for block in blocks if isinstance(block, Values) for item in block.items]
    numbers = [value for value in values if isinstance(value, Number)]
    in_nats = {format_number(number.value, number.unit) for number in numbers if _is_amount(number)}
    in_bits = {format_number(number.value, number.unit, "bits") for number in numbers}
    return [text for text in in_nats - in_bits if len(text.replace(".", "").lstrip("−0")) >= 4]
