import numpy as np
import pytest

from relentgui.files.reading import read_typed
from relentgui.files.reading.import_result import Role
from relentgui.model.data.datasets import Dataset, Table

VOTES = [[20, 10], [7, 25]]


def labels(table):
    return [list(axis.labels) for axis in table.axes]


@pytest.mark.parametrize("kind", [Dataset, Table])
@pytest.mark.parametrize(
    "content",
    [
        ",yes,no\na,20,10\nb,7,25\n",
        "group;yes;no\r\na;20;10\r\nb;7;25",
        "\tyes\tno\ra\t20\t10\rb\t7\t25\r",
        "sep=;\n;yes;no\na;20;10\nb;7;25\n",
        '"","yes","no"\n"a",20,10\n"b",7,25\n',
        '"yes" "no"\n"a" 20 10\n"b" 7 25\n',
        '"yes","no"\n"a",20,10\n"b",7,25\n',
        "   yes  no\na   20  10\nb    7  25\n",
        "| | yes | no |\n|---|---|---|\n| a | 20 | 10 |\n| b | 7 | 25 |\n",
        "Table 3: answers, by group\n\n,,,\n,,yes,no\n,a, 20 ,10\n\n,b,7,25,\n,,,\nSource: own count, 2024\n",
        "Answers\n,yes,no\na,20,10\nb,7,25\nCounted by the class in the spring of last year\n",
        "Year,2022\nUnit,persons\n\n,yes,no\na,20,10\nb,7,25\n",
        ",Answer,\n,yes,no\na,20,10\nb,7,25\n",
        ",yes,,no\na,20,,10\n,yes,,no\nb,7,,25\n",
        ",yes,no,Total\na,20,10,30\nb,7,25,32\nTotal,27,35,62\n",
        ",Yhteensä,yes,no\nKaikki,62,27,35\na,30,20,10\nb,32,7,25\n",
        ",yes,no,xx\na,20,10,30\nb,7,25,32\nzz,27,35,62\n",
        ",yes,no\na,20,10\nb,7,25\nInsgesamt,27,35\n",
        ",yes,no,n,% yes\na,20,10,30,66.7\nb,7,25,32,21.9\n",
        "g,v,count\na,yes,20\na,no,10\nb,yes,7\nb,no,25\n",
        "Freq,g,v\n20,a,yes\n10,a,no\n7,b,yes\n25,b,no\n",
        "g,v,n\na,yes,12\na,no,10\nb,yes,7\nb,no,25\na,yes,8\n",
        "g,v,people asked\na,yes,20\n,no,10\nb,yes,7\n,no,25\n",
        '"","g","v","Freq"\n"1","a","yes",20\n"2","a","no",10\n"3","b","yes",7\n"4","b","no",25\n',
        '"g" "v" "Freq"\n"1" "a" "yes" 20\n"2" "a" "no" 10\n"3" "b" "yes" 7\n"4" "b" "no" 25\n',
        "g,v,count\na,yes,20\na,no,10\nb,yes,7\nb,no,25\nTotal,,62\n",
        "g,v,count\na,yes,20\na,no,10\na,Sum,30\nb,yes,7\nb,no,25\nb,Sum,32\nSum,yes,27\nSum,no,35\nSum,Sum,62\n",
        "g,v,count,remark\na,yes,2e1,\na,no,10.0,checked\nb,Yes,７,\nb,no,25,\n",
    ],
)
def test_one_table_however_it_is_saved(read, content, kind):
    table = read(content, kind)
    assert labels(table) == [["a", "b"], ["yes", "no"]]
    assert table.counts.tolist() == VOTES


