"""How often the tests of a survey reject a true independence at 5%. Run `python -m tests.studies.survey_sizes`."""

import numpy as np

from relentgui.maths.significance import rao_scott
from relentgui.maths.tables import independence
from relentgui.model.data.datasets import Axis
from relentgui.model.data.tabulation import tabulate

SURVEYS = 2_000
DESIGNS = [(2, 1_000, 0), (4, 1_000, 0), (8, 100, 0), (2, 1_200, 30), (4, 1_200, 30), (4, 1_200, 120)]
"""The categories of each variable, the cases, and the clusters, which lie two to a stratum."""


def draw_survey(rng, side, cases, cluster_count):
    """Independent variables with log-normal weights. Each cluster has its own shares of each variable."""
    design = {"survey_weights": rng.lognormal(0, 0.7, cases)}
    if cluster_count:
        clusters = np.arange(cases) % cluster_count
        design |= {"clusters": clusters, "strata": clusters // 2}
        bounds = rng.dirichlet(np.full(side, 2.0), (2, cluster_count)).cumsum(axis=2)
        rows, columns = (rng.random((2, cases, 1)) > bounds[:, clusters, :-1]).sum(axis=2)
    else:
        rows, columns = rng.integers(side, size=(2, cases))
    labels = tuple(map(str, range(side)))
    return tabulate("survey", (Axis("A", labels), Axis("B", labels)), rows * side + columns, **design)


def main():
    rng = np.random.default_rng(1)
    for side, cases, cluster_count in DESIGNS:
        log10_p = []
        for _ in range(SURVEYS):
            table = draw_survey(rng, side, cases, cluster_count)
            by_design = rao_scott.independence_test(table.design, (side, side))
            log10_p.append((by_design.log10_p, independence.measure(table.counts).log10_p_chi2))
        design_size, kish_size = (np.array(log10_p) <= np.log10(0.05)).mean(axis=0)
        print(f"{side} × {side}, {cases} cases, {cluster_count} clusters: {design_size:.1%}, Kish {kish_size:.1%}")


if __name__ == "__main__":
    main()
