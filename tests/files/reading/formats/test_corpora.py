"""Documents in their formats, and the corpora that they make."""

import io
import zipfile

import docx
import pytest
from matplotlib.figure import Figure

from relentgui.errors import Refusal
from relentgui.files.project_file import load_project, save_project
from relentgui.files.reading import read_file
from relentgui.model.data.case_edits import apply_step
from relentgui.model.data.corpus import Corpus, Document
from relentgui.model.data.corpus_edits import with_metadata
from relentgui.model.data.replaying import replayed
from relentgui.model.data.steps import EditCell
from relentgui.model.project.project import Project

PROSE = "The tide came in and the boats rose, and then the tide went out again at dusk."


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def written(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def pdf(text):
    figure = Figure()
    figure.text(0.1, 0.5, text)
    packed = io.BytesIO()
    figure.savefig(packed, format="pdf")
    return packed.getvalue()


def word(text):
    document = docx.Document()
    document.add_paragraph(text)
    packed = io.BytesIO()
    document.save(packed)
    return packed.getvalue()


def epub(text):
    package = '<package><item id="a" href="a.xhtml"/><itemref idref="a"/></package>'
    container = '<container><rootfile full-path="b/p.opf"/></container>'
    return zipped({"META-INF/container.xml": container, "b/p.opf": package, "b/a.xhtml": f"<html><p>{text}</p></html>"})


def tei(text):
    return f"<TEI><teiHeader>Header</teiHeader><text><l>{text}<note>A note</note></l></text></TEI>"


def page(text):
    return f"<!DOCTYPE html><html><head><style>p {{ color: black }}</style></head><body><p>{text}</p></body></html>"


def test_words_keep_their_apostrophes_and_their_places():
    document = Document("", "‘Don’t,’ she said; don't-2 ΛΟΓΟΣ")
    words = document.words
    assert [words.vocabulary[code] for code in words.codes] == ["don't", "she", "said", "don't", "λογος"]
    assert [document.text[a:b] for a, b in document.word_spans()] == ["Don’t", "she", "said", "don't", "ΛΟΓΟΣ"]


@pytest.mark.parametrize(("suffix", "make"), {"pdf": pdf, "docx": word, "epub": epub, "xml": tei, "html": page}.items())
def test_a_format_is_read_as_its_text(tmp_path, suffix, make):
    written(tmp_path, {f"a.{suffix}": make("The tide came in.")})
    assert read_file(tmp_path / f"a.{suffix}", Corpus).documents[0].text.strip() == "The tide came in."


def test_an_entity_is_not_read_from_a_file(tmp_path):
    declaration = f'<?xml version="1.0"?><!DOCTYPE TEI [<!ENTITY x SYSTEM "{(tmp_path / "b.txt").as_uri()}">]>'
    written(tmp_path, {"b.txt": "private", "a.xml": declaration + tei("one &x; two")})
    assert read_file(tmp_path / "a.xml", Corpus).documents[0].text == "one two"


@pytest.mark.parametrize(
    ("name", "content", "total", "kinds"),
    [
        ("a.fastq", "@r\nACGT\n+\n@FF#\n@s\nAACC\n+\n+III\n", 8, 4),
        ("a.gb", "LOCUS  X  12 bp\nDEFINITION  None.\nORIGIN\n   1 acgtacgtac gt\n//\n", 12, 4),
    ],
)
def test_bases_are_read_alone(tmp_path, name, content, total, kinds):
    text = read_file(written(tmp_path, {name: content}) / name)
    assert (text.length, len(text.symbols)) == (total, kinds)


def test_a_final_sigma_beside_a_dotted_capital(tmp_path):
    written(tmp_path, {"a.txt": "ΛΟΓΟΣ λογος λογος İstanbul istanbul"})
    assert read_file(tmp_path / "a.txt", choices={"alphabet": "words"}).symbols == ("λογος", "istanbul")


def test_what_cannot_be_read_is_named(tmp_path):
    written(tmp_path, {"a.txt": PROSE, "note.rtf": r"{\rtf1 lamp}", "scan.pdf": pdf(""), "cover.png": b"\0"})
    notices = " ".join(read_file(tmp_path, Corpus).notices)
    assert all(part in notices for part in ("note.rtf", "scan.pdf", "OCR", "cover.png"))
    with pytest.raises(Refusal, match="RTF"):
        read_file(tmp_path / "note.rtf")


@pytest.mark.parametrize(
    ("names", "authors"),
    [
        (["Austen_Emma_1815", "Dickens_Mystery_1870"], ("Austen", "Dickens")),
        (["disputed-49", "hamilton-01", "hamilton-02"], ("", "hamilton", "hamilton")),
        (["austen/pride_and_prejudice", "dickens/bleak_house"], ("austen", "dickens")),
    ],
)
def test_names_in_a_zip_propose_authors(tmp_path, names, authors):
    written(tmp_path, {"a.zip": zipped({f"top/{name}.txt": PROSE for name in names})})
    corpus = read_file(tmp_path / "a.zip")
    assert corpus.authors == authors
    assert corpus.in_question.tolist() == [not author for author in authors]


def test_sheets_give_metadata_or_documents(tmp_path):
    written(tmp_path, {"a.txt": PROSE, "b.txt": PROSE, "list.csv": "file,author\nB.txt,Bo\na.txt,Al\n"})
    assert read_file(tmp_path, Corpus).authors == ("Al", "Bo")
    written(tmp_path, {"s.csv": f'text,Year,Speaker\n"{PROSE}",1901,Al\n"So. {PROSE}",1905,Bo\n'})
    corpus = read_file(tmp_path / "s.csv", Corpus)
    assert (corpus.authors, corpus.documents[0].text) == (("Al", "Bo"), PROSE)


def test_a_split_loses_nothing(tmp_path):
    book = f"Chapter I\nChapter II\n\nChapter I\n{PROSE}\n\nChapter II\n{PROSE}\n"
    corpus = read_file(written(tmp_path, {"a.txt": book}) / "a.txt", choices={"split": "yes"})
    assert corpus.names == ("Chapter I", "Chapter II")
    assert "".join(document.text for document in corpus.documents) == book


def test_an_edited_corpus_is_saved_and_reloaded(tmp_path):
    folder = written(tmp_path / "texts", {"b-1.txt": "Déjà ’" + PROSE, "c-1.txt": PROSE})
    corpus = read_file(folder, Corpus)
    corpus = with_metadata(corpus, apply_step(corpus.metadata, EditCell("Author", 1, "Cy")))
    save_project(Project().adding(corpus), tmp_path / "p.relent")
    stored = load_project(tmp_path / "p.relent").dataset
    assert [each.text for each in stored.documents] == [each.text for each in corpus.documents]
    written(folder, {"a-1.txt": PROSE})
    assert replayed(stored, read_file(folder, Corpus)).dataset.authors == ("a", "b", "Cy")
