"""The licences of all that a bundle carries: Python, its packages, the system's libraries and the examples."""

import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from collections.abc import Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

from relentgui.files.examples import examples

_HERE = Path(__file__).parent
_PYTHON_LICENCES = ("LICENSE.txt", "LICENSE_PYTHON.txt")
"""The second is its name in conda's Python for Windows."""

_GNU_LICENCES = {
    "LGPL-3": "GNU Lesser General Public License, version 3",
    "GPL-3": "GNU General Public License, version 3",
    "GPL-2": "GNU General Public License, version 2",
}
"""Qt's wheels carry no licence. The first is Qt's, and adds to the second. The third is named by some examples."""

_BUILD_ONLY = {"relentgui", "pip", "altgraph", "macholib", "pefile", "pywin32-ctypes"}
_PREFACE = """\
relentgui is distributed with the software and the data below.

Qt and PySide6 are used under the GNU Lesser General Public License, version 3. They are unmodified shared libraries
in this app's folder, and may be replaced. Their source is at https://code.qt.io. That licence is given below,
with the GNU General Public License that it adds to.
"""


def notices(binaries: list[str]) -> str:
    """The text of the notices for all that a bundle holds."""
    sections = [_examples(), *_gnu_licences(), _python(), *map(_package, _packages()), *_system_libraries(binaries)]
    return _PREFACE + "".join(f"\n\n{'=' * 78}\n{title}\n{'=' * 78}\n\n{text.strip()}\n" for title, text in sections)


def _read(path: Path) -> str:
    return path.read_text("utf-8", errors="replace")


def _examples() -> tuple[str, str]:
    """An example whose terms are not listed stops the build."""
    groups = tomllib.loads(_read(_HERE / "example_terms.toml"))["terms"]
    terms = {key: group["text"] for group in groups for key in group["examples"]}
    if unlisted := [key for key in examples() if key not in terms]:
        raise LookupError(f"example_terms.toml gives no terms for {', '.join(unlisted)}.")
    entries = [
        f"{example.title} ({example.file})\n  Source: {example.origin}\n  Terms: {terms[key]}"
        for key, example in examples().items()
    ]
    return "The examples", "\n\n".join(entries)


def _gnu_licences() -> list[tuple[str, str]]:
    return [(title, _read(_HERE / "third-party-licences" / f"{name}.txt")) for name, title in _GNU_LICENCES.items()]


def _python() -> tuple[str, str]:
    folders = (sysconfig.get_path("stdlib"), sys.base_prefix)
    places = [Path(folder, name) for folder in folders for name in _PYTHON_LICENCES]
    for place in places:
        if place.exists():
            return f"Python {sys.version.split()[0]}", _read(place)
    raise FileNotFoundError(f"Python's licence is in none of these places: {', '.join(map(str, places))}.")


def _packages() -> list[Distribution]:
    found = {package.name.lower(): package for package in distributions() if package.name not in _BUILD_ONLY}
    return [found[name] for name in sorted(found)]


def _package(package: Distribution) -> tuple[str, str]:
    named = [file for file in package.files or () if re.search("licen[cs]e|copying|notice", str(file), re.IGNORECASE)]
    texts = [_read(Path(str(file.locate()))) for file in named if file.suffix not in (".py", ".pyc")]
    stated = (package.metadata.get_all("License-Expression") or package.metadata.get_all("License") or [""])[0]
    return f"{package.name} {package.version}", "\n\n".join([stated.partition("\n")[0], *texts])


def _system_libraries(binaries: list[str]) -> Iterator[tuple[str, str]]:
    """On Debian and its kin. Its copyright files refer to the common licences, so those follow."""
    names = [f"*/{Path(path).name}" for path in binaries if path.startswith(("/lib", "/usr/lib"))]
    if not (names and shutil.which("dpkg-query")):
        return
    owners = subprocess.run(["dpkg-query", "--search", *names], capture_output=True, text=True).stdout
    for package in sorted({line.partition(":")[0] for line in owners.splitlines()}):
        if (path := Path("/usr/share/doc", package, "copyright")).exists():
            yield package, _read(path)
    for path in sorted(Path("/usr/share/common-licenses").iterdir()):
        if not path.is_symlink() and path.name not in _GNU_LICENCES:
            yield f"Common licence {path.name}", _read(path)
