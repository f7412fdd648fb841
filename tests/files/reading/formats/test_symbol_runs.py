import textwrap

import numpy as np
import pytest


def random_symbols(symbols, length=200):
    return "".join(np.random.default_rng(1).choice(list(symbols), length))


def pieces(text):
    return ["".join(text.symbols[code] for code in codes).upper() for codes in np.split(text.codes, text.starts[1:])]


@pytest.mark.parametrize("symbols", ["HT", "01", "ACGT", "012"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("choices", [{}, {"alphabet": "characters"}])
@pytest.mark.parametrize("width", [30, 500])
def test_line_breaks_of_a_wrapped_sequence_are_no_symbol(read, symbols, line_end, choices, width):
    sequence = random_symbols(symbols)
    text = read(line_end.join(textwrap.wrap(sequence, width)) + line_end, file="a.txt", **choices)
    assert pieces(text) == [sequence]
    assert len(text.symbols) == len(symbols)


def test_blanks_between_blocks_are_no_symbol(read):
    sequence = random_symbols("ACGT")
    content = textwrap.fill(" ".join(textwrap.wrap(sequence, 10)), 66)
    assert pieces(read(content, file="a.txt")) == [sequence]


def test_lines_of_different_lengths_are_records(read):
    lines = [random_symbols("HT", length) for length in (20, 31, 25)]
    assert pieces(read("\n".join(lines) + "\n", file="a.txt")) == lines


@pytest.mark.parametrize("content", ["abracadabra abracadabra abracadabra", "extraordinarily incomprehensible"])
def test_long_words_are_prose(read, content):
    assert pieces(read(content, file="a.txt")) == [content.upper()]


def test_an_unknown_base_is_a_break_within_its_record(read):
    content = ">one\nNNACGTNNNNAC\nGTRACGTACGTN\n>two\nGG-TT\n"
    text = read(content, file="a.fa")
    assert pieces(text) == ["ACGT", "ACGT", "ACGTACGT", "GG", "TT"]
    assert text.record_names == ("one", "one", "one", "two", "two")
    assert text.symbols == tuple("ACGT")
    assert "9 unknown bases" in text.notices[0]
    assert "N" in read(content, file="a.fa", keep_missing="yes").symbols


def test_bare_dna_is_cut_too(read):
    text = read("ACGTACGTNNAC\nGTACGT\n", file="a.txt")
    assert pieces(text) == ["ACGTACGT", "ACGTACGT"]
    assert len(set(text.record_names)) == 1


@pytest.mark.parametrize("protein", ["MKNNLEAGTCPQ", "MKNNRDAGTCHV"])
def test_asparagine_is_no_break(read, protein):
    assert pieces(read(f">p\n{protein}\n", file="a.fa")) == [protein]


@pytest.mark.parametrize("file", ["a.fasta", "a.txt"])
def test_fasta_comments_are_left_out(read, file):
    text = read("; made > by hand\n# second\n>one; a #1\nACGTacgt\n;inner note\nAACC\n>two\nGGTT\n", file=file)
    assert pieces(text) == ["ACGTACGTAACC", "GGTT"]
    assert text.record_names == ("one; a #1", "two")
