"""Raking."""

NO_FINDING = "It scales a table to totals that the user gives, and tests nothing."
