"""Which state leads to which, beyond chance, and whether groups of individuals differ in that."""

import itertools
from dataclasses import replace

import numpy as np

from relentgui.analyses.common.transition_diagram import MOST_STATES
from relentgui.analyses.sequences.transition_counts import requires_few_states, transition_counts
from relentgui.analyses.sequences.transitions_report import present
from relentgui.analyses.sequences.transitions_result import Group, GroupPair, Transitions
from relentgui.maths.arrays import subprogress
from relentgui.maths.sequences.arrows import judge_arrows
from relentgui.maths.significance.calibration import Sampling
from relentgui.maths.texts import units
from relentgui.model.analysis import Analysis, Context, Relevance
from relentgui.model.data.records import of_group
from relentgui.model.data.texts import Text
from relentgui.model.options import OptionSet, seed_option
from relentgui.model.selection import GroupedSequences

_MOST_GROUPS = 8


class Options(OptionSet, prefix="transitions"):
    """The seed of the shuffles."""

    seed = seed_option()


def compute(text: Text, options: Options, context: Context) -> Transitions:
    """Count the transitions, judge each against chance, and compare the groups."""
    rng = np.random.default_rng(options.seed)
    counts = transition_counts(text, subprogress(context.progress, 0, 3))
    sampling = Sampling(rng, subprogress(context.progress, 1, 3), context.level)
    arrows = judge_arrows(text.records, len(text.symbols), sampling, never_repeats=not counts.trace())
    if not 1 < len(text.groups) <= _MOST_GROUPS:
        return Transitions(text, counts, arrows)
    members = [each for each in (of_group(text, name) for name in text.groups) if each.longest_gram > 1]
    sources = [units.whole_individuals(each.records, 2) for each in members]
    groups = tuple(
        Group(each.name, len(source.sizes), transition_counts(each))
        for each, source in zip(members, sources, strict=True)
    )
    pairs = list(itertools.combinations(range(len(groups)), 2))
    level = context.level / max(1, len(pairs))
    sampling = replace(sampling, progress=subprogress(context.progress, 2, 3), level=level)
    compared = []
    for first, second in pairs:
        dealt = units.Units([sources[first], sources[second]])
        p_value = units.deal_units(dealt, sampling)
        differ = p_value.rejects(level) if units.least_p(*dealt.numbers) <= level else None
        compared.append(GroupPair(groups[first], groups[second], p_value, differ, level))
    return Transitions(text, counts, arrows, groups, tuple(compared))


def _relevance(text: Text) -> Relevance:
    return Relevance.HIGH if len(text.symbols) <= MOST_STATES else Relevance.LOW


ANALYSIS = Analysis(
    title="Transitions",
    summary="Which state leads to which, more or less often than by chance?",
    options=Options,
    compute=compute,
    present=present,
    takes=Text,
    selection=GroupedSequences,
    requirement=requires_few_states,
    relevance=_relevance,
    relevance_to_cases=Relevance.HIGH,
    examples=("alofi-rain",),
)
