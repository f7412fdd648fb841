"""The metadata that the names of documents propose. It is made once, when they are opened, and can then be edited."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from relentgui.model.data.cases import Cases
from relentgui.model.data.corpus import NO, YES, Corpus, CorpusRoles, Document
from relentgui.model.data.variables import Kind, Variable, variable_from_keys

DOCUMENT = "Document"
AUTHOR = "Author"
TITLE = "Title"
YEAR = "Year"
IN_QUESTION = "In question"

_DOUBTFUL = re.compile("disput|unknown|anonym|question|unattrib|mystery|doubt", re.IGNORECASE)
_WHOLLY_DOUBTFUL = re.compile(r"disputed|unknown|anon|anonymous|unattributed|questioned|doubtful", re.IGNORECASE)
_TRAILING_NUMBER = re.compile(r"[\W_]*\d+\W*$")
_YEAR = re.compile(r"\(?(1\d{3}|20\d\d)\)?")
_KINDS = {DOCUMENT: Kind.IDENTIFIER, TITLE: Kind.TEXT, YEAR: Kind.NUMBER}


def corpus_of(documents: Sequence[Document], name: str = "") -> Corpus:
    """A corpus whose metadata is what the documents' names propose. A name may begin with folders, as `a/b`."""
    rows = [_proposed_row(document.name) for document in documents]
    headings = [DOCUMENT, AUTHOR, IN_QUESTION, *(heading for row in rows for heading in row)]
    variables = [
        metadata_column(heading, [row.get(heading, "") for row in rows]) for heading in dict.fromkeys(headings)
    ]
    return Corpus(
        name=name,
        documents=tuple(documents),
        metadata=Cases(name=name, variables=tuple(variables)),
        roles=CorpusRoles(name=DOCUMENT, author=AUTHOR, in_question=IN_QUESTION),
    )


def metadata_column(heading: str, values: Sequence[str]) -> Variable:
    """One of the columns that are proposed."""
    return variable_from_keys(heading, _KINDS.get(heading, Kind.CATEGORY), values)


def says_author_is_unknown(author: str) -> bool:
    """Whether what stands in the place of an author, such as “disputed”, is no name."""
    return bool(_DOUBTFUL.search(author) or _WHOLLY_DOUBTFUL.fullmatch(author))


def _proposed_row(name: str) -> dict[str, str]:
    *folders, stem = PurePosixPath(name).parts or ("",)
    parts = [part.strip() for part in re.split(r"_| - ", stem) if part.strip()] or [stem]
    row = {DOCUMENT: name}
    years = [part for part in parts if _YEAR.fullmatch(part)]
    if years and len(parts) > 1:
        parts.remove(years[-1])
        row[YEAR] = years[-1].strip("()")
    names_an_author = len(parts) > 1 and not parts[-1].isdigit()
    if folders and not names_an_author:
        author = folders.pop()
        title = parts
    else:
        author = _TRAILING_NUMBER.sub("", parts[0]) or parts[0]
        title = parts[1:]
    if title:
        row[TITLE] = " ".join(title)
    if folders:
        row["Folder"] = "/".join(folders)
    # A title such as “The Mystery of Edwin Drood” puts nothing in doubt.
    is_marked = any(_WHOLLY_DOUBTFUL.fullmatch(part) for part in [*folders, *parts])
    is_nameless = says_author_is_unknown(author)
    row[AUTHOR] = "" if is_nameless else author
    row[IN_QUESTION] = YES if is_nameless or is_marked else NO
    return row
