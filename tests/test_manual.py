"""The manual's links lead somewhere, and Help and the search box can find every analysis."""

import re

import pytest

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.files.manual import place_for
from relentgui.files.pins import every_analysis
from relentgui.files.search import everyday_names
from relentgui.gui.shell.manual_window import anchor_of
from tests.support.paths import ROOT

DOCS = ROOT / "docs"
PAGES = sorted(DOCS.glob("*.md"))


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.S)


def headings(page):
    return re.findall(r"^#+ (.*)", prose(page), flags=re.M)


def links(page):
    """The file and the anchor of each link and picture."""
    for address in re.findall(r"\]\(([^)\s]+)\)", prose(page)):
        name, _, anchor = address.partition("#")
        yield (page.parent / (name or page.name)).resolve(), anchor


@pytest.mark.parametrize(
    "page", [*PAGES, *sorted(ROOT.glob("*.md"))], ids=lambda page: f"{page.parent.name}/{page.name}"
)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for target, anchor in links(page):
        assert target.is_file()
        if anchor:
            assert anchor in map(anchor_of, headings(target)), target.name


def test_the_manual_links_to_all_its_pages_and_pictures_and_to_nothing_else():
    linked = {target for page in PAGES for target, _ in links(page)}
    shipped = {path.resolve() for path in (*PAGES, *DOCS.glob("images/*.png")) if path.name != "README.md"}
    assert linked == shipped


def test_the_contents_list_every_page():
    listed = {target.name for target, _ in links(DOCS / "README.md")}
    assert listed == {page.name for page in PAGES} - {"README.md"}


def test_every_analysis_and_scene_has_one_section():
    named = [name for page in PAGES for heading in headings(page) for name in re.findall(r"`(.*?)`", heading)]
    assert sorted(named) == sorted(every_analysis())


def test_help_finds_the_section_of_an_analysis():
    place = place_for("test", "gravity")
    assert place.page.name == "methods-flows.md"
    assert anchor_of(place.heading) == "gravity-model-gravity"


def test_every_analysis_has_everyday_names():
    assert {name for name, words in everyday_names().items() if words} == set(CATALOGUE)
