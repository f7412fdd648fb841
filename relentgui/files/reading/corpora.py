"""Files, or the rows of a sheet, become the documents of a corpus."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading.formats.documents import note_licences, plain_text
from relentgui.files.reading.formats.headings import sections
from relentgui.files.reading.import_result import ImportResult, PlainFile, Question, quoted
from relentgui.files.reading.layouts.case_columns import cases_from
from relentgui.files.reading.layouts.categories import distinct_names
from relentgui.files.reading.layouts.sheet_region import SheetRegion, lettered
from relentgui.model.data.cases import Cases
from relentgui.model.data.corpus import Corpus, Document
from relentgui.model.data.document_names import DOCUMENT, corpus_of
from relentgui.model.data.document_sheets import corpus_of_cases, longest_texts, with_sheet
from relentgui.model.data.variables import Kind, variable_from_keys, variable_from_numbers
from relentgui.model.data.words import NO_BLANKS_NOTICE

SheetReader = Callable[[str, bytes], Cases]
"""Reads a file, given as its name and bytes, as one row a case."""


def read_corpus(result: ImportResult, read_sheet: SheetReader) -> Corpus:
    """A corpus with a document for each file or section. A sheet among the files adds to its metadata."""
    files, documents = _documents(result)
    corpus = corpus_of(documents)
    result.effective_options["split"] = "yes" if result.reading.split else "no"
    if result.reading.split or result.reading.heading:
        result.effective_options |= {"split": "yes", "heading": ""}
        corpus = _split(corpus, files, result)
    for name, content in result.side_sheets:
        try:
            corpus, unlisted = with_sheet(corpus, read_sheet(name, content))
        except Refusal as refusal:
            result.note(f"Skipped “{name}”. {refusal}")
            continue
        result.note(f"The metadata of “{name}” is added.")
        if unlisted:
            result.note(f"“{name}” has no row for {quoted(unlisted)}.")
    return _with_script_noted(corpus, result)


def read_corpus_of_rows(region: SheetRegion) -> Corpus:
    """A corpus with a document for each row of a sheet. The other columns are its metadata."""
    result = region.findings
    cases = cases_from(region, None)
    chosen = region.named("text_column")
    names = [variable.name for variable in cases.variables]
    place = region.fields.index(chosen[0]) if chosen else names.index(longest_texts(cases).name)
    result.effective_options["text_column"] = lettered([region.fields[place]])
    corpus = corpus_of_cases(cases, names[place])
    for notice in corpus.notices:
        result.note(notice)
    return _with_script_noted(corpus, result)


def _with_script_noted(corpus: Corpus, result: ImportResult) -> Corpus:
    if corpus.lacks_blanks:
        result.note(NO_BLANKS_NOTICE)
    return corpus


def _documents(result: ImportResult) -> tuple[list[PlainFile], list[Document]]:
    """The files that hold text, and their documents."""
    texts: dict[PlainFile, str] = {}
    licensed = []
    for place, file in enumerate(result.files):
        try:
            text, has_licence = plain_text(result, place)
        except Refusal as refusal:
            if len(result.files) == 1:
                raise
            result.note(f"Skipped {refusal}")
            continue
        texts[file] = text
        if has_licence:
            licensed.append(file.name)
    note_licences(result, licensed)
    if empty := [file.name for file, text in texts.items() if not text.strip()]:
        result.note(f"Skipped, as they are empty: {quoted(empty, 20)}.")
    files = [file for file, text in texts.items() if text.strip()]
    if not files:
        raise Refusal("None of the files holds any text.")
    names = distinct_names([file.name.removesuffix(PurePosixPath(file.name).suffix) for file in files])
    return files, [Document(name, texts[file]) for name, file in zip(names, files, strict=True)]


def _split(corpus: Corpus, files: Sequence[PlainFile], result: ImportResult) -> Corpus:
    """A document for each section, with the metadata of its file."""
    rows = []
    names = []
    texts = []
    numbers = []
    for row, (document, file) in enumerate(zip(corpus.documents, files, strict=True)):
        parts = sections(document.text, file.headings, result.reading.heading)
        for number, (heading, text) in enumerate(parts, 1):
            rows.append(row)
            names.append(heading if len(files) == 1 else f"{document.name}: {heading}")
            texts.append(text)
            numbers.append(number)
    if len(rows) == len(files):
        raise Question(
            "No headings were found. Give the words that they begin with, such as Chapter.",
            "heading",
            {"Do not split": {"split": "no", "heading": ""}},
        )
    names = distinct_names(names)
    metadata = corpus.subset(rows).metadata.with_variable(variable_from_keys(DOCUMENT, Kind.IDENTIFIER, names))
    metadata = metadata.with_variable(variable_from_numbers("Section", np.array(numbers, dtype=float)))
    if len(files) > 1:
        metadata = metadata.with_variable(variable_from_keys("File", Kind.CATEGORY, [files[row].name for row in rows]))
    return replace(corpus, documents=tuple(map(Document, names, texts)), metadata=metadata)
