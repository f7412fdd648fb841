"""A dataset as the record that a project file holds, and back. A new kind needs a record, and a case in each match."""

from dataclasses import fields
from typing import Any

import msgspec
import numpy as np

from relentgui.files import project_records as records
from relentgui.files.project_arrays import (
    REAL,
    WHOLE,
    Sink,
    Store,
    get_array,
    get_words,
    put_array,
    put_optional_array,
    put_words,
    require,
)
from relentgui.maths.arrays import Numbers
from relentgui.maths.sequences.grams import GramCounts
from relentgui.maths.significance.survey_design import SurveyDesign
from relentgui.model.data.cases import Cases
from relentgui.model.data.corpus import Corpus, Document
from relentgui.model.data.datasets import Axis, Dataset, Series, Table
from relentgui.model.data.provenance import Provenance, Source
from relentgui.model.data.spelling import Spelling
from relentgui.model.data.texts import Grams, Symbolic, Text
from relentgui.model.data.variables import WORDS, Variable

Fields = dict[str, Any]


def record_of(dataset: Dataset, sink: Sink) -> records.DatasetRecord:
    """The record of a dataset. Its arrays go to the sink."""
    common: Fields = {
        "name": dataset.name,
        "origin": dataset.origin,
        "notices": dataset.notices,
        "source": _source_record(dataset.source, sink) if dataset.source else None,
        "provenance": msgspec.convert(dataset.provenance, records.ProvenanceRecord, from_attributes=True),
    }
    if isinstance(dataset, Symbolic):
        common |= {"alphabet": dataset.alphabet, "separator": dataset.separator, "symbols": dataset.symbols}
    match dataset:
        case Cases():
            variables = tuple(_variable_record(variable, sink) for variable in dataset.variables)
            return records.CasesRecord(**common, variables=variables, roles=dataset.roles, steps=dataset.steps)
        case Corpus():
            return _corpus_record(dataset, sink, common)
        case Table():
            return _table_record(dataset, sink, common)
        case Series():
            values = put_array(dataset.values, sink)
            times = put_optional_array(dataset.times, sink)
            return records.SeriesRecord(
                **common, columns=dataset.columns, values=values, times=times, time_unit=dataset.time_unit
            )
        case Text():
            codes = put_array(dataset.codes, sink)
            starts = put_array(dataset.starts, sink)
            originals = dataset.spelling.records if dataset.spelling else ()
            written = tuple(sink.put(record.encode(), "sources") for record in originals)
            return records.TextRecord(
                **common, codes=codes, starts=starts, record_names=dataset.record_names, written=written
            )
        case Grams():
            grams = put_array(dataset.table.grams, sink)
            return records.GramsRecord(**common, grams=grams, counts=put_array(dataset.table.counts, sink))
    raise TypeError(f"The project file has no place for {type(dataset).__name__}.")


def _source_record(source: Source, sink: Sink) -> records.SourceRecord:
    files = tuple(
        records.FileRecord(name, sink.put(content, "sources") if source.has_content else None)
        for name, content in source.files
    )
    return records.SourceRecord(
        files=files,
        choices=dict(source.choices),
        is_typed=source.is_typed,
        paths=source.paths,
        folder=source.folder,
        absent_content=source.absent_content,
        is_from_format_1=source.is_from_format_1,
    )


def _corpus_record(corpus: Corpus, sink: Sink, common: Fields) -> records.CorpusRecord:
    texts = [document.text.encode("utf-8", "replace") for document in corpus.documents]
    metadata = record_of(corpus.metadata, sink)
    assert isinstance(metadata, records.CasesRecord)
    return records.CorpusRecord(
        **common,
        names=put_words(np.array(corpus.names, dtype=WORDS), sink),
        texts=sink.put(b"".join(texts), "documents"),
        sizes=put_array(np.array([len(text) for text in texts], dtype=np.int64), sink),
        metadata=metadata,
        roles=corpus.roles,
        text_heading=corpus.text_heading,
    )


def _table_record(table: Table, sink: Sink, common: Fields) -> records.TableRecord:
    return records.TableRecord(
        **common,
        axes=tuple(records.AxisRecord(axis.name, axis.labels) for axis in table.axes),
        values=put_array(table.values, sink),
        excluded=put_optional_array(table.excluded, sink),
        percentages=bool(table.percentages),
        design=_design_record(table.design, sink) if table.design else None,
        sample_size=table.sample_size,
        are_frequencies=table.are_frequencies,
        meaning=table.meaning,
    )


def _design_record(design: SurveyDesign, sink: Sink) -> records.DesignRecord:
    values = {member.name: getattr(design, member.name) for member in fields(design)}
    arrays = {name: put_array(value, sink) for name, value in values.items() if isinstance(value, np.ndarray)}
    return records.DesignRecord(arrays, design.has_clusters)


def _variable_record(variable: Variable, sink: Sink) -> records.VariableRecord:
    return records.VariableRecord(
        name=variable.name,
        label=variable.label,
        kind=variable.kind,
        numbers=put_array(variable.numbers, sink),
        words=put_words(variable.words, sink),
        codes=put_array(variable.codes, sink),
        missing=tuple(sorted(variable.missing)),
        sentinels=tuple(sorted(variable.sentinels)),
        value_labels=dict(variable.value_labels),
        order=variable.order,
        times=put_optional_array(variable.times, sink),
        time_unit=variable.time_unit,
        derivation=variable.derivation,
    )


