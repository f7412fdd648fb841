"""The report of the test between two simple hypotheses."""

import math

import numpy as np

from relentgui.analyses.common.working import count, information, tex
from relentgui.analyses.distributions import neyman_pearson_plots
from relentgui.analyses.distributions.neyman_pearson_result import Boundary, ErrorsBySize, TwoHypotheses
from relentgui.analyses.distributions.neyman_pearson_verdict import verdict
from relentgui.maths.distributions.neyman_pearson import SampleSize
from relentgui.model.numbers import Number, Unit, format_number, format_probability, nats, typed, without_noise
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
    working_section,
)
from relentgui.model.report.paper import with_hint
from relentgui.model.report.plots import Plot
from relentgui.model.units import follow_unit

_LN10 = math.log(10)


def present(result: TwoHypotheses) -> Report:
    """The report of the test's two errors, and of its decision if there are data."""
    blocks: tuple[Block, ...] = (
        verdict(result),
        _figures(result),
        *_notes(result),
        *_plots(result),
        _rates_grid(result),
        _distributions_grid(result),
        _sizes_grid(result.by_size),
        _working(result),
    )
    return Report(blocks, _values(result))


def _plots(result: TwoHypotheses) -> list[Plot]:
    """Where neither hypothesis fits, the data lead, since the law of the statistic assumes that one does."""
    of_errors = [
        neyman_pearson_plots.statistic_plot(result),
        neyman_pearson_plots.roc_plot(result),
        neyman_pearson_plots.sizes_plot(result),
    ]
    distributions = neyman_pearson_plots.distributions_plot(result)
    if result.observation is not None and result.observation.choice == "neither":
        return [distributions, *of_errors]
    return [*of_errors, distributions]


def _probability(log_probability: float, relative_error: float = 0.0) -> str:
    text = format_probability(log_probability / _LN10)
    if relative_error:
        return f"{text} ± {relative_error:.1%}"
    return text


def _sample_size(needed: SampleSize | None) -> str:
    if needed is None:
        return "over 10¹²"
    if needed.is_exact:
        return f"{needed.n:,}"
    return f"about {needed.n:,}"


def _figures(result: TwoHypotheses) -> Values:
    errors = result.errors
    alpha = _probability(errors.log_alpha, errors.alpha_error)
    beta = _probability(errors.log_beta, errors.beta_error)
    figures = [
        Value("α", alpha, "The chance of rejecting the model when it is true.", term="error_of_the_first_kind"),
        Value("β", beta, "The chance of keeping the model when the rival is true.", term="error_of_the_second_kind"),
        Value("Threshold τ", nats(errors.tau), term="neyman_pearson_test"),
    ]
    observation = result.observation
    if observation is not None and observation.statistic is not None:
        figures.append(
            Value(
                "Data", nats(observation.statistic), "K(f‖model) − K(f‖rival), which is compared with τ.", term="data"
            )
        )
    figures += [
        Value("Power", Number(errors.power, Unit.SHARE), "1 − β."),
        Value(
            "Chernoff information",
            nats(result.chernoff_information),
            "The best rate at which both errors can fall.",
            term="chernoff_information",
        ),
        Value(f"n for α ≤ {typed(result.wanted_alpha)}, β ≤ {typed(result.wanted_beta)}", _sample_size(result.needed)),
    ]
    return Values(tuple(figures))


def _notes(result: TwoHypotheses) -> list[Note]:
    notes = [_rival_note(result)]
    observation = result.observation
    if observation is not None and observation.n != result.law.n:
        words = (f"The decision is made at the data’s own n = {observation.n:,}, with τ = ", nats(observation.tau), ".")
        notes.append(Note(words, is_scope=True))
    if observation is not None and observation.misfit is not None:
        notes.append(Note(f"Goodness of fit rejects each of the two, at the level {observation.misfit.level:.3g}."))
    if result.law.draws:
        text = (
            f"There are too many outcomes to list, so α and β come from {result.law.draws:,} samples of f(μ), "
            "weighted by importance."
        )
        notes.append(Note(text))
    return notes


def _rival_note(result: TwoHypotheses) -> Note:
    """What the rival is, which matters most when it is still the default."""
    design = result.design
    category = int(np.argmax(design.alternative - design.null))
    label = result.labels[category]
    rival = format_number(float(design.alternative[category]))
    model = format_number(float(design.null[category]))
    text = f"The rival favours “{label}” most: it gives it the probability {rival}, and the model {model}."
    if result.lacks_rival:
        return Note(with_hint(text, "Type your own under Rival, or take this one from Presets."), is_scope=True)
    return Note(text)


