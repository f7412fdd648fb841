"""Symmetry, quasi-symmetry, marginal homogeneity and quasi-independence of a square table, section 3.4.1."""

import numpy as np

from relentgui.analyses.common.cross_tables import residuals_of
from relentgui.analyses.common.significance import p_value_if_chosen, require_counts, run_test, simulate_option
from relentgui.analyses.common.table_kinds import is_distance_table, is_ordered_both_ways
from relentgui.analyses.flows.flow_direction import rows_option
from relentgui.analyses.flows.square_alignment import Square, align, label_keys, matches_by_label, matches_in_order
from relentgui.analyses.flows.square_table_report import MODELS, TITLES, present
from relentgui.analyses.flows.square_table_result import SquareTableResult, Unconverged
from relentgui.errors import Refusal
from relentgui.maths.arrays import subprogress
from relentgui.maths.flows import square_tests
from relentgui.maths.flows.asymmetry import asymmetric_pairs
from relentgui.maths.flows.square_tables import QuasiSymmetry, off_diagonal, push_and_pull
from relentgui.maths.significance.calibration import Fit, PValue
from relentgui.maths.significance.decision import Decision
from relentgui.model.analysis import Analysis, Context, Relevance
from relentgui.model.data.datasets import Table
from relentgui.model.options import Choice, seed_option
from relentgui.model.options.sample_size import SampleSizeOptions
from relentgui.model.selection import TwoVariables

MOST_CATEGORIES = 2_000

_MOST_PAIRS = 100
_SIMULATE_ALL = 12
"""Up to this many categories, every model's p is simulated where it needs to be, and not only the chosen one's."""


class Options(SampleSizeOptions, prefix="square-table"):
    """The model to test, and the one to test it within."""

    model = Choice("Model", TITLES, help="The model to test. All four are fitted and compared.", term="model")
    within = Choice(
        "Test within",
        {"saturated": "Any table", **TITLES},
        help="A larger model that is taken to hold, for the nested test.",
    )
    rows = rows_option()
    simulate = simulate_option()
    seed = seed_option()


def _requirement(table: Table) -> str | None:
    is_two_way = len(table.axes) == 2 and min(table.values.shape) > 1
    if is_two_way and (matches_by_label(table) or matches_in_order(table)):
        return None
    return "a table with the same categories as rows and as columns"


def _relevance(table: Table) -> Relevance:
    """First for flows, but not for two scales. Distances, and sides that are merely as long, wait to be asked for."""
    if not matches_by_label(table) or is_distance_table(table):
        return Relevance.LOW
    if is_ordered_both_ways(table):
        return Relevance.ORDINARY
    rows, columns = map(set, label_keys(table))
    if len(rows) > 2 and (rows == columns or len(rows & columns) > 9):
        return Relevance.HIGH
    return Relevance.ORDINARY


def compute(table: Table, options: Options, context: Context) -> SquareTableResult | Unconverged:
    """The fits of all four models, and the test of the chosen one."""
    require_counts(table)
    if max(table.values.shape) > MOST_CATEGORIES:
        raise Refusal(f"Square-table models take at most {MOST_CATEGORIES:,} categories. Merge some.")
    model = options.model
    within = options.within if options.within in MODELS else None
    if within:
        _require_nested(model, within)
    square = align(table)
    counts = square.counts
    fits: dict[str, Fit] = {
        key: square_tests.FITS[key](counts, square.included, subprogress(context.progress, index, len(MODELS)))
        for index, key in enumerate(MODELS)
    }
    for key in (model, within):
        if key and not fits[key].converged:
            return Unconverged(key)

    statistics = {key: fit.measure(counts) for key, fit in fits.items() if fit.converged}
    other_p_values = {
        key: _p_value_if_chosen(table, square, key, fits[key], options.seed, context)
        for key in statistics
        if within or key != model
    }
    fitted = fits[model].fitted
    cells = residuals_of(counts, fitted, square.included)
    residuals = np.where(off_diagonal(counts, square.included), cells.pearson, np.nan)
    is_transposed = options.rows == "destinations"
    quasi_symmetry = fits[square_tests.QUASI_SYMMETRY]
    effects = None
    if isinstance(quasi_symmetry, QuasiSymmetry) and quasi_symmetry.converged:
        effects = push_and_pull(counts, quasi_symmetry, is_transposed=is_transposed)
    pairs = asymmetric_pairs(counts.T if is_transposed else counts, square.included, _MOST_PAIRS)

    def result_with(decision: Decision) -> SquareTableResult:
        return SquareTableResult(
            table=table,
            square=square,
            is_transposed=is_transposed,
            model=model,
            within=within,
            fitted=fitted,
            residuals=residuals,
            cells=cells,
            statistics=statistics,
            other_p_values=other_p_values,
            effects=effects,
            pairs=pairs,
            decision=decision,
        )

    larger = (within, fits[within]) if within else None
    test = square_tests.procedure(counts, square.included, model, fits[model], larger)
    return run_test(table, test, result_with, context, seed=options.seed, show_draws=options.simulate)


def _require_nested(model: str, within: str) -> None:
    if (model, within) in square_tests.NESTED:
        return
    if model == within:
        raise Refusal("A model cannot be tested within itself. Choose a larger one.", "within")
    name = MODELS[model].name
    other = MODELS[within].name
    if (within, model) in square_tests.NESTED:
        raise Refusal(f"These are nested the other way round: test {other} within {name}.", "within")
    raise Refusal(
        f"These are not nested: a table can have {name} without {other}, and the reverse. Compare their AIC or BIC.",
        "within",
    )


def _p_value_if_chosen(
    table: Table, square: Square, model: str, fit: Fit, seed: int, context: Context
) -> PValue | None:
    """The p that this model would get if it were chosen, unless that takes a long simulation."""
    test = square_tests.procedure(square.counts, square.included, model, fit)
    return p_value_if_chosen(table, test, context, seed=seed, may_simulate=len(square.counts) <= _SIMULATE_ALL)


ANALYSIS = Analysis(
    title="Square table",
    summary="Are flows symmetric, balanced, or a matter of push and pull?",
    options=Options,
    compute=compute,
    present=present,
    takes=Table,
    selection=TwoVariables,
    relevance_to_cases=Relevance.LOW,
    requirement=_requirement,
    relevance=_relevance,
    examples=("us-migration",),
)
