"""How the window looks: light or dark, the size of type and the weight of lines."""

import functools
from typing import Literal

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from relentgui.model.report.palette import DARK, LIGHT, Ink, Palette

Scheme = Literal["system", "light", "dark"]

_LEAST_POINT_SIZE = 10
_IS_DRESSED = "dressed"

_MOST_CHROME_ZOOM = 1.5
"""Menus, tabs and messages grow no further, or at 250% they would take half of a small screen."""


class Appearance(QObject):
    """The application's colours, zoom and weight of lines. Widgets that paint themselves repaint on `changed`."""

    changed = Signal()

    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        self._application = application
        self._font = QFont(application.font())
        if self._font.pointSizeF() < _LEAST_POINT_SIZE:
            self._font.setPointSizeF(_LEAST_POINT_SIZE)
        self.scheme: Scheme = "system"
        self.palette = LIGHT
        self.zoom = 1.0
        self.thickness = 1.0
        application.setStyle("Fusion")
        application.styleHints().colorSchemeChanged.connect(self._apply)
        self._apply()

    def _chosen_palette(self) -> Palette:
        """The colours of the chosen scheme, or of the system's."""
        if self.scheme == "system":
            is_dark = self._application.styleHints().colorScheme() == Qt.ColorScheme.Dark
        else:
            is_dark = self.scheme == "dark"
        return DARK if is_dark else LIGHT

    def colour(self, ink: Ink, opacity: float = 1.0) -> QColor:
        """The colour of an ink in the present palette."""
        colour = QColor(self.palette[ink])
        colour.setAlphaF(opacity)
        return colour

    def font(self, scale: float = 1.0, *, bold: bool = False) -> QFont:
        """The usual font at the present zoom, times `scale`."""
        font = QFont(self._font)
        font.setPointSizeF(self._font.pointSizeF() * self.zoom * scale)
        font.setBold(bold)
        return font

    def scaled(self, pixels: float) -> int:
        """A length at the present zoom."""
        return round(pixels * self.zoom)

    def change(self, scheme: Scheme | None = None, zoom: float | None = None, thickness: float | None = None) -> None:
        """Change the settings that are given. Restyling is slow, so it is skipped when none differs."""
        before = (self.scheme, self.zoom, self.thickness)
        self.scheme = scheme or self.scheme
        self.zoom = zoom or self.zoom
        self.thickness = thickness or self.thickness
        if (self.scheme, self.zoom, self.thickness) != before:
            self._apply()

    def dress(self, window: QWidget) -> None:
        """Give a window and its dialogs the present look, and every later one.

        A style sheet of the whole application would restyle each new widget every time that it got a new ancestor.
        """
        window.setProperty(_IS_DRESSED, True)
        window.setStyleSheet(_style_sheet(self.palette, self.font().pointSizeF(), self.zoom))

    def _apply(self) -> None:
        self.palette = self._chosen_palette()
        windows = [window for window in self._application.topLevelWidgets() if window.property(_IS_DRESSED)]
        # Replacing a style sheet restyles each widget once for every ancestor. Removing it first is far quicker.
        for window in windows:
            window.setStyleSheet("")
        self._application.setPalette(_qt_palette(self.palette))
        self._application.setFont(self.font())
        for window in windows:
            self.dress(window)
        self.changed.emit()


def appearance() -> Appearance:
    """The one `Appearance` of the running application, which is made on the first call."""
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    return _appearance_of(application)


@functools.cache
def _appearance_of(application: QApplication) -> Appearance:
    return Appearance(application)


def _qt_palette(colours: Palette) -> QPalette:
    palette = QPalette(QColor(colours.panel), QColor(colours.panel))
    role = QPalette.ColorRole
    text_roles = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    colour_of_role = {
        **dict.fromkeys(text_roles, colours[Ink.TEXT]),
        **dict.fromkeys((role.Base, role.ToolTipBase, role.HighlightedText), colours.paper),
        **dict.fromkeys((role.Highlight, role.Link, role.Accent), colours[Ink.DATA]),
        role.AlternateBase: colours.panel,
        role.PlaceholderText: colours[Ink.MUTED],
        role.Mid: colours.rule,
    }
    for colour_role, colour in colour_of_role.items():
        palette.setColor(colour_role, QColor(colour))
    faded = QColor(colours[Ink.MUTED])
    faded.setAlphaF(0.6)
    for text_role in text_roles:
        palette.setColor(QPalette.ColorGroup.Disabled, text_role, faded)
    return palette


def _style_sheet(colours: Palette, points: float, zoom: float) -> str:
    """Widgets choose a look, or role, by their object name.

    Qt finds such rules by a look-up. A rule on a property is tried on every widget, each time that it gets a parent.
    """
    indicator = round(14 * zoom)
    half_muted = f"#80{colours[Ink.MUTED][1:]}"
    common = f"""
    QWidget {{ font-size: {points}pt; }}
    QCheckBox::indicator, QRadioButton::indicator {{ width: {indicator}px; height: {indicator}px; }}
    QCheckBox::indicator:unchecked, QListView::indicator:unchecked {{
        width: {indicator - 2}px; height: {indicator - 2}px;
        background: {colours.paper}; border: 1px solid {half_muted}; }}
    QCheckBox::indicator:unchecked:focus {{ border-color: {colours[Ink.DATA]}; }}
    """
    roles = _styles_of_roles(colours, points)
    return common + _style_of_chrome(points, zoom) + roles + _styles_of_widgets(colours, half_muted, indicator)


