"""Reports as files: what is in them, from the command line and from a saved project."""

import gc
import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from relentgui import __version__
from relentgui.errors import Cancelled, Refusal
from relentgui.files.examples import examples
from relentgui.files.export.manuscript import MOST_ROWS, compose, item_of, pinned_items
from relentgui.files.export.page import as_html
from relentgui.files.export.word import as_word
from relentgui.files.pins import find_analysis, pin_of, request_of
from relentgui.files.project_file import save_project
from relentgui.gui.export.pdf import as_pdf
from relentgui.model.data.datasets import one_way
from relentgui.model.project.project import Pin, Project
from relentgui.model.report.blocks import Column, Grid, Note, Report, Values, Verdict, matrix_grid
from tests.support.exports import AWKWARD, SCRIPTS, Page, pdf_pages, pdf_text, squeezed

FIT = find_analysis("goodness-of-fit")
DIE = Project().adding(one_way("Die", [5, 8, 9, 8, 10, 20]))


def printed(*blocks):
    report = Report((Verdict("So it is.", "So"), *blocks))
    return compose("", [item_of(DIE.request(FIT), report)], "nats")


def run_with_no_display(labels, out):
    environment = dict(os.environ)
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        environment.pop(name, None)
    arguments = ["run", "goodness-of-fit", "--counts", "14,6", "--count-labels", labels, "--seed", "77"]
    command = [sys.executable, "-m", "relentgui", *arguments, "--report", out]
    return subprocess.run(command, capture_output=True, env=environment)


def test_a_pdf_with_a_character_that_no_font_has_gives_one_note(tmp_path):
    # Unicode leaves this code point unassigned.
    ended = run_with_no_display("heads,\u0378", tmp_path / "coin.pdf")
    assert ended.returncode == 0
    assert len(ended.stderr.splitlines()) == 1
    assert b"No font was found for U+0378," in ended.stderr


def test_a_pdf_is_written_with_no_display_and_nothing_on_standard_error(tmp_path):
    ended = run_with_no_display("heads,Ελληνικά", tmp_path / "coin.pdf")
    assert (ended.returncode, ended.stderr) == (0, b"")
    text = pdf_text((tmp_path / "coin.pdf").read_bytes())
    for wanted in ("exact p = 0.115", "heads", "Seed 77", "Significance level 0.05", f"relentgui {__version__}"):
        assert squeezed(wanted) in text


@pytest.mark.parametrize("suffix", ["html", "pdf"])
def test_a_project_is_reported_in_order_with_its_notes_and_pinned_options(command, tmp_path, suffix, qapp):
    project = examples()["hair-eye"].added_to(DIE)
    pins = Pin(note="First, a word."), Pin("independence", "d2"), Pin(FIT.id, "d1", {"model": "1,1,1,1,1,2"}, "Loaded?")
    save_project(replace(project, title="Homework", pins=pins, level=0.01, unit="bits"), tmp_path / "work.relent")
    out = tmp_path / f"out.{suffix}"
    assert command("report", tmp_path / "work.relent", out, "--whole") == (0, "", "")
    text = pdf_text(out.read_bytes()) if suffix == "pdf" else squeezed("".join(Page(out.read_bytes()).texts))
    place = 0
    for wanted in ("Homework", "First, a word.", "146.44", "0.1784 bits", "Snee (1974)", "Loaded?", "1, 1, 1, 1, 1, 2"):
        place = text.index(squeezed(wanted), place)
    assert "Significancelevel0.01" in text


def test_a_project_with_no_pin_reports_what_it_has_on_show(command, tmp_path):
    save_project(DIE, tmp_path / "die.relent")
    save_project(Project(), tmp_path / "empty.relent")
    assert command("report", tmp_path / "die.relent", tmp_path / "out.html")[0] == 0
    assert "11.757" in Page((tmp_path / "out.html").read_bytes()).texts
    assert "nothing to report" in command("report", tmp_path / "empty.relent", tmp_path / "out.html")[2]


