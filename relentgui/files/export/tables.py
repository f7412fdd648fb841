"""A report's table for a spreadsheet, a word processor or LaTeX. Text stays text in each."""

import csv
import html
import io
import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass

from relentgui.files.spreadsheet_text import inert
from relentgui.maths.arrays import Progress, no_progress
from relentgui.model.numbers import InformationUnit, Unit, per_nat
from relentgui.model.report.blocks import Column, Grid
from relentgui.model.report.tex import figure_tex

_AS_TEXT = """ style='mso-number-format:"\\@"' sdnum="1033;0;@\""""
"""The marks by which Excel and LibreOffice know that a pasted cell is text."""

_TEX_SYMBOLS = {
    **{mark: f"\\{mark}" for mark in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "|": r"\textbar{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "\n": " ",
    "\r": " ",
    "−": "$-$",
    "∞": r"$\infty$",
    "≤": r"$\le$",
    "≥": r"$\ge$",
    "≈": r"$\approx$",
    "‖": r"$\|$",
    "→": r"$\to$",
    "␣": r"\textvisiblespace{}",
    "²": "$^2$",
    "Σ": r"$\Sigma$",
    "Δ": r"$\Delta$",
    "√": r"$\surd$",
    **{digit: f"$_{value}$" for value, digit in enumerate("₀₁₂₃₄₅₆₇₈₉")},
}
_TEX_GREEK = {letter: unicodedata.name(letter).split()[-1].lower() for letter in "αβγδεζηθκμνξπρστφχψω"}
# Unicode spells it “lamda”.
_TEX_GREEK["λ"] = "lambda"
_LONE_GREEK = re.compile(rf"(?<![\u0370-\u03ff])[{''.join(_TEX_GREEK)}](?![\u0370-\u03ff])")


def exact(value: float, unit: Unit, information: InformationUnit) -> str:
    """A number to its last digit, as a spreadsheet reads it. A share is a fraction, and a probability is itself."""
    if math.isnan(value):
        return ""
    if unit in (Unit.LOG10_P, Unit.LOG10_PROBABILITY) and -math.inf < value < -300:
        return f"{10 ** (value % 1):.10f}e{math.floor(value)}"
    if unit in (Unit.LOG10_P, Unit.LOG10_PROBABILITY):
        value = 10**value
    elif unit is Unit.NATS:
        value *= per_nat(information)
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    # Adding zero turns −0 into 0.
    return repr(value + 0.0).removesuffix(".0")


@dataclass(frozen=True)
class TableWriter:
    """All the rows of a grid. Numbers are exact, with `point` for their decimal mark, unless they are `rounded`."""

    grid: Grid
    unit: InformationUnit = "nats"
    _: KW_ONLY
    rounded: bool = False
    point: str = "."
    progress: Progress = no_progress

    def csv(self) -> bytes:
        """UTF-8 with the signature that Excel needs to read it as such."""
        return self._delimited(",").encode("utf-8-sig")

    def text(self) -> str:
        """Tab-separated text, for the clipboard."""
        return self._delimited("\t")

    def html(self) -> str:
        """An HTML table, for pasting into a word processor or a spreadsheet."""
        lines = ['<meta charset="utf-8"><table border="1" cellspacing="0" cellpadding="4">']
        lines.append("<tr>" + "".join(f"<th{_AS_TEXT}>{html.escape(title)}</th>" for title in self._titles) + "</tr>")
        starts = ['<td align="right">' if column.is_numeric else f"<td{_AS_TEXT}>" for column in self.grid.columns]
        for row in self._rows():
            cells = (f"{start}{html.escape(cell)}</td>" for start, cell in zip(starts, row, strict=True))
            lines.append(f"<tr>{''.join(cells)}</tr>")
        return "\n".join([*lines, "</table>"])

    def latex(self) -> str:
        """A `tabular` that needs no package."""
        columns = self.grid.columns
        alignments = "".join("r" if column.aligns_right else "l" for column in columns)
        lines = [
            f"% {' '.join(self.grid.title.split())}",
            rf"\begin{{tabular}}{{{alignments}}}",
            r"\hline",
            " & ".join(map(tex_text, self._titles)) + r" \\",
            r"\hline",
        ]
        writers = [_tex_number if column.is_numeric else tex_text for column in columns]
        for row in self._rows():
            lines.append(" & ".join(write(cell) for write, cell in zip(writers, row, strict=True)) + r" \\")
        return "\n".join([*lines, r"\hline", r"\end{tabular}", ""])

    @property
    def _titles(self) -> list[str]:
        return [column.title(self.unit) for column in self.grid.columns]

    def _rows(self) -> Iterator[list[str]]:
        for row in range(self.grid.rows):
            self.progress(row / self.grid.rows)
            yield [self._cell(column, row) for column in self.grid.columns]

    def _cell(self, column: Column, row: int) -> str:
        if not column.is_numeric:
            return column.text(row, self.unit)
        if not self.rounded:
            return exact(float(column.cells[row]), column.unit, self.unit).replace(".", self.point)
        text = column.text(row, self.unit)
        if self.point == ".":
            return text
        return text.replace(",", "").replace(".", self.point)

    def _delimited(self, separator: str) -> str:
        stream = io.StringIO()
        writer = csv.writer(stream, delimiter=separator, lineterminator="\r\n" if separator == "," else "\n")
        writer.writerow(map(inert, self._titles))
        numeric = [column.is_numeric for column in self.grid.columns]
        for row in self._rows():
            writer.writerow(cell if number else inert(cell) for number, cell in zip(numeric, row, strict=True))
        return stream.getvalue()


def tex_text(text: str) -> str:
    """Text escaped for LaTeX. A Greek letter alone is set as a symbol; other scripts need XeLaTeX or LuaLaTeX."""
    escaped = "".join(_TEX_SYMBOLS.get(character, character) for character in text)
    return _LONE_GREEK.sub(lambda letter: f"$\\{_TEX_GREEK[letter[0]]}$", escaped).replace("--", "-{}-")


def _tex_number(text: str) -> str:
    if text in ("", "–"):
        return "--"
    text = re.sub(r"e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", text)
    return f"${figure_tex(text)}$"
