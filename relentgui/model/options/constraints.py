"""The option that holds linear constraints: for each a feature, a relation and a target for the feature's mean."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from relentgui.errors import Refusal
from relentgui.maths.maximum_entropy.projection import Relation
from relentgui.model.number_parsing import split_list
from relentgui.model.options import AvailableData, Option, Stored
from relentgui.model.options.features import is_list, natural_feature

MOST_CONSTRAINTS = 50
SIGNS: dict[Relation, str] = {"=": "=", ">=": "≥", "<=": "≤"}

_RELATIONS: dict[str, Relation] = {"==": "=", **{text: key for key, sign in SIGNS.items() for text in (key, sign)}}
_TEXT = re.compile(r"(.*?)(==|>=|<=|[=≥≤])([^=≥≤]*)", re.DOTALL)


@dataclass(frozen=True)
class Constraint:
    """A feature, a relation and a target. All as typed. A blank `target` stands for the data's own mean."""

    feature: str
    relation: Relation = "="
    target: str = ""

    @classmethod
    def parse(cls, text: str) -> "Constraint":
        """From `x >= 4`, or a feature alone."""
        parts = _TEXT.fullmatch(text)
        return cls(parts[1].strip(), _RELATIONS[parts[2]], parts[3].strip()) if parts else cls(text.strip())

    @property
    def text(self) -> str:
        """The constraint as it would be typed."""
        return f"{self.feature} {self.relation} {self.target}".strip()

    def stored(self, available: AvailableData) -> Stored:
        """Its text. A list of numbers is kept apart and by label, so that reordering the data cannot misalign it."""
        entries = split_list(self.feature)
        labels = available.categories
        if labels and len(entries) == len(labels) and is_list(self.feature):
            return [dict(zip(labels, entries, strict=True)), f"{self.relation} {self.target}"]
        return self.text


class Constraints(Option[tuple[Constraint, ...]]):
    """Any number of constraints.

    It starts on the data's own mean, or with no data on a mean of 4, as for the die of section 4.3.1.
    """

    repeats = True

    @property
    def speaks_of_categories(self) -> bool:
        return True

    def rows(self, stored: "Stored | None", available: AvailableData) -> list[Constraint]:
        """The stored constraints, however many there are."""
        if stored is None:
            return [Constraint(natural_feature(available), "=", "" if available.categories else "4")]
        return [_restore(item, available) for item in ([stored] if isinstance(stored, str | Mapping) else stored)]

    def read(self, stored: "Stored | None", available: AvailableData) -> tuple[Constraint, ...]:
        rows = self.rows(stored, available)
        if len(rows) > MOST_CONSTRAINTS:
            raise Refusal(f"There are {len(rows):,} constraints, and the most is {MOST_CONSTRAINTS}.")
        return tuple(rows)

    def arguments(self, stored: Stored, available: AvailableData) -> list[str]:
        return [row.text for row in self.rows(stored, available)]


def _restore(item: Stored, available: AvailableData) -> Constraint:
    if isinstance(item, str):
        return Constraint.parse(item)
    parts = [item] if isinstance(item, Mapping) else item
    return Constraint.parse(" ".join(_part_as_text(part, available) for part in parts))


def _part_as_text(part: Stored, available: AvailableData) -> str:
    if not isinstance(part, Mapping):
        return part if isinstance(part, str) else ""
    entries = [part[label] for label in available.categories or part if label in part]
    return ("; " if any("," in entry for entry in entries) else ", ").join(entries)
