"""The type of exported figures: fonts for any script, and text that is measured and never parsed."""

import contextlib
import functools
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from fontTools.unicodedata import script, script_name
from matplotlib import font_manager
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from relentgui.files.formulas import MATPLOTLIB_LOCK
from relentgui.model.report.names import TextMeasure

BASE_FAMILY = "DejaVu Sans"
"""It ships with matplotlib, so figures look alike on every machine."""

_BOX_FAMILY = "Last Resort High-Efficiency"
"""matplotlib's font of boxes. Unless it is asked for by name, each character that falls back on it is a warning."""

_PREFERRED_FAMILIES = ("Noto Sans CJK SC", "Microsoft YaHei", "PingFang SC", "Nirmala UI", "Kohinoor Devanagari")
_CONTROL_PICTURES = {code: 0x2400 + code for code in range(32) if code != ord("\n")}
_LINE_SPACING = 1.2
_MEASURED_SIZE = 100
_MOST_NAMED_SCRIPTS = 6

_NO_SCRIPT = ("Zyyy", "Zinh", "Zzzz")
"""Unicode's codes for characters that are common to all scripts, inherit one, or have none."""


def printable(text: str) -> str:
    """The text with its control characters, which XML forbids and no font draws, as their pictures (␉)."""
    return text.translate(_CONTROL_PICTURES)


@dataclass(frozen=True)
class Lettering:
    """Font families in the order in which they are tried. Sizes and lengths are in points."""

    families: tuple[str, ...]

    @classmethod
    def covering(cls, texts: Iterable[str]) -> "Lettering":
        """The families that it takes to draw these texts."""
        families = dict.fromkeys([BASE_FAMILY, *map(_family_of, _characters_in(texts))])
        # The font of boxes has every character, so it would hide any family after it.
        return cls(tuple(sorted(families, key=lambda family: family == _BOX_FAMILY)))

    def font(self, size: float, *, bold: bool = False) -> FontProperties:
        return FontProperties(family=list(self.families), size=size, weight="bold" if bold else "normal")

    def width(self, text: str, size: float, *, bold: bool = False) -> float:
        return size * max(_line_width(self, line, bold=bold) for line in printable(text).split("\n"))

    def height(self, text: str, size: float) -> float:
        return _LINE_SPACING * size * (text.count("\n") + 1)

    def measure(self, size: float) -> TextMeasure:
        return TextMeasure(functools.partial(self.width, size=size), _LINE_SPACING * size)


def figures_can_draw(character: str) -> bool:
    """Whether matplotlib finds a font that has the character."""
    with MATPLOTLIB_LOCK:
        return _family_of(character) != _BOX_FAMILY


def missing_scripts(texts: Iterable[str], can_draw: Callable[[str], bool]) -> list[str]:
    """The names of the first few scripts in the texts that cannot be drawn."""
    missing = [character for character in _characters_in(texts) if _is_visible(character) and not can_draw(character)]
    names = list(dict.fromkeys(map(_script_or_code, missing)))
    if len(names) > _MOST_NAMED_SCRIPTS:
        names[_MOST_NAMED_SCRIPTS:] = ["…"]
    return names


def missing_font_notice(texts: Iterable[str], can_draw: Callable[[str], bool]) -> str:
    """One message that names the scripts in the texts that cannot be drawn. It is empty if all can."""
    names = missing_scripts(texts, can_draw)
    if not names:
        return ""
    return (
        f"No font was found for {', '.join(names)}, so those characters are drawn as boxes. "
        "Install a font that has them, then start relentgui again."
    )


def _characters_in(texts: Iterable[str]) -> list[str]:
    return sorted(set(printable("".join(texts))) - {"\n"})


def _is_visible(character: str) -> bool:
    is_spacing = unicodedata.category(character) in ("Cf", "Zs", "Zl", "Zp")
    return not is_spacing and not unicodedata.name(character, "").startswith("VARIATION SELECTOR")


def _script_or_code(character: str) -> str:
    code = script(character)
    if code in _NO_SCRIPT:
        return f"U+{ord(character):04X}"
    return f"the {script_name(code)} script"


@functools.lru_cache(maxsize=4096)
def _line_width(lettering: Lettering, line: str, *, bold: bool) -> float:
    """The width in type of one point."""
    if not line:
        return 0
    font = lettering.font(_MEASURED_SIZE, bold=bold)
    width, _, _ = text_to_path.get_text_width_height_descent(line, font, ismath=False)
    return width / _MEASURED_SIZE


def _family_of(character: str) -> str:
    if ord(character) in _code_points(BASE_FAMILY):
        return BASE_FAMILY
    return next((family for family in installed_families() if ord(character) in _code_points(family)), _BOX_FAMILY)


@functools.cache
def installed_families() -> list[str]:
    """The upright font families of this computer, the plainest first."""
    manager = font_manager.fontManager
    # matplotlib lists the fonts once and keeps the list on disk, so it would never see one installed since.
    known_files = {entry.fname for entry in manager.ttflist}
    for path in sorted(set(font_manager.findSystemFonts()) - known_files):
        with contextlib.suppress(OSError, RuntimeError, ValueError):
            manager.addfont(path)
    upright = {entry.name for entry in manager.ttflist if entry.style == "normal" and entry.weight == 400}
    # matplotlib's own mathematical fonts have private encodings.
    usable = [name for name in upright if not name.startswith(("cm", "Last Resort"))]
    return sorted(usable, key=lambda name: (name not in _PREFERRED_FAMILIES, "Sans" not in name, name))


@functools.cache
def _code_points(family: str) -> frozenset[int]:
    try:
        path = font_manager.findfont(FontProperties(family=[family]))
        return frozenset(font_manager.get_font(path).get_charmap())
    except (OSError, RuntimeError):
        return frozenset()
