"""Small pieces of interface, behind one namespace. Those that show text keep it plain, whatever users put in it."""

from relentgui.gui.widgets.controls import Card, add_action, button, claims_undo
from relentgui.gui.widgets.item_views import (
    DETAIL,
    INK,
    KEY,
    Index,
    SideItem,
    SideList,
    selected_blocks,
    selected_rows,
    set_item_count,
)
from relentgui.gui.widgets.keys import key_name, key_sequence
from relentgui.gui.widgets.labels import explain, label, literal, named, set_role, shortened, tip, without_mnemonic
from relentgui.gui.widgets.layouts import Flow, column, discard, panel, row, scrolling
from relentgui.gui.widgets.questions import Answer, ask, do_nothing

__all__ = [
    "DETAIL",
    "INK",
    "KEY",
    "Answer",
    "Card",
    "Flow",
    "Index",
    "SideItem",
    "SideList",
    "add_action",
    "ask",
    "button",
    "claims_undo",
    "column",
    "discard",
    "do_nothing",
    "explain",
    "key_name",
    "key_sequence",
    "label",
    "literal",
    "named",
    "panel",
    "row",
    "scrolling",
    "selected_blocks",
    "selected_rows",
    "set_item_count",
    "set_role",
    "shortened",
    "tip",
    "without_mnemonic",
]
