"""The plots under the generated text."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QFrame

from relentgui.analyses.texts.generate_plots import RateCurve, next_symbol_bars, rate_plot
from relentgui.errors import Refusal
from relentgui.gui.overrides import guard_overrides
from relentgui.gui.panes.generate.player import Player
from relentgui.gui.results.plots.view import PlotView
from relentgui.gui.widgets import explain, row
from relentgui.model.numbers import InformationUnit

_WIDTH_FOR_BOTH = 520
_MS_BETWEEN_BARS = 120
_DIGITS = tuple("1234567890")


@guard_overrides
class ModelPlots(QFrame):
    """The probabilities of the next symbol, beside the entropy rate as a function of β.

    `chosen` gives the symbol of a bar that is clicked, or whose place is typed as a digit.
    """

    chosen = Signal(str)

    def __init__(self, player: Player) -> None:
        super().__init__()
        self._player = player
        self._rates: RateCurve | None = None
        self.bars = PlotView()
        self._symbols: tuple[str, ...] = ()
        self.rate = PlotView()
        explain(self.bars.canvas, "Click a bar to write its symbol, or press its place: 1, 2, 3 and so on.")
        self.bars.canvas.installEventFilter(self)
        self.bars.canvas.viewport().installEventFilter(self)
        layout = row(self.bars, self.rate)
        layout.setStretch(0, 3)
        layout.setStretch(1, 2)
        self.setLayout(layout)
        self.setMinimumHeight(220)
        self._bars_due = QTimer(self, interval=_MS_BETWEEN_BARS, singleShot=True)
        self._bars_due.timeout.connect(self._show_bars)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.rate.setVisible(self.width() >= _WIDTH_FOR_BOTH)

    def refresh(self, unit: InformationUnit, *, is_playing: bool) -> None:
        """Redraw both plots for the model that is being played."""
        generated = self._player.generated_texts.get("")
        if generated is None:
            self._rates = None
            return
        self.update_bars(is_playing=is_playing)
        status = self._update_rates()
        plot = rate_plot(self._rates, generated.walk.law.beta)
        if status:
            plot = replace(plot, title=f"{plot.title}: {status}")
        self.rate.show_plot(plot, unit)

    def update_bars(self, *, is_playing: bool) -> None:
        """Redraw the bars, but seldom while text streams, when they would take a third of each frame."""
        if not is_playing:
            self._show_bars()
        elif not self._bars_due.isActive():
            self._bars_due.start()

    def _update_rates(self) -> str:
        """Take up the curve of entropy rates, or return the reason why there is no new one."""
        try:
            rates = self._player.rates()
        except Refusal as refusal:
            self._rates = None
            return str(refusal)
        if rates is None:
            # The last curve stays until the new one is ready, so that the plot does not blink while a slider moves.
            return "working…"
        self._rates = rates
        return ""

    def _show_bars(self) -> None:
        if generated := self._player.generated_texts.get(""):
            bars = next_symbol_bars(generated)
            self._symbols = bars.symbols
            self.bars.show_plot(bars.plot)
            self.bars.canvas.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        canvas = self.bars.canvas
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.text() in _DIGITS:
            return self._choose(_DIGITS.index(event.text()))
        is_release = watched is canvas.viewport() and event.type() == QEvent.Type.MouseButtonRelease
        if isinstance(event, QMouseEvent) and is_release and event.button() == Qt.MouseButton.LeftButton:
            x, _ = canvas.frame().coordinates(event.position())
            return canvas.viewport().rect().contains(event.position().toPoint()) and self._choose(round(x))
        return False

    def _choose(self, place: int) -> bool:
        is_a_bar = 0 <= place < len(self._symbols)
        if is_a_bar:
            self.chosen.emit(self._symbols[place])
        return is_a_bar
