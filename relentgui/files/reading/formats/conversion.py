"""Whatever holds documents becomes plain files: archives are unpacked, and markup and layout are set aside."""

import codecs
import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from relentgui.errors import Refusal
from relentgui.files.reading.formats import bases
from relentgui.files.reading.formats.archives import Archive, part_names
from relentgui.files.reading.formats.sources import (
    MOST_BYTES,
    PLAIN_SUFFIXES,
    SHEET_SUFFIXES,
    encoding_of,
    in_natural_order,
    is_hidden,
    is_readable,
    undecodable,
    unpacks_too_large,
)
from relentgui.files.reading.import_result import ImportResult, PlainFile, counted, quoted
from relentgui.maths.arrays import Progress, subprogress

_HEAD = 2000
_HTML = re.compile(rb"\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)*<(!doctype html|html)\b", re.IGNORECASE | re.DOTALL)
_XML = re.compile(rb"\s*<(\?xml|TEI)\b")
_WORKBOOK_PARTS = ("xl/workbook.xml", "xl/workbook.bin", "[Content_Types].xml", "content.xml")
_BY_SUFFIX = {".html": "HTML", ".htm": "HTML", ".xhtml": "HTML", ".xml": "XML", ".tei": "XML"}
_BY_SUFFIX |= {
    ".docx": "Word",
    ".epub": "EPUB",
    ".pdf": "PDF",
    ".zip": "zip",
    ".doc": "old Word",
    ".odt": "OpenDocument",
}
_WHAT_IS_READ = {
    "Word": "Of Word files, the body and its tables are read, without footnotes, comments or page headers.",
    "PDF": "Of PDF files, all the text is read, with any page numbers and running heads.",
    "HTML": "Of HTML files, the text is read, without markup, scripts or menus.",
    "XML": "Of TEI and other XML files, the text is read, without markup, header or notes.",
    "EPUB": "Of EPUB books, the text of the chapters is read, without markup.",
    "FASTQ": "Of FASTQ files, the bases are read, without their qualities.",
    "GenBank": "Of GenBank files, the bases are read, without their annotations.",
}


def format_of(name: str, content: bytes) -> str:
    """The name of a format that must be converted, or "" for a plain file or a sheet. Content counts before suffix."""
    head = content[:_HEAD].removeprefix(codecs.BOM_UTF8)
    by_suffix = _BY_SUFFIX.get(PurePosixPath(name).suffix.lower(), "")
    if parts := part_names(content):
        return _packed_format(parts, by_suffix)
    if head.startswith(b"%PDF-"):
        return "PDF"
    if head.startswith(b"{\\rtf"):
        return "RTF"
    if _HTML.match(head):
        return "HTML"
    if _XML.match(head):
        return by_suffix or "XML"
    if bases.is_fastq(content.removeprefix(codecs.BOM_UTF8)):
        return "FASTQ"
    return "GenBank" if bases.is_genbank(head) else by_suffix


def _packed_format(parts: list[str], by_suffix: str) -> str:
    if any(part.startswith("word/document") for part in parts):
        return "Word"
    if "META-INF/container.xml" in parts:
        return "EPUB"
    return by_suffix if any(part in parts for part in _WORKBOOK_PARTS) else "zip"


def holds_documents(name: str, content: bytes) -> bool:
    """Whether a file is in a format of documents. A web page that is named as a workbook is a table."""
    return PurePosixPath(name).suffix.lower() not in SHEET_SUFFIXES and bool(format_of(name, content))


