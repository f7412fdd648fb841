import math

import numpy as np
import pytest

from relentgui.analyses.common.working import information
from relentgui.model.numbers import Number, Unit, nats
from relentgui.model.report.blocks import Column, Formula, Grid, Note, Report, Value, Values, Verdict, in_unit
from relentgui.model.report.plots import Plot, Scale
from relentgui.model.report.shape import shape_of
from relentgui.model.report.speech import spoken
from relentgui.model.units import follow_unit
from tests.support.wording import wording_faults

VERDICT = Verdict("So it is.", "So")


def test_four_figures_and_the_first_plot_lead_and_notes_stay_with_what_they_follow():
    figures = tuple(Value(name, Number(1)) for name in "abcdef")
    data = Plot("Data", Scale(), Scale(), ())
    law = Plot("Law", Scale(), Scale(), ())
    grid = Grid("Cells", (Column("Name", ["a"]),))
    warning = Note("Beware.", warning=True)
    scope = Note("Only women.", is_scope=True)
    blocks = (VERDICT, Values(figures), scope, data, Note("Aside."), law, Note("Law."), grid, warning, Note("Cells."))
    shape = shape_of(blocks)
    assert shape.head == (VERDICT, warning, Values(figures[:4]), scope)
    assert shape.picture is data
    assert shape.details == (Values(figures[4:]), Note("Aside."))
    assert shape.more_pictures == (law, Note("Law."))
    assert shape.tables == (grid, Note("Cells."))


def test_a_formula_and_a_heading_follow_the_unit_but_a_name_of_the_user_does_not():
    formula = Formula(rf"0.5 \log 4 = {information(0.5 * math.log(4))}\ \unit")
    grid = Grid("", (Column("ln income", ["a"]), Column(follow_unit("f ln(f/g)"), np.ones(1), Unit.NATS)))
    assert in_unit([formula], "nats")[0].tex == r"0.5 \ln 4 = 0.6931\ \mathrm{nats}"
    formula, grid = in_unit([formula, grid], "bits")
    assert formula.tex == r"0.5 \log_2 4 = 1\ \mathrm{bits}"
    assert [column.title("bits") for column in grid.columns] == ["ln income", "f log₂(f/g) (bits)"]


@pytest.mark.parametrize(
    "block",
    [
        Formula("K = 0.6065"),
        Note("It is in nats."),
        Note("So p = < 10⁻¹⁵."),
        Grid("", (Column("f ln(f/g)", np.ones(1), Unit.NATS),)),
    ],
)
def test_the_check_of_wording_catches_a_slip(block):
    sound = (VERDICT, Values((Value("K", nats(0.6065)),)))
    assert not wording_faults(Report(sound))
    assert len(wording_faults(Report((*sound, block)))) == 1


def test_a_formula_is_spoken_without_its_markup():
    tex = r"\chi^2 = \sum \dfrac{(O - E)^{2}}{E} \geq 1{,}024, \qquad \mathrm{df} = \dfrac{n - 1}{2}"
    assert spoken(tex) == "χ^2 = Σ ((O - E)^2) / E ≥ 1,024, df = (n - 1) / 2"
