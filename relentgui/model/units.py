"""Nats and bits: how text and formulas follow the unit of information. All is written in nats."""

import math
import re
from typing import Literal, Self, TypeAlias

InformationUnit: TypeAlias = Literal["nats", "bits"]


def per_nat(unit: InformationUnit) -> float:
    """How many of this unit make one nat."""
    return 1 / math.log(2) if unit == "bits" else 1.0


class UnitText(str):
    """Text that reads otherwise in bits. As a string it is its reading in nats, so it can stand for any text.

    Joining it to other text gives a plain string, so it must be the whole of a label or a piece of `Words`.
    """

    in_bits: str

    def __new__(cls, in_nats: str, in_bits: str = "") -> Self:
        text = super().__new__(cls, in_nats)
        text.in_bits = in_bits or in_nats
        return text


def follow_unit(in_nats: str) -> str:
    """Text whose “ln”, “exp(” and “nats” read “log₂”, “2^(” and “bits” in bits. It must hold no text of the user's."""
    in_bits = re.sub(r"\bln\b", "log₂", in_nats)
    in_bits = re.sub(r"\bexp\(", "2^(", in_bits)
    in_bits = re.sub(r"\bnats\b", "bits", in_bits)
    return UnitText(in_nats, in_bits)


def text_in(text: str, unit: InformationUnit) -> str:
    """A text as it reads in this unit."""
    return text.in_bits if unit == "bits" and isinstance(text, UnitText) else text
