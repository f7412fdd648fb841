"""The part of the map's report that says what goes with an outcome."""

import numpy as np

from relentgui.analyses.surveys.associations_result import OutcomeResult
from relentgui.analyses.surveys.signposts import Signposts, few_names
from relentgui.model.numbers import Number, Unit, Words
from relentgui.model.report.blocks import Block, Column, Grid, Note, Value, Values, Verdict
from relentgui.model.report.links import Link, Targets
from relentgui.model.report.outlines import segments
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Line, Mark, Plot, Scale, Tiles
from relentgui.model.selection.whole_survey import Survey

_MOST_BARS = 16
_HALF_BAR = 0.35


def _share(share: float) -> Number:
    return Number(share, Unit.SHARE)


def _coverage(level: float) -> str:
    return f"{100 * (1 - level):g}%"


def lead(outcome: OutcomeResult, level: float, signposts: Signposts) -> list[Block]:
    """The sentence and the figures."""
    best = outcome.ranking[0]
    related_count = sum(each.is_related for each in outcome.ranking)
    figures = [Value("Related to it", f"{related_count:,} of {len(outcome.ranking):,}", term="false_discovery_rate")]
    if best.is_related:
        interval = (f" ({_coverage(level)}: ", _share(best.lower), " to ", _share(best.upper), ")")
        figures.append(Value("Most explained by one", (_share(best.share), *interval), term="share_explained"))
    figures.append(Value("Chosen", Number(len(outcome.selection.places), Unit.COUNT), term="forward_selection"))
    if outcome.held_out:
        figures.append(
            Value("Explained on held-out cases", _share(outcome.held_out[-1]), term="explained_on_held_out_cases")
        )
    blocks: list[Block] = [_verdict(outcome, signposts), Values(tuple(figures))]
    if outcome.synergies:
        first, second = signposts.named((outcome.synergies[0].first, outcome.synergies[0].second))
        blocks.append(Note(f"{first} and {second} say more together than apart.", is_scope=True))
    if outcome.selection.is_cut_short:
        text = "The choice stopped at the most variables that can be crossed. Others may add more."
        blocks.append(Note(text, is_scope=True))
    return blocks


def _verdict(outcome: OutcomeResult, signposts: Signposts) -> Verdict:
    target = signposts.names[outcome.place]
    chosen = signposts.named(outcome.selection.places)
    best = outcome.ranking[0]
    sentence: Words
    if len(chosen) > 1:
        opening = f"{target} goes with {few_names(chosen)}, which together explain "
        sentence = (opening, _share(max(0.0, outcome.held_out[-1])), " of its entropy on held-out cases.")
    elif chosen:
        opening = f"{target} goes with {chosen[0]}, which explains "
        sentence = (opening, _share(max(0.0, outcome.held_out[-1])), " of its entropy on held-out cases.")
    elif best.is_related:
        chosen = signposts.named(each.place for each in outcome.ranking if each.is_related)
        sentence = f"{target} goes with {few_names(chosen)}, though no one of them stands out enough to be chosen."
    else:
        sentence = f"No variable goes with {target} more than chance would explain."
        return Verdict(sentence, f"Nothing goes with {target}", "kept")
    return Verdict(sentence, f"{target} goes with {few_names(chosen)}", "rejected")


def plots(outcome: OutcomeResult, level: float, signposts: Signposts) -> list[Plot]:
    """The ranking, as bars with intervals. A chosen variable is shown however low it ranks alone."""
    chosen = outcome.selection.places
    others = [each for each in outcome.ranking if each.place not in chosen][: max(0, _MOST_BARS - len(chosen))]
    shown = [each for each in outcome.ranking if each.place in chosen or each in others]
    rows = np.arange(len(shown))
    shares, lowers, uppers = 100 * np.array([(each.share, each.lower, each.upper) for each in shown]).T
    is_chosen = np.array([each.place in chosen for each in shown])
    is_related = np.array([each.is_related for each in shown])
    kinds = (
        (is_chosen, Ink.DATA, 1.0, "✓ Chosen: adds to the others"),
        (is_related & ~is_chosen, Ink.DATA, 0.4, "Related, but not chosen"),
        (~is_related & ~is_chosen, Ink.MUTED, 0.4, "Not related"),
    )
    marks: list[Mark] = []
    for members, ink, opacity, label in kinds:
        if members.any():
            at = rows[members]
            edges = (np.zeros(len(at)), shares[members], at - _HALF_BAR, at + _HALF_BAR)
            marks.append(Tiles(*edges, ink=ink, opacity=opacity, label=label))
    interval = f"{_coverage(level)} interval"
    marks.append(Line(segments(lowers, uppers), segments(rows, rows), width=1.5, ink=Ink.TEXT, label=interval))
    names = [signposts.names[each.place] for each in shown]
    ticks = tuple(f"✓ {name}" if ticked else name for name, ticked in zip(names, is_chosen, strict=True))
    right = 1.05 * float(uppers.max()) or 1.0

    def link_at(row: int) -> Link:
        return signposts.crosstab(shown[row].place, outcome.place)

    targets = Targets("cell", link_at, np.zeros(len(rows)), rows - 0.5, np.full(len(rows), right), rows + 0.5)
    return [
        Plot(
            f"What goes with {signposts.names[outcome.place]}",
            Scale("Share of its entropy that each explains alone (%)", limits=(0, right)),
            Scale(categories=ticks, downward=True),
            tuple(marks),
            wide=True,
            tall=True,
            targets=(targets,),
        )
    ]


