"""Push and pull come out the right way round, whichever way the table is written."""

import pytest

FLOWS = {"a": (0, 90, 80), "b": (10, 0, 50), "c": (20, 40, 0)}
"""From each place to a, b and c. People leave a."""


def write(path, rows, columns, *, transposed):
    cells = [(j, k, count) for j, row in FLOWS.items() for k, count in zip(FLOWS, row, strict=True)]
    lines = sorted(f"{k},{j},{count}" if transposed else f"{j},{k},{count}" for j, k, count in cells)
    path.write_text("\n".join([f"{rows},{columns},count", *lines]))
    return path


@pytest.mark.parametrize("analysis", ["square-table", "gravity"])
@pytest.mark.parametrize(
    ("rows", "columns", "transposed"),
    [
        ("Current residence in", "Column", True),
        ("State of destination", "State", True),
        ("Residence", "Residence 1 year ago", True),
        ("Region", "origin_region", True),
        ("to", "from", True),
        ("from", "to", False),
        ("Photo", "Original", False),
    ],
)
def test_the_names_of_the_variables_give_the_direction(values, command, tmp_path, analysis, rows, columns, transposed):
    plain = values(analysis, write(tmp_path / "plain.csv", "x", "y", transposed=False))
    path = write(tmp_path / "named.csv", rows, columns, transposed=transposed)
    result = values(analysis, path)
    assert result["push"][0] > result["pull"][0]
    assert result["push"] + result["pull"] == pytest.approx(plain["push"] + plain["pull"], rel=1e-6)
    printed = " ".join(command("run", analysis, path)[1].split())
    assert f"are taken as {'destinations' if transposed else 'origins'}" in printed
