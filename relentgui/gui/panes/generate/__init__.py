"""The Generate pane: text that streams from a Markov model."""
