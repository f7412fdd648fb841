"""Counting and generating, beside numpy's sort, Counter, markovify and nltk.

RELENTGUI_CORPORA names a folder with emma.txt and bete-humaine.txt. The peers are in the `bench` extra.
"""

import importlib
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import cast

import numpy as np
from PySide6.QtWidgets import QApplication

from relentgui.analyses.texts.text_models import ModelRecipe, TextModel, text_model
from relentgui.gui.forms.fields import NumberEditor
from relentgui.maths.texts.cuts import NO_CUTS, Cuts
from relentgui.maths.texts.smoothed_walks import start_walk
from relentgui.model.data.texts import Text
from tests.benchmarks.novels import FRAME, generating, novel, open_window, read, settle
from tests.benchmarks.ratios import Ratio, peak_bytes, seconds


def _scanning(source: Path, folder: Path) -> Iterator[Ratio]:
    paths = [folder / "3.txt", folder / "30.txt"]
    for path in paths:
        path.write_bytes(source.read_bytes() * int(path.stem))
    small, large = (seconds(lambda path=path: read(path).block_entropies(10)) for path in paths)  # type: ignore[misc]
    text = read(paths[1])
    keys = np.random.default_rng(1).integers(2**63, size=text.length, dtype=np.uint64)
    sort = seconds(lambda: np.sort(keys))
    counting = seconds(lambda: text.block_entropies(10))
    yield Ratio(
        "File to H_1..H_10, 30 × Emma, over one sort", large / sort, most=3, detail=f"{large:.2f} s, {sort:.2f} s"
    )
    yield Ratio("The same without reading the file", counting / sort, detail=f"{counting:.2f} s")
    peak = peak_bytes(lambda: read(paths[1]).block_entropies(10))
    yield Ratio("Bytes a symbol at peak", peak / text.length, most=16)
    yield Ratio("Cost of ten times the text", large / small, most=13)


def _by_counter(symbols: Sequence[str]) -> None:
    for length in range(1, 11):
        Counter(symbols[place : place + length] for place in range(len(symbols) - length + 1))


def _counting(text: Text, least: float) -> Ratio:
    spelt = text.render(text.codes)
    symbols = tuple(spelt.split()) if text.separator else spelt
    ours = seconds(lambda: text.block_entropies(10), 9)
    peer = seconds(lambda: _by_counter(symbols), 2)
    title = f"Counts of 1- to 10-grams of Emma’s {text.alphabet}, times Counter"
    return Ratio(title, peer / ours, least=least, detail=f"{1000 * ours:.0f} ms, {peer:.2f} s")


def _symbols_a_second(model: TextModel, length: int, smoothing: float = 0.0, cuts: Cuts = NO_CUTS) -> float:
    def write() -> str:
        law = model.law(0.8, 0.5, smoothing=smoothing, cuts=cuts)
        return model.separator.join(model.spelling[start_walk(law, np.random.default_rng(1)).draw(length)])

    return length / seconds(write)


def _generating(first: Text, second: Text) -> Iterator[Ratio]:
    """Counting the texts is left out on all sides. Our reweighting and spelling are in."""
    length = 1_000_000
    ours = _symbols_a_second(text_model(ModelRecipe((first, second), 3)), length)
    smoothed = _symbols_a_second(text_model(ModelRecipe((first,), 3, backs_off=True)), length, 1.0, Cuts(top_p=0.9))
    letters = list(first.render(first.codes))
    markovify = importlib.import_module("markovify")
    lm = importlib.import_module("nltk.lm")
    chain = markovify.Chain([letters], 3)

    def plain() -> None:
        written = 0
        while written < length // 5:
            written += sum(1 for _ in zip(range(length // 5 - written), chain.gen(), strict=False))

    plain_rate = length // 5 / seconds(plain)
    detail = f"{smoothed:,.0f} and {plain_rate:,.0f} a second"
    yield Ratio("Generation with smoothing and top-p, times markovify", smoothed / plain_rate, least=2, detail=detail)
    model = lm.MLE(4)
    model.fit([[tuple(letters[place : place + 4]) for place in range(len(letters) - 3)]], letters)
    for name, least, rate in (
        ("markovify", 1.5, plain_rate),
        ("nltk.lm", 30, 5000 / seconds(lambda: model.generate(5000, text_seed=letters[:3], random_seed=1))),
    ):
        detail = f"{ours:,.0f} and {rate:,.0f} a second"
        yield Ratio(f"Generation, heated and mixed at order 3, times {name}", ours / rate, least=least, detail=detail)


def _generating_words(words: Text) -> Ratio:
    ours = _symbols_a_second(text_model(ModelRecipe((words,), 1, backs_off=True)), 20_000, 0.1, Cuts(top_p=0.9))
    chain = importlib.import_module("markovify").Chain([words.render(words.codes).split()], 1)

    def plain() -> None:
        written = 0
        while written < 20_000:
            written += len(list(islice(chain.gen(), 20_000 - written)))

    peer = 20_000 / seconds(plain)
    return Ratio(
        "Generation of words with smoothing and top-p, times markovify",
        ours / peer,
        least=2,
        detail=f"{ours:,.0f} and {peer:,.0f} a second",
    )


def _slider(first: Text, second: Text, folder: Path) -> Iterator[Ratio]:
    window = open_window(folder)
    pane = generating(window, first, second)
    for name in ("beta", "weight", "smoothing", "top_p"):
        slider = cast(NumberEditor, pane.form.editors[name]).slider
        # Leaving the raw chain takes one count of the texts, by a worker.
        slider.setValue(slider.maximum() // 10)
        settle(window)
        times = []
        for position in np.linspace(0.2, 0.7, 50) * slider.maximum():
            before = pane.writing.text.toPlainText()
            start = time.perf_counter()
            slider.setValue(round(position))
            QApplication.processEvents()
            times.append(time.perf_counter() - start)
            assert pane.writing.text.toPlainText() != before
        yield Ratio(
            f"Frames from the {name} slider to new text painted (median)", float(np.median(times)) / FRAME, most=1
        )
    window.shut_down()


def measure() -> Iterator[Ratio]:
    emma = read(novel("emma"))
    zola = read(novel("bete-humaine"))
    with tempfile.TemporaryDirectory() as folder:
        yield from _scanning(novel("emma"), Path(folder))
        yield _counting(emma, 100)
        yield _counting(read(novel("emma"), "words"), 40)
        yield from _generating(emma, zola)
        yield _generating_words(read(novel("emma"), "words"))
        yield from _slider(emma, zola, Path(folder))
