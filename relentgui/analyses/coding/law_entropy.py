"""The entropy of a distribution, and the information diagram of a joint law."""

import math
from dataclasses import dataclass

import numpy as np

from relentgui.analyses.coding import joint_report
from relentgui.analyses.common import known_laws
from relentgui.analyses.common.working import entropy_sum, information
from relentgui.maths.arrays import Floats
from relentgui.maths.coding.huffman import ideal_lengths
from relentgui.maths.information.divergence import entropy, x_log_x
from relentgui.maths.information.joint import joint_entropies
from relentgui.model.analysis import Analysis, Context
from relentgui.model.data.datasets import Table
from relentgui.model.data.meanings import Meaning
from relentgui.model.numbers import Number, Unit, nats
from relentgui.model.options import OptionSet
from relentgui.model.report.blocks import Block, Column, Formula, Grid, Report, Value, Values, Verdict, working_section
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Plot, Rule, Scale, Tiles
from relentgui.model.units import follow_unit

_MOST_VARIABLES = 3
_MOST_NAMED = 60


class Options(OptionSet, prefix="entropy"):
    """Whether to accept probabilities that do not add up to 1."""

    rescale = known_laws.rescale_option(by_row=False)


@dataclass(frozen=True, eq=False, kw_only=True)
class DistributionResult:
    """A distribution with the surprise of each outcome, its term of the entropy, and the most that H could be."""

    table: Table
    shares: Floats
    surprises: Floats
    terms: Floats
    entropy: float
    most: float
    shortfall: float
    perplexity: float


def _requirement(table: Table) -> str | None:
    if table.law and table.law.is_by_row:
        return "a distribution or a joint law"
    if len(table.axes) > _MOST_VARIABLES or table.included.sum() < 2:
        return "one to three variables, with two or more outcomes"
    return None


def compute(table: Table, options: Options, context: Context) -> DistributionResult | joint_report.JointResult:
    """Take the table as an exact law, and measure it."""
    shares = known_laws.whole_law(table, rescale=options.rescale)
    if shares.ndim > 1:
        axes = range(shares.ndim)
        margins = tuple(shares.sum(axis=tuple(other for other in axes if other != axis)) for axis in axes)
        return joint_report.JointResult(table, shares, margins, joint_entropies(shares))
    amount = entropy(shares)
    most = math.log(table.included.sum())
    return DistributionResult(
        table=table,
        shares=shares,
        surprises=ideal_lengths(shares) * math.log(2),
        terms=-x_log_x(shares),
        entropy=amount,
        most=most,
        shortfall=max(0.0, most - amount),
        perplexity=math.exp(amount),
    )


def present(result: DistributionResult | joint_report.JointResult) -> Report:
    """The entropy as an area and as a sum, or the diagram of a joint law."""
    if isinstance(result, joint_report.JointResult):
        return joint_report.present(result)
    sentence = (
        "The entropy of this distribution is ",
        nats(result.entropy),
        ": it is as uncertain as ",
        Number(result.perplexity),
        " equally likely outcomes.",
    )
    figures = (
        Value("Entropy H", nats(result.entropy), term="entropy"),
        Value(follow_unit("Most possible, ln m"), nats(result.most), "The entropy of m equally likely outcomes."),
        Value("K from equal shares", nats(result.shortfall), term="relative_entropy"),
        Value("Perplexity", Number(result.perplexity), term="perplexity"),
    )
    columns = (
        Column("Outcome", result.table.axes[0].labels),
        Column("Probability p", result.shares, term="data"),
        Column(follow_unit("Surprise, −ln p"), result.surprises, Unit.NATS, term="surprise"),
        Column(follow_unit("−p ln p"), result.terms, Unit.NATS, term="entropy"),
    )
    step = Formula(
        rf"H = -\sum p\,\log p = {entropy_sum(result.shares)} = {information(result.entropy)}\ \unit",
        "Weight the surprise of each outcome by its probability. An outcome that cannot happen adds nothing.",
    )
    blocks: tuple[Block, ...] = (
        Verdict(sentence, ("H = ", nats(result.entropy))),
        Values(figures),
        *known_laws.scaling_notes(result.table, by_row=False),
        _surprise_plot(result),
        Grid("Outcomes", columns),
        working_section((step,)),
    )
    values = {
        "entropy": result.entropy,
        "most_entropy": result.most,
        "k": result.shortfall,
        "perplexity": result.perplexity,
        "probabilities": result.shares,
    }
    return Report(blocks, values)


def _surprise_plot(result: DistributionResult) -> Plot:
    possible = np.flatnonzero(result.shares)
    widths = result.shares[possible]
    ends = widths.cumsum()
    labels = result.table.axes[0].labels
    names = tuple(labels[place] for place in possible) if len(possible) <= _MOST_NAMED else ()
    gaps = np.minimum(0.002, widths / 10)
    heights = result.surprises[possible]
    tiles = Tiles(ends - widths + gaps, ends - gaps, np.zeros(len(ends)), heights, names=names, opacity=0.45)
    mean = Rule(y=result.entropy, ink=Ink.FIT, label="H, the mean surprise")
    title = "Each outcome is as wide as its probability and as tall as its surprise. The whole area is H"
    across = Scale("Probability, added up", limits=(0.0, 1.0))
    return Plot(title, across, Scale("Surprise", information=True), (tiles, mean), wide=True)


ANALYSIS = Analysis(
    title="Entropy of a law",
    summary="The entropy of a distribution, or the information diagram of a joint law, with the working.",
    options=Options,
    compute=compute,
    present=present,
    takes=Table,
    requirement=_requirement,
    relevance=known_laws.first_for(Meaning.DISTRIBUTION, Meaning.JOINT),
    examples=("joint-law",),
)
