from dataclasses import replace

from relentgui.model.data.datasets import one_way
from relentgui.model.project.project import Pin, Project


def test_names_and_identifiers_are_never_shared():
    project = Project().adding(one_way("dice", [1, 2]))
    first = project.selected
    project = project.adding(one_way("dice", [3, 4]))
    assert [dataset.name for dataset in project.datasets.values()] == ["dice", "dice (2)"]
    second = project.selected
    assert project.removing(second).adding(one_way("coin", [1, 1])).selected not in (first, second)


def test_pins_go_with_their_dataset():
    project = Project().adding(one_way("peas", [30, 10])).adding(one_way("other", [1]))
    project = replace(project, pins=(Pin("goodness-of-fit", "d1"), Pin("describe", "d2"), Pin(note="a")))
    assert project.removing("d1").pins == project.pins[1:]
