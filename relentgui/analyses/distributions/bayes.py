"""Bayesian selection among simple hypotheses, equation (15)."""

import math

import numpy as np

from relentgui.analyses.common.one_way import model_points, needs_one_way, on_included
from relentgui.analyses.common.significance import require_counts
from relentgui.analyses.common.working import TERMS_SHOWN, count, log_ratio_sum, tex, tex_sum
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.maths.distributions import bayes
from relentgui.model.analysis import Analysis, Context, unsplit
from relentgui.model.data.datasets import Table
from relentgui.model.numbers import Number, Unit, format_number, nats
from relentgui.model.options import OptionSet, Vector, hypotheses_option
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
)
from relentgui.model.report.palette import SERIES, Ink
from relentgui.model.report.plots import Bars, Dash, Line, Mark, Plot, Rule, Scale, Symbol

_LN10 = math.log(10)
_INKS = (Ink.MODEL, Ink.RIVAL, Ink.FIT, *SERIES[4:7])
_DASHES: tuple[Dash, ...] = ("solid", "dashed", "dotted")
_SYMBOLS: tuple[Symbol, ...] = ("diamond", "square", "triangle", "circle", "cross", "ring")


class Options(OptionSet, prefix="bayes"):
    model = hypotheses_option()
    prior = Vector(
        "Prior",
        help="One probability a hypothesis, divided by their sum. Left blank, they are equal.",
        free=True,
        blank="Equal. Or weigh H1, H2… as in 3, 1",
        distribution=True,
    )


def run(table: Table, options: Options, context: Context) -> Report:
    require_counts(table)
    if len(options.model) < 2:
        raise Refusal("Give at least two hypotheses.", "model")
    models = np.stack([on_included(model, table, "model") for model in options.model])
    prior = np.full(len(models), 1 / len(models)) if options.prior is None else options.prior
    if len(prior) != len(models):
        raise Refusal(f"There are {len(models)} hypotheses, and the prior gives {len(prior)} values.", "prior")
    names, k = tuple(f"H{place + 1}" for place in range(len(models))), bayes.divergences(table.counts, models)
    if not np.isfinite(k[prior > 0]).any():
        raise Refusal(
            "The data refute every hypothesis with a positive prior: each forbids a category that was seen.", "model"
        )
    n, data = table.total * (table.measure != "proportions"), table.counts / table.total
    logs, closest = bayes.log_posterior(k, prior, n), int(np.where(prior > 0, k, np.inf).argmin())
    best, second = np.argsort(-logs, kind="stable")[:2]
    columns = [Column("Hypothesis", names), Column("Prior", prior), Column("K(f‖g)", k, Unit.NATS)]
    values: dict[str, object] = {"k": k}
    figures = [
        Value("Closest to the data", names[closest], "It takes all the probability as n grows."),
        Value("Its K", nats(k[closest])),
    ]
    plots = []
    if n:
        chance = _chance(float(logs[best]))
        sentence = f"Of these {len(names)} hypotheses, {names[best]} is the most probable, at {chance}."
        if logs[best] - logs[second] < 1e-9:
            sentence = (
                f"Of these {len(names)} hypotheses, {names[best]} and {names[second]} tie as the most probable, at "
                f"{chance}."
            )
        verdict = Verdict(sentence, f"{names[best]} at {chance}")
        columns.append(Column("Posterior", logs / _LN10, Unit.LOG10_P))
        values |= {"posterior": np.exp(logs), "log10_posterior": logs / _LN10, "best": int(best) + 1}
        factor = Number(float(n * (k[second] - k[best])) / _LN10)
        figures += [
            Value(f"log₁₀ Bayes factor, {names[best]} to {names[second]}", factor),
            Value("n", Number(n, Unit.COUNT)),
        ]
        marks = Bars(np.arange(len(names)), np.exp(logs), ink=Ink.FIT, label="Posterior"), model_points(prior, "Prior")
        plots.append(
            Plot("Before and after the data", Scale(categories=names), Scale("Probability", limits=(0, 1.05)), marks)
        )
    else:
        sentence = (
            f"These are proportions with no sample size, so there is no posterior. {names[closest]} is the closest."
        )
        verdict = Verdict(sentence, f"{names[closest]} is the closest")
    shown = np.sort(np.argsort(k, kind="stable")[: len(_INKS)])
    points = (model_points(models[own], names[own], _INKS[place], _SYMBOLS[place]) for place, own in enumerate(shown))
    scale, bars = (
        Scale(table.axes[0].name, categories=table.cell_labels),
        Bars(np.arange(len(data)), data, label="Data", opacity=0.5),
    )
    blocks: tuple[Block, ...] = (
        verdict,
        Values(tuple(figures)),
        Note("The posterior takes one of these hypotheses to be true. It does not say that any of them fits."),
        *plots,
        _concentration(names, k, prior, n, shown.tolist()),
        Plot("Data and hypotheses", scale, Scale("Share"), (bars, *points)),
        Grid("Posterior", tuple(columns), (int(best) if n else closest,)),
        matrix_grid("Hypotheses", table.axes[0].name, table.cell_labels, ("Data", *names), np.vstack([data, models]).T),
        _working(data, models, k, prior, n, int(best) if n else closest),
    )
    return Report(blocks, values)


