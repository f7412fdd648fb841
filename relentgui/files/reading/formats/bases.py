"""FASTQ and GenBank files, rewritten as FASTA: their names and bases, without qualities or annotations."""

import io
import re

from relentgui.errors import Refusal

_FASTQ = re.compile(rb"\s*@[^\r\n]*\r?\n([A-Za-z.*-]+\r?\n)+\+")
_GENBANK = re.compile(rb"\s*LOCUS +\S+ +\d+ +(bp|aa)\b")
_LAYOUT = b"0123456789 \t"
_OPENING = 1 << 22
"""One long read may take up this much of a file."""


def is_fastq(content: bytes) -> bool:
    """Whether a file starts as FASTQ does."""
    return bool(_FASTQ.match(content, 0, _OPENING))


def is_genbank(content: bytes) -> bool:
    """Whether a file starts as a GenBank flat file does."""
    return bool(_GENBANK.match(content, 0, _OPENING))


def fastq_as_fasta(content: bytes) -> bytes:
    """The reads of a FASTQ file. A line of qualities may begin with @ or +, so qualities are counted off."""
    fasta = io.BytesIO()
    lines = filter(None, map(bytes.strip, io.BytesIO(content)))
    for number, name in enumerate(lines, 1):
        fasta.write(b">" + name[1:] + b"\n")
        unscored = 0
        for line in lines:
            if line.startswith(b"+"):
                break
            fasta.write(line.replace(b".", b"N") + b"\n")
            unscored += len(line)
        while unscored > 0 and (qualities := next(lines, b"")):
            unscored -= len(qualities)
        if unscored or not name.startswith(b"@"):
            raise Refusal(
                f"Read {number:,} of this FASTQ file lacks its @ line, or one quality for each base. Mend it."
            )
    return fasta.getvalue()


def genbank_as_fasta(content: bytes) -> bytes:
    """The sequence under ORIGIN in each record of a GenBank file."""
    fasta = io.BytesIO()
    has_origin = False
    is_in_sequence = False
    for line in io.BytesIO(content.lstrip()):
        if line.startswith(b"LOCUS"):
            fasta.write(b">" + b"".join(line.split()[1:2]) + b"\n")
        if line.startswith((b"//", b"LOCUS")):
            is_in_sequence = False
        elif is_in_sequence:
            fasta.write(line.translate(None, _LAYOUT))
        elif line.startswith(b"ORIGIN"):
            has_origin = True
            is_in_sequence = True
    if not has_origin:
        raise Refusal("It is a GenBank file with no bases under ORIGIN. Download the full record, or its FASTA.")
    return fasta.getvalue()
