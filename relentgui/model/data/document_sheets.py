"""Sheets and corpora: a column of texts as documents, and a sheet as the metadata of files."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from relentgui.errors import Refusal
from relentgui.model.data.cases import Cases
from relentgui.model.data.corpus import NO, YES, Corpus, CorpusRoles, Document
from relentgui.model.data.datasets import free_name
from relentgui.model.data.document_names import AUTHOR, DOCUMENT, IN_QUESTION, METADATA, says_author_is_unknown
from relentgui.model.data.variables import Kind, Variable, variable_from_keys

MOST_DOCUMENTS = 200_000

_AUTHOR_HEADING = re.compile(r"(author|speaker|writer|poet|auteur|autor|autore|verfasser)s?([ _-]?name)?", re.I)
_NAME_HEADING = re.compile(r"(doc|document|file|text)?[ _-]?(id|name)|title|document|file", re.IGNORECASE)
_SUFFIX = re.compile(r"\.(txt|text|md|docx|pdf|x?html?|xml|tei|epub)$")
_SAMPLED_VALUES = 200
_SHORTEST_PROSE = 30
"""The mean length of the values of a column that is offered as documents."""


def _mean_length(variable: Variable) -> float:
    words = variable.words[:: len(variable.words) // _SAMPLED_VALUES + 1]
    return float(np.strings.str_len(words).mean()) if len(words) else 0.0


def longest_texts(cases: Cases) -> Variable:
    """The variable whose values are the longest."""
    return max(cases.variables, key=_mean_length)


def prose_variables(cases: Cases) -> list[Variable]:
    """The variables whose values are long enough to be documents."""
    return [each for each in cases.variables if _mean_length(each) >= _SHORTEST_PROSE]


def corpus_of_cases(cases: Cases, text_variable: str) -> Corpus:
    """A document for each case that has a text. The other variables are the metadata."""
    texts = _values(cases.variable(text_variable))
    rows = [row for row, text in enumerate(texts) if text.strip()]
    if not rows:
        raise Refusal(f"“{text_variable}” holds no text.")
    if len(rows) > MOST_DOCUMENTS:
        raise Refusal(f"These are {len(rows):,} documents, and a corpus can have {MOST_DOCUMENTS:,}.")
    others = [replace(each, codes=each.codes[rows]) for each in cases.variables if each.name != text_variable]
    naming = next((each for each in others if _names_each_row(each)), None)
    if naming is None:
        heading = free_name(DOCUMENT, list(cases.by_name))
        naming = variable_from_keys(heading, Kind.IDENTIFIER, [f"Row {row + 1}" for row in rows])
        others.insert(0, naming)
    corpus = Corpus(
        name=cases.name,
        origin=cases.origin,
        documents=tuple(map(Document, _values(naming), (texts[row] for row in rows))),
        metadata=Cases(name=METADATA, variables=tuple(others)),
        roles=CorpusRoles(name=naming.name),
        text_heading=text_variable,
    )
    if len(rows) < len(texts):
        corpus = replace(corpus, notices=(f"Rows with no text are left out: {len(texts) - len(rows):,}.",))
    return _with_roles_proposed(corpus, others)


def as_cases(corpus: Corpus) -> Cases:
    """The metadata, with a last column that holds the texts."""
    heading = free_name(corpus.text_heading or "Text", list(corpus.metadata.by_name))
    texts = variable_from_keys(heading, Kind.TEXT, [document.text for document in corpus.documents])
    return corpus.metadata.with_variable(texts)


def with_sheet(corpus: Corpus, sheet: Cases) -> tuple[Corpus, list[str]]:
    """The corpus with the columns of a sheet that names its documents, and the names of those that it lacks.

    A column takes the place of a proposed one with the same heading, wherever it has a row for the document.
    """
    matches = {variable.name: _rows_naming(corpus, variable) for variable in sheet.variables}
    key = max(matches, key=lambda name: sum(row is not None for row in matches[name]))
    rows = matches[key]
    if all(row is None for row in rows):
        raise Refusal("To serve as metadata, one of its columns must hold the names of the files, each once.")
    headings = {name.casefold(): name for name in corpus.metadata.by_name if name != corpus.roles.name}
    metadata = corpus.metadata
    added = []
    for variable in sheet.variables:
        if variable.name == key:
            continue
        plain_heading = AUTHOR if _AUTHOR_HEADING.fullmatch(variable.name) else variable.name
        heading = headings.pop(plain_heading.casefold(), "") or free_name(variable.name, list(metadata.by_name))
        values = _values(variable)
        proposed = corpus.column(heading)
        merged = [before if row is None else values[row] for row, before in zip(rows, proposed, strict=True)]
        added.append(variable_from_keys(heading, variable.kind, merged))
        metadata = metadata.with_variable(added[-1])
    unlisted = [name for name, row in zip(corpus.names, rows, strict=True) if row is None]
    return _with_roles_proposed(replace(corpus, metadata=metadata), added), unlisted


def _values(variable: Variable) -> list[str]:
    """The value of each case as text, or "" where it is missing."""
    levels = [
        "" if variable.missing_levels[level] else variable.level_label(level) for level in range(variable.level_count)
    ]
    return [levels[level] for level in variable.codes.tolist()]


def _names_each_row(variable: Variable) -> bool:
    is_distinct = variable.level_counts.max() == 1 and not variable.missing_count
    return bool(is_distinct and _NAME_HEADING.fullmatch(variable.name))


def _rows_naming(corpus: Corpus, variable: Variable) -> list[int | None]:
    """For each document, the one row that names it: with or without its folders and suffix, in any letter case."""
    paths = [_comparable(value) for value in _values(variable)]
    by_path = _unique_places(paths)
    by_name = _unique_places([path.rpartition("/")[2] for path in paths])
    documents = [_comparable(document.name) for document in corpus.documents]
    unambiguous = _unique_places([path.rpartition("/")[2] for path in documents])
    rows = []
    for path in documents:
        name = path.rpartition("/")[2]
        rows.append(by_path.get(path, by_name.get(name) if name in unambiguous else None))
    return rows


def _comparable(name: str) -> str:
    return _SUFFIX.sub("", unicodedata.normalize("NFC", name).strip().casefold().replace("\\", "/"))


def _unique_places(names: Sequence[str]) -> dict[str, int]:
    uses = Counter(names)
    return {name: place for place, name in enumerate(names) if uses[name] == 1}


def _with_roles_proposed(corpus: Corpus, given: Sequence[Variable]) -> Corpus:
    """The headings of the `given` columns propose the author. One who is blank or “unknown” is in question."""
    metadata = corpus.metadata
    author = next((each for each in given if _AUTHOR_HEADING.fullmatch(each.name)), None)
    question = next((each for each in given if each.name.casefold() == IN_QUESTION.casefold()), None)
    blanks = [""] * len(corpus.documents)
    if author is None and corpus.roles.author:
        return corpus
    if author is None:
        doubts = [NO] * len(blanks)
        author = variable_from_keys(AUTHOR, Kind.CATEGORY, blanks)
    else:
        doubts = [YES if not name or says_author_is_unknown(name) else NO for name in _values(author)]
    question = question or variable_from_keys(IN_QUESTION, Kind.CATEGORY, doubts)
    metadata = metadata.with_variable(replace(author, kind=Kind.CATEGORY)).with_variable(question)
    return replace(corpus, metadata=metadata, roles=CorpusRoles(corpus.roles.name, author.name, question.name))
