"""Plain texts and FASTA files. Each file, or each sequence of one, is a record."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterator
from pathlib import PurePath

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading.formats.alphabets import Encoder
from relentgui.files.reading.formats.sources import encoding_of, opening, undecodable
from relentgui.files.reading.import_result import ImportResult, Question, quoted
from relentgui.maths.arrays import Progress, subprogress
from relentgui.model.data.texts import Text

_CHUNK = 1 << 17
_LONGEST_WORD = 1000
_MARGIN = 1 << 16
"""Project Gutenberg's header and licence lie within this many bytes of each end."""

_START = re.compile(
    rb"^\W*\*\*\* ?START OF (THE|THIS) PROJECT GUTENBERG[^*]*\*+|^\*END\*? ?THE SMALL PRINT.*", re.I | re.M
)
_END = re.compile(rb"^[* ]*END OF (THE |THIS )?PROJECT GUTENBERG", re.I | re.M)
_CREDIT = re.compile(
    rb"produced by|prepared by|\be-?(text|book)\b|proofread|pgdp\.net|gallica|project gutenberg", re.IGNORECASE
)
_FASTA = re.compile(r"\s*(;.*\n\s*)*>.*\n\s*([A-Za-z*-]+[ \t]*(\n|$)|([A-Za-z]{10} )+|>)")


def is_fasta(head: str) -> bool:
    return bool(_FASTA.match(head)) and not re.search(r"^>.*\n>.*\n>.*\n>", head[:2000], re.MULTILINE)


def read_documents(findings: ImportResult, fasta: bool) -> Text:
    reading, files = findings.reading, findings.source.files
    keep_case = reading.keep_case or (reading.alphabet == "characters" and "keep_case" not in findings.source.choices)
    if not fasta:
        findings.effective_options["alphabet"] = reading.alphabet
    if not fasta and not reading.alphabet.startswith("latin"):
        findings.effective_options["keep_case"] = "yes" if keep_case else "no"
        findings.effective_options["keep_accents"] = "yes" if reading.keep_accents else "no"
    encoder = Encoder("sequence" if fasta else reading.alphabet, keep_case, reading.keep_accents)
    names, lengths, licensed = [], [], []
    for place, (file, content) in enumerate(files):
        progress = subprogress(findings.progress, place, len(files))
        try:
            encoding = findings.effective_options["encoding"] if place == 0 else encoding_of(content, reading.encoding)
            if encoding.startswith(("utf-16", "utf-32")):
                content, encoding = content.decode(encoding).encode(), "utf-8"
            records = _sequences(content, encoding) if fasta else [(PurePath(file).stem, *_book(content))]
            for name, start, end in records:
                if not fasta and end - start < len(content):
                    licensed.append(file)
                    start, end = (0, len(content)) if reading.keep_licence else (start, end)
                if place == 0 and not fasta:
                    findings.excerpt = opening(content[start : start + _MARGIN], encoding)
                names.append(name)
                lengths.append(encoder.add(_chunks(content, start, end, encoding, progress)))
        except UnicodeError:
            raise Refusal(f"{file}: " * (len(files) > 1) + str(undecodable(encoding)), "encoding") from None
        except Refusal as refusal:
            raise Refusal(f"{file}: " * (len(files) > 1) + str(refusal), refusal.field) from None
    if licensed:
        findings.effective_options["keep_licence"] = "yes" if reading.keep_licence else "no"
    if licensed and not reading.keep_licence:
        where = f" in {quoted(licensed)}" * (len(files) > 1)
        text = f"Project Gutenberg’s header, credits and licence are set aside{where}."
        findings.note(text, {"Keep them": {"keep_licence": "yes"}})
    symbols, codes = encoder.finish()
    if not symbols:
        if fasta:
            raise Refusal("It holds no sequence under a line that begins with >.", "layout")
        remedies = {"Read every character": {"alphabet": "characters"}}
        raise Question("It has no letters of this alphabet. Choose another, such as characters.", "alphabet", remedies)
    sizes = np.array(lengths)
    if empty := [name for name, size in zip(names, lengths, strict=True) if not size]:
        findings.note(f"Left out, as they hold no symbols: {quoted(empty)}.")
    if fasta and (rest := set(symbols) - set("ACGTU")) and rest <= set("NRYKMSWBDHV-"):
        findings.note(f"Gaps and uncertain bases are kept as symbols of their own: {quoted(sorted(rest))}.")
    if not fasta and "alphabet" not in findings.source.choices:
        _ask_about_states(findings)
    return Text(
        name="",
        symbols=symbols,
        codes=codes,
        starts=(np.cumsum(sizes) - sizes)[sizes > 0],
        record_names=tuple(n for n, size in zip(names, lengths, strict=True) if size and (fasta or len(files) > 1)),
        separator=" " * (reading.alphabet == "words" and not fasta),
        alphabet="states" if fasta else reading.alphabet,
    )


