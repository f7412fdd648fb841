"""Autoregression of order 50 on a million values, beside statsmodels (from the `bench` extra)."""

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module

import numpy as np

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.maths.arrays import Floats
from relentgui.maths.series import autoregression
from relentgui.model.data.datasets import Series
from relentgui.model.options import AvailableData
from relentgui.model.request import Request
from tests.benchmarks.ratios import Ratio, peak_bytes, seconds

_ORDER = 50
_LENGTH = 1_000_000


def _yule_walker(values: Floats) -> Floats:
    return autoregression.yule_walker(autoregression.autocovariances(values - values.mean(), _ORDER)).phi


def _burg(values: Floats) -> Floats:
    return autoregression.burg(values - values.mean(), _ORDER).phi


def _report(values: Floats, method: str) -> Callable[[], object]:
    series = Series(name="Benchmark", columns=("value",), values=values[:, None])
    return Request(CATALOGUE["autoregression"], AvailableData(series), {"order": str(_ORDER), "method": method}).run


def measure() -> Iterator[Ratio]:
    peer = import_module("statsmodels.regression.linear_model")
    warnings.simplefilter("ignore", FutureWarning)
    values = autoregression.Process(1.0, np.array([0.8, -0.6, 0.3])).simulate(_LENGTH, np.random.default_rng(1))
    for method, fit, peer_fit in (
        ("yule-walker", _yule_walker, partial(peer.yule_walker, values, _ORDER, method="mle")),
        ("burg", _burg, partial(peer.burg, values, _ORDER)),
    ):
        np.testing.assert_allclose(fit(values), peer_fit()[0], atol=1e-8)
        ours = seconds(partial(fit, values))
        theirs = seconds(peer_fit)
        whole = seconds(_report(values, method))
        name = method.title()
        yield Ratio(f"{name}: time over statsmodels'", ours / theirs, most=1, detail=f"{ours:.3f} s, {theirs:.3f} s")
        yield Ratio(f"{name}: the whole report, over statsmodels' fit alone", whole / theirs, detail=f"{whole:.3f} s")
        large, small = (peak_bytes(_report(values[:length], method)) for length in (_LENGTH, _LENGTH // 4))
        detail = f"{large / _LENGTH:.0f} bytes a value"
        yield Ratio(f"{name}: the report's memory at n, over that at n/4", large / small, most=4.4, detail=detail)
