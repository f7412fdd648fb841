"""Files as R, pandas, Stata, SPSS and spreadsheets write or print them."""

import numpy as np
import pytest

from relentgui.model.data.datasets import Dataset, Series, Table
from relentgui.model.data.texts import Symbolic

LEVELS = [20 + (7 * t % 11) / 4 for t in range(24)]


def lines(header, line, values=LEVELS):
    return header + "".join(line(t, x) + "\n" for t, x in enumerate(values))


@pytest.mark.parametrize("kind", [Dataset, Table])
@pytest.mark.parametrize(
    "content",
    [
        "g,v,0\na,yes,20\na,no,10\nb,yes,7\nb,no,25\n",
        "g  v\na  yes    20\n   no     10\nb  yes     7\n   no     25\ndtype: int64\n",
        "    |   v\n  g | yes   no | Total\n----+----------+---\n  a |  20   10 | 30\n  b |   7   25 | 32\n",
        " & yes & no \\\\\n\\hline\na & 20 & 10 \\\\\nb & 7 & 25 \\\\\n",
        "\t\t\tv\t\n\t\t\tyes\tno\ng\ta\tCount\t20\t10\n\t\t% within g\t66.7%\t33.3%\n"
        "\tb\tCount\t7\t25\n\t\t% within g\t21.9%\t78.1%\n",
        ",yes,no,\na,20,10,30\nb,7,25,32\n,27,35,62\n",
        "g,yes,no\na,20,10\nb,7,25\n,27,35\n",
        "g;yes;no\na;20;10\nb;7;25\nОбщий итог;27;35\n",
        'g,yes,no\na,="20",="10"\nb,="7",="25"\n',
        ",yes,no\na,20,10\nb,7,25\n,,\nchi2,12.63,\np,0.0004,\n",
        "g,yes,no\r\na,20,10\r\nb,7,25\r\n\x1a",
    ],
)
def test_one_table_whatever_wrote_it(read, content, kind):
    table = read(content, kind, "a.txt")
    assert [axis.labels for axis in table.axes] == [("a", "b"), ("yes", "no")]
    assert table.counts.tolist() == [[20, 10], [7, 25]]


@pytest.mark.parametrize(
    "content",
    [
        "      C u v\nA B        \na x   1 2\n  y   3 9\nb x   5 6\n  y   7 8\n",
        ", , C = u\n\n   B\nA   x y\n  a 1 3\n  b 5 7\n\n, , C = v\n\n   B\nA   x y\n  a 2 9\n  b 6 8\n",
    ],
)
def test_three_variables_as_r_prints_them(read, content):
    table = read(content, file="a.txt")
    assert "".join(axis.name for axis in table.axes) == "ABC"
    assert table.counts.ravel().tolist() == [1, 2, 3, 9, 5, 6, 7, 8]


@pytest.mark.parametrize(
    ("content", "labels", "counts"),
    [
        ("answer,count\ny,10\nn,10\n", "y n", [10, 10]),
        ("k,observed,expected\na,30,25\nb,20,25\n", "a b", [30, 20]),
        ("k,O,E\na,30,25.5\nb,21,25.5\n", "a b", [30, 21]),
        ("k,n,p\na,30,0.75\nb,21,0.25\n", "a b", [30, 21]),
        ("Row Labels,Count of id\na,30\nb,21\nGrand Total,51\n", "a b", [30, 21]),
        ("code;name;pop\n01;a;650\n07;b;530\n", "a b", [650, 530]),
        ("a: 12\nb: 7\n", "a b", [12, 7]),
        ("1,5\n2,8\n3,9\n4,7\n", "1 2 3 4", [5, 8, 9, 7]),
        ("1,2,3,4\n5,8,9,7\n", "1 2 3 4", [5, 8, 9, 7]),
        ("1 105\n2 198\n3 101\n4 196\n", "1 2 3 4", [105, 198, 101, 196]),
        ('"deaths","count"\n"0",109\n"1",65\n"2",22\n', "0 1 2", [109, 65, 22]),
        ("k,n\nPoor,3\nGood,9\nAverage,5\n", "Poor Good Average", [3, 9, 5]),
        (",DE,SE\nDE,5,3\nSE,2,4\n", "DE SE", [[5, 3], [2, 4]]),
        ("g,without,cum laude\na,5,3\nb,2,4\n", "a b", [[5, 3], [2, 4]]),
        ("sex,4,6\nm,5,3\nf,2,4\n", "m f", [[5, 3], [2, 4]]),
        ("         ill  not ill\nGroup1 x   5    3\nb          2    4\n", "Group1 x b", [[5, 3], [2, 4]]),
    ],
)
def test_labels_and_counts_are_told_apart(read, content, labels, counts):
    table = read(content, Table)
    assert (" ".join(table.axes[0].labels), table.counts.tolist()) == (labels, counts)


@pytest.mark.parametrize(
    ("content", "total"),
    [
        ("Seen,x,y\na,20,10\nb,7,25\n\nOther,x,y\na,1,2\nb,3,9\n", 62),
        ("k,n\na,12\nb,7\nc,9\nTotal,29\n", 28),
        ("g,1,2\na,20,10\nb,7,25\n", 62),
        ("Land,x,y\nWhole,700,830\nN,200,310\nS,500,520\n", 1530),
    ],
)
def test_a_toss_up_is_refused_until_it_is_answered(look, read, content, total):
    choices, *_ = look(content, Table).refusal.remedies.values()
    assert read(content, Table, **choices).total == total


