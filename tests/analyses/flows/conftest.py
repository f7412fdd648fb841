import pytest


@pytest.fixture
def written(tmp_path):
    """Write some lines as a CSV file, and give its path."""

    def write(name, *lines):
        path = tmp_path / f"{name}.csv"
        path.write_text("\n".join(lines) + "\n")
        return path

    return write
