"""The capacity of a channel W(y|x), (inputs, outputs), by the algorithm of Blahut (1972) and Arimoto (1972).

It is an alternating minimisation, as in section 5.4 of Bavaud (2009). With p a law of the input and Q(x|y) a guess at
the input from the output, J(p, Q) = Σ p W ln(Q/p) is −K(pW‖QW). The best Q for p is Bayes' posterior, which makes J the
mutual information. The best p for Q is proportional to exp Σ W ln Q. The capacity is the largest J.
"""

from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats, Progress, no_progress
from relentgui.maths.information.divergence import x_log_x

_GAP = 1e-8
_MOST_ROUNDS = 20_000
_LEAST_SHARE = 1e-15
_LONGEST_STRIDE = 1e12
_STEEPEST_FALL = 3.0


def mutual_information(inputs: Floats, channel: Floats) -> Floats:
    """I(X; Y) = H(Y) − H(Y | X) for each law (…, inputs) of the input."""
    amounts: Floats = np.maximum(inputs @ x_log_x(channel).sum(axis=1) - x_log_x(inputs @ channel).sum(axis=-1), 0.0)
    return amounts


def input_divergences(inputs: Floats, channel: Floats) -> Floats:
    """K(W(·|x)‖q) of each input, for q the law of the output. Their mean is I, and the largest bounds C."""
    return _divergences(inputs, channel, x_log_x(channel).sum(axis=1))


def _divergences(inputs: Floats, channel: Floats, row_terms: Floats) -> Floats:
    """An output that cannot occur is given the least positive probability, which keeps them finite."""
    outputs = np.maximum(inputs @ channel, np.finfo(float).tiny)
    divergences: Floats = np.maximum(row_terms - channel @ np.log(outputs), 0.0)
    return divergences


@dataclass(frozen=True, eq=False)
class Rounds:
    """The laws (rounds + 1, inputs) that the algorithm passes through, with three figures for each.

    `information` is J once Q is fitted to that law, and `raised` is J once the next law is fitted to that Q.
    `upper` is the bound on the capacity.
    """

    laws: Floats
    information: Floats
    raised: Floats
    upper: Floats


def blahut_arimoto(channel: Floats, start: Floats, rounds: int) -> Rounds:
    """So many rounds from a law of the input. An input that starts with no share never gains one."""
    law = start
    laws = []
    figures = []
    for _ in range(rounds + 1):
        divergences = input_divergences(law, channel)
        largest = divergences[law > 0].max()
        weights = law * np.exp(np.minimum(divergences - largest, 0.0))
        laws.append(law)
        figures.append((law @ divergences, max(0.0, largest + np.log(weights.sum())), divergences.max()))
        law = weights / weights.sum()
    information, raised, upper = np.array(figures).T
    return Rounds(np.array(laws), information, raised, upper)


@dataclass(frozen=True, eq=False)
class Capacity:
    """A law of the input that carries `lower`, and a proof that none carries more than `upper`."""

    inputs: Floats
    lower: float
    upper: float


def capacity(channel: Floats, progress: Progress = no_progress, *, most_rounds: int = _MOST_ROUNDS) -> Capacity:
    """Run from equal shares until the bounds meet.

    Plain rounds crawl on a very noisy channel, so the exponent is doubled for as long as that gains information.
    """
    row_terms = x_log_x(channel).sum(axis=1)
    law = np.full(len(channel), 1 / len(channel))
    divergences = _divergences(law, channel, row_terms)
    stride = 1.0
    for done in range(most_rounds):
        if divergences.max() - law @ divergences < _GAP:
            break
        if done % 200 == 0:
            progress(done / most_rounds)
        tried = _moved(law, divergences, stride)
        tried_divergences = _divergences(tried, channel, row_terms)
        if stride > 1 and tried @ tried_divergences < law @ divergences:
            stride = max(1.0, stride / 4)
            continue
        law = tried
        divergences = tried_divergences
        stride = min(2 * stride, _LONGEST_STRIDE)
    return Capacity(law, float(law @ divergences), float(divergences.max()))


def _moved(law: Floats, divergences: Floats, stride: float) -> Floats:
    """A long stride is kept from wiping out an input that may be needed later."""
    exponents = stride * (divergences - law @ divergences)
    if stride > 1:
        exponents = np.clip(exponents, -_STEEPEST_FALL, _STEEPEST_FALL)
    weights = np.maximum(law * np.exp(exponents), _LEAST_SHARE)
    moved: Floats = weights / weights.sum()
    return moved
