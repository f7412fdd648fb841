"""The import preview, and the parts of the Data pane."""
