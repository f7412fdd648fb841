"""The report of a sequence's transitions: the diagram, the timelines and the groups."""

import numpy as np

from relentgui.analyses.common.decision_blocks import p_figure, p_phrase, too_close_sentence
from relentgui.analyses.common.transition_diagram import MOST_STATES, Arrows, transition_diagram
from relentgui.analyses.sequences.timelines import timeline_blocks
from relentgui.analyses.sequences.transition_counts import row_shares, transition_grid
from relentgui.analyses.sequences.transitions_result import GroupPair, Transitions
from relentgui.analyses.sequences.wording import symbol_labels
from relentgui.maths.arrays import Ints
from relentgui.maths.sequences.grams import largest
from relentgui.model.numbers import Number, Unit, typed
from relentgui.model.report.blocks import Block, Column, Grid, Note, Report, Section, Value, Values, Verdict
from relentgui.model.report.links import Link
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Plot

_MOST_ARROWS = 36


def present(result: Transitions) -> Report:
    """The transitions that chance does not explain, each individual's timeline, and the groups."""
    text = result.text
    labels = symbol_labels(text)
    blocks: list[Block] = [
        _verdict(result),
        _figures(result),
        *_scope_notes(result),
        _diagram(result),
        _arrows_grid(result),
        transition_grid("Probabilities", labels, row_shares(result.counts), Unit.SHARE),
        transition_grid("Counts", labels, result.counts, Unit.COUNT),
        _method_note(result),
        Section("Timelines", tuple(timeline_blocks(text))),
    ]
    if result.pairs:
        blocks.append(Section("Groups", _group_blocks(result)))
    values = {
        "states": text.symbols,
        "counts": result.counts,
        "probabilities": row_shares(result.counts),
        "commoner": [[text.symbols[state] for state in pair] for pair in np.argwhere(result.is_commoner)],
        "rarer": [[text.symbols[state] for state in pair] for pair in np.argwhere(result.is_rarer)],
        "p": result.arrows.overall.p,
        "rejected": bool(result.arrows.is_unexplained.any()),
        "too_close": result.arrows.is_too_close,
        "groups_differ": result.groups_differ,
        "group_pairs": [[pair.first.name, pair.second.name] for pair in result.pairs],
        "group_p": [pair.p_value.p for pair in result.pairs],
    }
    return Report(tuple(blocks), values)


def _arrow_names(result: Transitions, cells: Ints) -> list[str]:
    labels = symbol_labels(result.text)
    return [f"{labels[cell // len(labels)]} → {labels[cell % len(labels)]}" for cell in cells.tolist()]


def _verdict(result: Transitions) -> Verdict:
    name = result.text.name
    count = int(result.arrows.is_unexplained.sum())
    p = p_phrase(result.arrows.overall)
    if result.arrows.is_too_close:
        question = f"Whether chance explains every transition in {name}"
        sentence = too_close_sentence(question, result.arrows.overall, result.arrows.level)
        return Verdict(" ".join([sentence, *_group_sentences(result)]), f"Too close to call, {p}")
    if count == 0:
        sentence = f"Chance explains every transition in {name} ({p})."
        return Verdict(" ".join([sentence, *_group_sentences(result)]), "All as by chance", "kept")
    cell = int(result.by_surprise[0])
    source, target = (symbol_labels(result.text)[state] for state in divmod(cell, len(result.counts)))
    if result.is_commoner.flat[cell]:
        sentence = f"In {name}, “{source}” is followed by “{target}” more often than chance explains ({p})."
    else:
        sentence = f"In {name}, “{source}” is followed by “{target}” less often than chance explains ({p})."
    return Verdict(" ".join([sentence, *_group_sentences(result)]), f"{count} beyond chance")


def _group_sentences(result: Transitions) -> list[str]:
    if not result.pairs:
        return []
    if result.groups_differ is None:
        return ["The groups have too few individuals to be compared."]
    differing = [pair for pair in result.pairs if pair.differ and not pair.is_too_close]
    doubtful = [pair for pair in result.pairs if pair.is_too_close]
    if not differing and not doubtful:
        return ["No difference between the groups shows."]
    clearest = min(differing or doubtful, key=lambda pair: pair.p_value.log10_p)
    if not differing:
        question = f"Whether the groups “{clearest.first.name}” and “{clearest.second.name}” differ"
        return [too_close_sentence(question, clearest.p_value, clearest.level)]
    return [f"The groups “{clearest.first.name}” and “{clearest.second.name}” differ ({p_phrase(clearest.p_value)})."]


def _figures(result: Transitions) -> Values:
    marked_help = "The kinds of transition that are more or less common than chance explains."
    individuals = int(result.text.individuals.max()) + 1
    figures = [
        Value("States", Number(len(result.counts), Unit.COUNT), term="alphabet"),
        Value("Transitions", Number(int(result.counts.sum()), Unit.COUNT), term="transition"),
        Value("Beyond chance", Number(int(result.arrows.is_unexplained.sum()), Unit.COUNT), marked_help),
    ]
    if individuals > 1:
        figures.append(Value("Individuals", Number(individuals, Unit.COUNT), "Each is shuffled apart."))
    return Values(tuple(figures))


