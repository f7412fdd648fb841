"""A series as symbols."""

NO_FINDING = "It recodes a series as symbols, and states nothing about it."
