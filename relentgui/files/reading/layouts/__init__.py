"""Layouts: the table on a sheet becomes a dataset."""
