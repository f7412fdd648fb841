"""Two distributions side by side: their entropies and divergences, section 2."""

import math

import numpy as np

from relentgui.analyses.common.one_way import (
    beside,
    groups_option,
    model_points,
    needs_one_way,
    numbered,
    on_included,
    other_option,
)
from relentgui.analyses.common.significance import require_counts
from relentgui.analyses.common.working import TERMS_SHOWN, log_ratio_sum, tex, tex_sum
from relentgui.maths.arrays import Floats
from relentgui.maths.information.chernoff import chernoff
from relentgui.maths.information.divergence import (
    entropy,
    pearson,
    relative_entropy,
    relative_entropy_terms,
    symmetrised,
)
from relentgui.model.analysis import Analysis, Context, unsplit
from relentgui.model.data.datasets import Table
from relentgui.model.numbers import Number, Unit, Words, nats
from relentgui.model.options import Choice, OptionSet, Switch, model_option
from relentgui.model.report.blocks import Block, Column, Formula, Grid, Note, Report, Section, Value, Values, Verdict
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Bars, Mark, Plot, Rule, Scale


class Options(OptionSet, prefix="compare"):
    against = Choice("Compare with", {"model": "The model below", "dataset": "Another dataset"}, help="The model g.")
    model = model_option(when={"against": ("model",)})
    other = other_option(when={"against": ("dataset",)})
    merge = Switch("Merge categories", help="Coarse-grain both distributions, and see how much of K is lost.")
    groups = groups_option(when={"merge": (True,)})


def run(table: Table, options: Options, context: Context) -> Report:
    require_counts(table)
    if options.against == "dataset":
        labels, counts, theirs = beside(table, options.other)
        model = theirs / theirs.sum()
    else:
        labels, counts, model = table.cell_labels, table.counts, on_included(options.model, table, "model")
    data = counts / table.total
    k, reverse = relative_entropy(data, model), relative_entropy(model, data)
    mean, from_middle = symmetrised(data, model)
    closest, quadratic = chernoff(data, model), pearson(data, model)
    terms, back = relative_entropy_terms(data, model), relative_entropy_terms(model, data)
    values: dict[str, object] = {
        "entropy": entropy(data),
        "model_entropy": entropy(model),
        "k": k,
        "k_reverse": reverse,
        "j": mean,
        "l": from_middle,
        "chernoff": closest.information,
        "contributions": terms,
    }
    figures = [
        Value("K(f‖g)", nats(k), "The relative entropy of the data f with respect to the model g."),
        Value("K(g‖f)", nats(reverse), "The same, with data and model exchanged."),
        Value("H(f)", nats(entropy(data)), "The entropy of the data."),
        Value("H(g)", nats(entropy(model)), "The entropy of the model."),
        Value("J", nats(mean), "The mean of K(f‖g) and K(g‖f)."),
        Value("L", nats(from_middle), "The sum of the relative entropies of f and g with respect to their mean."),
        Value(
            "Chernoff information", nats(closest.information), "The best rate at which errors fall in telling f from g."
        ),
        Value("χ²/2n", nats(quadratic / 2), "The quadratic approximation (5) of K(f‖g)."),
    ]
    if table.measure != "proportions":
        g2, chi = 2 * table.total * k, table.total * quadratic
        values |= {"n": table.total, "g2": g2, "pearson": chi}
        figures += [Value("2nK", Number(g2, Unit.STATISTIC)), Value("Pearson’s χ²", Number(chi, Unit.STATISTIC))]
    sentence: Words = ("The data lie ", nats(k), " from the model, and the model ", nats(reverse), " from the data.")
    notes: list[Block] = []
    if math.isinf(k):
        seen = labels[np.argmax(np.isinf(terms))]
        sentence = f"K is infinite: the model forbids “{seen}”, which was seen. That observation refutes the model."
    elif math.isinf(reverse):
        sentence = ("The data lie ", nats(k), " from the model.")
        unseen = labels[np.argmax(np.isinf(back))]
        notes.append(
            Note(
                f"K(g‖f) is infinite because “{unseen}” was never seen. That does not refute the model, which "
                "only allows it."
            )
        )
    places, scale = np.arange(len(data)), Scale(table.axes[0].name, categories=labels)
    parts: tuple[Mark, ...] = (
        Bars(places, np.where(np.isinf(terms), np.nan, terms), ink=Ink.FIT),
        Rule(y=0.0, ink=Ink.MUTED, dash="solid"),
        *(Rule(x=float(place), ink=Ink.REJECT, label="Infinite") for place in places[np.isinf(terms)][:1]),
    )
    columns = (
        Column(table.axes[0].name, labels),
        Column("Data f", data),
        Column("Model g", model),
        Column("f ln(f/g)", terms, Unit.NATS),
        Column("g ln(g/f)", back, Unit.NATS),
    )
    grids = [Grid("Contributions", columns)]
    if options.merge and options.groups:
        groups = (*options.groups, *labels[len(options.groups) :])
        note, grid, coarse = _coarse_grained(data, model, groups)
        notes.append(note)
        grids.append(grid)
        values |= coarse
    blocks = (
        Verdict(
            sentence,
            "The model is refuted" if math.isinf(k) else ("K = ", nats(k)),
            "rejected" if math.isinf(k) else "neutral",
        ),
        Values(tuple(figures)),
        *notes,
        Plot(
            "Data and model",
            scale,
            Scale("Share"),
            (Bars(places, data, label="Data f"), model_points(model, "Model g")),
        ),
        Plot("What each category adds to K(f‖g)", scale, Scale("f ln(f/g)", information=True), parts),
        *grids,
        _working(data, model),
    )
    return Report(blocks, values)


