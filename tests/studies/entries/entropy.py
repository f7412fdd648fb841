"""The entropy of a law."""

NO_FINDING = "It measures a law that is taken as exact, and tests nothing."
