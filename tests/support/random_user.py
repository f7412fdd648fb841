"""A seeded user who does anything that the window offers, and seldom waits for it."""

import random
from collections import Counter, deque
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QHeaderView,
    QLineEdit,
    QMenu,
    QSlider,
    QTabBar,
)

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.files.examples import examples
from relentgui.files.lessons import course
from relentgui.files.project_file import load_project
from relentgui.gui.panes import PANES
from relentgui.gui.results.plots.canvas import Canvas
from relentgui.gui.results.result_view import ResultView
from relentgui.model.data.corpus import Corpus, Document
from relentgui.model.data.datasets import same_content
from relentgui.model.data.privacy import as_shown
from tests.support.driver import LEFT, User

TYPED = ["0", "1", "2", "3", "7", "0.5", "1/3", "-1", "1e12", "500", "", "<b>&x", "1,2,3", "x^2", "A1:C3"]
COUNTS = ["12 5 3", "14, 6", "5 8 9 8 10 20", "0 0 0", "7", "1 0\n0 1", "3 1 0\n2 9 4\n0 5 8", "1e12 3e12 1", ".2 .8"]
FILES = {
    "totals.csv": "Pets\n\nRegion;Cats;Dogs;Total\nNorth;12;5;17\nSüd;3;9;12\nTotal;15;14;29\n",
    "suppressed.csv": "Region,Cats,Dogs\n<b>,12,<5\n=1+1,3,9\nR&D,1,2\n",
    "cases.csv": "sex,vote,town\n" + "f,yes,A\nf,no,B\nm,no,A\nm,yes,C\nm,no,B\n" * 9,
    "series.csv": "year,x\n" + "".join(f"{1950 + t},{(t * t * 7) % 23}.5\n" for t in range(60)),
    "short.txt": "To be, or not to be.",
    "genes.fasta": ">a\n" + "ACGTTGCAAGCT" * 30 + "\n>b\nGGGA\n",
    "empty.csv": "",
    "survey.csv": "id,age,area,agree,weight\n"
    + "".join(
        f"{i},{20 + i * 7 % 50},{'NSE'[i % 3]},{('yes', 'no', 'NA')[i * i % 5 % 3]},1.{i % 9}\n" for i in range(80)
    ),
    "log.csv": "animal,time,act\n"
    + "".join(f"a{t % 4},{t},{('rest', 'feed', 'walk')[t * t % 7 % 3]}\n" for t in range(90)),
}
CORPUS = {
    f"{author}_{title}.txt": f"The {title} of {author} isn't long, and it is told again. " * 20
    for author in ("North", "South")
    for title in ("Tale", "Letter")
}
MOST_DATASETS = 8


def as_stored(dataset):
    """Without what a project must not keep, such as the former name of a document."""
    dataset = as_shown(dataset)
    if not isinstance(dataset, Corpus):
        return dataset
    named = zip(dataset.names, dataset.documents, strict=True)
    return replace(dataset, documents=tuple(Document(name, document.text) for name, document in named))


class NothingToDo(Exception):
    """The window has nothing to do an action to."""


