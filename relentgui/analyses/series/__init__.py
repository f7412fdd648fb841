"""Analyses of numeric series and numeric columns."""
