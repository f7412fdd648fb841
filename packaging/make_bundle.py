"""Build an app that needs no Python, for the system that this runs on, into `dist/`.

    python packaging/make_bundle.py

It works in a fresh environment under `build/`, so that the app holds only what relentgui needs.
"""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent / "bundle"
ROOT = HERE.parent.parent
WORK = ROOT / "build" / "bundle"
DIST = ROOT / "dist"


def run(*command: str | Path) -> None:
    """Run one step of the build."""
    subprocess.run(command, check=True, cwd=WORK)


def main() -> None:
    """Build the bundle for this system, and its archive."""
    # setuptools would copy into the app whatever an earlier build left in build/lib.
    for old in (WORK, ROOT / "build" / "lib"):
        shutil.rmtree(old, ignore_errors=True)
    WORK.mkdir(parents=True)
    run(sys.executable, HERE.parent / "start.py", "--system")
    run(sys.executable, "-m", "venv", "environment")
    python = WORK / "environment" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    run(python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", f"{ROOT}[bundle]")
    run(python, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", f"--distpath={DIST}", HERE / "relentgui.spec")
    archive = DIST / f"relentgui-{platform.system().lower()}-{platform.machine().lower()}"
    if sys.platform == "darwin":
        # ditto keeps the links and the signature of an app.
        run("ditto", "-c", "-k", "--keepParent", DIST / "relentgui.app", made := f"{archive}.zip")
    else:
        shutil.copytree(HERE / ("windows" if os.name == "nt" else "linux"), DIST / "relentgui", dirs_exist_ok=True)
        shutil.copy(ROOT / "resources" / "icon.svg", DIST / "relentgui" / "relentgui.svg")
        shutil.copy(WORK / "THIRD-PARTY-NOTICES.txt", DIST / "relentgui")
        made = shutil.make_archive(str(archive), "zip" if os.name == "nt" else "gztar", DIST, "relentgui")
    print(made)


if __name__ == "__main__":
    main()
