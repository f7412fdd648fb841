"""Which way a table of flows runs. Push and pull change places with it."""

import re

from relentgui.model.data.datasets import Table
from relentgui.model.options import AvailableData, Choice
from relentgui.model.report.blocks import Note

_DESTINATION = re.compile(r"(?<![a-z])(dest|current|to$)", re.IGNORECASE)
_ORIGIN = re.compile(r"(?<![a-z])(orig(ine?s?)?(?![a-z])|previous|from$|ago$)", re.IGNORECASE)


def rows_are_destinations(table: Table) -> bool:
    """By the names of the variables. Where they do not tell, rows are origins."""
    rows, columns = (
        bool(_DESTINATION.search(axis.name)) - bool(_ORIGIN.search(axis.name))
        for axis in (table.axes[0], table.axes[-1])
    )
    return rows > columns


def _roles(available: AvailableData) -> dict[str, str]:
    roles = [("origins", "Origins"), ("destinations", "Destinations")]
    return dict(
        roles[::-1] if isinstance(available.dataset, Table) and rows_are_destinations(available.dataset) else roles
    )


def rows_option() -> Choice:
    text = "origins or destinations. It decides which is push and which is pull."
    return Choice("Rows are", _roles, help=text, shared="flows.rows")


def direction_note(table: Table, rows: str) -> Note:
    return Note(
        f"The rows of the data, “{table.axes[0].name}”, are taken as {rows}. "
        "If they are not, change “Rows are”, and push and pull change places."
    )
