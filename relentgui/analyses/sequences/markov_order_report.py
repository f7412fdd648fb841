"""The result of a scan for the order of a chain, and its report."""

from dataclasses import dataclass

import numpy as np

from relentgui.analyses.common.decision_blocks import p_figure, p_phrase, too_close_sentence
from relentgui.analyses.common.null_law import METHOD_NAMES
from relentgui.analyses.sequences.wording import unit_name
from relentgui.maths.sequences import order_scan
from relentgui.maths.sequences.markov_order import Criteria
from relentgui.maths.sequences.order_nulls import OrderNull
from relentgui.maths.sequences.order_scan import OrderScan
from relentgui.maths.significance.calibration import PValue
from relentgui.model.data.texts import Symbolic
from relentgui.model.numbers import Number, Unit, typed
from relentgui.model.report.blocks import (
    Block,
    Column,
    Formula,
    Grid,
    Note,
    Report,
    Section,
    Value,
    Values,
    Verdict,
    working_section,
)
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Bars, Line, Plot, Points, Rule, Scale


@dataclass(frozen=True, eq=False)
class MarkovOrder:
    """A text's order scan. `r_max` is the highest order that its length can estimate reliably."""

    text: Symbolic
    scan: OrderScan
    null: OrderNull
    r_max: float
    is_final: bool
    heterogeneity: PValue | None = None
    """The p of one chain for all the individuals, where there are several and the order is known."""

    @property
    def records_differ(self) -> bool | None:
        """Whether the individuals differ, or None where that was not tested."""
        return None if self.heterogeneity is None else self.heterogeneity.rejects(self.scan.level)


def present(result: MarkovOrder) -> Report:
    """The order, what each further symbol adds, and the tests."""
    scan = result.scan
    blocks: list[Block] = [_verdict(result), _figures(result), *_scan_notes(result), _gain_plot(scan)]
    if scan.criteria is not None:
        blocks.append(_entropy_plot(scan.criteria, result.r_max))
    blocks.append(_tests_grid(scan))
    blocks += _method_notes(result)
    if scan.criteria is not None:
        blocks.append(_criteria_grid(scan.criteria))
    blocks.append(_working(scan))
    return Report(tuple(blocks), _named_values(result))


def _order_phrase(scan: OrderScan) -> str:
    return f"at least {scan.order}" if scan.is_lower_bound else str(scan.order)


def _verdict(result: MarkovOrder) -> Verdict:
    scan = result.scan
    name = result.text.name
    order = _order_phrase(scan)
    if not result.is_final:
        sentence = "Shuffling the sequence to calibrate the tests."
        if scan.order > 0:
            sentence += f" So far the order is {order}."
        return Verdict(sentence, "Calibrating…")
    if doubtful := scan.doubtful_step:
        question = f"Whether {name} has order {scan.settled_order} or {doubtful.order}"
        sentence = too_close_sentence(question, scan.p_values[doubtful], scan.corrected_level)
        return Verdict(_with_differences(sentence, result), f"Order {scan.settled_order} or {doubtful.order}")
    if scan.order == 0:
        return Verdict(_with_differences(_no_dependence(result), result), "Order 0", "kept")
    step = scan.steps[scan.order - 1]
    p_value = scan.p_values[step]
    p = f"{METHOD_NAMES[p_value.method]} {p_phrase(p_value)}"
    sentence = f"{name} behaves as a Markov chain of order {order} (against order {step.lower}, {p})."
    citation = (
        f"{name} behaves as a Markov chain of order {order}: order {step.lower} within order {step.order}, "
        f"G²(N = {step.shuffler.windows:,}) = {step.shuffler.g2:,.2f}, {p}."
    )
    return Verdict(_with_differences(sentence, result), f"Order {order}", "neutral", citation)


def _no_dependence(result: MarkovOrder) -> str:
    name = result.text.name
    place = f"in {name}" if result.null.records is None else f"within the records of {name}"
    highest = len(result.scan.steps)
    if result.null.never_repeats:
        unit = unit_name(result.text)
        return f"No {unit} follows itself {place}, and no other dependence on the past shows, up to order {highest}."
    return f"No dependence on the past shows {place}, up to order {highest}."


def _with_differences(sentence: str, result: MarkovOrder) -> str:
    if result.heterogeneity is None or not result.records_differ:
        return sentence
    return f"{sentence} The records differ from one another ({p_phrase(result.heterogeneity)})."


