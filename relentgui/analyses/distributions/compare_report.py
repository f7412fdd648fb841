"""The result of comparing two distributions, and its report."""

import math
from dataclasses import dataclass

import numpy as np

from relentgui.analyses.common import estimate_blocks
from relentgui.analyses.common.one_way import model_points
from relentgui.analyses.common.working import TERMS_SHOWN, information, log_ratio_sum, tex, tex_sum
from relentgui.maths.arrays import Floats
from relentgui.maths.information.estimates import Estimate
from relentgui.model.numbers import Number, Unit, nats, without_noise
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
from relentgui.model.report.plots import Bars, Mark, Plot, Rule, Scale
from relentgui.model.units import follow_unit


@dataclass(frozen=True, eq=False)
class Divergence:
    """A relative entropy, and what each category adds to it."""

    k: float
    terms: Floats


@dataclass(frozen=True, eq=False)
class Merging:
    """The data and the model summed over groups of categories, and what is left of K and of the data's entropy."""

    names: tuple[str, ...]
    data: Floats
    model: Floats
    divergence: Divergence
    entropy: float


@dataclass(frozen=True, eq=False, kw_only=True)
class Comparison:
    """The data f beside the model g. `forward` is K(f‖g), `mean_of_both` is J, and `total_from_middle` is L."""

    variable: str
    labels: tuple[str, ...]
    data: Floats
    model: Floats
    n: float | None
    entropy: float
    entropy_estimate: Estimate | None
    k_estimate: Estimate | None
    model_entropy: float
    forward: Divergence
    reverse: Divergence
    mean_of_both: float
    data_from_middle: float
    model_from_middle: float
    total_from_middle: float
    chernoff_information: float
    chernoff_mu: float
    pearson_per_case: float
    merging: Merging | None

    @property
    def g2(self) -> float | None:
        """2nK, if there is a sample size."""
        return None if self.n is None else 2 * self.n * self.forward.k

    @property
    def pearson(self) -> float | None:
        """Pearson's χ², if there is a sample size."""
        return None if self.n is None else self.n * self.pearson_per_case


def present(result: Comparison) -> Report:
    """The report of how far the data lie from the model."""
    blocks: tuple[Block, ...] = (
        _verdict(result),
        _figures(result),
        *_notes(result),
        *_plots(result),
        *_grids(result),
        _working(result),
    )
    return Report(blocks, _values(result))


def _first_infinite(result: Comparison, divergence: Divergence) -> str:
    return result.labels[np.argmax(np.isinf(divergence.terms))]


def _verdict(result: Comparison) -> Verdict:
    if math.isinf(result.forward.k):
        seen = _first_infinite(result, result.forward)
        sentence = f"K is infinite: the model forbids “{seen}”, which was seen. That observation refutes the model."
        return Verdict(sentence, "The model is refuted", "rejected")
    k = nats(result.forward.k)
    brief = ("K = ", k)
    if math.isinf(result.reverse.k):
        return Verdict(("The data lie ", k, " from the model."), brief)
    reverse = nats(result.reverse.k)
    return Verdict(("The data lie ", k, " from the model, and the model ", reverse, " from the data."), brief)


def _figures(result: Comparison) -> Values:
    chernoff = nats(result.chernoff_information)
    from_middle = nats(result.total_from_middle)
    figures = [
        Value(
            "K(f‖g)",
            nats(result.forward.k),
            "The relative entropy of the data f with respect to the model g.",
            term="relative_entropy",
        ),
        *estimate_blocks.figures("K(f‖g)", result.k_estimate),
        Value(
            "K(g‖f)",
            nats(result.reverse.k),
            "The same, with data and model exchanged.",
            term="reverse_relative_entropy",
        ),
        Value("H(f)", nats(result.entropy), "The entropy of the data.", term="entropy"),
        *estimate_blocks.figures("H(f)", result.entropy_estimate),
        Value("H(g)", nats(result.model_entropy), "The entropy of the model."),
        Value("J", nats(result.mean_of_both), "The mean of K(f‖g) and K(g‖f)."),
        Value("L", from_middle, "The sum of the relative entropies of f and g with respect to their mean."),
        Value(
            "Chernoff information",
            chernoff,
            "The best rate at which errors fall in telling f from g.",
            term="chernoff_information",
        ),
        Value(
            "χ²/2n",
            nats(result.pearson_per_case / 2),
            "The quadratic approximation of K(f‖g).",
            term="pearson_over_2n",
        ),
    ]
    if result.g2 is not None and result.pearson is not None:
        figures.append(Value("2nK", Number(result.g2, Unit.STATISTIC), term="g2"))
        figures.append(Value("Pearson’s χ²", Number(result.pearson, Unit.STATISTIC), term="pearson"))
    return Values(tuple(figures))


