"""The records of `project.json` and of an autosave.

Every name here is part of the format, and must never change. What format 2 added has a default, so that the same
records read format 1, which `migrations` then brings up to date.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from relentgui.model.data.cases import Roles
from relentgui.model.data.corpus import CorpusRoles
from relentgui.model.data.derivations import Derivation
from relentgui.model.data.meanings import Meaning
from relentgui.model.data.steps import Step
from relentgui.model.data.table_steps import TableStep
from relentgui.model.data.variables import Kind
from relentgui.model.project.lesson import Question, StageNumber
from relentgui.model.project.project import LEVEL
from relentgui.model.report.table_style import MOST_DECIMALS


class ArrayRecord(Struct):
    """An array: the member that holds it, numpy's name for its type, and its shape."""

    member: str
    type: str
    shape: tuple[int, ...]


class FileRecord(Struct):
    """A source file: its name, and the member that holds its bytes, if they are kept."""

    name: str
    member: str | None


class SourceRecord(Struct):
    """The files that a dataset was read from, and the choices made in reading them."""

    files: tuple[FileRecord, ...]
    choices: dict[str, str]
    is_typed: bool = False
    paths: tuple[str, ...] = ()
    folder: str = ""
    absent_content: str = ""
    is_from_format_1: bool = False


class ProvenanceRecord(Struct):
    """The fields of a `Provenance`."""

    is_edited: bool = False
    full_text_address: str | None = None
    table_steps: tuple[TableStep, ...] = ()
    has_unrecorded_edits: bool = False


class AxisRecord(Struct):
    """A variable of a table."""

    name: str
    labels: tuple[str, ...]


class DatasetRecord(Struct, tag_field="kind", kw_only=True):
    """What every kind of dataset has."""

    name: str
    origin: str
    notices: tuple[str, ...]
    source: SourceRecord | None
    provenance: ProvenanceRecord = field(default_factory=ProvenanceRecord)


class VariableRecord(Struct):
    """A column of cases. `words` is the member that holds the values that are not numbers."""

    name: str
    label: str
    kind: Kind
    numbers: ArrayRecord
    words: str
    codes: ArrayRecord
    missing: tuple[str, ...]
    value_labels: dict[str, str]
    order: tuple[str, ...]
    times: ArrayRecord | None
    time_unit: str
    derivation: Derivation | None
    sentinels: tuple[str, ...] = ()


class CasesRecord(DatasetRecord, tag="cases"):
    """A file of cases."""

    variables: tuple[VariableRecord, ...]
    roles: Roles
    steps: tuple[Step, ...]


class CorpusRecord(DatasetRecord, tag="corpus"):
    """Documents. The member `texts` holds them end to end in UTF-8, and `sizes` has the number of bytes of each."""

    names: str
    texts: str
    sizes: ArrayRecord
    metadata: CasesRecord
    roles: CorpusRoles
    text_heading: str = ""


class DesignRecord(Struct):
    """How the cases behind a survey's table were sampled: the arrays of a `SurveyDesign`, by name."""

    arrays: dict[str, ArrayRecord]
    has_clusters: bool


class TableRecord(DatasetRecord, tag="table"):
    """A table of counts."""

    axes: Annotated[tuple[AxisRecord, ...], Meta(min_length=1)]
    values: ArrayRecord
    excluded: ArrayRecord | None
    percentages: bool
    design: DesignRecord | None = None
    sample_size: Annotated[float, Meta(gt=0)] | None = None
    are_frequencies: bool = False
    meaning: Meaning | None = None


class SeriesRecord(DatasetRecord, tag="series"):
    """Numeric columns."""

    columns: tuple[str, ...]
    values: ArrayRecord
    times: ArrayRecord | None
    time_unit: str


class SymbolicRecord(DatasetRecord):
    """What a text and its r-gram counts share."""

    alphabet: str
    separator: str
    symbols: tuple[str, ...]


class TextRecord(SymbolicRecord, tag="text"):
    """A text, or sequences of states."""

    codes: ArrayRecord
    starts: ArrayRecord
    record_names: tuple[str, ...]
    written: tuple[str, ...] = ()
    """For a text of words, the member that holds each record in its original spelling, as UTF-8."""


class GramsRecord(SymbolicRecord, tag="grams"):
    """The r-gram counts of a text."""

    grams: ArrayRecord
    counts: ArrayRecord


class Contents(Struct):
    """The datasets of a project file, by identifier."""

    datasets: dict[str, CasesRecord | CorpusRecord | TableRecord | SeriesRecord | TextRecord | GramsRecord]


class PinRecord(Struct):
    """An entry of the report."""

    analysis: str
    dataset: str
    options: dict[str, Any]
    note: str
    lost_variables: tuple[str, ...] = ()
    orders: dict[str, tuple[str, ...]] = {}
    title: str = ""
    parts: tuple[str, ...] | None = None
    captions: dict[str, str] = field(default_factory=dict)


class SettingRecord(Struct):
    """A result that a step of a lesson shows or quotes."""

    analysis: str
    data: str
    options: dict[str, Any]
    level: Annotated[float, Meta(ge=LEVEL.least, le=LEVEL.most)] | None


class LessonStepRecord(Struct):
    """A step of a lesson."""

    title: str
    shown: SettingRecord
    text: str
    attempt: str
    erratum: str
    question: Question | None
    also: dict[str, SettingRecord]
    controls: tuple[str, ...]
    numbers: tuple[StageNumber, ...]
    picture: Annotated[int, Meta(ge=0)]


class LessonRecord(Struct):
    """A lesson. `data` gives the identifier of the dataset behind each of its names."""

    title: str
    source: str
    data: dict[str, str]
    steps: tuple[LessonStepRecord, ...]
    varied: tuple[str, ...]
    unit: Literal["nats", "bits"] | None
    course_name: str
    is_edited: bool


class StateRecord(Struct):
    """All of a project but its datasets."""

    title: str
    unit: Literal["nats", "bits"]
    level: Annotated[float, Meta(ge=LEVEL.least, le=LEVEL.most)]
    issued: int
    view: dict[str, str]
    slots: dict[str, dict[str, Any]]
    pins: tuple[PinRecord, ...]
    lessons: tuple[LessonRecord, ...] = ()
    author: str = ""
    date: str = ""
    decimals: Annotated[int, Meta(ge=0, le=MOST_DECIMALS)] | None = None
    journal_p: bool = False


class AutosaveRecord(Struct):
    """What an autosave adds: the file of each dataset, the project's own file and stamp, and a few words on it."""

    parts: dict[str, str]
    home: tuple[str, str] | None
    about: str
