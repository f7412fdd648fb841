"""Analyses of mixtures, fitted by EM."""
