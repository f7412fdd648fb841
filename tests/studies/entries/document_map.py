"""The map of documents."""

NO_FINDING = "It draws the documents, and counts their nearest neighbours beside the count that chance would give."
