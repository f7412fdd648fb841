"""From a source to a dataset: which format it has, which layout, and so which reader."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePath

from relentgui.errors import Refusal
from relentgui.files.reading.addresses import parse_cells
from relentgui.files.reading.corpora import read_corpus, read_corpus_of_rows
from relentgui.files.reading.formats.compression import unpacked_files, unpacked_name
from relentgui.files.reading.formats.conversion import convert, holds_documents
from relentgui.files.reading.formats.delimited import read_delimited
from relentgui.files.reading.formats.documents import holds_fasta, read_documents, read_fasta
from relentgui.files.reading.formats.fractions import with_fractions
from relentgui.files.reading.formats.separators import looks_like_cells
from relentgui.files.reading.formats.sheet import Sheet
from relentgui.files.reading.formats.sources import encoding_of, opening
from relentgui.files.reading.formats.statistical_files import is_statistical_file, read_statistical_file
from relentgui.files.reading.formats.symbol_runs import Lines, lines_of
from relentgui.files.reading.formats.workbooks import is_workbook, read_workbook
from relentgui.files.reading.import_result import ImportResult, PlainFile, Question, quoted
from relentgui.files.reading.layouts.case_file import read_cases
from relentgui.files.reading.layouts.crosstab import read_crosstab
from relentgui.files.reading.layouts.declared_columns import declared_region
from relentgui.files.reading.layouts.framing import find_region
from relentgui.files.reading.layouts.grams import read_grams
from relentgui.files.reading.layouts.long_table import read_long
from relentgui.files.reading.layouts.mixed_periods import ask_about_periods
from relentgui.files.reading.layouts.probabilities import settle_meaning
from relentgui.files.reading.layouts.rules import layout_of
from relentgui.files.reading.layouts.series import read_series
from relentgui.files.reading.layouts.sheet_region import SheetRegion
from relentgui.files.reading.layouts.states import read_states
from relentgui.files.reading.layouts.unseen_cells import account_for_unseen_cells
from relentgui.files.reading.options import AUTO, Reading
from relentgui.maths.arrays import Progress, no_progress
from relentgui.model.data.cases import Cases
from relentgui.model.data.corpus import Corpus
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
    "corpus": read_corpus_of_rows,
}
_TEXT_LAYOUTS = ("text", "fasta")
_SHEET_SUFFIXES = (".csv", ".tsv", ".tab")


def interpret(
    source: Source, kind: type[Dataset] = Dataset, progress: Progress = no_progress, earlier: ImportResult | None = None
) -> ImportResult:
    """Read a source as `kind`. A refusal is not raised but kept, with all that was found before it.

    An `earlier` result for the same files saves parsing them again.
    """
    result = ImportResult(source, kind, progress)
    try:
        result.reading = Reading(source.choices, AvailableData())
        result.contents = unpacked_files(source.files)
        dataset = _read(result, earlier)
        notices = tuple(notice.text for notice in result.notices)
        read_whole = [file.content for file in result.files] == [content for _, content in result.contents]
        if result.files and not read_whole:
            source = replace(source, holds_more=True)
        result.dataset = replace(dataset, name=name_of(source), notices=notices, source=source)
    except Refusal as refusal:
        # A fresh one, because a raised exception keeps the arrays of its traceback alive.
        remedies = refusal.remedies if isinstance(refusal, Question) else {}
        result.refusal = Question(str(refusal), refusal.field or "", remedies)
    result.progress = no_progress
    return result


def name_of(source: Source) -> str:
    """The name of the file, or what the names of several files share."""
    if source.is_typed:
        return "Pasted"
    if source.folder:
        return source.folder
    stems = [PurePath(unpacked_name(file)).stem for file, _ in source.files]
    if len(stems) == 1:
        return stems[0]
    shared = {stem.rstrip("0123456789-_. ") for stem in stems}
    if len(shared) == 1 and "" not in shared:
        return shared.pop()
    return f"{len(stems)} documents"


def _read(result: ImportResult, earlier: ImportResult | None) -> Dataset:
    file, content = result.contents[0]
    layout = _layout_asked_for(result)
    if len(result.contents) > 1 or holds_documents(file, content):
        return _read_several_or_converted(result, layout)
    if not is_workbook(content) and not is_statistical_file(file, content):
        result.files = [PlainFile(file, content)]
        _decode_opening(result)
        if layout in _TEXT_LAYOUTS:
            return _read_files(result, layout)
        guess = _document_layout(result) if layout in (AUTO, "corpus") else AUTO
        if guess != AUTO:
            return _read_files(result, guess if layout == AUTO else layout)
    result.effective_options["layout"] = ""
    _load_sheet(result, earlier)
    if layout in _TEXT_LAYOUTS:
        raise Refusal("A workbook cannot be read as a text. A column of it can be a sequence of states.", "layout")
    region = declared_region(result) or find_region(result)
    _ask_about_commas(region)
    if layout in (AUTO, "series") and issubclass(Series, result.kind) and not region.sheet.dictionary:
        ask_about_periods(region)
    result.progress(0.9)
    if layout == AUTO:
        layout = "cases" if region.sheet.dictionary else layout_of(region)
    result.effective_options["layout"] = layout
    dataset = _READERS[layout](region)
    account_for_unseen_cells(region, dataset)
    if isinstance(dataset, Table):
        return settle_meaning(dataset, result)
    _ask_about_fractions(result)
    return dataset


def _layout_asked_for(result: ImportResult) -> str:
    reading = result.reading
    wants_corpus = result.kind is Corpus or reading.split or reading.heading or reading.text_column
    return "corpus" if reading.layout == AUTO and wants_corpus else reading.layout


def _read_several_or_converted(result: ImportResult, layout: str) -> Dataset:
    """Several files of prose are a corpus, unless one text is asked for."""
    if layout not in (AUTO, "corpus", *_TEXT_LAYOUTS):
        raise Refusal(
            "Only texts can be joined, or read from documents. Open tables one at a time, as sheets.", "layout"
        )
    wants_text = issubclass(result.kind, Symbolic) or "alphabet" in result.source.choices
    is_one_text = layout in _TEXT_LAYOUTS or (layout == AUTO and wants_text)
    convert(result, plain_first=is_one_text)
    try:
        _decode_opening(result)
    except Refusal:
        # A corpus names the files that it cannot read, and does without them.
        if is_one_text or len(result.files) == 1:
            raise
        return _read_files(result, "corpus")
    if layout != AUTO:
        return _read_files(result, layout)
    if holds_fasta(result.files[0], result.excerpt):
        return _read_files(result, "fasta")
    is_corpus = not is_one_text and len(result.files) > 1 and lines_of(result.excerpt) is Lines.PROSE
    return _read_files(result, "corpus" if is_corpus else "text")


def _read_files(result: ImportResult, layout: str) -> Dataset:
    result.effective_options["layout"] = layout
    if layout == "corpus":
        return read_corpus(result, _read_metadata)
    if result.side_sheets:
        result.note(f"Skipped, as one text has no metadata: {quoted([name for name, _ in result.side_sheets])}.")
    return read_fasta(result) if layout == "fasta" else read_documents(result)


def _read_metadata(name: str, content: bytes) -> Cases:
    choices = {"layout": "cases", "time_column": "none", "individual_column": "none"}
    result = interpret(Source(((name, content),), choices))
    if not isinstance(result.dataset, Cases):
        raise Refusal(str(result.refusal))
    return result.dataset


def _decode_opening(result: ImportResult) -> None:
    """Settle the encoding of the first file of text, and keep its first lines."""
    file = result.files[0]
    content = file.content
    is_alone = len(result.files) == 1
    if is_alone and not content:
        raise Refusal("It is empty.")
    encoding = file.encoding or encoding_of(content, result.reading.encoding)
    result.excerpt = opening(content, encoding)
    if not file.encoding:
        result.effective_options["encoding"] = encoding
        _ask_about_encoding(result, content, encoding)
    if is_alone and not result.excerpt.strip() and len(content) < 1000:
        raise Refusal("It is empty.")


def _load_sheet(result: ImportResult, earlier: ImportResult | None) -> None:
    reading = result.reading
    sheet = result.parsed = _unchanged(result, earlier) or _parse(result)
    result.effective_options |= sheet.effective_options
    # Shown before the corrections too, so that the preview has a sheet if they are refused.
    result.show(sheet)
    if len(sheet.others) > 1 and not reading.sheet:
        chosen = sheet.effective_options["sheet"]
        others = [name for name in sheet.others if name != chosen]
        result.note(f"This is the sheet “{chosen}”. The workbook also has {quoted(others)}.", doubt=True)
    if corrections := reading.fill_cells.strip():
        result.show(sheet.filled_in(parse_cells(corrections)))
        result.note(f"Filled in by hand: {corrections[:200]}.")
    _read_fractions(result)


def _read_fractions(result: ImportResult) -> None:
    assert result.sheet
    choice = result.reading.fractions
    if choice == "no":
        result.effective_options["fractions"] = choice
    elif sheet := with_fractions(result.sheet, is_asked_for=choice == "yes"):
        result.effective_options["fractions"] = "yes"
        result.show(sheet)


def _ask_about_fractions(result: ImportResult) -> None:
    """Outside a table, they are as likely to be dates."""
    if result.reading.fractions == AUTO and "fractions" in result.effective_options:
        remedies = {"They are dates or labels": {"fractions": "no"}}
        result.note("Cells such as 1/8 are read as fractions.", remedies, doubt=True)


def _ask_about_encoding(result: ImportResult, content: bytes, encoding: str) -> None:
    """A few letters fit many of the old code pages."""
    if result.reading.encoding or encoding.startswith(("utf", "cp1252")) or len(content) > len(result.excerpt) * 3:
        return
    words = [word for word in re.findall(r"[^\s,;|]+", result.excerpt) if not word.isascii()]
    if 0 < len(words) < 5:
        text = f"The encoding, {encoding}, is guessed from {quoted(words)} alone. Check the spelling."
        result.note(text, {"Read as Western European": {"encoding": "cp1252"}}, doubt=True)


def _ask_about_commas(region: SheetRegion) -> None:
    """Bare lines such as `21,5` may be one number each, unless their first numbers are codes or run in order."""
    bare = not region.has_header and len(region.fields) == 2 and all(f.numeric and f.whole for f in region.fields)
    if bare and region.reading.separator == AUTO and region.sheet.effective_options.get("separator") == "comma":
        first = region.fields[0]
        if not region.is_short and first.distinct > 5 and (first.rough[1:] < first.rough[:-1]).any():
            text = "Does the comma of each line part two whole numbers, or is it a decimal comma?"
            remedies = {"It is a decimal comma": {"separator": "none"}, "It parts two numbers": {"separator": "comma"}}
            raise Question(text, "separator", remedies)


def _document_layout(result: ImportResult) -> str:
    """Text or FASTA, or still to be guessed if the file is made of cells."""
    file = result.files[0]
    head = result.excerpt
    kind = result.kind
    if (
        PurePath(file.name).suffix.lower() in _SHEET_SUFFIXES
        or result.reading.separator != AUTO
        or result.reading.text_column
    ):
        return AUTO
    if holds_fasta(file, head):
        return "fasta"
    if head.lower().startswith("gram,count"):
        return AUTO
    is_text = (
        not result.source.choices.keys().isdisjoint(("alphabet", "split", "heading"))
        or lines_of(head) is not Lines.PROSE
    )
    if is_text and not issubclass(kind, Table | Series):
        return "text"
    cells = issubclass(kind, Table | Series) or looks_like_cells(head, numbers_count=not issubclass(kind, Symbolic))
    return AUTO if cells else "text"


def _unchanged(result: ImportResult, earlier: ImportResult | None) -> Sheet | None:
    """The earlier sheet, if no choice that made it has changed."""
    if earlier is None:
        return None
    parsing = ["encoding", "separator", "quotation_marks", "sheet"]
    if earlier.effective_options.get("separator") == "none":
        # Another layout may find a separator.
        parsing.append("layout")
    is_same = all(earlier.source.choices.get(name) == result.source.choices.get(name) for name in parsing)
    return earlier.parsed if is_same else None


def _parse(result: ImportResult) -> Sheet:
    file, content = result.contents[0]
    reading = result.reading
    if is_workbook(content):
        return read_workbook(content, reading.sheet, result.progress)
    if is_statistical_file(file, content):
        return read_statistical_file(content, result.progress)
    tabular = issubclass(result.kind, Table) or reading.layout in ("crosstab", "long", "cases", "corpus")
    cells_expected = tabular and PurePath(file).suffix.lower() not in _SHEET_SUFFIXES
    return read_delimited(
        content, result.effective_options["encoding"], reading, result.progress, cells_expected=cells_expected
    )
