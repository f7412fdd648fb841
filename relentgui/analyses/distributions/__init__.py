"""Analyses of one distribution, and hypotheses about it."""
