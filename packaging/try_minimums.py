"""Run the tests with the oldest version of each library that pyproject.toml allows.

python packaging/try_minimums.py [PYTEST ARGUMENT...]

Run it with the oldest Python that is supported, since old libraries have no builds for new Pythons.
"""

import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def oldest_requirements() -> list[str]:
    """Each dependency of the app, pinned to its declared minimum."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    pinned = []
    for requirement in project["dependencies"]:
        if ">=" not in requirement:
            sys.exit(f"{requirement} declares no minimum version.")
        pinned.append(requirement.replace(">=", "=="))
    return pinned


def main(pytest_arguments: list[str]) -> int:
    """Install the minimums in a throwaway environment, and give the exit status of the tests."""
    requirements = oldest_requirements()
    print(f"Trying {', '.join(requirements)}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        python = Path(folder, "Scripts" if os.name == "nt" else "bin", "python")
        install = [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*install, "--editable", f"{ROOT}[test]", *requirements], check=True)
        return subprocess.call([str(python), "-m", "pytest", "--numprocesses=auto", *pytest_arguments], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