@pytest.mark.parametrize(
    ("content", "expected", "counts"),
    [
        ("20,10\n7,25\n", [["1", "2"], ["1", "2"]], VOTES),
        ("yes,no\n20,10\n7,25\n", [["1", "2"], ["yes", "no"]], VOTES),
        ("a,20,10\nb,7,25\n", [["a", "b"], ["1", "2"]], VOTES),
        ("region,2019,2020\na,20,10\nb,7,25\n", [["a", "b"], ["2019", "2020"]], VOTES),
        ("year,yes,no\n2019,20,10\n2020,7,25\n", [["2019", "2020"], ["yes", "no"]], VOTES),
        (",0,1\n0,20,10\n1,7,25\n", [["0", "1"], ["0", "1"]], VOTES),
        ("origin,1,2\n1,20,10\n2,7,25\n", [["1", "2"], ["1", "2"]], VOTES),
        (",<5,>5\nNA,20,10\nNone,7,25\n", [["NA", "None"], ["<5", ">5"]], VOTES),
        ("g,y,n\na,20,10\nb,7,25\n", [["a", "b"], ["y", "n"]], VOTES),
        ("1,1,20\n1,2,10\n2,1,7\n2,2,25\n", [["1", "2"], ["1", "2"]], VOTES),
        ("g,dose,dead\na,1,20\na,2,10\nb,1,7\nb,2,25\n", [["a", "b"], ["1", "2"]], VOTES),
        (",b,a\na,10,20\nb,25,7\n", [["a", "b"], ["a", "b"]], VOTES),
        ("from,to,n\na,b,10\nb,b,25\na,a,20\nb,a,7\n", [["a", "b"], ["a", "b"]], VOTES),
        ("from,to,n\na,b,1\nb,c,2\n", [["a", "b", "c"]] * 2, [[0, 1, 0], [0, 0, 2], [0, 0, 0]]),
        ("q,1,2,3\na,9,4,1\nb,2,8,7\n", [["a", "b"], ["1", "2", "3"]], [[9, 4, 1], [2, 8, 7]]),
        ("kids,families\n0,9\n1,14\n2,7\n3+,1\n", [["0", "1", "2", "3+"]], [9, 14, 7, 1]),
        ("year,unit,sold\n2019,cars,9\n2020,cars,14\n2021,cars,7\n", [["2019", "2020", "2021"]], [9, 14, 7]),
        ("deaths,corps\n0,109\n1,65\n2,22\n", [["0", "1", "2"]], [109, 65, 22]),
        ("red,green,blue\n12,5,3\n", [["red", "green", "blue"]], [12, 5, 3]),
        ("12\n5\n3\n", [["1", "2", "3"]], [12, 5, 3]),
        ("12,5,3", [["1", "2", "3"]], [12, 5, 3]),
        ("kind,n,percent\na,30,75\nb,10,25\n", [["a", "b"]], [30, 10]),
        ("genotype,n\nAA,30\nAa,50\naa,21\n", [["AA", "Aa", "aa"]], [30, 50, 21]),
        ("g,n\nAABB,3\nAaBb,5\naabb,1\n", [["AABB", "AaBb", "aabb"]], [3, 5, 1]),
        ("pea n\nround yellow 315\ngreen 32\n", [["round yellow", "green"]], [315, 32]),
        ("a;n\nx;12'400\ny;1 200,5\n", [["x", "y"]], [12400, 1200.5]),
        ('a,n\nx,"12,400"\ny,950\n', [["x", "y"]], [12400, 950]),
        ("a;n\nx;12.400\ny;1.234.567\n", [["x", "y"]], [12400, 1234567]),
        ("a;n\nx;12,400\ny;0,5\n", [["x", "y"]], [12.4, 0.5]),
    ],
)
def test_layouts(read, content, expected, counts):
    table = read(content, Table)
    assert (labels(table), table.counts.tolist()) == (expected, counts)


def test_flat_tables_have_an_axis_for_each_level(read):
    down = read("sex,age,yes,no\nm,young,1,2\n,old,3,9\nf,young,5,6\n,old,7,8\n")
    across = read(",young,,old,\n,yes,no,yes,no\nm,1,2,3,9\nf,5,6,7,8\n")
    for table in (down, across):
        assert labels(table) == [["m", "f"], ["young", "old"], ["yes", "no"]]
        assert table.counts.ravel().tolist() == [1, 2, 3, 9, 5, 6, 7, 8]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("kind,n\napple,30\npear,\nplum,10\n", "“pear” (B3) is blank"),
        ("kind,n\npear,\napple,30\nplum,10\n", "“pear” (B2) is blank"),
        ("kind,n\napple,30\nplum,10\npear,\n", "“pear” (B4) is blank"),
        ("kind,n\npear,about 3\napple,30\nplum,10\n", "“about 3”"),
        (",x,y\na,3,-4\nb,2,6\n", "negative"),
        (",x,y\na,3,<5\nb,2,6\n", "“a” and “y” (C2) is “<5”"),
        (",x,y\na,3,4\nb,,\nc,2,6\n", "(B3) is blank"),
        (",x,y\na,:,:\nb,3,4\nc,2,6\n", "(B2) is “:”"),
        ("a;n\nx;12.400\ny;950\n", "decimal mark or a thousands mark"),
        ("a;n\nx;1.5\ny;2,5\n", "one convention"),
        ('a,n\n"x,3\ny,4\nz,5\n', "never closed"),
        ("a,b,count\n", "no data"),
        ("a,n\nx,1e300\ny,1e308\n", "10¹⁵"),
    ],
)
def test_what_cannot_be_settled_is_named(look, content, cause):
    assert cause in str(look(content, Table).refusal)


