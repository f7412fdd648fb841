import re

from relentgui.model.report.blocks import Column, Value
from relentgui.model.report.glossary import by_key, look_up, search, terms
from tests.support.paths import ROOT


def test_every_label_leads_to_its_own_term():
    assert [label for term in terms() for label in (term.name, *term.labels) if look_up(label) is not term] == []


def test_a_label_is_found_without_its_qualifier_and_in_any_case_but_a_symbol_is_not():
    assert look_up("K (bits)") == look_up("relative ENTROPY") == look_up("K(f‖g)") != look_up("K(g‖f)")
    assert look_up("p, exact").name == "Exact p" and look_up("p, by a new method").name == "p-value"
    assert look_up("k") == look_up("<script>") == look_up("") is None


def test_a_search_puts_the_term_that_it_names_first():
    assert [search(words)[0].name for words in ("df", "entropy", "akaike")] == ["Degrees of freedom", "Entropy", "AIC"]


def test_a_term_is_found_by_its_key_whatever_the_label():
    text = by_key()["degrees_of_freedom"].text
    assert Value("Freiheitsgrade", "3", term="degrees_of_freedom").explanation == text
    assert Column("K", ["3"], term="degrees_of_freedom").explanation == text
    assert Value("df", "3", "Its own.", term="degrees_of_freedom").explanation == "Its own."


def test_every_key_in_the_source_is_in_the_glossary():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "relentgui").rglob("*.py"))
    keys = set(re.findall(r'\bterm="(\w+)"', source))
    assert keys
    assert keys <= set(by_key())
