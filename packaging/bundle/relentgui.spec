# PyInstaller's recipe. `python packaging/make_bundle.py` runs it, in its working folder.
import re
import sys
from importlib.resources import files
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs, collect_submodules
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

import relentgui

sys.path.insert(0, SPECPATH)
from notices import notices

# PyInstaller turns a PNG into each system's own kind of icon.
reader = QImageReader(str(files("relentgui.resources") / "icon.svg"))
reader.setScaledSize(QSize(1024, 1024))
icon = str(Path("icon.png").resolve())
assert reader.read().save(icon), reader.errorString()

# Analyses, scenes and panes are found by name, and scipy's parts on first use, so no import statement shows them.
modules = [path.read_text("utf-8") for path in Path(relentgui.__file__).parent.rglob("*.py")]
scipy_parts = {part for text in modules for part in re.findall(r"\bscipy\.(sparse\.(?:csgraph|linalg)|[a-z]+)", text)}
# These import parts of themselves by name, by system, or from compiled code.
whole_packages = ["relentgui", "chardet", "lxml", "msgspec", "pyreadstat", "python_calamine", "truststore"]
# The examples, lessons and report template; the manual; and the libraries' models, templates and versions.
packages_with_data = ["relentgui.resources", "relentgui.manual", "chardet", "docx", "pypdfium2", "pypdfium2_raw"]
found = Analysis(
    [str(Path(relentgui.__file__).with_name("__main__.py"))],
    hiddenimports=[
        *(module for package in whole_packages for module in collect_submodules(package)),
        *(f"scipy.{part}" for part in scipy_parts),
    ],
    datas=[file for package in packages_with_data for file in collect_data_files(package)],
    binaries=collect_dynamic_libs("pypdfium2_raw"),
    # python-docx opens `docx/parts/../templates`, so the folder `parts` must be on the disk.
    module_collection_mode={"docx": "pyz+py"},
    excludes=["pandas", "tkinter", "readline", "PySide6.QtQml", "PySide6.QtQuick"],
    hooksconfig={"matplotlib": {"backends": ["Agg", "PDF", "SVG"]}},
)
written = Path("THIRD-PARTY-NOTICES.txt").resolve()
written.write_text(notices([source for _, source, _ in found.binaries]), "utf-8")
found.datas.append((written.name, str(written), "DATA"))

code = PYZ(found.pure)
# A Windows program either has a console or has none, so the command line is a second program there.
consoles = {"relentgui": False, "relentgui-cli": True} if sys.platform == "win32" else {"relentgui": False}
programs = [
    EXE(code, found.scripts, exclude_binaries=True, name=name, console=console, icon=None if sys.platform == "linux" else icon)
    for name, console in consoles.items()
]
folder = COLLECT(*programs, found.binaries, found.datas, name="relentgui")

if sys.platform == "darwin":
    project_type = "org.relentgui.project"
    BUNDLE(
        folder,
        name="relentgui.app",
        icon=icon,
        bundle_identifier="org.relentgui.relentgui",
        version=relentgui.__version__,
        info_plist={
            "CFBundleDocumentTypes": [
                {"CFBundleTypeName": "relentgui project", "CFBundleTypeRole": "Editor", "LSItemContentTypes": [project_type]}
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": project_type,
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["relent"]},
                }
            ],
        },
    )
