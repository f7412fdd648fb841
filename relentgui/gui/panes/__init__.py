"""The four views of the document."""
