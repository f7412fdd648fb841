"""A known Markov chain."""

NO_FINDING = "It computes the long run of a matrix that is taken as exact, and tests nothing."
