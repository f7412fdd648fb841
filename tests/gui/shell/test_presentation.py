import pytest
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QApplication, QLabel

from relentgui.gui.panes import PANES
from relentgui.gui.widgets.theme import appearance
from relentgui.model.report.palette import DARK, LIGHT
from tests.support.driver import User

pytestmark = pytest.mark.usefixtures("few_draws")


def test_one_key_presents_and_another_leaves(user):
    user.type_counts("5 8 9 8 10 20")
    window = user.window
    size = user.window.size()
    panels = [window.datasets, *window.shown_pane.side_panels]
    user.press("F5")
    assert window.isFullScreen()
    assert (appearance().zoom, appearance().thickness) == (1.5, 2)
    assert not any(panel.isVisible() for panel in panels)
    user.wait()
    assert "11.757" in user.reads()
    user.press("F9")
    assert all(panel.isVisible() for panel in panels[1:])
    assert not window.presentation.stage.isVisible()
    user.press("F9")
    assert window.presentation.stage.result.picture.isVisible()
    user.press("Esc")
    user.wait_until(lambda: window.size() == size and all(panel.isVisible() for panel in panels))
    assert not window.isFullScreen()
    assert (appearance().zoom, appearance().thickness) == (1, 1)


def test_datasets_and_analyses_are_reached_while_their_lists_are_hidden(user):
    user.type_counts("1 2 3")
    user.type_counts("4 5")
    user.press("F5")
    user.press("Ctrl+Shift+Up")
    assert user.project.dataset.total == 6
    for key in ("Ctrl+3", "Ctrl+2"):
        user.press(key)
        pane = user.window.shown_pane
        first = pane.shown_request().analysis
        user.press("Ctrl+Down")
        assert pane.shown_request().analysis is not first


@pytest.mark.parametrize(("key", "end"), [("Ctrl+=", 250), ("Ctrl+-", 75)])
def test_zoom_stops_at_its_ends_and_every_pane_still_fits_a_small_screen(user, key, end):
    user.open_example("three-colours")
    for _ in range(7):
        user.press(key)
    assert user.window.presentation.zoom == end
    user.window.banner.show_message("A message that is long enough to wrap. " * 5)
    for name in PANES:
        user.go(name)
        user.wait()
        assert user.window.size().toTuple() == (1366, 740)
    user.press("Ctrl+0")
    assert user.window.presentation.zoom == 100
    assert user.window.datasets.isVisible()


def test_theme_and_both_zooms_are_remembered(user, qtbot):
    user.choose("View", "Dark")
    for key in ("Ctrl+-", "F5", "Ctrl+=", "Esc"):
        user.press(key)
    appearance().change("system", 1.0, 1.0)
    later = User(qtbot)
    assert (appearance().palette, later.window.presentation.zoom) == (DARK, 90)
    later.press("F5")
    assert later.window.presentation.zoom == 175
    later.leave()


def test_the_theme_follows_the_system_live_unless_one_is_chosen(user, monkeypatch):
    def system_turns(scheme):
        monkeypatch.setattr(hints, "colorScheme", lambda: scheme)
        hints.colorSchemeChanged.emit(scheme)
        return user.window.grab().toImage().pixelColor(user.window.width() - 20, 90).name()

    hints = QApplication.styleHints()
    user.type_counts("1 2 3")
    assert system_turns(Qt.ColorScheme.Dark) == DARK.paper
    assert system_turns(Qt.ColorScheme.Light) == LIGHT.paper
    user.choose("View", "Light")
    assert system_turns(Qt.ColorScheme.Dark) == LIGHT.paper
    monkeypatch.undo()


def test_a_panel_beside_takes_the_place_of_the_list_on_a_small_screen(user):
    window = user.window
    panel = QLabel("Lesson")
    window.side_panels.show_beside(panel)
    QApplication.processEvents()
    assert window.datasets.isHidden()
    assert abs(panel.width() - 300) <= 3
    window.resize(1700, 740)
    user.wait_until(window.datasets.isVisible)
    window.resize(1366, 740)
    user.wait_until(window.datasets.isHidden)
    panel.hide()
    assert window.datasets.isVisible()


def test_a_widget_deep_in_a_result_is_not_restyled_once_for_each_ancestor(user):
    class Counter(QObject):
        restyled = 0

        def eventFilter(self, watched, event):
            self.restyled += event.type() == QEvent.Type.StyleChange
            return False

    user.type_counts("5 8 9 8 10 20")
    figure = next(label for label in user.window.findChildren(QLabel) if label.text() == "11.757")
    height = figure.fontMetrics().height()
    counter = Counter()
    figure.installEventFilter(counter)
    appearance().change(zoom=1.5)
    assert 0 < counter.restyled <= 5
    assert figure.fontMetrics().height() > 1.3 * height
