"""Statistical mechanics: the Boltzmann-Gibbs distribution at a temperature (Bavaud 2009, section 4.3.2)."""

import math
from dataclasses import asdict, dataclass

import numpy as np

from relentgui.analyses.maximum_entropy.distribution_plots import side_by_side
from relentgui.analyses.maximum_entropy.inputs import MOST_CATEGORIES, one_way_requirement, refusals_beside
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.maths.maximum_entropy.boltzmann import Equilibrium, equilibrium, fit_temperature
from relentgui.model.analysis import Analysis, Context, Relevance
from relentgui.model.data.datasets import Table
from relentgui.model.number_parsing import split_list
from relentgui.model.numbers import Number, Unit, format_number, nats
from relentgui.model.options import OptionSet, RealOption, TextOption
from relentgui.model.options.features import SPELLINGS, Suggested, feature_values, is_list, numbered
from relentgui.model.report.blocks import (
    Block,
    Column,
    Formula,
    Grid,
    Report,
    Value,
    Values,
    Verdict,
    working_section,
)
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Line, Plot, Rule, Scale
from relentgui.model.selection import OneVariable
from relentgui.model.units import UnitText

_WORKING = (
    Formula(
        r"f_j = w_j\,e^{-E_j/T} / Z, \qquad Z = \sum_k w_k\,e^{-E_k/T}",
        "Of all distributions with its mean energy, this has the greatest entropy. w counts the states.",
    ),
    Formula(r"F = E - \tonats T\,H = -T \ln Z", "It also has the least free energy: T weighs entropy against energy."),
)


class Options(OptionSet, prefix="boltzmann"):
    """The temperature, and the levels of the system."""

    temperature = RealOption[float](
        "Temperature",
        1.0,
        0,
        1e100,
        slider=(0.02, 50),
        logarithmic=True,
        help="In the unit of the energies. At 0 only the ground states are left.",
        term="temperature",
    )
    energies = Suggested(
        "Energies",
        suggest=lambda available: "x" if available.dataset else "0, 1, 2, 3, 4",
        help=f"One number a level. With a table, any of: {SPELLINGS}.",
    )
    states = TextOption("States a level", help="How many states share each energy. Blank means one each.")


@dataclass(frozen=True, eq=False)
class Levels:
    """The energy levels of a system, and how many states each has. `variable` is None without a table."""

    variable: str | None
    labels: tuple[str, ...]
    energies: Floats
    states: Floats

    @property
    def heights(self) -> Floats:
        """The energy above the ground of each level that has states."""
        energies = self.energies[self.states > 0]
        return energies - energies.min()


@dataclass(frozen=True, eq=False, kw_only=True)
class BoltzmannResult:
    """A system at `temperature`, and its `curve` of equilibria at `curve_temperatures`.

    `hottest` and `most_entropy` are the distribution and the entropy at an infinite temperature.
    """

    levels: Levels
    temperature: float
    equilibrium: Equilibrium
    ground_share: float
    hottest: Floats
    most_entropy: float
    data: Floats | None
    data_temperature: float | None
    curve_temperatures: Floats
    curve: tuple[Equilibrium, ...]


def compute(table: Table | None, options: Options, context: Context) -> BoltzmannResult:
    """The equilibrium at the chosen temperature, and the temperature that fits the table, if there is one."""
    levels = _levels(table, options)
    energies = levels.energies
    states = levels.states
    current = equilibrium(energies, states, options.temperature)
    is_ground = energies == energies[states > 0].min()
    data = table.counts / table.total if table and table.total else None
    temperatures = _curve_temperatures(levels.heights, options.temperature)
    return BoltzmannResult(
        levels=levels,
        temperature=options.temperature,
        equilibrium=current,
        ground_share=float(current.distribution[is_ground].sum()),
        hottest=states / states.sum(),
        most_entropy=math.log(states.sum()),
        data=data,
        data_temperature=None if data is None else fit_temperature(energies, states, data, context.progress),
        curve_temperatures=temperatures,
        curve=tuple(equilibrium(energies, states, temperature) for temperature in temperatures.tolist()),
    )


def _levels(table: Table | None, options: Options) -> Levels:
    labels = table.cell_labels if table else numbered(len(split_list(options.energies)))
    with refusals_beside("energies"):
        if table is None and not (0 < len(labels) <= MOST_CATEGORIES and is_list(options.energies)):
            raise Refusal(f"Type one energy a level, such as 0, 1, 2, for up to {MOST_CATEGORIES:,} levels.")
        energies = feature_values(options.energies, labels)
    with refusals_beside("states"):
        states = feature_values(options.states, labels) if options.states.strip() else np.ones(len(labels))
        if table:
            states = np.where(table.included, states, 0.0)
        if (states < 0).any() or not states.any():
            raise Refusal("A number of states cannot be negative, and at least one must be above 0.")
    return Levels(table.axes[0].name if table else None, labels, energies, states)


