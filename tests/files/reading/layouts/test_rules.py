"""Each rule for the layout of a sheet, with sheets that it decides, and the sheets that are left to the user."""

import re

import pytest

from relentgui.errors import Refusal
from relentgui.files.reading import read_source
from relentgui.files.reading.layouts.framing import find_region
from relentgui.files.reading.layouts.rules import RULES
from relentgui.model.data.cases import Cases
from relentgui.model.data.datasets import Source, Table


def sheet(header, line, height=30):
    return header + "\n" + "".join(line(row) + "\n" for row in range(height))


PLACES = sheet("place,left,right", lambda row: f"P{row},{100 + row * 37 % 91},{50 + row * 53 % 97}")
MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]

DECIDED = {
    "lists_grams": ["gram,count\nab,3\nba,2\n", "gram,count\n01,3\n10,2\n"],
    "is_one_column_of_states": [sheet("state", lambda row: "dry" if row % 3 else "wet")],
    "has_a_sequence_in_each_row": ["id,t1,t2,t3\n1,a,b,b\n2,b,a,\n3,a,a,b\n"],
    "has_times_across_the_top": [
        sheet(",".join(["land", *map(str, range(1990, 2005))]), lambda row: f"L{row}" + ",1.5" * 15)
    ],
    "is_one_list_of_measurements": ["level\n1.5\n-2.5\n3.5\n", "1.5 2.5 3.5\n4.5 5.5 6.5\n7.5\n"],
    "is_covariance_matrix": [",x,y\nx,2,-0.5\ny,-0.5,1\n", ",x,y\nx,1.000,0.350\ny,0.350,1.000\n"],
    "has_times_down_the_side": [
        sheet("year,level", lambda row: f"{1990 + row},{row % 7}.25"),
        sheet(
            "date,high,low",
            lambda row: f"2024-{1 + row // 3:02}-{1 + row % 3 * (7 + row % 5):02},{130 + row % 17},{80 + row % 13}",
        ),
    ],
    "has_subtotals": [
        "Row Labels,Count of id\nN,40\nMen,20\nWomen,20\nS,41\nMen,22\nWomen,19\nGrand Total,81\n",
        "g,u,x,y\na,p,3,5\n,q,4,1\n,Total,7,6\nb,p,7,6\n,q,2,9\n,Total,9,15\n",
    ],
    "has_count_heading": [
        "g,v,Freq\na,x,3\na,y,4\na,x,5\n",
        "g,v,n\na,x,3\na,y,4\na,x,5\n",
        "land,count,area\na,3,1.5\nb,4,2.5\n",
    ],
    "has_a_row_for_each_person": [
        sheet("id,remark", lambda row: f"{row + 1},word {min(row, 28)}"),
        sheet(
            "Zeitstempel,hours,q1",
            lambda row: f"2024/03/01 {9 + row * row // 60}:{row * row % 60:02},{row * 7 % 41},{row % 5}",
        ),
        "pupil,maths,reading\nAl,31,54\nBo,45,62\nCy,27,70\n",
        "id,age\n1,31\n2,45\n3,27\n",
        sheet(",id,days", lambda row: f"{2 * row + 1},{row + 1},{row * 37 % 91}"),
    ],
    "lists_each_cell_once": [
        sheet(",31.12.2020", lambda row: f"Land {row},{1000 + row * 37 % 91}", height=16),
        "g,v,asked\na,x,3\na,y,4\nb,x,5\nb,y,9\n",
        sheet("k,observed", lambda row: f"{row},{row * 37 % 91}", height=20),
        "g,dose,dead\na,1,20\na,2,10\nb,1,7\nb,2,25\n",
        "phenotype,obs,exp\nround,152,180\nwrinkled,39,60\n",
    ],
    "is_cross_table": [
        "genotype,Case,Control\nAA,41,20\nAG,18,33\nGG,27,26\n",
        "Patient,Control\n41,20\n18,33\n",
        "region,NA,EU\nNA,20,10\nEU,10,20\n",
        PLACES.removeprefix("place"),
        sheet(",wood,meadow", lambda row: f"species {row},{row % 4},{row * 7 % 5}"),
        "region,state,yes,no\nN,a,3,9\nN,b,5,2\nS,c,17,8\nS,d,6,11\n",
        ",x,y\na,7,4\nb,7,5\n",
        ",x,y,z\na,5,0,0\nb,0,7,0\nc,0,0,2\n",
        sheet(
            "hair,eye,men,women", lambda row: f"h{row % 4},e{row // 4},{3 + row * 37 % 91},{row * 53 % 97}", height=16
        ),
    ],
    None: [
        sheet("yes,no,no,yes", lambda row: ",".join("yes" if row >> place & 1 else "no" for place in range(4))),
        sheet("smoker,weeks,grams", lambda row: f"{'yn'[row % 2]},{36 + row % 5},{2800 + row * 37 % 91}"),
        sheet(
            "date,month,year,deaths",
            lambda row: f"{1854 + row // 12}-{1 + row % 12:02}-01,{MONTHS[row % 12]},{1854 + row // 12},{row % 17}",
        ),
        "g,v\na,x\na,y\nb,x\na,x\n",
        sheet("subject,time,level", lambda row: f"{1 + row // 6},{2 ** (row % 6) / 4},{row * 37 % 91}.5"),
        sheet("field,variety,first,second", lambda row: f"f{row % 5},v{row // 5},{row * 37 % 91}.5,{row * 53 % 97}.25"),
        sheet("x,y", lambda row: f"{row * 7 % 11},{row * 37 % 91}.5", height=11),
        sheet(",x,y", lambda row: f"{56 + row},{row * 7 % 23},{row * 37 % 91}"),
        "name,age,height\nAl,31,180\nBo,45,162\nCy,27,175\n",
        sheet("subject,visit,score", lambda row: f"s{row // 3},{'abc'[row % 3]},{20 + row}"),
        sheet("site,soil,N", lambda row: f"{'ab'[row % 2]},{'xyz'[row % 3]},{row}.25"),
        sheet("name,q1,q2", lambda row: f"N{row},{1 + row % 5},{1 + row % 4}"),
        "g,ill\na,1\na,0\nb,0\na,1\nb,0\n",
        "name,sex,age\nAl,m,31\nBo,f,45\nCy,m,27\nDi,f,52\n",
        "g,v,change\na,x,-3\na,y,4\nb,x,-5\nb,y,9\n",
        sheet("car,mpg,cylinders", lambda row: f"C{row},{15 + row * 7 % 19}.5,{4 + row % 3 * 2}"),
        sheet("g,v,age", lambda row: f"{'ab'[row % 2]},{'xyz'[row % 3]},{20 + row}"),
        sheet("a,b,c,age", lambda row: f"a{row % 5},b{row % 4},c{row % 3},{20 + row}", height=10),
    ],
}


