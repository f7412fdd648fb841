from dataclasses import replace

from relentgui.analyses import catalogue
from relentgui.model.datasets import one_way
from relentgui.model.project import Pin, Project


def test_a_model_follows_its_labels_when_categories_are_reordered_or_renamed():
    project = Project().adding(one_way("peas", [30, 10], ["round", "wrinkled"]))
    key = project.selected
    project = project.storing(key, {"model": {"round": "3", "wrinkled": "1"}})
    for table in (one_way("peas", [10, 30], ["wrinkled", "round"]), one_way("peas", [10, 30], ["rough", "round"])):
        project = project.replacing(key, table)
        assert project.request(catalogue()["goodness-of-fit"]).run().values["g2"] == 0


def test_names_and_identifiers_are_never_shared():
    project = Project().adding(one_way("dice", [1, 2]))
    first = project.selected
    project = project.adding(one_way("dice", [3, 4]))
    assert [dataset.name for dataset in project.datasets.values()] == ["dice", "dice (2)"]
    second = project.selected
    assert project.removing(second).adding(one_way("coin", [1, 1])).selected not in (first, second)


def test_pins_follow_a_renamed_category_and_go_with_their_dataset():
    project = Project().adding(one_way("peas", [30, 10], ["round", "wrinkled"])).adding(one_way("other", [1]))
    model = {"model": {"round": "3", "wrinkled": "1", "rough": "left from before"}}
    project = replace(project, pins=(Pin("goodness-of-fit", "d1", model), Pin("describe", "d2", model), Pin(note="a")))
    project = project.replacing("d1", one_way("peas", [30, 10], ["round", "rough"]))
    assert [pin.stored for pin in project.pins] == [{"model": {"round": "3", "rough": "1"}}, model, {}]
    assert project.removing("d1").pins == project.pins[1:]
