"""The size of a handout of ten steps that all have points to drag."""

import time
from dataclasses import replace

from relentgui.files.export.handout import as_handout
from relentgui.files.lessons import course, read_lesson
from relentgui.model.project.lesson import Lesson
from relentgui.scenes import scenes

STEP_COUNT = 10


def ten_scenes():
    """The last ten steps of the course that show a scene."""
    data = {}
    steps = []
    for lesson in map(read_lesson, course()):
        for step in lesson.steps:
            if step.shown.analysis.id in scenes():
                data[step.shown.data] = lesson.data[step.shown.data]
                steps.append(replace(step, question=None))
    return Lesson("Ten scenes", data=data, steps=tuple(steps[-STEP_COUNT:]))


def measure():
    start = time.process_time()
    content = as_handout(ten_scenes(), "nats")
    yield f"{len(content) / 1e6:.2f} MB, in {time.process_time() - start:.0f} s of processor time"
