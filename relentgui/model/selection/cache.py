"""Each selection is resolved once, whichever thread asks first, and is forgotten with its dataset."""

import json
import threading
from collections import OrderedDict
from collections.abc import Mapping
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from relentgui.errors import Refusal
from relentgui.model.data.datasets import Dataset
from relentgui.model.options import Stored
from relentgui.model.selection.base import Selected, Selection

_MOST_KEPT = 16
"""For one dataset. It is more than the list of analyses asks for at once."""

_Key = tuple[type[Selection], str]


@dataclass(eq=False)
class _Entry:
    """The `outcome` of a selection. A thread holds `resolving` while it works, and any other that asks waits."""

    outcome: Selected | Refusal | None = None
    resolving: threading.Lock = field(default_factory=threading.Lock)


_RESOLVED: WeakKeyDictionary[Dataset, OrderedDict[_Key, _Entry]] = WeakKeyDictionary()
_LOCK = threading.Lock()


def _key(selection: type[Selection], values: Mapping[str, Stored]) -> _Key:
    return selection, json.dumps(values, sort_keys=True)


def is_resolved(selection: type[Selection], values: Mapping[str, Stored], dataset: Dataset) -> bool:
    """Whether `resolve` would answer at once."""
    with _LOCK:
        entry = _RESOLVED[dataset].get(_key(selection, values)) if dataset in _RESOLVED else None
    return entry is not None and entry.outcome is not None


def resolve(selection: type[Selection], values: Mapping[str, Stored], dataset: Dataset) -> Selected:
    """What the selection makes of the dataset. Equal values give the very same object, or the same refusal."""
    entry = _entry(_key(selection, values), dataset)
    with entry.resolving:
        if entry.outcome is None:
            try:
                entry.outcome = selection.select(values, dataset)
            except Refusal as refusal:
                # A raised exception would keep the dataset alive through its traceback.
                entry.outcome = Refusal(str(refusal), refusal.field)
    if isinstance(entry.outcome, Refusal):
        raise Refusal(str(entry.outcome), entry.outcome.field)
    return entry.outcome


def _entry(key: _Key, dataset: Dataset) -> _Entry:
    with _LOCK:
        known = _RESOLVED.setdefault(dataset, OrderedDict())
        entry = known.setdefault(key, _Entry())
        known.move_to_end(key)
        if len(known) > _MOST_KEPT:
            known.popitem(last=False)
    return entry
