"""Tells probabilities from counts, and questions those that do not add up to 1."""

from dataclasses import replace

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading.import_result import ImportResult, Question, Remedies
from relentgui.files.reading.options import AUTO, MEANINGS
from relentgui.maths.arrays import Floats
from relentgui.model.data.datasets import Table
from relentgui.model.data.meanings import Meaning, are_one, look_like_probabilities, wrong_sum

_SHAPE_NEEDED = {
    Meaning.DISTRIBUTION: "A distribution is one row or one column of numbers.",
    Meaning.JOINT: "A joint law needs two or more rows and columns.",
    Meaning.TRANSITIONS: "A transition matrix needs as many rows as columns, one of each for each state.",
    Meaning.CHANNEL: "A channel needs a row for each input and a column for each output.",
}


def settle_meaning(table: Table, result: ImportResult) -> Table:
    """The table with the meaning that the user has chosen. Without one, a notice asks if it may hold probabilities."""
    choice = result.reading.meaning
    result.effective_options["meaning"] = choice
    if choice != AUTO:
        return _with_meaning(table, Meaning(choice), result)
    if table.values.max() <= 1 and (question := open_question(table)):
        result.note(str(question), question.remedies, doubt=table.measure != "counts")
    return table


def _as_shares(table: Table) -> Floats:
    values = table.unscaled_counts
    return values / 100 if table.percentages and values.max() > 1 else values


def _law_of_whole(table: Table) -> Meaning:
    return Meaning.DISTRIBUTION if len(table.axes) == 1 else Meaning.JOINT


def evident_law(table: Table) -> Meaning | None:
    """A distribution or a joint law, if the numbers are fractions that add up to 1."""
    shares = _as_shares(table)
    return _law_of_whole(table) if look_like_probabilities(shares) and are_one(float(shares.sum())) else None


def open_question(table: Table) -> Question | None:
    """What to ask about numbers that are neither plainly counts nor plainly one law."""
    shares = _as_shares(table)
    if evident_law(table):
        return None
    by_row = [each for each in Meaning if each.is_by_row and each.fits(shares.shape)]
    if by_row and len(shares) > 1 and are_one(shares.sum(axis=1)):
        return Question("Each row adds up to 1. What are these numbers?", "meaning", _answers(by_row))
    if not look_like_probabilities(shares):
        return None
    if by_row and are_one(shares.sum(axis=0)):
        return Question("Each column adds up to 1. What are these numbers?", "meaning", _answers(by_row, "swap"))
    fault = wrong_sum(shares, (), by_row=False)
    if by_row and np.abs(shares.sum(axis=1) - 1).mean() < abs(shares.sum() - 1):
        fault = wrong_sum(shares, table.axes[0].labels, by_row=True)
        return Question(f"{fault} Correct them, or say what they are.", "meaning", _answers(by_row))
    remedies = {"Divide by the sum": {"meaning": _law_of_whole(table).value, "wrong_sums": "divide"}, **_answers([])}
    return Question(f"{fault} Correct them, or say what to do.", "meaning", remedies)


def _answers(laws: list[Meaning], wrong_sums: str = "") -> Remedies:
    mending = {"wrong_sums": wrong_sums} if wrong_sums else {}
    answers = {MEANINGS[law]: {"meaning": law.value, **mending} for law in laws}
    return answers | {MEANINGS[Meaning.COUNTS]: {"meaning": Meaning.COUNTS.value}}


def _with_meaning(table: Table, meaning: Meaning, result: ImportResult) -> Table:
    if not meaning.fits(table.values.shape):
        raise Refusal(_SHAPE_NEEDED[meaning], "meaning")
    if meaning is Meaning.COUNTS:
        return replace(table, meaning=meaning)
    law = replace(table, values=_as_shares(table), percentages=False, meaning=meaning)
    fault = wrong_sum(law.values, law.axes[0].labels, by_row=meaning.is_by_row)
    if not fault:
        return law
    choice = result.effective_options["wrong_sums"] = result.reading.wrong_sums
    can_swap = meaning.is_by_row and are_one(law.values.sum(axis=0))
    if choice == "swap" and can_swap:
        result.note("Rows and columns are exchanged, so that each row adds up to 1.")
        return _transposed(law)
    sums = law.values.sum(axis=1 if meaning.is_by_row else None, keepdims=True)
    if not sums.all():
        raise Refusal(f"{fault} Give some outcome a chance.", "meaning")
    if choice == "divide":
        result.note(f"{fault} They are divided by their sum.")
        return replace(law, values=law.values / sums)
    remedies = {"Divide by the sum": {"wrong_sums": "divide"}}
    if can_swap:
        remedies = {"Exchange rows and columns": {"wrong_sums": "swap"}, **remedies}
    raise Question(f"{fault} Correct them, or say what to do.", "wrong_sums", remedies)


def _transposed(table: Table) -> Table:
    excluded = None if table.excluded is None else table.excluded.T.copy()
    return replace(table, axes=table.axes[::-1], values=table.values.T.copy(), excluded=excluded)
