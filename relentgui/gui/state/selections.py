"""Selections of many cases are resolved on a worker, so that the window never waits for one."""

from collections.abc import Callable
from contextlib import suppress

from relentgui.errors import Refusal
from relentgui.gui.state.jobs import Jobs, Task
from relentgui.model.data.cases import Cases
from relentgui.model.data.corpus import Corpus
from relentgui.model.request import Request

MOST_CASES_AT_ONCE = 20_000
"""A selection of so many cases takes less than a frame."""
_MOST_CHARACTERS_AT_ONCE = 200_000


def has_many_cases(request: Request) -> bool:
    """Whether the request is on a file, or beside a corpus, too long to be selected from on the GUI thread."""
    dataset = request.available.dataset
    corpora = [each for each in (dataset, *request.available.others.values()) if isinstance(each, Corpus)]
    if any(corpus.character_count > _MOST_CHARACTERS_AT_ONCE for corpus in corpora):
        return True
    return isinstance(dataset, Cases) and dataset.case_count > MOST_CASES_AT_ONCE


def can_resolve_now(request: Request) -> bool:
    """Whether the GUI thread may ask for the request's resolved data."""
    return not has_many_cases(request) or request.is_resolved


def resolve_soon(jobs: Jobs, request: Request, then: Callable[[], object]) -> bool:
    """Whether the selection can be had now. If not, a worker resolves it, and `then` is called."""
    if can_resolve_now(request):
        return True

    def resolve(task: Task) -> None:
        # A refusal is kept with the selection, and is raised again for whoever asks.
        with suppress(Refusal):
            request.resolved()

    key = "selection", request.key
    if key not in jobs.active:
        jobs.submit(key, resolve, lambda _: then())
    return False
