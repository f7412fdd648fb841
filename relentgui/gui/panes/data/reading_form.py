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
    """`chosen` gives changed choices, and whether they are still being typed."""

    chosen = Signal(object, bool)

    def __init__(self) -> None:
        super().__init__()
        self._settled: dict[str, str] = {}
        self._headings: dict[int, str] = {}
        self._sheets: tuple[str, ...] = ()
        self.editors: dict[str, Editor[Any]] = {}
        self._captions: dict[str, QLabel] = {}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnStretch(1, 1)
        for place, (name, option) in enumerate(self._fields().items()):
            editor = editor_for(option)
            caption, beside = label(option.label, wrap=False), editor.beside_label
            for widget in (caption, editor):
                widget.setToolTip(tip(option.help))
            grid.addWidget(caption, 2 * place, 0)
            grid.addWidget(editor, 2 * place + (not beside), int(beside), 1, 1 if beside else 2)
            editor.edited.connect(partial(self._edited, name))
            self.editors[name], self._captions[name] = editor, caption

    def _fields(self) -> dict[str, Option[Any]]:
        """Where the command line takes a name or a letter, the form offers a list."""
        fields: dict[str, Option[Any]] = {}
        for option in Reading.declared:
            name, title, help = option.name, option.label, option.help
            if name in ("use_columns", "diagonal_columns"):
                fields[name] = MultiChoice(
                    title, lambda available: self._columns(), default=(), help=help.partition(",")[0]
                )
            elif name.endswith("_column"):
                fields[name] = Choice(title, partial(self._one_column, name), help=help.partition(",")[0])
            elif name in ("sheet", "encoding") or isinstance(option, Choice):
                fields[name] = Choice(title, partial(self._offered, option), help=help)
            else:
                fields[name] = option
            if name == "use_columns":
                fields[_STATES] = Choice("States", partial(self._one_column, name), help="The column of states.")
        return fields

    def _columns(self) -> dict[str, str]:
        return {f"${letters(place)}": f"{letters(place)}: {heading[:80]}" for place, heading in self._headings.items()}

    def _one_column(self, name: str, available: AvailableData) -> dict[str, str]:
        return ({"none": "None"} if name in ("time_column", "individual_column") else {}) | self._columns()

    def _offered(self, option: Option[Any], available: AvailableData) -> Mapping[str, str]:
        settled = self._settled.get(option.name, "")
        if isinstance(option, Choice):
            return {
                key: text for key, text in option.offered(available).items() if key != AUTO or settled in ("", AUTO)
            }
        if option.name == "sheet":
            return {name: name for name in self._sheets}
        return _ENCODINGS if settled in _ENCODINGS else {settled: settled} | _ENCODINGS

    def show_findings(self, findings: ImportResult, choices: Mapping[str, str]) -> None:
        """A reading that stopped short settles less, and the fields that it did not reach stay as they were."""
        self._settled = (self._settled if findings.refusal else {}) | findings.effective_options
        self._headings = findings.paths or self._headings
        self._sheets = findings.sheet.others if findings.sheet else self._sheets
        in_play = {"layout", *self._settled, findings.refusal and findings.refusal.field}
        if self._settled.get("layout") == "states" and "use_columns" in in_play:
            in_play ^= {"use_columns", _STATES}
        for name, editor in self.editors.items():
            editor.setVisible(name in in_play)
            self._captions[name].setVisible(name in in_play and not isinstance(editor.option, Switch))
            key = "use_columns" if name == _STATES else name
            settled = self._settled.get(key, "")
            if isinstance(editor, LineEditor):
                editor.show_value(choices.get(key), AvailableData())
                editor.line.setPlaceholderText(settled or ("automatic" if name in _GUESSED else "none"))
            elif name in in_play:
                shown = settled or choices.get(key)
                editor.show_value(
                    None if shown == "none" and isinstance(editor.option, MultiChoice) else shown, AvailableData()
                )

    def _edited(self, name: str, value: Stored) -> None:
        text = value if isinstance(value, str) else ",".join(map(str, value)) or "none"
        self.chosen.emit({"use_columns" if name == _STATES else name: text}, isinstance(self.editors[name], LineEditor))
