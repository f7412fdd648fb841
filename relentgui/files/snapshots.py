"""An autosave: a folder in which each dataset is written once, and a small file of all else is written at each edit."""

import contextlib
import secrets
from dataclasses import dataclass
from pathlib import Path

from relentgui.files import project_schema as schema
from relentgui.files.project_file import SUFFIX, decode, encode, load_project, refusing_damage, save_project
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
        try:
            found = path.stat()
        except OSError:
            return Home(path, "")
        return Home(path, f"{found.st_mtime_ns} {found.st_size}")

    @property
    def has_changed(self) -> bool:
        return Home.at(self.path).stamp not in ("", self.stamp)


class Snapshot:
    """Only one thread at a time may use it. At every moment the folder holds one whole project, or none yet."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._files: dict[Dataset, str] = {}

    @property
    def exists(self) -> bool:
        return (self.folder / _STATE).exists()

    def write(self, project: Project, home: Home | None, progress: Progress = no_progress) -> None:
        # If the folder cannot be made, the first write says why.
        with contextlib.suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
        for dataset in project.datasets.values():
            if dataset not in self._files or not (self.folder / self._files[dataset]).exists():
                name = secrets.token_hex(8) + SUFFIX
                save_project(Project().adding(dataset), self.folder / name, progress, compressed=False)
                self._files[dataset] = name
        self._files = {dataset: self._files[dataset] for dataset in project.datasets.values()}
        entry = schema.describe_state(project) | {
            "parts": {key: self._files[dataset] for key, dataset in project.datasets.items()},
            "home": home and [str(home.path), home.stamp],
            "about": home.path.name if home else ", ".join(dataset.name for dataset in project.datasets.values()),
        }
        write_atomically(self.folder / _STATE, encode(entry))
        for file in self.folder.iterdir():
            if file.name not in (_STATE, *self._files.values()):
                with contextlib.suppress(OSError):
                    file.unlink()

    def read(self, progress: Progress = no_progress) -> tuple[Project, Home | None]:
        with refusing_damage(state := self.folder / _STATE):
            entry = decode(state.read_bytes(), state)
            parts = schema.checked(entry["parts"], dict)
            datasets = {}
            for place, (key, name) in enumerate(parts.items()):
                [datasets[key]] = load_project(
                    self.folder / name, subprogress(progress, place, len(parts))
                ).datasets.values()
            self._files = {dataset: parts[key] for key, dataset in datasets.items()}
            home = Home(Path(entry["home"][0]), entry["home"][1]) if entry["home"] else None
            return schema.restore_state(entry, datasets), home

    def describe(self) -> tuple[float, str]:
        """When it was written, and a few words on what it holds."""
        with refusing_damage(state := self.folder / _STATE):
            return state.stat().st_mtime, schema.checked(decode(state.read_bytes(), state)["about"], str)
