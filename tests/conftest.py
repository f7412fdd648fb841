import gc
import itertools
import json
import os
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

os.environ["QT_QPA_PLATFORM"] = "offscreen"
# The suite already runs a process on each processor, where numpy's own threads would only wait on each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# The C library of GNU would give each large array back to the system, and then fault the next one in page by page.
os.environ.setdefault("MALLOC_MMAP_THRESHOLD_", str(2**25))
os.environ.setdefault("MALLOC_TRIM_THRESHOLD_", str(2**28))
if "WINDIR" in os.environ:
    # With no display, Qt on Windows finds no font by itself.
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.join(os.environ["WINDIR"], "Fonts"))

import pytest
from hypothesis import settings

from relentgui.cli.main import main
from relentgui.files.examples import Example
from relentgui.maths.significance.calibration import Sampling

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

_numbers = itertools.count()


def pytest_addoption(parser):
    parser.addoption("--update-snapshots", action="store_true", help="Rewrite the report snapshots that differ.")


def pytest_collection_modifyitems(items):
    """The longest test goes first, in the process that goes on to the contract and uses the same reports."""
    items.sort(key=lambda item: item.path.name != "test_every_view.py")


def pytest_collection_finish():
    """What has been imported lives for ever, so no collection of garbage needs to look through it."""
    gc.freeze()


@pytest.fixture(autouse=True, scope="session")
def _no_real_home(tmp_path_factory):
    """For fixtures that outlive one test."""
    os.environ["RELENTGUI_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture(autouse=True, scope="session")
def _each_example_is_parsed_once():
    """Datasets are compared by identity, so each reader still gets one of its own."""
    parsed = {}
    read = Example.read

    def read_once(example, *progress):
        key = example.title, example.file, example.full_text_address
        if key not in parsed:
            parsed[key] = read(example, *progress)
        return replace(parsed[key])

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Example, "read", read_once)
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Settings and autosaves of a test, and of any app that it starts, stay out of the user's own."""
    folder = tmp_path_factory.getbasetemp() / f"home-{next(_numbers)}"
    monkeypatch.setenv("RELENTGUI_HOME", str(folder))
    return folder


@pytest.fixture
def few_draws(monkeypatch):
    """Simulations stop as soon as they may, for a test that does not depend on the last digits of their p."""
    draws = Sampling.draws
    monkeypatch.setattr(Sampling, "draws", lambda sampling, cost, most=199: draws(sampling, cost, min(most, 199)))
    monkeypatch.setattr("relentgui.maths.significance.shuffling._FREE_COST", 0)


@pytest.fixture
def command(capsys):
    """Run the command line, and give its exit status, output and errors."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def values(command):
    """Run an analysis on the command line, and give its named results."""

    def run(*arguments):
        status, output, errors = command("run", *arguments, "--json")
        assert status == 0, errors
        return json.loads(output)["values"]

    return run


@pytest.fixture
def refusal(command):
    """Run an analysis that must be refused, and give the message."""

    def run(*arguments):
        status, output, errors = command("run", *arguments)
        assert (status, output) == (2, "")
        return errors

    return run


@pytest.fixture
def user(qtbot):
    """A user in front of a fresh window. As in the app, garbage is collected on the GUI thread alone."""
    from tests.support.driver import User

    gc.disable()
    user = User(qtbot)
    yield user
    user.leave()
    gc.collect(1)


@pytest.fixture
def serve():
    """Serve replies, by path as (status, headers, body), on loopback. Gives the address, and the paths asked."""
    servers = []

    def start(replies):
        asked = []

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                asked.append(self.path)
                status, headers, body = replies[self.path]() if callable(replies[self.path]) else replies[self.path]
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *_):
                pass

        servers.append(ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=servers[-1].serve_forever, args=(0.01,), daemon=True).start()
        return f"http://127.0.0.1:{servers[-1].server_port}", asked

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("no_proxy", "127.0.0.1")
        yield start
    for server in servers:
        server.shutdown()
        server.server_close()
