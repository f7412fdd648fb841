"""How often each default test rejects a true model at the 5% level, beside the plain chi-square test.

    python -m tests.studies.table_sizes [--scale S] [WORD...]

It prints the table of docs/test-size.md. Words pick the rows whose names hold them, and S multiplies the samples.
"""

import argparse
import time
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from relentgui.maths.arrays import Bools, Floats, no_progress
from relentgui.maths.distributions import count_families, goodness_of_fit
from relentgui.maths.distributions.count_families import Family
from relentgui.maths.flows import square_tests
from relentgui.maths.significance.calibration import Sampling, SignificanceTest, by_chi_square
from relentgui.maths.tables import independence, loglinear, loglinear_tests
from relentgui.maths.tables.hierarchy import Model, of_order

LEVEL = 0.05
MOST_SIZE = 0.07

_SAMPLES = 4_000
_MOST_N = 100_000


class FewDraws(Sampling):
    """(1 + hits)/(1 + draws) has the same size with 99 draws as with 9,999, so the time goes to more samples."""

    def draws(self, cost: float, most: int = 9_999) -> int:
        return 99


@dataclass(frozen=True)
class Case:
    """Samples are drawn from `truth`, which the model under test holds. `sparse` is the smallest n tried."""

    test: str
    table: str
    truth: Floats
    sparse: int
    procedure: Callable[[Floats], SignificanceTest]

    def draw(self, n: int, rng: np.random.Generator) -> SignificanceTest:
        counts = rng.multinomial(n, self.truth.ravel() / self.truth.sum())
        return self.procedure(counts.reshape(self.truth.shape).astype(float))

    def dense(self, rng: np.random.Generator) -> int:
        """The first n at which chi-square decides nine samples in ten, which is where it errs most."""
        n = self.sparse
        while n < _MOST_N:
            found = (self.draw(n, rng).without_draws() for _ in range(20))
            if sum(each is not None and each.method == "chi-square" for each in found) >= 18:
                break
            n = int(float(f"{1.3 * n:.2g}"))
        return min(n, _MOST_N)


def _square(model: str, within: str | None, counts: Floats) -> SignificanceTest:
    included = np.ones(counts.shape, dtype=bool)
    larger = (within, square_tests.FITS[within](counts, included, no_progress)) if within else None
    return square_tests.procedure(
        counts, included, model, square_tests.FITS[model](counts, included, no_progress), larger
    )


def _loglinear(model: Model, within: Model | None, included: Bools, counts: Floats) -> SignificanceTest:
    larger = (within, loglinear.fit(counts, within, included)) if within else None
    return loglinear_tests.procedure(counts, model, loglinear.fit(counts, model, included), included, larger)


def _family(family: Family, counts: Floats) -> SignificanceTest:
    """A Poisson sample is listed up to its largest value, as a user would list it."""
    return count_families.procedure(counts if family.trials else np.trim_zeros(counts, "b"), family)


def cases() -> Iterator[Case]:
    rng = np.random.default_rng(2009)

    def uneven(*shape: int) -> Floats:
        return np.exp(rng.normal(0, 0.5, shape))

    model = uneven(12)
    one_way = partial(goodness_of_fit.procedure, model=model / model.sum())
    coin = partial(goodness_of_fit.procedure, model=np.full(2, 0.5))
    yield Case("Goodness of fit", "2", np.ones(2), 20, coin)
    yield Case("Goodness of fit", "12", model, 24, one_way)
    for name, family, mean in (("Binomial", Family(6), 2.4), ("Poisson", Family(), 1.5)):
        truth = family.probabilities(7 if family.trials else 20, np.array([mean]))[:, 0]
        yield Case(name, "7" if family.trials else "open", truth, 30, partial(_family, family))
    for size, n in ((2, 30), (5, 50), (12, 150), (27, 1500)):
        yield Case("Independence", f"{size} × {size}", uneven(size, 1) * uneven(1, size), n, independence.procedure)

    distance = uneven(6, 6)
    turning = np.roll(np.eye(6), 1, axis=1)
    symmetric = distance * distance.T
    effects = uneven(6, 1) * uneven(1, 6)
    band = np.abs(np.subtract.outer(range(6), range(6))) <= 2
    for name, model_name, within, truth in (
        ("Symmetry", "symmetry", None, symmetric),
        ("Quasi-symmetry", "quasi-symmetry", None, symmetric * effects),
        ("Quasi-symmetry, banded", "quasi-symmetry", None, symmetric * effects * band),
        ("Marginal homogeneity", "marginal-homogeneity", None, symmetric + 2 * turning),
        ("Quasi-independence", "quasi-independence", None, effects + 2 * np.eye(6)),
        ("Symmetry within quasi-symmetry", "symmetry", "quasi-symmetry", symmetric),
        ("Symmetry within marginal homogeneity", "symmetry", "marginal-homogeneity", symmetric),
        ("Quasi-independence within quasi-symmetry", "quasi-independence", "quasi-symmetry", effects),
    ):
        yield Case(name, "6 × 6", truth, 70, partial(_square, model_name, within))

    chain = ((0, 1), (1, 2))
    pairs = of_order(3, 2)
    conditional = uneven(4, 3, 1) * uneven(1, 3, 4)
    for name, terms, larger, truth in (
        ("Conditional independence", chain, None, conditional),
        ("No three-way interaction", pairs, None, conditional * uneven(4, 1, 4)),
        ("Conditional independence within no three-way", chain, pairs, conditional),
    ):
        yield Case(name, "4 × 3 × 4", truth, 120, partial(_loglinear, terms, larger, truth > 0))
    ring = np.eye(6) + turning
    yield Case(
        "Independence on a ring of 12 cells", "6 × 6", ring, 24, partial(_loglinear, of_order(2, 1), None, ring > 0)
    )


def study(case: Case, n: int, samples: int, rng: np.random.Generator) -> tuple[float, float, str]:
    """The shares rejected by the default test and by chi-square, and the method that decided most often."""
    default = 0
    plain = 0
    methods = Counter[str]()
    for _ in range(samples):
        procedure = case.draw(n, rng)
        found = procedure.calibrate(FewDraws(rng, level=LEVEL))
        default += found.rejects(LEVEL)
        plain += by_chi_square(procedure.statistic).rejects(LEVEL)
        methods[found.method] += 1
    return default / samples, plain / samples, methods.most_common(1)[0][0]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--scale", type=float, default=1.0)
    given = parser.parse_args()
    largest = 0.0
    print("| Test | Cells | n | Samples | Mostly by | Default | Chi-square alone |\n|---|---|--:|--:|---|--:|--:|")
    for case in cases():
        if given.words and not any(word.lower() in case.test.lower() for word in given.words):
            continue
        rng = np.random.default_rng(zlib.crc32(f"{case.test} {case.table}".encode()))
        for n, share in ((case.dense(rng), 1.0), (case.sparse, 0.5)):
            samples = max(1, round(_SAMPLES * share * given.scale))
            default, plain, method = study(case, n, samples, rng)
            largest = max(largest, default)
            row = case.test, case.table, f"{n:,}", f"{samples:,}", method, f"{default:.1%}", f"{plain:.1%}"
            print(f"| {' | '.join(row)} |", flush=True)
    print(f"\nThe largest is {largest:.1%}. This took {time.process_time():.0f} s of processor time.")
    return int(largest > MOST_SIZE)


if __name__ == "__main__":
    raise SystemExit(main())
