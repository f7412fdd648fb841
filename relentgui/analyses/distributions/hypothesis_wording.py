"""What the report of goodness of fit says about each kind of hypothesis."""

from dataclasses import dataclass, field, replace

import numpy as np

from relentgui.analyses.common.working import TERMS_SHOWN, count, tex, tex_sum
from relentgui.analyses.distributions.fit_hypotheses import (
    CountLaw,
    GivenModel,
    GroupShares,
    Hypothesis,
    OtherProportions,
)
from relentgui.model.numbers import Number, Unit, format_number
from relentgui.model.report.blocks import Block, Column, Formula, Grid, Note, Value


@dataclass(frozen=True, eq=False, kw_only=True)
class Wording:
    """The parts of a report that are particular to a hypothesis.

    name: completes “The counts do not fit …”.
    steps: the working of the fit.
    df: the TeX that counts its degrees of freedom.
    """

    name: str
    steps: tuple[Formula, ...]
    df: str
    figures: tuple[Value, ...] = ()
    notes: tuple[Block, ...] = ()
    grids: tuple[Grid, ...] = ()
    values: dict[str, object] = field(default_factory=dict)


def wording_of(hypothesis: Hypothesis) -> Wording:
    """The hypothesis and its fit, in words and formulas."""
    match hypothesis:
        case GivenModel():
            name = "equal shares" if np.ptp(hypothesis.model) == 0 else "the model"
            return _of_one_distribution(name, hypothesis)
        case OtherProportions():
            return _of_other_proportions(hypothesis)
        case GroupShares():
            return _of_group_shares(hypothesis)
        case CountLaw():
            return _of_count_law(hypothesis)


def _of_one_distribution(name: str, hypothesis: GivenModel | OtherProportions) -> Wording:
    model = hypothesis.model
    n = count(hypothesis.counts.sum())
    pairs = zip(model[: TERMS_SHOWN - 1], hypothesis.fitted, strict=False)
    products = [rf"{n} \times {tex(share)} = {count(fitted)}" for share, fitted in pairs]
    if len(model) > len(products):
        products.append(r"\ldots")
    listed = r", \quad ".join(products)
    step = Formula(rf"E = n\,g: \quad {listed}", "The fitted counts are n times the model’s probabilities.")
    return Wording(name=name, steps=(step,), df=f"{len(model)} - 1")


def _of_other_proportions(hypothesis: OtherProportions) -> Wording:
    other = hypothesis.other_name
    wording = _of_one_distribution(f"the proportions of {other}", hypothesis)
    return replace(wording, notes=(Note(f"The proportions of {other} are taken as exact.", is_scope=True),))


def _of_group_shares(hypothesis: GroupShares) -> Wording:
    step = Formula(
        r"E_j = O_j\,\dfrac{F_J^{\mathrm{model}}}{F_J^{\mathrm{data}}}, \qquad K(f\,\Vert\,\hat f) = "
        r"K(F^{\mathrm{data}}\,\Vert\,F^{\mathrm{model}})",
        "The model fixes only the share of each group J. Within a group the fit follows the data.",
    )
    notes = tuple(
        Note(f"Group “{name}” has no observation, so any split of its share fits as well as this even one.")
        for name in hypothesis.split_evenly[:3]
    )
    columns = (
        Column("Group", hypothesis.names, term="coarse_graining"),
        Column("Observed", hypothesis.totals, Unit.COUNT, term="observed"),
        Column("Fitted", hypothesis.fitted_totals, Unit.COUNT, term="fitted"),
        Column("Model", hypothesis.shares, term="model"),
    )
    return Wording(
        name="the model’s shares of the groups",
        steps=(step,),
        df=f"{len(hypothesis.names)} - 1",
        notes=notes,
        grids=(Grid("Groups", columns),),
    )


def _of_count_law(hypothesis: CountLaw) -> Wording:
    mean = hypothesis.mean
    trials = hypothesis.family.trials
    values: dict[str, object] = {"mean": mean}
    if trials is None:
        name = f"a Poisson law of mean {format_number(mean)}"
        law = rf"e^{{-{tex(mean)}}}\,({tex(mean)})^k / k!"
        figure = Value("Mean", Number(mean))
    else:
        chance = mean / trials
        name = f"a binomial law of {trials:,} trials with probability {format_number(chance)}"
        law = rf"\binom{{{trials}}}{{k}}\,({tex(chance)})^k\,({tex(1 - chance)})^{{{trials} - k}}"
        figure = Value("Probability", Number(chance))
        values |= {"probability": chance, "trials": trials}
    classes = len(hypothesis.counts)
    fitting = Formula(rf"E_k = {count(hypothesis.counts.sum())} \times {law}", "The fitted count of each value k.")
    return Wording(
        name=name,
        steps=(_mean_step(hypothesis), fitting),
        df=f"{classes} - 1 - 1" if classes > 1 else "",
        figures=(figure,),
        notes=_value_notes(hypothesis),
        values=values,
    )


def _mean_step(hypothesis: CountLaw) -> Formula:
    mean = tex(hypothesis.mean)
    if hypothesis.family.open_ended:
        return Formula(rf"\bar k = {mean}", "The most likely mean, given that the last class is open.")
    counts = hypothesis.counts
    seen = np.flatnonzero(counts)
    terms = [rf"{value} \times {count(counts[value])}" for value in seen[:TERMS_SHOWN]]
    average = rf"\dfrac{{{tex_sum(terms, len(seen))}}}{{{count(counts.sum())}}}"
    return Formula(rf"\bar k = {average} = {mean}", "Estimate the mean.")


def _value_notes(hypothesis: CountLaw) -> tuple[Note, ...]:
    """How the categories were taken as values."""
    notes = []
    first = hypothesis.first_numbered
    if first is not None:
        last = first + hypothesis.listed - 1
        notes.append(Note(f"The categories are taken as the values {first} to {last}, in order.", is_scope=True))
    unlisted = len(hypothesis.counts) - hypothesis.listed
    if unlisted:
        largest = len(hypothesis.counts) - 1
        text = f"The values from 0 to {largest} that are not listed, {unlisted:,} of them, count as never seen."
        notes.append(Note(text))
    return tuple(notes)
