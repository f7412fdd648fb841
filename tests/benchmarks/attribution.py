"""Attribution beside a plain cosine Delta, from files to verdicts.

RELENTGUI_CORPORA names a folder with novels/german, which holds files named Author_Title.txt.
"""

import os
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from relentgui.files.reading import read_file
from relentgui.model.data.corpus import Corpus
from tests.benchmarks.ratios import Ratio, seconds
from tests.studies.harness import run
from tests.support.authors import plain_delta


def _ours(folder: Path) -> object:
    return run("attribute", read_file(folder, Corpus))


def _plain(folder: Path) -> object:
    texts = {path.stem: path.read_text("utf-8") for path in folder.iterdir()}
    question = texts.pop("disputed")
    return plain_delta([(name.partition("_")[0], text) for name, text in texts.items()], [question])


def _written(folder: Path, texts: dict[str, str]) -> Path:
    folder.mkdir()
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, "utf-8")
    return folder


def measure() -> Iterator[Ratio]:
    paths = sorted(Path(os.environ["RELENTGUI_CORPORA"], "novels", "german").glob("*.txt"))
    books = {path.stem: path.read_text("utf-8") for path in paths}
    question = books.pop(paths[0].stem)
    one_each = {name.partition("_")[0]: text[:4000] for name, text in books.items()}
    cases = {
        f"{len(books)} books of 10,000 words": {**books, "disputed": question[:32_000]},
        "20 candidates of 4 KB": {**dict(list(one_each.items())[:20]), "disputed": question[:4000]},
    }
    with tempfile.TemporaryDirectory() as scratch:
        for place, (title, texts) in enumerate(cases.items()):
            folder = _written(Path(scratch, str(place)), texts)
            ours = seconds(partial(_ours, folder))
            plain = seconds(partial(_plain, folder))
            yield Ratio(f"{title}, over a plain Delta", ours / plain, most=3, detail=f"{ours:.2f} s, {plain:.2f} s")
        times = []
        for parts in (1, 10):
            texts = {
                f"{'x' * part}{name}": text[5000 * part : 5000 * (part + 1)]
                for name, text in books.items()
                for part in range(parts)
            }
            folder = _written(Path(scratch, f"parts{parts}"), {**texts, "disputed": question[:5000]})
            times.append(seconds(partial(_ours, folder), repeats=2))
        yield Ratio("Cost of ten times the documents and the candidates", times[1] / times[0], most=15)