def _curve_temperatures(heights: Floats, temperature: float) -> Floats:
    """From frozen to fluid. The range holds still while the slider moves."""
    low = 0.02
    high = 50.0
    if heights.any():
        low = float(heights[heights > 0].min()) / 50
        high = float(heights.max()) * 12.5
    if temperature:
        low = min(low, temperature)
    low = max(low, 1e-200)
    return np.geomspace(low, max(high, temperature, 2 * low), 120)


def present(result: BoltzmannResult) -> Report:
    """The report of an equilibrium."""
    entropy = nats(result.equilibrium.entropy)
    sentence = (
        f"At temperature {format_number(result.temperature)} the lowest energy holds "
        f"{format_number(result.ground_share, Unit.SHARE)} of the probability, and the entropy is ",
        entropy,
        " of a possible ",
        nats(result.most_entropy),
        ".",
    )
    blocks: tuple[Block, ...] = (
        Verdict(sentence, ("H = ", entropy)),
        _figures(result),
        _shares_plot(result),
        *_curve_plots(result),
        _grid(result),
        working_section(_WORKING),
    )
    values = asdict(result.equilibrium)
    if result.data_temperature is not None:
        values["data_temperature"] = result.data_temperature
    return Report(blocks, values)


def _figures(result: BoltzmannResult) -> Values:
    current = result.equilibrium
    figures = [
        Value("Entropy H", nats(current.entropy), "Of the states. It rises with the temperature.", term="entropy"),
        Value("Mean energy E", Number(current.mean_energy)),
        Value(
            "Free energy F",
            Number(current.free_energy),
            UnitText("E − TH. No distribution has less.", "E − ln 2 × TH. No distribution has less."),
            term="free_energy",
        ),
        Value("Heat capacity", Number(current.heat_capacity), "The slope of E against T.", term="heat_capacity"),
        Value("β = 1/T", Number(1 / result.temperature if result.temperature else math.inf), term="temperature"),
    ]
    if result.data_temperature is not None:
        meaning = "Its mean energy is the data’s: the best fit."
        figures.insert(0, Value("T of the data", Number(result.data_temperature), meaning))
    return Values(tuple(figures))


def _shares_plot(result: BoltzmannResult) -> Plot:
    levels = result.levels
    if levels.variable is None:
        axis = "Energy"
        labels = tuple(map(format_number, levels.energies))
    else:
        axis = levels.variable
        labels = levels.labels
    return side_by_side(
        "Share of each level",
        axis,
        labels,
        fit=result.equilibrium.distribution,
        fit_label="At T",
        model=result.hottest,
        model_label="Infinitely hot",
        data=result.data,
    )


def _curve_plots(result: BoltzmannResult) -> list[Plot]:
    temperatures = result.curve_temperatures
    entropies = np.array([point.entropy for point in result.curve])
    means = np.array([point.mean_energy for point in result.curve])
    free = np.array([point.free_energy for point in result.curve])
    # F falls without end as T grows, and would flatten E.
    lowest = min(means[0] - 1.5 * result.levels.heights.max(), np.interp(result.temperature, temperatures, free))
    free = np.where(free >= lowest, free, np.nan)
    across = Scale("Temperature", logarithmic=True)
    current = Rule(x=max(result.temperature, float(temperatures[0])), ink=Ink.MUTED, label="T")
    entropy_marks = (Line(temperatures, entropies, ink=Ink.FIT), current)
    energy_marks = (
        Line(temperatures, means, label="Mean energy"),
        Line(temperatures, free, "dashed", ink=Ink.RIVAL, label="Free energy"),
        current,
    )
    return [
        Plot("Entropy against temperature", across, Scale("H", information=True), entropy_marks),
        Plot("Energy against temperature", across, Scale("Energy"), energy_marks),
    ]


def _grid(result: BoltzmannResult) -> Grid:
    levels = result.levels
    columns = [
        Column("Level" if levels.variable is None else levels.variable, levels.labels),
        Column("Energy", levels.energies),
        Column("States", levels.states, Unit.COUNT),
        Column("Probability", result.equilibrium.distribution),
    ]
    if result.data is not None:
        columns.append(Column("Data", result.data, term="data"))
    return Grid("Levels", tuple(columns))


ANALYSIS = Analysis(
    title="Boltzmann distribution",
    summary="How does temperature trade energy against entropy?",
    options=Options,
    compute=compute,
    present=present,
    takes=Table,
    selection=OneVariable,
    relevance_to_cases=Relevance.LOW,
    requirement=one_way_requirement,
    standalone=True,
    quick=False,
)