def _scope_notes(result: Transitions) -> list[Note]:
    notes = []
    tested = int(result.arrows.observed.sum())
    if tested < result.counts.sum():
        notes.append(Note(f"Chance is judged on {tested:,} transitions from all over the data.", is_scope=True))
    if len(result.text.groups) > 1 and not result.pairs:
        notes.append(Note("The groups are not compared: choose a variable with 2 to 8 of them.", is_scope=True))
    return notes


def _drawn_states(result: Transitions) -> Ints:
    return np.sort(largest(result.counts.sum(axis=0) + result.counts.sum(axis=1), MOST_STATES))


def _diagram(result: Transitions) -> Plot:
    states = _drawn_states(result)
    among = np.ix_(states, states)
    counts = result.counts[among]
    is_marked = result.arrows.is_unexplained[among]
    is_drawn = np.zeros(counts.shape, dtype=bool)
    is_drawn.flat[largest((counts + result.is_commoner[among] * counts.sum()).ravel(), _MOST_ARROWS)] = True
    kinds = (
        Arrows(is_drawn & ~is_marked & (counts > 0), Ink.MUTED, "As by chance", "dotted"),
        Arrows(is_drawn & result.is_rarer[among] & (counts > 0), Ink.REJECT, "Rarer than chance", "dashed"),
        Arrows(is_drawn & result.is_commoner[among], Ink.DATA, "Commoner than chance"),
    )
    title = "The probability of each next state"
    if len(states) < len(result.counts) or np.count_nonzero(counts) > _MOST_ARROWS:
        title = f"The probability of each next state: the main arrows among {len(states)} states"
    labels = symbol_labels(result.text)
    return transition_diagram(title, [labels[state] for state in states], row_shares(result.counts)[among], kinds)


def _arrows_grid(result: Transitions) -> Grid:
    cells = result.by_surprise
    arrows = result.arrows
    expected = arrows.expected.ravel()[cells] * result.counts.sum() / max(1, arrows.observed.sum())
    judgements = np.select([result.is_commoner, result.is_rarer], ["Commoner", "Rarer"], "As by chance")
    columns = (
        Column("Transition", _arrow_names(result, cells), term="transition"),
        Column("Against chance", judgements.ravel()[cells].tolist()),
        Column("Count", result.counts.ravel()[cells], Unit.COUNT, term="observed"),
        Column("By chance", expected, help="The mean count in the shuffles."),
        Column("Probability", row_shares(result.counts).ravel()[cells], Unit.SHARE, "Given the first state."),
        Column(
            "p", [p_figure(arrows.p_values[cell]) for cell in cells], Unit.LOG10_P, figures=True, term="permutation_p"
        ),
    )
    return Grid("Transitions", columns, tuple(range(int(arrows.is_unexplained.sum()))))


def _method_note(result: Transitions) -> Note:
    level = f"Each p allows for the number of transitions, so the level {typed(result.arrows.level)} holds for all."
    if result.arrows.never_repeats:
        return Note(f"Chance shuffles each individual’s states, with no repeats, as in the data. {level}")
    return Note(f"Chance shuffles each individual’s states. {level}")


def _group_blocks(result: Transitions) -> tuple[Block, ...]:
    states = _drawn_states(result)
    labels = symbol_labels(result.text)
    diagrams = []
    for group in result.groups:
        shares = row_shares(group.counts)[np.ix_(states, states)]
        least = np.sort(shares, axis=None)[-min(_MOST_ARROWS, shares.size)]
        kinds = [Arrows((shares >= least) & (shares > 0))]
        diagrams.append(transition_diagram(f"Group {group.name}", [labels[each] for each in states], shares, kinds))
    method = "Whole individuals are dealt between two groups. The level is divided by the number of pairs."
    return (_pairs_grid(result), _by_group_grid(result), Note(method), *diagrams)


def _finding(pair: GroupPair) -> str:
    if pair.differ is None:
        return "Too few individuals"
    return "They differ" if pair.differ else "No difference shows"


def _pairs_grid(result: Transitions) -> Grid:
    pairs = result.pairs
    names = [(pair.first.name, pair.second.name) for pair in pairs]

    def link_at(row: int) -> Link:
        values = {"first_group": names[row][0], "second_group": names[row][1], "order": "1"}
        return Link("compare-texts", "See what tells them apart", values)

    columns = (
        Column("Groups", [f"{first} and {second}" for first, second in names]),
        Column("Individuals", [f"{pair.first.individuals:,} and {pair.second.individuals:,}" for pair in pairs]),
        Column("Finding", [_finding(pair) for pair in pairs]),
        Column("p", [p_figure(pair.p_value) for pair in pairs], Unit.LOG10_P, figures=True, term="permutation_p"),
    )
    marked = tuple(row for row, pair in enumerate(pairs) if pair.differ)
    return Grid("Do the groups share one chain?", columns, marked, link_at=link_at)


def _by_group_grid(result: Transitions) -> Grid:
    cells = np.flatnonzero(result.counts)
    columns = [Column("Transition", _arrow_names(result, cells), term="transition")]
    for group in result.groups:
        shares = np.where(group.counts.any(axis=1, keepdims=True), row_shares(group.counts), np.nan)
        columns.append(Column(group.name, shares.ravel()[cells], Unit.SHARE, f"The probability in {group.name}."))
    return Grid("Probabilities by group", tuple(columns))
