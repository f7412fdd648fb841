"""The mathematics of maximum entropy under constraints."""
