"""A small Ising lattice that moves on screen, at a temperature on a slider."""

import time
from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.maximum_entropy import ising_lattice
from relentgui.maths.maximum_entropy.ising_lattice import CRITICAL_TEMPERATURE
from relentgui.model.analysis import Analysis, Context
from relentgui.model.numbers import Number, Unit, nats
from relentgui.model.options import Choice, IntegerOption, OptionSet, RealOption, seed_option
from relentgui.model.report.blocks import Block, Formula, Note, Report, Value, Values, Verdict, working_section
from relentgui.model.report.palette import Ink
from relentgui.model.report.paper import with_hint
from relentgui.model.report.plots import Heat, Line, Plot, Points, Rule, Scale, Shading
from relentgui.model.units import follow_unit

_SIDE = 64
_SETTLING = 100
_SWEEPS_A_FRAME = 2
_SECONDS_A_FRAME = 0.1
_NAPS = 8

_TEMPERATURES = np.sort(np.append(np.linspace(0.5, 5, 90), CRITICAL_TEMPERATURE - np.geomspace(1e-14, 0.1, 40)))
_WORKING = working_section(
    (
        Formula(
            r"p(s) \propto \exp ( \frac{1}{T} \sum_{i \sim j} s_i s_j ), \qquad s_i = \pm 1",
            "The law of most entropy for a given agreement between neighbours. The lecture’s λ is 2/T.",
        ),
        Formula(
            r"P(s_i = +1 \mid \mathrm{neighbours}) = \frac{1}{2} (1 + \tanh ( \frac{1}{T} \sum_{j \sim i} s_j ))",
            f"A sweep draws each of the {_SIDE} × {_SIDE} spins anew. Opposite edges are joined.",
        ),
        Formula(
            r"|m| = (1 - \sinh^{-4}(2/T))^{1/8}, \qquad T < T_c = 2 / \ln (1 + \sqrt{2})",
            "The exact magnetisation of an infinite lattice. A small one blurs the transition.",
        ),
    ),
)


class Options(OptionSet, prefix="ising-lattice"):
    """The temperature of the lattice, its start, and how long it runs."""

    temperature = RealOption[float](
        "Temperature",
        2.4,
        0.1,
        100,
        slider=(1, 5),
        help="Neighbours agree more when it is low. 2.269 is critical.",
        term="temperature",
    )
    start = Choice(
        "Start",
        {"settled": "Settled", "random": "From disorder", "aligned": "All aligned"},
        help="From disorder at a low temperature, domains grow and swallow each other.",
    )
    sweeps = IntegerOption[int]("Sweeps", 400, 1, 20_000, help="How long it runs. The window shows 20 sweeps a second.")
    seed = seed_option()


@dataclass(frozen=True, eq=False, kw_only=True)
class LatticeResult:
    """The lattice after some `sweeps`. `agreement` is the share of neighbours that agree.

    `entropy` is that of a spin of an infinite lattice, and `exact_curve` its |m| at each of the plotted temperatures.
    """

    temperature: float
    spins: Ints
    sweeps: int
    is_finished: bool
    magnetisation: float
    agreement: float
    entropy: float
    exact_curve: Floats


def compute(dataset: None, options: Options, context: Context) -> LatticeResult:
    """The lattice after all its sweeps. While it is watched, each frame on the way is previewed."""
    rng = np.random.default_rng(options.seed)
    temperature = options.temperature
    entropy = ising_lattice.exact_entropy(temperature)
    exact_curve = ising_lattice.exact_magnetisation(_TEMPERATURES)

    def frame(spins: Ints, sweeps: int) -> LatticeResult:
        return LatticeResult(
            temperature=temperature,
            spins=spins,
            sweeps=sweeps,
            is_finished=sweeps == options.sweeps,
            magnetisation=float(spins.mean()),
            agreement=(1 + ising_lattice.neighbour_moment(spins)) / 2,
            entropy=entropy,
            exact_curve=exact_curve,
        )

    spins = _starting_spins(options, rng, context)
    for done in range(options.sweeps):
        context.progress(done / options.sweeps)
        if context.is_watched and done % _SWEEPS_A_FRAME == 0:
            context.preview(frame(spins, done))
            # Short naps, so that a move of the slider frees this worker at once.
            for _ in range(_NAPS):
                time.sleep(_SECONDS_A_FRAME / _NAPS)
                context.progress(done / options.sweeps)
        spins = ising_lattice.sweep(spins, temperature, rng)
    return frame(spins, options.sweeps)


