"""The steps of “Show the working”: formulas with the user's numbers in them."""

import math
from collections.abc import Sequence

import numpy as np

from relentgui.maths.arrays import Floats, Scalar
from relentgui.maths.significance import chi_square
from relentgui.maths.significance.calibration import Discrepancy, PValue
from relentgui.model.numbers import Unit, format_number, nats, typed
from relentgui.model.report.blocks import Formula

TERMS_SHOWN = 4


def tex(value: Scalar, unit: Unit = Unit.PLAIN) -> str:
    """A number as TeX. Information is in nats."""
    text = format_number(float(value), unit).replace("−", "-").replace(",", "{,}").replace("∞", r"\infty")
    mantissa, _, exponent = text.partition("e")
    return rf"{mantissa} \times 10^{{{int(exponent)}}}" if exponent else text.replace("%", r"\%")


def count(value: Scalar) -> str:
    return tex(value, Unit.COUNT)


def statistic(value: float) -> str:
    return tex(value, Unit.STATISTIC)


def tex_sum(terms: Sequence[str], total: int) -> str:
    """The first terms of a sum of `total` terms."""
    return " + ".join([*terms, *([r"\cdots"] if total > len(terms) else [])]) or "0"


def log_ratio_sum(observed: Floats, model: Floats, unit: Unit = Unit.PLAIN) -> str:
    """The first terms of Σ f ln(f/g), among the cells where f is neither 0 nor equal to g, if there are any."""
    f, g = observed.ravel(), model.ravel()
    cells = np.flatnonzero((f > 0) & (f != g))
    cells = cells if len(cells) and len(f) > TERMS_SHOWN else np.flatnonzero(f > 0)
    shown = cells[np.argsort(g[cells] > 0, kind="stable")[:TERMS_SHOWN]]
    terms = [rf"{tex(f[i], unit)}\,\ln\dfrac{{{tex(f[i], unit)}}}{{{tex(g[i], unit)}}}" for i in shown]
    return tex_sum(terms, len(cells))


def statistic_steps(counts: Floats, fitted: Floats, found: Discrepancy, has_n: bool = True) -> list[Formula]:
    """From observed and fitted counts to 2nK and K."""
    if not has_n:
        terms = log_ratio_sum(counts / found.n, fitted / found.n)
        return [Formula(rf"K = \sum f\,\ln\dfrac{{f}}{{g}} = {terms} = {tex(found.k)}", "Relative entropy, in nats:")]
    terms = log_ratio_sum(counts, fitted, Unit.COUNT)
    return [
        Formula(
            rf"2nK = 2\sum O\,\ln\dfrac{{O}}{{E}} = 2\left({terms}\right) = {statistic(found.g2)}",
            "Compare each observed count O with its fitted count E. An empty cell adds nothing.",
        ),
        Formula(
            rf"K = \dfrac{{{statistic(found.g2)}}}{{2 \times {count(found.n)}}} = {tex(found.k)}\ \mathrm{{nats}}",
            ("So the data lie ", nats(found.k), " from the model."),
        ),
    ]


def decision_steps(found: Discrepancy, calibration: PValue, level: float, df: str = "") -> list[Formula]:
    """From 2nK to the decision. `df` is TeX that counts the textbook's degrees of freedom."""
    counted = f"{df} = " * bool(df) + count(found.df_nominal)
    caption = "The degrees of freedom: the ways in which the data are free to differ from the fit."
    if lost := found.df_nominal - found.df:
        counted = rf"{df or count(found.df_nominal)} {'-' if lost > 0 else '+'} {count(abs(lost))} = {count(found.df)}"
        caption += " Cells that are fitted by 0 change the textbook’s count."
    steps = [Formula(rf"\mathrm{{df}} = {counted}", caption)]
    if found.df == 0 or math.isinf(found.g2):
        refuted = Formula(r"K = \infty \Rightarrow p = 0", "The model gives these data no chance at all.")
        return steps + [refuted] * math.isinf(found.g2)
    law, g2 = rf"\chi^2[{count(found.df)}]", statistic(found.g2)
    threshold = statistic(chi_square.threshold(level, found.df))
    steps.append(
        Formula(
            rf"P\left({law} \geq {g2}\right) = {tex(found.log10_p_chi2, Unit.LOG10_P)}, \qquad "
            rf"P\left({law} \geq {threshold}\right) = {tex(level)}",
            "If the model is true and counts are large, 2nK follows the chi-square law.",
        )
    )
    p = tex(calibration.log10_p, Unit.LOG10_P)
    if calibration.method == "exact" and calibration.null is not None:
        caption = (
            f"Here no approximation is needed. Of the {len(calibration.null):,} possible outcomes, "
            "add the probabilities of those that lie at least as far from the model."
        )
        steps.append(Formula(rf"p = \sum_{{2nK \,\geq\, {g2}}} P(\mathrm{{outcome}}) = {p}", caption))
    elif calibration.draws:
        caption = (
            f"These counts are too sparse for that law. Of {calibration.draws:,} tables drawn under the model, "
            f"{calibration.hits:,} lay at least as far from it."
        )
        steps.append(
            Formula(rf"p = \dfrac{{1 + {count(calibration.hits)}}}{{1 + {count(calibration.draws)}}} = {p}", caption)
        )
    elif calibration.method == "bound":
        caption = (
            "These counts are too sparse for that law, but by (4) no table this far off has a chance above exp(−nK)."
        )
        steps.append(Formula(rf"p \leq (\mathrm{{number\ of\ tables}}) \times e^{{-nK}} = {p}", caption))
    if calibration.rejects(level):
        return [*steps, Formula(rf"{p} \leq {tex(level)}", f"p is at most the level {typed(level)}: reject the model.")]
    caption = f"p is above the level {typed(level)}: the model is not rejected. That does not show it to be true."
    return [*steps, Formula(rf"{p} > {tex(level)}", caption)]
