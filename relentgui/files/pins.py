"""Pins: how a result on show becomes one, and how one becomes a result again."""

import functools
from dataclasses import replace

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.errors import Refusal
from relentgui.model.analysis import Analysis, HomePane
from relentgui.model.data.cases import Cases
from relentgui.model.data.datasets import Dataset
from relentgui.model.project.pinned_orders import in_pinned_order
from relentgui.model.project.project import NO_DATASET, Pin, Project
from relentgui.model.request import Request


@functools.cache
def every_analysis() -> dict[str, Analysis]:
    """The analyses, then the scenes, by identifier."""
    from relentgui.scenes import scenes

    return CATALOGUE | {scene.analysis.id: scene.analysis for scene in scenes().values()}


def find_analysis(identifier: str) -> Analysis | None:
    """The analysis or scene with this identifier, if any. The scenes are imported only when they are needed."""
    return CATALOGUE.get(identifier) or every_analysis().get(identifier)


def datasets_of(request: Request) -> list[Dataset]:
    """The dataset in hand, then the others that the result depends on."""
    others = [request.available.others[key] for keys in request.references.values() for key in keys]
    return [dataset for dataset in (request.available.dataset, *others) if dataset]


def shown_request(project: Project) -> Request | None:
    """What a saved project has on show: its scene, or its dataset's analysis, or else the first that fits."""
    dataset = project.dataset
    fitting = [analysis for analysis in CATALOGUE.values() if dataset and not analysis.unmet_requirement(dataset)]
    for analysis in (_shown_in_own_pane(project), find_analysis(project.view.get(f"analysis:{project.selected}", ""))):
        if analysis and (analysis.runs_alone or analysis in fitting):
            return project.request(analysis)
    if not fitting:
        return None
    best = min(fitting, key=lambda analysis: (analysis.pane is not HomePane.TEST, -analysis.relevance_to(dataset)))
    return project.request(best)


def _shown_in_own_pane(project: Project) -> Analysis | None:
    """The scene or the generator, if its pane is the one on show."""
    pane = project.view.get("pane")
    if pane == HomePane.EXPLORE and "scene" in project.view:
        return find_analysis(project.view["scene"])
    if pane in (HomePane.EXPLORE, HomePane.GENERATE):
        return next(analysis for analysis in every_analysis().values() if analysis.pane == pane)
    return None


def pin_of(project: Project, request: Request) -> Pin:
    """The pin that keeps a request.

    Variables, weights and datasets that were chosen by default are named, so that no later edit changes the pin.
    """
    key = next((key for key, dataset in project.datasets.items() if dataset is request.available.dataset), NO_DATASET)
    return Pin(request.analysis.id, key, {**request.stored, **request.selection_values, **request.references})


def request_of(project: Project, pin: Pin) -> Request | None:
    """The request that a pin keeps.

    None for a note. A pin that has lost some of its data is refused, and never computed without it.
    """
    if not pin.analysis:
        return None
    analysis = find_analysis(pin.analysis)
    if analysis is None:
        raise Refusal(f"This version of relentgui has no analysis called “{pin.analysis}”.")
    if pin.lost_variables:
        variables = " × ".join(pin.lost_variables)
        raise Refusal(f"{analysis.title} was pinned on {variables}, which is no longer what the data holds.")
    available = project.available(pin.dataset)
    if isinstance(available.dataset, Cases):
        available = replace(available, dataset=in_pinned_order(pin, available.dataset))
    request = Request(analysis, available, pin.stored, project.level)
    asked = {name: keys for name, keys in pin.stored.items() if isinstance(keys, list | tuple)}
    lost = any(len(keys) < len(asked.get(name, ())) for name, keys in request.references.items())
    if lost or (pin.dataset != NO_DATASET and pin.dataset not in project.datasets):
        raise Refusal(f"{analysis.title} was pinned with data that has since been removed from the project.")
    return request


def reopening(project: Project, pin: Pin) -> Project:
    """The project with a pin's options in force, and its result on show."""
    request = request_of(project, pin)
    assert request is not None
    analysis = request.analysis
    project = project.setting(analysis, pin.dataset, pin.stored)
    key = pin.dataset
    if key == NO_DATASET and project.subject(analysis) != NO_DATASET:
        # It was pinned with no data, and the selected dataset would now take the place of its options.
        unused = [other for other, dataset in project.datasets.items() if analysis.unmet_requirement(dataset)]
        if not unused:
            raise Refusal(f"{analysis.title} was pinned with no data, and would now work on the open dataset instead.")
        key = unused[0]
    return showing(project.viewing(dataset=key or project.selected), analysis)


def showing(project: Project, analysis: Analysis) -> Project:
    """The project with an analysis or a scene on show, in its own pane."""
    project = project.viewing(pane=analysis.pane.value)
    if analysis.pane is HomePane.TEST:
        return project.viewing(**{f"analysis:{project.selected}": analysis.id})
    if analysis.pane is HomePane.EXPLORE:
        return project.viewing(scene=analysis.id)
    return project


def with_pins(project: Project, pins: list[Pin], selected: int) -> Project:
    """The project with these pins, and one of them selected in the Report pane."""
    return replace(project, pins=tuple(pins)).viewing(pin=str(selected))
