"""What a map calls a survey's variables, and where a click on one or on a pair leads."""

from collections import Counter
from collections.abc import Iterable, Sequence

from relentgui.model.options import Stored
from relentgui.model.options.terms import listing
from relentgui.model.report.links import Link
from relentgui.model.selection.whole_survey import Survey

_LONGEST_LABEL = 24
_MOST_NAMES = 5


class Signposts:
    """The names and links of a survey's variables, by their places. A long or shared label gives way to the name."""

    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._variables = survey.subjects
        uses = Counter(text for each in survey.subjects for text in {each.name, each.title})
        self.names = [
            each.title if len(each.title) <= _LONGEST_LABEL and uses[each.title] == 1 else each.name
            for each in survey.subjects
        ]

    def named(self, places: Iterable[int]) -> list[str]:
        """The names on show of some variables."""
        return [self.names[place] for place in places]

    def crosstab(self, rows: int, columns: int, given: int | None = None) -> Link:
        """The link to the crosstab of two variables, with numbers in the bands that they have on the map."""
        first = self._variables[rows]
        second = self._variables[columns]
        values: dict[str, Stored] = {"first": first.name, "second": second.name}
        title = f"Crosstab of {second.title} by {first.title}"
        if given is not None:
            values["given"] = self._variables[given].name
            title += f", given {self._variables[given].title}"
        if any(name in self._survey.banded for name in values.values()):
            values["bands"] = str(self._survey.bands)
        values["clusters"] = self._survey.roles.clusters
        return Link("independence", title, values)

    def outcome(self, place: int) -> Link:
        """The link that makes a variable the outcome."""
        variable = self._variables[place]
        return Link("associations", f"What goes with {variable.title}", {"outcome": variable.name})

    def map_of(self, places: Iterable[int]) -> Link:
        """The link to the map of some variables alone."""
        names = [self._variables[place].name for place in places]
        title = f"Map of the {len(names)} variables from {names[0]} to {names[-1]}"
        return Link("associations", title, {"variables": names, "outcome": ""})


def few_names(names: Sequence[str]) -> str:
    """Names as `a, b and c`, with a count in place of the end of a long list."""
    if len(names) <= _MOST_NAMES:
        return listing(names)
    return listing([*names[: _MOST_NAMES - 1], f"{len(names) - _MOST_NAMES + 1:,} others"])
