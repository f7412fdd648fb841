"""The type of exported figures: fonts for any script, and text that is measured, shortened and never parsed."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass

from matplotlib import font_manager
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

BASE_FAMILY = "DejaVu Sans"
"""It ships with matplotlib, so figures look alike on every machine."""

_PREFERRED = ("Noto Sans CJK SC", "Microsoft YaHei", "PingFang SC", "Nirmala UI", "Kohinoor Devanagari")
_PICTURES = {code: 0x2400 + code for code in range(32) if code != ord("\n")}


def printable(text: str) -> str:
    """Control characters, which XML forbids and no font draws, as their pictures (␉)."""
    return text.translate(_PICTURES)


@dataclass(frozen=True)
class Lettering:
    """Font families in the order in which they are tried. Sizes and lengths are in points."""

    families: tuple[str, ...]

    @classmethod
    def covering(cls, texts: Iterable[str]) -> "Lettering":
        characters = sorted(set(printable("".join(texts))) - {"\n"})
        found = (family for character in characters if (family := _family_of(character)))
        return cls(tuple(dict.fromkeys([BASE_FAMILY, *found])))

    def font(self, size: float, bold: bool = False) -> FontProperties:
        return FontProperties(family=list(self.families), size=size, weight="bold" if bold else "normal")

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return size * max(_width(self, line, bold) for line in printable(text).split("\n"))

    def height(self, text: str, size: float) -> float:
        return 1.2 * size * (text.count("\n") + 1)

    def shortened(self, text: str, size: float, room: float) -> str:
        width = self.width(text, size)
        if width <= room:
            return text
        keep = min(len(text) - 1, int(len(text) * room / width) + 1)
        while keep > 1 and self.width(text[:keep] + "…", size) > room:
            keep -= 1
        return text[: max(keep, 1)].rstrip() + "…"


@functools.lru_cache(maxsize=4096)
def _width(lettering: Lettering, line: str, bold: bool) -> float:
    return text_to_path.get_text_width_height_descent(line, lettering.font(100, bold), False)[0] / 100 if line else 0


@functools.cache
def _family_of(character: str) -> str | None:
    return next((family for family in _installed() if ord(character) in _characters(family)), None)


@functools.cache
def _installed() -> list[str]:
    """Upright families, the plainest first. matplotlib's own mathematical fonts have private encodings."""
    names = {
        entry.name
        for entry in font_manager.fontManager.ttflist
        if entry.style == "normal" and entry.weight == 400 and not entry.name.startswith(("cm", "Last Resort"))
    }
    return sorted(names, key=lambda name: (name != BASE_FAMILY, name not in _PREFERRED, "Sans" not in name, name))


@functools.cache
def _characters(family: str) -> frozenset[int]:
    try:
        return frozenset(font_manager.get_font(font_manager.findfont(FontProperties(family=[family]))).get_charmap())
    except (OSError, RuntimeError):
        return frozenset()
