"""Drives the window as a user does."""

import sys
import time

from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QMenu

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.files.examples import examples
from relentgui.gui.results.pages import PageButtons
from relentgui.gui.shell.application import SWITCH_INTERVAL_SECONDS
from relentgui.gui.shell.window import Window
from relentgui.gui.widgets import KEY, key_sequence
from relentgui.gui.widgets.theme import appearance

LEFT = Qt.MouseButton.LeftButton


def _titled(controls, start):
    """The first action or button whose text starts so."""
    return next(control for control in controls if control.text().replace("&", "").startswith(start))


def wait_until(condition, seconds=30):
    """Handle events until a condition holds. Unlike `qtbot.waitUntil`, this does not wait in steps of 10 ms."""
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"Still waiting after {seconds} seconds."
        QApplication.processEvents()
        # Only a running event loop deletes widgets by itself.
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if not condition():
            time.sleep(0.002)


class User:
    """Someone in front of a window of their own."""

    def __init__(self, qtbot):
        # As in the app. Otherwise each call into Qt waits 5 ms for a busy worker to hand the interpreter back.
        sys.setswitchinterval(SWITCH_INTERVAL_SECONDS)
        self.qtbot = qtbot
        self.window = Window()
        self.window.resize(1366, 740)
        self.window.show()
        self.activate()

    def activate(self):
        """Bring the window to the front."""
        self.window.activateWindow()
        self.wait_until(self.window.isActiveWindow)

    def leave(self):
        """Close the window with no question, and put the theme back for the next test."""
        self.window.shut_down()
        self.window.hide()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        appearance().change("system", 1.0, 1.0)

    @property
    def project(self):
        return self.window.document.project

    wait_until = staticmethod(wait_until)

    def wait(self):
        """Until all work is done and shown."""
        self.wait_until(lambda: not self.window.workspace.jobs.active, seconds=120)
        QApplication.processEvents()

    def press(self, keys):
        """Press a key, such as "Ctrl+S", in whatever has the focus."""
        QTest.keySequence(QApplication.focusWidget() or self.window, key_sequence(keys))

    def click(self, widget):
        assert widget.isVisible()
        QTest.mouseClick(widget, LEFT)

    def type_in(self, field, text):
        """Replace the text of a field, without pressing Enter."""
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, text)

    def type_cell(self, view, row, column, text):
        """Replace the text of a cell, and press Enter."""
        view.setFocus()
        view.setCurrentIndex(view.model().index(row, column))
        QTest.keyClick(view, Qt.Key.Key_F2)
        self.finish_typing(view, text)

    def finish_typing(self, view, text):
        """In the item of a view that is being edited."""
        field = next(field for field in view.findChildren(QLineEdit) if field.isVisible())
        self.type_in(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)
        QApplication.processEvents()

    def choose(self, *titles):
        """Follow a path through the menu bar."""
        menu = self.window.menuBar()
        for title in titles:
            action = _titled(menu.actions(), title)
            if menu := QMenu.menuInAction(action):
                menu.aboutToShow.emit()
        assert action.isEnabled()
        action.trigger()

    def answer(self, text):
        """Press a button of the question on show, and give the question."""
        dialog = QApplication.activeModalWidget()
        question = dialog.text()
        self.click(_titled(dialog.buttons(), text))
        if not QApplication.activeModalWidget():
            self.window.activateWindow()
            self.wait_until(lambda: self.window.isActiveWindow() or self.window.isHidden())
        return question

    def drop(self, *paths):
        """Drop files on the window."""
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        event = QDropEvent(QPointF(600, 300), Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier)
        self.window.dropEvent(event)

    def open_example(self, key):
        """Open an example from the menu, and wait for its results."""
        self.choose("Examples", examples()[key].group, examples()[key].title)
        self.wait()

    def type_counts(self, text):
        """Enter counts in the typing dialog, and wait for their results."""
        self.click(self.window.datasets.type_button)
        dialog = QApplication.activeModalWidget()
        dialog.counts.setPlainText(text)
        self.click(dialog.buttons.buttons()[0])
        self.activate()
        self.wait()

    def go(self, pane):
        """Click a pane's tab, and give the pane."""
        bar = self.window.tabs.tabBar()
        place = [bar.tabText(place).lower() for place in range(bar.count())].index(pane)
        QTest.mouseClick(bar, LEFT, pos=bar.tabRect(place).center())
        return self.window.pane(pane)

    def pick(self, side_list, key):
        """Click the item of a side list that has this identifier."""
        item = next(item for item in map(side_list.item, range(side_list.count())) if item.data(KEY) == key)
        side_list.scrollToItem(item)
        QTest.mouseClick(side_list.viewport(), LEFT, pos=side_list.visualItemRect(item).center())

    def analyse(self, analysis):
        """Find an analysis with the search box, wait for its result, and give the Test pane."""
        box = self.search(analysis)
        titles = [box.list.item(row).text() for row in range(box.list.count())]
        self.pick(box.list, str(titles.index(CATALOGUE[analysis].title)))
        self.activate()
        self.wait()
        return self.window.pane("test")

    def pick_analysis(self, analysis):
        """The same, from the list in the Test pane."""
        pane = self.go("test")
        self.click(pane.chooser)
        self.pick(pane.analyses, analysis)
        self.wait()
        return pane

    def search(self, words):
        """Open the search box and type in it."""
        self.choose("Help", "Search")
        box = QApplication.activeModalWidget()
        self.type_in(box.field, words)
        return box

    def drag(self, canvas, name, x, y, steps=4):
        """Drag a handle of a plot to the coordinates (x, y)."""
        QApplication.processEvents()
        handle = next(handle for handle in canvas.handles if handle.name == name)
        start = canvas.frame().point(handle.x, handle.y)
        end = canvas.frame().point(x, y)
        QTest.mousePress(canvas.viewport(), LEFT, pos=start.toPoint())
        for step in range(1, steps + 1):
            QTest.mouseMove(canvas.viewport(), (start + (end - start) * step / steps).toPoint())
        QTest.mouseRelease(canvas.viewport(), LEFT, pos=end.toPoint())

    def turn_to(self, title):
        """Press the button of a page of the result on show, such as "Tables" or "Show the working"."""
        bar = next(bar for bar in self.window.findChildren(PageButtons) if bar.isVisible())
        self.click(next(button for button in bar.buttons if button.text().startswith(title)))
        self.wait()

    def reads(self, widget=None):
        """The text of every label on show."""
        return "\n".join(label.text() for label in (widget or self.window).findChildren(QLabel) if label.isVisible())
