"""The step that the tests of tables share: their options for simulation, and running the test."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.significance.calibration import PValue, Sampling, SignificanceTest
from relentgui.maths.significance.decision import Decision, Measure, decide
from relentgui.model.analysis import Context
from relentgui.model.data.datasets import Table
from relentgui.model.options import Switch

Result = TypeVar("Result")

NO_SAMPLE_SIZE: dict[Measure, str] = {
    "proportions": "These are proportions with no sample size",
    "unsized": "These counts are fractional and their sample size is not known",
    "clustered": "These cases were sampled in clusters that this analysis cannot allow for",
}
"""Why a table of each of these measures has no n, as a clause that opens a sentence."""


def simulate_option() -> Switch:
    """One switch for all the tests of a dataset."""
    text = "Draw tables under the model, and show the real law of 2nK over the chi-square curve."
    return Switch("Simulate", help=text, shared="simulate", term="simulated_p")


def require_counts(table: Table) -> None:
    """Refuse a table with no observation."""
    if table.total == 0:
        raise Refusal(f"Every count of {table.name} is 0. Enter at least one observation.")


def p_value_if_chosen(
    table: Table, test: SignificanceTest, context: Context, *, seed: int, may_simulate: bool
) -> PValue | None:
    """The p that `run_test` would give, for a table of models. None without an n, or without a simulation it needs."""
    if not table.has_sample_size:
        return None
    if table.measure == "weights":
        test = test.of_fractional_counts()
    if not may_simulate:
        return test.without_draws()
    return test.calibrate(Sampling(np.random.default_rng(seed), context.progress, context.level))


def run_test(
    table: Table,
    test: SignificanceTest,
    result_with: Callable[[Decision], Result],
    context: Context,
    *,
    seed: int,
    show_draws: bool,
) -> Result:
    """The analysis's result with the test's decision in it. A large table is previewed while its p is simulated."""
    sampling = Sampling(np.random.default_rng(seed), context.progress, context.level)
    decision = decide(
        test,
        table.measure,
        sampling,
        show_draws=show_draws,
        on_pending=lambda pending: context.preview(result_with(pending)),
    )
    return result_with(decision)
