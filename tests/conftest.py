import gc
import json
import os

os.environ["QT_QPA_PLATFORM"] = "offscreen"

import pytest
from hypothesis import settings

from relentgui.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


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
    from tests.driver import User

    gc.disable()
    user = User(qtbot)
    yield user
    user.leave()
    gc.collect(1)
