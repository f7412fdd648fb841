"""Where a dataset came from, and what has been done to it since."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property

from relentgui.model.data.table_steps import Slice, TableStep

_ADDRESS = re.compile(r"(https?://)(?:[^\s/]*@)?([^\s?#]*)(?:[?#]\S*)?", re.IGNORECASE)


@dataclass(frozen=True)
class Source:
    """The files that a dataset was read from, as (name, bytes), with the choices made in reading them."""

    files: tuple[tuple[str, bytes], ...]
    choices: Mapping[str, str] = field(default_factory=dict)
    _: KW_ONLY
    is_typed: bool = False
    """Its one file is text that was typed or pasted, and is on no disk."""
    paths: tuple[str, ...] = ()
    """The files or folders that were opened, if they are on a disk."""
    folder: str = ""
    """The name of the folder in which its files were found, if they were."""
    absent_content: str = ""
    """The fingerprint of the bytes, once they have been left out. The files then have only their names."""
    holds_more: bool = False
    """Its files hold more than was read of them, such as comments, markup or files that were skipped."""
    is_from_format_1: bool = False
    """Release 0.1.0 read it, so the same choices may now give another dataset."""

    @property
    def has_content(self) -> bool:
        """Whether the bytes are here. A project file leaves out those that hold more than the dataset shows."""
        return not self.absent_content

    @cached_property
    def fingerprint(self) -> str:
        """A digest of the bytes, by which a file is recognised, or found to have changed."""
        if self.absent_content:
            return self.absent_content
        return fingerprint_of(hashlib.sha256(content).digest() for _, content in self.files)

    def without_content(self) -> "Source":
        """The source with the names of its files and their fingerprint, and none of their bytes."""
        return replace(self, files=tuple((name, b"") for name, _ in self.files), absent_content=self.fingerprint)


@dataclass(frozen=True, kw_only=True)
class Provenance:
    """The facts about a dataset's history that the app acts on."""

    is_edited: bool = False
    """It is no longer as its source or its credit has it."""
    full_text_address: str | None = None
    """Where to download the work that it counts."""
    table_steps: tuple[TableStep, ...] = ()
    """The edits of a table since it was read. Cases hold their own steps."""
    has_unrecorded_edits: bool = False
    """Some of its edits are in no step, so a reload cannot make them again."""

    @property
    def slice_titles(self) -> list[str]:
        """What each slice that made this table kept."""
        return [step.title for step in self.table_steps if isinstance(step, Slice)]


def fingerprint_of(digests: Iterable[bytes]) -> str:
    """The fingerprint of some files, from the SHA-256 digest of each."""
    return hashlib.sha256(b"".join(digests)).hexdigest()


def with_public_addresses(text: str) -> str:
    """The text with each web address less its user, password, query and fragment, any of which may be a secret."""
    return _ADDRESS.sub(r"\1\2", text)


def alias(name: str) -> str:
    """What a stored step calls a variable or a category that is no longer on show. A reload can still match it."""
    return "#" + hashlib.sha256(name.encode("utf-8", "replace")).hexdigest()[:8]
