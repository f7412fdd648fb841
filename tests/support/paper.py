"""The rules that every printed result keeps: no Python, nothing about the window, and a methods paragraph."""

import re

from relentgui.files.export.manuscript import compose, item_of
from relentgui.files.export.tables import TableWriter
from relentgui.model.report.blocks import Grid, Verdict
from tests.support.wording import texts_of

_PYTHON = re.compile(r"\b[A-Z]\w+\(\w+=|\barray\(|\bnp\.|<\w+ object|\[\(?'|\{'|\bnan\b|\b(True|False)\b")
_INSTRUCTION = re.compile(
    r"(^|[.:,] )(slide|drag|click|press|tick|hover|scroll|"
    r"try|change (the|“)|choose(?! by)|type (the|your|a)|turn (the|it))",
    re.I,
)
_HOW_P_WAS_FOUND = re.compile(r"The p (is|was)")
_MOST_ROWS_CHECKED = 30


def paper_faults(request, report):
    """What breaks a rule when the whole result is printed."""
    manuscript = compose("Title", [item_of(request, report)], "nats")
    (entry,) = manuscript.entries
    texts = [entry.heading, entry.methods, *(text for _, text in entry.particulars)]
    faults = [f"prints Python: {text}" for text in texts if _PYTHON.search(text)]
    for block in manuscript.blocks():
        if isinstance(block, Grid):
            texts.append(block.title)
            faults += _latex_faults(block)
        else:
            texts += texts_of(block)[:1] if isinstance(block, Verdict) else texts_of(block)
    faults += [f"speaks of the window, and is no ScreenText: {text}" for text in texts if _INSTRUCTION.search(text)]
    if report.values.get("p") is not None and not _HOW_P_WAS_FOUND.search(entry.methods):
        faults.append(f"has no `p_method`, and no `p` in methods.toml: {entry.methods}")
    if "relentgui" not in entry.methods or not re.search("Data: |No dataset", entry.methods):
        faults.append(f"has no account of its data and its program: {entry.methods}")
    return faults


def _latex_faults(grid):
    """The tables of the snapshots are in Latin letters, so a stand-in means that a sign of our own is not known."""
    latex = TableWriter(grid.part(range(min(grid.rows, _MOST_ROWS_CHECKED)))).latex()
    unknown = sorted({character for character in latex if not character.isascii()})
    return [f"has signs that latex_text.py lacks: {unknown}"] if unknown else []
