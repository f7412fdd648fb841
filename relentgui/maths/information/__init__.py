"""Entropy, relative entropy and the geometry of the simplex."""
