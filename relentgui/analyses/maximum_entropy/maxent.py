"""Maximum entropy: the I-projection of a prior on what is known (Bavaud 2009, section 4)."""

import math
from dataclasses import replace

import numpy as np

from relentgui.analyses.common.significance import require_counts
from relentgui.analyses.maximum_entropy import maxent_knowledge as knowledge
from relentgui.analyses.maximum_entropy.inputs import MOST_CATEGORIES, refusals_beside
from relentgui.analyses.maximum_entropy.maxent_options import Options
from relentgui.analyses.maximum_entropy.maxent_report import present
from relentgui.analyses.maximum_entropy.maxent_result import (
    Answer,
    BinomialLaw,
    MaxentResult,
    OnMeans,
    PoissonLaw,
    Pythagoras,
    Setting,
)
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, Progress
from relentgui.maths.information.divergence import entropy, relative_entropy
from relentgui.maths.maximum_entropy import base_measures
from relentgui.model.analysis import Analysis, Context
from relentgui.model.data.datasets import Table, one_way
from relentgui.model.number_parsing import split_list
from relentgui.model.options import AvailableData, Vector
from relentgui.model.options.constraints import Constraint
from relentgui.model.options.features import label_values, members, numbered, positions
from relentgui.model.selection import OneOrSquare

_COUNTING_BASES = ("binomial", "poisson")
_USUAL_TRIALS = 10


def _requirement(table: Table) -> str | None:
    if table.values.size > MOST_CATEGORIES:
        return f"at most {MOST_CATEGORIES:,} cells"
    is_square = len(table.axes) == 2 and set(table.axes[0].labels) == set(table.axes[1].labels)
    return None if len(table.axes) == 1 or is_square else "a one-way or a square table"


def compute(table: Table | None, options: Options, context: Context) -> MaxentResult:
    """The projection of the prior on what is known."""
    setting = _table_setting(table, options) if table else _typed_setting(options)
    answer = _project(table, setting, options, context.progress)
    distribution = answer.distribution
    if table:
        dataset = Table(name="Projection", axes=table.axes, values=distribution.reshape(table.values.shape))
    else:
        dataset = one_way("Projection", distribution, setting.labels, setting.axis)
    return MaxentResult(
        setting=setting,
        answer=answer,
        k=relative_entropy(distribution, setting.prior),
        entropy=entropy(distribution),
        prior_entropy=entropy(setting.prior),
        law=_named_law(setting, answer, options),
        pythagoras=_pythagoras(setting, answer),
        dataset=dataset,
    )


def _project(table: Table | None, setting: Setting, options: Options, progress: Progress) -> Answer:
    if options.known == "symmetry":
        if table:
            return knowledge.on_symmetry(setting, table.axes[0].labels, table.axes[1].labels)
        labels = numbered(len(options.row))
        return knowledge.on_symmetry(setting, labels, labels)
    if options.known == "unobserved":
        with refusals_beside("unseen"):
            return knowledge.on_unseen(setting, members(options.unseen, setting.labels))
    if options.known == "groups":
        with refusals_beside("shares"):
            shares = Vector("", help="", distribution=True).read(options.shares.strip() or None, AvailableData())
        return knowledge.on_groups(setting, options.groups or (), shares)
    return knowledge.on_means(setting, _constraints(options), progress)


def _constraints(options: Options) -> list[Constraint]:
    if not options.targets:
        return list(options.feature)
    targets = split_list(options.targets)
    if len(targets) != len(options.feature):
        raise Refusal(f"Give one target a feature: {len(options.feature)}, not {len(targets)}.", "targets")
    return [_with_target(constraint, text) for constraint, text in zip(options.feature, targets, strict=True)]


def _with_target(constraint: Constraint, text: str) -> Constraint:
    parsed = Constraint.parse(text)
    if parsed.target:
        return replace(parsed, feature=constraint.feature)
    # A bare number, with no relation, is parsed as a feature.
    return replace(constraint, target=parsed.feature)


