"""What the app remembers between runs, and where. `RELENTGUI_HOME` names one folder to use in place of the system's."""

import os
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths

from relentgui.gui.state.qt_paths import path_for_qt, path_from_qt

MOST_RECENT = 10


def autosave_folder() -> Path:
    """The folder that holds the copies of unsaved work."""
    return _folder(QStandardPaths.StandardLocation.GenericDataLocation) / "autosave"


def recall(name: str) -> str:
    """The value of a preference, or an empty text if it has none."""
    return str(_settings().value(name, ""))


def remember(name: str, value: str) -> None:
    """Store a preference for later runs."""
    _settings().setValue(name, value)


def recent_files() -> list[Path]:
    """The files that were last opened or saved, the newest first."""
    return [path_from_qt(line) for line in recall("recent").split("\n") if line]


def usual_folder() -> Path:
    """Where to offer to save: beside the newest recent file, or else among the user's documents."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = [path.parent for path in recent_files()[:1]]
    folders.append(path_from_qt(documents))
    return next((folder for folder in folders if folder.is_dir()), Path.home())


def note_recent(path: Path) -> None:
    """Put a file at the head of the recent files, if it exists."""
    if os.path.exists(path):
        distinct = list(dict.fromkeys([path.absolute(), *recent_files()]))
        remember("recent", "\n".join(path_for_qt(recent) for recent in distinct[:MOST_RECENT]))


def clear_recent() -> None:
    """Empty the list of recent files."""
    remember("recent", "")


def _settings() -> QSettings:
    """Opened for each use, so that a change is on disk at once and other windows see it."""
    path = _folder(QStandardPaths.StandardLocation.GenericConfigLocation) / "settings.ini"
    return QSettings(path_for_qt(path), QSettings.Format.IniFormat)


def _folder(location: QStandardPaths.StandardLocation) -> Path:
    if home := os.environ.get("RELENTGUI_HOME"):
        return Path(home)
    return path_from_qt(QStandardPaths.writableLocation(location)) / "relentgui"
