"""Files as people save them, which look like something that they are not."""

import numpy as np
import pytest

from relentgui.model.data.cases import Cases
from relentgui.model.data.datasets import Series
from relentgui.model.selection import Sequences

RATINGS = np.random.default_rng(1).integers(1, 6, 40).tolist()


def lines(heading, row):
    return "\n".join([heading, *(row.format(id=i + 1, sex="MF"[i % 2], rating=r) for i, r in enumerate(RATINGS))])


@pytest.mark.parametrize(
    "content",
    [
        lines("id,Sex,Frequency", "{id},{sex},{rating}"),
        lines("Sex,Frequency,Age", "{sex},{rating},2{id}"),
        lines("Sex,Frequency", "{sex},{rating}"),
    ],
    ids=["an id", "another number", "alone"],
)
def test_a_frequency_that_may_be_a_rating_is_asked_about(look, read, content):
    remedies = look(content).refusal.remedies
    assert read(content, **remedies["Each row is one case"]).roles.frequency == ""
    assert read(content, **remedies["It counts cases"]).roles.frequency == "Frequency"


@pytest.mark.parametrize("overlap", ["  of which social", "NET: Not owned", "Top 2 box", "darunter Sozialwohnung"])
def test_a_row_that_overlaps_others_is_asked_about(look, read, overlap):
    content = f"Tenure,Urban,Rural\nOwned,520,410\nRented,480,190\n{overlap},200,60\nOther,30,21\n"
    remedies = look(content).refusal.remedies
    assert read(content, **remedies["Set it aside"]).total == 1651
    assert read(content, **remedies["Keep it as a category"]).total == 1911


def test_rows_that_make_up_a_total_overlap_nothing(read):
    assert read(",Ost,West\nInsgesamt,700,910\ndavon Männer,300,400\ndavon Frauen,400,510\n").total == 1610


def test_the_summary_of_an_online_survey_counts_its_answers(read):
    table = read("Q1. Cycle?,,\nAnswer Choices,Responses,\nYes,60.00%,30\nNo,40.00%,20\n,Answered,50\n,Skipped,4\n")
    assert (table.cell_labels, table.counts.tolist()) == (("Yes", "No"), [30, 20])


def test_means_are_not_counts(read):
    assert isinstance(read("Group,N,Mean,SD\nControl,30,52,11\nDrug,28,61,9\nPlacebo,31,55,12\n"), Cases)


def test_labels_among_the_numbers_make_no_cross_table(read):
    rows = [
        f"2021,{place},{sex},249,v{count},{count},0"
        for place, men, women in (("Canada", 700, 720), ("Ontario", 400, 410), ("Quebec", 300, 310))
        for sex, count in (("Both sexes", men + women), ("Males", men), ("Females", women))
    ]
    assert read("\n".join(["REF_DATE,GEO,Sex,UOM_ID,VECTOR,VALUE,DECIMALS", *rows])).case_count == 9


def test_a_series_under_a_spanning_row_is_named_by_the_lower(read):
    series = read("Details,Values\ndate,level\n" + "".join(f"2020-01-{day:02},{day / 8}\n" for day in range(1, 29)))
    assert isinstance(series, Series)
    assert (series.columns, len(series.values)) == (("level",), 28)


@pytest.mark.parametrize("faces", ["HT", "01", "123456"])
def test_blocks_of_five_are_one_sequence(read, faces):
    blocks = np.random.default_rng(2).choice(list(faces), (4, 6, 5))
    text = read("\n".join(" ".join(map("".join, line)) for line in blocks), file="tosses.txt")
    assert [text.symbols[code].upper() for code in text.codes] == blocks.ravel().tolist()
    assert len(text.starts) == 1


@pytest.mark.parametrize("step", [1, -1])
def test_a_row_with_no_time_is_a_break(read, step):
    rows = [f"{who},{time},{state}" for who in ("a1", "a2") for time, state in enumerate("rfwrwfrrfwfr")]
    rows[4] = "a1,,w"
    cases = read("\n".join(["animal,time,behaviour", *rows[::step]]))
    text = Sequences.select({}, cases).dataset
    assert (text.starts.tolist(), text.length) == ([0, 4, 11], 23)


def test_an_id_that_never_changes_does_not_hide_the_individuals(read):
    rows = [f"obs1,{who},{state},{time}" for time, state in enumerate("rfwrwfrrfwfr") for who in ("ann", "bob")]
    assert read("\n".join(["Observation id,Subject,Behavior,Time", *rows])).roles.individual == "Subject"


def test_an_apostrophe_between_letters_belongs_to_the_word(read):
    text = read("'Don’t,' she said. 'The dogs' bowls aren't ''here.'", file="a.txt", alphabet="words")
    assert text.render(text.codes) == "don't she said the dogs bowls aren't here"
