"""The report of change points: the parts on a strip, how sure each cut is, and what differs across it."""

import math
from dataclasses import dataclass

import numpy as np

from relentgui.analyses.sequences.wording import context_label, symbol_labels, unit_name
from relentgui.maths.sequences.change_points import Segmentation
from relentgui.maths.sequences.grams import largest
from relentgui.maths.sequences.part_contrasts import Contrast, Difference
from relentgui.model.data.records import between
from relentgui.model.data.texts import Text
from relentgui.model.numbers import Number, Unit, nats, typed
from relentgui.model.report.blocks import (
    Block,
    Column,
    Formula,
    Grid,
    Note,
    Offer,
    Report,
    Value,
    Values,
    Verdict,
    working_section,
)
from relentgui.model.report.links import Link, Targets
from relentgui.model.report.outlines import segments
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Line, Mark, Plot, Scale, Tiles

_MOST_CUTS_NAMED = 4
_MOST_OFFERS = 5
_MOST_SHARE_COLUMNS = 12


@dataclass(frozen=True, eq=False)
class Changes:
    """A text's segmentation. `coded` is the text with its rarer symbols as one, and `chosen` a part, from 1."""

    text: Text
    coded: Text
    segmentation: Segmentation
    contrasts: tuple[Contrast, ...]
    max_order: int
    level: float
    chosen: int | None


def present(result: Changes) -> Report:
    """Where the sequence changes, and its parts as datasets."""
    cuts = result.segmentation.cuts
    blocks: list[Block] = [_verdict(result), _figures(result), _strip_plot(result)]
    if cuts:
        blocks += [_cuts_grid(result), _differences_grid(result)]
    blocks.append(_parts_grid(result))
    if len(result.coded.symbols) < len(result.text.symbols):
        blocks.append(Note(f"All but the {len(result.coded.symbols) - 1} commonest symbols are counted as one."))
    formula = Formula(
        r"L=\sum_{\mathrm{parts}}\min_r\,[-\log P_r(\mathrm{part})]+\mathrm{cuts}\times\log n",
        "The cuts make this code length least. P is the probability that a Dirichlet(½) code of order r gives.",
    )
    values = {
        "positions": [cut.position for cut in cuts],
        "positions_lower": [cut.lower for cut in cuts],
        "positions_upper": [cut.upper for cut in cuts],
        "savings": [cut.saving for cut in cuts],
        "saving": result.segmentation.saving,
        "orders": [part.order for part in result.segmentation.parts],
        "n": result.text.length,
    }
    return Report((*blocks, *_offers(result), working_section((formula,))), values)


def _verdict(result: Changes) -> Verdict:
    cuts = result.segmentation.cuts
    name = result.text.name
    unit = unit_name(result.text)
    if not cuts:
        return Verdict(f"No change shows along {name}: one chain describes it best.", "No change", "kept")
    places = [f"{cut.position:,}" for cut in cuts]
    if len(cuts) == 1:
        return Verdict(f"{name} changes once, near {unit} {places[0]}.", "1 change")
    brief = f"{len(cuts)} changes"
    if len(cuts) <= _MOST_CUTS_NAMED:
        listed = f"{', '.join(places[:-1])} and {places[-1]}"
        return Verdict(f"{name} changes at {len(cuts)} places, near {unit}s {listed}.", brief)
    clearest = max(cuts, key=lambda cut: cut.saving)
    return Verdict(f"{name} changes at {len(cuts)} places, most clearly near {unit} {clearest.position:,}.", brief)


def _figures(result: Changes) -> Values:
    segmentation = result.segmentation
    saving_help = "How much shorter the code is in parts than as one, once the cuts are paid for."
    figures = (
        Value("Parts", Number(len(segmentation.parts), Unit.COUNT), term="change_point"),
        Value("Code saved", nats(segmentation.saving), saving_help, term="learning_code"),
        Value("Highest order tried", Number(result.max_order, Unit.COUNT), term="markov_order"),
        Value("n", Number(result.text.length, Unit.COUNT), term="sample_size"),
    )
    return Values(figures)


def _confidence(result: Changes) -> str:
    return f"{typed(100 * (1 - result.level))}%"


def _part_link(place: int) -> Link:
    return Link("change-points", f"Choose part {place + 1}", {"part": str(place + 1)}, is_in_place=True)


