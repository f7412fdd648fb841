"""The metadata that the names of documents propose. It is made once, when they are opened, and can then be edited."""

import re
from collections import Counter
from collections.abc import Sequence

from relentgui.model.data.cases import Cases
from relentgui.model.data.corpus import NO, YES, Corpus, CorpusRoles, Document
from relentgui.model.data.variables import Kind, Variable, variable_from_keys

METADATA = "The metadata"
DOCUMENT = "Document"
AUTHOR = "Author"
TITLE = "Title"
YEAR = "Year"
FOLDER = "Folder"
IN_QUESTION = "In question"

_DOUBTFUL = re.compile("disput|unknown|anonym|question|unattrib|mystery|doubt", re.IGNORECASE)
_WHOLLY_DOUBTFUL = re.compile(r"disputed|unknown|anon|anonymous|unattributed|questioned", re.IGNORECASE)
_TRAILING_NUMBER = re.compile(r"[\W_]*\d+\W*$")
_YEAR = re.compile(r"\(?(1\d{3}|20\d\d)\)?")
_NO_NAMES = ("the", "a", "an", "le", "la", "les", "der", "die", "das", "chapter", "paper", "text", "letter", "book")
_KINDS = {DOCUMENT: Kind.IDENTIFIER, TITLE: Kind.TEXT, YEAR: Kind.NUMBER}


def corpus_of(documents: Sequence[Document], name: str = "") -> Corpus:
    """A corpus whose metadata is what the documents' names propose. A name may begin with folders, as `a/b`."""
    names = [document.name for document in documents]
    rows = [_row_by_name(name) for name in names]
    if _folders_are_authors(rows):
        rows = [_row_by_folder(name) if "/" in name else row for name, row in zip(names, rows, strict=True)]
    headings = [DOCUMENT, AUTHOR, IN_QUESTION, *(heading for row in rows for heading in row)]
    variables = [_column(heading, [row.get(heading, "") for row in rows]) for heading in dict.fromkeys(headings)]
    return Corpus(
        name=name,
        documents=tuple(documents),
        metadata=Cases(name=METADATA, variables=tuple(variables)),
        roles=CorpusRoles(name=DOCUMENT, author=AUTHOR, in_question=IN_QUESTION),
    )


def _column(heading: str, values: Sequence[str]) -> Variable:
    return variable_from_keys(heading, _KINDS.get(heading, Kind.CATEGORY), values)


def says_author_is_unknown(author: str) -> bool:
    """Whether what stands in the place of an author, such as “disputed”, is no name."""
    return bool(_DOUBTFUL.search(author) or _WHOLLY_DOUBTFUL.fullmatch(author))


def _folders_are_authors(rows: Sequence[dict[str, str]]) -> bool:
    """Subfolders are authors, unless the files' own names sort them into more groups, as in `training/Austen_Emma`."""
    folders = {row[FOLDER] for row in rows if FOLDER in row and not says_author_is_unknown(row[FOLDER])}
    uses = Counter(row[AUTHOR].casefold() for row in rows if row[AUTHOR] and not row[AUTHOR].isdigit())
    groups = [count for author, count in uses.items() if count > 1 and author not in _NO_NAMES]
    names_make_groups = len(groups) > len(folders) and 2 * sum(groups) >= len(rows)
    return len(folders) > 1 and not names_make_groups


def _row_by_name(name: str) -> dict[str, str]:
    """`Author_Title_Year`, `Author - Title` or `author-01`."""
    folder, _, stem = name.rpartition("/")
    parts, year = _parts_and_year(stem)
    author = _TRAILING_NUMBER.sub("", parts[0]) or parts[0]
    return _row(name, author, {TITLE: " ".join(parts[1:]), YEAR: year, FOLDER: folder})


def _row_by_folder(name: str) -> dict[str, str]:
    """`Author/Title_Year`, in any further folders."""
    *folders, author, stem = name.split("/")
    parts, year = _parts_and_year(stem)
    return _row(name, author, {TITLE: " ".join(parts), YEAR: year, FOLDER: "/".join(folders)})


def _parts_and_year(stem: str) -> tuple[list[str], str]:
    parts = [part.strip() for part in re.split(r"_| - | (?=\(\d{4}\))", stem) if part.strip()] or [stem]
    years = [part for part in parts if _YEAR.fullmatch(part)]
    if not years or len(parts) == 1:
        return parts, ""
    parts.remove(years[-1])
    return parts, years[-1].strip("()")


def _row(name: str, author: str, others: dict[str, str]) -> dict[str, str]:
    # A title such as “The Mystery of Edwin Drood” puts nothing in doubt.
    is_marked = any(_WHOLLY_DOUBTFUL.fullmatch(part) for part in re.split(r"[\W_\d]+", name))
    is_nameless = says_author_is_unknown(author)
    return {
        DOCUMENT: name,
        AUTHOR: "" if is_nameless else author,
        IN_QUESTION: YES if is_nameless or is_marked else NO,
        **{heading: value for heading, value in others.items() if value},
    }
