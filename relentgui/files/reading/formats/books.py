"""Word files, PDF files and EPUB books as their text."""

import io
import posixpath
import threading
from urllib.parse import unquote

from lxml import etree

from relentgui.errors import Refusal
from relentgui.files.reading.formats.archives import Archive
from relentgui.files.reading.formats.markup import Prose, html_prose, joined, parse_xml, tag_of, xml_prose
from relentgui.files.reading.formats.sources import MOST_BYTES
from relentgui.maths.arrays import Progress

_PDFIUM = threading.Lock()
"""PDFium must not be called from two threads at once."""

_HYPHEN_AT_LINE_END = ("\ufffe", "\x02")
_MOST_PAGES_FOR_ONE_OF_TEXT = 10
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_WORD_MARKS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOT_OF_THE_PARAGRAPH = ("del", "moveFrom", "pPr", "drawing", "pict", "AlternateContent")


def word_prose(content: bytes) -> Prose:
    """The body of a .docx file, with its tables, as it reads once its tracked changes are accepted."""
    import docx
    from docx.opc.exceptions import OpcError

    archive = Archive(content)
    for name in archive.names:
        # python-docx would unpack a part past the size that it declares.
        archive.read(name)
    try:
        document = docx.Document(io.BytesIO(content))
        styles = {style.style_id for style in document.styles if (style.name or "").startswith("Heading")}
    except (OpcError, etree.XMLSyntaxError, KeyError, ValueError):
        raise Refusal("It is damaged. Open it in Word, and save it again as .docx.") from None
    lines = []
    headings = set()
    for paragraph in document.element.body.xpath(".//w:p[not(ancestor::w:txbxContent)]"):
        lines.append(_word_text(paragraph))
        if paragraph.style in styles:
            lines[-1] = " ".join(lines[-1].split())
            headings.add(lines[-1])
    return Prose("\n".join(lines), frozenset(headings - {""}))


def _word_text(element: etree._Element) -> str:
    """python-docx's own text of a paragraph leaves out tracked insertions and content controls."""
    if element.tag == f"{_WORD}t":
        return element.text or ""
    if tag_of(element) in _NOT_OF_THE_PARAGRAPH:
        return ""
    return _WORD_MARKS.get(tag_of(element)) or "".join(map(_word_text, element))


def pdf_prose(content: bytes, progress: Progress) -> tuple[Prose, int]:
    """The text of a PDF, with the words that its lines break made whole, and the number of pages with no text."""
    import pypdfium2

    pages: list[str] = []
    size = 0
    try:
        with _PDFIUM, pypdfium2.PdfDocument(content) as document:
            for page in document:
                progress(len(pages) / len(document))
                pages.append(page.get_textpage().get_text_range().replace("\r\n", "\n"))
                page.close()
                size += len(pages[-1])
                _check_length(size)
    except pypdfium2.PdfiumError:
        raise Refusal("It is a PDF that is damaged, or protected by a password. Save a copy without one.") from None
    text = "\n\n".join(pages)
    for hyphen in _HYPHEN_AT_LINE_END:
        text = text.replace(f"{hyphen}\n", "").replace(hyphen, "")
    if sum(any(map(str.isalpha, page)) for page in pages) * _MOST_PAGES_FOR_ONE_OF_TEXT < len(pages):
        raise Refusal(
            "It is a PDF of pictures, such as a scan, with no text to read. "
            "Run it through text recognition (OCR), and open the result."
        )
    return Prose(text), sum(not page.strip() for page in pages)


def epub_prose(content: bytes, progress: Progress) -> Prose:
    """The chapters of an EPUB book, in the order of reading."""
    archive = Archive(content)
    container = parse_xml(archive.read("META-INF/container.xml"))
    path = next((each.get("full-path", "") for each in container.iter("{*}rootfile")), "")
    package = parse_xml(archive.read(path))
    items = {item.get("id"): item for item in package.iter("{*}item")}
    in_order = [items.get(reference.get("idref")) for reference in package.iter("{*}itemref")]
    links = [item.get("href", "") for item in in_order if item is not None and "nav" not in item.get("properties", "")]
    names = dict.fromkeys(posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(link))) for link in links)
    if not _encrypted_parts(archive).isdisjoint(names):
        raise Refusal("It is a book that is locked against copying (DRM). Open a copy that is not.")
    chapters = []
    for place, name in enumerate(names):
        progress(place / len(names))
        chapters.append(_chapter(archive.read(name)))
    return joined(chapters)


def _chapter(content: bytes) -> Prose:
    """A chapter should be XML, and many are only HTML."""
    try:
        return xml_prose(content)
    except Refusal:
        return html_prose(content.decode("utf-8", "replace"))


def _encrypted_parts(archive: Archive) -> set[str]:
    if "META-INF/encryption.xml" not in archive.names:
        return set()
    listing = parse_xml(archive.read("META-INF/encryption.xml"))
    return {unquote(reference.get("URI", "")) for reference in listing.iter("{*}CipherReference")}


def _check_length(characters: int) -> None:
    if characters > MOST_BYTES:
        raise Refusal(f"Its text is longer than {MOST_BYTES >> 20} MB, the most that can be opened.")
