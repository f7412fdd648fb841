"""The Huffman code."""

NO_FINDING = "It builds a code for a law that is taken as exact, and tests nothing."
