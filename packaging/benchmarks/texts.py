"""Counting and generating, beside numpy's sort, Counter, markovify and nltk.

RELENTGUI_CORPORA names a folder with emma.txt and bete-humaine.txt. The peers: pip install markovify nltk.
"""

import gc
import importlib
import os
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from ratios import Ratio, peak_bytes, seconds

from relentgui.analyses.voices import voice
from relentgui.files.reading import read_file
from relentgui.maths.generation import Walk
from relentgui.model.project import Project
from relentgui.model.texts import Text

_FRAME = 1 / 60


def _read(path: Path, alphabet: str = "letters") -> Text:
    text = read_file(path, Text, {"alphabet": alphabet})
    assert isinstance(text, Text)
    return text


def _scanning(novel: Path, folder: Path) -> Iterator[Ratio]:
    paths = [folder / "3.txt", folder / "30.txt"]
    for path in paths:
        path.write_bytes(novel.read_bytes() * int(path.stem))
    small, large = (seconds(lambda path=path: _read(path).block_entropies(10)) for path in paths)  # type: ignore[misc]
    text = _read(paths[1])
    keys = np.random.default_rng(1).integers(2**63, size=text.length, dtype=np.uint64)
    sort, counting = seconds(lambda: np.sort(keys)), seconds(lambda: text.block_entropies(10))
    yield Ratio(
        "File to H_1..H_10, 30 × Emma, over one sort", large / sort, most=3, detail=f"{large:.2f} s, {sort:.2f} s"
    )
    yield Ratio("The same without reading the file", counting / sort, detail=f"{counting:.2f} s")
    peak = peak_bytes(lambda: _read(paths[1]).block_entropies(10))
    yield Ratio("Bytes a symbol at peak", peak / text.length, most=16)
    yield Ratio("Cost of ten times the text", large / small, most=13)


def _by_counter(symbols: Sequence[str]) -> None:
    for length in range(1, 11):
        Counter(symbols[place : place + length] for place in range(len(symbols) - length + 1))


def _counting(text: Text, least: float) -> Ratio:
    spelt = text.spell(text.codes)
    symbols = tuple(spelt.split()) if text.separator else spelt
    ours, peer = seconds(lambda: text.block_entropies(10), 9), seconds(lambda: _by_counter(symbols), 2)
    title = f"Counts of 1- to 10-grams of Emma’s {text.alphabet}, times Counter"
    return Ratio(title, peer / ours, least=least, detail=f"{1000 * ours:.0f} ms, {peer:.2f} s")


def _generating(first: Text, second: Text) -> Iterator[Ratio]:
    """Counting the texts is left out on all sides. Our reweighting and spelling are in."""
    speaker, length = voice([first, second], 3), 1_000_000
    ours = length / seconds(
        lambda: "".join(speaker.spelling[Walk(speaker.law(0.8, 0.5, False), np.random.default_rng(1)).draw(length)])
    )
    letters = list(first.spell(first.codes))
    try:
        markovify, lm = importlib.import_module("markovify"), importlib.import_module("nltk.lm")
    except ImportError:
        yield Ratio("Millions of symbols generated a second (no peers installed)", ours / 1e6)
        return
    chain = markovify.Chain([letters], 3)

    def plain() -> None:
        written = 0
        while written < length // 5:
            written += sum(1 for _ in zip(range(length // 5 - written), chain.gen(), strict=False))

    model = lm.MLE(4)
    model.fit([[tuple(letters[place : place + 4]) for place in range(len(letters) - 3)]], letters)
    for name, least, rate in (
        ("markovify", 1.5, length // 5 / seconds(plain)),
        ("nltk.lm", 30, 5000 / seconds(lambda: model.generate(5000, text_seed=letters[:3], random_seed=1))),
    ):
        detail = f"{ours:,.0f} and {rate:,.0f} a second"
        yield Ratio(f"Generation, heated and mixed at order 3, times {name}", ours / rate, least=least, detail=detail)


def _settle(application: Any, window: Any) -> float:
    """Run the window until its work is done, and give its longest pause in seconds."""
    longest, last = 0.0, time.perf_counter()
    while window.workspace.jobs.active:
        application.processEvents()
        time.sleep(0.001)
        longest, last = max(longest, time.perf_counter() - last), time.perf_counter()
    return longest


def _in_the_window(first: Text, second: Text, folder: Path) -> Iterator[Ratio]:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ["RELENTGUI_HOME"] = str(folder)
    from PySide6.QtWidgets import QApplication

    from relentgui.gui.window import Window

    application, window = QApplication([]), Window()
    gc.disable()
    window.show()
    project = Project().adding(second).adding(first).storing("d2", {"generate.second": ["d1"]})
    window.document.reset(project.viewing(pane="generate"))
    _settle(application, window)
    pane: Any = window.pane("generate")
    times = []
    for position in range(40, 140):
        before, start = pane.text.document().characterCount(), time.perf_counter()
        pane.form.editors["beta"].slider.setValue(position)
        application.processEvents()
        times.append(time.perf_counter() - start)
        assert pane.text.document().characterCount() > before
    yield Ratio("Frames from the β slider to new text painted (median)", float(np.median(times)) / _FRAME, most=1)

    window.document.reset(Project().adding(first).viewing(pane="test"))
    start = time.perf_counter()
    _settle(application, window)
    yield Ratio("Seconds until Emma’s order and entropy rate are settled", time.perf_counter() - start)

    # Shuffled words, because a text that only repeats has few different grams.
    words, rng = np.array(first.spell(first.codes).split(), dtype=object), np.random.default_rng(1)
    (folder / "100.txt").write_text(" ".join(" ".join(rng.permutation(words)) for _ in range(119)), "utf-8")
    start = time.perf_counter()
    window.opener.open_paths([folder / "100.txt"])
    pause = _settle(application, window)
    detail = f"{time.perf_counter() - start:.0f} s in all"
    yield Ratio("Longest pause in frames, opening and testing 100 MB", pause / _FRAME, most=3, detail=detail)
    window.shut_down()


def measure() -> Iterator[Ratio]:
    if "RELENTGUI_CORPORA" not in os.environ:
        sys.exit("Set RELENTGUI_CORPORA to a folder with emma.txt and bete-humaine.txt.")
    corpora = Path(os.environ["RELENTGUI_CORPORA"])
    emma, zola = _read(corpora / "emma.txt"), _read(corpora / "bete-humaine.txt")
    with tempfile.TemporaryDirectory() as folder:
        yield from _scanning(corpora / "emma.txt", Path(folder))
        yield _counting(emma, 100)
        yield _counting(_read(corpora / "emma.txt", "words"), 40)
        yield from _generating(emma, zola)
        yield from _in_the_window(emma, zola, Path(folder))
