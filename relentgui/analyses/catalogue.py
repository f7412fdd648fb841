"""Every analysis, in the order in which the window and the command line list them."""

from relentgui.analyses.common import describe
from relentgui.analyses.distributions import bayes, compare, dirichlet, goodness_of_fit, neyman_pearson
from relentgui.analyses.flows import gravity, square_table
from relentgui.analyses.maximum_entropy import boltzmann, ising, ising_lattice, maxent, sanov
from relentgui.analyses.mixtures import mixture
from relentgui.analyses.sequences import (
    chain_fit,
    change_points,
    context_tree,
    entropy_rate,
    lagged_information,
    markov_order,
    simulate_sequence,
    transitions,
)
from relentgui.analyses.series import autoregression, gaussian, ica, symbols
from relentgui.analyses.tables import correspondence, independence, loglinear, ordinal, rake
from relentgui.analyses.texts import attribute, compare_texts, concordance, document_map, generate, keywords
from relentgui.model.analysis import Analysis

_ANALYSES = (
    generate.ANALYSIS,
    goodness_of_fit.ANALYSIS,
    compare.ANALYSIS,
    independence.ANALYSIS,
    ordinal.ANALYSIS,
    square_table.ANALYSIS,
    loglinear.ANALYSIS,
    neyman_pearson.ANALYSIS,
    bayes.ANALYSIS,
    dirichlet.ANALYSIS,
    correspondence.ANALYSIS,
    rake.ANALYSIS,
    maxent.ANALYSIS,
    boltzmann.ANALYSIS,
    sanov.ANALYSIS,
    gravity.ANALYSIS,
    mixture.ANALYSIS,
    transitions.ANALYSIS,
    markov_order.ANALYSIS,
    entropy_rate.ANALYSIS,
    context_tree.ANALYSIS,
    change_points.ANALYSIS,
    lagged_information.ANALYSIS,
    chain_fit.ANALYSIS,
    compare_texts.ANALYSIS,
    document_map.ANALYSIS,
    attribute.ANALYSIS,
    keywords.ANALYSIS,
    concordance.ANALYSIS,
    simulate_sequence.ANALYSIS,
    autoregression.ANALYSIS,
    symbols.ANALYSIS,
    gaussian.ANALYSIS,
    ica.ANALYSIS,
    ising.ANALYSIS,
    ising_lattice.ANALYSIS,
    describe.ANALYSIS,
)

CATALOGUE: dict[str, Analysis] = {analysis.id: analysis for analysis in _ANALYSES}
"""The analyses by identifier."""