def _rates_grid(result: TwoHypotheses) -> Grid:
    logs = np.array([result.errors.log_alpha, result.errors.log_beta])
    rates = np.array([result.alpha_rate, result.beta_rate])
    columns = (
        Column("Error", ("α", "β")),
        Column("Sampled" if result.law.draws else "Exact", logs / _LN10, Unit.LOG10_PROBABILITY),
        Column("Rate K", rates, Unit.NATS, term="sanov_theorem"),
        Column(follow_unit("exp(−nK)"), -result.law.n * rates / _LN10, Unit.LOG10_PROBABILITY, term="sanov_theorem"),
    )
    return Grid("Errors and their rates", columns)


def _distributions_grid(result: TwoHypotheses) -> Grid:
    columns = [
        Column(result.variable, result.labels),
        Column("Model", result.design.null, term="model"),
        Column("Rival", result.design.alternative, term="rival"),
    ]
    if result.boundary is not None:
        columns.append(Column(f"f(μ), μ = {result.boundary.mu:.4g}", result.boundary.point))
    if result.data is not None:
        columns.append(Column("Data", result.data, term="data"))
    return Grid("Distributions", tuple(columns))


def _sizes_grid(by_size: ErrorsBySize) -> Grid:
    columns = (
        Column("n", by_size.sizes, Unit.COUNT, term="sample_size"),
        Column("α", by_size.log_alphas / _LN10, Unit.LOG10_PROBABILITY, term="error_of_the_first_kind"),
        Column("β", by_size.log_betas / _LN10, Unit.LOG10_PROBABILITY, term="error_of_the_second_kind"),
    )
    return Grid("Errors against n", columns)


def _working(result: TwoHypotheses) -> Section:
    steps = [_rule_step(result)]
    observation = result.observation
    if observation is not None and observation.statistic is not None:
        difference = f"{information(observation.k_from_null)} - {information(observation.k_from_alternative)}"
        steps.append(Formula(f"T = {difference} = {information(observation.statistic)}", "For these data:"))
    steps.append(_errors_step(result))
    if result.boundary is not None:
        steps += _rate_steps(result, result.boundary)
    return working_section(tuple(steps))


def _rule_step(result: TwoHypotheses) -> Formula:
    if result.design.tau is None:
        threshold = f"τ is set so that α is at most the level {typed(result.design.level)}."
    else:
        threshold = "Its threshold is the one given."
    return Formula(
        rf"T = K(f\,\Vert\,f^0) - K(f\,\Vert\,f^1) \geq \tau = {information(result.errors.tau)}\ \unit",
        f"The best test rejects the model f⁰ for the rival f¹ by this rule. {threshold}",
    )


def _tex_probability(log_probability: float) -> str:
    return tex(log_probability / _LN10, Unit.LOG10_PROBABILITY)


def _errors_step(result: TwoHypotheses) -> Formula:
    alpha = _tex_probability(result.errors.log_alpha)
    beta = _tex_probability(result.errors.log_beta)
    if result.law.draws:
        caption = f"Weigh the samples on each side of τ, for n = {result.law.n:,}."
    else:
        caption = f"Add the probabilities of all outcomes on each side of τ, for n = {result.law.n:,}."
    return Formula(
        rf"\alpha = P(T \geq \tau \mid f^0) = {alpha}, \qquad \beta = P(T < \tau \mid f^1) = {beta}", caption
    )


def _rate_steps(result: TwoHypotheses, boundary: Boundary) -> list[Formula]:
    n = result.law.n

    def bound(rate: float) -> str:
        return rf"\base^{{-{count(n)} \times {information(rate)}}} = {_tex_probability(-n * rate)}"

    return [
        Formula(
            rf"f(\mu) \propto (f^0)^\mu\,(f^1)^{{1 - \mu}}, \qquad \mu = {tex(without_noise(boundary.mu))}",
            "The point of the boundary T = τ that is closest to both.",
        ),
        Formula(
            rf"\alpha \leq {bound(result.alpha_rate)}, \qquad \beta \leq {bound(result.beta_rate)}",
            "Its relative entropies to the two are the rates. They give the exponent of each error, not its size.",
        ),
    ]


def _values(result: TwoHypotheses) -> dict[str, object]:
    errors = result.errors
    values: dict[str, object] = {
        "n": result.law.n,
        "tau": errors.tau,
        "alpha": math.exp(errors.log_alpha),
        "beta": math.exp(errors.log_beta),
        "log10_alpha": errors.log_alpha / _LN10,
        "log10_beta": errors.log_beta / _LN10,
        "alpha_rate": result.alpha_rate,
        "beta_rate": result.beta_rate,
        "mu": None if result.boundary is None else result.boundary.mu,
        "chernoff": result.chernoff_information,
        "method": "importance-sampling" if result.law.draws else "exact",
        "n_needed": None if result.needed is None else result.needed.n,
    }
    if result.observation is not None:
        values["statistic"] = result.observation.statistic
        values["rejected"] = result.observation.rejected
        values["choice"] = result.observation.choice
    if result.lacks_rival:
        values |= {"statistic": None, "rejected": None, "choice": None}
    if result.boundary is not None:
        values["boundary_point"] = result.boundary.point
    return values
