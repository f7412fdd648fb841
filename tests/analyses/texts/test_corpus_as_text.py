"""Analyses of one text, given a corpus."""

import pytest

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.files.examples import examples
from relentgui.model.project.following_links import following
from relentgui.model.project.project import Project
from relentgui.model.report.blocks import Grid, Note


@pytest.fixture(scope="module")
def project():
    return Project().adding(examples()["harbour-letters"].read())


def request_for(project, analysis, **values):
    return project.setting(CATALOGUE[analysis], "d1", values).request(CATALOGUE[analysis])


def linked_grids(request):
    return [block for block in request.run().blocks if isinstance(block, Grid) and block.link_at]


@pytest.mark.parametrize("analysis", ["entropy-rate", "compare-texts"])
def test_a_gram_of_words_leads_to_its_lines(project, analysis):
    author = project.dataset.roles.author
    values = {"group": author, "where": [[author, "=", "Aunt", "Clerk"]]} if analysis == "compare-texts" else {}
    request = request_for(project, analysis, tokens="words", **values)
    (grid,) = linked_grids(request)
    link = grid.link_at(0)
    concordance = CATALOGUE[link.analysis]
    verdict = following(project, request, link, concordance).request(concordance).run().blocks[0]
    assert verdict.sentence.startswith(f"“{link.values['search']}” occurs")
    assert not linked_grids(request_for(project, analysis, **values))


def test_a_document_in_question_is_a_mixture_of_the_authors(project):
    corpus = project.dataset
    request = request_for(project, "mixture", where=[[corpus.roles.name, "!=", "Unsigned 2"]])
    verdict = request.run().blocks[0].sentence
    assert "Unsigned 1" in verdict
    assert "Clerk" in verdict


def test_a_comparison_says_that_it_leaves_groups_out(project):
    report = request_for(project, "compare-texts", group=project.dataset.roles.author).run()
    assert Note("Only two of the 3 groups are compared.", is_scope=True) in report.blocks
