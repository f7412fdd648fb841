"""Sanov's theorem."""

NO_FINDING = "It computes the probability of an event that the user states, and judges no data."
