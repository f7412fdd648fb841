"""The report of an I-projection."""

import numpy as np

from relentgui.analyses.maximum_entropy.distribution_plots import side_by_side
from relentgui.analyses.maximum_entropy.maxent_blocks import Details, details_of
from relentgui.analyses.maximum_entropy.maxent_result import BinomialLaw, MaxentResult, PoissonLaw
from relentgui.model.numbers import format_number, nats
from relentgui.model.report.blocks import (
    Block,
    Column,
    Formula,
    Grid,
    Note,
    Offer,
    Report,
    Value,
    Values,
    Verdict,
    working_section,
)

_PYTHAGORAS = Formula(
    r"K(f\,\Vert\,g) = K(f\,\Vert\,\tilde f) + K(\tilde f\,\Vert\,g)",
    "The Pythagorean theorem, for any f that meets the equalities.",
)


def present(result: MaxentResult) -> Report:
    """The report of a projection, with the details of its kind of knowledge."""
    setting = result.setting
    details = details_of(result.answer)
    figures = (
        Value(
            "K",
            nats(result.k),
            "K(projection‖prior). A sample of n meets the constraints about once in exp(nK).",
            term="relative_entropy",
        ),
        Value("Entropy", nats(result.entropy), term="entropy"),
        Value("Prior’s entropy", nats(result.prior_entropy)),
        *details.figures,
    )
    distributions = side_by_side(
        "Prior and projection",
        setting.axis,
        setting.labels,
        fit=result.answer.distribution,
        fit_label="Projection",
        model=setting.prior,
        model_label="Prior",
        data=setting.data,
    )
    working = (details.formula, _PYTHAGORAS) if result.pythagoras else (details.formula,)
    blocks: tuple[Block, ...] = (
        _verdict(result, details.knowledge),
        Values(figures),
        *details.notes,
        *_pythagoras_notes(result),
        distributions,
        *details.plots,
        _distribution_grid(result, details),
        *details.grids,
        Offer("Add the projection as a dataset", result.dataset),
        working_section(working),
    )
    return Report(blocks, _values(result, details))


def _verdict(result: MaxentResult, knowledge: str) -> Verdict:
    is_uniform = np.ptp(result.setting.prior) == 0
    subject = "the distribution of greatest entropy" if is_uniform else "the projection"
    k = nats(result.k)
    if result.law is None:
        sentence = (f"Given that {knowledge}, {subject} lies ", k, " from the prior.")
    else:
        sentence = (f"Given that {knowledge}, {subject} is {_law_name(result.law)}, and lies ", k, " from the prior.")
    return Verdict(sentence, ("K = ", k))


def _law_name(law: BinomialLaw | PoissonLaw) -> str:
    if isinstance(law, BinomialLaw):
        name = f"the binomial law with N = {law.trials} and p = {format_number(law.p)}"
    else:
        name = f"the Poisson law with λ = {format_number(law.rate)}"
    return f"{name}, kept to the listed values" if law.is_truncated else name


def _pythagoras_notes(result: MaxentResult) -> list[Note]:
    if result.pythagoras is None:
        return []
    words = (
        "The data meet the constraints, so the projection is also their maximum-likelihood fit, and K adds up: ",
        nats(result.pythagoras.to_prior),
        " from data to prior = ",
        nats(result.pythagoras.to_projection),
        " + ",
        nats(result.k),
        ".",
    )
    return [Note(words)]


def _distribution_grid(result: MaxentResult, details: Details) -> Grid:
    setting = result.setting
    columns = [
        Column(setting.axis, setting.labels),
        Column("Prior", setting.prior, term="prior"),
        Column("Projection", result.answer.distribution, term="i_projection"),
    ]
    if setting.data is not None:
        columns.append(Column("Data", setting.data, term="data"))
    return Grid("Distribution", (*columns, *details.columns))


def _values(result: MaxentResult, details: Details) -> dict[str, object]:
    values = {"distribution": result.answer.distribution, "k": result.k, "entropy": result.entropy, **details.values}
    if isinstance(result.law, BinomialLaw):
        values["binomial_p"] = result.law.p
    if isinstance(result.law, PoissonLaw):
        values["poisson_rate"] = result.law.rate
    if result.pythagoras:
        values["k_data_prior"] = result.pythagoras.to_prior
        values["k_data_projection"] = result.pythagoras.to_projection
    return values