def _typed_setting(options: Options) -> Setting:
    if options.known == "symmetry":
        return _typed_square(options.row)
    weights = options.prior
    assert weights is not None
    if len(weights) > MOST_CATEGORIES:
        raise Refusal(f"There are {len(weights):,} categories, and the most is {MOST_CATEGORIES:,}.", "prior")
    if options.base == "typed":
        return Setting("x", numbered(len(weights)), weights)
    usual = _USUAL_TRIALS if options.base == "binomial" else base_measures.MOST_EVENTS
    labels = numbered((options.largest or usual) + 1, 0)
    return Setting("x", labels, _counting_base(labels, options))


def _typed_square(rows: tuple[Floats, ...]) -> Setting:
    cells = np.array(rows)
    if cells.shape != (len(rows), len(rows)):
        raise Refusal("Type as many rows as there are numbers in a row.", "row")
    if (cells < 0).any() or not cells.any():
        raise Refusal("Weights cannot be negative, and at least one must be above 0.", "row")
    # Scaled first, so that the sum cannot overflow.
    cells = cells / cells.max()
    side = numbered(len(rows))
    labels = tuple(f"{row} · {column}" for row in side for column in side)
    return Setting("Cell", labels, cells.ravel() / cells.sum())


def _table_setting(table: Table, options: Options) -> Setting:
    require_counts(table)
    labels = table.cell_labels
    data = table.counts.ravel() / table.total
    if options.base == "table":
        weights = data
    elif options.base in _COUNTING_BASES:
        weights = _counting_base(labels, options)
    else:
        typed = options.model if options.base == "model" else options.prior
        assert typed is not None
        weights = typed
    prior = np.where(table.included.ravel(), weights, 0.0)
    if not prior.any():
        raise Refusal("The prior allows only cells that are excluded.", "base")
    axis = " · ".join(axis.name for axis in table.axes)
    is_only_prior = options.base == "table" and options.known == "symmetry"
    return Setting(axis, labels, prior / prior.sum(), None if is_only_prior else data)


def _counting_base(labels: tuple[str, ...], options: Options) -> Floats:
    values = label_values(labels)
    if values is None or (values < 0).any() or (values != np.rint(values)).any():
        raise Refusal("This base needs categories that are labelled with whole numbers: 0, 1, 2…", "base")
    largest = int(values.max())
    limit = base_measures.MOST_EVENTS if options.base == "poisson" else base_measures.MOST_TRIALS
    if largest > limit:
        raise Refusal(f"This base reaches x = {limit:,}, and the categories go up to {largest:,}.", "base")
    if options.base == "poisson":
        return base_measures.poisson_base(values)
    trials = options.largest or largest
    if trials < largest:
        raise Refusal(f"N cannot be less than {largest}, the largest category.", "largest")
    return base_measures.binomial_base(values, trials)


def _named_law(setting: Setting, answer: Answer, options: Options) -> BinomialLaw | PoissonLaw | None:
    """The binomial or Poisson law that the answer is, if only the mean is constrained."""
    if options.base not in _COUNTING_BASES or not isinstance(answer, OnMeans) or len(answer.constraints) != 1:
        return None
    theta = answer.constraints[0].theta
    values = positions(setting.labels)
    if math.isinf(theta) or not np.array_equal(answer.constraints[0].feature, values):
        return None
    possible = values[setting.prior > 0]
    if options.base == "binomial":
        trials = options.largest or int(values.max())
        return BinomialLaw(trials, (1 + math.tanh(theta / 2)) / 2, is_truncated=len(possible) <= trials)
    mass = base_measures.poisson_mass(possible, theta)
    return PoissonLaw(math.exp(min(theta, 700)), is_truncated=mass <= 1 - 1e-6)


def _pythagoras(setting: Setting, answer: Answer) -> Pythagoras | None:
    if setting.data is None or not answer.holds_data:
        return None
    to_prior = relative_entropy(setting.data, setting.prior)
    if not math.isfinite(to_prior):
        return None
    return Pythagoras(to_prior, relative_entropy(setting.data, answer.distribution))


ANALYSIS = Analysis(
    title="Maximum entropy",
    summary="Which distribution is nearest the prior, given only what is known? The I-projection.",
    options=Options,
    compute=compute,
    present=present,
    takes=Table,
    selection=OneOrSquare,
    requirement=_requirement,
    standalone=True,
    quick=False,
)
