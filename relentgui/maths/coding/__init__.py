"""Prefix codes and the capacity of channels."""
