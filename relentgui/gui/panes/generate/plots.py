"""The plots under the generated text."""

from dataclasses import replace

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame

from relentgui.analyses.texts import generate
from relentgui.errors import Refusal
from relentgui.gui.panes.generate.player import Player
from relentgui.gui.results.plots.view import PlotView
from relentgui.gui.widgets import row
from relentgui.maths.arrays import Floats
from relentgui.model.numbers import InformationUnit

_MS_BETWEEN_BARS = 120


class ModelPlots(QFrame):
    """The probabilities of the next symbol, beside the entropy rate as a function of β."""

    def __init__(self, player: Player) -> None:
        super().__init__()
        self._player = player
        self._rates: Floats | None = None
        self.bars = PlotView()
        self.rate = PlotView()
        self.setLayout(row(self.bars, self.rate))
        self.setMinimumHeight(170)
        self._bars_due = QTimer(self, interval=_MS_BETWEEN_BARS, singleShot=True)
        self._bars_due.timeout.connect(self._show_bars)

    def refresh(self, unit: InformationUnit, *, is_playing: bool) -> None:
        """Redraw both plots for the model that is being played."""
        generated = self._player.performances.get("")
        if generated is None:
            self._rates = None
            return
        self.update_bars(is_playing=is_playing)
        status = self._update_rates()
        plot = generate.rate_plot(self._rates, generated.walk.law.beta)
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
        if generated := self._player.performances.get(""):
            self.bars.show_plot(generate.next_symbol_plot(generated))
