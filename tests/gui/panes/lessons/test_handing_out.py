import pytest
from PySide6.QtWidgets import QInputDialog
from scipy.stats import entropy

from relentgui.cli.main import main
from relentgui.files.lessons import read_lesson
from relentgui.files.project_file import save_project
from relentgui.model.project.lesson_students import for_student
from tests.support.exports import pdf_pages, save_in, squeezed
from tests.support.paths import ROOT

PATH = ROOT / "tests/data/lessons/homework.toml"


def pages(path):
    return list(filter(None, map(squeezed, pdf_pages(path.read_bytes()))))


def test_the_key_answers_each_students_worksheet(user, tmp_path):
    user.window.lessons.open(PATH)
    user.wait()
    for command, name in (("Export a worksheet", "sheet.pdf"), ("Export the worksheet", "key.pdf")):
        user.choose("Lessons", command)
        dialog = next(dialog for dialog in user.window.findChildren(QInputDialog) if dialog.isVisible())
        if name == "sheet.pdf":
            dialog.setTextValue("Cy\nBo")
        dialog.accept()
        save_in(user, tmp_path / name)
    sheets = pages(tmp_path / "sheet.pdf")
    keys = pages(tmp_path / "key.pdf")
    for student, sheet, key in zip(("Cy", "Bo"), sheets, keys, strict=True):
        counts = for_student(read_lesson(PATH), student).data["coin"].counts
        right = f"{entropy(counts, base=2):.4g}"
        assert f"Student:{student}" in sheet
        assert f"<i>heads{counts[0]:.0f}" in sheet
        assert right not in sheet
        assert f"Answer:{right}bits" in key
        assert "Answer:(b)<b>No</b>" in key


def test_a_lesson_written_in_the_window_is_handed_out_from_it_and_from_its_project(user, tmp_path):
    user.type_counts("heads 3, tails 9")
    user.analyse("compare")
    user.choose("Lessons", "Add this screen")
    user.choose("Lessons", "Export as a web page")
    save_in(user, tmp_path / "window.html")
    page = (tmp_path / "window.html").read_text("utf-8")
    assert "0.1308 nats" in page
    save_project(user.project, tmp_path / "course.relent")
    assert main(["lesson", str(tmp_path / "course.relent"), "--handout", str(tmp_path / "command.html")]) == 0
    assert "0.1308 nats" in (tmp_path / "command.html").read_text("utf-8")


def test_slides_ask_before_they_tell(qapp, tmp_path):
    assert main(["lesson", str(PATH), "--slides", str(tmp_path / "slides.pdf")]) == 0
    _, asked, told, *others = pages(tmp_path / "slides.pdf")
    assert "benegative?" in asked
    assert "0.2322" not in asked
    assert "0.2322bits" in told
    assert len(others) == 3


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["course:1"], "Name a file to write"),
        (["course:99", "--handout", "a.html"], "The course runs from"),
        (["course:1", "--slides", "a.html"], "--slides writes a .pdf"),
        (["course:1", "--worksheet", "a.pdf", "--key", "a.pdf"], "a name of its own"),
    ],
)
def test_a_faulty_command_is_refused(capsys, monkeypatch, tmp_path, words, cause):
    monkeypatch.chdir(tmp_path)
    assert main(["lesson", *words]) == 2
    assert cause in capsys.readouterr().err
