"""Samples of generated text, side by side."""

from collections.abc import Mapping

from PySide6.QtWidgets import QFrame, QGridLayout, QLabel

from relentgui.analyses.texts.generated_text import GeneratedText, SourceIndex
from relentgui.gui.panes.generate.stream_view import StreamView
from relentgui.gui.widgets import label

_SAMPLES_IN_A_ROW = 3


class Gallery(QFrame):
    """A grid of samples, each under its caption. It is hidden when there are none."""

    def __init__(self) -> None:
        super().__init__()
        self.samples: list[tuple[QLabel, StreamView]] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)

    def present(self, texts: Mapping[str, GeneratedText], colouring: str, index: SourceIndex | None) -> None:
        """Bring the grid up to date with some texts, which are given by their captions."""
        while len(self.samples) < len(texts):
            self._add_cell()
        captions = list(texts)
        for place, (heading, view) in enumerate(self.samples):
            is_used = place < len(captions)
            caption = captions[place] if is_used else ""
            heading.setText(caption)
            heading.setVisible(is_used)
            view.present(texts.get(caption), colouring, index)
            view.setVisible(is_used)
        self.setVisible(bool(texts))

    def _add_cell(self) -> None:
        row, column = divmod(len(self.samples), _SAMPLES_IN_A_ROW)
        heading = label(role="heading")
        view = StreamView(f"Sample {len(self.samples) + 1}", 1.05)
        self._grid.addWidget(heading, 2 * row, column)
        self._grid.addWidget(view, 2 * row + 1, column)
        self.samples.append((heading, view))
