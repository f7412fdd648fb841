"""The projection on each kind of knowledge, or the refusal of what cannot be met."""

import math
from collections.abc import Sequence

import numpy as np

from relentgui.analyses.common import one_way
from relentgui.analyses.maximum_entropy.inputs import format_target, refusals_beside
from relentgui.analyses.maximum_entropy.maxent_result import (
    MeanConstraint,
    MeanCurve,
    OnGroups,
    OnMeans,
    OnSymmetry,
    OnUnseen,
    Setting,
)
from relentgui.errors import Refusal
from relentgui.maths.arrays import Bools, Floats, Progress
from relentgui.maths.information.divergence import relative_entropy
from relentgui.maths.maximum_entropy.projection import (
    Infeasible,
    Projection,
    project,
    project_on_groups,
    project_on_symmetry,
    tilt,
)
from relentgui.model.number_parsing import parse_number
from relentgui.model.options.constraints import Constraint
from relentgui.model.options.features import MOST_MAGNITUDE, feature_values, quantity

_MOST_CURVES = 3
_CURVE_POINTS = 161


def on_means(setting: Setting, constraints: Sequence[Constraint], progress: Progress) -> OnMeans:
    """The projection on linear constraints. One with no target takes the data's mean."""
    features = np.zeros((len(constraints), len(setting.labels)))
    targets = np.zeros(len(constraints))
    for index, constraint in enumerate(constraints):
        with refusals_beside("feature", f"Constraint {index + 1}: "):
            features[index] = feature_values(constraint.feature, setting.labels)
            targets[index] = _target(constraint, features[index], setting.data)
    names = [quantity(constraint.feature, f"feature {index + 1}") for index, constraint in enumerate(constraints)]
    relations = [constraint.relation for constraint in constraints]
    try:
        projection = project(setting.prior, features, targets, relations, progress)
    except Infeasible as fault:
        raise Refusal(_unmet_message(fault, f"the {names[fault.index]}", targets[fault.index]), "feature") from None

    prior_means = features @ setting.prior
    means = features @ projection.distribution
    met = tuple(
        MeanConstraint(
            quantity=names[index],
            feature=features[index],
            relation=constraint.relation,
            target=float(targets[index]),
            is_typed=bool(constraint.target),
            prior_mean=float(prior_means[index]),
            mean=float(means[index]),
            theta=float(projection.theta[index]),
            curve=_mean_curve(setting.prior, projection, features[index], index) if index < _MOST_CURVES else None,
        )
        for index, constraint in enumerate(constraints)
    )
    are_from_data = all(not constraint.is_typed and constraint.relation == "=" for constraint in met)
    return OnMeans(
        distribution=projection.distribution,
        holds_data=setting.data is not None and are_from_data,
        constraints=met,
        is_on_boundary=projection.boundary,
    )


def _target(constraint: Constraint, feature: Floats, data: Floats | None) -> float:
    if not constraint.target:
        if data is None:
            raise Refusal("Give its target.")
        return float(feature @ data)
    target = parse_number(constraint.target)
    if abs(target) > MOST_MAGNITUDE:
        raise Refusal("A target cannot lie beyond 10¹⁰⁰.")
    return target


def _unmet_message(fault: Infeasible, name: str, target: float) -> str:
    low = format_target(fault.low)
    high = format_target(fault.high)
    condition = "Given the constraints before it" if fault.jointly else "Over the categories that the prior allows"
    if low == high:
        reason = f"{condition}, {name} can only be {low}, and its target is {format_target(target)}."
    else:
        reason = f"{condition}, {name} lies from {low} to {high}, and its target is {format_target(target)}."
    return f"Constraint {fault.index + 1} cannot be met. {reason}"


def _mean_curve(prior: Floats, projection: Projection, feature: Floats, index: int) -> MeanCurve | None:
    is_alone = len(projection.theta) == 1
    if math.isfinite(projection.theta[index]):
        base = projection.distribution
        centre = float(projection.theta[index])
    elif is_alone:
        base = prior
        centre = 0.0
    else:
        return None
    span = float(np.ptp(feature[base > 0]))
    if span < 1e-100:
        return None
    deviation = math.sqrt(base @ (feature - base @ feature) ** 2)
    if is_alone and len(feature) <= 20:
        # The range takes in the prior, at θ = 0.
        margin = 4 / max(deviation, span / 12)
        thetas = np.linspace(min(0, centre) - margin, max(0, centre) + margin, _CURVE_POINTS)
    else:
        margin = 4 / max(deviation, span / 1e3)
        thetas = np.linspace(centre - margin, centre + margin, _CURVE_POINTS)
    return MeanCurve(thetas, tilt(base, feature, thetas - centre) @ feature)


def on_unseen(setting: Setting, unseen: Bools) -> OnUnseen:
    """The projection on the distributions that give nothing to the `unseen` categories."""
    remaining = np.where(unseen, 0.0, setting.prior)
    if not remaining.any():
        raise Refusal("That leaves no category that the prior allows.", "unseen")
    distribution = remaining / remaining.sum()
    return OnUnseen(
        distribution=distribution,
        holds_data=setting.data is not None and not setting.data[unseen].any(),
        unseen=tuple(setting.labels[index] for index in np.flatnonzero(unseen)),
        reverse_k=relative_entropy(setting.prior, distribution),
    )


def on_groups(setting: Setting, groups: Sequence[str], shares: Floats | None) -> OnGroups:
    """The projection on the `shares` of groups, or without them on the data's. `groups` names each category's."""
    if len(groups) != len(setting.labels):
        raise Refusal(f"There are {len(setting.labels)} categories, and this gives {len(groups)} groups.", "groups")
    names, codes = one_way.number_groups(groups)
    are_from_data = shares is None
    if shares is None:
        if setting.data is None:
            raise Refusal(f"Give a share for each group: {', '.join(names[:12])}.", "shares")
        shares = np.bincount(codes, setting.data).astype(float)
    if len(shares) != len(names):
        raise Refusal(f"Give {len(names)} shares, one for each group: {', '.join(names[:12])}.", "shares")
    prior_shares = np.bincount(codes, setting.prior).astype(float)
    forbidden = (shares > 0) & (prior_shares == 0)
    if forbidden.any():
        raise Refusal(f"The prior forbids all of “{names[forbidden.argmax()]}”, so its share can only be 0.", "shares")
    return OnGroups(
        distribution=project_on_groups(setting.prior, codes, shares),
        holds_data=are_from_data,
        membership=tuple(groups),
        names=tuple(names),
        prior_shares=prior_shares,
        shares=shares,
        groups_k=relative_entropy(shares, prior_shares),
    )


def on_symmetry(setting: Setting, rows: tuple[str, ...], columns: tuple[str, ...]) -> OnSymmetry:
    """The projection on symmetric tables. The `columns` have the labels of the `rows`, in any order."""
    order = [columns.index(label) for label in rows]
    prior = setting.prior.reshape(len(rows), -1)[:, order]
    if not ((prior > 0) & (prior.T > 0)).any():
        raise Refusal("The prior forbids each cell or its mirror image, so no symmetric table is possible.", "known")
    projection = project_on_symmetry(prior)
    fit = (prior + prior.T) / 2
    return OnSymmetry(
        distribution=projection[:, np.argsort(order)].ravel(),
        labels=rows,
        prior=prior,
        projection=projection,
        fit=fit,
        fit_k=relative_entropy(prior, fit),
    )
