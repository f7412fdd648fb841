import numpy as np
import pytest
from scipy import optimize, spatial, stats


def test_every_measure_agrees_with_scipy(values):
    counts = np.array([315, 108, 101, 32])
    data = counts / counts.sum()
    model = np.array([1, 2, 3, 4]) / 10
    named = values("compare", "--observed", "315,108,101,32", "--model", "1,2,3,4", "--merge", "--groups", "a,a,b,b")
    chernoff = optimize.minimize_scalar(lambda mu: np.log(data**mu @ model ** (1 - mu)), bounds=(0, 1))
    expected = {
        "entropy": stats.entropy(data),
        "model_entropy": stats.entropy(model),
        "k": stats.entropy(data, model),
        "k_reverse": stats.entropy(model, data),
        "j": (stats.entropy(data, model) + stats.entropy(model, data)) / 2,
        "l": 2 * spatial.distance.jensenshannon(data, model) ** 2,
        "chernoff": -chernoff.fun,
        "g2": stats.power_divergence(counts, 556 * model, lambda_=0).statistic,
        "pearson": stats.chisquare(counts, 556 * model).statistic,
        "k_coarse": stats.entropy([423, 133], [3, 7]),
        "entropy_coarse": stats.entropy([423, 133]),
    }
    assert {name: named[name] for name in expected} == pytest.approx(expected)
