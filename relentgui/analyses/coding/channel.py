"""The capacity of a channel: the most information that its output can hold about its input."""

import numpy as np

from relentgui.analyses.coding.channel_report import ChannelResult, present
from relentgui.analyses.common import known_laws
from relentgui.maths.coding.capacity import blahut_arimoto, capacity, input_divergences
from relentgui.maths.information.joint import joint_entropies
from relentgui.model.analysis import Analysis, Context
from relentgui.model.data.datasets import Table
from relentgui.model.data.meanings import Meaning
from relentgui.model.options import OptionSet

_ROUNDS_SHOWN = 12


class Options(OptionSet, prefix="channel"):
    """Whether to accept rows that do not add up to 1."""

    rescale = known_laws.rescale_option(by_row=True)


def compute(table: Table, options: Options, context: Context) -> ChannelResult:
    """Find the best law of the input, and keep the first rounds on the way to it."""
    channel = known_laws.row_laws(table, rescale=options.rescale)
    best = capacity(channel, context.progress)
    equal_shares = np.full(len(channel), 1 / len(channel))
    return ChannelResult(
        table=table,
        channel=channel,
        capacity=best,
        outputs=best.inputs @ channel,
        divergences=input_divergences(best.inputs, channel),
        entropies=joint_entropies(best.inputs[:, None] * channel),
        rounds=blahut_arimoto(channel, equal_shares, _ROUNDS_SHOWN),
    )


ANALYSIS = Analysis(
    title="Channel capacity",
    summary="How much can a channel carry? Each row is an input. To step to the answer, see Channel in Explore.",
    options=Options,
    compute=compute,
    present=present,
    takes=Table,
    requirement=known_laws.rows_requirement,
    relevance=known_laws.first_for(Meaning.CHANNEL),
    examples=("z-channel",),
)
