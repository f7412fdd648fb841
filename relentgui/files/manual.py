"""The manual that ships with the app, and the place in it for what is on show."""

from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

CONTENTS_PAGE = "README.md"

_PANE_PAGES = {"data": "data.md", "explore": "explore.md", "generate": "generator.md", "report": "reports.md"}


@dataclass(frozen=True)
class ManualPlace:
    """A page of the manual, and a heading on it as plain text, or "" for its top."""

    page: Path
    heading: str = ""


def manual_folder() -> Path:
    """The folder of the manual's pages and pictures."""
    return Path(str(files("relentgui.manual")))


def place_for(pane: str, analysis_id: str) -> ManualPlace:
    """The section whose heading has the analysis's identifier in backticks, else the pane's page, else the contents."""
    folder = manual_folder()
    for page in sorted(folder.rglob("*.md")):
        for line in page.read_text("utf-8").splitlines():
            if line.startswith("#") and f"`{analysis_id}`" in line:
                return ManualPlace(page, line.lstrip("# ").replace("`", ""))
    return ManualPlace(folder / _PANE_PAGES.get(pane, CONTENTS_PAGE))
