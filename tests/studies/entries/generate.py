"""The generator."""

NO_FINDING = "It writes new text from a model, and states nothing about the data."
