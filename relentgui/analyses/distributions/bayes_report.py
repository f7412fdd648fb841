"""The result of Bayesian selection among hypotheses, and its report."""

import math
from dataclasses import dataclass

import numpy as np

from relentgui.analyses.common.decision_blocks import p_phrase
from relentgui.analyses.common.one_way import model_points
from relentgui.analyses.common.significance import NO_SAMPLE_SIZE
from relentgui.analyses.common.working import TERMS_SHOWN, count, information, log_ratio_sum, tex, tex_sum
from relentgui.analyses.distributions.misfit import Misfit
from relentgui.maths.arrays import Floats
from relentgui.model.data.datasets import Table
from relentgui.model.numbers import Number, Unit, format_number, nats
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
    matrix_grid,
    working_section,
)
from relentgui.model.report.palette import SERIES, Ink
from relentgui.model.report.paper import ScreenText
from relentgui.model.report.plots import Bars, Dash, Line, Mark, Plot, Rule, Scale, Symbol
from relentgui.model.units import follow_unit

_LN10 = math.log(10)
_INKS = (Ink.MODEL, Ink.RIVAL, Ink.FIT, *SERIES[4:7])
_DASHES: tuple[Dash, ...] = ("solid", "dashed", "dotted")
_SYMBOLS: tuple[Symbol, ...] = ("diamond", "square", "triangle", "circle", "cross", "ring")


@dataclass(frozen=True, eq=False, kw_only=True)
class Posterior:
    """The log probability (q,) of each hypothesis after n observations, and how the best two compare."""

    n: float
    logs: Floats
    best: int
    runner_up: int
    is_tied: bool
    log10_bayes_factor: float


@dataclass(frozen=True, eq=False, kw_only=True)
class Selection:
    """The hypotheses (q, m), and K of the data from each. Proportions with no sample size have no `posterior`.

    `posterior_by_size` (len(sizes), q) is what the same proportions would give at each of the sample `sizes`.
    Hypotheses that `are_examples` were not given by the user, and are not judged.
    """

    table: Table
    data: Floats
    models: Floats
    prior: Floats
    k: Floats
    closest: int
    are_examples: bool
    posterior: Posterior | None
    misfit: Misfit | None
    sizes: Floats
    posterior_by_size: Floats

    @property
    def names(self) -> tuple[str, ...]:
        """H1, H2 and so on."""
        return tuple(f"H{index + 1}" for index in range(len(self.models)))

    @property
    def chosen(self) -> int:
        """The index of the most probable hypothesis, or with no posterior of the closest."""
        return self.closest if self.posterior is None else self.posterior.best


def present(result: Selection) -> Report:
    """The report of which hypothesis is the most probable."""
    if result.are_examples:
        return _report_of_examples(result)
    plots = [*_before_and_after(result), _concentration_plot(result)]
    if result.posterior is None or result.misfit is not None:
        plots.insert(0, _hypotheses_plot(result))
    else:
        plots.append(_hypotheses_plot(result))
    blocks: tuple[Block, ...] = (
        _verdict(result),
        _figures(result),
        *plots,
        _posterior_grid(result),
        _hypotheses_grid(result),
        _working(result),
    )
    values: dict[str, object] = {"k": result.k}
    if result.posterior is not None:
        values["posterior"] = np.exp(result.posterior.logs)
        values["log10_posterior"] = result.posterior.logs / _LN10
        values["best"] = result.posterior.best + 1
        values["none_fits"] = result.misfit is not None
    return Report(blocks, values)


def _report_of_examples(result: Selection) -> Report:
    blocks = (
        Verdict("No hypotheses were given, so none is chosen: those below are only examples.", "Needs hypotheses"),
        Note(ScreenText("Type your own under Hypotheses, or take these from Presets."), is_scope=True),
        _hypotheses_plot(result),
        _hypotheses_grid(result),
    )
    return Report(blocks, {"k": result.k, "posterior": None, "log10_posterior": None, "best": None})


def _hypotheses_grid(result: Selection) -> Grid:
    table = result.table
    distributions = np.vstack([result.data, result.models]).T
    return matrix_grid("Hypotheses", table.axes[0].name, table.cell_labels, ("Data", *result.names), distributions)


def _verdict(result: Selection) -> Verdict:
    names = result.names
    chosen = names[result.chosen]
    posterior = result.posterior
    if posterior is None:
        sentence = f"{NO_SAMPLE_SIZE[result.table.measure]}, so there is no posterior, but {chosen} is the closest."
        return Verdict(sentence, f"{chosen} is the closest")
    if result.misfit is not None:
        p = p_phrase(result.misfit.best)
        closest = names[result.closest]
        sentence = (
            f"None of these {len(names)} hypotheses fits the data (at best {p}), though {closest} is the closest."
        )
        return Verdict(sentence, "None fits", "rejected")
    chance = _chance(float(posterior.logs[posterior.best]))
    if posterior.is_tied:
        other = names[posterior.runner_up]
        sentence = f"Of these {len(names)} hypotheses, {chosen} and {other} tie as the most probable, at {chance}."
    else:
        sentence = f"Of these {len(names)} hypotheses, {chosen} is the most probable, at {chance}."
    return Verdict(sentence, f"{chosen} at {chance}")


