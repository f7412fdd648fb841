"""Where bytes come from: files and folders. And how they become text."""

import codecs
import os
import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path, PurePosixPath

from relentgui.errors import Refusal
from relentgui.model.data.datasets import Source

MOST_BYTES = 512 * 2**20
MOST_FILES = 20_000

FASTA_SUFFIXES = (".fasta", ".fa", ".fna", ".faa", ".fas")
PLAIN_SUFFIXES = ("", ".txt", ".text", ".md", *FASTA_SUFFIXES)
DOCUMENT_SUFFIXES = (
    *(".txt", ".text", ".md", ".docx", ".pdf", ".epub", ".html", ".htm", ".xhtml", ".xml", ".tei"),
    *(".rtf", ".doc", ".odt"),
)
SHEET_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xls", ".ods")
_READABLE = (*PLAIN_SUFFIXES, *DOCUMENT_SUFFIXES, *SHEET_SUFFIXES, ".fastq", ".fq", ".gb", ".gbk", ".gbff", ".genbank")
_CLUTTER = ("__macosx", "thumbs.db", "desktop.ini")

_BLOCK = 1 << 16

_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp874", "cp850", "mac-roman"),
    *("iso8859-2", "koi8-r", "cp932", "euc-jp", "gb18030", "big5", "cp949"),
)
"""Those that programs save today. Among all that chardet knows, a rare one often fits a few accents better."""


def too_large(name: str) -> Refusal:
    """The refusal of what is past the limit on size."""
    return Refusal(f"{name} is larger than {MOST_BYTES >> 20} MB, the most that can be opened.")


def unpacks_too_large() -> Refusal:
    """The refusal of a packed file whose content is past the limit on size."""
    return Refusal(f"It unpacks to more than {MOST_BYTES >> 20} MB, the most that can be opened.")


def is_readable(name: str) -> bool:
    """Whether a file that is found in a folder or an archive is worth reading, by its suffix."""
    return PurePosixPath(name).suffix.lower() in _READABLE


def is_hidden(name: str) -> bool:
    """Whether a file, or a folder on its path, is one that a system or a program keeps for itself."""
    return any(part.startswith((".", "~$")) or part.lower() in _CLUTTER for part in name.split("/"))


def in_natural_order(names: Iterable[str]) -> list[str]:
    """The names sorted, with paper-2 before paper-10."""
    return sorted(names, key=lambda name: re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.casefold()))


def _names_in(folder: Path) -> list[str]:
    """The files of a folder and of its subfolders, each by its path from there."""

    def refuse(error: OSError) -> None:
        raise Refusal(f"Cannot open {error.filename}: {error.strerror}.")

    names: list[str] = []
    for parent, subfolders, files in os.walk(folder, onerror=refuse):
        subfolders[:] = [name for name in subfolders if not is_hidden(name)]
        paths = [Path(parent, name) for name in files if not is_hidden(name)]
        names += [path.relative_to(folder).as_posix() for path in paths if path.is_file()]
        if len(names) > MOST_FILES:
            raise Refusal(
                f"The folder {folder.name} holds more than {MOST_FILES:,} files, the most that open together."
            )
    if not any(map(is_readable, names)):
        raise Refusal(f"The folder {folder.name} holds no text files (.txt, Word, PDF, HTML, TEI, EPUB or FASTA).")
    return in_natural_order(names)


def files_of(paths: Iterable[Path]) -> list[tuple[str, Path | None]]:
    """The name and the path of each file that some paths stand for. One that is only to be named has no path."""
    files: list[tuple[str, Path | None]] = []
    for path in paths:
        if path.is_dir():
            files += [(name, path / name if is_readable(name) else None) for name in _names_in(path)]
        else:
            files.append((path.name, path))
    return files


def load(paths: Collection[Path], choices: Mapping[str, str] | None = None) -> Source:
    """The bytes of some files. A folder stands for the files in it and in its subfolders."""
    try:
        files = files_of(paths)
        if len(files) > MOST_FILES:
            raise Refusal(f"These are {len(files):,} files, and the most that open together is {MOST_FILES:,}.")
        if sum(path.stat().st_size for _, path in files if path) > MOST_BYTES:
            raise too_large(files[0][0] if len(files) == 1 else "The set of files")
        return Source(
            tuple((name, _contents(path) if path else b"") for name, path in files),
            dict(choices or {}),
            paths=tuple(str(path.absolute()) for path in paths),
            folder=next((path.resolve().name for path in paths if path.is_dir()), ""),
        )
    except OSError as error:
        raise Refusal(f"Cannot open {error.filename}: {error.strerror}.") from None


def _contents(file: Path) -> bytes:
    # A pipe has no size to check beforehand.
    with file.open("rb") as stream:
        content = stream.read() if file.is_file() else stream.read(MOST_BYTES + 1)
    if len(content) > MOST_BYTES:
        raise too_large(file.name)
    return content


def encoding_of(content: bytes, chosen: str) -> str:
    """The encoding that the user has chosen, or else the one that chardet detects."""
    if chosen.strip():
        try:
            b"a".decode(chosen.strip(), "ignore")
        except (LookupError, ValueError):
            raise Refusal(f"“{chosen}” is not an encoding. Try utf-8, cp1252 or utf-16.", "encoding") from None
        return codecs.lookup(chosen.strip()).name
    import chardet

    # Only what follows the first byte past ASCII can tell encodings apart, and it may come late in a large file.
    start = next((at for at in range(0, len(content), _BLOCK) if not content[at : at + _BLOCK].isascii()), 0)
    sample = re.sub(rb"(?<=\r\n)\x1a\Z", b"", content[start : start + 8 * _BLOCK])  # DOS ends a file so.
    guess = chardet.detect(sample, max_bytes=4 * _BLOCK, prefer_superset=True, include_encodings=_ENCODINGS)
    detected = guess["encoding"]
    if detected is None:
        raise Refusal("It is not a table or a text. It may be a picture or another binary file.")
    return codecs.lookup(detected).name


def undecodable(encoding: str) -> Refusal:
    """The refusal of bytes that are not in this encoding."""
    return Refusal(f"Part of it is not {encoding} text. Choose its encoding.", "encoding")


def opening(content: bytes, encoding: str) -> str:
    """The start of a file, in whole lines if it has any, to guess from and to show."""
    text = content[:_BLOCK].decode(encoding, "replace").removeprefix("\ufeff")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text if len(content) <= _BLOCK else text.rpartition("\n")[0] or text