def grids(outcome: OutcomeResult, level: float, signposts: Signposts) -> list[Grid]:
    """The ranking and, where there are any, the chosen variables and the pairs that say more together."""
    tables = [_ranking_grid(outcome, level, signposts)]
    if outcome.selection.places:
        tables.append(_chosen_grid(outcome, signposts))
    if outcome.synergies:
        tables.append(_synergy_grid(outcome, signposts))
    return tables


def _ranking_grid(outcome: OutcomeResult, level: float, signposts: Signposts) -> Grid:
    ranking = outcome.ranking
    interval = f"An end of the {_coverage(level)} interval of the share."
    columns = (
        Column("Variable", signposts.named(each.place for each in ranking)),
        Column("Explains", np.array([each.share for each in ranking]), Unit.SHARE, term="share_explained"),
        Column("From", np.array([each.lower for each in ranking]), Unit.SHARE, interval),
        Column("To", np.array([each.upper for each in ranking]), Unit.SHARE, interval),
        Column("Related", ["yes" if each.is_related else "no" for each in ranking], term="false_discovery_rate"),
        Column(
            "Adjusted p",
            np.array([each.log10_adjusted_p for each in ranking]),
            Unit.LOG10_P,
            term="false_discovery_rate",
        ),
    )
    marked = tuple(row for row, each in enumerate(ranking) if each.place in outcome.selection.places)
    return Grid("Ranking", columns, marked, link_at=lambda row: signposts.crosstab(ranking[row].place, outcome.place))


def _chosen_grid(outcome: OutcomeResult, signposts: Signposts) -> Grid:
    places = outcome.selection.places
    additions = outcome.selection.additions
    columns = (
        Column("Variable", signposts.named(places)),
        Column("Adds", np.array([each.corrected for each in additions]), Unit.NATS, term="forward_selection"),
        Column(
            "Explained so far, held out", np.array(outcome.held_out), Unit.SHARE, term="explained_on_held_out_cases"
        ),
        Column(
            "p",
            np.array([each.log10_p for each in additions]),
            Unit.LOG10_P,
            "Of adding nothing to the variables above it. It is not adjusted for the search.",
        ),
    )

    def link_at(row: int) -> Link:
        return signposts.crosstab(places[row], outcome.place, places[0] if row else None)

    return Grid("Chosen", columns, link_at=link_at)


def _synergy_grid(outcome: OutcomeResult, signposts: Signposts) -> Grid:
    synergies = outcome.synergies
    columns = (
        Column("Variable", signposts.named(each.first for each in synergies)),
        Column("With", signposts.named(each.second for each in synergies)),
        Column("Together", np.array([each.together for each in synergies]), Unit.SHARE, term="synergy"),
        Column("Apart, added up", np.array([each.apart for each in synergies]), Unit.SHARE, term="synergy"),
    )

    def link_at(row: int) -> Link:
        return signposts.crosstab(synergies[row].first, outcome.place, synergies[row].second)

    return Grid("More together", columns, link_at=link_at)


def named_values(outcome: OutcomeResult, survey: Survey) -> dict[str, object]:
    """The outcome's part of the named values. The shares are in the order of `ranking`."""
    names = [variable.name for variable in survey.subjects]
    return {
        "outcome": names[outcome.place],
        "ranking": [names[each.place] for each in outcome.ranking],
        "shares": [each.share for each in outcome.ranking],
        "shares_lower": [each.lower for each in outcome.ranking],
        "shares_upper": [each.upper for each in outcome.ranking],
        "related_to_outcome": [names[each.place] for each in outcome.ranking if each.is_related],
        "selected": [names[place] for place in outcome.selection.places],
        "held_out_share": outcome.held_out[-1] if outcome.held_out else None,
        "synergies": [[names[each.first], names[each.second]] for each in outcome.synergies],
    }
