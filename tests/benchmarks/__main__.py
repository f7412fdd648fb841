"""Speed and memory beside their peers, as ratios within one run.

    python -m tests.benchmarks [NAME...]

Each module here that defines `measure` is a benchmark. Without names, all of them run.
"""

import subprocess
import sys
from importlib import import_module
from pathlib import Path


def main(names: list[str]) -> int:
    folder = Path(__file__).parent
    known = sorted(path.stem for path in folder.glob("[a-z]*.py") if "\ndef measure(" in path.read_text("utf-8"))
    if unknown := set(names) - set(known):
        sys.exit(f"There is no benchmark called {unknown.pop()}. Choose from: {', '.join(known)}.")
    if len(names) != 1:
        # A process each, so that no benchmark inherits another's memory or its QApplication.
        return max(subprocess.call([sys.executable, "-m", __package__, name]) for name in names or known)
    print(f"\n{names[0]}", flush=True)
    for ratio in import_module(f"{__package__}.{names[0]}").measure():
        print(f"  {ratio}", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
