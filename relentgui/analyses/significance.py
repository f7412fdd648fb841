"""The parts that every test shares: its deciding p, its figures, its verdict and its null law."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths import chi_square
from relentgui.maths.calibration import Calibration, Discrepancy, by_chi_square
from relentgui.model.datasets import Table
from relentgui.model.numbers import Number, Unit, format_number, format_p, nats, typed
from relentgui.model.palette import Ink
from relentgui.model.plots import Area, Line, Mark, Plot, Rule, Scale, under
from relentgui.model.report import Block, Note, Value, Values, Verdict

METHOD_NAMES = {
    "exact": "exact",
    "monte-carlo": "Monte Carlo",
    "permutation": "permutation",
    "chi-square": "chi-square",
}


def require_counts(table: Table) -> None:
    if table.total == 0:
        raise Refusal(f"Every count of {table.name} is 0. Enter at least one observation.")


def p_phrase(calibration: Calibration) -> str:
    """`p = 0.115`, or a bound where no simulated draw reached the statistic."""
    return f"p {'≤' if calibration.is_bound else '='} {format_p(calibration.log10_p)}"


@dataclass(frozen=True)
class Outcome:
    """A test of a table at a level. Proportions have no n, and so no `calibration`."""

    table: Table
    found: Discrepancy
    calibration: Calibration | None
    level: float

    @property
    def rejected(self) -> bool:
        return self.calibration is not None and self.calibration.rejects(self.level)

    def verdict(self, rejected: str, kept: str) -> Verdict:
        """Choose between two sentences, each given without its full stop."""
        k = nats(self.found.k)
        if self.calibration is None:
            sentence = (
                "These are proportions with no sample size, so there is no test. They lie ",
                k,
                " from the model.",
            )
            return Verdict(sentence, ("K = ", k))
        p, method = p_phrase(self.calibration), METHOD_NAMES[self.calibration.method]
        sentence_start = rejected if self.rejected else kept
        statistic = format_number(self.found.g2, Unit.STATISTIC)
        n = format_number(self.found.n, Unit.COUNT)
        return Verdict(
            f"{sentence_start} ({method} {p}, level {typed(self.level)}).",
            f"{'Rejected' if self.rejected else 'Not rejected'}, {p}",
            "rejected" if self.rejected else "kept",
            f"{sentence_start}, G²({self.found.df}, N = {n}) = {statistic}, {method} {p}.",
        )

    def figures(self, *extra: Value) -> Values:
        found, calibration = self.found, self.calibration
        k = Value("K", nats(found.k), "The relative entropy of the data with respect to the model.")
        if calibration is None:
            return Values((k, *extra))
        items = [Value("2nK", Number(found.g2, Unit.STATISTIC)), Value("df", Number(found.df, Unit.COUNT))]
        if found.df != found.df_nominal:
            items.append(Value("Textbook df", Number(found.df_nominal, Unit.COUNT)))
        if calibration.method != "chi-square":
            p = format_p(calibration.log10_p)
            if calibration.draws:
                p = f"≤ {p}" if calibration.is_bound else f"{p} ± {calibration.standard_error:.1g}"
            items.append(Value(f"p, {METHOD_NAMES[calibration.method]}", p))
        items += [
            Value("p, chi-square", Number(found.log10_p_chi2, Unit.LOG10_P)),
            Value("Pearson’s χ²", Number(found.pearson, Unit.STATISTIC)),
            k,
            Value("n", Number(found.n, Unit.COUNT)),
        ]
        return Values((*items, *extra))

    def notes(self) -> list[Block]:
        if self.table.measure == "weights":
            return [Note("Some counts are fractional. They are taken as weights, and chi-square gives the p.", True)]
        return []

    def plots(self) -> list[Block]:
        return [null_plot(self.found, self.level)] if self.calibration and self.found.df > 0 else []

    def values(self) -> dict[str, object]:
        found = self.found
        if self.calibration is None:
            return {"k": found.k}
        return {
            "k": found.k,
            "n": found.n,
            "g2": found.g2,
            "df": found.df,
            "df_nominal": found.df_nominal,
            "pearson": found.pearson,
            "log10_p_chi2": found.log10_p_chi2,
            "p": self.calibration.p,
            "log10_p": self.calibration.log10_p,
            "p_method": self.calibration.method,
            "rejected": self.rejected,
        }


def decide(table: Table, found: Discrepancy, calibrate: Callable[[], Calibration], level: float) -> Outcome:
    """Whole counts are calibrated, weights use chi-square, and proportions are not tested."""
    if table.measure == "proportions":
        return Outcome(table, found, None, level)
    return Outcome(table, found, calibrate() if table.measure == "counts" else by_chi_square(found), level)


def null_plot(found: Discrepancy, level: float) -> Plot:
    """The statistic on its chi-square law, with the rejection region."""
    threshold = chi_square.threshold(level, found.df)
    low = max(0.0, found.df - 5 * math.sqrt(2 * found.df))
    high = max(chi_square.threshold(0.001, found.df), 1.1 * threshold - 0.1 * low)
    on_scale = found.g2 <= 2 * high - low
    if on_scale:
        low, high = min(low, found.g2), max(high, 1.05 * found.g2 - 0.05 * low)
    x = np.linspace(low + (high - low) / 150, high, 300)
    tail = np.linspace(threshold, high, 100)
    statistic = f"2nK = {format_number(found.g2, Unit.STATISTIC)}"
    marks: list[Mark] = [
        Area(*under(tail, chi_square.density(tail, found.df)), ink=Ink.REJECT, opacity=0.4, label="Rejection region"),
        Line(x, chi_square.density(x, found.df), ink=Ink.MODEL, label=f"χ² with {found.df:,} df"),
        Rule(x=min(found.g2, high), dash="solid", label=statistic if on_scale else f"{statistic}, off the scale →"),
    ]
    return Plot("If the model were true", Scale("2nK"), Scale("Density"), tuple(marks))
