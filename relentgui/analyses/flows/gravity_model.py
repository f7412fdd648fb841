"""The options of a gravity model, and the model that they specify for a table."""

from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from relentgui.analyses.common.significance import simulate_option
from relentgui.analyses.flows.flow_direction import rows_option
from relentgui.analyses.flows.flow_table import Flows, lay_out
from relentgui.analyses.flows.gravity_costs import Costs, match_costs
from relentgui.analyses.flows.gravity_selection import PricedFlows
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.maths.flows.gravity_design import Design
from relentgui.model.data.datasets import Table
from relentgui.model.numbers import Unit, format_number
from relentgui.model.options import AvailableData, Choice, MultiChoice, OtherDataset, seed_option
from relentgui.model.options.sample_size import SampleSizeOptions

MOST_STAYERS = 0.5
"""Above this share on the diagonal, a decay fitted to all the cells says little about those who move."""

_CONSTRAINTS = {
    "cost": "Mean cost",
    "origins": "Outflow of each origin",
    "destinations": "Inflow of each destination",
    "stayers": "Share of stayers",
    "balanced": "Balanced flows: in = out",
    "net": "Net flow of each place",
}


def _has_no_cost_column(available: AvailableData) -> bool:
    return not isinstance(available.dataset, PricedFlows)


class Options(SampleSizeOptions, prefix="gravity"):
    """The costs of a gravity model, and what it holds as in the data."""

    costs = OtherDataset(
        "Costs",
        Table,
        positional=True,
        applies=_has_no_cost_column,
        help="A table of distances, times or prices between the same places, matched by label.",
    )
    constraints = MultiChoice(
        "Held as in the data",
        _CONSTRAINTS,
        ("cost", "origins", "destinations"),
        help="The flows are those of greatest entropy that meet these constraints.",
    )
    diagonal = Choice(
        "Diagonal",
        {"automatic": "Automatic", "include": "Include stayers", "exclude": "Movers only"},
        help="Automatic leaves the diagonal out when it is empty, has no costs, or would swamp the decay with cost.",
    )
    decay = Choice(
        "Decay",
        {"exponential": "Exponential", "power": "Power"},
        help="exp(−β cost), or cost to the power −β, which holds the mean logarithm of the cost.",
        term="decay",
    )
    rows = rows_option()
    prior = Choice(
        "Prior",
        {"uniform": "Uniform", "sizes": "Outflow × inflow"},
        help="It matters only where outflows or inflows are not held.",
        term="prior",
    )
    simulate = simulate_option()
    seed = seed_option()


class Term(Enum):
    """A feature of the design."""

    COST = auto()
    STAYERS = auto()


class DiagonalFault(Enum):
    """Why the diagonal is left out unasked."""

    EMPTY = auto()
    UNPRICED = auto()
    DOMINANT = auto()


@dataclass(frozen=True, eq=False, kw_only=True)
class GravityModel:
    """A gravity model before it is fitted.

    `flows` includes only the cells in use, and `terms` names the features of the `design`, in order.
    `table_stayer_share` is that of the whole table, whether or not its diagonal is in use.
    """

    flows: Flows
    is_transposed: bool
    costs: Costs | None
    holds_cost: bool
    is_power: bool
    design: Design
    terms: tuple[Term, ...]
    diagonal_fault: DiagonalFault | None
    table_stayer_share: float


