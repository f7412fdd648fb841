"""The parts that every test shares: its deciding p, its figures, its verdict, its null law and its working."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from relentgui.analyses.null_law import METHOD_NAMES, null_plot
from relentgui.analyses.working import decision_steps, statistic_steps
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.maths.calibration import LARGE, Calibration, Discrepancy, Procedure, Sampling, by_chi_square
from relentgui.model.analysis import Context
from relentgui.model.datasets import Table
from relentgui.model.numbers import Number, Unit, format_number, format_p, nats, typed
from relentgui.model.options import Switch
from relentgui.model.report import Block, Formula, Note, Report, Section, Value, Values, Verdict

__all__ = [
    "METHOD_NAMES",
    "Outcome",
    "conclude",
    "decide",
    "p_phrase",
    "require_counts",
    "simulate_option",
    "unconverged",
]

_MANY_CASES = 100_000


def simulate_option() -> Switch:
    """One switch for all the tests of a dataset."""
    text = "Draw tables under the model, and show the real law of 2nK over the chi-square curve."
    return Switch("Simulate", help=text, shared="simulate")


def require_counts(table: Table) -> None:
    if table.total == 0:
        raise Refusal(f"Every count of {table.name} is 0. Enter at least one observation.")


def p_phrase(calibration: Calibration) -> str:
    """`p = 0.115`, or a bound where no simulated draw reached the statistic."""
    return f"p {'≤' if calibration.is_bound else '='} {format_p(calibration.log10_p)}"


@dataclass(frozen=True)
class Outcome:
    """A test of a table at a level. Proportions have no n, and so no `calibration`.

    `simulated` holds the draws that Simulate asked for. A `pending` outcome is shown while its p is simulated.
    """

    table: Table
    found: Discrepancy
    calibration: Calibration | None
    level: float
    simulated: Calibration | None = None
    pending: bool = False

    @property
    def rejected(self) -> bool:
        return self.calibration is not None and not self.pending and self.calibration.rejects(self.level)

    @property
    def is_saturated(self) -> bool:
        return self.found.df == 0 and math.isfinite(self.found.g2)

    def verdict(self, rejected: str, kept: str, subject: str = "") -> Verdict:
        """Choose between two sentences, each given without its full stop. `subject` names the model in a list."""
        k = nats(self.found.k)
        if self.calibration is None:
            sentence = (
                "These are proportions with no sample size, so there is no test. They lie ",
                k,
                " from the model.",
            )
            return Verdict(sentence, ("K = ", k))
        if self.is_saturated:
            return Verdict("No degree of freedom is left on this table, so there is nothing to test.", "No df left")
        if self.pending:
            return Verdict(("The data lie ", k, " from the model. Their p is being simulated."), "Simulating…")
        p, method = p_phrase(self.calibration), METHOD_NAMES[self.calibration.method]
        sentence_start = rejected if self.rejected else kept
        statistic = format_number(self.found.g2, Unit.STATISTIC)
        n = format_number(self.found.n, Unit.COUNT)
        brief = f"{subject} {'rejected' if self.rejected else 'not rejected'}, {p}".strip()
        return Verdict(
            f"{sentence_start} ({method} {p}, level {typed(self.level)}).",
            brief[0].upper() + brief[1:],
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
            items.append(Value(f"p, {METHOD_NAMES[calibration.method]}", _with_error(calibration)))
        if self.simulated and not calibration.draws:
            items.append(Value("p, simulated", _with_error(self.simulated), "For comparison. It does not decide."))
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
        if (
            self.calibration
            and self.calibration.method == "exact"
            and self.calibration.threshold(self.level) == math.inf
        ):
            return [Note("With so few observations, no outcome at all could be rejected at this level.", True)]
        if self.calibration and self.calibration.is_stuck:
            text = (
                "Every simulated table lay exactly as far from the model as this one. The table is too sparse for "
                "this test to detect anything. Merge some categories."
            )
            return [Note(text, True)]
        if self.rejected and self.found.n >= _MANY_CASES and math.isfinite(self.found.g2):
            return [Note("With this many cases nearly every model is rejected. K says how far off this one is.")]
        return []

    def plots(self) -> list[Block]:
        if self.calibration is None or self.found.df == 0:
            return []
        return [null_plot(self.found, self.level, self.calibration, self.simulated)]

    def working(self, counts: Floats, fitted: Floats, *fitting: Formula, df: str = "") -> Section:
        """“Show the working”: the formulas of the fit, then 2nK, p and the decision, with these numbers in them.

        `df` is TeX that counts the textbook's degrees of freedom, such as `(4 - 1)(3 - 1)`.
        """
        return self.working_from(*fitting, *statistic_steps(counts, fitted, self.found, bool(self.calibration)), df=df)

    def working_from(self, *steps: Formula, df: str = "") -> Section:
        """The working of a test whose `steps` already arrive at 2nK."""
        if self.calibration and not self.pending:
            steps += tuple(decision_steps(self.found, self.calibration, self.level, df))
        return Section("Show the working", steps)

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
        } | ({"p_simulated": self.simulated.p} if self.simulated else {})


def _with_error(calibration: Calibration) -> str:
    p = format_p(calibration.log10_p)
    if calibration.is_bound:
        return f"≤ {p}"
    return f"{p} ± {calibration.standard_error:.1g}" if calibration.draws else p


def decide(
    table: Table,
    found: Discrepancy,
    calibrate: Callable[[], Calibration],
    level: float,
    simulate: Callable[[], Calibration] | None = None,
) -> Outcome:
    """Whole counts are calibrated, weights use chi-square, and proportions are not tested.

    Give `simulate` when Simulate is on. Its draws are shown, and never change the verdict.
    """
    if table.measure == "proportions":
        return Outcome(table, found, None, level)
    if table.measure == "weights":
        return Outcome(table, found, by_chi_square(found), level)
    calibration = calibrate()
    if simulate is None or found.df == 0:
        return Outcome(table, found, calibration, level)
    return Outcome(table, found, calibration, level, calibration if calibration.draws else simulate())


def conclude(
    table: Table, procedure: Procedure, report: Callable[[Outcome], Report], seed: int, simulate: bool, context: Context
) -> Report:
    """Run a test and report it. The fit of a large table is shown first, while its p is simulated."""
    found, sampling = procedure.found, Sampling(np.random.default_rng(seed), context.progress, context.level)

    def draw() -> Calibration:
        if procedure.cells >= LARGE:
            context.preview(report(Outcome(table, found, by_chi_square(found), context.level, pending=True)))
        return procedure.simulate(sampling)

    return report(
        decide(table, found, lambda: procedure.without_draws() or draw(), context.level, draw if simulate else None)
    )


def unconverged(model: str) -> Report:
    sentence = f"The fit of {model} did not converge, so there is no verdict."
    advice = "This happens when counts differ by many powers of ten, or most cells are empty. Merging categories helps."
    return Report((Verdict(sentence, "Did not converge"), Note(advice, True)), {"converged": False})
