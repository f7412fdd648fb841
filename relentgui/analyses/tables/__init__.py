"""Analyses of tables of two or more variables."""
