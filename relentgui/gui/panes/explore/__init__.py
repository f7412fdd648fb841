"""The Explore pane: scenes in the simplex."""
