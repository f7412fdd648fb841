"""The licences of all that a bundle carries: Python, its packages, and libraries of the system that built it."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

_BUILD_ONLY = {"relentgui", "pip", "altgraph", "macholib", "pefile", "pywin32-ctypes"}
_PREFACE = """\
relentgui is distributed with the software below.

Qt and PySide6 are used under the GNU Lesser General Public License, version 3. They are unmodified shared libraries
in this app's folder, and may be replaced. Their source is at https://code.qt.io, and the licence at
https://www.gnu.org/licenses/lgpl-3.0.html.
"""


def notices(binaries: list[str]) -> str:
    """The text of the notices for all that a bundle holds."""
    sections = [_python(), *map(_package, _packages()), *_system_libraries(binaries)]
    return _PREFACE + "".join(f"\n\n{'=' * 78}\n{title}\n{'=' * 78}\n\n{text.strip()}\n" for title, text in sections)


def _read(path: Path) -> str:
    return path.read_text("utf-8", errors="replace")


def _python() -> tuple[str, str]:
    places = [Path(folder, "LICENSE.txt") for folder in (sysconfig.get_path("stdlib"), sys.base_prefix)]
    return f"Python {sys.version.split()[0]}", _read(next(place for place in places if place.exists()))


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
        if not path.is_symlink():
            yield f"Common licence {path.name}", _read(path)
