"""The live numbers that a step's results offer to its author."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from relentgui.model.numbers import InformationUnit, Number, Unit
from relentgui.model.project.lesson_text import FORMS
from relentgui.model.report.blocks import Report, Value, Values, walk

_LONGEST_LIST = 12
_FORM_OF_UNIT = {unit: form for form, unit in FORMS.items()} | {Unit.LOG10_P: "log10p"}


@dataclass(frozen=True)
class LiveNumber:
    """A named result. `form` is known if the report shows it as a figure, and is otherwise the author's to choose."""

    path: str
    label: str
    form: str | None = None

    def quotation(self, form: str = "number") -> str:
        """What quotes it in a text, in its own form or else in this one."""
        return f"{{{self.path}:{self.form or form}}}"


def live_numbers(report: Report, unit: InformationUnit, prefix: str = "") -> list[LiveNumber]:
    """The numbers of a report, those on show first. `prefix` is the name of a result that is not the step's own."""
    figures = [item.in_unit(unit) for block in walk(report.blocks) if isinstance(block, Values) for item in block.items]
    values = dict(_numbers(report.values, f"{prefix}." if prefix else ""))
    offered = [_offer(path, values, figures) for path in values]
    return sorted(offered, key=lambda number: number.form is None)


def _numbers(values: Mapping[str, object], prefix: str) -> Iterator[tuple[str, float | None]]:
    """Each path, with its number, or None for a short list of them."""
    for name, value in values.items():
        path = f"{prefix}{name}"
        if not re.fullmatch(r"[\w-]+", str(name)):
            continue
        if isinstance(value, Mapping) and len(value) <= _LONGEST_LIST:
            yield from _numbers(value, f"{path}.")
        elif isinstance(value, int | float | np.number) and not isinstance(value, bool):
            yield path, float(value)
        elif items := _short_list(value):
            yield path, None
            yield from _numbers({str(place): item for place, item in enumerate(items)}, f"{path}.")


def _short_list(value: object) -> list[object]:
    if not isinstance(value, list | tuple | np.ndarray) or not np.iterable(value) or len(value) > _LONGEST_LIST:
        return []
    return list(value) if all(isinstance(item, int | float | np.number) for item in value) else []


def _offer(path: str, values: Mapping[str, float | None], figures: list[Value]) -> LiveNumber:
    """A figure is recognised by its number, unless another result happens to equal it."""
    value = values[path]
    if path.rpartition(".")[2] == "p":
        return LiveNumber(path, "p", "p")
    if list(values.values()).count(value) == 1:
        for figure in figures:
            if isinstance(figure.value, Number) and figure.value.value == value:
                return LiveNumber(path, figure.label, _FORM_OF_UNIT[figure.value.unit])
    return LiveNumber(path, path.replace("_", " "))
