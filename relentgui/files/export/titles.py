"""The title that a result has in a report until the user gives it another."""

from relentgui.errors import Refusal
from relentgui.model.data.cases import Cases
from relentgui.model.data.datasets import Series, Table
from relentgui.model.options import AvailableData, Choice, MultiChoice
from relentgui.model.options.terms import listing
from relentgui.model.request import Request
from relentgui.model.selection import Selection
from relentgui.model.selection.filters import filter_words

_MOST_VARIABLES_NAMED = 4


def title_of(request: Request) -> str:
    """The analysis, its variables, its filter and its data: “Independence: Sex and Vote (study)”."""
    analysis = request.analysis.title
    dataset = request.available.dataset
    if dataset is None:
        return analysis
    try:
        names = variables_of(request)
        conditions = _filter_of(request)
    except Refusal:
        return f"{analysis}: {dataset.name}"
    if len(names) > _MOST_VARIABLES_NAMED:
        names[_MOST_VARIABLES_NAMED - 1 :] = [f"{len(names) - _MOST_VARIABLES_NAMED + 1:,} others"]
    subject = listing(names) if names else dataset.name
    if conditions:
        subject = f"{subject}, where {conditions}"
    return f"{analysis}: {subject} ({dataset.name})" if names else f"{analysis}: {subject}"


def variables_of(request: Request) -> list[str]:
    """The titles of the variables that a result is about, where its data have several. It may be refused."""
    dataset = request.available.dataset
    selection = request.analysis.selection
    if isinstance(dataset, Cases) and selection:
        return [dataset.variable(name).title for name in selection.variable_names(request.stored, dataset)]
    if isinstance(dataset, Table) and len(dataset.axes) > 1:
        return _chosen_among([axis.name for axis in dataset.axes], request)
    if isinstance(dataset, Series) and len(dataset.columns) > 1:
        return _chosen_among(list(dataset.columns), request)
    return []


def _chosen_among(names: list[str], request: Request) -> list[str]:
    """The names that the options pick, or all of them where the options pick none."""
    available = request.resolved()
    chosen: list[str] = []
    for option in request.shown_options():
        if isinstance(option, Choice | MultiChoice) and set(names).issubset(option.offered(available)):
            value = option.read(request.stored.get(option.name), available)
            chosen += [value] if isinstance(value, str) else value
    picked = [name for name in dict.fromkeys(chosen) if name in names]
    is_one_axis_of_many = len(picked) == 1 and isinstance(available.dataset, Table)
    return names if is_one_axis_of_many or not picked else picked


def _filter_of(request: Request) -> str:
    if not request.selection_values.get(Selection.where.name):
        return ""
    return filter_words(Selection(request.selection_values, AvailableData(request.available.dataset)).where)
