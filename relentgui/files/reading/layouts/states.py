"""Sequences of states in a sheet: down one column, or along each row."""

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading.import_result import Role, counted, quoted
from relentgui.files.reading.layouts import vocabulary
from relentgui.files.reading.layouts.case_order import individual_column
from relentgui.files.reading.layouts.categories import BLANK, merge_spellings, variable
from relentgui.files.reading.layouts.column_parts import is_identifier, variables_of
from relentgui.files.reading.layouts.sheet_region import Field, SheetRegion, first_seen
from relentgui.files.reading.layouts.time_columns import find_clock, read_times
from relentgui.maths.arrays import Ints
from relentgui.model.data.encoder import smallest_type
from relentgui.model.data.sequence_breaks import cut_at
from relentgui.model.data.texts import Text
from relentgui.model.data.variables import MISSING_MARKS

_MOST_STATES_ACROSS = 30


def read_states(region: SheetRegion) -> Text:
    """The sequences that a region holds, with a notice of each column that they leave out."""
    chosen = region.named("use_columns")
    steps = step_columns(chosen or [field for field in region.fields if not is_identifier(field)])
    text = _along_rows(region, steps) if steps else _down_column(region, chosen)
    region.note_unused("they are no part of the sequence")
    return _with_breaks(region, text)


def step_columns(fields: list[Field]) -> list[Field]:
    """The longest run of three or more neighbouring columns that draw on the same few states."""
    runs: list[list[Field]] = [[]]
    seen: set[str] = set()
    for field in fields:
        if field.distinct > _MOST_STATES_ACROSS or vocabulary.STATE.match(field.name):
            runs.append([])
            continue
        states = set(field.sheet.texts(np.unique(field.cells))) - MISSING_MARKS
        # In a few rows, a column may lack the states of those before it by chance.
        is_apart = states and seen.isdisjoint(states) and (field.name or field.unique or len(field.cells) > 12)
        if not runs[-1] or is_apart or _is_naming(runs[-1], states, seen):
            runs.append([])
            seen = set()
        runs[-1].append(field)
        seen |= states
    steps = max(runs, key=len)
    cells = [field.cells for field in steps]
    return steps if len(steps) > 2 and len(np.unique(cells)) <= min(_MOST_STATES_ACROSS, np.size(cells) / 3) else []


def _is_naming(run: list[Field], states: set[str], seen: set[str]) -> bool:
    """Whether the run so far is one column that names the rows."""
    return len(run) == 1 and run[0].unique and len(run[0].cells) > 1 and seen.isdisjoint(states)


def _along_rows(region: SheetRegion, steps: list[Field]) -> Text:
    region.use(steps, Role.VALUE, "use_columns")
    region.findings.note("Each row is read as a sequence of its own. To read one column, choose it.")
    others = [field for field in region.fields if field not in steps]
    naming = [field for field in others if field.unique and (is_identifier(field) or not field.numeric)][:1]
    region.use(naming, Role.LABEL)
    names = region.sheet.texts(naming[0].cells) if naming else [f"Row {row + 1}" for row in region.rows.tolist()]
    cells = np.stack([field.cells for field in steps], axis=1).ravel()
    return _text(region, steps[0], cells, np.arange(0, len(cells), len(steps)), names)


def _down_column(region: SheetRegion, chosen: list[Field] | None) -> Text:
    clock = [field for field in find_clock(region) if field not in (chosen or [])]
    states = chosen[-1] if chosen else _state_column(region, clock)
    if states.numeric and not states.whole and not states.categorical:
        raise Refusal(f"“{states.title}” holds measurements, and not states. Read it as a series.", "layout")
    if states in clock:
        clock = []
    individual = individual_column(region, [states, *clock], in_sequence=True)
    region.use([individual] if individual else [], Role.LABEL, "individual_column")
    region.use(clock[:1], Role.LABEL, "time_column")
    region.use(clock[1:], Role.LABEL)
    region.use([states], Role.VALUE, "use_columns")
    if len(region.fields) == 1:
        return _lone_column(region, states)
    individuals, owners = first_seen(individual.cells if individual else np.zeros_like(states.cells))
    times = read_times(region, clock).values if clock else np.zeros(len(owners))
    order = np.lexsort((times, owners))
    if (order != np.argsort(owners, kind="stable")).any():
        text = f"The rows are put in order of “{clock[0].title}”."
        region.findings.note(text, {"Keep the order of the file": {"time_column": "none"}})
    starts = np.flatnonzero(np.diff(owners[order], prepend=-1))
    names = region.sheet.texts(individuals) if individual else [states.title]
    return _text(region, states, states.cells[order], starts, names)


def _state_column(region: SheetRegion, clock: list[Field]) -> Field:
    fields = variables_of(region)
    plain = [field for field in fields if field not in clock and not vocabulary.INDIVIDUAL.match(field.name)]
    headed = [field for field in plain if vocabulary.STATE.match(field.name)]
    repeating = [field for field in plain if field.categorical and field.distinct > 1]
    worded = [field for field in repeating if not field.numeric]
    return (headed or worded or repeating or plain or fields)[-1]


def _lone_column(region: SheetRegion, states: Field) -> Text:
    """An empty line is how a spreadsheet saves a missing state, unless it follows each row."""
    if 0 < len(states.name) < 3 and region.reading.header_rows is None:
        region.findings.note(f"“{states.name}” is read as a heading.", {"It is a state": {"header_rows": "0"}})
    spacing = np.diff(region.rows)
    gaps = np.flatnonzero(spacing > spacing.min(initial=len(region.sheet.codes))) + 1
    return _text(region, states, np.insert(states.cells, gaps, 0), np.zeros(1, dtype=np.int64), [states.title])


def _text(region: SheetRegion, states: Field, cells: Ints, starts: Ints, names: list[str]) -> Text:
    (symbols,) = merge_spellings([variable(states, states.title, cells)], region.findings)
    return Text(
        name="",
        symbols=tuple(symbols.labels),
        codes=symbols.keys.astype(smallest_type(len(symbols.labels))),
        starts=starts,
        record_names=tuple(names),
        separator=" ",
        alphabet="states",
    )


def _with_breaks(region: SheetRegion, text: Text) -> Text:
    marks = MISSING_MARKS.intersection(text.symbols)
    if marks:
        region.findings.effective_options["keep_missing"] = "yes" if region.reading.keep_missing else "no"
    cut = cut_at(text, {BLANK} if region.reading.keep_missing else {BLANK, *marks})
    if cut is not text:
        remedies = {f"Keep {quoted(sorted(marks))} as a state": {"keep_missing": "yes"}}
        message = f"The sequence is cut at {counted(text.length - cut.length, 'missing state')}."
        region.findings.note(message, remedies if marks and not region.reading.keep_missing else {})
    return cut
