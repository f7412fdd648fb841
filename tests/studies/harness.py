"""One study for all: how often each analysis finds what is not there, finds what is, and covers the truth.

To add an analysis, say `markov-order`:

1. Write `entries/markov_order.py`, with a docstring and a list `ENTRIES`. An entry is a `Null`, an `Effect` or a
   `Coverage`. It has a name, which is its row in the manual, and a trial: a function of an `rng` that makes data,
   runs the analysis with its defaults, and answers True or False from the named values.

       def has_memory(rng, stickiness):
           return run("markov-order", sticky_chain(rng, stickiness))["order"] > 0

       ENTRIES = [
           Null("Coin tosses", partial(has_memory, stickiness=0.5)),
           Effect("A sticky chain", partial(has_memory, stickiness=0.7)),
       ]

   Give it the nulls that users meet, a real effect, and the coverage of each interval. An analysis that names no
   finding has, in place of `ENTRIES`, a sentence `NO_FINDING` that says why.
2. Run `python -m tests.studies markov-order --record`, which writes `results/markov-order.json`. `--only WORD` picks
   entries, and `--scale` multiplies their trials. The first trials stay the same, so more of them only cut the noise.
3. `python -m tests.studies --manual` rewrites the table of docs/test-size.md from all the results.

To save time, `Sampling.draws` gives 99 during a trial: (1 + hits)/(1 + draws) keeps its size with any number of draws.
An entry cuts other simulations with `constants={"relentgui.maths.x.MOST_DRAWS": 99}`, or asks for more with `draws`.
"""

import importlib
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import Any, ClassVar
from unittest import mock

import numpy as np

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.maths.significance.calibration import Sampling
from relentgui.model.options import AvailableData
from relentgui.model.request import Request

FOLDER = Path(__file__).parent
MOST_FALSE_FINDINGS = 0.07
LEAST_COVERAGE = 0.90


@dataclass(frozen=True)
class Entry:
    """A situation, and a trial of it. `draws` is that of each Monte Carlo test, or None for as many as users get."""

    kind: ClassVar[str]
    fewest_trials: ClassVar[int] = 100

    name: str
    trial: Callable[[np.random.Generator], bool]
    _: KW_ONLY
    trials: int = 400
    draws: int | None = 99
    constants: Mapping[str, Any] = field(default_factory=dict)

    def is_met_by(self, share: float) -> bool:
        """Whether this share of True answers meets the target."""
        raise NotImplementedError


@dataclass(frozen=True)
class Null(Entry):
    """There is nothing to find. The trial says whether something was found, at the 5% level."""

    kind = "null"

    def is_met_by(self, share: float) -> bool:
        return share <= MOST_FALSE_FINDINGS


@dataclass(frozen=True, kw_only=True)
class Effect(Entry):
    """There is something to find. The trial says whether it was found. A trial on fixed, real data is run once."""

    kind = "effect"
    fewest_trials = 1

    trials: int = 100
    least_power: float = 0.5

    def is_met_by(self, share: float) -> bool:
        return share >= self.least_power


@dataclass(frozen=True)
class Coverage(Entry):
    """The trial says whether a 95% interval held the true value."""

    kind = "coverage"

    def is_met_by(self, share: float) -> bool:
        return share >= LEAST_COVERAGE


def run(analysis: str, dataset, others=None, **stored) -> Mapping[str, Any]:
    """The named values of an analysis. `stored` states the question, such as the model, and tunes nothing."""
    return Request(CATALOGUE[analysis], AvailableData(dataset, others or {}), stored).run().values


def covers(values: Mapping[str, Any], name: str, truth: float) -> bool:
    """Whether the truth lies between the named values NAME_lower and NAME_upper."""
    return bool(values[f"{name}_lower"] <= truth <= values[f"{name}_upper"])


def studied() -> list[str]:
    """The analyses that have a module of entries, in the order of the catalogue."""
    modules = {path.stem.replace("_", "-") for path in (FOLDER / "entries").glob("*.py")}
    return [name for name in CATALOGUE if name in modules] + sorted(modules - set(CATALOGUE))


def entries_of(analysis: str) -> list[Entry]:
    """The entries of an analysis, which are none if it names no finding."""
    return list(getattr(_module_of(analysis), "ENTRIES", []))


def reason_for_no_finding(analysis: str) -> str:
    """Why the analysis needs no null, or nothing if it needs one."""
    return getattr(_module_of(analysis), "NO_FINDING", "")


def _module_of(analysis: str):
    return importlib.import_module(f"tests.studies.entries.{analysis.replace('-', '_')}")


@contextmanager
def _with_few_draws(entry: Entry) -> Iterator[None]:
    with ExitStack() as patches:
        if entry.draws is not None:
            for method in ("draws", "draws_if_close"):
                patches.enter_context(mock.patch.object(Sampling, method, lambda *_, **__: entry.draws))
        for name, value in entry.constants.items():
            patches.enter_context(mock.patch(name, value))
        yield


def count_hits(entry: Entry, trials: int) -> int:
    """How many trials answer True. Each has its own seed, which comes from the entry's name."""
    seed = zlib.crc32(entry.name.encode())
    hits = 0
    with _with_few_draws(entry):
        for index in range(trials):
            answer = entry.trial(np.random.default_rng([seed, index]))
            if not isinstance(answer, bool | np.bool_):
                raise TypeError(f"A trial of “{entry.name}” answered {answer!r}, not True or False.")
            hits += int(answer)
    return hits