def _starting_spins(options: Options, rng: np.random.Generator, context: Context) -> Ints:
    spins: Ints = np.ones((_SIDE, _SIDE), dtype=np.int8)
    if options.start == "random":
        return rng.choice(np.array([-1, 1], dtype=np.int8), spins.shape)
    if options.start == "settled":
        # Every temperature uses the same random numbers, so the picture changes smoothly under the slider.
        for _ in range(_SETTLING):
            context.progress(0.0)
            spins = ising_lattice.sweep(spins, options.temperature, rng)
    return spins


def present(result: LatticeResult) -> Report:
    """The report of one frame."""
    figures = (
        Value("Sweep", Number(result.sweeps, Unit.COUNT)),
        Value(
            "Magnetisation",
            f"{result.magnetisation:+.2f}".replace("-", "−"),
            "The mean spin, from −1 to +1.",
            term="magnetisation",
        ),
        Value("Neighbours that agree", Number(result.agreement, Unit.SHARE)),
        Value(
            "Entropy a spin",
            nats(result.entropy),
            follow_unit("Exact, for an infinite lattice in equilibrium. At most ln 2."),
        ),
    )
    blocks: list[Block] = [_verdict(result.temperature), Values(figures), *_plots(result)]
    if result.is_finished:
        text = with_hint(
            f"It has stopped after {result.sweeps:,} sweeps.",
            "Change the temperature or the sweeps to set it going again.",
        )
        blocks.append(Note(text, is_scope=True))
    values = {
        "magnetisation": result.magnetisation,
        "agreement": result.agreement,
        "entropy": result.entropy,
        "sweeps": result.sweeps,
    }
    return Report((*blocks, _WORKING), values)


def _verdict(temperature: float) -> Verdict:
    if abs(temperature - CRITICAL_TEMPERATURE) < 0.15:
        sentence = f"At temperature {temperature:g}, near the critical 2.269, patches of every size come and go."
        return Verdict(sentence, "Near the critical point")
    if temperature < CRITICAL_TEMPERATURE:
        return Verdict(f"At temperature {temperature:g}, below the critical 2.269, one direction takes over.", "Order")
    return Verdict(f"At temperature {temperature:g}, above the critical 2.269, neither direction prevails.", "Disorder")


def _plots(result: LatticeResult) -> list[Plot]:
    side = Scale(limits=(0, _SIDE), hidden=True)
    picture = Heat(result.spins.astype(float), Shading(-1, 1, diverging=True), 0, _SIDE, 0, _SIDE)
    curve = (
        Rule(x=CRITICAL_TEMPERATURE, dash="dotted", ink=Ink.MUTED),
        Line(_TEMPERATURES, result.exact_curve, ink=Ink.MODEL, label="Infinite lattice"),
        Points(np.array([result.temperature]), np.array([abs(result.magnetisation)]), size=12.0, label="This one"),
    )
    return [
        Plot("Spins: green is +1, purple is −1", side, side, (picture,), isometric=True, tall=True),
        Plot("Magnetisation", Scale("Temperature"), Scale("|m|", limits=(-0.04, 1.04)), curve, tall=True),
    ]


ANALYSIS = Analysis(
    title="Ising lattice",
    summary="Watch spins that favour their neighbours find order as they cool.",
    options=Options,
    compute=compute,
    present=present,
    takes=None,
    quick=False,
)
