"""Datasets: tables, texts and series, and their edits."""
