"""The choices made in reading a file. Each is a field of the import preview and an option of the command line."""

from collections.abc import Mapping

from relentgui.model.options import Choice, IntegerOption, OptionSet, Switch, TextOption

AUTO = "auto"

LAYOUTS = {
    "crosstab": "Cross-table of counts",
    "long": "Labels, then a count",
    "cases": "One row a case",
    "series": "Series or numeric columns",
    "states": "Sequence of states",
    "grams": "Counts of r-grams",
    "text": "Text",
    "corpus": "Corpus of documents",
    "fasta": "FASTA sequences",
}
MEANINGS = {
    "counts": "Counts or weights",
    "distribution": "A distribution",
    "joint": "A joint law",
    "transitions": "A transition matrix",
    "channel": "A channel",
}
SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "blank": " ", "none": ""}

_COLUMNS = "by heading or by letter"


def _guessed(label: str, choices: dict[str, str], help: str) -> Choice:
    return Choice(label, {AUTO: "Automatic", **choices}, help=help)


class Reading(OptionSet, prefix="reading"):
    """How to read a file. What is left automatic is settled by the reader."""

    layout = _guessed("Read as", LAYOUTS, "What the file holds, and how it is laid out.")
    sheet = TextOption("Sheet", help="The sheet of a workbook, by name or by number.")
    encoding = TextOption("Encoding", help="The encoding of a text file, such as utf-8 or cp1252.")
    separator = _guessed("Separator", {name: name.capitalize() for name in SEPARATORS}, "What separates the cells.")
    decimal_mark = _guessed(
        "Numbers",
        {"point": "1,234.5 (decimal point)", "comma": "1.234,5 (decimal comma)"},
        "The decimal mark. The other one marks thousands.",
    )
    fractions = _guessed(
        "Cells such as 1/8", {"yes": "Are numbers", "no": "Are dates or labels"}, "Whether they are fractions."
    )
    quotation_marks = _guessed(
        "Quotation marks",
        {"cells": "May enclose several lines", "lines": "Never pass the end of a line"},
        "Whether a quoted cell can hold line breaks. If not, a stray quotation mark is plain text.",
    )
    read_hidden = Switch("Read hidden cells", help="Read the hidden rows and columns of a workbook without asking.")
    cell_range = TextOption("Range", help="The cells to read, such as A3:F20.")
    header_rows = IntegerOption[int | None]("Header rows", None, 0, 20, help="How many rows hold the headings.")
    label_columns = IntegerOption[int | None](
        "Label columns", None, 0, 20, help="How many columns label a cross-table’s rows."
    )
    skip_rows = TextOption("Leave out rows", help="Rows to leave out, such as 5, 8-10.")
    skip_columns = TextOption("Leave out columns", help=f"Columns to leave out, {_COLUMNS}, such as B, D-F.")
    use_columns = TextOption("Variables", help=f"The columns that hold variables, states or values, {_COLUMNS}.")
    count_column = TextOption("Counts", help=f"The column of counts or frequencies, {_COLUMNS}, or none.")
    time_column = TextOption("Times", help=f"The column of a series’ times, {_COLUMNS}, or none.")
    individual_column = TextOption("Individuals", help=f"The column that says whose state it is, {_COLUMNS}, or none.")
    text_column = TextOption("Texts", help=f"The column whose cells are the documents of a corpus, {_COLUMNS}.")
    split = Switch("Split at headings", help="Make a corpus with a document for each chapter or other section.")
    heading = TextOption("Headings begin", help="Split at the lines that begin with these words, such as Chapter.")
    totals = _guessed(
        "Totals",
        {"aside": "Set aside", "keep": "Keep as categories"},
        "What becomes of rows and columns that add up others, or are labelled as totals.",
    )
    missing_counts = Choice(
        "Missing counts",
        {"ask": "Ask", "rows": "Leave out their rows", "cells": "Exclude their cells", "zero": "Fill in with 0"},
        help="What becomes of a count that is blank, negative or suppressed.",
    )
    missing_codes = TextOption(
        "Missing codes", help="Values that stand for a missing one, such as -999, or age=98,99; income=-1, or none."
    )
    fill_cells = TextOption("Fill in", help="Values that replace those of cells, such as B3=12; C4=0.")
    percentages = _guessed(
        "Values are", {"no": "Counts or weights", "yes": "Percentages"}, "Whether the numbers are percentages."
    )
    meaning = _guessed("The table is", MEANINGS, "Whether the table holds counts, or probabilities of some kind.")
    wrong_sums = Choice(
        "Sums other than 1",
        {"ask": "Ask", "divide": "Divide by the sum", "swap": "Exchange rows and columns"},
        help="What becomes of probabilities that do not add up to 1.",
    )
    match_labels = _guessed(
        "Square table",
        {"shared": "Labels on both sides", "all": "Labels on either side", "no": "Do not match labels"},
        "Make a table square, by matching its columns to its rows by label.",
    )
    diagonal_columns = TextOption("Diagonal from", help=f"Columns whose sum is a square table’s diagonal, {_COLUMNS}.")
    merge_spellings = Switch(
        "Merge yes, Yes and YES", default=True, help="Labels that differ only in case are one category."
    )
    alphabet = Choice(
        "Alphabet",
        {
            "letters": "Letters and one blank",
            "latin27": "a to z and blank (27)",
            "latin29": "a to z, blank, - and ' (29)",
            "characters": "Every character",
            "words": "Words",
        },
        help="What counts as one symbol of a text.",
    )
    keep_case = Switch("Keep capitals", help="Tell capitals from small letters, as the alphabet characters does.")
    keep_accents = Switch("Keep accents", default=True, help="Tell é from e. The two Latin alphabets never do.")
    keep_missing = Switch("Keep N and NA", help="Read unknown bases and missing states as symbols, and not as breaks.")
    keep_licence = Switch("Keep Gutenberg’s licence", help="Read Project Gutenberg’s header and licence as text.")


_OF_A_LAYOUT = (
    "label_columns",
    "use_columns",
    "count_column",
    "time_column",
    "individual_column",
    "diagonal_columns",
    "text_column",
)
_OF_A_SHEET = (*_OF_A_LAYOUT, "cell_range", "header_rows", "skip_rows", "skip_columns", "fill_cells", "missing_counts")


def revised(choices: Mapping[str, str], changes: Mapping[str, str]) -> dict[str, str]:
    """The choices after some changes. Those that named the cells of another sheet or layout no longer hold."""
    stale: tuple[str, ...] = ()
    if "sheet" in changes or "separator" in changes:
        stale = _OF_A_SHEET
    elif "layout" in changes:
        stale = _OF_A_LAYOUT
    merged = {name: text for name, text in choices.items() if name not in stale} | dict(changes)
    return {name: text for name, text in merged.items() if text and text != AUTO}
