"""The decay of flows with cost, in words, in a table and as named values."""

import math

import numpy as np

from relentgui.analyses.flows.gravity_decay import Decay, DecayComparison
from relentgui.analyses.flows.gravity_model import GravityModel
from relentgui.analyses.flows.gravity_result import GravityResult
from relentgui.model.numbers import Unit, format_number, nats
from relentgui.model.report.blocks import Block, Column, Grid, Note
from relentgui.model.report.paper import with_hint


def decay_sentence(model: GravityModel, decay: Decay, level: float) -> str:
    """What cost does to the flows. It claims a decay only if the interval of β leaves out 0."""
    assert model.costs is not None
    name = f"“{model.costs.name}”"
    interval = decay.interval
    if math.isnan(decay.beta):
        return "The other constraints already fix the mean cost, so its decay cannot be told."
    if decay.beta == math.inf:
        return "The flows are as cheap as the other constraints allow, so β has no finite value."
    if decay.beta == -math.inf:
        return "The flows are as dear as the other constraints allow, so β has no finite value."
    if interval is None:
        return f"The fit has β = {format_number(decay.beta)}, whose error cannot be measured."

    def between(first: float, second: float) -> str:
        lower, upper = sorted((first, second))
        return f"{100 * (1 - level):g}%: {format_number(lower)} to {format_number(upper)}"

    if not decay.is_found:
        return f"No decay with {name} is found (β, {between(interval.lower, interval.upper)})."
    if decay.is_power:
        ends = between(_doubling_factor(interval.lower), _doubling_factor(interval.upper))
        return f"Doubling {name} multiplies a flow by {format_number(_doubling_factor(decay.beta))} ({ends})."
    rise = format_number(math.log(2) / abs(decay.beta))
    ends = between(math.log(2) / abs(interval.lower), math.log(2) / abs(interval.upper))
    if decay.beta > 0:
        return f"Flows halve each time {name} rises by {rise} ({ends})."
    return f"Flows double each time {name} rises by {rise} ({ends})."


def _doubling_factor(beta: float) -> float:
    return math.pow(2, min(-beta, 1000))


def better_decay_notes(result: GravityResult) -> list[Note]:
    """A note that stays in view, if the other decay is better than the one that was asked for."""
    comparison = result.comparison
    if comparison is None or comparison.better is None or comparison.better.is_power == result.model.is_power:
        return []
    power = nats(comparison.power.statistic.k)
    exponential = nats(comparison.exponential.statistic.k)
    ending = with_hint(".", "Choose it under Decay.")
    if comparison.better.is_power:
        text = ("A power of the cost fits better: K is ", power, " against ", exponential, ending)
    else:
        text = ("An exponential fits better: K is ", exponential, " against ", power, ending)
    return [Note(text, is_scope=True)]


def comparison_blocks(result: GravityResult) -> list[Block]:
    """The table of both decays, with the better one marked."""
    comparison = result.comparison
    if comparison is None:
        return []
    decays = (comparison.exponential, comparison.power)
    ends = np.array([(each.interval.lower, each.interval.upper) if each.interval else (np.nan,) * 2 for each in decays])
    columns = (
        Column("Decay", ["Exponential", "Power"], term="decay"),
        Column("K", np.array([each.statistic.k for each in decays]), Unit.NATS, term="relative_entropy"),
        Column("β", np.array([each.beta for each in decays]), term="decay"),
        Column("From", ends[:, 0], help="The lower end of the interval of β."),
        Column("To", ends[:, 1], help="The upper end of the interval of β."),
    )
    marked = tuple(row for row, each in enumerate(decays) if each is comparison.better)
    blocks: list[Block] = [Grid("Both decays", columns, marked)]
    if comparison.better is None:
        blocks.append(Note("These flows do not tell the two decays apart."))
    if comparison.leaves_out_free_flows:
        blocks.append(Note("A power needs costs above 0, so both are fitted here without the flows that cost nothing."))
    return blocks


def values(decay: Decay, comparison: DecayComparison | None) -> dict[str, object]:
    """The named values of the decay, and of the comparison."""
    named: dict[str, object] = {}
    if not math.isnan(decay.beta):
        named["beta"] = decay.beta
    if decay.error is not None:
        named["beta_error"] = decay.error
    if decay.interval is not None:
        named |= {"beta_lower": decay.interval.lower, "beta_upper": decay.interval.upper}
    named |= {"decay_found": decay.is_found, "halving": None, "mean_cost": decay.mean_cost}
    if decay.halving is not None:
        rise, ends = decay.halving
        named |= {"halving": rise, "halving_lower": ends.lower, "halving_upper": ends.upper}
    if comparison is not None:
        named |= {"k_exponential": comparison.exponential.statistic.k, "k_power": comparison.power.statistic.k}
        named["better_decay"] = None
        if comparison.better is not None:
            named["better_decay"] = "power" if comparison.better.is_power else "exponential"
    return named
