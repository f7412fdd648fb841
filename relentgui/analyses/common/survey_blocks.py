"""Rao and Scott's test as the parts of a report."""

import numpy as np
import scipy

from relentgui.analyses.common.working import count, equals_p, level_step, statistic, tex
from relentgui.maths.significance.calibration import Discrepancy, PValue
from relentgui.maths.significance.rao_scott import RaoScott
from relentgui.model.numbers import Number, Unit, format_number
from relentgui.model.report.blocks import Block, Formula, Note, Value
from relentgui.model.report.outlines import under
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Area, Line, Plot, Rule, Scale


def law_name(test: RaoScott) -> str:
    """The F law with its two degrees of freedom, such as `F(1.93, 30.88)`."""
    return f"F({round(test.numerator_df, 2):g}, {round(test.denominator_df, 2):.10g})"


def figures(test: RaoScott) -> list[Value]:
    """F, its p, and the design effect."""
    return [
        Value(law_name(test), Number(test.f, Unit.STATISTIC), term="rao_scott"),
        Value("p, Rao-Scott", Number(test.log10_p, Unit.LOG10_P), term="rao_scott"),
        Value("Design effect", Number(test.design_effect), term="design_effect"),
    ]


def notes(test: RaoScott) -> list[Block]:
    """What the counts are, and how any lonely stratum or run of empty cells was treated."""
    blocks: list[Block] = [
        Note(
            "The counts are the survey’s estimates, scaled to the number of cases. The Rao-Scott p, the intervals, the "
            "marks and the adjusted residuals allow for its design, and 2nK and χ² do not."
        )
    ]
    if test.lonely_strata:
        text = (
            f"Strata with a single cluster or case: {test.lonely_strata:,}. Each is compared with the whole sample, "
            "which tends to raise p. To avoid that, merge it with a similar stratum."
        )
        blocks.append(Note(text, warning=True))
    if test.uses_fitted_shares:
        text = (
            "So many cells are empty that the design effect is taken at the fitted shares, and p is rough. "
            "Merge some categories."
        )
        blocks.append(Note(text, warning=True))
    return blocks


def null_plot(test: RaoScott, level: float) -> Plot:
    """The statistic on the F law, with the rejection region."""
    law = scipy.stats.f(test.numerator_df, test.denominator_df)
    threshold = float(law.isf(level))
    high = 2 * threshold
    label = f"F = {format_number(test.f, Unit.STATISTIC)}"
    if test.f <= 2 * high:
        high = max(high, 1.05 * test.f)
    else:
        label = f"{label}, off the scale →"
    x = np.linspace(high / 150, high, 300)
    curve = law.pdf(x)
    outline = under(np.array([threshold, high]), np.full(2, curve.max()))
    marks = (
        Area(*outline, ink=Ink.REJECT, opacity=0.16, label="Rejection region"),
        Line(x, curve, ink=Ink.MODEL, label=law_name(test)),
        Rule(x=min(test.f, high), dash="solid", label=label),
    )
    return Plot("If the model were true", Scale("F"), Scale("Density"), marks)


def decision_steps(tested: Discrepancy, test: RaoScott, p_value: PValue, level: float) -> list[Formula]:
    """The steps from Pearson's statistic to the decision."""
    ratio = Formula(
        r"F = \dfrac{\chi^2}{\mathrm{df} \times \mathrm{design\ effect}} = "
        rf"\dfrac{{{statistic(tested.pearson)}}}{{{count(tested.df)} \times {tex(test.design_effect)}}}"
        f" = {statistic(test.f)}",
        "The cases are not a simple random sample, so Pearson’s statistic is divided by its mean under the design.",
    )
    law = f"F[{tex(test.numerator_df)},\\ {tex(test.denominator_df)}]"
    tail = Formula(
        rf"P\left({law} \geq {statistic(test.f)}\right) {equals_p(p_value.log10_p)}",
        "The first degrees of freedom allow for unequal design effects. The second are the first times the "
        f"design’s own, {test.design_df:,}: its clusters or cases, less its strata.",
    )
    return [ratio, tail, level_step(p_value, level)]


def values(test: RaoScott) -> dict[str, object]:
    """The named values of the test."""
    return {
        "f": test.f,
        "numerator_df": test.numerator_df,
        "denominator_df": test.denominator_df,
        "design_effect": test.design_effect,
    }
