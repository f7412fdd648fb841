"""The recipes by which a new variable is made from others. Their tags and fields are stored in projects."""

from typing import TypeAlias

import msgspec


class Bins(msgspec.Struct, frozen=True, tag="bins"):
    """Bands of a number. Each of the ascending `edges` starts a band, and the first band is all below them."""

    source: str
    edges: tuple[float, ...]


class Recoding(msgspec.Struct, frozen=True, tag="recoding"):
    """New values, by the key of the old. Equal ones merge, "" is missing, and a value that is not listed stays."""

    source: str
    new_values: dict[str, str]


class Combination(msgspec.Struct, frozen=True, tag="combination"):
    """One category for each combination of the sources' categories that occurs."""

    sources: tuple[str, ...]


class Raking(msgspec.Struct, frozen=True, tag="raking"):
    """A survey weight under which each variable of `shares` has those shares of its categories, by key.

    It starts from the weight `base`, counts each row `frequency` times, and adds up to `total`, or else to the
    number of cases.
    """

    shares: dict[str, dict[str, float]]
    base: str = ""
    frequency: str = ""
    total: float | None = None


Derivation: TypeAlias = Bins | Recoding | Combination | Raking


def sources_of(derivation: Derivation) -> tuple[str, ...]:
    """The names of the variables that a recipe reads."""
    if isinstance(derivation, Combination):
        return derivation.sources
    if isinstance(derivation, Raking):
        return (*derivation.shares, *filter(None, (derivation.base, derivation.frequency)))
    return (derivation.source,)