def _chance(log_probability: float) -> str:
    """A probability in words that never round it up to 100%."""
    if log_probability > math.log(0.9994):
        return "over 99.9%"
    return format_number(math.exp(log_probability), Unit.SHARE)


def _figures(result: Selection) -> Values:
    names = result.names
    figures = [
        Value("Closest to the data", names[result.closest], "It takes all the probability as n grows."),
        Value("Its K", nats(result.k[result.closest]), term="relative_entropy"),
    ]
    posterior = result.posterior
    if posterior is not None:
        label = f"log₁₀ Bayes factor, {names[posterior.best]} to {names[posterior.runner_up]}"
        figures.append(Value(label, Number(posterior.log10_bayes_factor), term="bayes_factor"))
        figures.append(Value("n", Number(posterior.n, Unit.COUNT), term="sample_size"))
    return Values(tuple(figures))


def _before_and_after(result: Selection) -> list[Plot]:
    if result.posterior is None:
        return []
    marks = (
        Bars(np.arange(len(result.models)), np.exp(result.posterior.logs), ink=Ink.FIT, label="Posterior"),
        model_points(result.prior, "Prior"),
    )
    probability = Scale("Probability", limits=(0, 1.05))
    return [Plot("Before and after the data", Scale(categories=result.names), probability, marks)]


def _plotted(result: Selection) -> list[int]:
    """The indices of the hypotheses closest to the data, as many as there are colours."""
    return sorted(np.argsort(result.k, kind="stable")[: len(_INKS)].tolist())


def _concentration_plot(result: Selection) -> Plot:
    marks: list[Mark] = []
    for rank, index in enumerate(_plotted(result)):
        dash = _DASHES[rank % len(_DASHES)]
        heights = result.posterior_by_size[:, index]
        marks.append(Line(result.sizes, heights, dash, ink=_INKS[rank], label=result.names[index]))
    if result.posterior is not None:
        marks.append(Rule(x=result.posterior.n, dash="solid", label="The data’s n"))
    probability = Scale("Posterior", limits=(-0.03, 1.05))
    return Plot("As n grows, with the same proportions", Scale("n", logarithmic=True), probability, tuple(marks))


def _hypotheses_plot(result: Selection) -> Plot:
    marks: list[Mark] = [Bars(np.arange(len(result.data)), result.data, label="Data", opacity=0.5)]
    for rank, index in enumerate(_plotted(result)):
        marks.append(model_points(result.models[index], result.names[index], _INKS[rank], _SYMBOLS[rank]))
    categories = Scale(result.table.axes[0].name, categories=result.table.cell_labels)
    return Plot("Data and hypotheses", categories, Scale("Share"), tuple(marks))


def _posterior_grid(result: Selection) -> Grid:
    columns = [
        Column("Hypothesis", result.names),
        Column("Prior", result.prior, term="prior"),
        Column("K(f‖g)", result.k, Unit.NATS, term="relative_entropy"),
    ]
    if result.posterior is not None:
        columns.append(Column("Posterior", result.posterior.logs / _LN10, Unit.LOG10_PROBABILITY, term="posterior"))
    return Grid("Posterior", tuple(columns), marked=(result.chosen,))


def _working(result: Selection) -> Section:
    first_few = range(min(len(result.k), TERMS_SHOWN - 1))
    steps = [
        Formula(
            rf"K_{{{index + 1}}} = {log_ratio_sum(result.data, result.models[index])} = "
            rf"{information(result.k[index])}\ \unit",
            f"The relative entropy of the data to H{index + 1}.",
        )
        for index in sorted({result.chosen, *first_few})
    ]
    if result.posterior is not None:
        steps.append(_posterior_step(result, result.posterior))
    return working_section(tuple(steps))


def _posterior_step(result: Selection, posterior: Posterior) -> Formula:
    n = count(posterior.n)
    terms = [
        rf"{tex(prior)}\,\base^{{-{n} \times {information(k)}}}"
        for prior, k in zip(result.prior, result.k, strict=True)
    ]
    ratio = rf"\dfrac{{{terms[posterior.best]}}}{{{tex_sum(terms[: TERMS_SHOWN - 1], len(terms))}}}"
    probability = tex(float(posterior.logs[posterior.best]) / _LN10, Unit.LOG10_PROBABILITY)
    return Formula(
        rf"P(H_{{{posterior.best + 1}}} \mid \mathrm{{data}}) = {ratio} = {probability}",
        follow_unit("Weigh each prior by exp(−nK), and divide by the sum."),
    )
