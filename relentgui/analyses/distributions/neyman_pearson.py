"""The test between two simple hypotheses, section 3.3: both errors, their rates, and the n that they need."""

import math
from dataclasses import dataclass

import numpy as np

from relentgui.analyses.common.one_way import model_points, needs_one_way, on_included
from relentgui.analyses.common.working import count, tex
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, Progress, subprogress
from relentgui.maths.distributions import neyman_pearson
from relentgui.maths.distributions.neyman_pearson import MOST_N, Errors, Law
from relentgui.maths.information import chernoff
from relentgui.maths.information.divergence import relative_entropy
from relentgui.model.analysis import Analysis, Context, Relevance, unsplit
from relentgui.model.data.datasets import Table
from relentgui.model.numbers import Number, Unit, format_number, format_p, nats, typed
from relentgui.model.options import IntegerOption, OptionSet, RealOption, model_option, rival_option, seed_option
from relentgui.model.report.blocks import Block, Column, Formula, Grid, Note, Report, Section, Value, Values, Verdict
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Bars, Line, Mark, Plot, Points, Rule, Scale

MOST_RATIOS = 2_000
"""The most categories with different likelihood ratios."""

_LN10 = math.log(10)


class Options(OptionSet, prefix="neyman-pearson"):
    null = model_option("Model (the null)")
    alternative = rival_option("Rival (the alternative)")
    tau = RealOption[float | None](
        "Threshold τ",
        None,
        -1e4,
        1e4,
        help="In nats. The model is rejected when K(f‖model) − K(f‖rival) reaches it. 0 treats both alike.",
        blank="set by the level",
    )
    n = IntegerOption[int | None](
        "Sample size", None, 1, MOST_N, help="The n at which the errors are found.", blank="the data’s, or 100"
    )
    alpha = RealOption[float | None](
        "Wanted α", None, 1e-12, 0.5, help="The first error, for the n that is needed.", blank="the level"
    )
    beta = RealOption[float]("Wanted β", 0.2, 1e-12, 0.5, help="The second error, for the n that is needed.")
    seed = seed_option()


@dataclass(frozen=True, eq=False)
class _Contest:
    """The two hypotheses and the rule. With no `tau`, the threshold follows the level at each n."""

    null: Floats
    alternative: Floats
    tau: float | None
    level: float
    seed: int

    def solve(self, n: int) -> tuple[Law, Errors]:
        law = neyman_pearson.law(self.null, self.alternative, n, np.random.default_rng(self.seed), self.tau)
        return law, law.at_level(self.level) if self.tau is None else law.at(self.tau)


def _contest(table: Table | None, options: Options, level: float) -> _Contest:
    null, alternative = on_included(options.null, table, "null"), on_included(options.alternative, table, "alternative")
    if len(null) != len(alternative):
        raise Refusal(
            f"The model has {len(null)} categories and the rival {len(alternative)}. Give them as many.", "alternative"
        )
    if np.allclose(null, alternative, rtol=1e-9, atol=0):
        raise Refusal("The rival is the same as the model. Change one of them.", "alternative")
    if len(neyman_pearson.merged(null, alternative)[0]) > MOST_RATIOS:
        raise Refusal(f"The two may differ in at most {MOST_RATIOS:,} ratios. Merge some categories.", "alternative")
    return _Contest(null, alternative, options.tau, level, options.seed)


