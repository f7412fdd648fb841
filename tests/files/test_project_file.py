import json
import tracemalloc
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.errors import Cancelled, Refusal
from relentgui.files import project_file
from relentgui.files.examples import examples
from relentgui.files.pins import request_of
from relentgui.files.project_file import load_project, save_project
from relentgui.files.snapshots import Home, Snapshot
from relentgui.maths.sequences.grams import tally
from relentgui.model.data.datasets import Axis, Series, Source, Table, one_way
from relentgui.model.data.texts import Grams, Text
from relentgui.model.project.project import Pin, Project
from tests.support.paths import NO_SUCH_FILE
from tests.support.projects import as_stored, contents, of_every_kind, of_format_2

SAVED = Path(__file__).parent / "saved" / "format-1.relent"
SAVED_NOW = SAVED.with_name("format-2.relent")


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("projects") / "work.relent"


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def altered(path, change, saved=SAVED):
    """Write the saved file again, sound as an archive, after `change` has had its description."""
    found = members(saved)
    change(description := json.loads(found["project.json"]))
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in (found | {"project.json": json.dumps(description)}).items():
            archive.writestr(name, content)
    return path


def as_migrated():
    """The project that was saved in format 1, in which the model was also the prior guess of the Bayes scene."""
    project = of_every_kind()
    return project.storing("d1", {"guess": project.slots["d1"]["model"]})


def test_a_file_of_format_1_opens_with_every_field_and_the_same_result():
    project = load_project(SAVED)
    assert contents(project) == contents(as_migrated())
    assert project.request(CATALOGUE["goodness-of-fit"]).run().values["g2"] == pytest.approx(11.757, abs=5e-4)


def test_a_file_of_format_2_opens_with_every_field():
    project = load_project(SAVED_NOW)
    assert contents(project) == contents(as_stored(of_format_2()))
    assert request_of(project, project.pins[2]).run().values["n"] == 5


def test_every_kind_of_dataset_and_of_step_survives_a_second_save(path):
    save_project(of_format_2(), path)
    first = members(path)
    assert json.loads(first["project.json"])["version"] == 2
    save_project(load_project(path), path)
    assert contents(load_project(path)) == contents(as_stored(of_format_2()))


def test_every_example_survives(path):
    project = Project()
    for example in examples().values():
        project = example.added_to(project)
    save_project(project, path)
    assert contents(load_project(path)) == contents(as_stored(project))


words = st.text(max_size=4) | st.just("caf\udce9")
named = st.dictionaries(words, words, max_size=3)
options = st.dictionaries(words, words | named | st.lists(words | named, max_size=2), max_size=2)
labels = st.lists(words, min_size=1, max_size=3, unique=True).map(tuple)


@st.composite
def datasets(draw):
    source = st.builds(Source, st.lists(st.tuples(words, st.binary(max_size=9)), max_size=2).map(tuple), named)
    common = {"name": draw(words), "origin": draw(words), "notices": draw(labels), "source": draw(st.none() | source)}
    kind = draw(st.sampled_from([Table, Series, Text, Grams]))
    if kind is Table:
        axes = tuple(draw(st.lists(st.builds(Axis, words, labels), min_size=1, max_size=3)))
        shape = tuple(len(axis.labels) for axis in axes)
        values = np.asfortranarray(draw(arrays.arrays(float, shape, elements=st.floats(0, 1e12))))
        return Table(**common, axes=axes, values=values, excluded=draw(st.none() | arrays.arrays(bool, shape)))
    names = draw(labels)
    if kind is Series:
        values = draw(arrays.arrays(draw(st.sampled_from(["<f8", ">f8", "f4"])), (draw(st.integers(0, 4)), len(names))))
        return Series(**common, columns=names, values=values, times=draw(st.none() | arrays.arrays(float, len(values))))
    whole = st.sampled_from(["u1", "u2", "i4", ">i8"])
    codes = draw(arrays.arrays(whole, (4, 2), elements=st.integers(0, len(names) - 1)))
    if kind is Text:
        return Text(**common, symbols=names, codes=codes[:, 0], separator=draw(words))
    return Grams(**common, symbols=names, table=tally(codes))


@st.composite
def projects(draw):
    project = Project(level=draw(st.floats(1e-4, 0.5)), title=draw(words), view=draw(named))
    for dataset in draw(st.lists(datasets(), max_size=2)):
        project = project.adding(dataset)
        project = project.storing(project.selected, draw(options))
    pins = st.builds(Pin, words, st.sampled_from(["", *project.datasets]), options, words)
    return replace(project, pins=tuple(draw(st.lists(pins, max_size=2))))


@given(projects())
def test_any_project_comes_back_as_it_was(path, project):
    save_project(project, path)
    assert contents(load_project(path)) == contents(as_stored(project))


