"""Zip archives, within limits on what they unpack to. Word files and EPUB books are archives too."""

import io
import zipfile
import zlib

from relentgui.errors import Refusal
from relentgui.files.reading.formats.sources import MOST_BYTES, MOST_FILES, unpacks_too_large

ZIP = b"PK\x03\x04"

_DAMAGE = (zipfile.BadZipFile, zlib.error, NotImplementedError, EOFError, OSError, ValueError)
_ENCRYPTED = 1
_NAMED_IN_UTF8 = 0x800


class Archive:
    """The files of a zip archive, by name. None is ever written to a disk."""

    def __init__(self, content: bytes) -> None:
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(content))
        except _DAMAGE:
            raise Refusal("It is damaged, or is not whole. Save or download it again.") from None
        self._members = {_name_of(member): member for member in self._zip.infolist() if not member.is_dir()}
        self.names = tuple(self._members)
        self.size = sum(member.file_size for member in self._members.values())
        if len(self.names) > MOST_FILES:
            raise Refusal(f"It holds {len(self.names):,} files, and the most that open together is {MOST_FILES:,}.")
        if self.size > MOST_BYTES:
            raise unpacks_too_large()

    def read(self, name: str) -> bytes:
        """The bytes of one file. No more are unpacked than the archive declares."""
        member = self._members.get(name)
        if member is None:
            raise Refusal(f"It is damaged: its part “{name}” is missing. Save or download it again.")
        if member.flag_bits & _ENCRYPTED:
            raise Refusal("It is protected by a password. Save a copy without one.")
        try:
            with self._zip.open(member) as stream:
                return stream.read(member.file_size)
        except _DAMAGE:
            raise Refusal("It cannot be unpacked here. Unpack it yourself, and open the folder.") from None


def part_names(content: bytes) -> list[str]:
    """The names inside a zip archive, or none if the bytes are not one."""
    if not content.startswith(ZIP):
        return []
    try:
        return zipfile.ZipFile(io.BytesIO(content)).namelist()
    except _DAMAGE:
        return []


def _name_of(member: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so, and older Windows tools part folders with a backslash."""
    name = member.filename.replace("\\", "/").lstrip("/")
    if member.flag_bits & _NAMED_IN_UTF8:
        return name
    try:
        return name.encode("cp437").decode()
    except UnicodeError:
        return name
