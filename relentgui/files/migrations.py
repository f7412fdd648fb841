"""What format 1 holds as text, turned into what the app holds now, with the meaning that it had when it was stored."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from relentgui.model.data.datasets import EDITED_REMARK, Dataset, Provenance
from relentgui.model.data.texts import Grams
from relentgui.model.number_parsing import split_list
from relentgui.model.options import Bounded, Numeric, Option, OptionSet, Stored
from relentgui.model.options.constraints import Constraint, Constraints
from relentgui.model.options.features import Suggested, is_list
from relentgui.model.project.project import Pin, Project

TYPED_FILE_NAME = "(typed)"
"""Format 1 marks a source that was typed or pasted by giving its file this name."""

_AMBIGUOUS = re.compile(r"(?<![\d.,])([1-9]\d{0,2}),(\d{3})(?![\d.,])")
_MAY_HAVE_CHANGED = re.compile(r"\d[.,]\d{3}(?!\d)|\d_\d")


def dataset_from_format_1(dataset: Dataset) -> Dataset:
    """The dataset with the facts that format 1 keeps in its credit, and in the name of its file."""
    is_edited = dataset.origin.endswith(EDITED_REMARK)
    origin = dataset.origin.removesuffix(EDITED_REMARK).strip() if is_edited else dataset.origin
    address = None
    book = re.search(r"Project Gutenberg (\d+)", origin)
    if book and isinstance(dataset, Grams):
        address = f"https://www.gutenberg.org/cache/epub/{book[1]}/pg{book[1]}.txt"
    provenance = Provenance(is_edited=is_edited, full_text_address=address, has_unrecorded_edits=is_edited)
    source = dataset.source
    if source is not None:
        is_typed = bool(source.files) and source.files[0][0] == TYPED_FILE_NAME
        source = replace(source, is_typed=is_typed, is_from_format_1=True)
    return replace(dataset, origin=origin, source=source, provenance=provenance)


def with_own_prior_guess(project: Project) -> Project:
    """The project with the prior guess of the Bayes scene in slots of its own. Release 0.1.0 used the model's."""
    copies = {"model": "guess", "scene.model": "scene.guess"}
    for key, slots in project.slots.items():
        project = project.storing(key, {new: slots[old] for old, new in copies.items() if old in slots})
    return project


def with_plain_numbers(project: Project) -> Project:
    """The project with the numbers of its options respelt, so that they mean what release 0.1.0 took them for."""
    all_stored = [project.slots, [pin.stored for pin in project.pins]]
    if not _MAY_HAVE_CHANGED.search(json.dumps(all_stored, default=dict)):
        return project
    # The analyses are slow to import, and few projects get this far.
    from relentgui.files.pins import every_analysis

    option_sets = {key: analysis.options for key, analysis in every_analysis().items()}
    by_slot = {options.slot(option): option for options in option_sets.values() for option in options.declared}

    def migrated(pin: Pin) -> Pin:
        if pin.analysis not in option_sets:
            return pin
        return replace(pin, stored=plain_options(pin.stored, option_sets[pin.analysis]))

    slots = {key: _plain_values(values, by_slot) for key, values in project.slots.items()}
    return replace(project, slots=slots, pins=tuple(map(migrated, project.pins)))


def plain_options(stored: Mapping[str, Stored], options: type[OptionSet]) -> dict[str, Stored]:
    """The values of one analysis, by option name, with their numbers respelt as `with_plain_numbers` does."""
    return _plain_values(stored, {option.name: option for option in options.declared})


def plain_counts(text: str) -> str:
    """Typed counts with their numbers respelt, if they are a bare list. Labelled counts are read as they were."""
    is_bare_list = re.fullmatch(r"[\d.,;/% ()\[\]]+", text.strip())
    return _plain_list(text) if is_bare_list else text


def _plain_values(values: Mapping[str, Stored], options: Mapping[str, Option[Any]]) -> dict[str, Stored]:
    return {name: _plain_value(stored, options.get(name)) for name, stored in values.items()}


def _plain_value(stored: Stored, option: Option[Any] | None) -> Stored:
    if isinstance(option, Bounded):
        return _each_text(stored, _plain_whole if option.whole else _plain_real)
    if isinstance(option, Numeric):
        return _each_text(stored, _plain_list)
    if isinstance(option, Suggested):
        return _each_text(stored, _plain_feature)
    if isinstance(option, Constraints):
        return _each_text(stored, _plain_constraint)
    return stored


def _each_text(stored: Stored, respell: Callable[[str], str]) -> Stored:
    if isinstance(stored, str):
        return respell(stored)
    if isinstance(stored, Mapping):
        return {label: _plain_real(entry) for label, entry in stored.items()}
    return [_each_text(item, respell) for item in stored]


def _plain_real(text: str) -> str:
    """A comma was always a decimal mark, and underscores could part digits."""
    return _AMBIGUOUS.sub(r"\1.\2", re.sub(r"(?<=\d)_(?=\d)", "", text))


def _plain_whole(text: str) -> str:
    """A comma before three digits marked thousands, and a point never did."""
    if re.search(r",\d{3}$", text.strip()):
        is_grouped = re.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+", text.strip())
        return text if is_grouped else text.replace(",", "")
    return re.sub(r"(?<=\d)\.000(?!\d)", "", _plain_real(text))


def _plain_list(text: str) -> str:
    items = split_list(text)
    respelt = [_plain_real(item) for item in items]
    return text if respelt == items else "; ".join(respelt)


def _plain_feature(text: str) -> str:
    if is_list(text):
        return _plain_list(text)
    is_rule_of_x = re.match(r"\s*[(|]?\s*x", text, re.IGNORECASE)
    return _plain_real(text) if is_rule_of_x else text


def _plain_constraint(text: str) -> str:
    typed = Constraint.parse(text)
    respelt = replace(typed, feature=_plain_feature(typed.feature), target=_plain_real(typed.target))
    return text if respelt == typed else respelt.text
