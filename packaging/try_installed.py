"""Try an installed relentgui, away from the checkout: every analysis loads, one runs and exports, and the window opens.

python packaging/try_installed.py COMMAND    a bundle's program, or any `relentgui` command
python packaging/try_installed.py            a wheel, built now and installed in a fresh environment
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
_SECONDS_OPEN = 8


def install_wheel(folder: Path) -> Path:
    """Build a wheel, install it in a fresh environment, and give its command."""
    source = folder / "source"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "dist", "*.egg-info", "__pycache__"))
    subprocess.run([sys.executable, "-m", "venv", folder / "environment"], check=True)
    scripts = folder / "environment" / ("Scripts" if os.name == "nt" else "bin")
    pip = [str(scripts / "python"), "-m", "pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder, source], check=True)
    shutil.rmtree(source)
    subprocess.run([*pip, "install", next(folder.glob("*.whl"))], check=True)
    return scripts / "relentgui"


def try_command(command: Path, folder: Path) -> None:
    """Take a `relentgui` command through each check, and stop at the first that fails."""
    homes = dict.fromkeys(("RELENTGUI_HOME", "XDG_CACHE_HOME"), str(folder))
    environment = os.environ | homes | {"QT_QPA_PLATFORM": "offscreen"}

    def run(*arguments: str) -> str:
        return subprocess.check_output([command, *arguments], cwd=folder, env=environment, encoding="utf-8")

    def expect(holds: bool, what: str) -> None:
        if not holds:
            sys.exit(f"FAILED: {what}")
        print(f"ok: {what}")

    modules = (path.read_text("utf-8") for path in ROOT.glob("relentgui/**/*.py"))
    declared = sum("\nANALYSIS = " in text or "\nSCENE = " in text for text in modules)
    expect(len(run("list").splitlines()) == declared, f"all {declared} analyses and scenes are listed")
    expect("cycle" in run("run", "autoregression", "example:sunspots"), "an example is analysed")
    (folder / "die.csv").write_text("face,count\n1,5\n2,8\n3,9\n4,8\n5,10\n6,20\n")
    values = json.loads(run("run", "goodness-of-fit", "die.csv", "--json"))["values"]
    expect(round(values["g2"], 3) == 11.757, "a die is tested")
    run("run", "goodness-of-fit", "die.csv", "--report", "die.pdf")
    expect((folder / "die.pdf").read_bytes().startswith(b"%PDF"), "its report is exported")
    with subprocess.Popen([command, "die.csv"], cwd=folder, env=environment, stderr=subprocess.PIPE) as window:
        try:
            errors = window.communicate(timeout=_SECONDS_OPEN)[1]
            stayed = False
        except subprocess.TimeoutExpired:
            window.kill()
            errors = window.communicate()[1]
            stayed = True
    sys.stderr.buffer.write(errors)
    expect(stayed and b"Traceback" not in errors, "the window opens the file, and stays open with no error")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        try_command(Path(sys.argv[1]).resolve() if sys.argv[1:] else install_wheel(Path(name)), Path(name))
