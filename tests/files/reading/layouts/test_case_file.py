"""A sheet with one row a case is kept whole."""

import numpy as np
import pytest

from relentgui.model.data.cases import Roles
from relentgui.model.data.datasets import Dataset, Table

VOTES = {("a", "yes"): 20, ("a", "no"): 10, ("b", "yes"): 7, ("b", "no"): 25}
ANSWERS = [",".join(cell) for cell, count in VOTES.items() for _ in range(count)]


def rows(line="{answer}"):
    return "".join(line.format(i=i, age=20 + i * 7 % 31, answer=answer) + "\n" for i, answer in enumerate(ANSWERS, 1))


@pytest.mark.parametrize("kind", [Dataset, Table])
@pytest.mark.parametrize(
    "content",
    [
        rows(),
        "a,v\n" + rows(),
        "id,g,v\n" + rows("{i},{answer}"),
        '"","g","v"\n' + rows('"{i}",{answer}'),
        "Survey\n\nBy,A. N. Other\nOn,Monday\n\ng,v\n" + rows(),
        "Timestamp,g,v,Age\n"
        + "".join(
            f"2024/03/01 9:{i * i // 70:02}:{i * i % 59:02},{row}\n"
            for i, row in enumerate(rows("{answer},{age}").split())
        ),
        "g,v,weight\n" + rows("{answer},{age}"),
        "Start,Seconds,Age,g,v\nStart date,Time taken,Your age,Which group?,Do you agree?\n"
        + rows("2024/03/01 {i}:00:11,1{i},{age},{answer}"),
        "g,v,Number of visits\n" + rows("{answer},{age}"),
        "pupil,g,v,height,mark\n" + rows("S{i},{answer},1{age},{age}"),
        "g,v,hours\n" + rows("{answer},{age}") + "Total,,2170\n",
        "Q1,Q2\nWhich group?,Do you agree?\n" + rows(),
        "Respondent ID,Group?,Agree?\n,Response,Response\n" + rows("1180{age}{i},{answer}"),
        "Group?,Agree?\nResponse,Response\n" + rows(),
        "ID,Group?,Agree?\n,Gruppe,Antwort\n" + rows("1180{age}{i},{answer}"),
        "Age,Q1,Q2\nHow old are you?,Which group?,Do you agree?\n" + rows("{age},{answer}"),
    ],
)
def test_each_row_is_counted_once_with_no_dialog(look, count_cases, content, kind):
    result = look(content, kind)
    assert count_cases(content, kind) == VOTES
    assert result.dataset.roles == Roles()
    assert not result.needs_a_look


@pytest.mark.parametrize("width", [3, 16, 300])
@pytest.mark.parametrize("codes", [2, 5])
def test_coded_answers_open_whole_whatever_their_number(look, width, codes):
    answers = np.random.default_rng(1).integers(0, codes, (200, width))
    lines = [[f"v{column}" for column in range(width)], *answers.tolist()]
    result = look("".join(",".join(map(str, line)) + "\n" for line in lines))
    assert [variable.as_numbers().tolist() for variable in result.dataset.variables] == answers.T.tolist()
    assert not result.needs_a_look


def test_further_heading_rows_give_labels_and_are_announced(look, read):
    identifiers = ",".join(f'"{{""ImportId"":""{name}""}}"' for name in ("age", "QID1", "QID2"))
    content = f"Age,Q1,Q2\nYour age,Which group?,Do you agree?\n{identifiers}\n" + rows("{age},{answer}")
    result = look(content)
    assert result.dataset.case_count == 62
    assert result.dataset.variable("Q2").label == "Do you agree?"
    (notice,) = result.notices
    assert "Rows 1-3" in notice.text.replace("–", "-")
    assert read(content, **notice.remedies["Only the first is a heading"]).case_count == 64


def test_a_row_of_units_gives_no_labels(read):
    cases = read("g,v,age,height\n,,years,cm\n" + rows("{answer},{age},1{age}"))
    assert [variable.title for variable in cases.variables] == ["g", "v", "age", "height"]


def test_a_first_respondent_who_gave_no_age_is_a_case(read):
    assert read("g,v,age\na,yes,\n" + rows("{answer},{age}")).case_count == 63


def test_a_last_case_that_answers_total_is_kept(read):
    assert read("site,damage,age\n" + "A,None,31\nA,Partial,45\n" * 9 + "A,Total,27\n").case_count == 19


def test_a_weight_is_offered_and_not_switched_on(read):
    cases = read("g,v,weight\n" + rows("{answer},{age}"))
    assert cases.roles == Roles()
    assert "“weight” weights the cases only if" in cases.notices[0]


def test_a_count_heading_among_other_columns_is_the_frequency_until_it_is_declined(look, read):
    content = "g,v,age,Count\n" + rows("{answer},{age},2")
    result = look(content)
    assert result.dataset.roles == Roles(frequency="Count")
    assert read(content, **result.notices[0].remedies["Count each row once"]).roles == Roles()


def test_the_flags_for_columns_keep_them_and_give_them_roles(read):
    content = "id,g,v,age,w\n" + rows("{i},{answer},{age},2")
    assert list(read(content, use_columns="v,g").by_name) == ["v", "g"]
    assert read(content, count_column="w").roles == Roles(frequency="w")


def test_an_empty_column_is_named(read):
    assert "“comment”" in read("g,comment,v\n" + "a,,yes\nb,,no\n" * 9).notices[0]