def _coarse_grained(data: Floats, model: Floats, groups: tuple[str, ...]) -> tuple[Note, Grid, dict[str, float]]:
    names, numbers = numbered(groups)
    merged_data, merged_model = np.bincount(numbers, data), np.bincount(numbers, model)
    k, h = relative_entropy(merged_data, merged_model), entropy(merged_data)
    text = (
        "Merging the categories takes K from ",
        nats(relative_entropy(data, model)),
        " to ",
        nats(k),
        ", and H from ",
        nats(entropy(data)),
        " to ",
        nats(h),
        ". By (1), neither can rise.",
    )
    columns = (
        Column("Group", names),
        Column("Data F", merged_data),
        Column("Model G", merged_model),
        Column("F ln(F/G)", relative_entropy_terms(merged_data, merged_model), Unit.NATS),
    )
    return Note(text), Grid("Merged", columns), {"k_coarse": k, "entropy_coarse": h}


def _working(data: Floats, model: Floats) -> Section:
    seen, middle = data[data > 0], (data + model) / 2
    surprises = tex_sum([rf"{tex(share)}\,\ln {tex(share)}" for share in seen[:TERMS_SHOWN]], len(seen))
    k, reverse = tex(relative_entropy(data, model)), tex(relative_entropy(model, data))
    halves = " + ".join(tex(relative_entropy(each, middle)) for each in (data, model))
    closest, (mean, total) = chernoff(data, model), symmetrised(data, model)
    steps = (
        Formula(rf"H(f) = -\sum f\,\ln f = -\left({surprises}\right) = {tex(entropy(data))}", "The entropy, in nats."),
        Formula(rf"K(f\,\Vert\,g) = {log_ratio_sum(data, model)} = {k}", "The relative entropy, Σ f ln(f/g)."),
        Formula(rf"K(g\,\Vert\,f) = {log_ratio_sum(model, data)} = {reverse}", "It is not symmetric."),
        Formula(
            rf"J = \dfrac{{{k} + {reverse}}}{{2}} = {tex(mean)}, \qquad L = {halves} = {tex(total)}",
            "Two symmetric forms. L measures both f and g from their mean.",
        ),
        Formula(
            rf"C = -\min_\mu \ln \sum f^\mu g^{{1 - \mu}} = {tex(closest.information)}, \qquad \mu = {tex(closest.mu)}",
            "Chernoff information.",
        ),
    )
    return Section("Show the working", steps)


ANALYSIS = Analysis(
    title="Compare with a model",
    summary="How far are the data from a model? Entropy, relative entropy and their kin.",
    options=Options,
    compute=run,
    present=unsplit,
    takes=Table,
    requirement=needs_one_way,
    typed="observed",
    examples=("mendel",),
)
