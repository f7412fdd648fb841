"""Reads exported files as a browser and a PDF viewer do."""

import base64
import shutil
import subprocess
import unicodedata
from html.parser import HTMLParser

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from relentgui.files.reading import interpret
from relentgui.model.data.datasets import Source

AWKWARD = ("<5", "<script>", "R&D", "$x$", "50%", "=1+1")
SCRIPTS = ("Ελληνικά", "العربية", "हिन्दी", "中文")
NO_DEVANAGARI = "No font was found for the Devanagari script, so those characters are drawn as boxes."


def use_only_fonts(monkeypatch, *families):
    """Hide this computer's fonts from exported figures, apart from the base font and these families."""
    monkeypatch.setattr("relentgui.files.export.lettering.installed_families", lambda: list(families))


class Page(HTMLParser):
    """`pictures` holds the text and the content of each."""

    def __init__(self, content):
        super().__init__()
        self.tags = []
        self.texts = []
        self.pictures = []
        self.addresses = []
        self.feed(content if isinstance(content, str) else content.decode())

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.tags.append(tag)
        self.addresses += [attributes[name] for name in ("src", "href") if name in attributes]
        if tag == "img":
            self.pictures.append((attributes["alt"], base64.b64decode(attributes["src"].partition(",")[2])))

    def handle_data(self, text):
        self.texts.append(text)


def squeezed(text):
    """Without blanks, which a line break or a gap may have replaced, and with look-alikes made one."""
    return "".join(unicodedata.normalize("NFKC", text).split())


def pdf_pages(content):
    assert content.startswith(b"%PDF") and content.rstrip().endswith(b"%%EOF")
    if not shutil.which("pdftotext"):
        pytest.skip("Reading a PDF needs poppler's pdftotext.")
    ended = subprocess.run(["pdftotext", "-raw", "-enc", "UTF-8", "-", "-"], input=content, capture_output=True)
    assert (ended.returncode, ended.stderr) == (0, b"")
    return [squeezed(page) for page in ended.stdout.decode().split("\f")[:-1]]


def pdf_text(content):
    return "".join(pdf_pages(content))


def save_in(user, path, wait=True):
    """Type a name into the file dialog on show, and press Enter."""
    dialog = next(dialog for dialog in user.window.findChildren(QFileDialog) if dialog.isVisible())
    field = dialog.findChild(QLineEdit, "fileNameEdit")
    field.setText(str(path))
    dialog.accept()
    if not QApplication.activeModalWidget():
        user.activate()
    if wait:
        user.wait()


def study():
    """Sixty cases, six of them with no vote, and a column that no analysis should disclose."""
    rows = [
        f"{'FM'[case % 2]},{['yes', 'no', 'no'][case % 3] if case % 10 else ''},{'NSEW'[case // 15]},secret{case}"
        for case in range(60)
    ]
    content = "\n".join(["sex,vote,region,name", *rows]).encode()
    return interpret(Source((("study.csv", content),))).dataset