def _chance(log: float) -> str:
    """A probability that reads 100% only when it is."""
    return "over 99.9%" if log > math.log(0.9994) else format_number(math.exp(log), Unit.SHARE)


def _concentration(names: tuple[str, ...], k: Floats, prior: Floats, n: float, shown: list[int]) -> Plot:
    gaps = k[np.isfinite(k) & (prior > 0)] - k[prior > 0].min()
    settled = 10 / gaps[gaps > 1e-14].min(initial=1.0)
    sizes = np.geomspace(min(1.0, n or 1.0), max(3 * n, float(settled), 30), 200)
    shares = np.exp(bayes.log_posterior(k, prior, sizes))
    lines = (
        Line(sizes, shares[:, own], _DASHES[place % 3], ink=_INKS[place], label=names[own])
        for place, own in enumerate(shown)
    )
    marks: tuple[Mark, ...] = (*lines, *([Rule(x=n, dash="solid", label="The data’s n")] if n else []))
    scales = Scale("n", logarithmic=True), Scale("Posterior", limits=(-0.03, 1.05))
    return Plot("As n grows, with the same proportions", *scales, marks)


def _working(data: Floats, models: Floats, k: Floats, prior: Floats, n: float, best: int) -> Section:
    steps = [
        Formula(
            rf"K_{{{own + 1}}} = {log_ratio_sum(data, models[own])} = {tex(k[own])}",
            f"The relative entropy of the data to H{own + 1}, in nats.",
        )
        for own in sorted({best, *range(min(len(k), TERMS_SHOWN - 1))})
    ]
    if n:
        terms = [rf"{tex(share)}\,e^{{-{count(n)} \times {tex(own)}}}" for share, own in zip(prior, k, strict=True)]
        posterior = tex(float(bayes.log_posterior(k, prior, n)[best]) / _LN10, Unit.LOG10_P)
        ratio = rf"\dfrac{{{terms[best]}}}{{{tex_sum(terms[: TERMS_SHOWN - 1], len(terms))}}}"
        steps.append(
            Formula(
                rf"P(H_{{{best + 1}}} \mid \mathrm{{data}}) = {ratio} = {posterior}",
                "Weigh each prior by exp(−nK), and divide by the sum (15).",
            )
        )
    return Section("Show the working", tuple(steps))


ANALYSIS = Analysis(
    title="Bayesian selection",
    summary="How probable is each of several models, after the data?",
    options=Options,
    compute=run,
    present=unsplit,
    takes=Table,
    requirement=needs_one_way,
    examples=("three-colours",),
)
