"""Maximum entropy: the I-projection of a prior on what is known (Bavaud 2009, section 4)."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from relentgui.analyses.common.significance import require_counts
from relentgui.analyses.maximum_entropy import maxent_knowledge as knowledge
from relentgui.analyses.maximum_entropy.distribution_plots import blaming, side_by_side
from relentgui.analyses.maximum_entropy.maxent_knowledge import Answer, Setting
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.maths.information.divergence import entropy, relative_entropy
from relentgui.maths.maximum_entropy import base_measures
from relentgui.model.analysis import Analysis, Context, unsplit
from relentgui.model.data.datasets import Table, one_way
from relentgui.model.number_parsing import split_list
from relentgui.model.numbers import Unit, format_number, nats
from relentgui.model.options import (
    AvailableData,
    Choice,
    Grouping,
    IntegerOption,
    Option,
    OptionSet,
    Stored,
    TextOption,
    Vector,
    Vectors,
    model_option,
)
from relentgui.model.options.constraints import Constraint, Constraints
from relentgui.model.options.features import (
    SPELLINGS,
    Suggested,
    feature_values,
    label_values,
    members,
    numbered,
    positions,
)
from relentgui.model.report.blocks import (
    Block,
    Column,
    Formula,
    Grid,
    Note,
    Offer,
    Report,
    Section,
    Value,
    Values,
    Verdict,
)

MOST_CATEGORIES = 10_000

_KNOWN = {
    "means": "Linear constraints",
    "unobserved": "A category never seen",
    "groups": "Shares of groups",
    "symmetry": "A symmetric table",
}


def _is_two_way(available: AvailableData) -> bool:
    return isinstance(available.dataset, Table) and len(available.dataset.axes) == 2


def _known(available: AvailableData) -> dict[str, str]:
    if _is_two_way(available):
        return {"symmetry": _KNOWN["symmetry"], **_KNOWN}
    return {key: text for key, text in _KNOWN.items() if key != "symmetry" or available.dataset is None}


def _bases(available: AvailableData) -> dict[str, str]:
    own = {"table": "The table itself", "typed": "As typed", "model": "The model in Explore"}
    counting = {"binomial": "Binomial base, C(N, x)", "poisson": "Poisson base, 1/x!"}
    if _is_two_way(available):
        return own
    return {"typed": own["typed"], **(own if available.dataset else {}), **counting}


def _equal(size: int | None) -> str:
    return ", ".join(["1"] * (size or 6))


def _alternating(size: int | None) -> str:
    return ", ".join("AB"[place % 2] for place in range(size or 6))


def _rarest(available: AvailableData) -> str:
    table = available.dataset
    if not isinstance(table, Table):
        return "1"
    return table.cell_labels[int(np.where(table.included, table.counts, np.inf).argmin())]


class Options(OptionSet, prefix="maxent"):
    known = Choice("Known", _known, help=f"What is known of the distribution. One of: {', '.join(_KNOWN)}.")
    feature = Constraints(
        "Constraints",
        help=f"A feature and a target for its mean, such as “x = 4” or “x^2 <= 18”. A feature is {SPELLINGS}.",
        when={"known": ("means",)},
    )
    targets = TextOption("Targets", help="One a feature, in order, such as 4,18 or 4,<=18.", when={"known": ("means",)})
    unseen = Suggested(
        "Never seen",
        suggest=_rarest,
        help="The categories that did not occur, separated by semicolons.",
        when={"known": ("unobserved",)},
    )
    groups = Grouping("Groups", _alternating, help="The name of each category’s group.", when={"known": ("groups",)})
    shares = Suggested(
        "Their shares",
        suggest=lambda available: "" if available.dataset else "1, 3",
        help="One a group, in order of first appearance. They are divided by their sum. Blank takes the data’s.",
        when={"known": ("groups",)},
    )
    base = Choice("Prior", _bases, help="Where the prior comes from. One of: typed, table, model, binomial, poisson.")
    prior = Vector(
        "Prior weights",
        _equal,
        distribution=True,
        help="One weight a category. They are divided by their sum. Equal weights give the greatest entropy.",
        when={"base": ("typed",)},
    )
    model = model_option(when={"base": ("model",)})
    largest = IntegerOption[int | None](
        "N",
        None,
        1,
        base_measures.MOST_TRIALS,
        help="The largest x: the trials of the binomial, or where the Poisson base is cut off.",
        when={"base": ("binomial", "poisson")},
    )
    row = Vectors(
        "Prior table",
        lambda size: ["6, 1, 1", "4, 5, 1", "4, 2, 6"],
        free=True,
        help="One row of a square table of prior weights.",
        when={"known": ("symmetry",)},
        applies=lambda available: available.dataset is None,
    )

    @classmethod
    def shown(cls, stored: Mapping[str, Stored], available: AvailableData) -> list[Option[Any]]:
        """The grid holds its own targets, so `targets` is for the command line. A typed table is the whole prior."""
        shown = super().shown(stored, available)
        idle: list[Option[Any]] = [] if "targets" in stored else [cls.targets]
        if cls.row in shown:
            idle += [cls.base, cls.prior, cls.largest]
        if available.dataset and str(stored.get("base")).casefold() == "poisson":
            idle.append(cls.largest)
        return [option for option in shown if option not in idle]


def needs(table: Table) -> str | None:
    square = len(table.axes) == 2 and set(table.axes[0].labels) == set(table.axes[1].labels)
    if table.values.size > MOST_CATEGORIES:
        return f"at most {MOST_CATEGORIES:,} cells"
    return None if len(table.axes) == 1 or square else "a one-way or a square table"


def run(table: Table | None, options: Options, context: Context) -> Report:
    if table is None and options.known == "symmetry":
        setting, side = _typed_square(options.row), numbered(len(options.row))
    else:
        setting, side = _setting(table, options), table.axes[0].labels if table else ()
    if options.known == "symmetry":
        order = [table.axes[1].labels.index(label) for label in side] if table else list(range(len(side)))
        answer = knowledge.on_symmetry(setting.prior.reshape(len(side), -1)[:, order], side)
        answer = replace(answer, distribution=answer.distribution.reshape(len(side), -1)[:, np.argsort(order)].ravel())
    elif options.known == "unobserved":
        with blaming("unseen"):
            answer = knowledge.on_unseen(setting, members(options.unseen, setting.labels))
    elif options.known == "groups":
        with blaming("shares"):
            shares = Vector("", help="", distribution=True).read(options.shares.strip() or None, AvailableData())
        answer = knowledge.on_groups(setting, options.groups or (), shares)
    else:
        answer = knowledge.on_means(setting, _constraints(options), context.progress)
    return _report(table, setting, answer, options)


def _constraints(options: Options) -> list[Constraint]:
    if not options.targets:
        return list(options.feature)
    targets = split_list(options.targets)
    if len(targets) != len(options.feature):
        raise Refusal(f"Give one target a feature: {len(options.feature)}, not {len(targets)}.", "targets")
    parsed = [Constraint.parse(text) for text in targets]
    return [
        replace(row, target=given.feature) if not given.target else replace(given, feature=row.feature)
        for row, given in zip(options.feature, parsed, strict=True)
    ]


def _typed_square(rows: tuple[Floats, ...]) -> Setting:
    cells, side = np.array(rows), numbered(len(rows))
    if cells.shape != (len(rows), len(rows)):
        raise Refusal("Type as many rows as there are numbers in a row.", "row")
    if (cells < 0).any() or not cells.any():
        raise Refusal("Weights cannot be negative, and at least one must be above 0.", "row")
    cells = cells / cells.max()
    return Setting("Cell", tuple(f"{a} · {b}" for a in side for b in side), cells.ravel() / cells.sum())


def _setting(table: Table | None, options: Options) -> Setting:
    typed = options.model if options.base == "model" else options.prior
    assert typed is not None
    if table is None:
        if len(typed) > MOST_CATEGORIES:
            raise Refusal(f"There are {len(typed):,} categories, and the most is {MOST_CATEGORIES:,}.", "prior")
        if options.base == "typed":
            return Setting("x", numbered(len(typed)), typed)
        labels = numbered((options.largest or (10 if options.base == "binomial" else base_measures.MOST_EVENTS)) + 1, 0)
        return Setting("x", labels, _counting_base(labels, options))
    require_counts(table)
    labels, data = table.cell_labels, table.counts.ravel() / table.total
    prior = data if options.base == "table" else typed
    if options.base in ("binomial", "poisson"):
        prior = _counting_base(labels, options)
    prior = np.where(table.included.ravel(), prior, 0.0)
    if not prior.any():
        raise Refusal("The prior allows only cells that are excluded.", "base")
    axis = " · ".join(axis.name for axis in table.axes)
    return Setting(
        axis, labels, prior / prior.sum(), None if options.base == "table" and options.known == "symmetry" else data
    )


def _counting_base(labels: tuple[str, ...], options: Options) -> Floats:
    values = label_values(labels)
    if values is None or (values < 0).any() or (values != np.rint(values)).any():
        raise Refusal("This base needs categories that are labelled with whole numbers: 0, 1, 2…", "base")
    top = int(values.max())
    if top > (most := base_measures.MOST_EVENTS if options.base == "poisson" else base_measures.MOST_TRIALS):
        raise Refusal(f"This base reaches x = {most:,}, and the categories go up to {top:,}.", "base")
    if options.base == "poisson":
        return base_measures.poisson_base(values)
    if (options.largest or top) < top:
        raise Refusal(f"N cannot be less than {top}, the largest category.", "largest")
    return base_measures.binomial_base(values, options.largest or top)


def _named_law(setting: Setting, answer: Answer, options: Options) -> tuple[str, dict[str, object]]:
    """The binomial or Poisson law that the answer is, if only the mean is constrained."""
    theta = np.asarray(answer.values.get("theta", ()))
    if options.base not in ("binomial", "poisson") or len(theta) != 1 or math.isinf(theta[0]):
        return "", {}
    x = positions(setting.labels)
    if not np.array_equal(feature_values(options.feature[0].feature, setting.labels), x):
        return "", {}
    possible, cut = x[setting.prior > 0], ", kept to the listed values"
    if options.base == "binomial":
        trials, p = options.largest or int(x.max()), (1 + math.tanh(theta[0] / 2)) / 2
        law = f"the binomial law with N = {trials} and p = {format_number(p)}"
        return law + cut * (len(possible) <= trials), {"binomial_p": p}
    rate, whole = math.exp(min(theta[0], 700)), base_measures.poisson_mass(possible, theta[0]) > 1 - 1e-6
    return f"the Poisson law with λ = {format_number(rate)}" + cut * (not whole), {"poisson_rate": rate}


def _report(table: Table | None, setting: Setting, answer: Answer, options: Options) -> Report:
    f, prior, data = answer.distribution, setting.prior, setting.data
    k = relative_entropy(f, prior)
    law, parameters = _named_law(setting, answer, options)
    subject = "the distribution of greatest entropy" if np.ptp(prior) == 0 else "the projection"
    sentence = f"Given that {answer.given}, {subject} " + (f"is {law}. It lies " if law else "lies ")
    figures = [
        Value("K", nats(k), "K(projection‖prior). A sample of n meets the constraints about once in exp(nK)."),
        Value("Entropy", nats(entropy(f))),
        Value("Prior’s entropy", nats(entropy(prior))),
        *answer.figures,
    ]
    values = {"distribution": f, "k": k, "entropy": entropy(f), **answer.values, **parameters}
    notes, working = list(answer.notes), [answer.formula]
    if table and data is not None and answer.holds_data and math.isfinite(whole := relative_entropy(data, prior)):
        rest = relative_entropy(data, f)
        values |= {"k_data_prior": whole, "k_data_projection": rest}
        text = "The data meet the constraints, so the projection is also their maximum-likelihood fit, and K adds up: "
        notes.append(Note((text, nats(whole), " from data to prior = ", nats(rest), " + ", nats(k), ".")))
        tex = r"K(f\,\Vert\,g) = K(f\,\Vert\,\tilde f) + K(\tilde f\,\Vert\,g)"
        working.append(Formula(tex, "The Pythagorean theorem (23), for any f that meets the equalities."))
    columns = [Column(setting.axis, setting.labels), Column("Prior", prior), Column("Projection", f)]
    if data is not None:
        columns.append(Column("Data", data, Unit.PLAIN))
    made = Table(name="Projection", axes=table.axes, values=f.reshape(table.values.shape)) if table else None
    blocks: list[Block] = [
        Verdict((sentence, nats(k), " from the prior."), ("K = ", nats(k))),
        Values(tuple(figures)),
        *notes,
        side_by_side("Prior and projection", setting.axis, setting.labels, ("Projection", f), ("Prior", prior), data),
        *answer.plots,
        Grid("Distribution", (*columns, *answer.columns)),
        *answer.grids,
        Offer("Add the projection as a dataset", made or one_way("Projection", f, setting.labels, setting.axis)),
        Section("Show the working", tuple(working)),
    ]
    return Report(tuple(blocks), values)


ANALYSIS = Analysis(
    title="Maximum entropy",
    summary="Which distribution is nearest the prior, given only what is known? The I-projection.",
    options=Options,
    compute=run,
    present=unsplit,
    takes=Table,
    requirement=needs,
    standalone=True,
    quick=False,
)
