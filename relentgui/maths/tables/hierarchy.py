"""The structure of hierarchical log-linear models. A term is a sorted tuple of axes."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

Term: TypeAlias = tuple[int, ...]

Model: TypeAlias = tuple[Term, ...]
"""The terms that lie in no other, sorted. The uniform model is ((),)."""


def model_of(terms: Iterable[Iterable[int]]) -> Model:
    """The least hierarchical model that holds these terms."""
    sets = {frozenset(term) for term in terms} | {frozenset[int]()}
    return tuple(sorted(tuple(sorted(term)) for term in sets if not any(term < other for other in sets)))


def of_order(axes: int, order: int) -> Model:
    """Every term of `order` variables: mutual independence for 1, and the saturated model for all of them."""
    return tuple(itertools.combinations(range(axes), order))


def terms_of(model: Model) -> list[Term]:
    """Every term of the model, from the constant up."""
    terms = {part for term in model for size in range(len(term) + 1) for part in itertools.combinations(term, size)}
    return sorted(terms, key=lambda term: (len(term), term))


def holds(model: Model, term: Iterable[int]) -> bool:
    """Whether the model has this term, alone or inside a larger one."""
    return any(set(term) <= set(largest) for largest in model)


def without(model: Model, term: Term) -> Model:
    """The model less this term, and less those that contain it."""
    return model_of(other for other in terms_of(model) if not set(term) <= set(other))


def next_terms(model: Model, axes: int) -> list[Term]:
    """The terms that the model lacks, though it has all their parts."""
    present = set(terms_of(model))
    larger = {tuple(sorted((*term, axis))) for term in present for axis in range(axes) if axis not in term} - present
    return sorted(term for term in larger if present.issuperset(itertools.combinations(term, len(term) - 1)))


def parameters(model: Model, shape: Sequence[int]) -> int:
    """How many free parameters the model has on a full table, with the constant."""
    return sum(math.prod(shape[axis] - 1 for axis in term) for term in terms_of(model))


def junctions(model: Model) -> list[tuple[Term, Term]] | None:
    """For a decomposable model, its terms in an order in which each meets the earlier ones inside one of them.

    Each comes with that meeting. Other models give None.
    """
    remaining = list(model)
    order = []
    while len(remaining) > 1:
        leaf = _leaf(remaining)
        if leaf is None:
            return None
        order.append(leaf)
        remaining.remove(leaf[0])
    return [(remaining[0], ()), *reversed(order)]


def _leaf(terms: Sequence[Term]) -> tuple[Term, Term] | None:
    """The first term that meets all the others inside one of them, and that meeting."""
    for term in terms:
        others = tuple(other for other in terms if other != term)
        meeting = tuple(axis for axis in term if holds(others, [axis]))
        if holds(others, meeting):
            return term, meeting
    return None


def blocks(model: Model, axes: Iterable[int]) -> list[Term]:
    """These axes, in the sets that terms of the model join to each other."""
    groups = [{axis} for axis in axes]
    for term in model:
        if joined := [block for block in groups if block.intersection(term)]:
            groups = [block for block in groups if block not in joined] + [set().union(*joined)]
    return sorted(tuple(sorted(block)) for block in groups)


def all_models(axes: int) -> Iterator[Model]:
    """Every model with all main effects: 2 for two variables, 9 for three, and 114 for four."""
    level = {of_order(axes, 1)}
    while level:
        yield from sorted(level)
        level = {model_of([*model, term]) for model in level for term in next_terms(model, axes)}
