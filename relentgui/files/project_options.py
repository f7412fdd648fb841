"""Stored options as the JSON values of a project file, and back."""

from collections.abc import Mapping
from typing import Any

import msgspec

from relentgui.files.project_arrays import require
from relentgui.model.options import Stored

_DEEPEST_OPTION = 8


def plain_options(values: Mapping[str, Stored]) -> dict[str, Any]:
    """Stored options as JSON values."""
    return {name: _plain(stored) for name, stored in values.items()}


def _plain(stored: Stored) -> object:
    if isinstance(stored, Mapping):
        return dict(stored)
    return stored if isinstance(stored, str) else [_plain(item) for item in stored]


def options_of(values: dict[str, Any]) -> dict[str, Stored]:
    """The stored options of JSON values, each of which is checked."""
    return {name: _stored(value) for name, value in values.items()}


def _stored(value: object, depth: int = 0) -> Stored:
    """msgspec cannot check a recursive alias, so lists are walked here."""
    if isinstance(value, list):
        require(depth < _DEEPEST_OPTION, "an option is nested too deeply")
        return [_stored(item, depth + 1) for item in value]
    stored: Stored = msgspec.convert(value, str | dict[str, str])
    return stored
