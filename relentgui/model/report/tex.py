r"""Numbers as TeX, and the commands by which a formula follows the unit of information.

| Command | In nats | In bits |
|---|---|---|
| `\log` | ln | log₂ |
| `\base` | e | 2 |
| `\unit` | nats | bits |
| `\tonats` | nothing | ln 2 ×, the factor that turns what follows into nats |
| `\information{0.5}` | 0.5 | 0.7213 |

`\ln` and `e` stay as they are, for what is natural in either unit, such as AIC.
"""

import re

from relentgui.maths.arrays import Scalar
from relentgui.model.numbers import FROM_SUPERSCRIPT, Unit, format_number
from relentgui.model.units import InformationUnit, text_in

_COMMANDS = {
    "nats": {"log": r"\ln", "base": "e", "unit": r"\mathrm{nats}", "tonats": ""},
    "bits": {"log": r"\log_2", "base": "2", "unit": r"\mathrm{bits}", "tonats": r"\ln 2 \times"},
}
_COMMAND = re.compile(r"\\(log|base|unit|tonats)(?![A-Za-z_])")
_AMOUNT = re.compile(r"\\information\{([^{}]*)\}")
_POWER = re.compile("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_SIGNS = str.maketrans({"−": "-", ",": "{,}", "∞": r"\infty", "%": r"\%", "×": r"\times"})


def number_tex(value: Scalar, unit: Unit = Unit.PLAIN, information: InformationUnit = "nats") -> str:
    """A number as TeX, rounded as it is everywhere else."""
    return figure_tex(format_number(value, unit, information))


def figure_tex(figure: str) -> str:
    """A number that is already written out, as TeX."""
    return _POWER.sub(lambda power: f"^{{{power[0].translate(FROM_SUPERSCRIPT)}}}", figure.translate(_SIGNS))


def tex_in(tex: str, unit: InformationUnit) -> str:
    """The TeX to typeset in this unit."""
    tex = _COMMAND.sub(lambda command: _COMMANDS[unit][command[1]], text_in(tex, unit))
    return _AMOUNT.sub(lambda amount: number_tex(float(amount[1]), Unit.NATS, unit), tex)
