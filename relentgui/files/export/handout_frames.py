"""The frames of one step of a handout, computed until its share of the file is spent, and packed for the page."""

import base64
import itertools
import json
import math
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field

from relentgui.errors import Refusal
from relentgui.files.export.handout_drawing import Drawing, draw
from relentgui.files.export.handout_steps import Exhibit, WorkedStep
from relentgui.files.export.handout_tracks import Stop, Track, option_tracks, point_tracks, report_of
from relentgui.maths.arrays import Progress, subprogress

_STEP_BYTES = 300_000
"""Compressed. With base64 and the step's first picture, ten steps stay under 5 MB."""

_LEAST_STOPS = 8


@dataclass(frozen=True)
class Frame:
    """One state of a step: the numbers of the pieces of its picture and of its readout, and its handles' places."""

    picture: list[int]
    readout: int
    handles: dict[str, tuple[float, float]]


@dataclass(frozen=True)
class FramedStop:
    """A stop of a track, as the page's script reads it."""

    text: str
    order: float
    frame: Frame


@dataclass(frozen=True)
class FramedTrack:
    """A track, as the page's script reads it. Its first stop is the step as written."""

    kind: str
    name: str
    label: str
    stops: list[FramedStop]


@dataclass(frozen=True)
class Version:
    """A step on one student's data. `body` is the number of the piece that holds its texts."""

    body: int
    start: Frame
    tracks: list[FramedTrack] = field(default_factory=list)


@dataclass(frozen=True)
class PackedStep:
    """A step in the page: the HTML that is seen without a script, and every version as JSON, deflated, in base64."""

    body: str
    picture: str
    readout: str
    typed_only: Sequence[str]
    pack: str


@dataclass(frozen=True)
class _Wanted:
    worked: WorkedStep
    track: FramedTrack
    stop: Stop


class StepPacker:
    """Gathers the frames of one step. `write_body` and `write_readout` give the HTML of its texts and of a result."""

    def __init__(self, write_body: Callable[[WorkedStep], str], write_readout: Callable[[Exhibit], str]) -> None:
        self._write_body = write_body
        self._write_readout = write_readout
        self._numbers: dict[str, int] = {}
        self._compressor = zlib.compressobj()
        self._size = 0
        self._versions: list[Version] = []
        self._queues: list[list[_Wanted]] = []
        self._typed_only: list[str] = []

    def add_version(self, worked: WorkedStep, most_stops: int, progress: Progress) -> None:
        """Add the step on one student's data, with at most so many stops on each of its tracks."""
        start, drawing = self._frame(worked.exhibit(worked.report))
        version = Version(self._number(self._write_body(worked)), start)
        self._versions.append(version)
        tracks, self._typed_only = option_tracks(worked.request, worked.step.controls)
        if drawing:
            tracks += point_tracks(worked.request, drawing, most_stops, progress)
        for track in tracks:
            self._queue(worked, version, track, most_stops)

    def pack(self, progress: Progress) -> PackedStep:
        """Compute the frames, a stop of each track in turn, so that all are still even if the room runs out."""
        wanted = list(self._in_turn())
        for index, each in enumerate(wanted):
            if self._size > _STEP_BYTES:
                break
            progress(index / len(wanted))
            try:
                report = report_of(each.stop.request, subprogress(progress, index, len(wanted)))
            except Refusal:
                continue
            frame, _ = self._frame(each.worked.exhibit(report))
            each.track.stops.append(FramedStop(each.stop.text, each.stop.order, frame))
        pieces = list(self._numbers)
        content = json.dumps({"pieces": pieces, "versions": list(map(asdict, self._versions))}, separators=(",", ":"))
        first = self._versions[0]
        return PackedStep(
            body=pieces[first.body],
            picture="".join(pieces[number] for number in first.start.picture),
            readout=pieces[first.start.readout],
            typed_only=self._typed_only,
            pack=base64.b64encode(zlib.compress(content.encode(), 9)).decode(),
        )

    def _queue(self, worked: WorkedStep, version: Version, track: Track, most_stops: int) -> None:
        first, *others = track.stops
        framed = FramedTrack(track.kind, track.name, track.label, [FramedStop(first.text, first.order, version.start)])
        version.tracks.append(framed)
        self._queues.append([_Wanted(worked, framed, stop) for stop in others[: most_stops - 1]])

    def _in_turn(self) -> Iterator[_Wanted]:
        for turn in itertools.zip_longest(*self._queues):
            yield from filter(None, turn)

    def _frame(self, exhibit: Exhibit) -> tuple[Frame, Drawing | None]:
        readout = self._number(self._write_readout(exhibit))
        if exhibit.picture is None:
            return Frame([], readout, {}), None
        drawing = draw(exhibit.picture)
        picture = list(map(self._number, drawing.pieces))
        self._count(str(picture))
        return Frame(picture, readout, drawing.handles), drawing

    def _number(self, piece: str) -> int:
        if piece not in self._numbers:
            self._numbers[piece] = len(self._numbers)
            self._count(piece)
        return self._numbers[piece]

    def _count(self, text: str) -> None:
        self._size += len(self._compressor.compress(text.encode(errors="replace")))
        self._size += len(self._compressor.flush(zlib.Z_SYNC_FLUSH))


def stops_for_each(most_stops: int, version_count: int) -> int:
    """The versions of a step share its frames, down to the few that still make a slider worth moving."""
    return min(most_stops, max(_LEAST_STOPS, math.ceil(2 * most_stops / version_count)))
