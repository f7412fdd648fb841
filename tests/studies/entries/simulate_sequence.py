"""The simulator of sequences."""

NO_FINDING = "It draws a sequence from a model that the user chose."
