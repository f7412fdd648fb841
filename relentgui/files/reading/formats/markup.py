"""HTML, TEI and other XML as the text that a reader sees. No entity is expanded from a file, and nothing is fetched."""

import html
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from lxml import etree

from relentgui.errors import Refusal

_HTML_UNSEEN = frozenset(["head", "script", "style", "template", "noscript", "svg", "nav", "rt", "select"])
_HTML_HEADINGS = frozenset(["h1", "h2", "h3", "h4", "h5", "h6"])
_HTML_BLOCKS = _HTML_HEADINGS | {
    *("p", "div", "br", "hr", "li", "dt", "dd", "tr", "td", "th", "caption", "pre", "blockquote", "center", "table"),
    *("section", "article", "aside", "header", "footer", "main", "figure", "figcaption", "address", "ul", "ol"),
}
_TEI_UNSEEN = frozenset(["teiHeader", "standOff", "facsimile", "note", "fw", "del", "rdg", "figDesc", "desc"])
_TEI_INLINE = frozenset(
    {"hi", "emph", "foreign", "name", "persName", "placeName", "orgName", "rs", "date", "num", "title", "term", "ref"}
    | {"q", "said", "seg", "c", "g", "pc", "choice", "sic", "corr", "orig", "reg", "abbr", "expan", "ex", "am", "add"}
    | {"subst", "supplied", "unclear", "app", "lem", "pb", "milestone", "anchor", "mentioned", "soCalled", "gap"}
)
_TEI_WORDS = frozenset(["w", "s"])


@dataclass(frozen=True)
class Prose:
    """The text of a document, and those of its lines that are marked as headings."""

    text: str
    headings: frozenset[str] = frozenset()


def joined(parts: Iterable[Prose]) -> Prose:
    """Several parts as one document."""
    filled = [part for part in parts if part.text]
    headings = frozenset(heading for part in filled for heading in part.headings)
    return Prose("\n\n".join(part.text for part in filled), headings)


def tag_of(element: etree._Element) -> str:
    """The name of an element, without its namespace. A comment or an entity has none."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def parse_xml(content: bytes) -> etree._Element:
    """The root of an XML file."""
    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False, remove_comments=True)
    try:
        return etree.fromstring(content.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise Refusal(f"Its XML has a fault: {error.msg}. Correct it, or save the work as plain text.") from None


def html_prose(page: str) -> Prose:
    """The text of a web page, without its scripts, styles and menus."""
    # Old pages leave tags open, and so nest deeper than the parser goes by default.
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, remove_comments=True, huge_tree=True)
    root = etree.fromstring(page.encode("utf-8", "replace"), parser) if page.strip() else None
    if root is None:
        return Prose("")
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise Refusal("Its HTML cannot be read to the end. Open it in a browser, and save it as plain text.")
    return xhtml_prose(root)


def xhtml_prose(root: etree._Element) -> Prose:
    """The text of a page that has been parsed."""
    return _prose(root, _is_unseen_in_html, _html_gap, _HTML_HEADINGS)


def xml_prose(content: bytes) -> Prose:
    """The text of a TEI file, without its header and notes. Any other XML is read by the same rules."""
    root = parse_xml(content)
    if tag_of(root) == "html":
        return xhtml_prose(root)
    return _prose(root, _is_unseen_in_tei, _tei_gap, frozenset(["head"]))


def _is_unseen_in_html(element: etree._Element) -> bool:
    is_licence = "pg-boilerplate" in element.get("class", "")
    return tag_of(element) in _HTML_UNSEEN or element.get("hidden") is not None or is_licence


def _html_gap(element: etree._Element) -> str:
    return "\n" if tag_of(element) in _HTML_BLOCKS else ""


def _is_unseen_in_tei(element: etree._Element) -> bool:
    """Of the readings that a `choice` offers, the first is taken."""
    parent = element.getparent()
    is_alternative = parent is not None and tag_of(parent) == "choice" and element.getprevious() is not None
    return is_alternative or tag_of(element) in _TEI_UNSEEN


def _tei_gap(element: etree._Element) -> str:
    if tag_of(element) in _TEI_INLINE or element.get("break") == "no":
        return ""
    return " " if tag_of(element) in _TEI_WORDS else "\n"


def _prose(
    root: etree._Element,
    is_unseen: Callable[[etree._Element], bool],
    gap: Callable[[etree._Element], str],
    heading_tags: frozenset[str],
) -> Prose:
    """`gap` gives what parts an element from its neighbours. A line break in the file is only a blank."""
    pieces: list[str] = []
    headings = set()
    # Each element waits twice: to be opened, and then, with the place where its text began, to be closed.
    waiting: list[tuple[etree._Element, int | None]] = [(root, None)]
    while waiting:
        element, start = waiting.pop()
        if start is not None:
            if tag_of(element) in heading_tags:
                pieces[start:] = [" ".join("".join(pieces[start:]).split())]
                headings.add(pieces[start])
            pieces += [gap(element), _unbroken(element.tail)]
        elif isinstance(element, etree._Entity):
            pieces += [_named_character(element.text or ""), _unbroken(element.tail)]
        elif not tag_of(element) or is_unseen(element):
            pieces.append(_unbroken(element.tail))
        else:
            if element.get("break") == "no" and pieces:
                pieces[-1] = pieces[-1].rstrip(" -")
                element.tail = (element.tail or "").lstrip()
            pieces.append(gap(element))
            waiting.append((element, len(pieces)))
            pieces.append(element.text or "" if tag_of(element) == "pre" else _unbroken(element.text))
            waiting += [(child, None) for child in reversed(element)]
    lines = (re.sub(r"[ \t]+", " ", line).strip() for line in "".join(pieces).split("\n"))
    return Prose("\n".join(filter(None, lines)), frozenset(headings - {""}))


def _unbroken(text: str | None) -> str:
    return (text or "").replace("\n", " ").replace("\r", " ")


def _named_character(entity: str) -> str:
    """The character of an entity that HTML names, such as &eacute;. Any other is a blank."""
    character = html.unescape(entity)
    return " " if character == entity else character