class RandomUser:
    """`folder` gets the files that it opens and saves. `done` counts its actions by kind."""

    def __init__(self, qtbot, folder: Path, seed: int):
        self.qtbot = qtbot
        self.folder = folder
        self.random = random.Random(seed)
        self.done = Counter()
        self.trail = deque(maxlen=25)
        for name, content in FILES.items():
            (folder / name).write_text(content, "utf-8")
        (folder / "corpus").mkdir()
        for name, content in CORPUS.items():
            (folder / "corpus" / name).write_text(content, "utf-8")
        self.user = User(qtbot)

    @property
    def window(self):
        return self.user.window

    def act(self):
        weights = {self.click: 14, self.pick: 14, self.type: 10, self.choose: 8, self.slide: 4}
        if dialog := QApplication.activePopupWidget() or QApplication.activeModalWidget():
            weights = {} if isinstance(dialog, QFileDialog | QMenu) else weights
            weights[self.leave_dialog] = 10
        else:
            weights |= {self.open: 5, self.switch: 12, self.drag: 8, self.undo: 8, self.cancel: 2, self.delete: 2}
            weights |= {self.wait: 5, self.save: 1, self.keys: 3, self.lesson: 0.3, self.quit: 0.2}
            weights |= {self.analyse: 5, self.reload: 1, self.write_lesson: 0.5}
            if len(self.user.project.datasets) > MOST_DATASETS:
                weights = {self.delete: 1}
        (action,) = self.random.choices(list(weights), list(weights.values()))
        self.trail.append(action.__name__)
        with suppress(NothingToDo):
            action(dialog or self.window)
            self.done[action.__name__] += 1
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self.check()

    def check(self):
        """What is shown as current belongs to the project as it is, and no fault of the app has been reported."""
        project = self.user.project
        results = self.window.workspace.results
        assert "fault in relentgui" not in self.user.reads()
        for view in self.window.findChildren(ResultView):
            if view.isVisible() and view.is_current and project.view.get("pane") in ("test", "data"):
                assert view.request.key == project.request(view.request.analysis).key
                report = results.get(view.request).report
                if view.report.isVisible():
                    assert {id(block) for block in view.report.blocks} <= {id(block) for block in report.blocks}

    def any_widget(self, root, kind, suits=lambda widget: True):
        """One of the usable widgets of a kind in the window `root`."""
        usable = [widget for widget in root.findChildren(kind) if widget.isVisible() and widget.isEnabled()]
        candidates = [widget for widget in usable if widget.window() is root and suits(widget)]
        if not candidates:
            raise NothingToDo
        widget = self.random.choice(candidates)
        name = widget.accessibleName()
        if not name and hasattr(widget, "text"):
            name = widget.text()
        self.trail[-1] += f" {name}"
        return widget

    def spot(self, widget):
        return QPoint(self.random.randrange(max(widget.width(), 1)), self.random.randrange(max(widget.height(), 1)))

    def click(self, root):
        button = self.any_widget(root, QAbstractButton)
        QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))

    def pick(self, root):
        view = self.any_widget(
            root, QAbstractItemView, lambda v: not isinstance(v, QHeaderView) and v.model().rowCount()
        )
        index = view.model().index(self.random.randrange(min(view.model().rowCount(), 30)), 0)
        view.scrollTo(index)
        keys = self.random.choice([Qt.KeyboardModifier.NoModifier] * 3 + [Qt.KeyboardModifier.ControlModifier])
        QTest.mouseClick(view.viewport(), LEFT, keys, view.visualRect(index).topLeft() + QPoint(9, 9))
        if self.random.random() < 0.3:
            QTest.keyClick(view, Qt.Key.Key_F2)
            if any(field.isVisible() for field in view.findChildren(QLineEdit)):
                self.user.finish_typing(view, self.random.choice(TYPED))

    def type(self, root):
        field = self.any_widget(root, QLineEdit)
        text = self.random.choice(TYPED)
        if root is self.window:
            text += "\r"
        self.user.type_in(field, text)

    def choose(self, root):
        box = self.any_widget(root, self.random.choice([QComboBox, QComboBox, QTabBar]), lambda box: box.count())
        box.setCurrentIndex(self.random.randrange(box.count()))

    def slide(self, root):
        slider = self.any_widget(root, QSlider)
        slider.setValue(self.random.randint(slider.minimum(), slider.maximum()))

    def drag(self, root):
        canvas = self.any_widget(root, Canvas, lambda canvas: canvas.handles)
        handle = self.random.choice(canvas.handles)
        target = canvas.viewport()
        QTest.mousePress(target, LEFT, pos=canvas.frame().point(handle.x, handle.y).toPoint())
        for _ in range(2):
            end = self.spot(target)
            QTest.mouseMove(target, end)
        QTest.mouseRelease(target, LEFT, pos=end)

    def leave_dialog(self, dialog):
        if isinstance(dialog, QFileDialog) and self.random.random() < 0.3:
            (self.folder / "export").mkdir(exist_ok=True)
            dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
            dialog.setDirectory(str(self.folder / "export"))
            dialog.accept()
        if not isinstance(dialog, QDialog):
            dialog.close()
        elif dialog.isVisible():
            dialog.reject()

    def open(self, root):
        way = self.random.randrange(4)
        if way == 0:
            self.user.drop(self.folder / self.random.choice([*FILES, "corpus", "corpus", "missing.csv"]))
        elif way == 1:
            self.window.opener.type_counts(self.random.choice(COUNTS))
            QApplication.activeModalWidget().accept()
        else:
            example = self.random.choice(list(examples().values()))
            self.user.choose("Examples", example.group, example.title)

    def switch(self, root):
        self.user.choose("Go", self.random.choice([*PANES.values(), "Test", "Explore", "Next dataset"]))

    def undo(self, root):
        history = self.window.document.history
        for _ in range(self.random.randint(1, 3)):
            self.random.choice([history.undo, history.undo, history.redo])()

    def cancel(self, root):
        if not self.window.workspace.jobs.active:
            raise NothingToDo
        self.window.activity.cancel.click()

    def delete(self, root):
        if not self.user.project.datasets:
            raise NothingToDo
        if self.window.workspace.jobs.active:
            self.done["delete in mid-job"] += 1
        self.user.choose("Edit", "Remove dataset")
        if QApplication.activeModalWidget():
            self.user.answer("Remove")

    def wait(self, root):
        self.qtbot.wait(self.random.choice([5, 20, 100]))

    def keys(self, root):
        # Work in the background may open a dialog meanwhile, and the window then never becomes active.
        self.window.activateWindow()
        self.user.wait_until(lambda: self.window.isActiveWindow() or QApplication.activeModalWidget())
        if QApplication.activeModalWidget():
            raise NothingToDo
        self.user.press(self.random.choice(["Tab", "F6", "Ctrl+Down", "Ctrl+D", "Up", "Right", "F9", "F9", "PgDown"]))

    def lesson(self, root):
        self.window.lessons.open(self.random.choice(list(course())))

    def write_lesson(self, root):
        self.user.choose("Lessons", "Add this screen")

    def analyse(self, root):
        """Any analysis at all, whether or not it fits the data, as the search box allows."""
        self.window.finder.open_search()
        box = QApplication.activeModalWidget()
        box.field.setText(self.random.choice(list(CATALOGUE)))
        box.field.returnPressed.emit()

    def reload(self, root):
        """Repeat or drop the last line of the selected dataset's file, and read it again."""
        dataset = self.user.project.dataset
        paths = [Path(path) for path in dataset.source.paths] if dataset and dataset.source else []
        if len(paths) != 1 or paths[0].name not in FILES or paths[0].parent != self.folder:
            raise NothingToDo
        *lines, last = FILES[paths[0].name].splitlines()
        paths[0].write_text("\n".join(lines + [last] * self.random.randrange(3)), "utf-8")
        self.window.opener.rereader.reload(self.user.project.selected)

    def save(self, root):
        """What is saved is what was in the window."""
        projects = self.window.projects
        saved = []
        projects.save(lambda: saved.append(True), lambda: saved.append(False))
        self.qtbot.waitUntil(lambda: bool(saved), timeout=60_000)
        project = self.window.document.saved
        again = load_project(projects.home.path)
        assert saved == [True]
        assert list(again.datasets) == list(project.datasets)
        for key, dataset in project.datasets.items():
            assert same_content(again.datasets[key], as_stored(dataset)), f"{dataset.name} changed."

    def quit(self, root):
        """Whatever is running, and come back to the saved project."""
        home = self.window.projects.home
        self.window.close()
        if QApplication.activeModalWidget():
            self.user.answer("Don't save")
        self.qtbot.waitUntil(self.window.isHidden, timeout=60_000)
        self.user.leave()
        self.user = User(self.qtbot)
        if home and self.random.random() < 0.7:
            self.user.drop(home.path)
