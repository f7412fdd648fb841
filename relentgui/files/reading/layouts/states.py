"""Sequences in a sheet: a column of states, or a table of r-gram counts."""

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading.formats.alphabets import smallest_type
from relentgui.files.reading.formats.sheet import numbering
from relentgui.files.reading.import_result import Role, counted, quoted
from relentgui.files.reading.layouts import vocabulary
from relentgui.files.reading.layouts.categories import merge_spellings, variable
from relentgui.files.reading.layouts.counts import settle_missing
from relentgui.files.reading.layouts.records import count_column, variables_of
from relentgui.files.reading.layouts.sheet_region import Field, SheetRegion, first_seen
from relentgui.maths.arrays import Bools, Ints
from relentgui.maths.sequences.grams import tally
from relentgui.model.data.datasets import MOST_COUNT
from relentgui.model.data.texts import Grams, Text


def individual_column(frame: SheetRegion, states: Field | None = None) -> Field | None:
    """A column named as one of individuals, or else one whose labels each fill a single run of rows."""
    others = [f for f in frame.fields if f is not states and not f.unique and not vocabulary.TIME.match(f.name)]
    named = (field for field in others if vocabulary.INDIVIDUAL.match(field.name))
    in_runs = (f for f in others if states and np.count_nonzero(np.diff(f.cells)) + 1 == f.distinct > 1)
    return next(named, None) or next(in_runs, None)


def _state_column(frame: SheetRegion) -> Field:
    fields = variables_of(frame)
    plain = [f for f in fields if not vocabulary.TIME.match(f.name) and not vocabulary.INDIVIDUAL.match(f.name)]
    named = [field for field in plain if vocabulary.STATE.match(field.name)]
    repeating = [field for field in plain if field.categorical]
    return (named or [field for field in repeating if not field.numeric] or repeating or plain or fields)[-1]


def read_states(frame: SheetRegion) -> Text:
    findings = frame.findings
    if steps := _steps_across(frame):
        return _read_rows(frame, steps)
    states = (frame.named("use_columns") or [_state_column(frame)])[-1]
    chosen = frame.named("individual_column")
    owner = individual_column(frame, states) if chosen is None else next(iter(chosen), None)
    frame.use([owner] if owner else [], Role.LABEL, "individual_column")
    frame.use([states], Role.VALUE, "use_columns")
    if states.numeric and not states.whole and not states.categorical:
        raise Refusal(f"“{states.title}” holds measurements, and not states. Read it as a series.", "layout")
    rivals = [f for f in variables_of(frame) if f not in (states, owner) and f.categorical and f.distinct > 1]
    if rivals and not frame.reading.use_columns:
        findings.note(f"The states are taken from “{states.title}”. Not used: {quoted([f.title for f in rivals])}.")
    if len(frame.fields) == 1 and states.name and frame.reading.header_rows is None and len(states.name) < 3:
        findings.note(f"“{states.name}” is read as a heading.", {"It is a state": {"header_rows": "0"}})
    owners, whose = first_seen(owner.cells if owner else np.zeros(len(states.cells), dtype=np.int32))
    order = np.argsort(whose, kind="stable")
    cells, whose = states.cells[order], whose[order]
    known = cells > 0
    if not known.any():
        raise Refusal(f"“{states.title}” is empty.", "use_columns")
    if not known.all():
        findings.note(f"The sequence is cut at {counted(int((~known).sum()), 'blank state')}.")
    begins = np.append(True, (whose[1:] != whose[:-1]) | ~known[:-1])[known]
    names = tuple(frame.sheet.texts(owners[whose[known][begins]])) if owner else ()
    return _sequence(frame, states, cells[known], begins, names)


def _steps_across(frame: SheetRegion) -> list[Field]:
    """The columns of a sheet with a sequence in each row: three or more that draw on the same few states."""
    steps = [field for field in variables_of(frame) if not (field.unique and len(field.cells) > 12)]
    if frame.reading.use_columns or len(steps) < 3 or any(vocabulary.STATE.match(field.name) for field in steps):
        return []
    if not np.isin(steps[0].cells, steps[1].cells).any():
        steps = steps[1:] if steps[0].unique and len(steps) > 3 else steps
    own = [set(np.unique(field.cells).tolist()) - {0} for field in steps]
    shared = all(mine & set().union(*own[:place], *own[place + 1 :]) for place, mine in enumerate(own[:50]))
    few = len(set().union(*own)) <= min(30, len(steps) * len(frame.rows) / 3)
    return steps if shared and few else []


def _read_rows(frame: SheetRegion, steps: list[Field]) -> Text:
    frame.use(steps, Role.VALUE)
    frame.findings.effective_options["use_columns"] = ""
    frame.findings.note("Each row is read as a sequence of its own. To read one column, choose it.")
    cells = np.pad(np.stack([field.cells for field in steps], axis=1), ((0, 0), (1, 0))).ravel()
    known = cells > 0
    return _sequence(frame, steps[0], cells[known], ~np.roll(known, 1)[known], ())


def _sequence(frame: SheetRegion, states: Field, cells: Ints, begins: Bools, names: tuple[str, ...]) -> Text:
    (symbols,) = merge_spellings([variable(states, states.title, cells)], frame.findings)
    return Text(
        name="",
        symbols=tuple(symbols.labels),
        codes=symbols.keys.astype(smallest_type(len(symbols.labels))),
        starts=np.flatnonzero(begins),
        record_names=names,
        separator=" ",
        alphabet="states",
    )


def read_grams(frame: SheetRegion) -> Grams:
    """`_` stands for the blank. Grams of words have blanks between them."""
    count = count_column(frame)
    others = [field for field in frame.fields if field is not count]
    if count is None or not others:
        raise Refusal("Counts of r-grams need two columns, such as gram and count.", "layout")
    field = next((field for field in others if vocabulary.GRAM.match(field.name)), others[0])
    frame.use([field], Role.LABEL)
    frame.use([count], Role.VALUE, "count_column")
    texts, values = frame.sheet.texts(field.cells), frame.numbers([count])
    kept, _ = settle_missing(frame, ~(values >= 0), frame.rows, [count], lambda row, _: quoted([texts[row]]))
    rows = np.flatnonzero(kept & (values[:, 0] > 0))
    if not len(rows) or (values[rows] % 1).any() or values[rows].max() > MOST_COUNT / len(rows):
        raise Refusal("The counts of r-grams must be whole numbers, not all 0, that add up to less than 10¹⁵.")
    worded = frame.reading.alphabet == "words" or all(" " in text for text in texts)
    grams = [texts[row].split() if worded else texts[row].replace("_", " ") for row in rows.tolist()]
    lengths = np.fromiter(map(len, grams), np.int64)
    if len(odd := rows[(lengths != lengths[0]) | (lengths == 0)]):
        text = f"The gram “{texts[odd[0]]}” in row {frame.rows[odd[0]] + 1} is not as long as “{texts[rows[0]]}”."
        raise Refusal(f"{text} All must have one length, with _ for a blank.")
    symbols = numbering()
    codes = np.fromiter((symbols[symbol] for gram in grams for symbol in gram), np.int32).reshape(len(grams), -1)
    alphabet = frame.findings.effective_options["alphabet"] = "words" if worded else frame.reading.alphabet
    table = tally(codes, values[rows, 0].astype(np.int64))
    return Grams(name="", symbols=tuple(symbols), table=table, separator=" " * worded, alphabet=alphabet)
