"""The mathematics of one distribution, and hypotheses about it."""
