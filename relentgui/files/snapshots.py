"""An autosave: a folder in which each dataset is written once, and a small file of all else is written at each edit."""

import contextlib
import secrets
from dataclasses import dataclass
from pathlib import Path

import msgspec

from relentgui.files import project_schema as schema
from relentgui.files.project_file import SUFFIX, decode, encode, load_project, refusing_damage, save_project
from relentgui.files.project_lessons import stored_datasets
from relentgui.files.project_records import AutosaveRecord
from relentgui.files.writing import write_atomically
from relentgui.maths.arrays import Progress, no_progress, subprogress
from relentgui.model.data.datasets import Dataset
from relentgui.model.project.project import Project

_STATE = "state.json"


@dataclass(frozen=True)
class Home:
    """The file that a project belongs in. `stamp` tells whether something else has since written to it."""

    path: Path
    stamp: str

    @staticmethod
    def at(path: Path) -> "Home":
        """The file at this path, as it is now."""
        try:
            status = path.stat()
        except OSError:
            return Home(path, "")
        return Home(path, f"{status.st_mtime_ns} {status.st_size}")

    @property
    def is_intact(self) -> bool:
        """Whether the file is still there, as it was when it was stamped."""
        return Home.at(self.path).stamp == self.stamp

    @property
    def has_changed(self) -> bool:
        """Whether the file has been written since it was stamped."""
        return Home.at(self.path).stamp not in ("", self.stamp)


class Snapshot:
    """An autosave in one folder.

    Only one thread at a time may use it. At every moment the folder holds one whole project, or none yet.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._files: dict[Dataset, str] = {}

    @property
    def exists(self) -> bool:
        """Whether the folder holds a project yet."""
        return (self.folder / _STATE).exists()

    def write(self, project: Project, home: Home | None, progress: Progress = no_progress) -> None:
        """Bring the folder up to date, writing only the datasets that it lacks."""
        # If the folder cannot be made, the first write says why.
        with contextlib.suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
        stored = stored_datasets(project)
        for dataset in stored.values():
            if dataset not in self._files or not (self.folder / self._files[dataset]).exists():
                name = secrets.token_hex(8) + SUFFIX
                save_project(Project().adding(dataset), self.folder / name, progress, compressed=False)
                self._files[dataset] = name
        self._files = {dataset: self._files[dataset] for dataset in stored.values()}
        entry = schema.describe_state(project) | {
            "parts": {key: self._files[dataset] for key, dataset in stored.items()},
            "home": home and [str(home.path), home.stamp],
            "about": home.path.name if home else ", ".join(dataset.name for dataset in project.datasets.values()),
        }
        write_atomically(self.folder / _STATE, encode(entry))
        for file in self.folder.iterdir():
            if file.name not in (_STATE, *self._files.values()):
                with contextlib.suppress(OSError):
                    file.unlink()

    def read(self, progress: Progress = no_progress) -> tuple[Project, Home | None]:
        """The project, and the file that it belongs in."""
        state = self.folder / _STATE
        with refusing_damage(state):
            entry = decode(state.read_bytes(), state)
            record = msgspec.convert(entry, AutosaveRecord)
            datasets = {}
            for place, (key, name) in enumerate(record.parts.items()):
                part = load_project(self.folder / name, subprogress(progress, place, len(record.parts)))
                [datasets[key]] = part.datasets.values()
            self._files = {dataset: record.parts[key] for key, dataset in datasets.items()}
            home = Home(Path(record.home[0]), record.home[1]) if record.home else None
            return schema.restore_state(entry, datasets), home

    def describe(self) -> tuple[float, str]:
        """When it was written, and a few words on what it holds."""
        state = self.folder / _STATE
        with refusing_damage(state):
            record = msgspec.convert(decode(state.read_bytes(), state), AutosaveRecord)
            return state.stat().st_mtime, record.about
