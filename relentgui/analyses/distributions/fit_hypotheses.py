"""The hypotheses that goodness of fit tests, each fitted to a one-way table and put in words."""

import re
from dataclasses import dataclass, field

import numpy as np

from relentgui.analyses.common.one_way import beside, numbered
from relentgui.analyses.common.working import TERMS_SHOWN, count, tex, tex_sum
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.maths.distributions import count_families, goodness_of_fit
from relentgui.maths.distributions.count_families import Family
from relentgui.maths.significance.calibration import SignificanceTest
from relentgui.model.data.datasets import Axis, Table
from relentgui.model.numbers import Number, Unit, format_number
from relentgui.model.report.blocks import Block, Column, Formula, Grid, Note, Offer, Value

MOST_VALUE = 100_000
"""The largest value that a binomial or Poisson table may list."""

_VALUE = re.compile(r"(≥|>=|>)?\s*(\d+)(?:[.,]0*)?\s*(\+|(?:or|and) (?:more|over|above|up))?", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Hypothesis:
    """`name` completes “The counts do not fit …”. `df` is the TeX that counts its degrees of freedom."""

    name: str
    labels: tuple[str, ...]
    counts: Floats
    fitted: Floats
    procedure: SignificanceTest
    steps: tuple[Formula, ...]
    df: str
    figures: tuple[Value, ...] = ()
    notes: tuple[Block, ...] = ()
    grids: tuple[Grid, ...] = ()
    values: dict[str, object] = field(default_factory=dict)


def simple(name: str, labels: tuple[str, ...], counts: Floats, model: Floats, *notes: Block) -> Hypothesis:
    n = counts.sum()
    products = [rf"{count(n)} \times {tex(share)} = {count(n * share)}" for share in model[: TERMS_SHOWN - 1]]
    shown = r", \quad ".join(products + [r"\ldots"] * (len(model) > len(products)))
    step = Formula(rf"E = n\,g: \quad {shown}", "The fitted counts are n times the model’s probabilities.")
    procedure = goodness_of_fit.procedure(counts, model)
    return Hypothesis(name, labels, counts, n * model, procedure, (step,), f"{len(model)} - 1", notes=notes)


def borrowed(table: Table, other: Table | None) -> Hypothesis:
    labels, counts, theirs = beside(table, other)
    assert other is not None
    notes: list[Block] = []
    if other.measure != "proportions" and table.name != other.name:
        axes = Axis(f"Sample of {table.axes[0].name}", (table.name, other.name)), Axis(table.axes[0].name, labels)
        both = Table(name=f"{table.name} and {other.name}", axes=axes, values=np.stack([counts, theirs]))
        text = f"The proportions of {other.name} are taken as exact. If it is a sample too, test the two together."
        notes = [Note(text, True), Offer("Put both in one table, to test independence", both)]
    return simple(f"the proportions of {other.name}", labels, counts, theirs / theirs.sum(), *notes)


def grouped(table: Table, groups: tuple[str, ...], model: Floats, shares: Floats | None) -> Hypothesis:
    """Equation (8). Without `shares`, each group has the sum of the model over it."""
    names, numbers = numbered(groups)
    if len(names) < 2:
        raise Refusal("Make at least two groups.", "groups")
    if shares is None:
        shares = goodness_of_fit.sum_by(numbers, model)
    elif len(shares) != len(names):
        raise Refusal(f"Give one share for each of the {len(names)} groups: {', '.join(names[:20])}.", "shares")
    totals = goodness_of_fit.sum_by(numbers, table.counts)
    fitted = goodness_of_fit.coarse_grained(table.counts, numbers, shares)
    step = Formula(
        r"E_j = O_j\,\dfrac{F_J^{\mathrm{model}}}{F_J^{\mathrm{data}}}, \qquad K(f\,\Vert\,\hat f) = "
        r"K(F^{\mathrm{data}}\,\Vert\,F^{\mathrm{model}})",
        "The model fixes only the share of each group J. Within a group the fit follows the data (8).",
    )
    notes = [
        Note(f"Group “{names[group]}” has no observation, so any split of its share fits as well as this even one.")
        for group in np.flatnonzero((totals == 0) & (shares > 0) & (np.bincount(numbers) > 1))[:3]
    ]
    columns = (
        Column("Group", names),
        Column("Observed", totals, Unit.COUNT),
        Column("Fitted", table.total * shares, Unit.COUNT),
        Column("Model", shares),
    )
    return Hypothesis(
        "the model’s shares of the groups",
        table.cell_labels,
        table.counts,
        fitted,
        goodness_of_fit.procedure(totals, shares),
        (step,),
        f"{len(names)} - 1",
        notes=tuple(notes),
        grids=(Grid("Groups", columns),),
    )


def _frequencies(table: Table, start: int | None) -> tuple[Floats, bool, list[Block]]:
    """How often each of 0, 1, 2… was seen, whether the last class is open, and how the labels were read."""
    labels, notes = table.cell_labels, list[Block]()
    matches = [found for label in labels if (found := _VALUE.fullmatch(label.strip()))]
    unlabelled = table.axes[0] == Axis("Category", tuple(str(place + 1) for place in range(len(labels))))
    opened = [bool(found[1] or found[3]) for found in matches]
    if start is not None or unlabelled:
        values = (start or 0) + np.arange(len(labels), dtype=float)
        notes.append(Note(f"The categories are taken as the values {values[0]:.0f} to {values[-1]:.0f}, in order."))
    elif len(matches) == len(labels):
        values = np.array([float(found[2]) + (found[1] == ">") for found in matches])
    else:
        odd = next(label for label in labels if not _VALUE.fullmatch(label.strip()))
        raise Refusal(
            f"“{odd}” is not a count such as 0, 3 or 5+. Give the first value, to number the categories in order.",
            "start",
        )
    if values.max() > MOST_VALUE:
        raise Refusal(f"This family is fitted to values of at most {MOST_VALUE:,}.", "family")
    is_open = len(matches) == len(labels) and opened[int(values.argmax())]
    if len(matches) == len(labels) and sum(opened) > is_open:
        raise Refusal("Only the largest class can be open, such as 5+.", "family")
    frequencies = np.bincount(values.astype(np.int64), table.counts)
    if is_open and (len(frequencies) < 2 or not frequencies[:-1].any()):
        raise Refusal("Every observation is in the open class, so the mean cannot be estimated.", "family")
    return frequencies.astype(float), is_open, notes


def counting(table: Table, binomial: bool, trials: int | None, start: int | None) -> Hypothesis:
    """The binomial or Poisson family. A value that is not listed was not seen."""
    if not table.included.all():
        raise Refusal("The binomial and Poisson families need a table with no excluded category.", "family")
    counts, is_open, notes = _frequencies(table, start)
    largest = len(counts) - 1
    if binomial:
        if trials is None and is_open:
            raise Refusal("The last class is open, so give the number of trials.", "trials")
        if trials is not None and trials < largest:
            raise Refusal(f"The table lists {largest} successes, so there are at least as many trials.", "trials")
        trials = trials or max(largest, 1)
        counts = counts if is_open else np.pad(counts, (0, trials - largest))
    if unlisted := len(counts) - table.values.size:
        notes.append(
            Note(
                f"The values from 0 to {len(counts) - 1} that are not listed, {unlisted:,} of them, count as "
                "never seen."
            )
        )
    family = Family(trials if binomial else None, is_open)
    fit, mean = count_families.fit(counts, family)
    terms = [rf"{value} \times {count(counts[value])}" for value in np.flatnonzero(counts)[:TERMS_SHOWN]]
    average = "" if is_open else rf"\dfrac{{{tex_sum(terms, int((counts > 0).sum()))}}}{{{count(counts.sum())}}} = "
    caption = "The most likely mean, given that the last class is open." if is_open else "Estimate the mean."
    steps = [Formula(rf"\bar k = {average}{tex(mean)}", caption)]
    if family.trials:
        share, size = mean / family.trials, family.trials
        name = f"a binomial law of {size:,} trials with probability {format_number(share)}"
        law = rf"\binom{{{size}}}{{k}}\,({tex(share)})^k\,({tex(1 - share)})^{{{size} - k}}"
        figure, values = Value("Probability", Number(share)), {"probability": share, "trials": size}
    else:
        name, law = f"a Poisson law of mean {format_number(mean)}", rf"e^{{-{tex(mean)}}}\,({tex(mean)})^k / k!"
        figure, values = Value("Mean", Number(mean)), {}
    steps.append(Formula(rf"E_k = {count(counts.sum())} \times {law}", "The fitted count of each value k."))
    labels = (*map(str, range(len(counts) - 1)), f"{len(counts) - 1}{'+' * is_open}")
    procedure = count_families.procedure(counts, family)
    df = f"{len(counts)} - 1 - 1" if len(counts) > 1 else ""
    return Hypothesis(
        name,
        labels,
        counts,
        fit.fitted,
        procedure,
        tuple(steps),
        df,
        (figure,),
        tuple(notes),
        (),
        {"mean": mean, **values},
    )
