import json
import zipfile

import pytest

from relentgui.files.examples import examples
from relentgui.files.migrations import plain_options
from relentgui.files.project_file import load_project, save_project
from relentgui.files.reading import read_typed
from relentgui.model.data.datasets import as_edited
from relentgui.model.options import IntegerOption, OptionSet, RealOption, TextOption, Vector
from relentgui.model.options.constraints import Constraints
from relentgui.model.project.project import Project


class Options(OptionSet, prefix="made-up"):
    real = RealOption("Real", 1.0, help="")
    whole = IntegerOption("Whole", 1, help="")
    vector = Vector("Vector", help="")
    constraint = Constraints("Constraint", help="")
    phrase = TextOption("Phrase", help="")


@pytest.mark.parametrize(
    ("name", "stored", "respelt"),
    [
        ("real", "1,500", "1.500"),
        ("real", "0,125", "0,125"),
        ("whole", "1,500", "1,500"),
        ("whole", "10.000", "10"),
        ("vector", "1,500", "1,500"),
        ("vector", "1,500 2", "1.500; 2"),
        ("vector", {"1,500": "1,500"}, {"1,500": "1.500"}),
        ("constraint", ["x >= 1,500"], ["x >= 1.500"]),
        ("constraint", ["share of 1,500 = 0.5"], ["share of 1,500 = 0.5"]),
        ("phrase", "1,500", "1,500"),
    ],
)
def test_a_stored_number_keeps_its_meaning(name, stored, respelt):
    assert plain_options({name: stored}, Options) == {name: respelt}


def description(path):
    with zipfile.ZipFile(path) as archive:
        return json.loads(archive.read("project.json"))


def test_an_ambiguous_number_is_respelt_only_in_a_file_of_the_first_release(tmp_path):
    path = tmp_path / "work.relent"
    save_project(Project().storing("", {"model": "1,500; 2"}), path)
    assert load_project(path).slots[""] == {"model": "1,500; 2"}

    entry = description(path)
    del entry["strict_numbers"]
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("project.json", json.dumps(entry))
    assert load_project(path).slots[""] == {"model": "1.500; 2"}


def test_provenance_is_written_as_format_1_has_it_and_comes_back_as_fields(tmp_path):
    path = tmp_path / "work.relent"
    novel = next(example for example in examples().values() if example.full_text_address)
    save_project(Project().adding(as_edited(read_typed("a 1, b 2"))).adding(novel.read()), path)

    written = description(path)["datasets"]["d1"]
    assert written["origin"] == "Edited in relentgui."
    assert written["source"]["files"][0]["name"] == "(typed)"

    table, counts = load_project(path).datasets.values()
    assert table.provenance.is_edited
    assert table.source.is_typed
    assert table.origin == ""
    assert counts.provenance.full_text_address == novel.full_text_address
