"""The I-projection on a linear constraint or a half-plane, equation (21), and the Pythagorean theorem (23)."""

import functools

import numpy as np

from relentgui.maths.arrays import Floats
from relentgui.maths.information import families, simplex
from relentgui.maths.information.divergence import entropy, relative_entropy
from relentgui.maths.information.simplex import DivergenceFrom
from relentgui.maths.maximum_entropy import projection
from relentgui.maths.maximum_entropy.projection import Relation
from relentgui.model.numbers import Number, nats, typed
from relentgui.model.options import Choice, RealOption, model_option
from relentgui.model.report.blocks import Value
from relentgui.model.report.palette import Ink
from relentgui.scenes import pythagoras
from relentgui.scenes.cells import CellVector, with_spare
from relentgui.scenes.scene import Picture, Scene
from relentgui.scenes.state import SceneOptions, SceneState, feature_option
from relentgui.scenes.views import Changes
from relentgui.scenes.views.segment import Segment
from relentgui.scenes.views.triangle import Triangle

_RELATIONS: dict[str, tuple[Relation, str, float]] = {
    "equal": ("=", "=", 0.0),
    "at-least": (">=", "≥", 1.0),
    "at-most": ("<=", "≤", -1.0),
}


class Options(SceneOptions, prefix="scene-maximum-entropy"):
    relation = Choice(
        "The mean is",
        {"equal": "equal to", "at-least": "at least", "at-most": "at most"},
        help="An equality is a line, and an inequality is a half-plane.",
    )
    target = RealOption[float | None](
        "Target", None, help="The mean of the feature. It starts on the data’s, unless the prior’s is near."
    )
    feature = feature_option()
    model, spare_model = with_spare(model_option("Prior g"))
    third = CellVector(
        "Third point f",
        help="One that misses the constraint goes to the nearest point that meets it. Blank leaves it to the scene.",
        distribution=True,
    )


def draw(stage: SceneState) -> Picture:
    assert isinstance(stage.options, Options)
    view, g, feature = stage.view, stage.shares("model"), stage.numbers("feature")
    relation, sign, side = _RELATIONS[stage.options.relation]
    target = _first_target(stage.observed, g, feature) if stage.options.target is None else stage.options.target
    automatic = stage.options.target is None
    title = f"The mean of the feature {sign} {target:.4g}"

    def move_target(shares: Floats) -> Changes:
        return stage.change("target", typed(float(shares @ feature)))

    def move_prior(shares: Floats) -> Changes:
        """An automatic target is fixed, or it would jump out of the prior's way."""
        fixed = stage.change("target", typed(target)) if automatic else {}
        return {**stage.store("model", shares), **fixed}

    def allowed(shares: Floats) -> Floats:
        inside = side and side * (shares @ feature - target) >= 0
        return shares if inside else simplex.nearest_with_mean(shares, feature, target)

    if side:
        view.region(side * (feature - target)[None], Ink.DATA, "Meets the constraint")
    view.plane(feature - target, Ink.DATA, "" if side else "Meets the constraint")
    view.path(families.whole_curve(g, feature), Ink.FIT, "Exponential family through g")
    try:
        found = projection.project(g, feature, target, [relation])
    except projection.Infeasible as fault:
        near = families.fit_curve(
            np.eye(stage.size)[np.where(g > 0, abs(feature - target), np.inf).argmin()], g, feature
        )
        view.handle("target", near, "nearest mean", Ink.FIT, move_target, "triangle")
        view.handle("model", g, "prior g", Ink.MODEL, move_prior)
        line = (
            f"Nothing that the prior allows meets the constraint: the mean lies from {fault.low:g} to {fault.high:g}."
        )
        return Picture(line, view, title, [Value("K(f*‖g)", nats(np.inf))], {"k": np.inf})
    third = _first_third(feature, target, side) if stage.options.third is None else stage.shares("third")
    best, f = found.distribution, allowed(third)
    parts = relative_entropy(f, g), relative_entropy(f, best), found.k
    view.ball(DivergenceFrom("forward", g), found.k, Ink.MODEL, "Same K(·‖g) as f*")
    view.path(np.array([g, f, best]) if side else np.array([g, f]), Ink.MUTED, dash="dashed", width=1.3)
    if isinstance(view, Segment):
        view.field(DivergenceFrom("forward", g), "K(f‖g)", np.empty(0), 1.0)
        view.stem(best, found.k, Ink.FIT)
    if isinstance(view, Triangle):
        _hold_ends(stage, feature, target)
    free = bool(side) or stage.size > 2
    if free:
        view.handle("third", f, "f", Ink.DATA, lambda shares: stage.store("third", allowed(shares)), "circle")
    view.handle("target", best, "projection f*", Ink.FIT, move_target, "triangle")
    view.handle("model", g, "prior g", Ink.MODEL, move_prior)
    theta = float(found.theta[0])
    if not free:
        line = "With two categories only f* has this mean. Make the mean “at least” or “at most” to set f free."
    elif np.isinf(parts[0]):
        line = "The prior forbids a category that f allows, so K(f‖g) and the sum of its parts are both infinite."
    elif not side:
        line = "f* is the point of the constraint nearest to g. Wherever f slides, K(f‖g) = K(f‖f*) + K(f*‖g)."
    elif theta:
        line = "Inside the half-plane K(f‖g) is more than K(f‖f*) + K(f*‖g). On its edge the two are equal."
    else:
        line = "The prior meets the constraint, so it is its own projection. Drag it out of the half-plane."
    figures = [
        *pythagoras.figures("f*", *parts),
        Value("θ", Number(theta), "f* is proportional to g exp(θa), equation (21)."),
        Value("H(f*)", nats(entropy(best)), "With an even prior, the most entropy that the constraint allows."),
    ]
    values = {"projection": best, "third": f, "target": target, "theta": theta, "k": found.k}
    values |= {"k_third_prior": parts[0], "k_third_projection": parts[1]}
    return Picture(line, view, title, figures, values, pythagoras.plot("f*", *parts))


