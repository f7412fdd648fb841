"""Which of the window's side panels there is room for, and how wide they are."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QSplitter, QWidget

from relentgui.gui.overrides import guard_overrides
from relentgui.gui.shell.pane_tabs import PaneTabs
from relentgui.gui.widgets.theme import appearance

_LIST_WIDTH = 205
_PANEL_WIDTH = 300

_PANE_WIDTH = 720
"""What a pane needs before the dataset list may have room."""

_PANE_WIDTH_WITH_PANEL = 900
"""The same, while a panel is open at the right."""

_MOST_SIDE_ZOOM = 1.75
"""Side panels widen with the type up to here. Past it they would crowd out the result."""


@guard_overrides
class SidePanels(QObject):
    """Shows, hides and sizes the dataset list, the panes' own side panels, and one panel at the right."""

    changed = Signal()

    def __init__(self, window: QWidget, splitter: QSplitter, dataset_list: QWidget, tabs: PaneTabs) -> None:
        super().__init__(window)
        self._window = window
        self.splitter = splitter
        self._dataset_list = dataset_list
        self._tabs = tabs
        self.are_shown = True
        self._beside: QWidget | None = None
        self._wants_list: bool | None = None
        """The user's choice, or None while the width of the window decides."""
        self._hidden: list[QWidget] = []
        self._zoom_of_panel: dict[QWidget, float] = {}
        self._arrange_timer = QTimer(self, interval=0, singleShot=True)
        self._arrange_timer.timeout.connect(self.arrange)
        appearance().changed.connect(self.arrange)
        tabs.pane_built.connect(self.arrange)
        window.installEventFilter(self)

    @property
    def beside(self) -> QWidget | None:
        """The panel at the right, while it is open."""
        if self._beside is None or self._beside.isHidden():
            return None
        return self._beside

    @property
    def is_list_shown(self) -> bool:
        """Whether the dataset list is on show."""
        return not self._dataset_list.isHidden()

    def set_shown(self, shown: bool) -> None:
        """Show or hide the dataset list and the panes' own side panels."""
        self.are_shown = shown
        self._wants_list = None
        self.arrange()

    def set_list_shown(self, shown: bool) -> None:
        """Show or hide the dataset list, whatever the width of the window."""
        self._wants_list = shown
        self.arrange()

    def show_beside(self, panel: QWidget) -> None:
        """Put a panel at the right. Hiding the panel closes it."""
        if panel is not self._beside:
            if self._beside:
                self._beside.hide()
            self._beside = panel
            self.splitter.addWidget(panel)
            panel.installEventFilter(self)
        panel.show()
        self.arrange()

    def arrange_soon(self) -> None:
        """Arrange once the panes have followed the document."""
        self._arrange_timer.start()

    def arrange(self) -> None:
        """Give each panel the visibility and width that the window's size and zoom allow."""
        if self._wants_list is None:
            self._dataset_list.setVisible(self.are_shown and self._has_room_for_list())
        else:
            self._dataset_list.setVisible(self._wants_list)
        panels = [panel for pane in self._tabs.built_panes for panel in pane.side_panels]
        if self.are_shown:
            self._show_hidden()
        else:
            self._hide(panels)
        self._follow_zoom(self._dataset_list, _LIST_WIDTH)
        if self._beside:
            self._follow_zoom(self._beside, _PANEL_WIDTH)
        for panel in panels:
            self._follow_zoom(panel, _PANEL_WIDTH)
        self.changed.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self._window and event.type() in (QEvent.Type.Resize, QEvent.Type.Show):
            self.arrange()
        elif watched is self._beside and event.type() in (QEvent.Type.ShowToParent, QEvent.Type.HideToParent):
            self._wants_list = None
            self.arrange()
        elif watched is self._beside and event.type() == QEvent.Type.DeferredDelete:
            self._beside = None
            self.arrange()
        return False

    def _has_room_for_list(self) -> bool:
        zoom = appearance().zoom
        room = self._window.width() - _side_zoom() * _LIST_WIDTH
        if self.beside:
            return room >= zoom * _PANE_WIDTH_WITH_PANEL + round(_side_zoom() * _PANEL_WIDTH)
        return room >= zoom * _PANE_WIDTH

    def _show_hidden(self) -> None:
        for panel in self._hidden:
            panel.show()
        self._hidden = []

    def _hide(self, panels: list[QWidget]) -> None:
        for panel in panels:
            if panel not in self._hidden and not _is_hidden_by_its_pane(panel):
                self._hidden.append(panel)
        for panel in self._hidden:
            panel.hide()

    def _follow_zoom(self, panel: QWidget, usual_width: int) -> None:
        """Resize a panel after a change of zoom. Between changes it keeps the width that the user dragged it to."""
        if panel.isHidden():
            self._zoom_of_panel.pop(panel, None)
            return
        zoom = _side_zoom()
        if self._zoom_of_panel.get(panel) == zoom or not panel.isVisible():
            return
        splitter = panel.parentWidget()
        if isinstance(splitter, QSplitter) and splitter.orientation() == Qt.Orientation.Horizontal:
            self._zoom_of_panel[panel] = zoom
            _set_width(splitter, panel, round(usual_width * zoom))


def _side_zoom() -> float:
    return min(appearance().zoom, _MOST_SIDE_ZOOM)


def _set_width(splitter: QSplitter, panel: QWidget, width: int) -> None:
    """Resize one part of a splitter at the expense of the widest other part."""
    sizes = splitter.sizes()
    place = splitter.indexOf(panel)
    others = [other for other in range(len(sizes)) if other != place]
    widest = max(others, key=lambda other: sizes[other])
    sizes[place] = width
    taken = sum(sizes) - sizes[widest]
    sizes[widest] = max(1, splitter.width() - taken)
    splitter.setSizes(sizes)


def _is_hidden_by_its_pane(panel: QWidget) -> bool:
    """Such a panel is not ours to bring back."""
    return panel.isHidden() and panel.testAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide)