def test_each_remedy_for_a_missing_count_works(look, read):
    content = ",x,y\na,3,<5\nb,2,6\nc,1,9\n"
    findings = look(content)
    assert findings.role(1, 2) is Role.FAULT
    rows, cells, zero = (read(content, **choices) for choices in findings.refusal.remedies.values())
    assert rows.counts.tolist() == [[2, 6], [1, 9]]
    assert np.argwhere(cells.excluded).tolist() == [[0, 1]]
    assert zero.excluded is None and zero.total == 21
    assert read(content, fill_cells="C2=4").total == 25


def test_a_lone_sum_stays_and_one_choice_reverses_either(look, read):
    lone = ",x,y\na,1,2\nb,3,9\nc,4,11\n"
    (notice,) = look(lone).notices
    assert "“c”" in notice.text and read(lone).total == 30
    assert read(lone, **notice.remedies["Set it aside"]).total == 15
    labelled = lone.replace("c", "Total")
    assert read(labelled).total == 15
    assert read(labelled, **look(labelled).notices[0].remedies["Keep them"]).total == 30


def test_a_total_that_does_not_add_up_needs_a_look(look):
    findings = look("damage,n\nNone,30\nPartial,12\nTotal,5\n")
    assert findings.dataset.total == 47 and findings.needs_a_look


def test_subtotals_in_any_language_are_set_aside(read):
    parts = np.random.default_rng(1).integers(100, 999, (2, 3, 4))
    rows = []
    for region, block in zip("NS", parts, strict=True):
        rows += [(region, block.sum(0)), *((f"{region}{i}", row) for i, row in enumerate(block))]
    rows.append(("Land", parts.sum((0, 1))))
    table = read(",a,b,c,d\n" + "".join(f"{name},{','.join(map(str, row))}\n" for name, row in rows))
    assert table.counts.tolist() == parts.reshape(6, 4).tolist()


def test_flows_are_cut_out_of_a_published_sheet(look, read):
    content = (
        "Now in,Stayed,,A,,B,,C,\n,Estimate,MOE,Estimate,MOE,Estimate,MOE,Estimate,MOE\n"
        "A,900,5,N/A,N/A,12,3,14,2\nB,800,6,21,4,N/A,N/A,23,1\nC,750,7,31,2,37,2,N/A,N/A\n"
    )
    findings = look(content)
    assert findings.needs_a_look and findings.dataset.total == 138
    assert (findings.dataset.excluded == np.eye(3)).all()
    (choices,) = findings.notices[-1].remedies.values()
    assert read(content, **choices).counts.diagonal().tolist() == [900, 800, 750]


@pytest.mark.parametrize(
    "content", ["a,n\nx,40%\ny,35%\n", "a,percent\nx,40\ny,60\n", ",p,q\nx,40.5,59.5\ny,33.3,66.6\n"]
)
def test_percentages_are_not_taken_for_counts(read, content):
    assert read(content).measure == "proportions"
    assert read(content, percentages="no").measure != "proportions"


def test_whole_rows_of_100_are_counts_with_a_notice(read):
    table = read(",p,q\nx,40,60\ny,33,67\n")
    assert table.measure == "counts" and "percentages" in table.notices[0]


def test_every_guess_can_be_overruled(read):
    content = "x|1|2|3\ny|4|5|6\nz|7|8|9\nw|1|1|1\n"
    assert read(content, header_rows="0").total == 48
    assert read(content, header_rows="0", skip_rows="2-3", skip_columns="B").counts.tolist() == [[2, 3], [1, 1]]
    assert read(content, cell_range="C2:D3").counts.tolist() == [[5, 6], [8, 9]]
    assert labels(read(content, header_rows="1", label_columns="2"))[2] == ["2", "3"]
    assert read("a;n\nx;1.200\n", decimal_mark="comma").total == 1200
    assert labels(read("a,n\né,1\nb,2\n".encode("cp850"), encoding="cp850")) == [["é", "b"]]


