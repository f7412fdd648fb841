"""What the pages of the Generate pane share."""

from collections.abc import Mapping

from PySide6.QtWidgets import QFrame, QWidget

from relentgui.analyses.texts.generate_options import Options
from relentgui.gui.panes.generate.player import Player
from relentgui.gui.state.workspace import Workspace
from relentgui.model.data.texts import Symbolic
from relentgui.model.numbers import InformationUnit, Number, render


class Page(QFrame):
    """One task of the generator. Its `body` is all that shows the text's own symbols."""

    def __init__(self, workspace: Workspace, player: Player) -> None:
        super().__init__()
        self.workspace = workspace
        self.document = workspace.document
        self.player = player
        self.body = QWidget()

    def refresh(self, text: Symbolic, options: Options) -> None:
        """Show the task with these settings, or raise the refusal of them."""
        raise NotImplementedError

    def halt(self) -> None:
        """Show that the task cannot be done with the present settings."""
        raise NotImplementedError

    def store(self, title: str, values: Mapping[str, str | None], gesture: object = None) -> None:
        """Edit options of the generator, by name, as one step of undo."""
        changes = {Options.slot(getattr(Options, name)): value for name, value in values.items()}
        self.document.store(title, self.document.project.selected, changes, gesture)


def with_bits(amount: Number, unit: InformationUnit) -> str:
    """An amount of information in bits, and in nats too if those are on show."""
    in_bits = render(amount, "bits")
    return in_bits if unit == "bits" or in_bits == render(amount, unit) else f"{in_bits} ({render(amount, unit)})"
