"""Analyses of maximum entropy under constraints."""