def run(table: Table | None, options: Options, context: Context) -> Report:
    contest = _contest(table, options, context.level)
    null, alternative = contest.null, contest.alternative
    own_n = round(table.total) if table and table.measure != "proportions" else 0
    if own_n > MOST_N:
        raise Refusal("The errors can be found for at most 10¹² observations.")
    n = options.n or own_n or 100
    law, errors = contest.solve(n)
    rates, best = chernoff.error_rates(null, alternative, errors.tau), chernoff.chernoff(null, alternative)
    mu = chernoff.mu_at(null, alternative, errors.tau) if best.point is not None else None
    wanted = options.alpha or context.level
    needed = neyman_pearson.sample_size(
        null, alternative, wanted, options.beta, options.seed, subprogress(context.progress, 0, 2)
    )
    values: dict[str, object] = {
        "n": n,
        "tau": errors.tau,
        "alpha": math.exp(errors.log_alpha),
        "beta": math.exp(errors.log_beta),
        "log10_alpha": errors.log_alpha / _LN10,
        "log10_beta": errors.log_beta / _LN10,
        "alpha_rate": rates[0],
        "beta_rate": rates[1],
        "mu": mu,
        "chernoff": best.information,
        "method": "importance-sampling" if law.draws else "exact",
        "n_needed": needed and needed[0],
    }
    alpha, beta = (format_p(log / _LN10) for log in (errors.log_alpha, errors.log_beta))
    both = (
        f"at n = {n:,} the test wrongly rejects the model with probability α = {alpha}, and wrongly keeps it with β "
        f"= {beta}."
    )
    verdict, seen = Verdict(f"A{both[1:]}", f"α = {alpha}, β = {beta}"), None
    notes: list[Block] = [_difference(table, contest)]
    if table and own_n:
        seen = neyman_pearson.statistic(table.counts, null, alternative)
        tau = errors.tau if n == own_n or contest.tau is not None else contest.solve(own_n)[1].tau
        rejected = seen is None or seen >= neyman_pearson.lowered(tau)
        choice = (
            "refute both hypotheses"
            if seen is None
            else "reject the model for the rival"
            if rejected
            else "do not reject the model for the rival"
        )
        brief = f"{'Both refuted' if seen is None else 'Rival chosen' if rejected else 'Model kept'}, {verdict.brief}"
        verdict = Verdict(f"The data {choice}. A{both[1:]}", brief, "rejected" if rejected else "kept")
        values |= {"statistic": seen, "rejected": rejected}
        if n != own_n:
            notes.append(Note((f"The decision is made at the data’s own n = {own_n:,}, with τ = ", nats(tau), ".")))
    if law.draws:
        notes.append(
            Note(
                f"There are too many outcomes to list, so α and β come from {law.draws:,} samples of f(μ), "
                "weighted by importance."
            )
        )
    size = "over 10¹²" if needed is None else f"{'' if needed[1] else 'about '}{needed[0]:,}"
    figures = (
        Value("α", alpha + _margin(errors.alpha_error), "The chance of rejecting the model when it is true."),
        Value("β", beta + _margin(errors.beta_error), "The chance of keeping the model when the rival is true."),
        Value("Power", Number(-math.expm1(errors.log_beta), Unit.SHARE), "1 − β."),
        Value("Threshold τ", nats(errors.tau)),
        *(
            [Value("Data", nats(seen), "K(f‖model) − K(f‖rival), which is compared with τ.")]
            if seen is not None
            else []
        ),
        Value("Chernoff information", nats(best.information), "The best rate at which both errors can fall."),
        Value(f"n for α ≤ {typed(wanted)}, β ≤ {typed(options.beta)}", size),
    )
    rate_columns = (
        Column("Error", ("α", "β")),
        Column(
            "Sampled" if law.draws else "Exact", np.array([errors.log_alpha, errors.log_beta]) / _LN10, Unit.LOG10_P
        ),
        Column("Rate K", np.array(rates), Unit.NATS),
        Column("exp(−nK)", -n * np.array(rates) / _LN10, Unit.LOG10_P),
    )
    path_plot, path_grid = _path(table, contest, mu)
    if mu is not None:
        values["boundary_point"] = chernoff.multiplicative_mixture(null, alternative, mu)
    sizes_plot, sizes_grid = _against_n(contest, n, rates, subprogress(context.progress, 1, 2))
    blocks = (
        verdict,
        Values(figures),
        *notes,
        _laws(law, errors.tau, seen if n == own_n else None),
        _roc(law, errors),
        sizes_plot,
        path_plot,
        Grid("Errors and their rates", rate_columns),
        path_grid,
        sizes_grid,
        _working(table if own_n else None, contest, law, errors, rates, mu),
    )
    return Report(blocks, values)


def _labels(table: Table | None, contest: _Contest) -> tuple[str, ...]:
    return table.cell_labels if table else tuple(str(place + 1) for place in range(len(contest.null)))