def _figures(result: MarkovOrder) -> Values:
    r_max_help = "½ ln n / ln m. Above it there are too few data to estimate every transition."
    figures = [
        Value("n", Number(result.text.length, Unit.COUNT), term="sample_size"),
        Value("Symbols m", Number(len(result.text.symbols), Unit.COUNT), term="alphabet"),
    ]
    criteria = result.scan.criteria
    if criteria is not None:
        pooled_help = "It takes all the records for one chain, in which any symbol may follow any other."
        figures.append(Value("Order by AIC", Number(criteria.aic_order, Unit.COUNT), pooled_help, term="aic"))
        figures.append(Value("Order by BIC", Number(criteria.bic_order, Unit.COUNT), pooled_help, term="bic"))
    figures.append(Value("r_max", Number(result.r_max), r_max_help, term="reliable_order"))
    if result.heterogeneity is not None:
        alike_help = "The p of one chain, of the order found, for all the records."
        figures.append(Value("p, records alike", p_figure(result.heterogeneity), alike_help, term="p_value"))
    return Values(tuple(figures))


def _scan_notes(result: MarkovOrder) -> list[Note]:
    scan = result.scan
    notes = []
    if result.null.has_short_records:
        scope = "Each record is shuffled apart, so memory counts only if it shows within the records."
        notes.append(Note(scope, is_scope=True))
    if scan.is_cut_short:
        last = len(scan.steps)
        notes.append(
            Note(
                f"The scan ends at order {last}, because the text has more than {order_scan.MOST_SCANNED:,} "
                f"different {last + 2}-grams."
            )
        )
    nested = scan.nested
    if result.is_final and nested is not None:
        p = p_phrase(scan.p_values[nested])
        if scan.is_too_close(nested):
            question = f"Order {nested.lower} within order {nested.order}"
            notes.append(Note(too_close_sentence(question, scan.p_values[nested], scan.level), is_scope=True))
        elif scan.rejects(nested):
            notes.append(Note(f"Order {nested.lower} is rejected within order {nested.order} ({p}).", is_scope=True))
        else:
            notes.append(
                Note(f"Order {nested.lower} is not rejected within order {nested.order} ({p}).", is_scope=True)
            )
    return notes


def _gain_plot(scan: OrderScan) -> Plot:
    orders = np.array([step.order for step in scan.steps])
    gains = np.array([step.tested_relative_entropy for step in scan.steps])
    marks = (
        Bars(orders, gains, 0.6, label="Observed"),
        Points(orders, scan.chance_limits(), "diamond", 11.0, ink=Ink.MODEL, label="Most that chance gives"),
    )
    return Plot("What each earlier symbol adds", Scale("Places back", whole=True), Scale("K", information=True), marks)


def _entropy_plot(criteria: Criteria, r_max: float) -> Plot:
    entropies = criteria.conditional_entropies
    orders = np.arange(len(entropies))
    marks = (Line(orders, entropies), Points(orders, entropies), Rule(x=r_max, ink=Ink.MUTED, label="Reliable order"))
    return Plot(
        "Uncertainty of the next symbol", Scale("Order r", whole=True), Scale("Entropy", information=True), marks
    )


def _names_column(scan: OrderScan) -> Column:
    return Column("Test", [f"{test.lower} within {test.order}" for test in scan.tests])


def _statistic_column(scan: OrderScan) -> Column:
    return Column("2nK", np.array([test.strata.g2 for test in scan.tests]), Unit.STATISTIC, term="g2")


def _tested_columns(scan: OrderScan) -> list[Column]:
    if all(test.shuffler is test.strata for test in scan.tests):
        return []
    meaning = "The statistic that decides. It allows for records that differ, and for repeats that cannot happen."
    return [Column("2nK, adjusted", np.array([test.shuffler.g2 for test in scan.tests]), Unit.STATISTIC, meaning)]


def _df_column(scan: OrderScan) -> Column:
    return Column(
        "df", np.array([float(test.df_nominal) for test in scan.tests]), Unit.COUNT, term="degrees_of_freedom"
    )


def _tests_grid(scan: OrderScan) -> Grid:
    tests = scan.tests
    entropies = np.array([test.conditional_entropy for test in tests])
    p_values = [scan.p_values.get(test) for test in tests]
    columns = (
        _names_column(scan),
        Column(
            "p, permutation",
            [p_figure(p) if p else "…" for p in p_values],
            Unit.LOG10_P,
            figures=True,
            term="permutation_p",
        ),
        *_tested_columns(scan),
        _statistic_column(scan),
        Column("h given r", entropies, Unit.NATS, term="conditional_entropy"),
        Column("Shuffles", np.array([p.draws if p else 0 for p in p_values]), Unit.COUNT),
        _df_column(scan),
        Column("p, equation (30)", np.array([test.nominal_log10_p for test in tests]), Unit.LOG10_P, term="p_value"),
    )
    rejecting = tuple(row for row, test in enumerate(tests) if scan.rejects(test))
    return Grid("Order s within order r", columns, rejecting)


