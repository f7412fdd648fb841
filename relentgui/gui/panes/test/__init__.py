"""The Test pane: the list of analyses, their options and their results."""
