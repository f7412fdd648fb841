"""Write the r-gram counts that ship as examples, from the works that they count.

    python packaging/text_examples.py FOLDER

FOLDER holds emma.txt, bete-humaine.txt and udhr-LANGUAGE.txt. Each text is counted as a circle, so that every
context has a successor and shorter grams follow from longer ones exactly.
"""

import csv
import sys
from pathlib import Path

from relentgui.errors import Refusal
from relentgui.files.reading import read_file
from relentgui.model.data.texts import Text

LANGUAGES = ("english", "french", "german", "spanish", "italian", "latin")
WORKS = {
    "emma": ("emma.txt", "latin29", 5),
    "bete-humaine": ("bete-humaine.txt", "latin29", 5),
    **{f"declaration-{language}": (f"udhr-{language}.txt", "latin27", 4) for language in LANGUAGES},
}
"""For each example: the file of its work, its alphabet, and the length of its grams."""


def write_counts(work: Path, alphabet: str, length: int, target: Path) -> None:
    """Write the r-gram counts of one work as a shipped example."""
    text = read_file(work, Text, {"alphabet": alphabet})
    assert isinstance(text, Text)
    table = text.grams(length, circular=True)
    grams = (text.render(gram).replace(" ", "_") for gram in table.grams)
    with target.open("w", encoding="utf-8", newline="") as file:
        rows = sorted(zip(grams, table.counts.tolist(), strict=True))
        csv.writer(file, lineterminator="\n").writerows([("gram", "count"), *rows])
    print(f"{target.name}: {len(rows):,} {length}-grams of {text.length:,} symbols")


def main(arguments: list[str]) -> None:
    """Count each work in the folder."""
    if len(arguments) != 1:
        sys.exit(__doc__)
    examples = Path(__file__).parents[1] / "resources" / "examples"
    try:
        for key, (file, alphabet, length) in WORKS.items():
            write_counts(Path(arguments[0]) / file, alphabet, length, examples / f"{key}.csv")
    except Refusal as refusal:
        sys.exit(str(refusal))


if __name__ == "__main__":
    main(sys.argv[1:])
