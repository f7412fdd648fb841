"""The controls that bring the generator more source text."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtWidgets import QFrame, QMenu, QPushButton

from relentgui.analyses.texts import generate
from relentgui.files.examples import Example
from relentgui.gui.shell.opener import Opener
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import add_action, button, column, label, literal
from relentgui.model.data.datasets import Dataset, same_content
from relentgui.model.data.texts import Symbolic


class PartnerButton(QPushButton):
    """A menu of examples, any of which can be mixed with the selected text."""

    def __init__(self, workspace: Workspace, examples: Iterable[Example]) -> None:
        super().__init__("Mix with an example")
        self._workspace = workspace
        menu = QMenu(self)
        for example in examples:
            add_action(menu, literal(example.title), partial(self._open, example))
        self.setMenu(menu)

    def _open(self, example: Example) -> None:
        self._workspace.jobs.submit(
            ("open", example.title),
            lambda task: example.read(),
            partial(self._mix, self._workspace.document.project.selected, example),
            title=f"Opening {example.title}",
            lane="files",
        )

    def _mix(self, first: str, example: Example, dataset: Dataset) -> None:
        """Add an example as the second text, unless it is open already, and stay on the first."""
        document = self._workspace.document
        project = document.project
        others = project.available(first).others
        second = next((key for key, other in others.items() if same_content(other, dataset)), None)
        if not second:
            project = example.added_to(project, dataset)
            second = project.selected
        changes = {generate.Options.slot(generate.Options.second): [second]}
        document.edit(f"Mix with {example.title}", project.storing(first, changes).viewing(dataset=first))


class FullTextOffer(QFrame):
    """An offer to download a novel of which only the counts are shipped."""

    def __init__(self, opener: Opener) -> None:
        super().__init__()
        self._opener = opener
        self._novel: Symbolic | None = None
        self.reason = label(role="muted")
        self.fetch = button(
            "Fetch the full novel", self._fetch, "Download it from Project Gutenberg, as a new dataset."
        )
        self.setLayout(column(self.reason, self.fetch))

    def show_for(self, texts: Iterable[Symbolic]) -> None:
        """Make the offer for the first text that has a full version, and hide it if none has."""
        self._novel = next((text for text in texts if text.provenance.full_text_address), None)
        self.setVisible(self._novel is not None)
        if self._novel is not None:
            self.reason.setText(
                f"{self._novel.name} ships as counts, which serve up to order {self._novel.longest_gram - 1}. "
                "The whole novel, from Project Gutenberg, serves for every order."
            )

    def _fetch(self) -> None:
        assert self._novel is not None
        if address := self._novel.provenance.full_text_address:
            self._opener.open_url(address, {"alphabet": "latin29"}, f"{self._novel.name}, in full")
