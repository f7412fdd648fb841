"""The concordance."""

NO_FINDING = "It lists the uses of a word, and tests nothing."
