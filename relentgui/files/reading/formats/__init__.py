"""Formats: the bytes of a file become a sheet of cells, or a text."""
