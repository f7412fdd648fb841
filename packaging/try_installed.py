"""Try an installed relentgui, away from the checkout: its analyses, each library that reads or writes, and the window.

python packaging/try_installed.py COMMAND    a bundle's program, or any `relentgui` command
python packaging/try_installed.py            a wheel, built now and installed in a fresh environment
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
_SECONDS_OPEN = 8
_FORMATS = ROOT / "tests" / "data" / "formats"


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


class Installed:
    """A `relentgui` command, run in an empty folder with no display."""

    def __init__(self, program: Path, folder: Path) -> None:
        self.program = program
        self.folder = folder
        homes = dict.fromkeys(("RELENTGUI_HOME", "XDG_CACHE_HOME"), str(folder))
        self.environment = os.environ | homes | {"QT_QPA_PLATFORM": "offscreen"}

    def output(self, *arguments: str | Path) -> str:
        """What the command prints. A failure stops the trial."""
        command = [self.program, *arguments]
        return subprocess.check_output(command, cwd=self.folder, env=self.environment, encoding="utf-8")

    def values(self, *arguments: str | Path) -> Any:
        """The named results of an analysis."""
        return json.loads(self.output("run", *arguments, "--json"))["values"]


def expect(holds: bool, what: str) -> None:
    """Report one check, and stop if it fails."""
    if not holds:
        sys.exit(f"FAILED: {what}")
    print(f"ok: {what}")


def try_analyses(app: Installed) -> None:
    """Every analysis loads, and the examples are there."""
    modules = (path.read_text("utf-8") for path in ROOT.glob("relentgui/**/*.py"))
    declared = sum("\nANALYSIS = " in text or "\nSCENE = " in text for text in modules)
    expect(len(app.output("list").splitlines()) == declared, f"all {declared} analyses and scenes are listed")
    expect("cycle" in app.output("run", "autoregression", "example:sunspots"), "an example is analysed")


def try_tables(app: Installed) -> None:
    """Each format of table has a library of its own."""
    (app.folder / "die.csv").write_text("face,count\n1,5\n2,8\n3,9\n4,8\n5,10\n6,20\n")
    expect(round(app.values("goodness-of-fit", "die.csv")["g2"], 3) == 11.757, "a die is tested")
    coins = app.values("goodness-of-fit", _FORMATS / "pets.xlsx", "--sheet", "Coins")
    expect(round(coins["g2"], 3) == 3.291, "a workbook is read")
    expect(app.values("independence", _FORMATS / "votes.sav")["n"] == 14, "an SPSS file is read")


def try_reports(app: Installed) -> None:
    """Each kind of report is written, and then read back as a text, which tries the readers of documents."""
    for name in ("die.pdf", "die.html", "die.docx"):
        app.output("run", "goodness-of-fit", "die.csv", "--report", name)
        expect(bool(app.values("entropy-rate", name)), f"the report {name} is written, and read as a text")
    with zipfile.ZipFile(app.folder / "die.docx") as word:
        body = word.read("word/document.xml")
    expect(b"<w:tbl>" in body and b"<w:drawing>" in body, "the Word report has a table and a figure")


def try_window(app: Installed) -> None:
    """The window has no way to say that it is well, except by staying open in silence."""
    command = [str(app.program), "die.csv"]
    with subprocess.Popen(command, cwd=app.folder, env=app.environment, stderr=subprocess.PIPE) as window:
        try:
            errors = window.communicate(timeout=_SECONDS_OPEN)[1]
            stayed = False
        except subprocess.TimeoutExpired:
            window.kill()
            errors = window.communicate()[1]
            stayed = True
    sys.stderr.buffer.write(errors)
    expect(stayed and b"Traceback" not in errors, "the window opens the file, and stays open with no error")


def try_bundled_files(program: Path) -> None:
    """A bundle has what no command reads: the manual, and the licence that Qt asks for."""
    bundle = program.parent.parent if sys.platform == "darwin" else program.parent
    if not any(bundle.rglob("base_library.zip")):
        return
    expect(any(bundle.rglob("relentgui/manual/install.md")), "the bundle has the manual")
    notices = "".join(path.read_text("utf-8") for path in bundle.rglob("THIRD-PARTY-NOTICES.txt"))
    expect("GNU LESSER GENERAL PUBLIC LICENSE" in notices, "the bundle has the text of Qt's licence")


def try_command(program: Path, folder: Path) -> None:
    """Take a `relentgui` command through each check, and stop at the first that fails."""
    app = Installed(program, folder)
    try_bundled_files(program)
    try_analyses(app)
    try_tables(app)
    try_reports(app)
    try_window(app)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        try_command(Path(sys.argv[1]).resolve() if sys.argv[1:] else install_wheel(Path(name)), Path(name))