def specify(table: Table, options: Options) -> GravityModel:
    """The model that the options ask for. It refuses one that the table or the costs cannot serve."""
    is_transposed = options.rows == "destinations"
    whole = lay_out(table, is_transposed=is_transposed)
    origin_axis = table.axes[1] if is_transposed else table.axes[0]
    costs = _costs(table, whole, origin_axis.name, options)
    fault = _diagonal_fault(whole, costs, options)
    used = whole.included
    if options.diagonal == "exclude" or fault:
        used = used & ~whole.stays
    flows = replace(whole, counts=np.where(used, whole.counts, 0.0), included=used)
    if not flows.counts.any():
        raise Refusal("Nobody moves: every flow off the diagonal is 0.", "diagonal")
    held = set(options.constraints)
    _require_consistent(flows, held)

    features = _features(flows, costs, options)
    prior = np.outer(flows.counts.sum(axis=1), flows.counts.sum(axis=0)) if options.prior == "sizes" else 1.0
    design = Design(
        prior=np.where(used, prior, 0.0),
        features=np.array(list(features.values())).reshape(len(features), *used.shape),
        origins="origins" in held,
        destinations="destinations" in held,
        net="net" in held,
        balanced="balanced" in held,
    )
    return GravityModel(
        flows=flows,
        is_transposed=is_transposed,
        costs=costs,
        holds_cost="cost" in held,
        is_power=options.decay == "power",
        design=design,
        terms=tuple(features),
        diagonal_fault=fault,
        table_stayer_share=whole.stayer_share,
    )


def _costs(table: Table, flows: Flows, origin_variable: str, options: Options) -> Costs | None:
    chosen = table.costs if isinstance(table, PricedFlows) else options.costs
    if chosen is None:
        return None
    costs = match_costs(chosen, flows, origin_variable)
    if options.decay != "power":
        return costs
    free = costs.free_moves
    if free:
        raise Refusal(
            f"A power needs costs above 0, and that from “{free.origin}” to “{free.destination}” is 0.", "decay"
        )
    return replace(costs, values=np.where(costs.values > 0, costs.values, np.nan))


def _diagonal_fault(flows: Flows, costs: Costs | None, options: Options) -> DiagonalFault | None:
    """Why an automatic diagonal is left out, if it is. One that is asked for must have costs."""
    diagonal = flows.stays & flows.included
    has_decay = "cost" in options.constraints
    is_unpriced = costs is not None and has_decay and np.isnan(costs.values[diagonal]).any()
    if is_unpriced and options.diagonal == "include":
        raise Refusal(
            "Staying has no cost that this decay can use. Leave the diagonal out, or give it costs.", "diagonal"
        )
    if options.diagonal != "automatic" or not diagonal.any():
        return None
    if flows.stayer_share == 0:
        return DiagonalFault.EMPTY
    if is_unpriced:
        return DiagonalFault.UNPRICED
    has_movers = flows.counts[~flows.stays].any()
    if has_decay and "stayers" not in options.constraints and has_movers and flows.stayer_share > MOST_STAYERS:
        return DiagonalFault.DOMINANT
    return None


def _features(flows: Flows, costs: Costs | None, options: Options) -> dict[Term, Floats]:
    stays = flows.stays
    has_diagonal = (flows.included & stays).any()
    features: dict[Term, Floats] = {}
    if "cost" in options.constraints and costs is not None:
        values = np.log(costs.values) if options.decay == "power" else costs.values
        features[Term.COST] = np.where(flows.included, values, 0.0)
    if "stayers" in options.constraints and has_diagonal:
        features[Term.STAYERS] = stays.astype(float)
    return features


def _require_consistent(flows: Flows, held: set[str]) -> None:
    if held & {"net", "balanced"} and not flows.is_square:
        raise Refusal("Balanced and net flows need the same places as origins and as destinations.", "constraints")
    holds_observed_net = "net" in held or {"origins", "destinations"} <= held
    if "balanced" not in held or not holds_observed_net:
        return
    net = np.abs(flows.counts.sum(axis=1) - flows.counts.sum(axis=0))
    if net.max() > 1e-12 * flows.counts.sum():
        advice = "Untick net flows." if "net" in held else "Untick outflows or inflows."
        raise Refusal(
            f"Flows cannot be balanced and also as in the data, where the inflow and outflow of "
            f"“{flows.origins[net.argmax()]}” differ by {format_number(net.max(), Unit.COUNT)}. {advice}",
            "constraints",
        )
