"""Which texts are in question and which are of known authors, among the open datasets and the files of a folder."""

import re
from dataclasses import dataclass

from relentgui.errors import Refusal
from relentgui.maths.arrays import Ints
from relentgui.model.data.alphabets import from_records, records
from relentgui.model.data.texts import Symbolic, Text
from relentgui.model.options import AvailableData, MultiChoice, Stored

_DOUBTFUL = re.compile("disput|unknown|anonym|question|unattrib|mystery|doubt", re.IGNORECASE)
_TRAILING_NUMBER = re.compile(r"[\W_]*\d+\W*$")


def is_doubtful(name: str) -> bool:
    """Whether a name, such as disputed-49, says that the author is not known."""
    return bool(_DOUBTFUL.search(name))


def author_of(record: str) -> str:
    """What the files hamilton-01, hamilton_2 and hamilton/bank have in common."""
    if "/" in record:
        return record.partition("/")[0]
    return _TRAILING_NUMBER.sub("", record) or record


def is_folder(text: object) -> bool:
    """Whether it is a text whose records were read from several files."""
    return isinstance(text, Text) and len(text.record_names) > 1 and bool(text.source and len(text.source.files) > 1)


def holds_both_sides(text: object) -> bool:
    """Whether it is a folder in which some files are named as doubtful, and two or more authors are not."""
    if not isinstance(text, Text) or not is_folder(text):
        return False
    authors = {author_of(name) for name in text.record_names}
    known = {author for author in authors if not is_doubtful(author)}
    return 2 <= len(known) < len(authors)


def record_groups(available: AvailableData) -> dict[str, str]:
    """The authors that the records of the dataset are named for, as choices."""
    names = available.dataset.record_names if isinstance(available.dataset, Text) else ()
    return {author: author for author in map(author_of, names)} if len(names) > 1 else {}


class KnownRecords(MultiChoice):
    """The groups of records whose author is known. Where some files are named as doubtful, the others start ticked."""

    def read(self, stored: "Stored | None", available: AvailableData) -> tuple[str, ...]:
        """The ticked groups."""
        if stored is not None:
            return super().read(stored, available)
        groups = self.offered(available) if is_folder(available.dataset) else {}
        if not any(is_doubtful(group) for group in groups):
            return ()
        return tuple(group for group in groups if not is_doubtful(group))


@dataclass(frozen=True)
class Sides:
    """The documents in question, and one text for each candidate."""

    documents: list[Symbolic]
    candidates: list[Symbolic]


def split_sides(text: Symbolic, known: tuple[str, ...] = ()) -> Sides:
    """A dataset's records as sides. Each `known` group is a candidate, and each other record is a document."""
    if not isinstance(text, Text) or not (known or is_folder(text)):
        return Sides([text], [])
    documents: list[Symbolic] = []
    records_by_author: dict[str, list[Ints]] = {author: [] for author in known}
    for name, codes in zip(text.record_names, records(text), strict=True):
        author = author_of(name)
        if author in records_by_author:
            records_by_author[author].append(codes)
        else:
            documents.append(from_records(text, [codes], name))
    candidates: list[Symbolic] = [from_records(text, codes, author) for author, codes in records_by_author.items()]
    for each in (*documents, *candidates):
        if not each.length:
            raise Refusal(f"{each.name}, in {text.name}, has no symbols.")
    return Sides(documents, candidates)
