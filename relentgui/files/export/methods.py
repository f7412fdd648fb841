"""The methods paragraph of a result: the test, how its p was found, the cases left out, and what to cite.

The sentences that are particular to an analysis or a method are in `resources/methods.toml`.
"""

import functools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib.resources import files

import msgspec

from relentgui import __version__
from relentgui.files.export.particulars import changed_options
from relentgui.files.pins import datasets_of
from relentgui.model.analysis import HomePane
from relentgui.model.data.datasets import Table
from relentgui.model.numbers import typed
from relentgui.model.options.terms import listing
from relentgui.model.report.blocks import Report
from relentgui.model.request import Request
from relentgui.model.selection.wording import account


class Statement(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Sentences on a method, and the keys of the works behind it. `p` is said only of a result that has a p."""

    text: str
    p: str = ""
    cite: tuple[str, ...] = ()
    is_random: bool = False


class Work(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A publication, as it is named in a sentence and in a list of references."""

    name: str
    reference: str


class Wording(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The statements by analysis, by the named values `p_method` and `method`, and by the presence of a named value."""

    analyses: dict[str, Statement]
    p_methods: dict[str, Statement]
    methods: dict[str, Statement]
    values: dict[str, Statement]
    works: dict[str, Work]


@dataclass(frozen=True)
class Methods:
    """A paragraph, and the full references of the works that it names."""

    text: str
    references: tuple[str, ...]


@functools.cache
def wording() -> Wording:
    """The contents of `methods.toml`."""
    return msgspec.toml.decode((files("relentgui.resources") / "methods.toml").read_bytes(), type=Wording)


def methods_of(request: Request, report: Report) -> Methods:
    """The paragraph for a result, from its declaration, its options and its named values."""
    statements = list(_statements(request, report.values))
    sentences = [statement.text for statement in statements]
    if any(statement.is_random for statement in statements):
        sentences += _draws(request, report.values)
    if _has_p(report.values):
        sentences.append(f"The significance level was {typed(request.level)}.")
    sentences += _data(request)
    if options := [f"{label}: {text}" for label, text in changed_options(request)]:
        sentences.append(f"These options were set. {'; '.join(options)}.")
    keys = dict.fromkeys(key for statement in statements for key in statement.cite)
    works = [wording().works[key] for key in keys]
    sentences.append(f"It was computed with relentgui {__version__}.")
    if works:
        sentences.append(f"For the method, see {listing([work.name for work in works])}.")
    return Methods(" ".join(sentences), tuple(work.reference for work in works))


def _has_p(values: Mapping[str, object]) -> bool:
    return values.get("p") is not None


def _statements(request: Request, values: Mapping[str, object]) -> Iterator[Statement]:
    own = wording().analyses.get(request.analysis.id) or _general_statement(request)
    yield own
    if method := wording().methods.get(str(values.get("method"))):
        yield method
    if _has_p(values) and own.p:
        yield Statement(own.p, is_random=values.get("p_method") not in ("exact", "chi-square"))
    if _has_p(values) and (p_method := wording().p_methods.get(str(values.get("p_method")))):
        yield p_method
    yield from (statement for name, statement in wording().values.items() if values.get(name) is not None)


def _general_statement(request: Request) -> Statement:
    title = request.analysis.title
    if request.analysis.pane is HomePane.EXPLORE:
        text = f"The scene “{title}” draws distributions as points, and measures them by the relative entropy K."
        return Statement(text, p="The data were tested against the model by G² = 2nK.", cite=("bavaud",))
    return Statement(f"The analysis “{title}” was used.", cite=("bavaud",))


def _draws(request: Request, values: Mapping[str, object]) -> Iterator[str]:
    draws = values.get("draws")
    if isinstance(draws, int) and draws:
        yield f"There were {draws:,} random draws."
    if (seed := getattr(request.read_options(), "seed", None)) is not None:
        yield f"The random seed was {seed}."


def _data(request: Request) -> Iterator[str]:
    datasets = datasets_of(request)
    if not datasets or not request.analysis.uses_data(request.read_options()):
        yield "No dataset was used."
        return
    for dataset in datasets:
        yield f"Data: {dataset.name} ({dataset.summary})."
        if credit := " ".join(dataset.credit.split()):
            yield f"Source: {credit.removesuffix('.')}."
    selected = request.selected()
    if selected and account(selected):
        yield account(selected)
    else:
        yield "No filter was applied."
    used = request.resolved().dataset
    if isinstance(used, Table) and not used.included.all():
        yield f"Cells left out as structural zeros: {int((~used.included).sum()):,}."
