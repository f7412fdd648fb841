"""Numbering the distinct words or symbols of some data as they appear."""

import itertools
from collections import defaultdict
from typing import Any


def numbering() -> defaultdict[Any, int]:
    """A mapping that numbers its keys from 0 as they are first looked up."""
    return defaultdict(itertools.count().__next__)
