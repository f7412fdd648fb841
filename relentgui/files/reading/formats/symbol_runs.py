"""Sequences written with one character a symbol, such as coin tosses or bases, in FASTA files or in plain ones."""

import re
from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto

import numpy as np

from relentgui.files.reading.import_result import ImportResult, counted, quoted
from relentgui.model.data.sequence_breaks import cut_at
from relentgui.model.data.texts import Text

_FASTA = re.compile(r"\s*([;#].*\n\s*)*>.*\n\s*([;#].*\n\s*)*([A-Za-z*-]+[ \t]*(\n|$)|([A-Za-z]{10} )+|>)")
_FASTA_COMMENT = re.compile(rb"[;#](?<![^\r\n][;#])[^\r\n]*")
_MARGIN = 1 << 16

_WITHOUT_BLANKS = str.maketrans("", "", " \t")
_WITHOUT_BLANKS_OR_BREAKS = str.maketrans("", "", " \t\n")

_BASES = frozenset("ACGTU")
_UNKNOWN_BASES = frozenset("NRYKMSWBDHVX-")
_SHORTEST_RUN = 10
_SHORTEST_RUN_OF_DIGITS = 20
"""A shorter run of digits may be a number."""
_MOST_SYMBOLS = 10
_SHORTEST_BLOCK = 5
_FEWEST_BLOCKS = 4
_FEWEST_BLOCKS_OF_DIGITS = 12
_MOST_SYMBOLS_IN_BLOCKS = 6
_MOST_NAMED_STATES = 10
_SHORTEST_FULL_LINE = 50
"""Lines of one length that are this long are a wrapped sequence, whatever its symbols."""


class Lines(Enum):
    """What the line breaks of a text mean."""

    PROSE = auto()
    WRAPPED = auto()
    """One sequence, wrapped at a fixed width."""
    RECORDS = auto()
    """A sequence on each line."""

    def cleaned(self, chunk: str) -> str:
        """A piece of the text, less the blanks and line breaks that only lay it out."""
        if self is Lines.PROSE:
            return chunk
        return chunk.translate(_WITHOUT_BLANKS if self is Lines.RECORDS else _WITHOUT_BLANKS_OR_BREAKS)


def lines_of(head: str) -> Lines:
    """What the line breaks mean, judged on the start of a file. Long runs of a few symbols are no prose."""
    runs = head.split()
    joined = "".join(runs)
    if not (joined.isascii() and joined.isalnum()):
        return Lines.PROSE
    shortest = _SHORTEST_RUN if joined.isalpha() else _SHORTEST_RUN_OF_DIGITS
    usual_run = np.median([len(run) for run in runs[:-1] or runs])
    is_repeated = usual_run < _SHORTEST_RUN_OF_DIGITS and len(set(runs)) == 1
    if (usual_run < shortest and not _are_blocks(head)) or is_repeated:
        return Lines.PROSE
    *widths, last = [len(line.strip()) for line in head.strip().splitlines() if line.strip()]
    is_wrapped = len(set(widths)) <= 1 and last <= max(widths, default=last)
    if len(set(joined.upper())) <= _MOST_SYMBOLS:
        return Lines.WRAPPED if is_wrapped else Lines.RECORDS
    return Lines.WRAPPED if is_wrapped and usual_run >= _SHORTEST_FULL_LINE else Lines.PROSE


def _are_blocks(head: str) -> bool:
    """Whether a few symbols are written in blocks of one length, as `HTTHH THHTH`. Words would repeat more."""
    blocks = head.upper().split()
    symbols = set("".join(blocks))
    fewest = _FEWEST_BLOCKS_OF_DIGITS if any(map(str.isdigit, symbols)) else _FEWEST_BLOCKS
    if len(blocks) < fewest or len(symbols) > _MOST_SYMBOLS_IN_BLOCKS or " " not in head.strip():
        return False
    width = len(blocks[0])
    are_even = all(len(block) == width for block in blocks[:-1]) and len(blocks[-1]) <= width
    return are_even and width >= _SHORTEST_BLOCK and len(set(blocks)) > min(len(blocks) / 2, _MOST_NAMED_STATES)


def as_sequences(text: Text, lines: Lines, result: ImportResult) -> Text:
    """A text of `cleaned` lines, cut into its records, with a notice of what its line breaks were taken for."""
    if lines is Lines.RECORDS:
        result.note("Each line is read as a sequence of its own.")
        text = cut_at(text, (" ", "\n"))
    elif len(result.excerpt.split(maxsplit=1)) > 1:
        result.note("The lines are read as one sequence, without their blanks and line breaks.")
    return cut_at_unknown_bases(text, result)


def is_fasta(head: str) -> bool:
    """Whether a file starts as FASTA does, and not as a quoted message."""
    return bool(_FASTA.match(head)) and not re.search(r"^>.*\n>.*\n>.*\n>", head[:2000], re.MULTILINE)


def without_comments(content: bytes) -> bytes:
    """A FASTA file less its lines that begin with ; or #."""
    return _FASTA_COMMENT.sub(b"", content) if b";" in content or b"#" in content else content


def fasta_records(content: bytes, encoding: str) -> Iterator[tuple[str, int, int]]:
    """The name of each record, and where its sequence begins and ends."""
    line_end = b"\n" if b"\n" in content[:_MARGIN] else b"\r"
    at = content.find(b">")
    if at < 0:
        yield "Sequence", 0, len(content)
    while at >= 0:
        start = content.find(line_end, at) + 1 or len(content)
        following = content.find(line_end + b">", start - 1)
        yield content[at + 1 : start].decode(encoding).strip(), start, len(content) if following < 0 else following
        at = following + 1 if following >= 0 else -1


def cut_at_unknown_bases(text: Text, result: ImportResult) -> Text:
    """DNA or RNA with a break at each N, uncertain base or gap. Any other sequence is left as it is."""
    letters = {symbol.upper() for symbol in text.symbols}
    unknown = [symbol for symbol in text.symbols if symbol.upper() in _UNKNOWN_BASES]
    if not unknown or len(letters & _BASES) < 3 or not letters <= _BASES | _UNKNOWN_BASES:
        return text
    counts = {symbol: int(np.count_nonzero(text.codes == text.symbols.index(symbol))) for symbol in unknown}
    uncertain = sum(count for symbol, count in counts.items() if symbol.upper() not in "N-")
    if uncertain > text.length / 10:
        # The same letters, used this often, are amino acids or states.
        return text
    result.effective_options["keep_missing"] = "yes" if result.reading.keep_missing else "no"
    if result.reading.keep_missing:
        return text
    message = f"The sequence is cut at {counted(sum(counts.values()), 'unknown base')}: {quoted(sorted(unknown))}."
    result.note(message, {"Keep them as symbols": {"keep_missing": "yes"}})
    return cut_at(replace(text, record_names=text.record_names or _numbered(len(text.starts))), unknown)


def _numbered(count: int) -> tuple[str, ...]:
    return tuple(f"Sequence {number + 1}" for number in range(count))
