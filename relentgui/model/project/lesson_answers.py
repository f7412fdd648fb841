"""The right answer to a question of a lesson, and the check of a student's."""

import math
from dataclasses import dataclass

from relentgui.errors import Refusal
from relentgui.model.number_parsing import parse_number
from relentgui.model.numbers import InformationUnit, Number, Unit, per_nat, without_noise
from relentgui.model.project.lesson import Question
from relentgui.model.project.lesson_text import Quoter

_INFINITIES = frozenset({"∞", "inf", "infinite", "infinity"})
_ROUNDING = 1e-9


@dataclass(frozen=True)
class NumberKey:
    """The right number and how far off an answer may be, both in the unit that `suffix` names: "bits", "%" or ""."""

    value: float
    tolerance: float
    suffix: str = ""

    def accepts(self, typed: str) -> bool:
        """Whether a typed answer, with or without its unit, is near enough. What is no number is refused."""
        text = typed.strip().lower().removesuffix(self.suffix).removesuffix(self.suffix.rstrip("s"))
        given = _parsed(text, whole=self.value >= 1000)
        if math.isinf(self.value):
            return given == self.value
        return abs(given - self.value) <= self.tolerance + _ROUNDING * abs(self.value)


def number_key(question: Question, quoter: Quoter) -> NumberKey:
    """The key to a question that takes a number. It is refused if the answer or the tolerance is no number."""
    answer = (question.answer or "").strip()
    if not answer:
        raise Refusal("The question has no right number yet.")
    if quoted := quoter.number(answer):
        value, suffix = _as_shown(quoted, quoter.unit)
    elif answer.endswith("%"):
        value = _parsed(answer.removesuffix("%"))
        suffix = "%"
    else:
        value = _parsed(answer)
        suffix = ""
    if math.isnan(value):
        raise Refusal(f"{answer} has no value for these data.")
    return NumberKey(value, _tolerance(question.tolerance, value), suffix)


def is_right(question: Question, given: int | str, quoter: Quoter) -> bool | None:
    """Whether the place of a choice, or a typed number, is right. None if the question has no right answer."""
    if question.takes_number:
        return number_key(question, quoter).accepts(str(given))
    return None if question.right is None else given == question.right


def right_answer(question: Question) -> str:
    """The right answer as a text of the lesson, still to be quoted, or "" if there is none."""
    if question.answer is not None:
        return question.answer
    return "" if question.right is None else question.choices[question.right]


def _parsed(text: str, *, whole: bool = False) -> float:
    if text.strip().lower() in _INFINITIES:
        return math.inf
    return parse_number(text, whole=whole, decimal_comma=True)


def _as_shown(number: Number, unit: InformationUnit) -> tuple[float, str]:
    match number.unit:
        case Unit.NATS:
            return without_noise(number.value) * per_nat(unit), unit
        case Unit.SHARE:
            return 100 * number.value, "%"
        case Unit.LOG10_P | Unit.LOG10_PROBABILITY:
            return 10**number.value, ""
    return number.value, ""


def _tolerance(typed: str, value: float) -> float:
    amount = parse_number(typed, decimal_comma=True) if typed.strip() else 0.0
    if amount < 0:
        raise Refusal("A tolerance cannot be negative.")
    if math.isinf(value):
        return 0.0
    return amount * abs(value) if typed.strip().endswith("%") else amount
