"""Every analysis, under the question that it answers, in the order of the window and the command line."""

from dataclasses import dataclass

from relentgui.analyses.coding import channel, code, law_entropy
from relentgui.analyses.common import describe
from relentgui.analyses.distributions import bayes, compare, dirichlet, goodness_of_fit, neyman_pearson
from relentgui.analyses.flows import gravity, square_table
from relentgui.analyses.maximum_entropy import boltzmann, ising, ising_lattice, maxent, sanov
from relentgui.analyses.mixtures import mixture
from relentgui.analyses.sequences import (
    chain,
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
from relentgui.analyses.surveys import associations
from relentgui.analyses.tables import correspondence, independence, loglinear, ordinal, rake
from relentgui.analyses.texts import attribute, compare_texts, concordance, document_map, generate, keywords
from relentgui.model.analysis import Analysis


@dataclass(frozen=True)
class Group:
    """The analyses that answer one kind of question."""

    question: str
    analyses: tuple[Analysis, ...]


GROUPS = (
    Group(
        "Does a model fit?",
        (
            goodness_of_fit.ANALYSIS,
            compare.ANALYSIS,
        ),
    ),
    Group(
        "What goes with what?",
        (
            associations.ANALYSIS,
            independence.ANALYSIS,
            ordinal.ANALYSIS,
            loglinear.ANALYSIS,
            correspondence.ANALYSIS,
        ),
    ),
    Group(
        "Who moves where?",
        (
            square_table.ANALYSIS,
            gravity.ANALYSIS,
        ),
    ),
    Group(
        "Which hypothesis is likelier?",
        (
            neyman_pearson.ANALYSIS,
            bayes.ANALYSIS,
            dirichlet.ANALYSIS,
            sanov.ANALYSIS,
        ),
    ),
    Group(
        "What does the sequence remember?",
        (
            transitions.ANALYSIS,
            markov_order.ANALYSIS,
            context_tree.ANALYSIS,
            change_points.ANALYSIS,
            entropy_rate.ANALYSIS,
            lagged_information.ANALYSIS,
            chain_fit.ANALYSIS,
            simulate_sequence.ANALYSIS,
            generate.ANALYSIS,
        ),
    ),
    Group(
        "How do the texts differ?",
        (
            document_map.ANALYSIS,
            compare_texts.ANALYSIS,
            keywords.ANALYSIS,
            concordance.ANALYSIS,
            attribute.ANALYSIS,
        ),
    ),
    Group(
        "How do the numbers behave?",
        (
            autoregression.ANALYSIS,
            symbols.ANALYSIS,
            gaussian.ANALYSIS,
            ica.ANALYSIS,
        ),
    ),
    Group(
        "What is it made of?",
        (
            mixture.ANALYSIS,
            ising.ANALYSIS,
            ising_lattice.ANALYSIS,
        ),
    ),
    Group(
        "How much information is there?",
        (
            law_entropy.ANALYSIS,
            code.ANALYSIS,
            chain.ANALYSIS,
            channel.ANALYSIS,
        ),
    ),
    Group(
        "What follows from what is known?",
        (
            rake.ANALYSIS,
            maxent.ANALYSIS,
            boltzmann.ANALYSIS,
        ),
    ),
    Group(
        "What is in the data?",
        (describe.ANALYSIS,),
    ),
)

CATALOGUE: dict[str, Analysis] = {analysis.id: analysis for group in GROUPS for analysis in group.analyses}
"""The analyses by identifier."""

CALCULATORS = tuple(analysis for analysis in CATALOGUE.values() if analysis.runs_alone)
"""The analyses that also work with no data."""
