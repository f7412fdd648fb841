"""How a table that is wider than the page goes on in further tables."""

from collections.abc import Sequence


def column_bands(widths: Sequence[float], room: float) -> list[list[int]]:
    """The places of the columns, in groups that fit in `room`. Each group starts with the names of the rows."""
    bands = [[0]]
    for place in range(1, len(widths)):
        if len(bands[-1]) > 1 and sum(widths[taken] for taken in bands[-1]) + widths[place] > room:
            bands.append([0])
        bands[-1].append(place)
    return bands
