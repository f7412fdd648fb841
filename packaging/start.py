"""Run relentgui from a checkout, on a machine that has only Python.

    python packaging/start.py [FILE...]          open the window
    python packaging/start.py --test [ARG...]    run the tests, with no display
    python packaging/start.py --system           only see to the libraries that Qt needs on Linux

The first run makes `.venv` in the checkout and installs into it.
"""

import ctypes
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# What Qt loads on Linux: each library, then its package for apt, dnf and pacman.
ALWAYS = {
    "libEGL.so.1": ("libegl1", "mesa-libEGL", "libglvnd"),
    "libGL.so.1": ("libgl1", "mesa-libGL", "libglvnd"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon", "libxkbcommon"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig", "fontconfig"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus"),
}
ON_SCREEN = {
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb", "libxcb"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil", "xcb-util-renderutil"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb", "libxcb"),
    "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb", "libxcb"),
}
FONT = ("fonts-dejavu-core", "dejavu-sans-fonts", "ttf-dejavu")
INSTALLERS = (
    ("apt-get", "install", "-y", "--no-install-recommends"),
    ("dnf", "install", "-y"),
    ("pacman", "-S", "--needed", "--noconfirm"),
)


def loads(library: str) -> bool:
    """Whether a shared library is installed."""
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def lacking_packages(on_screen: bool) -> list[tuple[str, str, str]]:
    """The system packages that Qt needs and this machine lacks."""
    libraries = ALWAYS | ON_SCREEN if on_screen else ALWAYS
    lacking = [packages for library, packages in libraries.items() if not loads(library)]
    return lacking if any(Path("/usr/share/fonts").rglob("*.[ot]t[fc]")) else [*lacking, FONT]


def install_system_packages(lacking: list[tuple[str, str, str]]) -> None:
    """Install them as root. For anyone else, stop with the one command that does."""
    place = next((place for place, command in enumerate(INSTALLERS) if shutil.which(command[0])), None)
    if place is None:
        sys.exit(f"Install your system's equivalents of these Debian packages: {' '.join(p[0] for p in lacking)}")
    commands = [["apt-get", "update"]] if place == 0 else []
    commands.append([*INSTALLERS[place], *dict.fromkeys(packages[place] for packages in lacking)])
    if os.geteuid() != 0:
        line = " && ".join(" ".join(["sudo", *command]) for command in commands)
        sys.exit(f"relentgui needs some system packages. Run this, then start again:\n\n    {line}\n")
    for command in commands:
        run(command, DEBIAN_FRONTEND="noninteractive")


def run(command: list[str], **environment: str) -> None:
    """Run one step of setting up, and stop if it fails."""
    if subprocess.run(command, env=os.environ | environment, stdout=sys.stderr).returncode:
        sys.exit(f"This step failed, for the reason above: {' '.join(command)}")


def prepare_environment(testing: bool) -> None:
    """Install once, and again whenever the requirements, the checkout's place or Python have changed."""
    stamp = ENVIRONMENT / ("ready-to-test" if testing else "ready")
    state = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + f"{ROOT} {sys.version}".encode()).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == state:
        return
    if sys.platform == "linux" and importlib.util.find_spec("ensurepip") is None:
        install_system_packages([(f"python3.{sys.version_info.minor}-venv", "python3-pip", "python-pip")])
    print("Setting up relentgui in .venv. This takes a minute or two, the first time only.", file=sys.stderr)
    made_by = ENVIRONMENT / "made-by"
    if not (PYTHON.exists() and made_by.exists() and made_by.read_text() == sys.version):
        run([sys.executable, "-m", "venv", "--clear", str(ENVIRONMENT)])
        made_by.write_text(sys.version)
    project = f"{ROOT}[test]" if testing else str(ROOT)
    run([str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", project])
    for done in {stamp, ENVIRONMENT / "ready"}:
        done.write_text(state)


def main(arguments: list[str]) -> int:
    """Set up what is lacking, then run the app or its tests."""
    testing = arguments[:1] == ["--test"]
    system_only = arguments == ["--system"]
    if sys.version_info < (3, 11) and not system_only:
        sys.exit(f"relentgui needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    on_screen = not testing and os.environ.get("QT_QPA_PLATFORM") != "offscreen"
    if sys.platform == "linux" and (lacking := lacking_packages(on_screen)):
        install_system_packages(lacking)
    if system_only:
        return 0
    prepare_environment(testing)
    if testing:
        # The whole suite is shared among the processors. A choice of tests runs in one process, to show its output.
        pytest_arguments = arguments[1:] or ["--numprocesses=auto", "--maxprocesses=8", "--dist=worksteal"]
        # Many tests start the app anew, and with no bytecode each of them would compile it again.
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
        return subprocess.call([str(PYTHON), "-m", "pytest", *pytest_arguments], cwd=ROOT, env=environment)
    return subprocess.call([str(PYTHON), "-P", "-m", "relentgui", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
