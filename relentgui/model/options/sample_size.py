"""The options by which a user says how many cases lie behind a table, and the note that says what n is."""

from dataclasses import replace

from relentgui.model.data.datasets import MOST_COUNT, Table
from relentgui.model.numbers import format_count
from relentgui.model.options.base import AvailableData
from relentgui.model.options.bounded import IntegerOption
from relentgui.model.options.choices import Switch
from relentgui.model.options.option_set import OptionSet
from relentgui.model.report.blocks import Note


def _is_table_without_design(available: AvailableData) -> bool:
    return isinstance(available.dataset, Table) and available.dataset.design is None


def _is_unsized(available: AvailableData) -> bool:
    return isinstance(available.dataset, Table) and available.dataset.measure == "unsized"


class SampleSizeOptions(OptionSet, prefix=""):
    """The base of every analysis and scene whose result depends on a table's n. They all share its values."""

    sample_size = IntegerOption[int | None](
        "Real sample size",
        None,
        1,
        MOST_COUNT,
        help="The number of cases behind the table, if that is not its total. The counts are scaled to it.",
        blank="not stated",
        shared="sample_size",
        applies=_is_table_without_design,
        minor=True,
        term="real_sample_size",
    )
    as_frequencies = Switch(
        "Frequencies",
        help="The fractional counts are numbers of cases, so their total is the sample size.",
        shared="as_frequencies",
        applies=_is_unsized,
        minor=True,
    )

    def sized(self, table: Table) -> Table:
        """The table with what the user has said of its size."""
        if self.sample_size is not None:
            return replace(table, sample_size=float(self.sample_size))
        if self.as_frequencies:
            return replace(table, are_frequencies=True)
        return table


def sample_size_note(table: Table) -> Note | None:
    """What the n of a result on this table is, unless it is simply a count of cases."""
    n = format_count(table.total)
    if table.measure == "clustered":
        text = (
            f"The counts are the survey’s estimates, scaled to Kish’s effective n of {n}. That does not allow for "
            "its clusters, so nothing is tested here. The test of independence does allow for them."
        )
        return Note(text, warning=True)
    if table.design is not None:
        cases = format_count(table.design.case_count)
        return Note(
            f"The counts are the survey’s estimates from {cases} cases, scaled to Kish’s effective n of {n}. "
            "That allows for unequal weights, and takes no credit for any strata.",
            is_scope=True,
        )
    if table.sample_size is not None:
        total = format_count(float(table.unscaled_counts.sum()))
        return Note(
            f"The table adds up to {total}, and is scaled to the real sample size that was stated, {n}.", is_scope=True
        )
    if table.measure == "weights":
        return Note("The fractional counts are taken as frequencies, so their total is n.")
    if table.measure == "unsized":
        text = (
            "The total of fractional counts need not be the number of cases. For a test, state the real sample size, "
            "or say that they are frequencies."
        )
        return Note(text, warning=True)
    return None
