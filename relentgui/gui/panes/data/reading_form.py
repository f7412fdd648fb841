"""The choices of reading as a form. It shows those that played a part, each with the value in effect."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from relentgui.files.reading import ImportResult, Reading
from relentgui.files.reading.addresses import letters
from relentgui.files.reading.options import AUTO
from relentgui.gui.forms.editor import Editor
from relentgui.gui.forms.editor_table import editor_for
from relentgui.gui.forms.fields import LineEditor
from relentgui.gui.widgets import label, tip
from relentgui.model.options import AvailableData, Choice, MultiChoice, Option, Stored, Switch

_ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western (Windows)",
    "iso8859-15": "Western (Latin-9)",
    "mac-roman": "Western (Mac)",
    "cp850": "Western (DOS)",
    "cp1250": "Central European",
    "iso8859-2": "Central (Latin-2)",
    "cp1251": "Cyrillic (Windows)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "gb18030": "Chinese, simplified",
    "big5": "Chinese, traditional",
    "cp932": "Japanese (Shift JIS)",
    "euc_jp": "Japanese (EUC)",
    "cp949": "Korean",
}
_GUESSED = ("cell_range", "header_rows", "label_columns")
_STATES = "states"
"""The field that stands for `use_columns` where only one column can be chosen."""


class ReadingForm(QWidget):
    """The form. `chosen` gives a changed choice by name, and `typed` one that may be only half typed."""

    chosen = Signal(object)
    typed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._in_effect: dict[str, str] = {}
        self._headings: dict[int, str] = {}
        self._sheets: tuple[str, ...] = ()
        self.editors: dict[str, Editor[Any]] = {}
        self._captions: dict[str, QLabel] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setColumnStretch(1, 1)
        for option in Reading.declared:
            self._add_field(option.name, self._field_for(option))
            if option.name == "use_columns":
                offered = partial(self._one_column, option.name)
                self._add_field(_STATES, Choice("States", offered, help="The column of states."))

    def _add_field(self, name: str, option: Option[Any]) -> None:
        editor = editor_for(option)
        caption = label(option.label, wrap=False)
        caption.setToolTip(tip(option.help))
        editor.setToolTip(tip(option.help))
        row = 2 * len(self.editors)
        self._grid.addWidget(caption, row, 0)
        if editor.beside_label:
            self._grid.addWidget(editor, row, 1)
        else:
            self._grid.addWidget(editor, row + 1, 0, 1, 2)
        editor.edited.connect(partial(self._edited, name))
        self.editors[name] = editor
        self._captions[name] = caption

    def _field_for(self, option: Option[Any]) -> Option[Any]:
        """Where the command line takes a name or a letter, the form offers a list."""
        help_of_list = option.help.partition(",")[0]
        if option.name in ("use_columns", "diagonal_columns"):
            return MultiChoice(option.label, lambda available: self._columns(), default=(), help=help_of_list)
        if option.name.endswith("_column"):
            return Choice(option.label, partial(self._one_column, option.name), help=help_of_list)
        if option.name in ("sheet", "encoding") or isinstance(option, Choice):
            return Choice(option.label, partial(self._offered, option), help=option.help)
        return option

    def _columns(self) -> dict[str, str]:
        return {f"${letters(place)}": f"{letters(place)}: {heading[:80]}" for place, heading in self._headings.items()}

    def _one_column(self, name: str, available: AvailableData) -> dict[str, str]:
        is_optional = name in ("time_column", "individual_column") or self._in_effect.get("layout") == "cases"
        if is_optional:
            return {"none": "None"} | self._columns()
        return self._columns()

    def _offered(self, option: Option[Any], available: AvailableData) -> Mapping[str, str]:
        in_effect = self._in_effect.get(option.name, "")
        if isinstance(option, Choice):
            offered = dict(option.offered(available))
            if in_effect not in ("", AUTO):
                offered.pop(AUTO, None)
            return offered
        if option.name == "sheet":
            return {name: name for name in self._sheets}
        if in_effect in _ENCODINGS:
            return _ENCODINGS
        return {in_effect: in_effect} | _ENCODINGS

    def show_findings(self, findings: ImportResult, choices: Mapping[str, str]) -> None:
        """Show the choices of one reading. If it stopped short, the fields that it did not reach stay as they were."""
        if findings.refusal is None:
            self._in_effect = {}
        self._in_effect |= findings.effective_options
        self._headings = findings.paths or self._headings
        if findings.sheet:
            self._sheets = findings.sheet.others
        in_play = self._fields_in_play(findings)
        for name, editor in self.editors.items():
            editor.setVisible(name in in_play)
            self._captions[name].setVisible(name in in_play and not isinstance(editor.option, Switch))
            if name in in_play or isinstance(editor, LineEditor):
                self._show_value(name, choices)

    def _fields_in_play(self, findings: ImportResult) -> set[str]:
        names = {"layout", *self._in_effect}
        if findings.refusal and findings.refusal.field:
            names.add(findings.refusal.field)
        if self._in_effect.get("layout") == "states" and "use_columns" in names:
            names.remove("use_columns")
            names.add(_STATES)
        return names

    def _show_value(self, name: str, choices: Mapping[str, str]) -> None:
        editor = self.editors[name]
        chosen = choices.get(_option_name(name))
        in_effect = self._in_effect.get(_option_name(name), "")
        if isinstance(editor, LineEditor):
            editor.show_value(chosen, AvailableData())
            unset = "automatic" if name in _GUESSED else "none"
            editor.line.setPlaceholderText(in_effect or unset)
            return
        shown = in_effect or chosen
        if shown == "none" and isinstance(editor.option, MultiChoice):
            shown = None
        editor.show_value(shown, AvailableData())

    def _edited(self, name: str, value: Stored) -> None:
        text = value if isinstance(value, str) else ",".join(map(str, value)) or "none"
        signal = self.typed if isinstance(self.editors[name], LineEditor) else self.chosen
        signal.emit({_option_name(name): text})


def _option_name(field: str) -> str:
    return "use_columns" if field == _STATES else field