def test_every_rule_has_a_sheet_that_it_decides():
    assert {holds.__name__ for holds, _, _ in RULES} == set(DECIDED) - {None}


@pytest.mark.parametrize(("name", "content"), [(name, each) for name, samples in DECIDED.items() for each in samples])
def test_the_rule_that_decides(look, name, content):
    result = look(content)
    assert result.dataset
    decided = name, result.effective_options["layout"]
    region = find_region(result)
    assert next(((holds.__name__, layout) for holds, layout, _ in RULES if holds(region)), (None, "cases")) == decided


def test_chosen_columns_of_labels_make_a_cross_table(read):
    assert read("id,b,c\n1,2,3\n4,5,6\n7,8,9\n", label_columns="1").counts.tolist() == [[2, 3], [5, 6], [8, 9]]


def test_every_column_of_codes_in_a_full_grid_is_a_variable(read):
    content = sheet("finger,height,Freq", lambda row: f"{row % 10}.5,{140 + row // 10}.25,{row % 7}", height=120)
    table = read(content)
    assert table.counts.T.ravel().tolist() == [row % 7 for row in range(120)]
    assert table.counts.shape == (10, 12)


@pytest.mark.parametrize(
    "content", ["count,Freq\n0,109\n1,65\n2,22\n", "deaths,Count,Frequency\n0,109,0.56\n1,65,0.33\n2,22,0.11\n"]
)
def test_of_two_columns_headed_as_counts_one_is_counted(read, content):
    table = read(content)
    assert (table.cell_labels, table.counts.tolist()) == (("0", "1", "2"), [109, 65, 22])


