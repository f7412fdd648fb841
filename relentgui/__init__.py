"""A desktop laboratory for statistics seen through relative entropy."""

__version__ = "0.1.0"
