"""What a pin prints: its title, its parts, its note and its methods, in each form."""

import io
from dataclasses import replace

import docx

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.files.examples import examples
from relentgui.files.export.manuscript import Settings, compose, pinned_items
from relentgui.files.export.methods import wording
from relentgui.files.export.page import as_html
from relentgui.files.export.word import as_word
from relentgui.files.project_file import load_project, save_project
from relentgui.gui.export.pdf import as_pdf
from relentgui.model.project.project import Pin, Project
from relentgui.model.report.blocks import Grid, Section, Values, Verdict
from relentgui.model.report.parts import USUAL_PARTS
from relentgui.model.report.plots import Plot
from relentgui.model.report.table_style import TableStyle
from tests.support.exports import Page, pdf_text, squeezed, study

HAIR = examples()["hair-eye"].added_to(Project())
PIN = Pin("independence", "d1")


def printed(project, *pins):
    project = replace(project, pins=pins)
    return compose("Work", pinned_items(project), "nats", settings=Settings.of(project))


def test_a_pin_prints_its_sentence_main_picture_and_main_table_until_more_is_ticked():
    usual, ticked = printed(HAIR, PIN, replace(PIN, parts=frozenset({"table-2", "working"}))).entries
    assert [type(block) for block in usual.blocks if type(block) in (Verdict, Values, Plot, Grid, Section)] == [
        Verdict,
        Values,
        Plot,
        Grid,
    ]
    assert usual.methods and not usual.particulars
    assert ticked.blocks[-1].title == "The working" and not ticked.methods


def test_the_decimals_of_a_report_reach_the_cells_of_a_crosstab():
    manuscript = printed(replace(HAIR, table_style=TableStyle(2)), PIN)
    crosstab = next(block for block in manuscript.blocks() if isinstance(block, Grid))
    assert crosstab.columns[1].cells[1] == f"{119 / 286:.2%} (119)"


def test_titles_name_the_variables_and_the_filter():
    pins = [Pin("independence", "d1", {"first": "sex", "second": other}) for other in ("vote", "region")]
    pins[1] = replace(pins[1], stored={**pins[1].stored, "where": ["vote=yes"]})
    items = pinned_items(replace(Project().adding(study()), pins=(*pins, replace(pins[0], title="Mine"))))
    assert [item.heading for item in items] == [
        "Independence: sex and vote (study)",
        "Independence: sex and region, where vote is yes (study)",
        "Mine",
    ]


def test_the_methods_name_the_test_its_p_the_cases_left_out_and_what_to_cite():
    manuscript = printed(Project().adding(study()), Pin("independence", "d1", {"first": "sex", "second": "vote"}))
    methods = manuscript.entries[0].methods
    for wanted in ("likelihood-ratio test of independence", "p is exact", "6 for a missing value", "Bavaud (2009)"):
        assert wanted in methods
    assert manuscript.references == [wording().works["bavaud"].reference]


def test_every_analysis_has_its_own_methods_and_cites_known_works():
    words = wording()
    assert set(CATALOGUE) <= set(words.analyses)
    statements = [*words.analyses.values(), *words.p_methods.values(), *words.values.values()]
    assert {key for statement in statements for key in statement.cite} == set(words.works)


def test_word_has_real_tables_the_author_and_the_formula_of_a_note():
    pin = replace(PIN, note="So $K > 0$.\x01", captions={"table-1": "Hair <by> eye"})
    manuscript = printed(replace(HAIR, author="The class", date="Spring term"), pin)
    document = docx.Document(io.BytesIO(as_word(manuscript)))
    grid = next(block for block in manuscript.blocks() if isinstance(block, Grid))
    assert [cell.text for cell in document.tables[0].rows[1].cells] == [each.text(0, "nats") for each in grid.columns]
    texts = [paragraph.text for paragraph in document.paragraphs]
    assert texts[1].startswith("The class · Spring term") and "Hair <by> eye" in texts
    assert (len(document.inline_shapes), document.core_properties.author) == (2, "The class")


def test_a_note_takes_formulas_and_keeps_prices_and_faulty_tex_as_typed(qapp):
    manuscript = printed(Project(), Pin(note=r"From $5 or $10, $\frac{a}{b}$ and $\nonsense$ follow."))
    page = Page(as_html(manuscript))
    assert [text for text, _ in page.pictures] == [r"\frac{a}{b}"]
    assert {"From $5 or $10, ", r" and $\nonsense$ follow."} <= set(page.texts)
    assert squeezed(r"From $5 or $10, and $\nonsense$ follow.") in pdf_text(as_pdf(manuscript))


def test_the_fields_of_a_report_are_saved(tmp_path):
    pin = replace(PIN, title="Mine", parts=USUAL_PARTS - {"figures"}, captions={"table-1": "Eyes"})
    project = replace(HAIR, author="A", date="B", table_style=TableStyle(0, journal_p=True), pins=(pin,))
    save_project(project, tmp_path / "work.relent")
    loaded = load_project(tmp_path / "work.relent")
    assert (loaded.author, loaded.date, loaded.table_style, loaded.pins) == ("A", "B", project.table_style, (pin,))


def test_the_command_line_writes_the_whole_result_for_word(command, tmp_path):
    assert command("run", "goodness-of-fit", "--counts", "14,6", "--report", tmp_path / "coin.docx")[0] == 0
    texts = [paragraph.text for paragraph in docx.Document(str(tmp_path / "coin.docx")).paragraphs]
    assert {"The working", "Data and options", "References"} <= set(texts)
