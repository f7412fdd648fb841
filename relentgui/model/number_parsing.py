"""Numbers as people type them."""

import math
import re

from relentgui.errors import Refusal


def parse_number(text: str) -> float:
    """A finite number typed with a point or a comma, or as a fraction or a percentage."""
    cleaned = text.strip().replace("−", "-").replace(",", ".")
    numerator, slash, denominator = cleaned.removesuffix("%").partition("/")
    try:
        value = float(numerator) / (float(denominator) if slash else 100 if cleaned.endswith("%") else 1)
    except (ValueError, ZeroDivisionError):
        value = math.nan
    if not math.isfinite(value):
        raise Refusal(f"“{text.strip()}” is not a number. Type one such as 0.25, 0,25 or 1/4.")
    return value


def parse_counts(texts: list[str], whole: bool) -> list[float]:
    """Counts for the cells of a table. Among `whole` ones, 12,400 and 12.400 have a thousands mark."""
    grouped = r"[1-9]\d{0,2}([,.])\d{3}(\1\d{3})*" if whole else r"[1-9]\d{0,2}([,.])\d{3}(\1\d{3})+"
    texts = [re.sub(r"(?<=\d)[\s'’](?=\d{3}\b)", "", text.strip()) for text in texts]
    if "" in texts:
        raise Refusal("A count cannot be blank. Type 0, or exclude the cell.")
    return [parse_number(re.sub("[,.]", "", text) if re.fullmatch(grouped, text) else text) for text in texts]


def split_list(text: str) -> list[str]:
    """The items of a typed list: `9,3,3,1`, `9 3 3 1`, or with decimal commas `0,5; 0,5` and `0,5 0,5`."""
    text = text.strip().strip("()[]").strip()
    if ";" in text:
        items = text.rstrip(";").split(";")
    elif re.search(r",\s|\s,", text) or not re.search(r"\s", text):
        items = text.rstrip(",").split(",")
    else:
        items = text.split()
    return [item.strip() for item in items] if text else []


def parse_numbers(text: str) -> list[float]:
    return [parse_number(item) for item in split_list(text)]
