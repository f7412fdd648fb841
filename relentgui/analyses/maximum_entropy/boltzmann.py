"""Statistical mechanics: the Boltzmann-Gibbs distribution at a temperature (Bavaud 2009, section 4.3.2)."""

import math

import numpy as np

from relentgui.analyses.maximum_entropy.distribution_plots import blaming, side_by_side
from relentgui.analyses.maximum_entropy.maxent import MOST_CATEGORIES
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, Progress
from relentgui.maths.maximum_entropy.boltzmann import Equilibrium, equilibrium
from relentgui.maths.maximum_entropy.projection import Infeasible, project
from relentgui.model.analysis import Analysis, Context, unsplit
from relentgui.model.data.datasets import Table
from relentgui.model.number_parsing import split_list
from relentgui.model.numbers import Number, Unit, format_number, nats
from relentgui.model.options import OptionSet, RealOption, TextOption
from relentgui.model.options.features import SPELLINGS, Suggested, feature_values, is_list, numbered
from relentgui.model.report.blocks import Column, Formula, Grid, Report, Section, Value, Values, Verdict
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Line, Plot, Rule, Scale


class Options(OptionSet, prefix="boltzmann"):
    temperature = RealOption[float](
        "Temperature",
        1.0,
        0,
        1e100,
        slider=(0.02, 50),
        logarithmic=True,
        help="In the unit of the energies. At 0 only the ground states are left.",
    )
    energies = Suggested(
        "Energies",
        suggest=lambda available: "x" if available.dataset else "0, 1, 2, 3, 4",
        help=f"One number a level. With a table, any of: {SPELLINGS}.",
    )
    states = TextOption("States a level", help="How many states share each energy. Blank means one each.")


def needs(table: Table) -> str | None:
    fits = len(table.axes) == 1 and table.values.size <= MOST_CATEGORIES
    return None if fits else f"a one-way table of at most {MOST_CATEGORIES:,} categories"


def _levels(table: Table | None, options: Options) -> tuple[tuple[str, ...], Floats, Floats]:
    labels = table.cell_labels if table else numbered(len(split_list(options.energies)))
    with blaming("energies"):
        if table is None and not (0 < len(labels) <= MOST_CATEGORIES and is_list(options.energies)):
            raise Refusal(f"Type one energy a level, such as 0, 1, 2, for up to {MOST_CATEGORIES:,} levels.")
        energies = feature_values(options.energies, labels)
    with blaming("states"):
        states = feature_values(options.states, labels) if options.states.strip() else np.ones(len(labels))
        states = np.where(table.included, states, 0.0) if table else states
        if (states < 0).any() or not states.any():
            raise Refusal("A number of states cannot be negative, and at least one must be above 0.")
    return labels, energies, states


def _own_temperature(energies: Floats, states: Floats, data: Floats, progress: Progress) -> float | None:
    """The T whose mean energy is the data's. It is negative when they lean to the high levels."""
    try:
        theta = float(project(states, energies, energies @ data, progress=progress).theta[0])
    except Infeasible:
        return None
    return -1 / theta + 0.0 if theta else math.inf


def run(table: Table | None, options: Options, context: Context) -> Report:
    labels, energies, states = _levels(table, options)
    temperature = options.temperature
    found = equilibrium(energies, states, temperature)
    f, data = found.distribution, table.counts / table.total if table and table.total else None
    ground = float(f[energies == energies[states > 0].min()].sum())
    figures = [
        Value("Entropy H", nats(found.entropy), "Of the states. It rises with the temperature."),
        Value("Mean energy E", Number(found.mean_energy)),
        Value("Free energy F", Number(found.free_energy), "E − TH, with H in nats. No distribution has less."),
        Value("Heat capacity", Number(found.heat_capacity), "The slope of E against T."),
        Value("β = 1/T", Number(1 / temperature if temperature else math.inf)),
    ]
    values = dict(vars(found))
    columns = [Column(table.axes[0].name if table else "Level", labels), Column("Energy", energies)]
    columns += [Column("States", states, Unit.COUNT), Column("Probability", f)]
    if data is not None:
        columns.append(Column("Data", data))
        if (own := _own_temperature(energies, states, data, context.progress)) is not None:
            figures.append(Value("T of the data", Number(own), "Its mean energy is the data’s: the best fit."))
            values["data_temperature"] = own
    names = labels if table else tuple(map(format_number, energies))
    hot = "Infinitely hot", states / states.sum()
    sentence = (
        f"At temperature {format_number(temperature)} the lowest energy holds {format_number(ground, Unit.SHARE)} of"
        " the probability, and the entropy is ",
        nats(found.entropy),
        " of a possible ",
        nats(math.log(states.sum())),
        ".",
    )
    working = (
        Formula(
            r"f_j = w_j\,e^{-E_j/T} / Z, \qquad Z = \sum_k w_k\,e^{-E_k/T}",
            "Of all distributions with its mean energy, this has the greatest entropy (22). w counts the states.",
        ),
        Formula(r"F = E - T\,H = -T \ln Z", "It also has the least free energy: T weighs entropy against energy."),
    )
    blocks = (
        Verdict(sentence, ("H = ", nats(found.entropy))),
        Values(tuple(figures)),
        side_by_side("Share of each level", columns[0].heading if table else "Energy", names, ("At T", f), hot, data),
        *_curves(energies, states, temperature),
        Grid("Levels", tuple(columns)),
        Section("Show the working", working),
    )
    return Report(blocks, values)


def _curves(energies: Floats, states: Floats, temperature: float) -> tuple[Plot, Plot]:
    """From frozen to fluid. The range holds still while the slider moves."""
    heights = energies[states > 0] - energies[states > 0].min()
    low, high = (heights[heights > 0].min() / 50, heights.max() * 12.5) if heights.any() else (0.02, 50.0)
    low = max(min(low, temperature or low), 1e-200)
    steps = np.geomspace(low, max(high, temperature, 2 * low), 120)
    found: list[Equilibrium] = [equilibrium(energies, states, float(step)) for step in steps]
    entropies, means, free = np.array([(e.entropy, e.mean_energy, e.free_energy) for e in found]).T
    scale, here = Scale("Temperature", logarithmic=True), Rule(x=max(temperature, float(low)), ink=Ink.MUTED, label="T")
    # F falls without end as T grows, and would flatten E.
    free = np.where(free >= min(means[0] - 1.5 * heights.max(), np.interp(temperature, steps, free)), free, np.nan)
    lines = Line(steps, means, label="Mean energy"), Line(steps, free, "dashed", ink=Ink.RIVAL, label="Free energy")
    order = Line(steps, entropies, ink=Ink.FIT)
    return (
        Plot("Entropy against temperature", scale, Scale("H", information=True), (order, here)),
        Plot("Energy against temperature", scale, Scale("Energy"), (*lines, here)),
    )


ANALYSIS = Analysis(
    title="Boltzmann distribution",
    summary="How does temperature trade energy against entropy?",
    options=Options,
    compute=run,
    present=unsplit,
    takes=Table,
    requirement=needs,
    standalone=True,
    quick=False,
)
