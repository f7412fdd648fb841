"""What the app remembers between runs, and where. `RELENTGUI_HOME` names one folder to use in place of the system's."""

import os
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths

MOST_RECENT = 10


def autosave_folder() -> Path:
    return _folder(QStandardPaths.StandardLocation.GenericDataLocation) / "autosave"


def recall(name: str) -> str:
    return str(_settings().value(name, ""))


def remember(name: str, value: str) -> None:
    _settings().setValue(name, value)


def recent_files() -> list[Path]:
    """The newest first."""
    return [Path(line) for line in recall("recent").split("\n") if line]


def usual_folder() -> Path:
    """Where to offer to save: beside the newest recent file, or else among the user's documents."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = [*(path.parent for path in recent_files()[:1]), Path(documents)]
    return next((folder for folder in folders if folder.is_dir()), Path.home())


def note_recent(path: Path) -> None:
    if os.path.exists(path):
        paths = dict.fromkeys([path.absolute(), *recent_files()])
        remember("recent", "\n".join(map(str, list(paths)[:MOST_RECENT])))


def clear_recent() -> None:
    """Empty the list of recent files."""
    remember("recent", "")


def _settings() -> QSettings:
    """Opened for each use, so that a change is on disk at once and other windows see it."""
    path = _folder(QStandardPaths.StandardLocation.GenericConfigLocation) / "settings.ini"
    return QSettings(str(path), QSettings.Format.IniFormat)


def _folder(location: QStandardPaths.StandardLocation) -> Path:
    return Path(os.environ.get("RELENTGUI_HOME") or Path(QStandardPaths.writableLocation(location), "relentgui"))
