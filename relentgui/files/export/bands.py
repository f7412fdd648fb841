"""How wide a table is where its font cannot be measured, and how one that is too wide goes on in further tables."""

from collections.abc import Sequence

_WIDTHS = {
    **dict.fromkeys("ijlf.,:;!'’|[]", 0.31),
    **dict.fromkeys(" -()rstI", 0.40),
    **dict.fromkeys("0123456789acegoz", 0.50),
    **dict.fromkeys("bdhknpquvxy", 0.56),
    **dict.fromkeys("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", 0.55),
    **dict.fromkeys("ABCDEFGHJKLNOPQRSTUVXYZw=+−", 0.79),
}
"""Upper bounds for Computer Modern."""

_WIDEST_CHARACTER = 1.05


def text_width(text: str) -> float:
    """The width of a text in ems, or a little more, in Computer Modern or in Times."""
    return sum(_WIDTHS.get(character, _WIDEST_CHARACTER) for character in text)


def column_bands(widths: Sequence[float], room: float) -> list[list[int]]:
    """The places of the columns, in groups that fit in `room`. Each group starts with the names of the rows."""
    bands = [[0]]
    for place in range(1, len(widths)):
        if len(bands[-1]) > 1 and sum(widths[taken] for taken in bands[-1]) + widths[place] > room:
            bands.append([0])
        bands[-1].append(place)
    return bands