def _difference(table: Table | None, contest: _Contest) -> Note:
    """Says what the rival is, which matters most when it is still the default."""
    place = int(np.argmax(contest.alternative - contest.null))
    own, rival = (format_number(float(each[place])) for each in (contest.null, contest.alternative))
    label = _labels(table, contest)[place]
    return Note(f"The rival favours “{label}” most: it gives it the probability {rival}, and the model {own}.")


def _margin(relative_error: float) -> str:
    return f" ± {relative_error:.1%}" if relative_error else ""


def _laws(law: Law, tau: float, seen: float | None) -> Plot:
    """The statistic under each hypothesis. Few values get a bar each, and many are gathered into classes."""
    weights = np.exp(np.stack([law.log_null, law.log_alternative]))
    shown = np.isfinite(law.values) & (weights > 1e-4 * weights[:, 1:-1].max(axis=1, keepdims=True, initial=0)).any(
        axis=0
    )
    places, heights = law.values[shown], weights[:, shown]
    width = float(np.ptp(places)) / (len(places) - 1) if len(places) > 1 else 0.1
    if len(places) > 150 or (len(places) > 1 and np.diff(places).min() < 0.5 * width):
        edges = np.linspace(places[0], places[-1], 61)
        heights = np.stack([np.histogram(places, edges, weights=row)[0] for row in heights])
        places, width = (edges[1:] + edges[:-1]) / 2, float(edges[1] - edges[0])
    marks: list[Mark] = [
        Bars(places, heights[0], 0.9 * width, ink=Ink.MODEL, opacity=0.6, label="If the model is true"),
        Bars(places, heights[1], 0.9 * width, ink=Ink.RIVAL, opacity=0.6, label="If the rival is"),
        Rule(x=tau, ink=Ink.REJECT, label="τ: reject to its right"),
    ]
    if seen is not None and math.isfinite(seen):
        marks.append(Rule(x=seen, dash="solid", label="Data"))
    return Plot("The statistic", Scale("K(f‖model) − K(f‖rival)", information=True), Scale("Probability"), tuple(marks))


def _roc(law: Law, errors: Errors) -> Plot:
    alphas, powers = np.exp(law.log_alphas), -np.expm1(law.log_betas)
    corners = np.unique(np.round(150 * (alphas + powers)), return_index=True)[1]
    own = np.array([math.exp(errors.log_alpha)]), np.array([-math.expm1(errors.log_beta)])
    marks = (
        Line(np.arange(2.0), np.arange(2.0), "dotted", 1.0, ink=Ink.MUTED, label="Guessing"),
        Line(np.r_[0, alphas[corners], 1], np.r_[0, powers[corners], 1], ink=Ink.FIT, label="Every threshold"),
        Points(*own, size=11.0, ink=Ink.REJECT, label="This test"),
    )
    return Plot("ROC curve", Scale("α", limits=(-0.03, 1.03)), Scale("Power, 1 − β", limits=(-0.03, 1.05)), marks)


def _against_n(contest: _Contest, n: int, rates: tuple[float, float], progress: Progress) -> tuple[Plot, Grid]:
    """At a fixed level α does not fall, and β falls at Stein's rate K(model‖rival)."""
    sizes, found = np.unique(np.ceil(np.arange(1, 13) / 6 * max(n, 6))), []
    for place, size in enumerate(sizes):
        progress(place / len(sizes))
        rng = np.random.default_rng(contest.seed)
        found.append(
            neyman_pearson.errors(contest.null, contest.alternative, int(size), contest.tau, contest.level, rng)
        )
    alphas, betas = np.array([(each.log_alpha, each.log_beta) for each in found]).T / _LN10
    if contest.tau is None:
        rates = 0.0, relative_entropy(contest.null, contest.alternative)
    marks: list[Mark] = [Rule(x=float(n), ink=Ink.MUTED, dash="dotted")]
    for name, logs, rate, ink in (("α", alphas, rates[0], Ink.MODEL), ("β", betas, rates[1], Ink.RIVAL)):
        marks += [
            Line(sizes, logs, ink=ink),
            Points(sizes, logs, "circle" if name == "α" else "square", 6.0, ink=ink, label=name),
        ]
        if 0 < rate < math.inf:
            label = f"{'Stein’s rate' if contest.tau is None else 'Rate'} of {name}"
            marks.append(Line(sizes, -sizes * rate / _LN10, "dashed", 1.5, ink=ink, label=label))
    columns = Column("n", sizes, Unit.COUNT), Column("α", alphas, Unit.LOG10_P), Column("β", betas, Unit.LOG10_P)
    title = f"Errors against n, at this {'level' if contest.tau is None else 'threshold'}"
    return Plot(title, Scale("n", whole=True), Scale("log₁₀ of the error"), tuple(marks)), Grid(
        "Errors against n", columns
    )


