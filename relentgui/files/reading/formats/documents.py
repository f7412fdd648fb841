"""Plain texts and FASTA files. Each file, or each sequence of one, is a record."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import PurePath

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading.formats.sources import FASTA_SUFFIXES, encoding_of, opening, undecodable
from relentgui.files.reading.formats.symbol_runs import (
    Lines,
    as_sequences,
    cut_at_unknown_bases,
    fasta_records,
    is_fasta,
    lines_of,
    without_comments,
)
from relentgui.files.reading.import_result import ImportResult, PlainFile, Question, quoted
from relentgui.maths.arrays import Progress, subprogress
from relentgui.model.data.encoder import Encoder
from relentgui.model.data.spelling import Spelling
from relentgui.model.data.texts import Text
from relentgui.model.data.words import NO_BLANKS_NOTICE, lacks_blanks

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


def read_fasta(result: ImportResult) -> Text:
    """FASTA files as one text, with a record for each sequence."""
    encoder = Encoder("sequence")
    records = []
    for place in range(len(result.files)):
        with _opened(result, place) as (content, encoding, progress):
            content = without_comments(content)
            for name, start, end in fasta_records(content, encoding):
                records.append((name, encoder.add(_chunks(content, start, end, encoding, progress))))
    if not encoder.length:
        raise Refusal("It holds no sequence under a line that begins with >.", "layout")
    return cut_at_unknown_bases(_text(result, encoder, records, "states"), result)


def read_documents(result: ImportResult) -> Text:
    """Plain files as one text, with a record for each file."""
    lines = _lines(result)
    alphabet = result.reading.alphabet
    encoder = _encoder(result, alphabet)
    if lines is not Lines.PROSE and "alphabet" not in result.source.choices and re.search(r"\d", result.excerpt):
        alphabet = "states"
        encoder = Encoder("characters", keep_case=True)
    records = []
    licensed = []
    written = []
    for place, file in enumerate(result.files):
        with _opened(result, place) as (content, encoding, progress):
            start, end = _book(content)
            if end - start < len(content):
                licensed.append(file.name)
            if result.reading.keep_licence:
                start = 0
                end = len(content)
            if place == 0:
                result.excerpt = opening(content[start : start + _MARGIN], encoding)
            if alphabet == "words":
                written.append("".join(_chunks(content, start, end, encoding, progress)).removeprefix("\ufeff"))
            chunks = _chunks(content, start, _before_last_line_breaks(content, start, end), encoding, progress)
            records.append(
                (
                    file.name.removesuffix(PurePath(file.name).suffix),
                    encoder.add(lines.cleaned(chunk) for chunk in chunks),
                )
            )
    note_licences(result, licensed)
    if not encoder.length:
        remedies = {"Read every character": {"alphabet": "characters"}}
        raise Question("It has no letters of this alphabet. Choose another, such as characters.", "alphabet", remedies)
    text = _text(result, encoder, records, alphabet)
    if alphabet == "states":
        text = replace(text, separator=" ")
    if alphabet == "words":
        originals = tuple(original for original, (_, length) in zip(written, records, strict=True) if length)
        text = replace(text, spelling=Spelling(text.codes, originals))
    if len(records) == 1:
        text = replace(text, record_names=())
    if lines is not Lines.PROSE:
        return as_sequences(text, lines, result)
    if alphabet == "words" and lacks_blanks(result.excerpt):
        result.note(NO_BLANKS_NOTICE, {"Read its letters": {"alphabet": "letters"}})
    if "alphabet" not in result.source.choices:
        _ask_about_states(result)
    return text


def holds_fasta(file: PlainFile, head: str) -> bool:
    """Whether a file that starts with `head` is of sequences under names."""
    return file.is_fasta or is_fasta(head) or PurePath(file.name).suffix.lower() in FASTA_SUFFIXES


def plain_text(result: ImportResult, place: int) -> tuple[str, bool]:
    """The text of one file in its original spelling, and whether it came with Project Gutenberg's licence."""
    with _opened(result, place) as (content, encoding, progress):
        if holds_fasta(result.files[place], opening(content, encoding)):
            raise Refusal("It holds sequences, and not prose. Open it by itself, as FASTA sequences.", "layout")
        start, end = _book(content)
        has_licence = end - start < len(content)
        if result.reading.keep_licence:
            start = 0
            end = len(content)
        return "".join(_chunks(content, start, end, encoding, progress)).removeprefix("\ufeff"), has_licence


