"""The Report pane: pinned results and their notes."""
