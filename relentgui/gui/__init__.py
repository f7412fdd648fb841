"""The window. This is the only package that imports Qt."""

from relentgui.gui.overrides import guard_overrides

guard_overrides()
