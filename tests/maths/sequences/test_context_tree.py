import itertools
import math

import numpy as np
import pytest

from relentgui.maths.sequences.context_tree import default_depth, fit_tree

ONE_RECORD = np.zeros(1, dtype=np.int64)


def every_tree(context, symbols, depth):
    """Each tree below a context, as its leaves and its prior."""
    stop = 1 - 2.0 ** (1 - symbols)
    if len(context) == depth:
        return [([context], 1.0)]
    trees = [([context], stop)]
    for branches in itertools.product(*(every_tree((code, *context), symbols, depth) for code in range(symbols))):
        leaves = [leaf for own, _ in branches for leaf in own]
        trees.append((leaves, (1 - stop) * math.prod(prior for _, prior in branches)))
    return trees


def coded_in_turn(records, leaves, symbols, depth):
    counts = {leaf: np.zeros(symbols) for leaf in leaves}
    probability = 1.0
    for record in records:
        for time in range(depth, len(record)):
            (seen,) = [counts[leaf] for leaf in leaves if tuple(record[time - len(leaf) : time]) == leaf]
            probability *= (seen[record[time]] + 0.5) / (seen.sum() + symbols / 2)
            seen[record[time]] += 1
    return probability


@pytest.mark.parametrize(("symbols", "depth", "seed"), [(2, 3, 0), (2, 3, 1), (3, 2, 2), (3, 2, 3)])
def test_the_evidence_and_the_five_best_trees_are_those_of_listing_every_tree(symbols, depth, seed):
    rng = np.random.default_rng(seed)
    records = [np.where(rng.random(size) < 0.15, 0, np.resize([0, 0, 1, symbols - 1], size)) for size in (30, 2, 14)]
    trees = every_tree((), symbols, depth)
    joint = np.array([prior * coded_in_turn(records, leaves, symbols, depth) for leaves, prior in trees])
    fit = fit_tree(np.concatenate(records), np.array([0, 30, 32]), symbols, depth)
    assert fit.log_evidence == pytest.approx(math.log(joint.sum()))
    posteriors = np.exp([fit.log_posterior, *(rival.log_posterior for rival in fit.rivals)])
    assert posteriors == pytest.approx(np.sort(joint)[::-1][:5] / joint.sum())
    leaves, prior = trees[joint.argmax()]
    assert {fit.tree.context(node) for node in np.flatnonzero(fit.tree.is_leaf)} == set(leaves)
    assert fit.log_prior == pytest.approx(math.log(prior))
    assert fit.fixed_orders[1] == pytest.approx(
        math.log(coded_in_turn(records, [(code,) for code in range(symbols)], symbols, depth))
    )


def test_a_leaf_gives_the_law_after_its_context():
    tree = fit_tree(np.resize([0, 0, 1], 302), ONE_RECORD, 2, 2).tree
    assert tree.context(tree.node_after([1, 0, 0])) == (0, 0)
    assert tree.context(tree.node_after([0, 0, 1])) == (1,)
    assert tree.law([tree.node_after([0, 0])]) == pytest.approx([0.5 / 101, 100.5 / 101])


def test_differences_between_individuals_do_not_pass_for_memory():
    rng = np.random.default_rng(0)
    codes = np.concatenate([rng.random(300) < share for share in (0.1, 0.9, 0.5)]).astype(np.uint8)
    starts = np.array([0, 300, 600])
    assert fit_tree(codes, starts, 2, 4).tree.depths.max() > 0
    apart = fit_tree(codes, starts, 2, 4, individuals=np.arange(3))
    assert apart.has_own_laws and apart.tree.depths.max() == 0


def test_the_default_depth_suits_the_alphabet_and_the_records():
    assert default_depth(np.array([48_502]), 4) == 10
    assert default_depth(np.array([160_000]), 7_000) == 3
    assert default_depth(np.full(500, 8), 3) == 2
