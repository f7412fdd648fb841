"""Fonts for other scripts, and the one message when there is none. Only fonts that ship with matplotlib are used."""

import warnings

import pytest

from relentgui.files.export.figures import font_notice, render
from relentgui.files.export.lettering import BASE_FAMILY, Lettering, missing_font_notice
from relentgui.model.report.plots import Plot, Scale
from tests.support.exports import AWKWARD, NO_DEVANAGARI, SCRIPTS, use_only_fonts


def plot_naming(*names):
    return Plot(" ".join(names), Scale(categories=names), Scale(names[0]), ())


@pytest.mark.parametrize("form", ["png", "svg", "pdf"])
def test_a_script_with_no_font_is_drawn_without_a_warning(form, monkeypatch):
    use_only_fonts(monkeypatch)
    with warnings.catch_warnings(action="error"):
        assert render(plot_naming(*SCRIPTS), form)


def test_each_missing_script_is_named_once(monkeypatch):
    use_only_fonts(monkeypatch)
    assert font_notice([plot_naming(*SCRIPTS)]).startswith(
        "No font was found for the Devanagari script, the Han script,"
    )
    assert font_notice([plot_naming(*AWKWARD, "Ελληνικά", "العربية")]) == ""


def test_a_symbol_of_no_script_is_named_by_its_code_and_an_invisible_one_not_at_all():
    notice = missing_font_notice(["🦊\u200d\ufe0f"], lambda character: False)
    assert notice.startswith("No font was found for U+1F98A, so")


def test_a_character_that_the_base_font_lacks_is_taken_from_another(monkeypatch):
    use_only_fonts(monkeypatch, "STIXGeneral")
    script_capital_a = "\U0001d49c"
    assert Lettering.covering(AWKWARD).families == (BASE_FAMILY,)
    assert Lettering.covering([script_capital_a, "हि"]).families[:2] == (BASE_FAMILY, "STIXGeneral")
    assert font_notice([plot_naming(script_capital_a)]) == ""


def test_arabic_letters_are_joined():
    lettering = Lettering.covering(["ب"])
    assert lettering.width("ببببب", 10) < 0.6 * 5 * lettering.width("ب", 10)


def test_the_command_line_gives_one_note_and_still_writes_the_page(command, tmp_path, monkeypatch):
    use_only_fonts(monkeypatch)
    out = tmp_path / "coin.html"
    data = ("--counts", "14,6", "--count-labels", "heads,हिन्दी")
    status, _, errors = command("run", "goodness-of-fit", *data, "--report", out)
    assert status == 0
    assert len(errors.splitlines()) == 1
    assert NO_DEVANAGARI in errors
    assert "हिन्दी" in out.read_text("utf-8")
