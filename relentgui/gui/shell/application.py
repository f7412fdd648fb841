"""Starting and stopping the application."""

import gc
import signal
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from relentgui import __version__
from relentgui.gui.overrides import guard_overrides
from relentgui.gui.shell.window import Window


@guard_overrides
class Application(QApplication):
    """macOS hands over a file that is opened from the desktop as an event, and not as an argument."""

    file_opened = Signal(object)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit([Path(event.file())])
            return True
        return super().event(event)


def launch(paths: Sequence[Path]) -> int:
    application = Application(["relentgui"])
    application.setApplicationName("relentgui")
    application.setApplicationVersion(__version__)
    application.setDesktopFileName("relentgui")
    share_the_interpreter(application)
    window = Window()
    show_unexpected_errors(window)
    application.file_opened.connect(window.opener.open_paths)

    # Nobody may be there to answer a question. A handler can run between any two lines, so it only sets a timer.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: QTimer.singleShot(0, window, application.exit))
    if window.screen().availableGeometry().contains(window.rect().adjusted(0, 0, 20, 40)):
        window.show()
    else:
        window.showMaximized()
    window.opener.open_paths(paths)
    QTimer.singleShot(200, window, window.warm_up)
    status = application.exec()
    window.shut_down(keep_work=True)
    return status


def share_the_interpreter(parent: QObject) -> None:
    """Make Python safe and smooth for a GUI thread beside workers.

    A collection in a worker could destroy a Qt object there, so garbage is collected on a timer instead. And a frame
    takes the GIL back hundreds of times, each of which would wait 5 ms for a busy worker.
    """
    gc.disable()
    gc.freeze()
    timer = QTimer(parent, interval=500)
    timer.timeout.connect(_collect)
    timer.start()
    sys.setswitchinterval(0.0002)


def _collect() -> None:
    due = [count > limit for count, limit in zip(gc.get_count(), gc.get_threshold(), strict=True)]
    if due[0]:
        gc.collect(2 if due[2] else 1 if due[1] else 0)


def show_unexpected_errors(window: Window) -> None:
    """Qt only prints an exception that escapes a slot. Projects are immutable, so the document is still whole."""

    def show(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if sys.stderr:
            traceback.print_exception(error)
        window.banner.tell(f"Something went wrong in relentgui, and your work is intact. {kind.__name__}: {error}")

    sys.excepthook = show
