"""The states of each individual in turn, as a strip of colours."""

from dataclasses import dataclass

import numpy as np

from relentgui.analyses.sequences.wording import symbol_labels
from relentgui.maths.arrays import Ints
from relentgui.model.data.texts import Text
from relentgui.model.report.blocks import Block, Note
from relentgui.model.report.palette import SERIES
from relentgui.model.report.plots import Mark, Plot, Scale, Tiles

_ROWS_A_PLOT = 20
_MOST_PLOTS = 6
_MOST_RUNS = 600
"""Of one individual. More could not be told apart."""

_MOST_TILES = 12_000
_MOST_STEPS = 2_000_000

_BREAK = -1


@dataclass(frozen=True, eq=False)
class _Timeline:
    """An individual's runs: run i is of `states[i]`, from `edges[i]` to `edges[i + 1]`."""

    name: str
    states: Ints
    edges: Ints
    is_whole: bool


def timeline_blocks(text: Text) -> list[Block]:
    """A strip for each individual, with those of a group together, and a note of anything that is left out."""
    individuals = text.individuals
    _, firsts = np.unique(individuals, return_index=True)
    if text.record_groups:
        places = {group: place for place, group in enumerate(text.groups)}
        firsts = np.array(sorted(firsts, key=lambda record: places[text.record_groups[record]]))
    shown = firsts[: _ROWS_A_PLOT * _MOST_PLOTS]
    most_runs = min(_MOST_RUNS, _MOST_TILES // len(shown))
    timelines = [_timeline(text, np.flatnonzero(individuals == individuals[first]), most_runs) for first in shown]
    pages = [timelines[first : first + _ROWS_A_PLOT] for first in range(0, len(timelines), _ROWS_A_PLOT)]
    titles = [f"Timelines, {number + 1} of {len(pages)}" for number in range(len(pages))]
    if len(pages) == 1:
        titles = ["Timelines" if len(timelines) > 1 else "Timeline"]
    blocks: list[Block] = [_plot(title, page, symbol_labels(text)) for title, page in zip(titles, pages, strict=True)]
    if len(shown) < len(firsts):
        blocks.append(Note(f"These are the first {len(shown)} of {len(firsts):,} individuals. A filter shows others."))
    if not all(timeline.is_whole for timeline in timelines):
        blocks.append(Note(f"Only the start of a long timeline is shown: at most {most_runs} runs of a state."))
    return blocks


def _timeline(text: Text, records: Ints, most_runs: int) -> _Timeline:
    """A break between an individual's records takes one step."""
    ends = np.append(text.starts[1:], text.length)
    states: list[int] = []
    lengths: list[int] = []
    for record in records[: most_runs + 1]:
        codes = text.codes[text.starts[record] : ends[record]][:_MOST_STEPS]
        firsts = np.flatnonzero(np.append(True, codes[1:] != codes[:-1])[: len(codes)])[: most_runs + 2]
        states += [*codes[firsts].tolist(), _BREAK]
        lengths += [*np.diff(firsts, append=len(codes)).tolist(), 1]
        if is_cut_short := len(codes) == _MOST_STEPS:
            break
    kept = min(len(states) - 1, most_runs)
    edges = np.cumsum([0, *lengths[:kept]])
    is_whole = kept == len(states) - 1 and not is_cut_short
    return _Timeline(_name(text, int(records[0])), np.array(states[:kept]), edges, is_whole)


def _name(text: Text, record: int) -> str:
    if len(text.starts) == 1:
        return text.name
    name = text.record_names[record] if text.record_names else f"Record {record + 1}"
    return f"{name} ({text.record_groups[record]})" if text.record_groups else name


def _plot(title: str, timelines: list[_Timeline], labels: list[str]) -> Plot:
    states = np.concatenate([each.states for each in timelines])
    starts = np.concatenate([each.edges[:-1] for each in timelines])
    ends = np.concatenate([each.edges[1:] for each in timelines])
    rows = np.repeat(np.arange(len(timelines)), [len(each.states) for each in timelines])
    marks: list[Mark] = []
    for state in np.unique(states[states != _BREAK]).tolist():
        is_in = states == state
        cycle, place = divmod(state, len(SERIES))
        # States differ in height too, so that colour alone does not tell them apart.
        top = 0.45 - 0.9 * (1 - 0.5 * state / len(labels))
        marks.append(
            Tiles(
                starts[is_in],
                ends[is_in],
                rows[is_in] + top,
                rows[is_in] + 0.45,
                names=(labels[state],) * int(is_in.sum()),
                ink=SERIES[place],
                label=labels[state],
                opacity=0.9 * 0.5**cycle,
            )
        )
    x = Scale("Step", whole=True, limits=(0, float(ends.max())))
    y = Scale(categories=tuple(each.name for each in timelines), downward=True)
    return Plot(title, x, y, tuple(marks), wide=True, tall=len(timelines) > _ROWS_A_PLOT / 2)