def _strip_plot(result: Changes) -> Plot:
    segmentation = result.segmentation
    top = 1.1 * float(segmentation.divergences.max()) or 1.0
    starts = np.array([part.start for part in segmentation.parts])
    ends = np.array([part.end for part in segmentation.parts])
    low = np.full(len(starts), 1.02 * top)
    high = np.full(len(starts), 1.2 * top)
    marks: list[Mark] = []
    for place, (start, end) in enumerate(zip(starts[:, None], ends[:, None], strict=True)):
        ink = (Ink.FIT, Ink.RIVAL)[place % 2]
        opacity = 1.0 if place + 1 == result.chosen else 0.35
        marks.append(Tiles(start, end, low[:1], high[:1], names=(str(place + 1),), ink=ink, opacity=opacity))
    if segmentation.cuts:
        lower = np.array([cut.lower for cut in segmentation.cuts])
        upper = np.array([cut.upper for cut in segmentation.cuts])
        floor = np.zeros(len(lower))
        interval = f"{_confidence(result)} interval"
        marks.append(Tiles(lower, upper, floor, low[1:], ink=Ink.MODEL, opacity=0.22, label=interval))
        x = segments(starts[1:], starts[1:])
        marks.append(Line(x, segments(floor, high[1:]), "dashed", 1.4, ink=Ink.MODEL, label="Cut"))
    curve = f"Divergence between the {segmentation.window:,} before and after"
    marks.append(Line(segmentation.places, segmentation.divergences, label=curve))
    return Plot(
        "The parts, and how much each place divides the sequence",
        Scale("Position", whole=True, limits=(0, result.text.length)),
        Scale("K", information=True, limits=(0, 1.2 * top)),
        tuple(marks),
        wide=True,
        targets=(Targets("cell", _part_link, starts, low, ends, high),) if segmentation.cuts else (),
    )


def _what(result: Changes, difference: Difference) -> str:
    symbol = context_label(result.coded, [difference.symbol])
    if not difference.context:
        return f"“{symbol}”"
    return f"“{symbol}” after “{context_label(result.coded, difference.context)}”"


def _clearest(result: Changes, contrast: Contrast) -> str:
    if not contrast.differences:
        return "The contexts that occur"
    first = contrast.differences[0]
    return f"{_what(result, first)}: {first.before:.1%} → {first.after:.1%}"


def _cuts_grid(result: Changes) -> Grid:
    cuts = result.segmentation.cuts
    savings = np.array([cut.saving for cut in cuts])
    chance_help = "The posterior probability that its two parts are one, against a cut at this very place."
    columns = (
        Column("Cut after", np.array([cut.position for cut in cuts]), Unit.COUNT, term="change_point"),
        Column(
            f"{_confidence(result)} interval",
            [f"{cut.lower:,} to {cut.upper:,}" for cut in cuts],
            help="Where the change may lie.",
        ),
        Column("Clearest difference", [_clearest(result, each) for each in result.contrasts]),
        Column("Chance of no cut", -np.logaddexp(0, savings) / math.log(10), Unit.LOG10_P, chance_help),
        Column("Saves", savings, Unit.NATS, "How much longer the code is without this cut.", term="learning_code"),
        Column(
            "K",
            np.array([each.divergence for each in result.contrasts]),
            Unit.NATS,
            "The relative entropy of its two parts from one chain for both.",
            term="relative_entropy",
        ),
    )
    return Grid("Cuts", columns)


def _differences_grid(result: Changes) -> Grid:
    rows = [(place, each) for place, contrast in enumerate(result.contrasts, 1) for each in contrast.differences]
    columns = (
        Column("Parts", [f"{place} and {place + 1}" for place, _ in rows]),
        Column("Share of", [_what(result, each) for _, each in rows]),
        Column("Before the cut", np.array([each.before for _, each in rows]), Unit.SHARE),
        Column("After the cut", np.array([each.after for _, each in rows]), Unit.SHARE),
    )
    return Grid("What differs", columns)


def _parts_grid(result: Changes) -> Grid:
    parts = result.segmentation.parts
    counts = np.array([part.counts_at(0)[0] for part in parts])
    counted = np.maximum(counts.sum(axis=1), 1)
    lengths = np.array([part.code_length for part in parts])
    columns = [
        Column("Part", [str(place + 1) for place in range(len(parts))]),
        Column("From", np.array([part.start + 1 for part in parts]), Unit.COUNT),
        Column("To", np.array([part.end for part in parts]), Unit.COUNT),
        Column("Order", np.array([part.order for part in parts]), Unit.COUNT, term="markov_order"),
        Column("Code length a symbol", lengths / counted, Unit.NATS, term="learning_code"),
    ]
    labels = symbol_labels(result.coded)
    for code in largest(counts.sum(axis=0), _MOST_SHARE_COLUMNS).tolist():
        columns.append(Column(labels[code], counts[:, code] / counted, Unit.SHARE, f"The share of “{labels[code]}”."))
    return Grid("Parts", tuple(columns), link_at=_part_link if len(parts) > 1 else None)


def _offers(result: Changes) -> list[Offer]:
    """Each of a few parts. Of many, the chosen one, or else the first."""
    parts = result.segmentation.parts
    if len(parts) == 1:
        return []
    numbers = range(1, len(parts) + 1) if len(parts) <= _MOST_OFFERS else [min(result.chosen or 1, len(parts))]
    offers = []
    for number in numbers:
        part = parts[number - 1]
        dataset = between(result.text, part.start, part.end, f"{result.text.name}, part {number}")
        offers.append(Offer(f"Add part {number}", dataset))
    return offers
