"""From a source to findings: which format it has, which layout, and so which reader."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePath

from relentgui.errors import Refusal
from relentgui.files.reading.addresses import parse_cells
from relentgui.files.reading.formats.delimited import read_delimited
from relentgui.files.reading.formats.documents import read_documents, read_fasta
from relentgui.files.reading.formats.separators import looks_like_cells
from relentgui.files.reading.formats.sheet import Sheet
from relentgui.files.reading.formats.sources import FASTA_SUFFIXES, encoding_of, opening
from relentgui.files.reading.formats.statistical_files import is_statistical_file, read_statistical_file
from relentgui.files.reading.formats.symbol_runs import Lines, is_fasta, lines_of
from relentgui.files.reading.formats.workbooks import is_workbook, read_workbook
from relentgui.files.reading.import_result import ImportResult, Question, quoted
from relentgui.files.reading.layouts.case_file import read_cases
from relentgui.files.reading.layouts.crosstab import read_crosstab
from relentgui.files.reading.layouts.declared_columns import declared_region
from relentgui.files.reading.layouts.framing import find_region
from relentgui.files.reading.layouts.grams import read_grams
from relentgui.files.reading.layouts.long_table import read_long
from relentgui.files.reading.layouts.rules import layout_of
from relentgui.files.reading.layouts.series import read_series
from relentgui.files.reading.layouts.sheet_region import SheetRegion
from relentgui.files.reading.layouts.states import read_states
from relentgui.files.reading.layouts.unseen_cells import account_for_unseen_cells
from relentgui.files.reading.options import AUTO, Reading
from relentgui.maths.arrays import Progress, no_progress
from relentgui.model.data.datasets import Dataset, Series, Source, Table
from relentgui.model.data.texts import Symbolic
from relentgui.model.options import AvailableData

_READERS: dict[str, Callable[[SheetRegion], Dataset]] = {
    "crosstab": read_crosstab,
    "long": read_long,
    "cases": read_cases,
    "series": read_series,
    "states": read_states,
    "grams": read_grams,
}
_SHEET_SUFFIXES = (".csv", ".tsv", ".tab")


def interpret(
    source: Source, kind: type[Dataset] = Dataset, progress: Progress = no_progress, earlier: ImportResult | None = None
) -> ImportResult:
    """Read a source as `kind`. A refusal is not raised but kept, with all that was found before it.

    `earlier` findings on the same files save parsing them again.
    """
    findings = ImportResult(source, kind, progress)
    try:
        findings.reading = Reading(source.choices, AvailableData())
        dataset = _read(findings, earlier)
        notices = tuple(notice.text for notice in findings.notices)
        findings.dataset = replace(dataset, name=name_of(source), notices=notices, source=source)
    except Refusal as refusal:
        # A fresh one, because a raised exception keeps the arrays of its traceback alive.
        remedies = refusal.remedies if isinstance(refusal, Question) else {}
        findings.refusal = Question(str(refusal), refusal.field or "", remedies)
    findings.progress = no_progress
    return findings


def name_of(source: Source) -> str:
    if source.is_typed:
        return "Pasted"
    stems = [PurePath(file).stem for file, _ in source.files]
    shared = {stem.rstrip("0123456789-_. ") for stem in stems}
    return stems[0] if len(stems) == 1 else (len(shared) == 1 and shared.pop()) or f"{len(stems)} documents"


def _read(findings: ImportResult, earlier: ImportResult | None) -> Dataset:
    (file, content), reading = findings.source.files[0], findings.reading
    layout, several = reading.layout, len(findings.source.files) > 1
    if not content and not several:
        raise Refusal("It is empty.")
    packed = is_workbook(content) or is_statistical_file(file, content)
    if not packed:
        encoding = findings.effective_options["encoding"] = encoding_of(content, reading.encoding)
        findings.excerpt = opening(content, encoding)
        _ask_about_encoding(findings, content, encoding)
        if not several and not findings.excerpt.strip() and len(content) < 1000:
            raise Refusal("It is empty.")
        layout = _document_layout(findings) if layout == AUTO else layout
    if layout in ("text", "fasta") and not packed:
        findings.effective_options["layout"] = layout
        return read_fasta(findings) if layout == "fasta" else read_documents(findings)
    if several:
        raise Refusal("Only texts can be joined into one dataset. Open tables one at a time.")
    findings.effective_options["layout"] = ""
    sheet = findings.parsed = _unchanged(findings, earlier) or _parse(findings)
    findings.effective_options |= sheet.effective_options
    findings.show(sheet)
    if len(sheet.others) > 1 and not reading.sheet:
        others = [name for name in sheet.others if name != sheet.effective_options["sheet"]]
        findings.note(
            f"This is the sheet “{sheet.effective_options['sheet']}”. The workbook also has {quoted(others)}.",
            doubt=True,
        )
    findings.show(sheet.filled_in(parse_cells(reading.fill_cells)))
    if reading.fill_cells.strip():
        findings.note(f"Filled in by hand: {reading.fill_cells.strip()[:200]}.")
    if layout in ("text", "fasta"):
        raise Refusal("A workbook cannot be read as a text. A column of it can be a sequence of states.", "layout")
    frame = declared_region(findings) or find_region(findings)
    _ask_about_commas(frame)
    findings.progress(0.9)
    if layout == AUTO:
        layout = "cases" if frame.sheet.dictionary else layout_of(frame)
    findings.effective_options["layout"] = layout
    dataset = _READERS[layout](frame)
    account_for_unseen_cells(frame, dataset)
    return dataset


def _ask_about_encoding(findings: ImportResult, content: bytes, encoding: str) -> None:
    """A few letters fit many of the old code pages."""
    if findings.reading.encoding or encoding.startswith(("utf", "cp1252")) or len(content) > len(findings.excerpt) * 3:
        return
    words = [word for word in re.findall(r"[^\s,;|]+", findings.excerpt) if not word.isascii()]
    if 0 < len(words) < 5:
        text = f"The encoding, {encoding}, is guessed from {quoted(words)} alone. Check the spelling."
        findings.note(text, {"Read as Western European": {"encoding": "cp1252"}}, doubt=True)


def _ask_about_commas(frame: SheetRegion) -> None:
    """Bare lines such as `21,5` may be one number each, unless their first numbers are codes or run in order."""
    bare = not len(frame.header) and len(frame.fields) == 2 and all(f.numeric and f.whole for f in frame.fields)
    if bare and frame.reading.separator == AUTO and frame.sheet.effective_options.get("separator") == "comma":
        first = frame.fields[0]
        if len(frame.rows) > 12 and first.distinct > 5 and (first.rough[1:] < first.rough[:-1]).any():
            text = "The comma of each line is read as parting two whole numbers."
            frame.findings.note(text, {"It is a decimal comma": {"separator": "none"}}, doubt=True)


def _document_layout(findings: ImportResult) -> str:
    """Text or FASTA, or still to be guessed if the file is made of cells."""
    (file, _), head, kind = findings.source.files[0], findings.excerpt, findings.kind
    if PurePath(file).suffix.lower() in _SHEET_SUFFIXES or findings.reading.separator != AUTO:
        return AUTO
    if is_fasta(head) or PurePath(file).suffix.lower() in FASTA_SUFFIXES:
        return "fasta"
    if len(findings.source.files) > 1:
        return "text"
    if head.lower().startswith("gram,count"):
        return AUTO
    is_text = "alphabet" in findings.source.choices or lines_of(head) is not Lines.PROSE
    if is_text and not issubclass(kind, Table | Series):
        return "text"
    cells = issubclass(kind, Table | Series) or looks_like_cells(head, numbers_count=not issubclass(kind, Symbolic))
    return AUTO if cells else "text"


def _unchanged(findings: ImportResult, earlier: ImportResult | None) -> Sheet | None:
    parsing = ("encoding", "separator", "quotation_marks", "sheet", "layout")[
        : 5 if earlier and not _is_cut(earlier) else 4
    ]
    if earlier and all(earlier.source.choices.get(name) == findings.source.choices.get(name) for name in parsing):
        return earlier.parsed
    return None


def _is_cut(findings: ImportResult) -> bool:
    """Whether its sheet has several columns. If not, another layout may find a separator."""
    return findings.effective_options.get("separator") != "none"


def _parse(findings: ImportResult) -> Sheet:
    (file, content), reading = findings.source.files[0], findings.reading
    if is_workbook(content):
        return read_workbook(content, reading.sheet, findings.progress)
    if is_statistical_file(file, content):
        return read_statistical_file(content, findings.progress)
    tabular = issubclass(findings.kind, Table) or reading.layout in ("crosstab", "long", "cases")
    cells_expected = tabular and PurePath(file).suffix.lower() not in _SHEET_SUFFIXES
    return read_delimited(
        content, findings.effective_options["encoding"], reading, findings.progress, cells_expected=cells_expected
    )
