"""How much of an outcome's entropy some variables explain on cases that their table was not counted from."""

from dataclasses import replace

import numpy as np
import scipy

from relentgui.maths.arrays import Floats, Progress
from relentgui.maths.surveys.sample import Coded, Sample, count_table

FOLDS = 10
_PRIOR_SIZES = 2.0 ** np.arange(-2, 12)


def held_out_shares(
    sample: Sample, outcome: int, places: tuple[int, ...], rng: np.random.Generator, progress: Progress
) -> tuple[float, ...]:
    """For the first variable, the first two and so on: 1 − the held-out code length over that with no variable.

    It uses the cases that have all the variables. Each fold is predicted from the others, and a cluster is in one fold.
    """
    if not places:
        return ()
    narrowed = replace(sample, variables=tuple(sample.variables[place] for place in (*places, outcome)))
    complete = narrowed.only(np.logical_and.reduce([variable.is_present for variable in narrowed.variables]))
    dealt, folds = _dealt(complete, rng)
    *variables, target = dealt.variables
    amounts = dealt.amounts
    if amounts is not None and dealt.squares is not None:
        amounts = amounts * amounts.sum() / dealt.squares.sum()

    strata = dealt.crossed(())
    held = count_table((folds, strata, target), amounts)
    overall = _normalised(held.sum(axis=0) - held + 0.5)
    predictions = overall
    base_length = -float((held * np.log(overall)).sum())
    shares = []
    for done, variable in enumerate(variables):
        progress(done / len(variables))
        finer = strata.crossed(variable)
        examples = np.unique(finer.codes, return_index=True)[1]
        alone = count_table((folds, variable, target), amounts)
        factors = _normalised(alone.sum(axis=0) - alone + overall) / overall
        prior = _normalised(predictions[:, strata.codes[examples]] * factors[:, variable.codes[examples]])
        held = count_table((folds, finer, target), amounts)
        predictions = np.stack([_shrunk(*each) for each in zip(held.sum(axis=0) - held, prior, strict=True)])
        shares.append(1 + float((held * np.log(predictions)).sum()) / base_length)
        strata = finer
    return tuple(shares)


def _dealt(sample: Sample, rng: np.random.Generator) -> tuple[Sample, Coded]:
    """The rows with their folds. The cases of a row with a frequency are dealt one by one, into a row a fold."""
    if sample.clusters is not None:
        return sample, Coded(rng.permutation(int(sample.clusters.max()) + 1)[sample.clusters] % FOLDS, FOLDS)
    if sample.frequencies is None:
        return sample, Coded(rng.permutation(sample.row_count) % FOLDS, FOLDS)
    wholes = np.ceil(sample.frequencies)
    parts = rng.multinomial(wholes.astype(np.int64), np.full(FOLDS, 1 / FOLDS))
    rows, folds = np.nonzero(parts)
    frequencies = parts[rows, folds] * (sample.frequencies / wholes)[rows]
    return replace(sample.only(rows), frequencies=frequencies), Coded(folds, FOLDS)


def _normalised(amounts: Floats) -> Floats:
    return np.asarray(amounts / amounts.sum(axis=-1, keepdims=True))


def _shrunk(counts: Floats, prior: Floats) -> Floats:
    """The shares of each row of counts, drawn toward the prior's by the Dirichlet law that makes them likeliest."""
    log_gamma = scipy.special.gammaln
    totals = counts.sum(axis=1)
    evidence = [
        (log_gamma(counts + size * prior) - log_gamma(size * prior)).sum()
        - (log_gamma(totals + size) - log_gamma(size)).sum()
        for size in _PRIOR_SIZES
    ]
    return _normalised(counts + _PRIOR_SIZES[np.argmax(evidence)] * prior)
