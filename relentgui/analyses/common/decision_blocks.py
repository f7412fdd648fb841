"""A test's decision as the parts of a report: its verdict, figures, notes, null law, working and named values."""

import math

from relentgui.analyses.common import survey_blocks
from relentgui.analyses.common.null_law import METHOD_NAMES, METHOD_TERMS, null_plot
from relentgui.analyses.common.significance import NO_SAMPLE_SIZE
from relentgui.analyses.common.working import decision_steps, statistic_steps
from relentgui.maths.arrays import Floats
from relentgui.maths.significance.calibration import PValue
from relentgui.maths.significance.decision import Decision
from relentgui.model.numbers import Number, Unit, format_number, format_p, is_below_least_p, nats, p_equals, typed
from relentgui.model.report.blocks import Block, Formula, Note, Report, Section, Value, Values, Verdict, working_section

_MANY_CASES = 100_000
_MANY_DRAWS = 999


def p_phrase(p_value: PValue) -> str:
    """`p = 0.115` or a bound, for a sentence or a list. A bound from few draws is put in words: it would look weak."""
    if _is_coarse_bound(p_value):
        return f"p too small for {p_value.draws:,} draws to measure"
    return _cited_p(p_value)


def _is_coarse_bound(p_value: PValue) -> bool:
    return p_value.is_bound and 0 < p_value.draws < _MANY_DRAWS


def _cited_p(p_value: PValue) -> str:
    if p_value.is_bound and not is_below_least_p(p_value.log10_p):
        return f"p ≤ {format_p(p_value.log10_p)}"
    return p_equals(p_value.log10_p)


def verdict(decision: Decision, *, rejected: str, kept: str, subject: str = "") -> Verdict:
    """One of two sentences, each given without its full stop. `subject` names the model in a list."""
    statistic = decision.statistic
    k = nats(statistic.k)
    if decision.p_value is None:
        sentence = (f"{NO_SAMPLE_SIZE[decision.measure]}, so there is no test, but they lie ", k, " from the model.")
        return Verdict(sentence, ("K = ", k))
    if decision.is_saturated:
        return Verdict("No degree of freedom is left on this table, so there is nothing to test.", "No df left")
    if decision.pending:
        return Verdict(("The data lie ", k, " from the model. Their p is being simulated."), "Simulating…")

    p = p_phrase(decision.p_value)
    method = METHOD_NAMES[decision.p_value.method]
    if decision.is_too_close:
        return too_close_verdict(decision.p_value, decision.level)
    finding = rejected if decision.rejected else kept
    g2 = format_number(statistic.g2, Unit.STATISTIC)
    n = format_number(statistic.n, Unit.COUNT)
    cited = f"G²({statistic.df}, N = {n}) = {g2}"
    if decision.survey is not None:
        f = format_number(decision.survey.f, Unit.STATISTIC)
        cited = f"{survey_blocks.law_name(decision.survey)} = {f}, N = {n}"
    return Verdict(
        sentence=f"{finding} ({method} {p}, level {typed(decision.level)}).",
        brief=_brief(decision, subject, p),
        outcome="rejected" if decision.rejected else "kept",
        citation=f"{finding}, {cited}, {method} {_cited_p(decision.p_value)}.",
    )


def too_close_verdict(p_value: PValue, level: float) -> Verdict:
    """The verdict of any simulated test whose p `is_too_close` to the level."""
    return Verdict(too_close_sentence("The test", p_value, level), f"Too close to call, {p_phrase(p_value)}")


def too_close_sentence(question: str, p_value: PValue, level: float) -> str:
    """That one of a report's questions is too close to call. A level that several tests share is rounded."""
    p = f"{format_p(p_value.log10_p)} ± {p_value.standard_error:.1g}"
    shown_level = typed(float(f"{level:.3g}"))
    return (
        f"{question} is too close to call: after {p_value.draws:,} draws, p = {p} could lie on "
        f"either side of the level {shown_level}."
    )


def _brief(decision: Decision, subject: str, p: str) -> str:
    if not subject:
        return f"Rejected, {p}" if decision.rejected else f"Not rejected, {p}"
    subject = subject[0].upper() + subject[1:]
    return f"{subject} rejected, {p}" if decision.rejected else f"{subject} not rejected, {p}"


def figures(decision: Decision, *extra: Value) -> Values:
    """The four figures that lead, which are 2nK, df, the p that decides and K. Then the others, and the `extra`."""
    statistic = decision.statistic
    p_value = decision.p_value
    k = Value(
        "K", nats(statistic.k), "The relative entropy of the data with respect to the model.", term="relative_entropy"
    )
    if p_value is None and decision.measure != "unsized":
        return Values((k, *extra))
    g2 = Value("2nK", Number(statistic.g2, Unit.STATISTIC), term="g2")
    df = Value("df", Number(statistic.df, Unit.COUNT), term="degrees_of_freedom")
    further = [Value("Pearson’s χ²", Number(statistic.pearson, Unit.STATISTIC), term="pearson")]
    if statistic.df != statistic.df_nominal:
        further.append(Value("Textbook df", Number(statistic.df_nominal, Unit.COUNT), term="textbook_df"))
    n = Value("n", Number(statistic.n, Unit.COUNT), term="sample_size")
    if p_value is None:
        total = Value("Total", Number(statistic.n, Unit.COUNT), "The sum of the counts. It stands for n in 2nK and χ².")
        return Values((k, g2, df, total, *further, *extra))
    if decision.survey is not None:
        corrected = survey_blocks.figures(decision.survey)
        return Values((*corrected[:3], k, *corrected[3:], n, g2, df, *further, *extra))
    deciding, *compared = _p_figures(decision, p_value)
    return Values((g2, df, deciding, k, n, *compared, *further, *extra))


