"""Pinning a result once it is known to be one. A refusal is never pinned."""

from PySide6.QtCore import QObject

from relentgui.gui.state.workspace import Workspace
from relentgui.model.request import Request


class Pinner(QObject):
    """Pins each request that it is given, at once or when its result arrives."""

    def __init__(self, parent: QObject, workspace: Workspace) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._awaited: list[Request] = []
        workspace.results.changed.connect(self._settle)

    def is_refused(self, request: Request) -> bool:
        """Whether the request is known to have no result."""
        result = self._workspace.results.get(request)
        return result is not None and result.refusal is not None

    def pin(self, request: Request) -> None:
        """Pin a request, unless it turns out to have no result."""
        if all(request.key != other.key for other in self._awaited):
            self._awaited.append(request)
        self._settle()
        if self._awaited:
            self._workspace.status_message.emit("It will be pinned as soon as it is computed.")

    def _settle(self) -> None:
        if not self._awaited:
            return
        results = self._workspace.results
        arrived = [(request, result) for request in self._awaited if (result := results.get(request))]
        self._awaited = [request for request in self._awaited if results.get(request) is None]
        for request, result in arrived:
            if result.report:
                self._add(request)
            else:
                reason = result.refusal or "It was cancelled."
                self._workspace.banner_message.emit(f"There is no result to pin. {reason}")
        results.want("pinning", self._awaited)

    def _add(self, request: Request) -> None:
        from relentgui.files.pins import pin_of, with_pins

        document = self._workspace.document
        project = document.project
        dataset = request.available.dataset
        if dataset is not None and dataset not in project.datasets.values():
            self._workspace.banner_message.emit("The result was not pinned, because its data changed meanwhile.")
            return
        pins = [*project.pins, pin_of(project, request)]
        document.edit(f"Pin {request.analysis.title}", with_pins(project, pins, len(pins) - 1))
        self._workspace.status_message.emit(f"Pinned as entry {len(pins)} of the Report pane.")