def test_labels_stay_text_and_the_page_needs_no_other_file(qapp):
    words = " ".join(AWKWARD)
    table = replace(one_way(words, np.arange(10) + 3, AWKWARD + SCRIPTS, words), origin=words)
    manuscript = compose(words, [item_of(Project().adding(table).request(FIT), note=words.replace("$", r"\$"))], "nats")
    page = Page(as_html(manuscript))
    text = pdf_text(as_pdf(manuscript))
    assert {words, *AWKWARD, *SCRIPTS} <= set(page.texts) and "script" not in page.tags
    assert page.addresses and all(address.startswith(("data:", "#")) for address in page.addresses)
    assert text.count(squeezed(words)) >= 5 and squeezed(SCRIPTS[0]) in text


def test_a_long_table_goes_over_the_page_under_its_headings_and_says_where_it_is_cut(qapp):
    grid = Grid("Long", (Column("Heading", [f"row{n}." for n in range(5000)]), Column("Other", np.arange(5000.0))))
    pages = pdf_pages(as_pdf(printed(grid)))
    assert len(pages) > 2 and all(f"Page{number}" in page for number, page in enumerate(pages, 1))
    assert all("HeadingOther" in page for page in pages if "row1" in page)
    assert all("".join(pages).count(f"row{n}.") == 1 for n in range(MOST_ROWS))
    assert squeezed(f"the first {MOST_ROWS} of 5,000 rows") in "".join(pages)


def test_a_wide_table_and_a_long_note_lose_nothing(qapp):
    cells = np.arange(1000.0, 1060).reshape(2, 30)
    grid = matrix_grid("Wide", "Corner", ["a", "b"], [f"Column {n}" for n in range(30)], cells)
    text = pdf_text(as_pdf(printed(grid, Note(" ".join(f"w{n}." for n in range(2000))))))
    assert all(f"{cell:.0f}" in text for cell in cells.ravel()) and "Wide,continued" in text
    assert all(f"w{n}." in text for n in range(2000))


def test_a_warning_is_printed_beside_its_verdict():
    blocks = printed(Values(()), Note("Aside"), Note("Mind", warning=True)).entries[0].blocks
    assert [getattr(block, "text", "") for block in blocks] == ["", "Mind", "", "Aside"]


def test_a_pin_that_is_refused_does_not_cost_the_others():
    bad = Pin(FIT.id, "d1", {"model": "1,2"})
    unknown = Pin("from-the-future", "d1", note="Kept")
    manuscript = compose("", pinned_items(replace(DIE, pins=(bad, unknown, Pin(FIT.id, "d1")))), "nats")
    text = " ".join(Page(as_html(manuscript)).texts)
    assert len(manuscript.faults) == 2 and all(part in text for part in ("6 categories", "Kept", "11.757"))
    with pytest.raises(Refusal, match="6 categories"):
        compose("", pinned_items(replace(DIE, pins=(bad,))), "nats")


def test_a_pin_is_never_computed_without_a_dataset_that_it_was_pinned_with():
    project = examples()["alofi-rain"].added_to(examples()["alofi-rain"].added_to(Project()))
    project = project.storing("d2", {"generate.second": "d1"})
    pin = pin_of(project, project.request(find_analysis("generate")))
    assert request_of(project, pin).references["second"] == ["d1"]
    with pytest.raises(Refusal, match="removed"):
        request_of(project.removing("d1"), pin)


@pytest.mark.parametrize("write", [as_html, as_pdf])
def test_writing_reports_progress_and_can_be_cancelled(write, qapp):
    shares = []

    def progress(share):
        shares.append(share)
        if share > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        write(printed(*[Note("A line")] * 9), progress)
    assert shares == sorted(shares) and shares[-1] < 1


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("writes", [1, 2, 3, 10])
def test_a_word_file_can_be_cancelled_while_it_is_packed(writes):
    shares = []

    def progress(share):
        shares.append(share)
        if shares.count(1) >= writes:
            raise Cancelled

    with pytest.raises(Cancelled):
        as_word(printed(), progress)
    gc.collect()


def test_a_failed_write_is_reported_and_leaves_the_old_file_whole(refusal, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    out = tmp_path / "out.html"
    out.write_text("Last week's")
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in refusal("goodness-of-fit", "--counts", "14,6", "--report", out)
    assert out.read_text() == "Last week's" and list(tmp_path.iterdir()) == [out]
