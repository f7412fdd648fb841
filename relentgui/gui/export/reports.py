"""Exporting the report from the window."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from relentgui.files.export.manuscript import Item, Manuscript, Settings, compose
from relentgui.gui.export.saving import save_as, starting_with, workspace_of
from relentgui.gui.state.workspace import Workspace
from relentgui.maths.arrays import Progress, subprogress

FORMS = {"pdf": "PDF document", "docx": "Word document", "html": "Web page"}


def export_report(widget: QWidget, title: str, items: Sequence[Item], first: str = "pdf") -> None:
    """Ask for a file, and write the items to it as a report. `first` is the form that the dialog proposes."""
    workspace = workspace_of(widget)
    unit = workspace.document.project.unit
    settings = Settings.of(workspace.document.project)
    items = [_with_known_report(item, workspace) for item in items]
    notices: list[str] = []

    def make(form: str, progress: Progress) -> bytes:
        manuscript = compose(title, items, unit, subprogress(progress, 0, 2), settings)
        content, font_notice = _written(manuscript, form, subprogress(progress, 1, 2))
        notices.extend(f"The report was saved without one result. {fault}" for fault in manuscript.faults)
        if font_notice:
            notices.append(font_notice)
        return content

    def show_notices() -> None:
        for notice in notices:
            workspace.banner_message.emit(notice)

    default_name = items[0].heading if len(items) == 1 else ""
    headings = [item.heading for item in items if item.is_result]
    what = headings[0] if len(headings) == 1 else f"the report of {len(headings)} pinned results"
    save_as(widget, what, title or default_name or "Report", starting_with(first, FORMS), make, show_notices)


def _with_known_report(item: Item, workspace: Workspace) -> Item:
    """A result that the window already has is not computed again."""
    result = workspace.results.get(item.request) if item.request else None
    if result and result.final:
        return replace(item, report=result.report)
    return item


def _written(manuscript: Manuscript, form: str, progress: Progress) -> tuple[bytes, str]:
    """The content of the file, and its notice of missing fonts. The writers are slow to import, so that waits."""
    if form == "pdf":
        from relentgui.gui.export import pdf

        return pdf.as_pdf(manuscript, progress), pdf.font_notice(manuscript)
    from relentgui.files.export import page, word

    write = word.as_word if form == "docx" else page.as_html
    return write(manuscript, progress), page.font_notice(manuscript)