def _p_figures(decision: Decision, p_value: PValue) -> list[Value]:
    """The p that decides, then those that are given for comparison."""
    items = []
    if p_value.method != "chi-square":
        items.append(Value(f"p, {METHOD_NAMES[p_value.method]}", p_figure(p_value), term=METHOD_TERMS[p_value.method]))
    items.append(Value("p, chi-square", Number(decision.statistic.log10_p_chi2, Unit.LOG10_P), term="chi_square_p"))
    if decision.simulated and not p_value.draws:
        caution = "For comparison. It does not decide."
        items.append(Value("p, simulated", p_figure(decision.simulated), caution, term="simulated_p"))
    return items


def p_figure(p_value: PValue) -> str:
    """A p with its simulation error, or as a bound, for a figure or a cell."""
    p = format_p(p_value.log10_p)
    if _is_coarse_bound(p_value):
        return f"beyond all {p_value.draws:,} draws"
    if p_value.is_bound and not is_below_least_p(p_value.log10_p):
        return f"≤ {p}"
    if p_value.draws:
        return f"{p} ± {p_value.standard_error:.1g}"
    return p


def notes(decision: Decision) -> list[Block]:
    """What qualifies the verdict, if anything does."""
    p_value = decision.p_value
    statistic = decision.statistic
    if p_value is None:
        return []
    if decision.survey is not None:
        return survey_blocks.notes(decision.survey)
    if p_value.method == "exact" and p_value.threshold(decision.level) == math.inf:
        text = "With so few observations, no outcome at all could be rejected at this level."
        return [Note(text, warning=True)]
    if p_value.is_stuck:
        text = (
            "Every simulated table lay exactly as far from the model as this one. The table is too sparse for "
            "this test to detect anything. Merge some categories."
        )
        return [Note(text, warning=True)]
    if decision.rejected and statistic.n >= _MANY_CASES and math.isfinite(statistic.g2):
        return [Note("With this many cases nearly every model is rejected. K says how far off this one is.")]
    return []


def plots(decision: Decision) -> list[Block]:
    """The statistic on its null law, where there is a test."""
    if decision.p_value is None or decision.statistic.df == 0:
        return []
    if decision.survey is not None:
        return [survey_blocks.null_plot(decision.survey, decision.level)]
    return [null_plot(decision.statistic, decision.level, decision.p_value, decision.simulated)]


def working(decision: Decision, counts: Floats, fitted: Floats, *fitting: Formula, df: str = "") -> Section:
    """“Show the working”: the formulas of the fit, then 2nK, p and the decision, with these numbers in them.

    `df` is TeX that counts the textbook's degrees of freedom, such as `(4 - 1)(3 - 1)`.
    """
    steps = statistic_steps(counts, fitted, decision.statistic, has_n=decision.p_value is not None)
    return working_from(decision, *fitting, *steps, df=df)


def working_from(decision: Decision, *steps: Formula, df: str = "") -> Section:
    """The working of a test whose `steps` already arrive at 2nK."""
    if decision.p_value is not None and decision.survey is not None:
        steps += tuple(
            survey_blocks.decision_steps(decision.statistic, decision.survey, decision.p_value, decision.level)
        )
    elif decision.p_value is not None and not decision.pending:
        steps += tuple(decision_steps(decision.statistic, decision.p_value, decision.level, df))
    return working_section(steps)


def values(decision: Decision) -> dict[str, object]:
    """The named values that every test gives."""
    statistic = decision.statistic
    p_value = decision.p_value
    if decision.measure == "clustered" and p_value is None:
        return {"k": statistic.k, "rejected": None}
    if p_value is None and decision.measure != "unsized":
        return {"k": statistic.k}
    named: dict[str, object] = {
        "k": statistic.k,
        "n": statistic.n,
        "g2": statistic.g2,
        "df": statistic.df,
        "df_nominal": statistic.df_nominal,
        "pearson": statistic.pearson,
    }
    if p_value is None:
        return named | {"n": None, "total": statistic.n, "p": None, "rejected": None}
    if decision.survey is None:
        named["log10_p_chi2"] = statistic.log10_p_chi2
    else:
        named |= survey_blocks.values(decision.survey)
    named |= {"p": p_value.p, "log10_p": p_value.log10_p, "p_method": p_value.method, "rejected": decision.rejected}
    if p_value.draws:
        named["draws"] = p_value.draws
        named["too_close"] = decision.is_too_close
    if decision.simulated:
        named["p_simulated"] = decision.simulated.p
    return named


def unconverged(model: str) -> Report:
    """The report of a fit that did not converge."""
    sentence = f"The fit of {model} did not converge, so there is no verdict."
    advice = "This happens when counts differ by many powers of ten, or most cells are empty. Merging categories helps."
    return Report((Verdict(sentence, "Did not converge"), Note(advice, warning=True)), {"converged": False})
