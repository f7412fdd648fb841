"""Which texts are in question and which are of known authors, among the open datasets and the files of a folder."""

import re

from relentgui.errors import Refusal
from relentgui.model.data.alphabets import from_records, records
from relentgui.model.data.texts import Symbolic, Text
from relentgui.model.options import AvailableData, MultiChoice, Stored

_DOUBTFUL = re.compile("disput|unknown|anonym|question|unattrib|mystery|doubt", re.IGNORECASE)


def is_doubtful(name: str) -> bool:
    """Whether a name, such as disputed-49, says that the author is not known."""
    return bool(_DOUBTFUL.search(name))


def author_of(record: str) -> str:
    """What the files hamilton-01, hamilton_2 and hamilton/bank have in common."""
    return record.partition("/")[0] if "/" in record else re.sub(r"[\W_]*\d+\W*$", "", record) or record


def is_folder(text: object) -> bool:
    return isinstance(text, Text) and len(text.record_names) > 1 and bool(text.source and len(text.source.files) > 1)


def holds_both_sides(text: object) -> bool:
    """Whether it is a folder in which some files are named as doubtful, and two or more authors are not."""
    authors = set(map(author_of, text.record_names)) if isinstance(text, Text) and is_folder(text) else set()
    return 0 < sum(map(is_doubtful, authors)) <= len(authors) - 2


def record_groups(available: AvailableData) -> dict[str, str]:
    names = available.dataset.record_names if isinstance(available.dataset, Text) else ()
    return {author: author for author in map(author_of, names)} if len(names) > 1 else {}


class KnownRecords(MultiChoice):
    """Where some files of a folder are named as doubtful, it starts with all the others ticked."""

    def read(self, stored: "Stored | None", available: AvailableData) -> tuple[str, ...]:
        if stored is not None:
            return super().read(stored, available)
        groups = self.offered(available) if is_folder(available.dataset) else {}
        return tuple(group for group in groups if not is_doubtful(group)) if any(map(is_doubtful, groups)) else ()


def documents(text: Symbolic, known: tuple[str, ...] = ()) -> tuple[list[Symbolic], list[Symbolic]]:
    """The documents in question in a dataset, and the texts of the `known` groups of its records."""
    if not isinstance(text, Text) or not (known or is_folder(text)):
        return [text], []
    named = list(zip(text.record_names, records(text), strict=True))
    unknown = [from_records(text, [codes], name) for name, codes in named if author_of(name) not in known]
    authors = [from_records(text, [c for name, c in named if author_of(name) == author], author) for author in known]
    if empty := [each.name for each in (*unknown, *authors) if not each.length]:
        raise Refusal(f"{empty[0]}, in {text.name}, has no symbols.")
    return [*unknown], [*authors]
