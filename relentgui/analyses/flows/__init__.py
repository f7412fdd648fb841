"""Analyses of square tables and flows between places."""