def convert(result: ImportResult, *, plain_first: bool) -> None:
    """Fill `result.files` and `result.side_sheets`. Among several files, one that cannot be read is only named.

    With `plain_first`, a folder that has plain files at its top is those alone.
    """
    files = list(_unpacked(result))
    unread = [name for name, _ in files if result.is_listing and not is_readable(name)]
    if unread:
        result.note(f"Skipped, as they are not of a kind that is read: {quoted(unread, 20)}. Save any text as .txt.")
        files = [file for file in files if is_readable(file[0])]
    if plain_first and result.source.folder:
        files = _plain_files_at_the_top(result, files)
    size = 0
    faults: dict[str, list[str]] = {}
    for place, (name, content) in enumerate(files):
        result.progress(place / len(files))
        if PurePosixPath(name).suffix.lower() in SHEET_SUFFIXES:
            result.side_sheets.append((name, content))
            continue
        try:
            result.files.append(_plain(result, name, content, subprogress(result.progress, place, len(files))))
        except Refusal as refusal:
            if len(files) == 1 and not result.is_listing:
                raise
            faults.setdefault(str(refusal), []).append(name)
            continue
        size += len(result.files[-1].content)
        if size > MOST_BYTES:
            raise unpacks_too_large()
    skips = [f"Skipped {quoted(names, 20)}. {fault}" for fault, names in faults.items()]
    if not result.files:
        raise Refusal(
            " ".join(["There is no text here to read. Only texts can be joined: open tables one at a time.", *skips])
        )
    for skip in skips:
        result.note(skip)


def _unpacked(result: ImportResult) -> Iterator[tuple[str, bytes]]:
    """The source's files, with the files of each archive in its place. An archive inside one is not opened."""
    size = 0
    for name, content in result.contents:
        if result.source.folder or format_of(name, content) != "zip":
            yield name, content
            continue
        archive = Archive(content)
        size += archive.size
        if size > MOST_BYTES:
            raise unpacks_too_large()
        result.is_listing = True
        members = in_natural_order(member for member in archive.names if not is_hidden(member))
        tops = {member.partition("/")[0] for member in members}
        # Zipping a folder puts its name before every file.
        wrapper = f"{tops.pop()}/" if len(tops) == 1 and len(result.contents) == 1 else ""
        for member in members:
            yield member.removeprefix(wrapper), archive.read(member) if is_readable(member) else b""


def _plain_files_at_the_top(result: ImportResult, files: list[tuple[str, bytes]]) -> list[tuple[str, bytes]]:
    plain = {name for name, _ in files if "/" not in name and PurePosixPath(name).suffix.lower() in PLAIN_SUFFIXES}
    others = [name for name, _ in files if name not in plain]
    if not plain or not others:
        return files
    result.note(
        f"As one text, a folder is the plain files at its top. Read it as a corpus to include {quoted(others)}.",
        {"Read as a corpus": {"layout": "corpus"}},
    )
    return [file for file in files if file[0] in plain]


def _plain(result: ImportResult, name: str, content: bytes, progress: Progress) -> PlainFile:
    kind = format_of(name, content)
    if not kind:
        return PlainFile(name, content)
    if kind == "zip":
        raise Refusal("It is an archive among other files. Unpack it, or open it by itself.")
    if kind not in _WHAT_IS_READ:
        raise Refusal(f"It is in the {kind} format, which is not read. Save it as Word (.docx) or as plain text.")
    if kind in ("FASTQ", "GenBank"):
        as_fasta = bases.fastq_as_fasta if kind == "FASTQ" else bases.genbank_as_fasta
        file = PlainFile(name, as_fasta(content.removeprefix(codecs.BOM_UTF8)), is_fasta=True)
    else:
        file = _prose_file(result, PlainFile(name, content), kind, progress)
    if all(notice.text != _WHAT_IS_READ[kind] for notice in result.notices):
        result.note(_WHAT_IS_READ[kind])
    return file


def _prose_file(result: ImportResult, file: PlainFile, kind: str, progress: Progress) -> PlainFile:
    from relentgui.files.reading.formats import books, markup

    match kind:
        case "Word":
            prose = books.word_prose(file.content)
        case "EPUB":
            prose = books.epub_prose(file.content, progress)
        case "PDF":
            prose, empty_pages = books.pdf_prose(file.content, progress)
            if empty_pages:
                pages = counted(empty_pages, "page")
                result.note(f"“{file.name}” has {pages} with no text. A scanned page needs text recognition (OCR).")
        case "XML":
            prose = markup.xml_prose(file.content)
        case _:
            encoding = encoding_of(file.content, result.reading.encoding)
            try:
                prose = markup.html_prose(file.content.decode(encoding))
            except UnicodeError:
                raise undecodable(encoding) from None
    if not prose.text.strip():
        raise Refusal("It holds no text.")
    return PlainFile(file.name, prose.text.encode("utf-8", "replace"), "utf-8", prose.headings)
