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
from relentgui.gui.shell.memory import keep_releasing_memory
from relentgui.gui.shell.window import Window

SWITCH_INTERVAL_SECONDS = 0.0002
"""How long the GUI thread waits for a busy worker to hand the interpreter back."""


@guard_overrides
class Application(QApplication):
    """The Qt application. On macOS a file that is opened from the desktop arrives as an event, and not an argument."""

    file_opened = Signal(object)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit([Path(event.file())])
            return True
        return super().event(event)


def qt_arguments() -> list[str]:
    """The command line, as Qt is told it.

    macOS also sends the arguments of the process as files to open, a launcher's script among them. Qt drops those that
    it finds in its own arguments. Elsewhere it needs none.
    """
    return ["relentgui", *sys.orig_argv[1:], *sys.argv[1:]] if sys.platform == "darwin" else ["relentgui"]


def launch(paths: Sequence[Path]) -> int:
    """Open the window on these files, and give the exit status once it has closed."""
    application = Application(qt_arguments())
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
    timer.timeout.connect(_collect_garbage)
    timer.start()
    sys.setswitchinterval(SWITCH_INTERVAL_SECONDS)
    keep_releasing_memory(parent)


def _collect_garbage() -> None:
    """Collect the generation that Python itself would have collected by now, if any."""
    counts = gc.get_count()
    thresholds = gc.get_threshold()
    due = [generation for generation in range(3) if counts[generation] > thresholds[generation]]
    if 0 in due:
        gc.collect(max(due))


def show_unexpected_errors(window: Window) -> None:
    """Show in the banner any exception that escapes a slot, which Qt would only print.

    Projects are immutable, so the document is still whole.
    """

    def show(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if sys.stderr:
            traceback.print_exception(error)
        window.banner.show_message(
            f"Something went wrong in relentgui, and your work is intact. {kind.__name__}: {error}"
        )

    sys.excepthook = show
