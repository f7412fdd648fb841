"""The option that holds a hierarchical log-linear model, and such a model in words."""

import itertools
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from relentgui.errors import Refusal
from relentgui.maths.tables import hierarchy
from relentgui.maths.tables.hierarchy import Model, Term
from relentgui.model.options import AvailableData, Option, Stored, axis_names

UNIFORM = "1"
"""The model with no term, as it is typed."""


@dataclass(eq=False)
class Terms(Option[Model]):
    """Typed as `A:B,C`, and stored by the window as a list of names a term.

    `default` takes the number of variables. A `folded` one shows its ticks only once it is asked for.
    """

    default: Callable[[int], Model]
    folded: bool = False

    @property
    def speaks_of_categories(self) -> bool:
        return True

    def read(self, stored: "Stored | None", available: AvailableData) -> Model:
        names = list(axis_names(available))
        if stored is None or (isinstance(stored, str) and not stored.strip()):
            return hierarchy.model_of(self.default(len(names)))
        if isinstance(stored, str):
            with suppress(Refusal):
                return _parse(stored, available.variable_names or names)
            return _parse(stored, names)
        return hierarchy.model_of([_axis(str(name), names) for name in term] for term in stored)

    def arguments(self, stored: Stored, available: AvailableData) -> list[str]:
        return [render_model(self.read(stored, available), list(axis_names(available)))]

    def describe(self) -> str:
        return f"{self.help} Separate terms with commas, and the variables of a term with colons: A:B,C."


def _parse(text: str, names: Sequence[str]) -> Model:
    """Names are matched before separators, so a name may hold a comma or a colon."""
    if text.strip() == UNIFORM and UNIFORM not in names:
        return ((),)
    known = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    terms: list[list[int]] = [[]]
    pattern = rf"({known})(?=\s*(?:[,+;:*×\[\]]|$))|([,+;\]])|([^,+;:*×\[\]\s][^,+;:*×\[\]]*)"
    for name, between, unknown in re.findall(pattern, text, re.IGNORECASE):
        if between:
            terms.append([])
        else:
            terms[-1].append(_axis(name or unknown.strip(), names))
    return hierarchy.model_of(terms)


def _axis(name: str, names: Sequence[str]) -> int:
    if name in names:
        return names.index(name)
    for place, candidate in enumerate(names):
        if candidate.casefold() == name.casefold():
            return place
    raise Refusal(f"“{name}” is not a variable of this table. It has: {', '.join(names)}.")


def render_model(model: Model, names: Sequence[str]) -> str:
    """`A:B, C`, which reads back as the same model."""
    return ", ".join(":".join(names[axis] for axis in term) for term in model) or UNIFORM


def render_term(term: Term, names: Sequence[str]) -> str:
    """A term as `A × B`."""
    return " × ".join(names[axis] for axis in term)


def listing(words: Sequence[str]) -> str:
    """Words as `a, b and c`."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def in_words(model: Model, names: Sequence[str]) -> str:
    """What the model says, as a clause: `Admit and Gender are independent given Dept`."""
    present = [axis for axis in range(len(names)) if hierarchy.holds(model, [axis])]
    absent = [axis for axis in range(len(names)) if axis not in present]
    if not present:
        return "all cells are equally likely"
    clauses = []
    if len(model) > 1:
        clauses.append(_independence(model, present, names) or _interactions(model, present, names))
    if absent:
        clauses.append(f"the categories of {_named(absent, names)} are equally likely, whatever the rest")
    return ", and ".join(clauses) or f"{_named(present, names)} may be related in any way"


def _named(axes: Sequence[int], names: Sequence[str]) -> str:
    return listing([names[axis] for axis in axes])


def _independence(model: Model, present: Sequence[int], names: Sequence[str]) -> str | None:
    """The model as a statement of independence, if it is one."""
    given = sorted(set(present).intersection(*model))
    reduced = tuple(tuple(axis for axis in term if axis not in given) for term in model)
    blocks = hierarchy.blocks(reduced, [axis for axis in present if axis not in given])
    if len(blocks) < 2 or set(blocks) != set(reduced):
        return None
    subjects = listing([_block_name(block, names) for block in blocks])
    clause = f"{subjects} are mutually independent" if len(blocks) > 2 else f"{subjects} are independent"
    return f"{clause} given {_named(given, names)}" if given else clause


def _block_name(block: Term, names: Sequence[str]) -> str:
    joined = ", ".join(names[axis] for axis in block)
    return joined if len(block) == 1 else f"({joined})"


def _interactions(model: Model, present: Sequence[int], names: Sequence[str]) -> str:
    order = len(model[0])
    if model != tuple(itertools.combinations(present, order)):
        terms = [render_term(term, names) for term in model if len(term) > 1]
        return f"the only interactions are {listing(terms)}"
    if order == 2:
        return f"each two of {_named(present, names)} are related in the same way at all levels of the rest"
    return f"{_named(present, names)} have no interaction of {order + 1} or more variables"