def _ask_about_states(findings: ImportResult) -> None:
    """Letters and blanks are the wrong symbols for a sequence that is no prose."""
    words = re.findall(r"[^\s,;.]+", findings.excerpt)
    if len(words) > 1 and min(map(len, words[:-1])) >= 10 and re.fullmatch(r"[ACGTUN\s]+", findings.excerpt, re.I):
        text = "This looks like DNA, and each line break or blank is read as a symbol."
        findings.note(text, {"Read it as one sequence": {"layout": "fasta"}}, doubt=True)
    elif len(words) >= 12 and 1 < len(set(words)) <= min(10, len(words) / 5):
        text = f"It has only {len(set(words))} different words, and is read letter by letter."
        # A sentence that is repeated to try things out is meant as letters. A record of states never repeats so.
        repeated = any(words[period:-1] == words[: -period - 1] for period in range(1, min(20, len(words) // 3)))
        findings.note(text, {"Each word is a state": {"alphabet": "words"}}, doubt=not repeated)


def _chunks(content: bytes, start: int, end: int, encoding: str, progress: Progress) -> Iterator[str]:
    """Pieces that end after a blank where there is one, and never between a letter and its accent."""
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    held = ""
    for at in range(start, end, _CHUNK):
        progress(at / len(content))
        last = at + _CHUNK >= end
        text = held + decoder.decode(content[at : min(at + _CHUNK, end)], last)
        cut = len(text) if last else max(text.rfind(" "), text.rfind("\n")) + 1
        if not cut and len(text) > _LONGEST_WORD:
            tail = range(len(text) - 1, len(text) - _LONGEST_WORD, -1)
            breaks = (i + 1 for i in tail if unicodedata.category(text[i])[0] in "PZ")
            cut = next(breaks, 0) or next((i for i in tail if not unicodedata.combining(text[i])), len(text))
        held = text[cut:]
        yield text[:cut]


def _book(content: bytes) -> tuple[int, int]:
    """Where the work itself begins and ends, in a file from Project Gutenberg. Any other is whole."""
    start, end = 0, len(content)
    if b"GUTENBERG" not in (content[:_MARGIN] + content[-_MARGIN:]).upper():
        return start, end
    if opened := _START.search(content, 0, _MARGIN):
        start = opened.end()
        for paragraph in re.finditer(rb"\S.*?(\r?\n[ \t]*\r?\n)", content[start : start + 1500], re.DOTALL):
            if len(paragraph[0]) < 500 and _CREDIT.search(paragraph[0]):
                start = opened.end() + paragraph.end()
        following = content[start : start + _MARGIN]
        start += len(following) - len(following.lstrip())
    if closed := _END.search(content, max(start, end - _MARGIN)):
        before = content[max(start, closed.start() - _MARGIN) : closed.start()]
        spare = before[len(before.rstrip()) :]
        end = closed.start() - len(spare) + spare.find(b"\n") + 1
    return start, end


def _sequences(content: bytes, encoding: str) -> Iterator[tuple[str, int, int]]:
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
