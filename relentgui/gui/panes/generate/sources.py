"""The controls that bring the generator more source text."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtWidgets import QFrame, QMenu, QPushButton

from relentgui.analyses.texts.generate_options import Options
from relentgui.analyses.texts.text_models import can_mix
from relentgui.files.examples import Example
from relentgui.gui.shell.opener import Opener
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import add_action, button, column, label, literal
from relentgui.model.data.datasets import Dataset, same_content
from relentgui.model.data.texts import Symbolic

_read_examples: dict[str, Dataset] = {}
"""The dataset of each example that has been tried as a partner, by its file."""


def _partners(text: Symbolic, order: int, examples: Iterable[Example]) -> list[Example]:
    partners = []
    for example in examples:
        if example.file not in _read_examples:
            _read_examples[example.file] = example.read()
        other = _read_examples[example.file]
        if isinstance(other, Symbolic) and not same_content(text, other) and can_mix(text, other, order):
            partners.append(example)
    return partners


class PartnerButton(QPushButton):
    """A menu of the examples that can be mixed with the selected text. They are read when it is first opened."""

    def __init__(self, workspace: Workspace, examples: Iterable[Example]) -> None:
        super().__init__("Mix with an example")
        self._workspace = workspace
        self._examples = tuple(examples)
        self._subject: tuple[Symbolic, int] | None = None
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._look)
        self.setMenu(self._menu)

    def show_for(self, text: Symbolic, order: int) -> None:
        """Offer partners for this text at this order."""
        self._subject = text, order

    def _look(self) -> None:
        if self._subject is None:
            return
        text, order = self._subject
        examples = self._examples
        self._say("Looking…")
        self._workspace.jobs.submit(
            ("generate", "partners"), lambda task: _partners(text, order, examples), self._offer, lane="files"
        )

    def _say(self, message: str) -> None:
        self._menu.clear()
        self._menu.addAction(message).setEnabled(False)

    def _offer(self, partners: list[Example]) -> None:
        self._menu.clear()
        for example in partners:
            add_action(self._menu, literal(example.title), partial(self._open, example))
        if not partners:
            self._say("No example can mix with this text at this order")

    def _open(self, example: Example) -> None:
        self._workspace.jobs.submit(
            ("open", example.title),
            lambda task: example.read(task.progress),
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
        changes = {Options.slot(Options.second): [second]}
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