def _style_of_chrome(points: float, zoom: float) -> str:
    """The widgets around the panes have the property `chrome`."""
    if zoom <= _MOST_CHROME_ZOOM:
        return ""
    return f'*[chrome="true"], *[chrome="true"] QWidget {{ font-size: {points * _MOST_CHROME_ZOOM / zoom}pt; }}'


def _styles_of_roles(colours: Palette, points: float) -> str:
    text = colours[Ink.TEXT]
    muted = colours[Ink.MUTED]
    accent = colours[Ink.DATA]
    return f"""
    #paper {{ background: {colours.paper}; }}
    QLabel#title {{ font-size: {points * 2}pt; font-weight: 600; }}
    QLabel#verdict {{ font-size: {points * 1.35}pt; font-weight: 600; }}
    QLabel#figure {{ font-size: {points * 1.25}pt; }}
    QLabel#heading {{ font-weight: 600; }}
    QLabel#muted {{ color: {muted}; }}
    QLabel#error {{ color: {colours[Ink.REJECT]}; }}
    #warning {{
        background: {colours.panel}; border-left: 3px solid {colours[Ink.MODEL]}; padding: 6px 8px; }}
    QPushButton#chooser {{ text-align: left; font-weight: bold; padding: 7px 8px; }}
    QPushButton#card {{
        background: {colours.panel}; border: 1px solid {colours.rule}; border-radius: 6px; text-align: left; }}
    QPushButton#card:hover, QPushButton#card:focus {{ border-color: {accent}; }}
    QToolButton#fold {{ border: 1px solid transparent; font-weight: 600; padding: 2px; }}
    QToolButton#fold:focus {{ border-color: {accent}; }}
    QToolButton#link {{ color: {muted}; border: 1px solid transparent; text-decoration: underline; }}
    QToolButton#link:hover, QToolButton#link:focus {{ color: {accent}; }}
    QToolButton#quiet {{ color: {accent}; border: 1px solid transparent; border-radius: 3px; padding: 1px 2px; }}
    QToolButton#quiet:hover, QToolButton#quiet:focus {{ border-color: {accent}; }}
    QToolButton#page {{
        color: {muted}; border: 1px solid {colours.rule}; border-radius: 4px; padding: 3px 9px; }}
    QToolButton#page:checked {{ color: {text}; background: {colours.selection}; }}
    QToolButton#page:hover, QToolButton#page:focus {{ color: {text}; border-color: {accent}; }}
    QLineEdit#outlined {{ border: 1px solid {muted}; border-radius: 3px; padding: 3px; }}
    QLineEdit#outlined:focus {{ border-color: {accent}; }}
    QListView#side {{ background: transparent; border: none; }}
    """


def _styles_of_widgets(colours: Palette, half_muted: str, indicator: int) -> str:
    text = colours[Ink.TEXT]
    muted = colours[Ink.MUTED]
    accent = colours[Ink.DATA]
    radius = indicator // 2
    return f"""
    QTabWidget::pane {{ border: none; border-top: 1px solid {colours.rule}; }}
    QTabBar::tab {{
        background: transparent; color: {muted}; padding: 6px 14px; border-bottom: 2px solid transparent; }}
    QTabBar::tab:selected {{ color: {text}; border-bottom-color: {accent}; }}
    QTabBar::tab:selected:focus, QTabBar::tab:hover {{ background: {colours.selection}; }}
    QTableView {{ gridline-color: {colours.rule}; border: 1px solid {colours.rule}; }}
    QHeaderView::section, QTableCornerButton::section {{
        background: {colours.panel}; border: none; padding: 3px 8px;
        border-right: 1px solid {colours.rule}; border-bottom: 1px solid {colours.rule}; }}
    QScrollBar {{ background: {colours.panel}; border: none; }}
    QScrollBar:vertical {{ width: 12px; }}
    QScrollBar:horizontal {{ height: 12px; }}
    QScrollBar::handle {{ background: {half_muted}; border-radius: 4px; margin: 2px; }}
    QScrollBar::handle:vertical {{ min-height: 28px; }}
    QScrollBar::handle:horizontal {{ min-width: 28px; }}
    QScrollBar::handle:hover {{ background: {muted}; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
    QMenu {{ background: {colours.paper}; border: 1px solid {muted}; padding: 3px; }}
    QMenu::item:selected {{ background: {colours.selection}; color: {text}; }}
    QMenu::separator {{ height: 1px; background: {colours.rule}; margin: 3px 6px; }}
    QLineEdit, QPlainTextEdit {{
        background: {colours.paper}; border: 1px solid {half_muted}; border-radius: 2px; padding: 2px; }}
    QLineEdit:focus, QPlainTextEdit:focus {{ border-color: {accent}; }}
    QLineEdit:disabled, QPlainTextEdit:disabled {{ background: {colours.panel}; }}
    QComboBox QListView, QListView#matches {{ border: 1px solid {muted}; }}
    QComboBox QLineEdit {{ border: none; padding: 0; }}
    QAbstractItemView QLineEdit {{ padding: 0; }}
    QSlider:horizontal {{ min-height: {indicator + 4}px; }}
    QSlider::groove:horizontal {{ height: 4px; background: {half_muted}; border-radius: 2px; }}
    QSlider::handle:horizontal {{
        width: {2 * radius - 4}px; margin: {2 - radius}px 0; border-radius: {radius}px;
        background: {accent}; border: 2px solid {accent}; }}
    QSlider::handle:horizontal:focus {{ border-color: {text}; }}
    QSlider::handle:horizontal:disabled {{ background: {muted}; border-color: {muted}; }}
    QSplitter::handle {{ background: {colours.rule}; }}
    QToolTip {{ background: {colours.paper}; color: {text}; border: 1px solid {colours.rule}; padding: 4px; }}
    """
