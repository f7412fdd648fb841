"""Each selection is resolved once, whichever thread asks first, and is forgotten with its dataset."""

import json
import threading
from collections import OrderedDict
from collections.abc import Mapping
from weakref import WeakKeyDictionary

from relentgui.errors import Refusal
from relentgui.model.data.datasets import Dataset
from relentgui.model.options import Stored
from relentgui.model.selection.base import Selected, Selection

_MOST_KEPT = 16
"""For one dataset. It is more than the list of analyses asks for at once."""

_Key = tuple[type[Selection], str]
_RESOLVED: WeakKeyDictionary[Dataset, OrderedDict[_Key, Selected | Refusal]] = WeakKeyDictionary()
_LOCK = threading.Lock()


def _key(selection: type[Selection], values: Mapping[str, Stored]) -> _Key:
    return selection, json.dumps(values, sort_keys=True)


def is_resolved(selection: type[Selection], values: Mapping[str, Stored], dataset: Dataset) -> bool:
    """Whether `resolve` would answer at once."""
    with _LOCK:
        return _key(selection, values) in _RESOLVED.get(dataset, ())


def resolve(selection: type[Selection], values: Mapping[str, Stored], dataset: Dataset) -> Selected:
    """What the selection makes of the dataset. Equal values give the very same object, or the same refusal."""
    key = _key(selection, values)
    with _LOCK:
        known = _RESOLVED.setdefault(dataset, OrderedDict())
        outcome = known.get(key)
    if outcome is None:
        try:
            outcome = selection.select(values, dataset)
        except Refusal as refusal:
            # A raised exception would keep the dataset alive through its traceback.
            outcome = Refusal(str(refusal), refusal.field)
    with _LOCK:
        outcome = known.setdefault(key, outcome)
        known.move_to_end(key)
        if len(known) > _MOST_KEPT:
            known.popitem(last=False)
    if isinstance(outcome, Refusal):
        raise Refusal(str(outcome), outcome.field)
    return outcome
