"""The text of a lesson: plain words, formulas between dollars, and live numbers between braces."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from relentgui.model.numbers import InformationUnit, Number, Unit, render
from relentgui.model.report.blocks import Report
from relentgui.model.report.tex import figure_tex, tex_in

FORMS = {
    "number": Unit.PLAIN,
    "nats": Unit.NATS,
    "statistic": Unit.STATISTIC,
    "count": Unit.COUNT,
    "percent": Unit.SHARE,
    "p": Unit.LOG10_P,
    "log10p": Unit.LOG10_PROBABILITY,
}
"""What may follow the colon of a live number. The value of `p` is the probability itself."""

PENDING = "…"

_QUOTATION = re.compile(r"\{([\w.-]+)(?::(\w+))?\}")
# As in Pandoc, so that "$5 or $10" is no formula.
FORMULA = re.compile(r"(?<![\\$])\$(?=[^\s$])([^$\n]*[^\s$\\])\$(?!\d)")


@dataclass(frozen=True)
class Prose:
    """A run of plain text. An empty line in it starts a paragraph."""

    text: str


@dataclass(frozen=True)
class Math:
    """A formula within a text, ready to typeset. It is the user's TeX, so typesetting it may raise ValueError."""

    tex: str


@dataclass(frozen=True)
class Quoter:
    """Puts the results of one step into its texts. Braces that name no result are left as they are.

    `reports` has an entry for each of the step's settings, which is None until that result is in.
    """

    reports: Mapping[str, Report | None]
    unit: InformationUnit = "nats"

    def pieces(self, text: str) -> list[Prose | Math]:
        """A text as runs of words and formulas, with its numbers in place."""
        pieces: list[Prose | Math] = []
        for place, part in enumerate(FORMULA.split(text)):
            if place % 2:
                pieces.append(Math(tex_in(_QUOTATION.sub(self._in_formula, part), self.unit)))
            elif part:
                # A p that is too small to write out brings its own sign.
                words = _QUOTATION.sub(self._in_prose, part).replace("= < ", "< ")
                pieces.append(Prose(words.replace("\\$", "$")))
        return pieces

    def plain(self, text: str) -> str:
        """A text with its numbers in place, and its formulas as TeX between dollars."""
        return "".join(piece.text if isinstance(piece, Prose) else f"${piece.tex}$" for piece in self.pieces(text))

    def number(self, text: str) -> Number | None:
        """The one number that a text such as `{k:nats}` quotes, or None if it is not that, or is not in yet."""
        match = _QUOTATION.fullmatch(text.strip())
        items = self._items(match) if match else None
        if items and len(items) == 1 and isinstance(items[0], Number):
            return items[0]
        return None

    def unknown(self, text: str) -> list[str]:
        """The braces outside formulas that look like live numbers, and name nothing in the results."""
        matches = [match for part in FORMULA.split(text)[::2] for match in _QUOTATION.finditer(part)]
        return [match[0] for match in matches if self._items(match) is None]

    def _in_prose(self, match: re.Match[str]) -> str:
        items = self._items(match)
        return match[0] if items is None else ", ".join(render(item, self.unit) for item in items)

    def _in_formula(self, match: re.Match[str]) -> str:
        """Only braces with a form are live here, since those of x^{n} are TeX's own."""
        items = self._items(match) if match[2] else None
        if items is None:
            return match[0]
        figures = ", ".join(render(item, self.unit) for item in items)
        return r"{\mathrm{" + figure_tex(figures).replace(" ", r"\ ") + "}}"

    def _items(self, match: re.Match[str]) -> list[str | Number] | None:
        path = match[1].split(".")
        form = match[2] or "number"
        if form not in FORMS:
            return None
        report = self.reports.get(path.pop(0) if path[0] in self.reports and path[0] else "")
        if report is None:
            return [PENDING]
        try:
            value: object = report.values
            if path == ["verdict"]:
                # Alone, it is the sentence. An analysis may have a list of that name too, which `{verdict.0}` reaches.
                return [render(report.verdict.sentence, self.unit)]
            for key in path:
                value = _inside(value, key)
            return _flattened(value, form)
        except (LookupError, ValueError, TypeError):
            return None


def _inside(value: object, key: str) -> object:
    if isinstance(value, Mapping):
        return value[key]
    if isinstance(value, Sequence | np.ndarray):
        return value[int(key)]
    raise TypeError


def _flattened(value: object, form: str) -> list[str | Number]:
    if isinstance(value, str):
        return [value]
    if isinstance(value, Sequence | np.ndarray):
        return [item for part in value for item in _flattened(part, form)]
    if not isinstance(value, int | float | np.number):
        raise TypeError
    if form == "p":
        return [Number(math.log10(value) if value else -math.inf, Unit.LOG10_P)]
    return [Number(float(value), FORMS[form])]