def _first_target(observed: Floats, prior: Floats, feature: Floats) -> float:
    """The data's mean, or if that is too near the prior's to show anything, one on the way to the further end."""
    seen, expected, possible = float(observed @ feature), float(prior @ feature), feature[prior > 0]
    if abs(seen - expected) >= 0.1 * np.ptp(possible):
        return seen
    further = possible[np.abs(possible - expected).argmax()]
    return float(expected + 0.45 * (further - expected))


def _first_third(feature: Floats, target: float, side: float) -> Floats:
    """A point of the line away from the exponential family, and for a half-plane one well inside it."""
    ends = np.ones(len(feature))
    ends[[feature.argmin(), feature.argmax()]] = 6
    on_the_line = simplex.nearest_with_mean(ends / ends.sum(), feature, target)
    corner = np.eye(len(feature))[(side * feature).argmax()]
    return on_the_line + 0.4 * abs(side) * (corner - on_the_line)


def _hold_ends(stage: SceneState, feature: Floats, target: float) -> None:
    """Each end of the line swings it about the other. The feature keeps its range, and the half-plane its side."""
    ends = simplex.section(np.eye(3), feature - target)
    if len(ends) != 2:
        return
    ends = ends if np.cross(*ends) @ (feature - target) > 0 else ends[::-1]

    def swing(index: int, shares: Floats) -> Changes:
        normal = np.cross(shares, ends[1]) if index == 0 else np.cross(ends[0], shares)
        if np.ptp(normal) < 0.02:
            return {}
        scale = np.ptp(feature) / np.ptp(normal)
        mean = feature.min() - normal.min() * scale
        digits = 4 - int(np.floor(np.log10(np.ptp(feature))))
        rounded = np.round(normal * scale + mean, digits)
        return {**stage.store_numbers("feature", rounded), **stage.change("target", typed(round(mean, digits)))}

    for index, end in enumerate(ends):
        stage.view.handle(f"end{index}", end, "", Ink.MUTED, functools.partial(swing, index), "ring")


SCENE = Scene(
    title="Maximum entropy",
    summary="The I-projection of a prior on a line or a half-plane, and the Pythagorean theorem.",
    options=Options,
    draw=draw,
)
