"""Exporting the report from the window."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from relentgui.files.export.manuscript import Item, compose
from relentgui.gui.export.saving import save_as, workspace_of
from relentgui.maths.arrays import Progress, subprogress

FORMS = {"pdf": "PDF document", "html": "Web page"}


def export_report(widget: QWidget, title: str, items: Sequence[Item], first: str = "pdf") -> None:
    """Results that the window already has are not computed again."""
    workspace = workspace_of(widget)
    unit = workspace.document.project.unit
    results = [workspace.results.get(item.request) if item.request else None for item in items]
    known = [replace(i, report=r.report) if r and r.final else i for i, r in zip(items, results, strict=True)]
    faults: list[str] = []

    def make(form: str, progress: Progress) -> bytes:
        manuscript = compose(title, known, unit, subprogress(progress, 0, 2))
        faults.extend(manuscript.faults)
        if form == "pdf":
            from relentgui.gui.export.pdf import as_pdf

            return as_pdf(manuscript, subprogress(progress, 1, 2))
        from relentgui.files.export.page import as_html

        return as_html(manuscript, subprogress(progress, 1, 2))

    def saved() -> None:
        for fault in faults:
            workspace.banner_message.emit(f"The report was saved without one result. {fault}")

    name = title or (items[0].heading if len(items) == 1 else "") or "Report"
    headings = [item.heading for item in items if item.heading]
    what = headings[0] if len(headings) == 1 else f"the report of {len(headings)} pinned results"
    save_as(widget, what, name, {first: FORMS[first]} | FORMS, make, saved)