def _notes(result: Comparison) -> list[Note]:
    notes = []
    if math.isinf(result.reverse.k) and not math.isinf(result.forward.k):
        unseen = _first_infinite(result, result.reverse)
        text = (
            f"K(g‖f) is infinite because “{unseen}” was never seen. That does not refute the model, which "
            "only allows it."
        )
        notes.append(Note(text))
    if result.merging is not None:
        words = (
            "Merging the categories takes K from ",
            nats(result.forward.k),
            " to ",
            nats(result.merging.divergence.k),
            ", and H from ",
            nats(result.entropy),
            " to ",
            nats(result.merging.entropy),
            ". Merging can raise neither.",
        )
        notes.append(Note(words))
    return notes


def _plots(result: Comparison) -> list[Plot]:
    places = np.arange(len(result.labels))
    categories = Scale(result.variable, categories=result.labels)
    shares = (Bars(places, result.data, label="Data f"), model_points(result.model, "Model g"))
    is_infinite = np.isinf(result.forward.terms)
    terms: list[Mark] = [
        Bars(places, np.where(is_infinite, np.nan, result.forward.terms), ink=Ink.FIT),
        Rule(y=0.0, ink=Ink.MUTED, dash="solid"),
    ]
    if is_infinite.any():
        terms.append(Rule(x=float(np.argmax(is_infinite)), ink=Ink.REJECT, label="Infinite"))
    return [
        Plot("Data and model", categories, Scale("Share"), shares),
        Plot(
            "What each category adds to K(f‖g)",
            categories,
            Scale(follow_unit("f ln(f/g)"), information=True),
            tuple(terms),
        ),
    ]


def _grids(result: Comparison) -> list[Grid]:
    columns = (
        Column(result.variable, result.labels),
        Column("Data f", result.data, term="data"),
        Column("Model g", result.model, term="model"),
        Column(follow_unit("f ln(f/g)"), result.forward.terms, Unit.NATS),
        Column(follow_unit("g ln(g/f)"), result.reverse.terms, Unit.NATS),
    )
    grids = [Grid("Contributions", columns)]
    merging = result.merging
    if merging is not None:
        merged_columns = (
            Column("Group", merging.names, term="coarse_graining"),
            Column("Data F", merging.data),
            Column("Model G", merging.model),
            Column(follow_unit("F ln(F/G)"), merging.divergence.terms, Unit.NATS),
        )
        grids.append(Grid("Merged", merged_columns))
    return grids


def _working(result: Comparison) -> Section:
    data = result.data
    model = result.model
    seen = data[data > 0]
    entropy_sum = tex_sum([rf"{tex(share)}\,\log {tex(share)}" for share in seen[:TERMS_SHOWN]], len(seen))
    k = information(result.forward.k)
    reverse = information(result.reverse.k)
    steps = (
        Formula(
            rf"H(f) = -\sum f\,\log f = -\left({entropy_sum}\right) = {information(result.entropy)}",
            follow_unit("The entropy, in nats."),
        ),
        Formula(
            rf"K(f\,\Vert\,g) = {log_ratio_sum(data, model)} = {k}", follow_unit("The relative entropy, Σ f ln(f/g).")
        ),
        Formula(rf"K(g\,\Vert\,f) = {log_ratio_sum(model, data)} = {reverse}", "It is not symmetric."),
        Formula(
            rf"J = \dfrac{{{k} + {reverse}}}{{2}} = {information(result.mean_of_both)}, \qquad "
            rf"L = {information(result.data_from_middle)} + {information(result.model_from_middle)} = "
            rf"{information(result.total_from_middle)}",
            "Two symmetric forms. L measures both f and g from their mean.",
        ),
        Formula(
            rf"C = -\min_\mu \log \sum f^\mu g^{{1 - \mu}} = {information(result.chernoff_information)}, \qquad "
            rf"\mu = {tex(without_noise(result.chernoff_mu))}",
            "Chernoff information.",
        ),
    )
    return working_section(steps)


def _values(result: Comparison) -> dict[str, object]:
    values: dict[str, object] = {
        "entropy": result.entropy,
        "model_entropy": result.model_entropy,
        "k": result.forward.k,
        "k_reverse": result.reverse.k,
        "j": result.mean_of_both,
        "l": result.total_from_middle,
        "chernoff": result.chernoff_information,
        "contributions": result.forward.terms,
    }
    values |= estimate_blocks.values("entropy", result.entropy_estimate)
    values |= estimate_blocks.values("k", result.k_estimate)
    if result.n is not None:
        values |= {"n": result.n, "g2": result.g2, "pearson": result.pearson}
    if result.merging is not None:
        values |= {"k_coarse": result.merging.divergence.k, "entropy_coarse": result.merging.entropy}
    return values
