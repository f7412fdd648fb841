"""Each analysis on its own examples. Several tests look at the same reports, which are computed once."""

import functools

from relentgui.files.examples import examples
from relentgui.model.project.project import Project


@functools.cache
def example_project(analysis):
    """The examples of an analysis, with the first one selected."""
    project = Project()
    for key in (*analysis.examples[1:], *analysis.examples[:1]):
        project = examples()[key].added_to(project)
    return project


@functools.cache
def example_report(analysis):
    return example_project(analysis).request(analysis).run()