@pytest.mark.parametrize(
    ("content", "shape"),
    [
        (lines("", lambda t, x: f"{17 + 5 * t % 9},{t % 10}"), (24, 1)),
    ],
)
def test_a_comma_that_may_be_decimal_is_asked_about(look, read, content, shape):
    remedies = look(content).refusal.remedies
    assert read(content, **remedies["It is a decimal comma"]).values.shape == shape
    assert look(content, **remedies["It parts two numbers"]).dataset


@pytest.mark.parametrize(
    ("label", "encoding"),
    [
        *((label, "cp1252") for label in ("Tromsø", "Città", "Don’t know", "£5 note", "€", "São Paulo")),
        ("Zürich Genève", "mac_roman"),
        ("Москва Казань", "cp1251"),
    ],
)
def test_a_short_file_in_a_legacy_encoding_is_read_right_or_is_questioned(read, look, label, encoding):
    content = f"k;n\r\n{label};12\r\nb;8\r\n".encode(encoding)
    if read(content).cell_labels[0] != label:
        (doubt,) = (notice for notice in look(content).notices if notice.doubt)
        (remedy,) = doubt.remedies.values()
        assert read(content, **remedy).cell_labels[0] == label


def test_an_encoding_guessed_from_a_word_or_two_needs_a_look(look):
    content = "k;n\nPlzeň Třebíč;12\nb;8\n".encode("cp1250")
    assert look(content).needs_a_look and not look(content, encoding="cp1250").needs_a_look


def across(size):
    return [" ".join(map(str, LEVELS[at : at + size])) for at in range(0, len(LEVELS), size)]


@pytest.mark.parametrize(
    ("content", "unit"),
    [
        (lines('"x"\n', lambda t, x: f'"{t + 1}" {x}'), "step"),
        (lines("Nr,x\n", lambda t, x: f"{t + 1},{x}"), "step"),
        ("\n".join(across(5)), "step"),
        (lines("", lambda t, row: f" [{5 * t + 1}] {row}", across(5)), "step"),
        (lines("Time Series:\nStart = 1871\nEnd = 1894\nFrequency = 1\n", lambda t, r: f"[1] {r}", across(5)), "year"),
        (lines("Qtr1 Qtr2 Qtr3 Qtr4\n", lambda t, row: f"{1990 + t} {row}", across(4)), "quarter"),
        ("year," + ",".join(map(str, range(1990, 2014))) + "\ngdp," + ",".join(map(str, LEVELS)), "year"),
        (lines("year,x\n", lambda t, x: f"{1990 + t}{'*' * (t > 22)},{x}") + "Mean,21.2\n", "year"),
        (lines("year,quarter,x\n", lambda t, x: f"{1990 + t // 4},Q{t % 4 + 1},{x}"), "quarter"),
        (lines("year,month,x\n", lambda t, x: f"{'' if t % 12 else 1990 + t // 12},{t % 12 + 1},{x}"), "month"),
        (lines("year,month,x\n", lambda t, x: f"{1 + t // 12},{t % 12 + 1},{x}"), "step"),
        (lines("year,month,day,x\n", lambda t, x: f"2021,3,{t + 1},{x}"), "day"),
        (lines("date,time,x\n", lambda t, x: f"2021-03-01,{t}:00,{x}"), "hour"),
        (lines("date,hour,x\n", lambda t, x: f"2021-03-01,{t},{x}"), "hour"),
    ],
)
def test_one_series_whatever_wrote_it(read, content, unit):
    for kind in (Dataset, Series):
        series = read(content, kind, "a.txt")
        assert (series.values.tolist(), series.time_unit) == ([[x] for x in LEVELS], unit)
        assert series.times is None or (np.diff(series.times) == 1).all()


def test_a_bare_column_with_decimal_commas(read):
    assert read("21,5\n19,04\n18\n", Series).values.ravel().tolist() == [21.5, 19.04, 18]


@pytest.mark.parametrize(
    ("file", "content", "spelled", "starts"),
    [
        ("a.csv", "id,t1,t2,t3\n1,a,b,b\n2,b,a,\n3,a,a,b\n", "a b b b a a a b", [0, 3, 5]),
        ("a.txt", "0110100110010110100101\n", " ".join("0110100110010110100101"), [0]),
        ("a.fasta", "ACGT\nAC\n", "ACGTAC", [0]),
        ("a.fasta", ">a\n1 acgt ac\n7 gt\n", "ACGTACGT", [0]),
    ],
)
def test_sequences(read, file, content, spelled, starts):
    text = read(content, Symbolic, file)
    assert (text.render(text.codes), text.starts.tolist()) == (spelled, starts)


def test_a_text_that_is_no_prose_is_asked_about(look, read):
    content = "sun rain rain sun sun rain sun rain rain rain sun sun rain sun"
    remedies = look(content, file="a.txt").refusal.remedies
    assert [len(read(content, file="a.txt", **choices).symbols) for choices in remedies.values()] == [2, 7]
