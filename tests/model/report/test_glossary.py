from relentgui.model.report.glossary import explain, look_up, search, terms


def test_every_label_leads_to_its_own_term():
    assert [label for term in terms() for label in (term.name, *term.labels) if look_up(label) is not term] == []


def test_a_label_is_found_without_its_qualifier_and_in_any_case_but_a_symbol_is_not():
    assert explain("K (bits)") == explain("relative ENTROPY") == explain("K(f‖g)") != explain("K(g‖f)")
    assert look_up("p, exact").name == "Exact p" and look_up("p, by a new method").name == "p-value"
    assert explain("k") == explain("<script>") == explain("") == ""


def test_a_search_puts_the_term_that_it_names_first():
    assert [search(words)[0].name for words in ("df", "entropy", "akaike")] == ["Degrees of freedom", "Entropy", "AIC"]
