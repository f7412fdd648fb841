"""The capacity of a channel."""

NO_FINDING = "It computes the capacity of a matrix that is taken as exact, and tests nothing."
