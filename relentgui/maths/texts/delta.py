"""Cosine Delta (Smith and Aldridge 2011), and the map of documents that it gives.

A text is the rates of some words. Each rate becomes a z-score, and Delta is 1 less the cosine between two texts.
"""

from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats, Ints

_ROUNDING = 1e-12


@dataclass(frozen=True, eq=False)
class ZScores:
    """The usual rate of each word, and its weight: 1 over its standard deviation, or 0 if it never varies."""

    centre: Floats
    weights: Floats

    @classmethod
    def of(cls, centre: Floats, rates: Floats) -> "ZScores":
        """With the standard deviations of these rates (texts, words)."""
        deviations = rates.std(axis=0)
        return cls(centre, np.divide(1, deviations, out=np.zeros(len(centre)), where=deviations > _ROUNDING))

    def directions(self, rates: Floats) -> Floats:
        """The z-scores of each text (texts, words), scaled to length 1. A text at the centre stays 0."""
        scores = (rates - self.centre) * self.weights
        lengths = np.linalg.norm(scores, axis=1, keepdims=True)
        directions: Floats = scores / np.maximum(lengths, _ROUNDING)
        return directions


@dataclass(frozen=True, eq=False)
class Layout:
    """Documents in a plane.

    places: (documents, 2), the first two principal components of the documents' directions.
    shares: the share of the variance along each of the two.
    pulls: (words, 2), the correlation of each word's rate with each of the two.
    deltas: (documents, documents), from 0 to 2.
    nearest: for each document, the other with the least Delta.
    """

    places: Floats
    shares: Floats
    pulls: Floats
    deltas: Floats
    nearest: Ints


def lay_out(rates: Floats) -> Layout:
    """The map of two or more documents, from their rates (documents, words) of two or more words."""
    z_scores = ZScores.of(rates.mean(axis=0), rates)
    directions = z_scores.directions(rates)
    centred = directions - directions.mean(axis=0)
    left, singular_values, _ = np.linalg.svd(centred, full_matrices=False)
    axes = left[:, :2] * (singular_values[:2] > _ROUNDING)
    # The sign of a component is arbitrary, and would differ between machines.
    axes = axes * np.where(axes[0] > 0, -1, 1)
    variances = singular_values**2
    deltas = np.clip(1 - directions @ directions.T, 0, 2)
    np.fill_diagonal(deltas, np.inf)
    nearest = deltas.argmin(axis=1)
    np.fill_diagonal(deltas, 0)
    return Layout(
        places=axes * singular_values[:2],
        shares=variances[:2] / max(variances.sum(), _ROUNDING),
        pulls=((rates - z_scores.centre) * z_scores.weights).T @ axes / np.sqrt(len(rates)),
        deltas=deltas,
        nearest=nearest,
    )


@dataclass(frozen=True, eq=False)
class Tree:
    """A dendrogram. Each join is a bracket through four points, at `heights` and `rows` (joins, 4).

    `leaves` gives the document in each row.
    """

    leaves: Ints
    heights: Floats
    rows: Floats


def tree_of(deltas: Floats) -> Tree:
    """Join the two groups with the least mean Delta between them, until one is left."""
    from scipy.cluster.hierarchy import dendrogram, linkage

    drawn = dendrogram(linkage(deltas[np.triu_indices(len(deltas), 1)], "average"), no_plot=True)
    # scipy puts its leaves at 5, 15, 25 and so on.
    return Tree(np.array(drawn["leaves"]), np.array(drawn["dcoord"]), (np.array(drawn["icoord"]) - 5) / 10)
