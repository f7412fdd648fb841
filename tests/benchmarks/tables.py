"""Models of large tables and simulated tables, beside statsmodels (`pip install statsmodels`) and R (`Rscript`)."""

import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.maths.arrays import Floats
from relentgui.maths.flows import square_tables
from relentgui.maths.significance.calibration import Sampling
from relentgui.maths.tables import independence, loglinear
from relentgui.maths.tables.hierarchy import of_order
from relentgui.model.data.datasets import Axis, Table
from relentgui.model.options import AvailableData
from relentgui.model.request import Request
from tests.benchmarks.ratios import Ratio, peak_bytes, seconds

_GLM_CAP = 20.0
"""Seconds after which the general fit is stopped."""

_GLM = """
import sys, time
import numpy as np
from statsmodels.api import GLM, families

counts = np.load(sys.argv[1])
size = len(counts)
rows, columns = np.indices(counts.shape).reshape(2, -1)
pairs = np.unique(np.minimum(rows, columns) * size + np.maximum(rows, columns), return_inverse=True)[1]
design = np.hstack([np.eye(pairs.max() + 1)[pairs], np.eye(size)[rows, 1:]])
print(flush=True)
start = time.perf_counter()
deviance = GLM(counts.ravel(), design, families.Poisson()).fit().deviance
print(time.perf_counter() - start, deviance)
"""


def _flows(size: int, rng: np.random.Generator) -> Floats:
    """Quasi-symmetric, with uneven categories and some empty cells."""
    closeness = np.exp(rng.normal(0, 0.6, (size, size)))
    push, pull = np.exp(rng.normal(0, 0.6, (2, size)))
    return rng.poisson(20 * closeness * closeness.T * np.outer(push, pull)).astype(float)


def _glm(counts: Floats, folder: Path) -> tuple[float, float | None]:
    """The seconds that a Poisson GLM takes to fit quasi-symmetry, and its deviance unless it was stopped."""
    np.save(folder / "flows.npy", counts)
    with subprocess.Popen([sys.executable, "-c", _GLM, folder / "flows.npy"], stdout=subprocess.PIPE) as peer:
        assert peer.stdout and peer.stdout.readline(), "statsmodels did not start"
        try:
            taken, deviance = map(float, peer.communicate(timeout=_GLM_CAP)[0].split())
        except subprocess.TimeoutExpired:
            peer.kill()
            return _GLM_CAP, None
    return taken, deviance


def _in_r(call: str, counts: Floats, folder: Path) -> tuple[float, float]:
    """The least seconds of three runs of a call on the table `t`, and the number that it gives."""
    (path := folder / "cells").write_bytes(counts.tobytes("F"))
    script = (
        f"t <- array(readBin(commandArgs(TRUE), 'double', {counts.size}), c{counts.shape}); least <- Inf;"
        f"for (run in 1:3) {{ start <- Sys.time(); found <- {call};"
        "least <- min(least, as.numeric(Sys.time() - start, units = 'secs')) }; cat(least, sprintf('%.15g', found))"
    )
    taken, found = map(float, subprocess.check_output(["Rscript", "-e", script, path]).split())
    return taken, found


def _report(counts: Floats, analysis: str, **stored: str) -> Callable[[], object]:
    axes = tuple(Axis("ABCDE"[axis], tuple(map(str, range(size)))) for axis, size in enumerate(counts.shape))
    return Request(CATALOGUE[analysis], AvailableData(Table(name="Benchmark", axes=axes, values=counts)), stored).run


def _quasi_symmetry(rng: np.random.Generator, folder: Path) -> Iterator[Ratio]:
    for size in (40, 100):
        counts = _flows(size, rng)
        theirs, deviance = _glm(counts, folder)
        if deviance is not None:
            np.testing.assert_allclose(square_tables.quasi_symmetry(counts).measure(counts).g2, deviance, rtol=1e-6)
        ours = seconds(partial(square_tables.quasi_symmetry, counts))
        detail = f"{ours:.4f} s, {theirs:.1f} s"
        if deviance is None:
            detail += " and stopped"
        yield Ratio(
            f"Quasi-symmetry, {size} × {size}: times faster than a Poisson GLM", theirs / ours, 100, detail=detail
        )
    large = _flows(500, rng)
    fit = seconds(partial(square_tables.quasi_symmetry, large))
    whole = _report(large, "square-table", model="quasi-symmetry")
    yield Ratio("Quasi-symmetry, 500 × 500: time over that at 100 × 100", fit / ours, most=125, detail=f"{fit:.3f} s")
    taken = seconds(whole, 1)
    yield Ratio("500 × 500: all four models and the p, over that one fit", taken / fit, detail=f"{taken:.2f} s")
    most = peak_bytes(whole)
    least = peak_bytes(_report(large[:250, :250], "square-table", model="quasi-symmetry"))
    yield Ratio(
        "500 × 500: the report's memory, over that at 250 × 250", most / least, most=4.4, detail=f"{most / 1e6:.0f} MB"
    )


def _loglinear(rng: np.random.Generator, folder: Path) -> Iterator[Ratio]:
    for shape in ((10,) * 5, (50, 50, 40)):
        model = of_order(len(shape), 2)
        logs = np.full(shape, 2.0)
        for term in model:
            logs += rng.normal(0, 0.3, [size if axis in term else 1 for axis, size in enumerate(shape)])
        counts = rng.poisson(np.exp(logs)).astype(float)
        call = f"loglin(t, combn({len(shape)}, 2, simplify = FALSE), eps = 1e-6, iter = 1000, print = FALSE)$lrt"
        theirs, deviance = _in_r(call, counts, folder)
        np.testing.assert_allclose(loglinear.fit(counts, model).measure(counts).g2, deviance, rtol=1e-9)
        ours = seconds(lambda: loglinear.fit(counts, model).measure(counts))  # noqa: B023
        title = f"All two-way terms, {'×'.join(map(str, shape))}: times faster than R's loglin"
        yield Ratio(title, theirs / ours, 3, detail=f"{ours:.3f} s, {theirs:.3f} s")


def _simulation(rng: np.random.Generator, folder: Path) -> Iterator[Ratio]:
    for size, n in ((4, 100), (5, 2_000), (12, 300), (27, 3_600)):
        counts = rng.multinomial(n, np.full(size**2, size**-2.0)).reshape(size, size).astype(float)
        theirs = _in_r("chisq.test(t, simulate.p.value = TRUE, B = 10000)$p.value", counts, folder)[0]
        simulate = independence.procedure(counts).simulate
        assert simulate(Sampling(rng)).draws == 9_999
        ours = seconds(partial(simulate, Sampling(rng)))
        title = f"10,000 tables, {size} × {size} with n = {n:,}: time over R's chisq.test"
        yield Ratio(title, ours / theirs, most=2, detail=f"{ours:.3f} s, {theirs:.3f} s")


def measure() -> Iterator[Ratio]:
    with tempfile.TemporaryDirectory() as folder:
        for part in (_simulation, _loglinear, _quasi_symmetry):
            yield from part(np.random.default_rng(4), Path(folder))