def dataset_of(record: records.DatasetRecord, store: Store) -> Dataset:
    """The dataset of a record. A value that a dataset cannot hold raises ValueError."""
    common: Fields = {
        "name": record.name,
        "origin": record.origin,
        "notices": record.notices,
        "source": _source(record.source, store) if record.source else None,
        "provenance": Provenance(**msgspec.structs.asdict(record.provenance)),
    }
    if isinstance(record, records.SymbolicRecord):
        common |= {"symbols": record.symbols, "separator": record.separator, "alphabet": record.alphabet}
    match record:
        case records.CasesRecord():
            variables = tuple(_variable(variable, store) for variable in record.variables)
            return Cases(**common, variables=variables, roles=record.roles, steps=record.steps)
        case records.CorpusRecord():
            return _corpus(record, store, common)
        case records.TableRecord():
            return _table(record, store, common)
        case records.SeriesRecord():
            return _series(record, store, common)
        case records.TextRecord():
            return _text(record, store, common)
        case records.GramsRecord():
            return _grams(record, store, common)
    raise TypeError(type(record).__name__)


def _source(record: records.SourceRecord, store: Store) -> Source:
    return Source(
        tuple((file.name, store.content(file.member) if file.member else b"") for file in record.files),
        record.choices,
        is_typed=record.is_typed,
        paths=record.paths,
        folder=record.folder,
        absent_content=record.absent_content,
        is_from_format_1=record.is_from_format_1,
    )


def _variable(record: records.VariableRecord, store: Store) -> Variable:
    variable = Variable(
        name=record.name,
        label=record.label,
        kind=record.kind,
        numbers=get_array(record.numbers, store, REAL, 1),
        words=get_words(record.words, store),
        codes=get_array(record.codes, store, WHOLE, 1),
        missing=frozenset(record.missing),
        sentinels=frozenset(record.sentinels),
        value_labels=record.value_labels,
        order=record.order,
        times=get_array(record.times, store, REAL, 1) if record.times else None,
        time_unit=record.time_unit,
        derivation=record.derivation,
    )
    is_ascending = np.isfinite(variable.numbers).all() and (np.diff(variable.numbers) > 0).all()
    require(bool(is_ascending), f"the values of “{record.name}” are out of order")
    require(_are_below(variable.codes, variable.level_count), f"a case of “{record.name}” has no value")
    has_times = variable.times is None or len(variable.times) == variable.level_count
    require(has_times, f"the times of “{record.name}” do not match its values")
    return variable


def _corpus(record: records.CorpusRecord, store: Store, common: Fields) -> Corpus:
    content = store.content(record.texts)
    sizes = get_array(record.sizes, store, WHOLE, 1)
    require(sizes.min(initial=0) >= 0 and sizes.sum() == len(content), "the documents do not match their sizes")
    ends = np.cumsum(sizes).tolist()
    texts = [content[end - size : end].decode() for end, size in zip(ends, sizes.tolist(), strict=True)]
    names = get_words(record.names, store).tolist()
    documents = tuple(Document(name, text) for name, text in zip(names, texts, strict=True))
    metadata = dataset_of(record.metadata, store)
    assert isinstance(metadata, Cases)
    return Corpus(
        **common, documents=documents, metadata=metadata, roles=record.roles, text_heading=record.text_heading
    )


def _table(record: records.TableRecord, store: Store, common: Fields) -> Table:
    axes = tuple(Axis(axis.name, axis.labels) for axis in record.axes)
    values = get_array(record.values, store, REAL, len(axes))
    excluded = None
    if record.excluded is not None:
        excluded = get_array(record.excluded, store, ("bool",), len(axes))
        require(excluded.shape == values.shape, "a table has the wrong shape")
    return Table(
        **common,
        axes=axes,
        values=values,
        excluded=excluded,
        percentages=record.percentages,
        design=_design(record.design, store) if record.design else None,
        sample_size=record.sample_size,
        are_frequencies=record.are_frequencies,
        meaning=record.meaning,
    )


def _design(record: records.DesignRecord, store: Store) -> SurveyDesign:
    arrays: Fields = {name: get_array(array, store, REAL, 1) for name, array in record.arrays.items()}
    return SurveyDesign(**arrays, has_clusters=record.has_clusters)


def _series(record: records.SeriesRecord, store: Store, common: Fields) -> Series:
    values = get_array(record.values, store, REAL, 2)
    require(len(record.columns) == values.shape[1], "a series has the wrong shape")
    times = None
    if record.times is not None:
        times = get_array(record.times, store, REAL, 1)
        require(len(times) == len(values), "a series has the wrong shape")
    return Series(**common, columns=record.columns, values=values, times=times, time_unit=record.time_unit)


def _text(record: records.TextRecord, store: Store, common: Fields) -> Text:
    codes = get_array(record.codes, store, WHOLE, 1)
    require(_are_below(codes, len(record.symbols)), "a symbol is not in the alphabet")
    starts = get_array(record.starts, store, WHOLE, 1)
    is_ordered = len(starts) and starts[0] == 0 and starts[-1] <= len(codes) and (starts[1:] >= starts[:-1]).all()
    require(bool(is_ordered), "the records of a text are out of order")
    written = tuple(store.content(member).decode() for member in record.written)
    require(len(written) in (0, len(starts)), "the spelling does not match the records of a text")
    spelling = Spelling(codes, written) if written else None
    return Text(**common, codes=codes, starts=starts, record_names=record.record_names, spelling=spelling)


def _grams(record: records.GramsRecord, store: Store, common: Fields) -> Grams:
    grams = get_array(record.grams, store, WHOLE, 2)
    require(_are_below(grams, len(record.symbols)), "a symbol is not in the alphabet")
    counts = get_array(record.counts, store, WHOLE, 1)
    require(len(counts) == len(grams) and counts.min(initial=0) >= 0, "the counts do not match the grams")
    return Grams(**common, table=GramCounts(grams, counts))


def _are_below(codes: Numbers, count: int) -> bool:
    return not codes.size or bool(0 <= codes.min() <= codes.max() < count)
