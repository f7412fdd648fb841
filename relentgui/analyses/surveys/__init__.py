"""Analyses of a whole file of cases at once."""