def _path(table: Table | None, contest: _Contest, mu: float | None) -> tuple[Plot, Grid]:
    null, alternative = contest.null, contest.alternative
    labels = _labels(table, contest)
    variable = table.axes[0].name if table else "Category"
    marks = [model_points(null, "Model"), model_points(alternative, "Rival", Ink.RIVAL, "square")]
    columns = [Column(variable, labels), Column("Model", null), Column("Rival", alternative)]
    if mu is not None:
        point = chernoff.multiplicative_mixture(null, alternative, mu)
        marks.append(model_points(point, "f(μ)", Ink.FIT, "triangle"))
        columns.append(Column(f"f(μ), μ = {mu:.4g}", point))
    if table and table.total:
        marks.insert(0, Bars(np.arange(len(null)), table.counts / table.total, label="Data", opacity=0.5))
        columns.append(Column("Data", table.counts / table.total))
    plot = Plot(
        "f(μ): the likeliest data to cause an error", Scale(variable, categories=labels), Scale("Share"), tuple(marks)
    )
    return plot, Grid("Distributions", tuple(columns))


def _working(
    table: Table | None, contest: _Contest, law: Law, errors: Errors, rates: tuple[float, float], mu: float | None
) -> Section:
    rule = (
        "Its threshold is the one given."
        if contest.tau is not None
        else f"τ is set so that α is at most the level {typed(contest.level)}."
    )
    steps = [
        Formula(
            rf"T = K(f\,\Vert\,f^0) - K(f\,\Vert\,f^1) \geq \tau = {tex(errors.tau)}",
            f"The best test rejects the model f⁰ for the rival f¹ by this rule (11), in nats. {rule}",
        )
    ]
    if table and (seen := neyman_pearson.statistic(table.counts, contest.null, contest.alternative)) is not None:
        both = (tex(relative_entropy(table.counts / table.total, each)) for each in (contest.null, contest.alternative))
        steps.append(Formula(f"T = {' - '.join(both)} = {tex(seen)}", "For these data:"))
    alpha, beta = (tex(log / _LN10, Unit.LOG10_P) for log in (errors.log_alpha, errors.log_beta))
    how = "Weigh the samples" if law.draws else "Add the probabilities of all outcomes"
    steps.append(
        Formula(
            rf"\alpha = P(T \geq \tau \mid f^0) = {alpha}, \qquad \beta = P(T < \tau \mid f^1) = {beta}",
            f"{how} on each side of τ, for n = {law.n:,}.",
        )
    )
    if mu is not None:
        bounds = [
            rf"\{name} \leq e^{{-{count(law.n)} \times {tex(rate)}}} = {tex(-law.n * rate / _LN10, Unit.LOG10_P)}"
            for name, rate in zip(("alpha", "beta"), rates, strict=True)
        ]
        steps += [
            Formula(
                rf"f(\mu) \propto (f^0)^\mu\,(f^1)^{{1 - \mu}}, \qquad \mu = {tex(mu)}",
                "The point of the boundary T = τ that is closest to both (12).",
            ),
            Formula(
                r", \qquad ".join(bounds),
                "Its relative entropies to the two are the rates (10). They give the exponent of each error, "
                "not its size.",
            ),
        ]
    return Section("Show the working", tuple(steps))


ANALYSIS = Analysis(
    title="Model against rival",
    summary="Which of two models, and with what errors? The Neyman-Pearson test.",
    options=Options,
    compute=run,
    present=unsplit,
    takes=Table,
    requirement=needs_one_way,
    relevance=lambda table: Relevance(-(table.values.size > 200)),
    standalone=True,
    examples=("three-colours",),
)
