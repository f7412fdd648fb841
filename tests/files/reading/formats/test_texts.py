import itertools
import re
import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from relentgui.errors import Cancelled
from relentgui.files.reading import interpret, read_file
from relentgui.files.reading.formats import documents
from relentgui.model.data.datasets import Source
from relentgui.model.data.texts import Symbolic

SAMPLE = "  L’Œuvre — d'e\u0301té,\r\nbien-aimé 42 Straße!\n"


@pytest.mark.parametrize(
    ("choices", "expected"),
    [
        ({}, "l œuvre d été bien aimé straße"),
        ({"keep_case": "yes", "keep_accents": "no"}, "L Œuvre d ete bien aime Straße"),
        ({"alphabet": "latin27"}, "l oeuvre d ete bien aime strasse"),
        ({"alphabet": "latin29"}, "l'oeuvre d'ete bien-aime strasse"),
        ({"alphabet": "characters"}, "  L’Œuvre — d'été,\nbien-aimé 42 Straße!"),
        ({"alphabet": "words"}, "l'œuvre d'été bien aimé straße"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_alphabets(read, choices, expected, encoding):
    text = read(SAMPLE.encode(encoding), file="a.txt", **choices)
    assert text.render(text.codes) == expected
    assert text.codes.dtype == np.uint8
    assert text.symbols == tuple(dict.fromkeys(expected.split() if text.separator else expected))


def test_any_script(read):
    assert read("हिन्दी भाषा।", file="a.txt", alphabet="words").symbols == ("हिन्दी", "भाषा")
    assert read("ΛΟΓΟΣ λογος", file="a.txt", alphabet="words").symbols == ("λογος",)
    many = read("".join(map(chr, range(0x4E00, 0x4E00 + 300))) + " abc", file="a.txt")
    assert many.codes.dtype == np.uint16 and many.codes.tolist() == list(range(304))


@given(st.text("abZ  ,\n\réæ\u0301Яह\u093f字", max_size=60), st.integers(1, 9), st.sampled_from(["letters", "words"]))
def test_chunks_of_any_size_give_what_one_pass_gives(look, content, size, alphabet):
    plain = unicodedata.normalize("NFC", content).lower()
    expected = re.sub(" +", " ", "".join(c if unicodedata.category(c)[0] in "LM" else " " for c in plain)).strip()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(documents, "_CHUNK", size)
        text = look(content, Symbolic, "a.txt", alphabet=alphabet, encoding="utf-8").dataset
    assert (text.render(text.codes) if text else "") == expected
    assert not text or len(set(text.codes.tolist())) == len(text.symbols)


def test_gutenberg_header_and_licence_are_set_aside(read):
    content = (
        "The Project Gutenberg eBook of Tales\r\n\r\n*** START OF THE PROJECT GUTENBERG EBOOK TALES ***\r\n\r\n"
        "Produced by volunteers\r\n\r\n\r\nOnce upon a time.\r\n\r\n"
        "*** END OF THE PROJECT GUTENBERG EBOOK TALES ***\r\nLicence\r\n"
    )
    text = read(content, file="a.txt", alphabet="characters")
    assert text.render(text.codes) == "Once upon a time." and "Gutenberg" in text.notices[0]
    assert read(content, file="a.txt", keep_licence="yes").length > 100


def test_fasta_records_keep_their_boundaries(read):
    text = read(">one x\r\nACGT\r\nac\r\n\r\n>empty\r\n>two\r\nGGN", file="a.fa")
    assert (text.render(text.codes), text.starts.tolist()) == ("ACGTACGG", [0, 6])
    assert text.record_names == ("one x", "two")
    assert read("> You wrote this\nAnd I answer it.\n", file="a.txt").alphabet == "letters"


def test_a_folder_is_one_text_with_a_record_a_document(tmp_path):
    for name, content in (("p10.txt", "Ten."), ("p2.txt", "Two words!"), (".hidden", "x"), ("a.png", "x")):
        (tmp_path / name).write_text(content)
    text = read_file(tmp_path)
    assert (text.name, text.record_names, text.starts.tolist()) == (tmp_path.name, ("p2", "p10"), [0, 9])
    assert text.render(text.codes) == "two wordsten"


def test_an_accent_late_in_a_long_file_decides_the_encoding(read):
    text = read(b"plain words " * 30_000 + "déjà vu à Genève, très tôt".encode("cp1252"), file="a.txt")
    assert text.render(text.codes[-8:]) == "très tôt"


@pytest.mark.parametrize(("file", "line"), [("a.txt", b"Some words of prose. "), ("a.csv", b"a,b\n")])
def test_long_files_report_progress_and_can_be_cancelled(file, line):
    calls = itertools.count()

    def progress(share):
        if next(calls) == 3:
            assert 0 < share < 0.9
            raise Cancelled

    with pytest.raises(Cancelled):
        interpret(Source(((file, line * 100_000),)), progress=progress)
