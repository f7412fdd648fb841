"""The steps of “Show the working”: formulas with the user's numbers in them."""

import math
from collections.abc import Sequence

import numpy as np

from relentgui.maths.arrays import Floats, Scalar
from relentgui.maths.significance import chi_square
from relentgui.maths.significance.calibration import Discrepancy, PValue
from relentgui.model.numbers import Unit, is_below_least_p, nats, typed
from relentgui.model.report.blocks import Formula
from relentgui.model.report.tex import number_tex
from relentgui.model.units import UnitText, follow_unit

TERMS_SHOWN = 4
_COMPARE_COUNTS = "Compare each observed count O with its fitted count E. An empty cell adds nothing."


def tex(value: Scalar, unit: Unit = Unit.PLAIN) -> str:
    """A number as TeX. An amount of information goes through `information` instead."""
    return number_tex(value, unit)


def information(amount: Scalar) -> str:
    """An amount in nats as TeX that follows the unit on show."""
    return rf"\information{{{float(amount)!r}}}"


def equals_p(log10_p: float) -> str:
    """`= 0.115` or `< 10^{-15}`, to end a formula for p."""
    p = tex(log10_p, Unit.LOG10_P)
    return p if is_below_least_p(log10_p) else f"= {p}"


def count(value: Scalar) -> str:
    """A count as TeX."""
    return tex(value, Unit.COUNT)


def statistic(value: float) -> str:
    """A test statistic as TeX."""
    return tex(value, Unit.STATISTIC)


def tex_sum(terms: Sequence[str], total: int) -> str:
    """The first terms of a sum of `total` terms."""
    if total > len(terms):
        terms = [*terms, r"\cdots"]
    return " + ".join(terms) or "0"


def entropy_sum(shares: Floats) -> str:
    """The first terms of −Σ p ln p, among the shares above 0."""
    possible = shares[shares > 0]
    terms = [rf"{tex(share)}\,\log {tex(share)}" for share in possible[:TERMS_SHOWN]]
    return rf"-\left({tex_sum(terms, len(possible))}\right)"


def log_ratio_sum(observed: Floats, model: Floats, unit: Unit = Unit.PLAIN) -> str:
    """The first terms of Σ f ln(f/g), among the cells where f is neither 0 nor equal to g, if there are any."""
    f = observed.ravel()
    g = model.ravel()
    cells = np.flatnonzero((f > 0) & (f != g))
    if not len(cells) or len(f) <= TERMS_SHOWN:
        cells = np.flatnonzero(f > 0)
    # Infinite terms come first, since they decide the sum.
    shown = cells[np.argsort(g[cells] > 0, kind="stable")[:TERMS_SHOWN]]
    terms = [rf"{tex(f[i], unit)}\,\log\dfrac{{{tex(f[i], unit)}}}{{{tex(g[i], unit)}}}" for i in shown]
    return tex_sum(terms, len(cells))


def statistic_steps(counts: Floats, fitted: Floats, tested: Discrepancy, *, has_n: bool = True) -> list[Formula]:
    """The steps from observed and fitted counts to 2nK and K."""
    if not has_n:
        terms = log_ratio_sum(counts / tested.n, fitted / tested.n)
        return [
            Formula(
                rf"K = \sum f\,\log\dfrac{{f}}{{g}} = {terms} = {information(tested.k)}\ \unit", "The relative entropy:"
            )
        ]
    terms = log_ratio_sum(counts, fitted, Unit.COUNT)
    return [
        Formula(
            rf"2nK = 2\tonats\sum O\,\log\dfrac{{O}}{{E}} = 2\tonats\left({terms}\right) = {statistic(tested.g2)}",
            UnitText(_COMPARE_COUNTS, f"{_COMPARE_COUNTS} The factor ln 2 makes 2nK the same in any unit."),
        ),
        Formula(
            rf"K = \dfrac{{{statistic(tested.g2)}}}{{2 \times \tonats {count(tested.n)}}} = "
            rf"{information(tested.k)}\ \unit",
            ("So the data lie ", nats(tested.k), " from the model."),
        ),
    ]


def decision_steps(tested: Discrepancy, p_value: PValue, level: float, df: str = "") -> list[Formula]:
    """The steps from 2nK to the decision. `df` is TeX that counts the textbook's degrees of freedom."""
    df_step = _df_step(tested, df)
    if math.isinf(tested.g2):
        return [df_step, Formula(r"K = \infty \Rightarrow p = 0", "The model gives these data no chance at all.")]
    if tested.df == 0:
        return [df_step]
    return [df_step, _chi_square_step(tested, level), *_calibration_steps(tested, p_value), level_step(p_value, level)]


def _df_step(tested: Discrepancy, textbook_count: str) -> Formula:
    caption = "The degrees of freedom: the ways in which the data are free to differ from the fit."
    change = tested.df - tested.df_nominal
    if change:
        sign = "+" if change > 0 else "-"
        counted = f"{textbook_count or count(tested.df_nominal)} {sign} {count(abs(change))} = {count(tested.df)}"
        caption += " Cells that are fitted by 0 change the textbook’s count."
    elif textbook_count:
        counted = f"{textbook_count} = {count(tested.df)}"
    else:
        counted = count(tested.df)
    return Formula(rf"\mathrm{{df}} = {counted}", caption)


def _chi_square_step(tested: Discrepancy, level: float) -> Formula:
    law = rf"\chi^2[{count(tested.df)}]"
    threshold = chi_square.threshold(level, tested.df)
    return Formula(
        rf"P\left({law} \geq {statistic(tested.g2)}\right) {equals_p(tested.log10_p_chi2)}, \qquad "
        rf"P\left({law} \geq {statistic(threshold)}\right) = {tex(level)}",
        "If the model is true and counts are large, 2nK follows the chi-square law.",
    )


def _calibration_steps(tested: Discrepancy, p_value: PValue) -> list[Formula]:
    """How p was found, where chi-square did not give it."""
    p = equals_p(p_value.log10_p)
    if p_value.method == "exact" and p_value.null is not None:
        formula = rf"p = \sum_{{2nK \,\geq\, {statistic(tested.g2)}}} P(\mathrm{{outcome}}) {p}"
        caption = (
            f"Here no approximation is needed. Of the {len(p_value.null):,} possible outcomes, "
            "add the probabilities of those that lie at least as far from the model."
        )
    elif p_value.draws:
        formula = rf"p = \dfrac{{1 + {count(p_value.hits)}}}{{1 + {count(p_value.draws)}}} {p}"
        caption = (
            f"These counts are too sparse for that law. Of {p_value.draws:,} tables drawn under the model, "
            f"{p_value.hits:,} lay at least as far from it."
        )
    elif p_value.method == "bound":
        formula = rf"p \leq (\mathrm{{number\ of\ tables}}) \times \base^{{-nK}} {p}"
        caption = follow_unit(
            "These counts are too sparse for that law, but no table this far off has a chance above exp(−nK)."
        )
    else:
        return []
    return [Formula(formula, caption)]


def level_step(p_value: PValue, level: float) -> Formula:
    """The last step: p against the level."""
    p = f"p {equals_p(p_value.log10_p)}"
    if p_value.is_too_close(level):
        caption = f"p is within its simulation error of the level {typed(level)}, so the test is too close to call."
        return Formula(rf"{p} \approx {tex(level)}", caption)
    if p_value.rejects(level):
        return Formula(rf"{p} \leq {tex(level)}", f"p is at most the level {typed(level)}: reject the model.")
    caption = f"p is above the level {typed(level)}: the model is not rejected. That does not show it to be true."
    return Formula(f"{p} > {tex(level)}", caption)
