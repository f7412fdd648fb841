"""A formula as plain text, for a screen reader."""

import re
import unicodedata

_SIGNS = {
    "sum": "Σ",
    "prod": "Π",
    "times": "×",
    "leq": "≤",
    "geq": "≥",
    "approx": "≈",
    "propto": "∝",
    "infty": "∞",
    "cdots": "…",
    "to": "→",
    "Rightarrow": "⇒",
    "in": "∈",
    "Vert": "‖",
    "mid": "|",
    "sqrt": "√",
    "lambda": "λ",
}
_LAYOUT = re.compile(r"\\(?:left|right|mathrm|qquad|quad)(?![A-Za-z])|\\[,; ]")
_FRACTION = re.compile(r"\\d?frac\{([^{}]*)\}\{([^{}]*)\}")
_GROUP = re.compile(r"(?<!frac)(?<!\})\{([^{}]*)\}")


def spoken(tex: str) -> str:
    """TeX without its markup: `\\dfrac{O}{E}` is `O / E`, and `\\chi^2` is `χ^2`."""
    text = _LAYOUT.sub(" ", tex.replace("{,}", ",").replace(r"\|", "‖"))
    previous = ""
    while text != previous:
        previous = text
        text = _FRACTION.sub(lambda parts: f" {_as_one(parts[1])} / {_as_one(parts[2])}", text)
        text = _GROUP.sub(lambda group: _as_one(group[1]), text)
    text = re.sub(r"\\([A-Za-z]+)", lambda command: _sign(command[1]), text)
    return " ".join(re.sub(r"[\\{}]", " ", text).split())


def _as_one(part: str) -> str:
    part = part.strip()
    return part if re.fullmatch(r"[\w.,\\]+", part) else f"({part})"


def _sign(command: str) -> str:
    case = "CAPITAL" if command[0].isupper() else "SMALL"
    try:
        return _SIGNS.get(command) or unicodedata.lookup(f"GREEK {case} LETTER {command.upper()}")
    except KeyError:
        return f" {command}"