def test_counts_of_grams_write_the_same_smoothed_text_once_reopened(path):
    generator = CATALOGUE["generate"]
    project = examples()["declaration-latin"].added_to(Project()).setting(generator, "d1", {"smoothing": "0.5"})
    save_project(project, path)
    assert load_project(path).request(generator).run().values["text"] == project.request(generator).run().values["text"]


@settings(max_examples=150)
@given(st.integers(0, SAVED.stat().st_size - 1), st.binary(max_size=4), st.sampled_from([0, 1, 4, 10_000]))
def test_damaged_bytes_are_refused_unless_nothing_that_matters_was_hit(path, place, inserted, removed):
    whole = SAVED.read_bytes()
    path.write_bytes(damaged := whole[:place] + inserted + whole[place + removed :])
    try:
        assert contents(load_project(path)) == contents(as_migrated())
    except Refusal as refusal:
        assert "work.relent" in str(refusal)
    assert path.read_bytes() == damaged


@settings(max_examples=100)
@given(st.data(), st.sampled_from([None, True, -1, 10**30, 1.5, float("nan"), "", "arrays/1", [], [[]], [-1], {}]))
def test_a_wrong_value_anywhere_is_refused_or_gives_a_project_that_can_be_used(path, data, wrong):
    def spoil(node):
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if isinstance(node[key], dict | list) and node[key] and data.draw(st.integers(0, 3)):
            spoil(node[key])
        else:
            node[key] = wrong

    saved = data.draw(st.sampled_from([SAVED, SAVED_NOW]))
    try:
        project = load_project(
            altered(path, lambda entry: spoil(data.draw(st.sampled_from([entry, entry["datasets"]]))), saved)
        )
    except Refusal as refusal:
        assert "work.relent" in str(refusal)
    else:
        assert all(dataset.summary for dataset in project.datasets.values())
        save_project(project, path)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda entry: entry.update(version=3, datasets=None), "newer relentgui, in format 3"),
        (lambda entry: entry.update(format="other"), "not a relentgui project"),
        (lambda entry: entry["datasets"]["d4"]["symbols"].pop(), "not in the alphabet"),
        (lambda entry: entry["datasets"]["d4"]["codes"].update(shape=[10**12]), "not of its stated size"),
        (lambda entry: entry["datasets"]["d4"]["codes"].update(type="object"), "wrong kind of array"),
        (lambda entry: entry["datasets"].pop("d1"), "pin has lost its dataset"),
        (lambda entry: entry["datasets"]["d1"]["axes"][0].update(labels=list("112345")), "damaged: “1” names two"),
    ],
)
def test_a_refusal_names_its_cause(path, change, cause):
    with pytest.raises(Refusal, match=cause):
        load_project(altered(path, change))


def test_other_files_are_not_taken_for_projects(tmp_path):
    for content, cause in ((b"", "is empty"), (b"a,b\n1,2", "not a relentgui project"), (None, NO_SUCH_FILE)):
        path = tmp_path / ("gone.relent" if content is None else "other.relent")
        if content is not None:
            path.write_bytes(content)
        with pytest.raises(Refusal, match=f"relent:? .*{cause}"):
            load_project(path)


def test_an_oversize_project_is_refused_before_it_is_unpacked_and_is_never_written(tmp_path, monkeypatch):
    project = Project().adding(Text(name="zeros", symbols=("0",), codes=np.zeros(8 << 20, dtype=np.uint8)))
    save_project(project, path := tmp_path / "large.relent")
    monkeypatch.setattr(project_file, "MOST_BYTES", 4 << 20)
    tracemalloc.start()
    with pytest.raises(Refusal, match="too large"):
        load_project(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1 << 20
    with pytest.raises(Refusal, match="too large"):
        save_project(project, tmp_path / "other.relent")
    assert list(tmp_path.iterdir()) == [path]


def test_a_save_that_stops_half_way_leaves_the_old_file(tmp_path):
    def stop(share):
        if share > 0.5:
            raise Cancelled

    (path := tmp_path / "work.relent").write_bytes(b"old")
    with pytest.raises(Cancelled):
        save_project(of_every_kind(), path, stop)
    assert [(file, file.read_bytes()) for file in tmp_path.iterdir()] == [(path, b"old")]


def test_an_autosave_writes_each_dataset_once_and_drops_those_that_have_gone(tmp_path):
    def parts():
        return {(file.name, file.stat().st_mtime_ns) for file in tmp_path.glob("*.relent")}

    snapshot = Snapshot(tmp_path)
    project = of_every_kind()
    home = Home(tmp_path / "a", "stamp")
    snapshot.write(project, None)
    before = parts()
    project = project.replacing("d1", one_way("die", [1, 2])).removing("d3").storing("d4", {"seed": "2"})
    snapshot.write(project, home)
    assert (len(parts()), len(parts() & before)) == (4, 3)
    assert contents(Snapshot(tmp_path).read()) == contents((project, home))
