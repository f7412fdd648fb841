import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_every_package_goes_into_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]["packages"]
    found = {".".join(path.parent.relative_to(ROOT).parts) for path in ROOT.glob("relentgui/**/*.py")}
    assert set(listed) == found | {"relentgui.resources", "relentgui.manual"}
