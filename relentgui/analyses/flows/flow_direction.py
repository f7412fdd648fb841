"""Which way a table of flows runs. Push and pull change places with it."""

import re

from relentgui.model.data.datasets import Table
from relentgui.model.options import AvailableData, Choice
from relentgui.model.report.blocks import Note
from relentgui.model.report.paper import with_hint

_DESTINATION = re.compile(r"(?<![a-z])(dest|current|to$)", re.IGNORECASE)
_ORIGIN = re.compile(r"(?<![a-z])(orig(ine?s?)?(?![a-z])|previous|from$|ago$)", re.IGNORECASE)


def _destination_score(name: str) -> int:
    """1 for the name of destinations, −1 for that of origins, and 0 for one that suggests both or neither."""
    score = 0
    if _DESTINATION.search(name):
        score += 1
    if _ORIGIN.search(name):
        score -= 1
    return score


def rows_are_destinations(table: Table) -> bool:
    """Whether the names of the variables suggest that rows are destinations. Where they do not tell, it is False."""
    return _destination_score(table.axes[0].name) > _destination_score(table.axes[-1].name)


def _roles(available: AvailableData) -> dict[str, str]:
    if isinstance(available.dataset, Table) and rows_are_destinations(available.dataset):
        return {"destinations": "Destinations", "origins": "Origins"}
    return {"origins": "Origins", "destinations": "Destinations"}


def rows_option() -> Choice:
    """The option that says what the rows are, which all analyses of flows share."""
    text = "origins or destinations. It decides which is push and which is pull."
    return Choice("Rows are", _roles, help=text, shared="flows.rows")


def direction_note(table: Table, *, is_transposed: bool) -> Note:
    """The note that says how the rows were taken. In a transposed table they are destinations."""
    role = "destinations" if is_transposed else "origins"
    return Note(
        with_hint(
            f"The rows of the data, “{table.axes[0].name}”, are taken as {role}.",
            "If they are not, change “Rows are”, and push and pull change places.",
        ),
        is_scope=True,
    )
