"""The mathematics of sequences of symbols, as Markov chains."""
