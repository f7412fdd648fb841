"""A pin on cases keeps the order of their categories, which decides an odds ratio, a trend and the values of `x`."""

from collections.abc import Collection
from dataclasses import replace

from relentgui.model.data.case_edits import apply_steps
from relentgui.model.data.cases import Cases
from relentgui.model.data.datasets import MOST_CATEGORIES
from relentgui.model.data.steps import OrderCategories
from relentgui.model.data.variables import Variable
from relentgui.model.project.project import Pin
from relentgui.model.selection.base import remembered


def is_reordered(old: Variable, new: Variable) -> bool:
    """Whether the categories that both have stand in another order."""
    if old is new or max(old.level_count, new.level_count) > MOST_CATEGORIES:
        return False
    before = old.category_labels()
    after = new.category_labels()
    return [key for key in before if key in after] != [key for key in after if key in before]


def keeping_orders(pin: Pin, used: Collection[str], old: Cases, new: Cases) -> Pin:
    """The pin after a change of its cases, of which it has `used` some variables. It keeps no value that is gone."""
    orders = dict(pin.orders)
    for name in used:
        if name in old.by_name and name in new.by_name and is_reordered(old.by_name[name], new.by_name[name]):
            orders.setdefault(name, tuple(old.by_name[name].category_labels()))
    kept = {name: _still_held(keys, new.by_name[name]) for name, keys in orders.items() if name in new.by_name}
    return replace(pin, orders=kept)


def _still_held(keys: tuple[str, ...], variable: Variable) -> tuple[str, ...]:
    return tuple(key for key in keys if variable.level_of(key) is not None)


def in_pinned_order(pin: Pin, cases: Cases) -> Cases:
    """The cases as the pin sees them. They are the same object each time, so that its result stays in the cache."""
    steps = tuple(OrderCategories(name, tuple(keys)) for name, keys in pin.orders.items() if name in cases.by_name)
    return remembered(cases, steps, lambda: apply_steps(cases, steps)) if steps else cases
