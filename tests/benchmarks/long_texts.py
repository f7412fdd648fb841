"""Memory over an hour of generated text, and the pauses and memory of the analyses of 100 MB.

RELENTGUI_CORPORA names a folder with emma.txt and bete-humaine.txt. Resident memory is read as Linux gives it.
"""

import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PySide6.QtWidgets import QApplication

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.gui.shell.window import Window
from relentgui.model.data.texts import Text
from relentgui.model.options import AvailableData
from relentgui.model.request import Request
from tests.benchmarks.novels import FRAME, generating, hundred_megabytes, novel, open_window, read, settle
from tests.benchmarks.ratios import Ratio, peak_bytes

_FASTEST = 2000
"""Symbols a second, at the top of the Speed slider."""


def _resident() -> int:
    return int(Path("/proc/self/status").read_text().partition("VmRSS:")[2].split()[0]) * 1024


def _streaming(window: Window, first: Text, second: Text) -> Ratio:
    """An hour's symbols at the top speed, a second's worth to a frame, with β moved each minute."""
    pane = generating(window, first, second)
    sizes = []
    for minute in range(60):
        changes = {"generate.beta": str(0.5 + minute / 60), "generate.colour": "copied"}
        window.document.store("Change Coldness β", window.document.project.selected, changes)
        for _ in range(60):
            pane.writing.advance(_FASTEST)
            QApplication.processEvents()
        sizes.append(_resident())
    detail = f"{sizes[9] >> 20} MB, {sizes[-1] >> 20} MB"
    return Ratio("Memory after 60 minutes of text, over that after 10", sizes[-1] / sizes[9], most=1.03, detail=detail)


def _analysing(analysis: str, text: Text) -> Iterator[Ratio]:
    """A thread that only sleeps is late by as long as the worker holds the GIL."""
    with ThreadPoolExecutor(1) as worker:
        peak = worker.submit(peak_bytes, Request(CATALOGUE[analysis], AvailableData(text)).run)
        longest = 0.0
        start = time.perf_counter()
        while not peak.done():
            before = time.perf_counter()
            time.sleep(0.001)
            longest = max(longest, time.perf_counter() - before)
    detail = f"{time.perf_counter() - start:.0f} s in all"
    yield Ratio(f"{analysis} of 100 MB: longest hold of the GIL, in frames", longest / FRAME, most=3, detail=detail)
    yield Ratio(f"{analysis} of 100 MB: bytes a symbol at peak", peak.result() / text.length, most=16)


def measure() -> Iterator[Ratio]:
    emma = read(novel("emma"))
    zola = read(novel("bete-humaine"))
    with tempfile.TemporaryDirectory() as name:
        window = open_window(Path(name))
        if sys.platform == "linux":
            yield _streaming(window, emma, zola)
        window.document.navigate(pane="test")
        settle(window)
        text = hundred_megabytes(Path(name))
        for analysis in ("entropy-rate", "markov-order"):
            yield from _analysing(analysis, text)
        window.shut_down()
