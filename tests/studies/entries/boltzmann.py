"""The Boltzmann distribution."""

NO_FINDING = "It computes a distribution from given energies, with no sample."
