"""The one list of an attribution's documents: each is by a known author, in question, or left out.

A document is one of a corpus, a named record of a text, or a whole text. The metadata of a corpus proposes its part.
A text has no metadata, so its name does. What the user sets in the list overrides either.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from relentgui.errors import Refusal
from relentgui.model.data.alphabets import from_records, records
from relentgui.model.data.corpus import Corpus
from relentgui.model.data.datasets import Dataset, free_name
from relentgui.model.data.document_names import says_author_is_unknown
from relentgui.model.data.texts import Symbolic, Text
from relentgui.model.options import AvailableData, Choice, MultiChoice, Option, OptionSet, OtherDatasets, Stored
from relentgui.model.options.base import as_sequence, single_text

IN_QUESTION = "?"
LEFT_OUT = ""

_TRAILING_NUMBER = re.compile(r"[\W_]*\d+\W*$")


@dataclass(frozen=True, eq=False)
class Listed:
    """A document of the list.

    author: a name, `IN_QUESTION` or `LEFT_OUT`.
    row: its place in its dataset, or None if it is the whole of it.
    unopened: the identifier of its dataset, if that is another which the analysis does not yet use.
    """

    name: str
    author: str
    dataset: Symbolic | Corpus
    row: int | None = None
    unopened: str = ""


def _author_of(record: str) -> str:
    """What the files hamilton-01, hamilton_2 and hamilton/bank have in common."""
    if "/" in record:
        return record.partition("/")[0]
    return _TRAILING_NUMBER.sub("", record) or record


def _is_folder(text: object) -> bool:
    return isinstance(text, Text) and len(text.record_names) > 1 and bool(text.source and len(text.source.files) > 1)


def _proposed(dataset: Dataset | None, *, by_record: bool = False) -> list[Listed]:
    """The documents of a dataset, with the parts that it gives them itself."""
    if isinstance(dataset, Corpus):
        parts = zip(dataset.names, dataset.authors, dataset.in_question, strict=True)
        return [
            Listed(name, IN_QUESTION if is_in_question or not author else author, dataset, row)
            for row, (name, author, is_in_question) in enumerate(parts)
        ]
    if isinstance(dataset, Text) and (by_record or _is_folder(dataset)):
        return [
            Listed(name, IN_QUESTION if says_author_is_unknown(_author_of(name)) else _author_of(name), dataset, row)
            for row, name in enumerate(dataset.record_names)
        ]
    if isinstance(dataset, Symbolic):
        return [Listed(dataset.name, IN_QUESTION if says_author_is_unknown(dataset.name) else dataset.name, dataset)]
    return []


def _known_authors(documents: Sequence[Listed]) -> set[str]:
    return {each.author for each in documents} - {IN_QUESTION, LEFT_OUT}


def _is_all_in_question(dataset: Dataset) -> bool:
    return not _known_authors(_proposed(dataset))


def holds_both_sides(dataset: Dataset | None) -> bool:
    """Whether it has documents in question, and documents of two or more known authors."""
    documents = _proposed(dataset)
    return len(_known_authors(documents)) > 1 and any(each.author == IN_QUESTION for each in documents)


def _record_groups(available: AvailableData) -> dict[str, str]:
    dataset = available.dataset
    if isinstance(dataset, Corpus):
        return {author: author for author in dataset.authors if author}
    names = dataset.record_names if isinstance(dataset, Text) else ()
    return {author: author for author in map(_author_of, names)} if len(names) > 1 else {}


def _is_wanted(other: Dataset, available: AvailableData) -> bool:
    """A dataset that holds both sides needs no other."""
    own = available.dataset
    return getattr(other, "separator", "") == getattr(own, "separator", "") and not holds_both_sides(own)


def _is_candidate(other: Dataset, available: AvailableData) -> bool:
    own = available.dataset
    has_candidates = isinstance(own, Corpus) and len(_known_authors(_proposed(own))) > 1
    return _is_wanted(other, available) and not has_candidates and not _is_all_in_question(other)


def _is_in_question(other: Dataset, available: AvailableData) -> bool:
    return _is_wanted(other, available) and _is_all_in_question(other)


class OtherDocuments(OtherDatasets[Symbolic | Corpus]):
    """Other texts and corpora."""

    def offered(self, available: AvailableData) -> dict[str, Symbolic | Corpus]:
        return {key: other for key, other in available.others.items() if isinstance(other, Symbolic | Corpus)}


class DocumentList(Option[dict[str, str]]):
    """The author that the user has given each of some documents, stored as NAME=AUTHOR."""

    repeats = True

    def read(self, stored: "Stored | None", available: AvailableData) -> dict[str, str]:
        authors = {}
        for entry in map(single_text, as_sequence(stored or ())):
            name, equals, author = entry.rpartition("=")
            if not equals:
                raise Refusal(f"“{entry}” should be a document’s name, then =, then its author or {IN_QUESTION}.")
            authors[name.strip()] = author.strip()
        return authors

    def arguments(self, stored: Stored, available: AvailableData) -> list[str]:
        return [single_text(entry) for entry in as_sequence(stored)]

    def describe(self) -> str:
        return f"{self.help} As NAME=AUTHOR, NAME={IN_QUESTION} or NAME=. Repeat it for each document."


class DocumentOptions(OptionSet, prefix=""):
    """Which documents are on which side. The window shows them all as the one list `document`."""

    document = DocumentList("Documents", help="Each document is by a known author, in question, or left out.")
    known = MultiChoice(
        "Known authors in this dataset",
        _record_groups,
        default=(),
        help="These authors are the candidates, and the dataset’s other documents are in question.",
        applies=lambda available: len(_record_groups(available)) > 1,
        has_field=False,
    )
    candidate = OtherDocuments(
        "Candidates",
        Symbolic,
        automatic=True,
        accepts=_is_candidate,
        applies=lambda available: bool(available.others),
        help="One text for each possible author, language or source.",
        has_field=False,
    )
    unknown = OtherDocuments(
        "Further texts in question",
        Symbolic,
        positional=True,
        automatic=True,
        accepts=_is_in_question,
        applies=lambda available: bool(available.others),
        help="Texts to attribute besides this one.",
        has_field=False,
    )
    role = Choice(
        "This text is",
        {"automatic": "As its name suggests", "unknown": "In question", "candidate": "A candidate"},
        help="It is in question, unless other open texts are named disputed, unknown or the like and it is not.",
        applies=lambda available: bool(available.others),
        has_field=False,
    )

    def __init__(self, stored: Mapping[str, Stored], available: AvailableData) -> None:
        super().__init__(stored, available)
        self._is_spelt_out = "candidate" in stored and "unknown" in stored
        self._available = available

    def listed(self) -> list[Listed]:
        """Every document that is open, under a name of its own, with its part."""
        documents = self._own_documents()
        for key, other in DocumentOptions.candidate.offered(self._available).items():
            proposed = _proposed(other)
            if other in self.unknown:
                documents += [replace(each, author=IN_QUESTION) for each in proposed]
            elif other not in self.candidate:
                documents += [replace(each, author=LEFT_OUT, unopened=key) for each in proposed]
            elif isinstance(other, Corpus):
                documents += proposed
            else:
                author = free_name(other.name, list(_known_authors(documents)))
                documents += [replace(each, author=author) for each in proposed]
        seen: Counter[str] = Counter()
        for place, each in enumerate(documents):
            seen[each.name] += 1
            name = each.name if seen[each.name] == 1 else f"{each.name} ({seen[each.name]})"
            author = each.author if each.unopened else self.document.get(name, each.author)
            documents[place] = replace(each, name=name, author=author)
        return documents

    def _own_documents(self) -> list[Listed]:
        dataset = self._available.dataset
        assert dataset is not None
        documents = _proposed(dataset, by_record=bool(self.known))
        if self.known:
            return [each if each.author in self.known else replace(each, author=IN_QUESTION) for each in documents]
        is_collection = isinstance(dataset, Corpus) or len(documents) > 1
        has_both_sides = 0 < sum(each.author == IN_QUESTION for each in documents) < len(documents)
        if has_both_sides or (isinstance(dataset, Corpus) and not self.candidate and self.role != "unknown"):
            return documents
        if self.role == "candidate" or (not is_collection and self.looks_known and not self._is_spelt_out):
            return documents if isinstance(dataset, Corpus) else [replace(d, author=dataset.name) for d in documents]
        if is_collection and not self.candidate and self.role != "unknown":
            return documents
        return [replace(each, author=IN_QUESTION) for each in documents]

    @property
    def looks_known(self) -> bool:
        """Whether the text in hand is not named as doubtful, while another that is in question is."""
        dataset = self._available.dataset
        if self.role != "automatic" or dataset is None or _is_all_in_question(dataset):
            return False
        return any(map(_is_all_in_question, self.unknown))


def symbolic_of(documents: Sequence[Listed]) -> list[Symbolic | None]:
    """Each document that is a text or a record of one, under its name in the list. One of a corpus gives None."""
    texts = {each.dataset for each in documents if each.row is not None}
    split = {text: records(text) for text in texts if isinstance(text, Text)}
    symbolic: list[Symbolic | None] = []
    for each in documents:
        if isinstance(each.dataset, Corpus):
            symbolic.append(None)
        elif isinstance(each.dataset, Text) and each.row is not None:
            symbolic.append(from_records(each.dataset, [split[each.dataset][each.row]], each.name))
        else:
            symbolic.append(replace(each.dataset, name=each.name))
    return symbolic
