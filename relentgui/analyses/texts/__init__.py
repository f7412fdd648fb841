"""Analyses of texts: their authors, their differences and their generation."""
