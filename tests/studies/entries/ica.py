"""Columns of numbers: whether there is anything to separate, and the interval of what unmixing removes."""

import math

from relentgui.maths.information.estimates import Estimate
from relentgui.maths.series.ica import Removal
from tests.studies import series_samples as samples
from tests.studies.harness import Coverage, Effect, Null, covers, run
from tests.studies.series_samples import mixed

# The verdict does not depend on the estimate, which takes nearly all the time.
NO_ESTIMATE = {"relentgui.maths.series.ica.removal": lambda *_: Removal(Estimate(0.0, 0.0, 0.0, 0.0, 0.05), 0.0)}
ONE_SHUFFLE = {"relentgui.maths.series.ica._SHUFFLES": 1}

TURNED = mixed(samples.uniform, [[1, 1], [1, -1]], 200)
NORMAL = mixed(samples.noise, [[1, 0], [0.8, 0.6]], 100)


def rejects(make):
    return lambda rng: run("ica", make(rng))["rejected"]


def is_covered(make, truth):
    return lambda rng: covers(run("ica", make(rng)), "removed", truth)


ENTRIES = [
    *(Null(name, rejects(make), constants=NO_ESTIMATE) for name, make in samples.UNRELATED.items()),
    Effect("Two uniform sources, turned and so uncorrelated", rejects(TURNED), constants=NO_ESTIMATE),
    Coverage("Removed: uniform sources", is_covered(TURNED, 1 - math.log(2)), trials=150, constants=ONE_SHUFFLE),
    Coverage("Removed: normal, r = 0.8", is_covered(NORMAL, -math.log(0.6)), trials=150, constants=ONE_SHUFFLE),
]
