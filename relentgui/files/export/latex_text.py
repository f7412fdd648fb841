"""Text and figures as LaTeX that pdfLaTeX sets with no package."""

import itertools
import re
import unicodedata

from relentgui.model.numbers import FROM_SUPERSCRIPT
from relentgui.model.report.tex import figure_tex

_TEXT_SIGNS = {
    **{mark: f"\\{mark}" for mark in "&%$#_{}"},
    **{mark: f"{{{mark}}}" for mark in "[]*"},
    **{letter: f"\\{name}{{}}" for letter, name in zip("øØłŁı", "oOlLi", strict=True)},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "|": r"\textbar{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "␣": r"\textvisiblespace{}",
    "–": r"\textendash{}",
    "—": r"\textemdash{}",
    "…": r"\dots{}",
    "‘": "`",
    "’": "'",
    "“": "``",
    "”": "''",
    "ß": r"\ss{}",
    "æ": r"\ae{}",
    "Æ": r"\AE{}",
    "œ": r"\oe{}",
    "Œ": r"\OE{}",
    "£": r"\pounds{}",
    "€": r"\texteuro{}",
    "§": r"\S{}",
    "¶": r"\P{}",
    "‰": r"\textperthousand{}",
}
_MATH_SIGNS = {
    "−": "-",
    "∞": r"\infty",
    "≤": r"\le",
    "≥": r"\ge",
    "≠": r"\ne",
    "≈": r"\approx",
    "±": r"\pm",
    "×": r"\times",
    "·": r"\cdot",
    "•": r"\bullet",
    "‖": r"\|",
    "⊥": r"\perp",
    "→": r"\to",
    "←": r"\leftarrow",
    "↔": r"\leftrightarrow",
    "√": r"\surd",
    "▲": r"\bigtriangleup",
    "▼": r"\bigtriangledown",
    "°": r"^\circ",
    "½": r"\frac12",
    "′": "'",
    "µ": r"\mu",
    "«": r"\ll",
    "»": r"\gg",
    **{digit: f"_{value}" for value, digit in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    **{chr(raised): f"^{chr(plain)}" for raised, plain in FROM_SUPERSCRIPT.items()},
}
_GREEK = {
    **{letter: f"\\{unicodedata.name(letter).split()[-1].lower()}" for letter in "αβγδεζηθικμνξπρστυφχψω"},
    **{letter: f"\\{unicodedata.name(letter).split()[-1].title()}" for letter in "ΓΔΘΞΠΣΥΦΨΩ"},
    **dict(zip("οΑΒΕΖΗΙΚΜΝΟΡΤΧ", "oABEZHIKMNOPTX", strict=True)),
    # Unicode spells it “lamda”.
    "λ": r"\lambda",
    "Λ": r"\Lambda",
    "ς": r"\varsigma",
}
_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327", "`'^~=u.\"rHvdc", strict=True)
)
_NUMBER = re.compile(r"([<≤] )?−?([\d,.]+%?( × 10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+%?)?|10⁻¹⁵|∞)")
UNICODE_TEST = r"\ifdefined\Umathchar"
"""It is true in XeLaTeX and LuaLaTeX, which set any script."""


def tex_text(text: str) -> str:
    """Text escaped for LaTeX. Where pdfLaTeX lacks a script, it sets a stand-in, and other engines the text itself."""
    pieces: list[str] = []
    for is_known, group in itertools.groupby(unicodedata.normalize("NFC", text), lambda each: bool(_known(each))):
        run = "".join(group)
        if is_known:
            pieces += map(_known, run)
        elif run in _GREEK:
            pieces.append(_stand_in(run))
        else:
            pieces.append(rf"{UNICODE_TEST} {run}\else {''.join(map(_stand_in, run))}\fi{{}}")
    # Pairs such as these are ligatures.
    return re.sub(r"(?<=-)(?=-)|(?<=[!?])(?=`)", "{}", "".join(pieces))


def tex_figure(text: str) -> str:
    """A cell of a column of figures. A number is set as mathematics."""
    if text in ("", "–"):
        return "--"
    return f"${figure_tex(text).replace('≤', _MATH_SIGNS['≤'])}$" if _NUMBER.fullmatch(text) else tex_text(text)


def _known(character: str) -> str:
    """What every engine sets for a character, or nothing."""
    if character in _TEXT_SIGNS:
        return _TEXT_SIGNS[character]
    if character in _MATH_SIGNS:
        return f"${_MATH_SIGNS[character]}$"
    if character.isspace() or unicodedata.category(character) in ("Cc", "Cs"):
        return " "
    letter, *accents = list(unicodedata.normalize("NFD", character))
    if not (letter.isascii() and (letter.isalpha() or not accents) and _ACCENTS.keys() >= set(accents)):
        return ""
    if len(accents) > 1:
        return ""
    return f"\\{_ACCENTS[accents[0]]}{{{letter}}}" if accents else letter


def _stand_in(character: str) -> str:
    letter = unicodedata.normalize("NFD", character)[0]
    if letter in _GREEK:
        return f"${_GREEK[letter]}$"
    return letter if letter.isascii() and letter.isalpha() else "?"
