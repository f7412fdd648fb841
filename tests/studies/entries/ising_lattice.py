"""The Ising lattice."""

NO_FINDING = "It simulates a model, with no data."
