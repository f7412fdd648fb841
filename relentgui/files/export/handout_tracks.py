"""Where the sliders and the draggable points of a handout can go. Each moves alone, from the step as it is written."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.export.handout_drawing import Drawing
from relentgui.maths.arrays import Floats, Progress
from relentgui.model.numbers import typed
from relentgui.model.options import Option, Stored
from relentgui.model.options.bounded import Bounded
from relentgui.model.options.choices import Choice, Switch
from relentgui.model.report.blocks import Report, pictures_of
from relentgui.model.report.plots import Handle
from relentgui.model.request import Request
from relentgui.scenes import scenes
from relentgui.scenes.scene import Showing

_SLIDER_STOPS = 21
_MOST_HANDLES = 4
_TRIES_A_STOP = 3
_PLASTIC_NUMBER = 1.324717957244746
"""Multiples of its inverse powers, less their whole parts, cover a square evenly (Roberts, 2018)."""


@dataclass(frozen=True)
class Stop:
    """One place on a track. `order` is its place along a slider or a list."""

    request: Request
    text: str = ""
    order: float = 0


@dataclass(frozen=True)
class Track:
    """A control and its stops. The first is the step as written, and any first few of them cover the whole range."""

    kind: Literal["slider", "list", "point"]
    name: str
    label: str
    stops: Sequence[Stop]


def report_of(request: Request, progress: Progress) -> Report:
    """The result at a stop. A scene is drawn without the test that goes beside it, as on the stage."""
    showing = _showing(request)
    return showing.report if showing else request.run(progress)


def option_tracks(request: Request, controls: Sequence[str]) -> tuple[list[Track], list[str]]:
    """The tracks of the offered options and of the one that a scene plays, and the labels of those that have none."""
    showing = _showing(request)
    played = {showing.scene.played: showing.picture} if showing and showing.picture.frames else {}
    values = vars(request.read_options())
    tracks = []
    typed_only = []
    for option in request.shown_options():
        if picture := played.get(option.name):
            tracks.append(_slider(request, option, picture.frame, picture.frames))
        elif option.name not in controls:
            continue
        elif track := _option_track(request, option, values[option.name]):
            tracks.append(track)
        else:
            typed_only.append(option.label)
    return tracks, typed_only


def point_tracks(request: Request, drawing: Drawing, most_stops: int, progress: Progress) -> list[Track]:
    """A track for each of the first points that can be dragged in a scene's drawing."""
    showing = _showing(request)
    if showing is None:
        return []
    handles = [handle for name, handle in _handles(showing).items() if name in drawing.handles][:_MOST_HANDLES]
    lows, highs = np.transpose([drawing.x_limits, drawing.y_limits])
    turns = np.outer(np.arange(_TRIES_A_STOP * most_stops), _PLASTIC_NUMBER ** np.array([-1.0, -2.0]))
    everywhere = lows + (turns + 0.5) % 1 * (highs - lows)
    tracks = []
    for handle in handles:
        # One point dragged right onto another is the first thing that a student tries.
        onto_others = [(other.x, other.y) for other in handles if other is not handle]
        landings = {(handle.x, handle.y): request}
        _add_landings(landings, request, showing, handle, onto_others, progress)
        first_count = len(landings)
        _add_landings(landings, request, showing, handle, everywhere.tolist(), progress)
        requests = list(landings.values())
        order = _spread_order(np.array(list(landings)) / (highs - lows), first_count)
        tracks.append(Track("point", handle.name, handle.text or handle.label, [Stop(requests[at]) for at in order]))
    return tracks


def _showing(request: Request) -> Showing | None:
    scene = scenes().get(request.analysis.id)
    return scene.show(request) if scene else None


def _handles(showing: Showing) -> dict[str, Handle]:
    return {mark.name: mark for mark in pictures_of(showing.report)[0].marks if isinstance(mark, Handle)}


def _add_landings(
    landings: dict[tuple[float, float], Request],
    request: Request,
    showing: Showing,
    handle: Handle,
    targets: Sequence[Sequence[float]],
    progress: Progress,
) -> None:
    """A point goes only as near to a target as it can, so the scene is asked where it came to rest."""
    names = {slot: name for name, slot in request.slots.items()}
    for x, y in targets:
        progress(0)
        try:
            changes = request.in_slots(showing.drag(handle.name, x, y))
            moved = _changed(request, {names[slot]: value for slot, value in changes.items()})
            landed = _handles(showing.scene.show(moved)).get(handle.name)
        except Refusal:
            continue
        if landed and np.isfinite([landed.x, landed.y]).all():
            landings.setdefault((landed.x, landed.y), moved)


def _changed(request: Request, changes: Mapping[str, "Stored | None"]) -> Request:
    stored = {**request.stored, **changes}
    return replace(request, stored={name: value for name, value in stored.items() if value is not None})


def _option_track(request: Request, option: Option[Any], value: Any) -> Track | None:
    match option:
        case Bounded():
            values = _slider_values(option, value)
            return _slider(request, option, value, values) if values else None
        case Choice():
            return _list(request, option, value, option.offered(request.resolved()))
        case Switch():
            return _list(request, option, "yes" if value else "no", {"no": "No", "yes": "Yes"})
    return None


def _list(request: Request, option: Option[Any], chosen: str, labels: Mapping[str, str]) -> Track:
    stops = {
        key: Stop(_changed(request, {option.name: key}), label, place)
        for place, (key, label) in enumerate(labels.items())
    }
    return Track("list", option.name, option.label, [stops.pop(chosen), *stops.values()])


def _slider_values(option: Bounded[Any], value: float | None) -> list[float]:
    if option.slider:
        low, high = option.slider
    elif value:
        low, high = np.clip(sorted([value / 4, value * 4]), option.least, option.most).tolist()
    elif option.whole and np.isfinite(option.least):
        low = option.least
        high = min(option.most, low + _SLIDER_STOPS // 2)
    else:
        return []
    spaced = np.geomspace if option.logarithmic and low > 0 else np.linspace
    inner = spaced(low, high, _SLIDER_STOPS).tolist()[1:-1]
    values = [low, *(float(f"{each:.2g}") for each in inner), high]
    return [round(each) for each in values] if option.whole else values


def _slider(request: Request, option: Option[Any], value: float | None, values: Sequence[float]) -> Track:
    others = sorted(set(values) - {value})
    if value is None:
        start = Stop(request, option.blank if isinstance(option, Bounded) else "", others[0] - 1)
    else:
        start = Stop(request, typed(value), value)
    stops = [start, *(Stop(_changed(request, {option.name: typed(each)}), typed(each), each) for each in others)]
    ranks = np.argsort(np.argsort([stop.order for stop in stops])).astype(float)
    return Track("slider", option.name, option.label, [stops[at] for at in _spread_order(ranks[:, None], 1)])


def _spread_order(points: Floats, first_count: int) -> list[int]:
    """The first few points as they come, and then always the one that is farthest from all before it."""
    distances = np.linalg.norm(points[:, None] - points[None], axis=2)
    order = list(range(first_count))
    nearest = distances[order].min(axis=0)
    while nearest.max() > 1e-3:
        order.append(int(nearest.argmax()))
        nearest = np.minimum(nearest, distances[order[-1]])
    return order
