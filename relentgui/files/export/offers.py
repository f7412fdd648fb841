"""A dataset, such as one that a result offers, written as a file that relentgui reads back."""

import itertools
from pathlib import Path

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.export.case_rows import cases_as_csv
from relentgui.files.export.tables import TableWriter
from relentgui.files.writing import write_atomically
from relentgui.maths.arrays import Progress, no_progress
from relentgui.model.data.cases import Cases
from relentgui.model.data.corpus import Corpus
from relentgui.model.data.datasets import Dataset, Series, Table
from relentgui.model.data.document_sheets import as_cases
from relentgui.model.data.texts import Grams, Text
from relentgui.model.report.blocks import Column, Grid, Offer, Report, walk

_CHUNK = 1 << 16


def offers_of(report: Report) -> list[Offer]:
    """The datasets that a result offers, in order."""
    return [block for block in walk(report.blocks) if isinstance(block, Offer)]


def suffix_of(dataset: Dataset) -> str:
    """The extension of the file that a dataset is saved as."""
    return ".txt" if isinstance(dataset, Text) and dataset.alphabet != "states" else ".csv"


def save_offer(report: Report, number: int, path: Path) -> None:
    """Write the dataset that a result offers under this number, counting from 1."""
    offers = offers_of(report)
    if not offers:
        raise Refusal("This result offers no dataset.")
    if not 1 <= number <= len(offers):
        listed = "; ".join(f"{place}, {offer.label}" for place, offer in enumerate(offers, 1))
        raise Refusal(f"There is no offer {number}. They are: {listed}.")
    dataset = offers[number - 1].dataset
    suffix = suffix_of(dataset)
    if path.suffix.lower() != suffix:
        raise Refusal(f"“{dataset.name}” is saved as a {suffix} file, and {path.name} is not one.")
    write_atomically(path, as_file(dataset))


def as_file(dataset: Dataset, progress: Progress = no_progress) -> bytes:
    """The content of a file that ends in `suffix_of(dataset)`."""
    if isinstance(dataset, Text) and suffix_of(dataset) == ".txt":
        return _plain_text(dataset, progress).encode()
    if isinstance(dataset, Corpus):
        return cases_as_csv(as_cases(dataset), progress)
    if isinstance(dataset, Cases):
        return cases_as_csv(dataset, progress)
    return TableWriter(Grid(dataset.name, tuple(_columns(dataset))), progress=progress).csv()


def _plain_text(text: Text, progress: Progress) -> str:
    """Each record on a line of its own."""
    records = []
    for record in np.split(text.codes, text.starts[1:]):
        chunks = []
        for start in range(0, len(record), _CHUNK):
            progress(start / len(record))
            chunks.append(text.render(record[start : start + _CHUNK].tolist()))
        records.append(text.separator.join(chunks))
    return "\n".join(records)


def _columns(dataset: Dataset) -> list[Column]:
    match dataset:
        case Table():
            # An excluded cell is left blank, so that it is never read back as a count of 0.
            counts = np.where(dataset.included, dataset.values, np.nan).ravel()
            cells = zip(*itertools.product(*(axis.labels for axis in dataset.axes)), strict=True)
            names = [Column(axis.name, labels) for axis, labels in zip(dataset.axes, cells, strict=True)]
            return [*names, Column("percent" if dataset.percentages else "count", counts)]
        case Series():
            columns = [Column(name, values) for name, values in zip(dataset.columns, dataset.values.T, strict=True)]
            if dataset.times is not None:
                columns.insert(0, Column(dataset.time_unit, dataset.times))
            return columns
        case Grams():
            grams = [dataset.render(gram).replace(" ", dataset.separator or "_") for gram in dataset.table.grams]
            return [Column("gram", grams), Column("count", dataset.table.counts)]
        case Text():
            states = Column("state", [dataset.symbols[code] for code in dataset.codes.tolist()])
            records = np.searchsorted(dataset.starts, np.arange(dataset.length), side="right")
            return [Column("record", records), states] if len(dataset.starts) > 1 else [states]
    raise TypeError(dataset.kind)
