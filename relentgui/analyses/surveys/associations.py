"""What goes with what: the mutual information of every pair of a survey's variables, and what goes with an outcome."""

import numpy as np

from relentgui.analyses.surveys.associations_report import present
from relentgui.analyses.surveys.associations_result import AssociationsResult, OutcomeResult, Picture
from relentgui.analyses.surveys.coding import sample_of
from relentgui.analyses.surveys.map_plots import MOST_SHOWN
from relentgui.errors import Refusal
from relentgui.maths.arrays import Progress, subprogress
from relentgui.maths.surveys import structure
from relentgui.maths.surveys.forward_selection import select_forward
from relentgui.maths.surveys.held_out import held_out_shares
from relentgui.maths.surveys.pairs import Pairs, measure_pairs
from relentgui.maths.surveys.ranking import rank_variables
from relentgui.maths.surveys.sample import Sample
from relentgui.maths.surveys.synergy import find_synergies
from relentgui.model.analysis import Analysis, Context, Relevance
from relentgui.model.data.cases import Cases
from relentgui.model.options import OptionSet, seed_option
from relentgui.model.selection.whole_survey import Survey, WholeSurvey


class Options(OptionSet, prefix="associations"):
    """The seed by which cases are held out. All else is in the selection."""

    seed = seed_option()


def compute(survey: Survey, options: Options, context: Context) -> AssociationsResult:
    """Measure every pair, and then study the outcome if there is one."""
    sample = sample_of(survey)
    stages = 4 if survey.outcome else 1
    pairs = measure_pairs(sample, context.level, subprogress(context.progress, 0, stages))
    if not pairs.is_tested.any():
        raise Refusal("No two of these variables both vary among the same cases.", "variables")
    outcome = None
    if survey.outcome:
        place = [variable.name for variable in survey.subjects].index(survey.outcome)
        if not pairs.is_tested[place].any():
            raise Refusal(f"“{survey.subjects[place].title}” does not vary where the others do.", "outcome")
        rng = np.random.default_rng(options.seed)
        outcome = _study_outcome(sample, place, context.level, rng, subprogress(context.progress, 1 / 3, 4 / 3))
    every = np.arange(len(survey.subjects))
    return AssociationsResult(
        survey=survey,
        pairs=pairs,
        ranked_pairs=structure.ranked_pairs(pairs),
        order=structure.clustered_order(pairs, every),
        tree=structure.chow_liu_tree(pairs, every),
        picture=_picture(pairs),
        outcome=outcome,
    )


def _picture(pairs: Pairs) -> Picture:
    shown = structure.clustered_order(pairs, structure.most_related(pairs, MOST_SHOWN))
    tree = structure.chow_liu_tree(pairs, shown)
    return Picture(shown, tree, structure.tree_layout(tree, shown))


def _study_outcome(
    sample: Sample, place: int, level: float, rng: np.random.Generator, progress: Progress
) -> OutcomeResult:
    ranking = rank_variables(sample, place, level, subprogress(progress, 0, 4))
    synergies = find_synergies(sample, place, level, subprogress(progress, 1, 4))
    selection = select_forward(sample, place, synergies, level, subprogress(progress, 2, 4))
    held_out = held_out_shares(sample, place, selection.places, rng, subprogress(progress, 3, 4))
    return OutcomeResult(place, ranking, selection, held_out, synergies)


ANALYSIS = Analysis(
    title="What goes with what",
    summary="Which variables are related? Click a pair for its crosstab, or choose an outcome.",
    options=Options,
    compute=compute,
    present=present,
    takes=Cases,
    selection=WholeSurvey,
    relevance_to_cases=Relevance.HIGH,
    examples=("election-1996",),
)
