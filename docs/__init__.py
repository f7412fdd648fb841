"""The manual, which ships with the app as `relentgui.manual`."""