@pytest.mark.parametrize(
    ("text", "expected", "counts"),
    [
        ("5 8 9 8 10 20", [list("123456")], [5, 8, 9, 8, 10, 20]),
        ("c(12, 5, 3)", [list("123")], [12, 5, 3]),
        ("[1] 12  5  3", [list("123")], [12, 5, 3]),
        ("1 2 3 4\n5 6 7 8", [list("12"), list("1234")], [[1, 2, 3, 4], [5, 6, 7, 8]]),
        ("1 5\n2 6\n3 7\n4 8", [list("1234"), list("12")], [[1, 5], [2, 6], [3, 7], [4, 8]]),
        ("12\t5\t3", [list("123")], [12, 5, 3]),
        ("12\n5\n3\n", [list("123")], [12, 5, 3]),
        ("1/2 1/4 1/4", [list("123")], [0.5, 0.25, 0.25]),
        ("heads 14\ntails 6", [["heads", "tails"]], [14, 6]),
        ("heads: 14\n\ntails: 6", [["heads", "tails"]], [14, 6]),
        ("heads=14, tails=6", [["heads", "tails"]], [14, 6]),
        ("heads 14 tails 6", [["heads", "tails"]], [14, 6]),
        ("heads, 14\ntails, 6", [["heads", "tails"]], [14, 6]),
        ("heads tails\n14 6", [["heads", "tails"]], [14, 6]),
        ("1: 14\n2: 6", [["1", "2"]], [14, 6]),
        ("round yellow 315\nround green 108", [["round yellow", "round green"]], [315, 108]),
        ("20 10\n7 25", [["1", "2"]] * 2, VOTES),
        ("20, 10\n7, 25", [["1", "2"]] * 2, VOTES),
        ("a 20 10\nb 7 25", [["a", "b"], ["1", "2"]], VOTES),
        ("yes no\na 20 10\nb 7 25", [["a", "b"], ["yes", "no"]], VOTES),
        ("\tyes\tno\na b\t20\t10\nc\t7\t25\n", [["a b", "c"], ["yes", "no"]], VOTES),
        ("red blue red red", [["blue", "red"]], [1, 3]),
    ],
)
def test_typed_counts(text, expected, counts):
    table = read_typed(text)
    assert (labels(table), table.counts.tolist()) == (expected, counts)


@pytest.mark.parametrize("slip", ["ne", "NE.", "ＮＥ"])
def test_a_short_label_with_a_slip_does_not_break_a_square_table(read, slip):
    table = read(f"from,to,count\n{slip},NE,9\nS,NE,2\nNE,S,3\nS,S,8\nW,NE,1\nW,S,1\nW,W,7\nS,W,4\nNE,W,5\n")
    assert table.values.tolist() == [[9, 3, 5], [2, 8, 4], [1, 1, 7]]


def test_genotypes_stay_apart_with_a_notice(read):
    table = read("genotype,sex,count\nAA,f,9\nAa,f,2\naa,f,3\nAA,m,8\nAa,m,1\naa,m,4\n")
    assert table.axes[0].labels == ("AA", "Aa", "aa")
    assert "kept as different categories" in table.notices[0]


def test_a_count_is_read_from_beside_its_percentage(look, read):
    assert read("Group,Yes,No\nA,12 (40%),18 (60%)\nB,5 (25.0 %),15 (75%)\n").values.tolist() == [[12, 18], [5, 15]]
    for cell in ("{} (4.5)", "{} ± 2", "some {}"):
        assert look("Group,Yes,No\nA,{},{}\nB,{},{}\n".format(*map(cell.format, (12, 18, 5, 15)))).needs_a_look


def test_a_crosstab_from_spss_has_two_axes(read):
    table = read(",,Vote,,Total\n,,Yes,No,\nSex,Male,12,5,17\n,Female,3,9,12\nTotal,,15,14,29\n")
    assert [(a.name, a.labels) for a in table.axes] == [("Sex", ("Male", "Female")), ("Vote", ("Yes", "No"))]
    assert table.total == 29


def test_dots_that_indent_are_not_part_of_a_label(read):
    assert read("Area,n\nTotal,9\n.North,4\n.South,3\n.West,2\n").cell_labels == ("North", "South", "West")
