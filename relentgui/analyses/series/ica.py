"""Independent components beside principal components (section 5.2), and two mixed signals to turn by hand."""

import functools
import math
from dataclasses import dataclass, replace

import numpy as np

from relentgui.analyses.series.ica_report import Separation, TurnedSignals, present
from relentgui.analyses.series.numeric import FROM_DATA, columns_option, complete_rows, is_from_data, source_option
from relentgui.analyses.series.sharing import find_sharing
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, subprogress
from relentgui.maths.series import dependence, ica
from relentgui.model.analysis import Analysis, Context
from relentgui.model.data.datasets import Series
from relentgui.model.options import OptionSet, RealOption, seed_option
from relentgui.model.selection import SeveralNumbers

_MOST_COLUMNS = 20
_LEAST_ROWS = 20
_LEAST_DISTINCT = 10
_SIGNAL_LENGTH = 1000
_MIXING = math.radians(-35)
_ANGLES = np.arange(91.0)


class Options(OptionSet, prefix="ica"):
    """The columns to separate, or the angle by which to turn two made-up signals."""

    source = source_option("signals", "Two signals, by hand")
    angle = RealOption[float](
        "Rotation",
        0.0,
        -360,
        360,
        slider=(0, 100),
        help="The angle in degrees by which to turn the two mixtures.",
        when={"source": ("signals",)},
    )
    columns = columns_option()
    seed = replace(seed_option(), when=FROM_DATA)


def _requirement(series: Series) -> str | None:
    return None if len(series.columns) > 1 else "two or more numeric columns"


def compute(series: Series | None, options: Options, context: Context) -> Separation | TurnedSignals:
    """The components of the chosen columns, or the two signals at the chosen angle."""
    if series is None or options.source == "signals":
        return _turn_signals(options.angle)
    sample = complete_rows(series, options.columns, least=2, most=_MOST_COLUMNS)
    count, size = sample.rows.shape
    least = max(_LEAST_ROWS, 3 * size)
    if count < least:
        raise Refusal(f"Estimating the entropies of {size} columns needs at least {least} rows, and there are {count}.")
    deviations = np.sqrt(np.diag(sample.covariance))
    standard = np.ascontiguousarray(((sample.rows - sample.means) / deviations).T)
    test_context = replace(context, progress=subprogress(context.progress, 0, 3))
    sharing = find_sharing(sample, series.time_unit, dependence.shape_test, options.seed, test_context)
    rng = np.random.default_rng(options.seed)
    components = ica.separate(standard, rng, subprogress(context.progress, 1, 3), is_dependent=sharing.is_found)
    removal = ica.removal(sharing.draws.rows.T, context.level, rng, subprogress(context.progress, 2, 3))
    if components.are_columns:
        removal = replace(removal, estimate=removal.estimate.reaching_zero())
    fewest_distinct = min(len(np.unique(values[: ica.MOST_ROWS])) for values in standard)
    return Separation(
        series=series,
        sample=sample,
        deviations=deviations,
        components=components,
        sharing=sharing,
        removal=removal,
        standard=standard,
        principal=components.principal @ standard,
        independent=components.unmixing @ standard,
        has_coarse_column=fewest_distinct < _LEAST_DISTINCT,
    )


@dataclass(frozen=True, eq=False)
class _Mixtures:
    """Two mixtures of a sine and a sawtooth, with their mutual information at each of `_ANGLES`."""

    signals: Floats
    joint_entropy: float
    information_by_angle: Floats


@functools.cache
def _mixtures() -> _Mixtures:
    time = np.arange(_SIGNAL_LENGTH)
    sources = ica.standardised(np.stack([np.sin(time / 9.1), time / 35.38 % 1]))
    signals = ica.rotation(_MIXING) @ sources
    joint_entropy = float(ica.entropies(sources).sum())
    information = ica.entropy_by_angle(signals, np.radians(_ANGLES)) - joint_entropy
    return _Mixtures(signals, joint_entropy, np.maximum(0.0, information))


def _turn_signals(angle: float) -> TurnedSignals:
    mixtures = _mixtures()
    turned = ica.rotation(math.radians(angle)) @ mixtures.signals
    best_angle = float(_ANGLES[mixtures.information_by_angle.argmin()])
    # A quarter turn only exchanges the two signals.
    degrees_off = abs((angle - best_angle + 45) % 90 - 45)
    return TurnedSignals(
        angle=angle,
        signals=turned,
        information=max(0.0, float(ica.entropies(turned).sum()) - mixtures.joint_entropy),
        correlation=float(np.mean(turned[0] * turned[1])),
        best_angle=best_angle,
        are_apart=degrees_off <= 1,
        angles=_ANGLES,
        information_by_angle=mixtures.information_by_angle,
    )


ANALYSIS = Analysis(
    title="Independent components",
    summary="Which mixtures of the variables share the least information?",
    options=Options,
    compute=compute,
    present=present,
    takes=Series,
    selection=SeveralNumbers,
    uses_data=is_from_data,
    requirement=_requirement,
    standalone=True,
    quick=False,
    examples=("mixed-signals",),
)