def _lines(result: ImportResult) -> Lines:
    """The files are sequences of symbols only if every one of them is."""
    if result.reading.alphabet == "words" or lines_of(result.excerpt) is Lines.PROSE:
        return Lines.PROSE
    encoding = result.effective_options.get("encoding", "utf-8")
    kinds = {lines_of(opening(file.content, file.encoding or encoding)) for file in result.files}
    return next(kind for kind in (Lines.PROSE, Lines.RECORDS, Lines.WRAPPED) if kind in kinds)


def _encoder(result: ImportResult, alphabet: str) -> Encoder:
    reading = result.reading
    keep_case = reading.keep_case or (alphabet == "characters" and "keep_case" not in result.source.choices)
    result.effective_options["alphabet"] = alphabet
    if not alphabet.startswith("latin"):
        result.effective_options["keep_case"] = "yes" if keep_case else "no"
        result.effective_options["keep_accents"] = "yes" if reading.keep_accents else "no"
    return Encoder(alphabet, keep_case=keep_case, keep_accents=reading.keep_accents)


@contextmanager
def _opened(result: ImportResult, place: int) -> Iterator[tuple[bytes, str, Progress]]:
    """A file's bytes, in an encoding that leaves ASCII as it is. Among several files, a refusal names this one."""
    files = result.files
    file = files[place]
    content = file.content
    prefix = f"{file.name}: " if len(files) > 1 else ""
    encoding = ""
    try:
        encoding = file.encoding or encoding_of(content, result.reading.encoding)
        if encoding.startswith(("utf-16", "utf-32")):
            content = content.decode(encoding).encode()
            encoding = "utf-8"
        yield content, encoding, subprogress(result.progress, place, len(files))
    except UnicodeError:
        raise Refusal(f"{prefix}{undecodable(encoding)}", "encoding") from None
    except Refusal as refusal:
        raise Refusal(f"{prefix}{refusal}", refusal.field) from None


def _text(result: ImportResult, encoder: Encoder, records: list[tuple[str, int]], alphabet: str) -> Text:
    """The text that the encoder holds, from the name and the length of each record."""
    if empty := [name for name, length in records if not length]:
        result.note(f"Left out, as they hold no symbols: {quoted(empty)}.")
    lengths = np.array([length for _, length in records if length])
    symbols, codes = encoder.finish()
    return Text(
        name="",
        symbols=symbols,
        codes=codes,
        starts=np.cumsum(lengths) - lengths,
        record_names=tuple(name for name, length in records if length),
        separator=" " if alphabet == "words" else "",
        alphabet=alphabet,
    )


def note_licences(result: ImportResult, licensed: list[str]) -> None:
    """Say in which files Project Gutenberg’s licence was set aside."""
    if not licensed:
        return
    result.effective_options["keep_licence"] = "yes" if result.reading.keep_licence else "no"
    if result.reading.keep_licence:
        return
    text = "Project Gutenberg’s header, credits and licence are set aside."
    if len(result.files) > 1:
        text = f"Project Gutenberg’s header, credits and licence are set aside in {quoted(licensed)}."
    result.note(text, {"Keep them": {"keep_licence": "yes"}})


def _ask_about_states(result: ImportResult) -> None:
    """Letters and blanks are the wrong symbols for a record of a few named states."""
    words = re.findall(r"[^\s,;.]+", result.excerpt)
    if len(words) >= 12 and 1 < len(set(words)) <= min(10, len(words) / 5):
        count = len(set(words))
        as_states = {"Each word is a state": {"alphabet": "words"}}
        # A sentence that is repeated to try things out is meant as letters. A record of states never repeats so.
        repeated = any(words[period:-1] == words[: -period - 1] for period in range(1, min(20, len(words) // 3)))
        if not repeated:
            remedies = as_states | {"Read its letters": {"alphabet": "letters"}}
            raise Question(f"It has only {count} different words. Is each word a state?", "alphabet", remedies)
        result.note(f"It has only {count} different words, and is read letter by letter.", as_states)


def _before_last_line_breaks(content: bytes, start: int, end: int) -> int:
    """Editors end a file with a line break, which is no part of its text."""
    tail = content[max(start, end - _MARGIN) : end]
    return end - (len(tail) - len(tail.rstrip(b"\r\n")))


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
    start = 0
    end = len(content)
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
