"""Requests past a stated limit, under a cap of 3 GB: each must be answered or refused soon. The cap needs Linux."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from tests.benchmarks.ratios import Ratio

_CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30))
from relentgui.cli.main import main
sys.exit(main(["run", *sys.argv[1:]]))
"""
_REQUESTS = {
    "20,000 values on each of three axes": "describe ids.csv --layout cases --use-columns a,b,c",
    "The same, in a log-linear model": "loglinear ids.csv --layout cases --use-columns a,b,c",
    "20,000 values on each of two axes": "independence ids.csv --layout cases --use-columns a,b",
    "Markov order 500": "markov-order example:english-sample --max-order 500",
    "Entropy rate to order 500": "entropy-rate example:english-sample --max-order 500",
    "Generating at order 500": "generate example:english-sample --order 500",
    "Autoregression of order 500": "autoregression example:sunspots --order 500",
    "Neyman-Pearson at n = 10^9": "neyman-pearson --null 1,1,1,1,1,1 --alternative 1,1,1,1,1,2 --n 1000000000",
    "Sanov at n = 10^9": "sanov --model 1,1,1,1,1,1 --at-least 4 --n 1000000000",
    "The types of n = 10^9": "scene-sampling example:three-colours --n 1000000000",
    "Goodness of fit at n = 10^9": "goodness-of-fit --counts 999999990,7,3 --model 99999999,0.5,0.5",
    "Fisher's exact test at n = 10^9": "independence --counts 500000000,3 --counts 499999990,7",
}


def measure() -> Iterator[Ratio]:
    if sys.platform != "linux":
        return
    with tempfile.TemporaryDirectory() as folder:
        rows = "".join(f"a{row},b{row},c{row}\n" for row in range(20_000))
        Path(folder, "ids.csv").write_text(f"a,b,c\n{rows}")
        usual = min(_run("independence example:hair-eye", folder)[0] for _ in range(3))
        for title, request in _REQUESTS.items():
            taken, outcome = _run(request, folder)
            yield Ratio(f"{title}, over a small test", taken / usual, most=10, detail=f"{outcome} in {taken:.1f} s")


def _run(request: str, folder: str) -> tuple[float, str]:
    start = time.perf_counter()
    command = [sys.executable, "-c", _CAPPED, *request.split()]
    ended = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=120)
    if ended.returncode not in (0, 2) or "--help" in ended.stderr:
        sys.exit(f"relentgui run {request}\n{ended.stderr}")
    return time.perf_counter() - start, "refused" if ended.returncode else "answered"