def _uses_chi_square(scan: OrderScan) -> bool:
    return any(p_value.method == "chi-square" for p_value in scan.p_values.values())


def _method_notes(result: MarkovOrder) -> list[Note]:
    scan = result.scan
    rule = (
        "The verdict is the largest r whose permutation test rejects r − 1 within r, at level "
        f"{typed(scan.level)}/{len(scan.steps)}. Equation (30) gives every possible transition a df, "
        "so on sparse counts it misses dependence that is there."
    )
    notes = [Note(rule)]
    if _uses_chi_square(scan):
        too_large = "Some counts are too large to shuffle. Their p is chi-square on the df of the cells seen."
        notes.append(Note(too_large, warning=True))
    if result.null.never_repeats:
        notes.append(Note("No symbol follows itself, so the shuffles against order 0 make no repeats either."))
    if result.null.is_sampled or any(test.shuffler.is_sampled for test in scan.tests):
        notes.append(Note("The sequence is long, so the shuffling takes a random part of it."))
    return notes


def _criteria_grid(criteria: Criteria) -> Grid:
    columns = (
        Column("Order", [str(order) for order in range(len(criteria.aic))], term="markov_order"),
        Column("Parameters", criteria.parameters, Unit.COUNT),
        Column("−2 ln L", criteria.deviance, Unit.STATISTIC),
        Column("AIC above the least", criteria.aic - criteria.aic.min(), Unit.STATISTIC),
        Column("BIC above the least", criteria.bic - criteria.bic.min(), Unit.STATISTIC),
    )
    return Grid("Information criteria", columns, tuple(sorted({criteria.aic_order, criteria.bic_order})))


def _working(scan: OrderScan) -> Section:
    tests = scan.tests
    columns = (
        _names_column(scan),
        Column("Windows n", np.array([test.windows for test in tests]), Unit.COUNT),
        _statistic_column(scan),
        _df_column(scan),
        Column(
            "Threshold",
            np.array([test.nominal_threshold(scan.level) for test in tests]),
            Unit.STATISTIC,
            term="critical_value",
        ),
        Column("df of the cells seen", np.array([test.strata.df for test in tests]), Unit.COUNT),
    )
    blocks = (
        Formula(r"2n\,[h_{s+1}-h_{r+1}] \geq \chi^2_{1-\alpha}[(m-1)(m^r-m^s)]", "Equation (30) rejects s within r."),
        Grid(f"Equation (30) at level {typed(scan.level)}", columns),
        Note(
            "The permutation test takes the windows of r + 1 symbols. Among those that share the s latest of context, "
            "it shuffles the final symbol, within each record. "
            "Shuffling stops when more could hardly change the verdict."
        ),
    )
    return working_section(blocks)


def _named_values(result: MarkovOrder) -> dict[str, object]:
    scan = result.scan
    values: dict[str, object] = {"r_max": result.r_max}
    if scan.criteria is not None:
        values["aic"] = scan.criteria.aic
        values["bic"] = scan.criteria.bic
        values["aic_order"] = scan.criteria.aic_order
        values["bic_order"] = scan.criteria.bic_order
    if not result.is_final:
        return values
    values |= {
        "order": scan.order,
        "too_close": scan.doubtful_step is not None,
        "never_repeats": result.null.never_repeats,
        "records_differ": result.records_differ,
        "at_least": scan.is_lower_bound,
        "g2": [step.strata.g2 for step in scan.steps],
        "df": [step.strata.df for step in scan.steps],
        "df_nominal": [step.df_nominal for step in scan.steps],
        "log10_p_chi2": [step.nominal_log10_p for step in scan.steps],
        "p": [scan.p_values[step].p for step in scan.steps],
        "draws": [scan.p_values[step].draws for step in scan.steps],
        "p_method": "chi-square" if _uses_chi_square(scan) else "permutation",
    }
    if scan.nested is not None:
        values["nested_g2"] = scan.nested.strata.g2
        values["nested_df_nominal"] = scan.nested.df_nominal
        values["nested_p"] = scan.p_values[scan.nested].p
    return values