@pytest.mark.parametrize(
    ("content", "total"),
    [
        ("genotype,Case,Control\nAA,41,20\nAG,18,33\nGG,27,26\n", 165),
        ("Case,Control\n41,20\n18,33\n", 112),
        ("kind,obs\na,152\nb,39\n", 191),
        ("g,v,Patient\na,x,3\na,y,4\nb,x,5\nb,y,9\n", 21),
    ],
)
def test_counts_under_the_heading_of_an_identifier_are_counted(read, content, total):
    assert read(content).total == total


FLOWS = sheet(
    "from,to,movers,residents", lambda row: f"p{row % 4},p{row // 4},{row * 37 % 91},{900 + row % 4}", height=16
)
PAIRS = sheet("before,after", lambda row: f"{20 + row * 37 % 91},{30 + row * 53 % 97}", height=10)


@pytest.mark.parametrize(
    ("content", "answer", "total"),
    [
        ("g,v,weight\na,x,3\na,y,4\nb,x,5\nb,y,9\n", "“weight” holds the counts", 21),
        ("from,to,movers,km\na,a,3,0.5\na,b,4,7.5\nb,a,5,7.5\nb,b,9,0.5\n", "“movers” holds the counts", 21),
        (FLOWS, "“movers” holds the counts", sum(row * 37 % 91 for row in range(16))),
        (PLACES, "They are all counts", sum(map(int, re.findall(r",(\d+)", PLACES)))),
        (PAIRS, "They are all counts", sum(map(int, re.findall(r"\d+", PAIRS)))),
    ],
)
def test_counts_or_cases_is_asked_and_either_answer_works(look, read, content, answer, total):
    remedies = look(content).refusal.remedies
    assert read(content, **remedies[answer]).total == total
    assert isinstance(read(content, **remedies["Each row is one case"]), Cases)


@pytest.mark.parametrize("content", [FLOWS, PAIRS])
def test_an_analysis_of_tables_is_asked_too_where_it_could_use_the_cases(look, content):
    assert "Each row is one case" in look(content, Table).refusal.remedies


def test_counts_that_label_their_own_frequencies_are_a_variable(read):
    table = read(sheet("sample,count,freq", lambda row: f"{'AB'[row // 4]},{row % 4},{90 - 11 * row}", height=8))
    assert table.counts.tolist() == [[90, 79, 68, 57], [46, 35, 24, 13]]


def test_a_frequency_of_a_few_codes_among_other_numbers_is_asked_about(look):
    content = sheet("Order,Frequency,Pulse", lambda row: f"{1 + row * 7 % 30},{row % 3},{70 + row * 37 % 41}")
    assert "Each row is one case" in look(content).refusal.remedies


def test_the_only_number_of_a_grid_is_named_as_the_counts_and_can_be_declined(look, read):
    content = "block,variety,yield\nI,a,111\nI,b,130\nII,a,61\nII,b,91\n"
    (notice,) = look(content).notices
    assert notice.text.startswith("“yield” is read as counts")
    assert read(content, **notice.remedies["Each row is one case"]).case_count == 4


def test_counts_of_more_variables_than_a_table_can_have_are_cases(read):
    header = ",".join(f"v{place}" for place in range(22))
    content = sheet(f"{header},count", lambda row: ",".join("yn"[row >> place % 5 & 1] for place in range(22)) + ",3")
    assert read(content).roles.frequency == "count"


def test_an_analysis_of_tables_settles_that_a_list_of_places_holds_counts(read):
    assert read(PLACES, Table).counts.shape == (30, 2)


def test_numbers_that_are_not_understood_are_asked_about(look):
    assert "“9/16”" in str(look("k,p\na,9/16\nb,3/16\nc,19/16\n").refusal)


def test_the_command_line_gets_the_question_with_the_flags_of_its_answers():
    source = Source((("cars.csv", b"cyl,auto,manual\n4,3,8\n6,4,3\n8,12,2\n"),), {})
    with pytest.raises(Refusal, match="They are labels: --label-columns 1; They are counts: --label-columns 0"):
        read_source(source)
