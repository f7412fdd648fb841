"""What following a link of a report does to the project."""

from relentgui.model.analysis import Analysis
from relentgui.model.options import Stored
from relentgui.model.project.project import Project
from relentgui.model.report.links import Link
from relentgui.model.request import Request


def following(project: Project, source: Request, link: Link, target: Analysis) -> Project:
    """The project that shows where a link in the result of `source` leads.

    The target looks at the same cases, and keeps those of its own options that the link does not set.
    """
    key = project.subject(target)
    selection = _inherited_selection(source, target) | dict(link.values)
    kept = project.request(target, key, selection=selection).stored
    return showing(project.setting(target, key, {**kept, **link.values}), target)


def showing(project: Project, analysis: Analysis) -> Project:
    """The project with this analysis of the selected dataset on show."""
    return project.viewing(pane=analysis.pane.value, **{f"analysis:{project.selected}": analysis.id})


def _inherited_selection(source: Request, target: Analysis) -> dict[str, Stored]:
    """The filter and weights of the source. Its variables mean the same only to the same kind of selection."""
    selection = source.analysis.selection
    if selection is None:
        return {}
    chosen = {name: value for name, value in source.stored.items() if name in source.selection_values}
    if selection is target.selection:
        return chosen
    variables = {option.name for option in selection.pickers()}
    return {name: value for name, value in chosen.items() if name not in variables}
