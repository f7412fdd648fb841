"""Analyses of sequences of symbols, as Markov chains."""
