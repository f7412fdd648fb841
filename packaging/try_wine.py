"""Run this checkout as a Windows program, under Wine on Linux.

    python packaging/try_wine.py [ARG...]           relentgui's window, or its command line
    python packaging/try_wine.py --test [ARG...]    the tests

It needs `wine` and `micromamba`. The first run puts a Windows Python and Wine's own files in `build/wine`.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "build" / "wine"
PYTHON_FOLDER = WORK / "python"
LIBRARIES = PYTHON_FOLDER / "Lib" / "site-packages"
PYTHON_VERSION = "3.12"

_PIP_INSTALL = (sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-compile")

_QT = "PySide6-Essentials==6.8.3"
"""Later versions need icuuc.dll, which Wine 8 lacks."""

_WINDOWS_ONLY = ("colorama", "tzdata")
"""pip judges what a library needs by the system that pip runs on, and so would leave these out."""

# Qt asks for the desktop's colours through UISettings, which Wine 8 lacks, and would abort.
_START = """\
import sys
from PySide6.QtGui import QGuiApplication
from relentgui.cli.main import main
QGuiApplication.setDesktopSettingsAware(False)
sys.exit(main())
"""


def windows_path(path: Path) -> str:
    """A path as Wine's programs name it."""
    return "Z:" + str(path).replace("/", "\\")


def wine_environment() -> dict[str, str]:
    """The variables that keep Wine in its own folder, quiet, and on Python's own C library."""
    return os.environ | {
        "WINEPREFIX": str(WORK / "prefix"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml=;winedbg.exe,winemenubuilder.exe=d;ucrtbase=n,b",
        "WINEPATH": ";".join(map(windows_path, (PYTHON_FOLDER, PYTHON_FOLDER / "Library" / "bin"))),
        # With no display, as in the tests, Qt looks for fonts in one folder, and Wine's is empty.
        "QT_QPA_FONTDIR": windows_path(LIBRARIES / "matplotlib" / "mpl-data" / "fonts" / "ttf"),
    }


def requirements() -> list[str]:
    """The libraries of the app and of its tests."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    return [*project["dependencies"], *project["optional-dependencies"]["test"], _QT, *_WINDOWS_ONLY]


def install_python() -> None:
    """Unpack conda-forge's Python for Windows."""
    create = ["micromamba", "create", "--yes", "--quiet", "--prefix", str(PYTHON_FOLDER), "--platform", "win-64"]
    package = ["--channel", "conda-forge", f"python={PYTHON_VERSION}"]
    subprocess.run([*create, *package], env=os.environ | {"CONDA_OVERRIDE_WIN": "10"}, check=True)
    # These are laid out for Linux, and Wine would take `lib` for `Lib`.
    for folder in ("lib", "bin"):
        shutil.rmtree(PYTHON_FOLDER / folder, ignore_errors=True)
    # Wine 8 cannot answer this module, and Python does without it.
    (PYTHON_FOLDER / "DLLs" / "_wmi.pyd").unlink()


def install_libraries() -> None:
    """Unpack the Windows wheels."""
    system = ["--platform", "win_amd64", "--python-version", PYTHON_VERSION, "--only-binary", ":all:"]
    subprocess.run([*_PIP_INSTALL, *system, "--target", str(LIBRARIES), *requirements()], check=True)


def install_checkout() -> None:
    """Make the checkout importable where it stands. An editable wheel holds only the paths of its folders."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([*_PIP_INSTALL, "--no-deps", "--target", folder, "--editable", str(ROOT)], check=True)
        for file in Path(folder).glob("__editable__*"):
            text = file.read_text("utf-8").replace(str(ROOT), f"Z:{ROOT}")
            (LIBRARIES / file.name).write_text(text, "utf-8")


def prepare() -> None:
    """Set up once, and again whenever the requirements have changed."""
    stamp = WORK / "ready"
    wanted = "\n".join(requirements())
    if stamp.exists() and stamp.read_text() == wanted:
        return
    for program in ("wine", "micromamba"):
        if not shutil.which(program):
            sys.exit(f"This needs the program `{program}`, which is not installed.")
    shutil.rmtree(WORK, ignore_errors=True)
    WORK.mkdir(parents=True)
    install_python()
    install_libraries()
    install_checkout()
    subprocess.run(["wine", "wineboot", "--init"], env=wine_environment(), check=True)
    subprocess.run(["wine", "winecfg", "-v", "win10"], env=wine_environment(), check=True)
    stamp.write_text(wanted)


def run_python(arguments: list[str]) -> int:
    """Run the Windows Python, and give its exit status. It writes to a pipe, since Wine gives it no other output."""
    command = ["wine", str(PYTHON_FOLDER / "python.exe"), *arguments]
    with subprocess.Popen(
        command, env=wine_environment(), stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as python:
        assert python.stdout
        while output := os.read(python.stdout.fileno(), 4096):
            sys.stdout.buffer.write(output)
            sys.stdout.flush()
    return python.returncode


def main(arguments: list[str]) -> int:
    """Set up what is lacking, then run the app or its tests."""
    prepare()
    if arguments[:1] == ["--test"]:
        os.chdir(ROOT)
        return run_python(["-m", "pytest", *arguments[1:]])
    return run_python(["-c", _START, *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
