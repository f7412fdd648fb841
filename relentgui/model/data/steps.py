"""Edits of cases as data, so that a project can store them and a reload can replay them.

Their tags and fields are part of the project format. `case_edits.apply_step` carries one out.
"""

from typing import TypeAlias

import msgspec

from relentgui.model.data.derivations import Derivation


class SetKind(msgspec.Struct, frozen=True, tag="set-kind"):
    """Take a variable's values as another kind, given as the value of a `Kind`."""

    variable: str
    kind: str


class SetLabel(msgspec.Struct, frozen=True, tag="set-label"):
    """Change what a variable is called on show."""

    variable: str
    label: str


class LabelCategory(msgspec.Struct, frozen=True, tag="label-category"):
    """Change what one value is called on show."""

    variable: str
    key: str
    label: str


class OrderCategories(msgspec.Struct, frozen=True, tag="order-categories"):
    """Put the categories in this order. With no keys, they take their natural order."""

    variable: str
    keys: tuple[str, ...]


class SetMissing(msgspec.Struct, frozen=True, tag="set-missing"):
    """Count one value as missing, or as a value again."""

    variable: str
    key: str
    is_missing: bool


class EditCell(msgspec.Struct, frozen=True, tag="edit-cell"):
    """Give one case, counted from 0, another value."""

    variable: str
    case: int
    key: str


class Derive(msgspec.Struct, frozen=True, tag="derive"):
    """Add a variable that is made from others, and follows their corrections."""

    variable: str
    derivation: Derivation


class DropVariable(msgspec.Struct, frozen=True, tag="drop-variable"):
    """Remove a variable. Those that were made from it keep the values that they have."""

    variable: str


class SetRole(msgspec.Struct, frozen=True, tag="set-role"):
    """Give a role, which is a field of `Roles`, to a variable, or with "" to none."""

    variable: str
    role: str


VariableStep: TypeAlias = SetKind | SetLabel | LabelCategory | OrderCategories | SetMissing | EditCell
"""A step that changes one variable in place."""

Step: TypeAlias = VariableStep | Derive | DropVariable | SetRole
