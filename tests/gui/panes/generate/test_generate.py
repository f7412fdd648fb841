from dataclasses import replace
from importlib.resources import files

import pytest
import regex
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from relentgui.files.examples import examples
from relentgui.gui.panes.welcome import Welcome
from tests.support.exports import save_in

pytestmark = pytest.mark.usefixtures("few_draws")

STORY = files("relentgui.resources") / "examples" / "english-sample.txt"


@pytest.fixture(autouse=True)
def every_script_has_a_font(monkeypatch):
    monkeypatch.setattr("relentgui.gui.panes.generate.fonts.can_draw", lambda character: True)


def paused(user, example=None):
    """The pane at its first symbol, so that no test depends on the clock."""
    user.window.document.navigate(playing="no")
    if example:
        user.window.opener.open_example(replace(examples()[example], view={"pane": "generate"}))
    pane = user.go("generate")
    user.wait()
    return pane


def opened(user, folder, *texts):
    """The last text is selected."""
    paused(user)
    for number, text in enumerate(texts):
        (folder / f"text-{number}.txt").write_text(text, "utf-8")
        user.drop(folder / f"text-{number}.txt")
        user.wait()
    return paused(user)


def adjust(user, pane, **settings):
    for name, value in settings.items():
        editor = (pane.form.editors | pane.display.editors)[name]
        if hasattr(editor, "box"):
            editor.box.setCurrentIndex(editor.box.findText(value, Qt.MatchFlag.MatchStartsWith))
        else:
            user.type_in(editor.line, str(value))
        user.wait()


def partners(user, pane):
    pane.partners.menu().aboutToShow.emit()
    user.wait()
    return {action.text(): action for action in pane.partners.menu().actions() if action.isEnabled()}


def shown(view):
    return view.toPlainText().replace("\n", "")


def more(pane, count):
    pane.writing.advance(count)
    return shown(pane.writing.text)[-count:]


def formats(view):
    """That of each character on show."""
    cursor = QTextCursor(view.document())
    styles = []
    for place, character in enumerate(view.toPlainText()):
        cursor.setPosition(place + 1)
        if character != "\n":
            styles.append(cursor.charFormat())
    return styles


def test_text_streams_and_follows_a_change_of_mixture(user, tmp_path):
    pane = opened(user, tmp_path, "xyz zyx yxz " * 50, "abc cab bca " * 50)
    adjust(user, pane, order=1, speed=500)
    user.click(pane.writing.play)
    user.qtbot.waitUntil(lambda: len(shown(pane.writing.text)) > 20)
    before = shown(pane.writing.text)
    assert set(before) <= set("abc ")
    adjust(user, pane, second="text-0")
    user.qtbot.waitUntil(lambda: "x" in shown(pane.writing.text))
    assert shown(pane.writing.text).startswith(before)


def test_an_example_chosen_in_the_pane_starts_to_write_there(user):
    pane = user.go("generate")
    user.click(pane.findChild(Welcome).cards["Declaration in Latin"])
    user.qtbot.waitUntil(lambda: pane.isVisible() and len(shown(pane.writing.text)) > 3)
    user.qtbot.waitUntil(lambda: "The next symbol, after" in user.reads(pane))


def test_step_pauses_and_writes_one_symbol(user):
    pane = paused(user, "english-sample")
    user.click(pane.writing.play)
    assert pane.writing.play.text() == "Pause"
    user.click(pane.writing.step)
    before = shown(pane.writing.text)
    user.qtbot.wait(150)
    user.click(pane.writing.step)
    assert pane.writing.play.text() == "Play" and shown(pane.writing.text)[:-1] == before


def test_a_seed_gives_one_text_on_screen_and_on_the_command_line(user, values):
    pane = paused(user, "english-sample")
    adjust(user, pane, beta=2, seed=7)
    for count in (1, 600, 99, 1300):
        pane.writing.advance(count)
    first = shown(pane.writing.text)
    assert first == values("generate", STORY, "--beta", 2, "--seed", 7, "--length", 2000)["text"]
    user.click(pane.writing.restart)
    assert not shown(pane.writing.text) and more(pane, 2000) == first
    adjust(user, pane, seed=8)
    assert more(pane, 2000) != first


def test_emma_cools_into_a_repeating_phrase_without_a_restart(entropy_rates, user):
    pane = paused(user, "emma")
    warm = more(pane, 400)
    QTest.keyClick(pane.form.editors["beta"].slider, Qt.Key.Key_End)
    cold = more(pane, 400)
    assert shown(pane.writing.text) == warm + cold and "T = 0.001" in pane.heading.text()
    assert len(set(warm.split())) > 40 and regex.fullmatch(r"(.{2,30})\1+.{0,30}", cold[200:])
    _, after = pane.writing.plots.bars.plot.marks
    assert after.label == "Cooled" and after.y.max() == pytest.approx(1)


def test_dragging_the_point_of_the_entropy_rate_sets_beta(user, entropy_rates):
    pane = paused(user, "english-sample")
    (warm,) = pane.writing.plots.rate.canvas.handles
    user.drag(pane.writing.plots.rate.canvas, "beta", 10, warm.y)
    (cold,) = pane.writing.plots.rate.canvas.handles
    assert float(pane.form.editors["beta"].line.text()) == pytest.approx(10, rel=0.1) and cold.y < warm.y / 2


def test_emma_turns_gradually_french(user):
    pane = paused(user, "emma")
    partners(user, pane)["La Bête humaine"].trigger()
    user.wait()
    shares = []
    for weight in (1, 0.5, 0):
        adjust(user, pane, weight=weight)
        words = more(pane, 6000).split()
        english, french = (
            sum(map(words.count, own.split())) for own in ("the and of to was", "le la les et de elle il")
        )
        shares.append(french / (english + french))
    assert shares[0] < 0.05 and 0.2 < shares[1] < 0.8 and shares[2] > 0.95
    assert [bars.label for bars in pane.writing.plots.bars.plot.marks] == ["Emma", "La Bête humaine", "Mixed"]


def test_each_symbol_is_marked_by_its_source(user, tmp_path):
    pane = opened(user, tmp_path, "xyz " * 50, "abc " * 50)
    adjust(user, pane, order=1, second="text-0", colour="Source", prompt="a")
    pane.writing.advance(300)
    assert {
        c
        for c, style in zip(shown(pane.writing.text), formats(pane.writing.text), strict=True)
        if style.fontUnderline()
    } == set("xyz ")


def test_a_passage_is_marked_as_copied_from_its_first_symbol(user):
    pane = paused(user, "english-sample")
    story = examples()["english-sample"].read()
    adjust(user, pane, order=6, colour="Copied")
    for _ in range(300):
        pane.writing.advance(5)
    written = shown(pane.writing.text)
    source = story.render(story.codes)
    copied = {place + lag for place in range(1481) if written[place : place + 20] in source for lag in range(20)}
    assert 100 < len(copied) < 1400
    assert {place for place, style in enumerate(formats(pane.writing.text)) if style.fontUnderline()} == copied


def test_only_a_symbol_that_could_have_been_another_is_shaded(user, tmp_path):
    pane = opened(user, tmp_path, "abac" * 50)
    adjust(user, pane, order=1, colour="Surprise", prompt="a")
    pane.writing.advance(100)
    shaded = [style.background().style() != Qt.BrushStyle.NoBrush for style in formats(pane.writing.text)]
    assert shaded == [symbol != "a" for symbol in shown(pane.writing.text)]


def test_shading_never_parts_a_vowel_sign_from_its_letter(user, tmp_path):
    pane = opened(user, tmp_path, "कि की कु के प्रति प्रेम पुत्री किसी " * 20)
    adjust(user, pane, order=1, colour="Surprise", prompt="")
    for _ in range(200):
        pane.writing.advance(1)
    styles = formats(pane.writing.text)
    assert len({style.background().color().alpha() for style in styles}) > 2
    for syllable in regex.finditer(r"\X", shown(pane.writing.text)):
        assert all(style == styles[syllable.start()] for style in styles[syllable.start() : syllable.end()])


def test_arabic_runs_from_the_right(user, tmp_path):
    pane = opened(user, tmp_path, "كتب الولد درسه ثم لعب في البيت " * 20)
    pane.writing.advance(20)
    cursor = QTextCursor(pane.writing.text.document())
    places = []
    for place in (0, 20):
        cursor.setPosition(place)
        places.append(pane.writing.text.cursorRect(cursor).x())
    assert places[0] > places[1] > pane.writing.text.width() / 2


def test_a_trap_prints_stars_and_the_text_goes_on(user, tmp_path):
    pane = opened(user, tmp_path, "abx" * 50, "aby" * 50)
    adjust(user, pane, order=1, second="text-0", mixture="Multiplicative")
    pane.writing.advance(9)
    assert shown(pane.writing.text) == "ab***" * 3


@pytest.mark.parametrize(
    ("settings", "explanation", "goes_on"),
    [
        ({"prompt": "cca"}, "“cca” never occurs", True),
        ({"order": 9}, "too short for order 9", False),
        ({"second": "text-0"}, "no symbol in common", False),
        ({"beta": 0}, "too small", False),
    ],
)
def test_what_cannot_be_written_is_explained(user, tmp_path, settings, explanation, goes_on):
    pane = opened(user, tmp_path, "xyzxyz", "abcabc")
    adjust(user, pane, **settings)
    assert explanation in user.reads(pane) and pane.writing.step.isEnabled() == goes_on


def test_samples_side_by_side_follow_a_change_without_a_restart(user):
    pane = paused(user, "emma")
    adjust(user, pane, side_by_side="Orders")
    assert [heading.text() for heading, _ in pane.writing.gallery.samples] == [f"Order {order}" for order in range(5)]
    before = [shown(view) for _, view in pane.writing.gallery.samples]
    adjust(user, pane, beta=1000)
    pane.writing.advance(50)
    after = [shown(view) for _, view in pane.writing.gallery.samples]
    assert len(set(before)) == 5 and [text[:-50] for text in after] == before and after[0][-50:] == " " * 50
    adjust(user, pane, side_by_side="No")
    assert pane.writing.text.isVisible() and not any(view.isVisible() for _, view in pane.writing.gallery.samples)


def test_the_text_is_copied_saved_and_tested(user, tmp_path):
    pane = paused(user, "english-sample")
    adjust(user, pane, order=1)
    written = more(pane, 4000)
    user.click(pane.writing.copy)
    user.click(pane.writing.save)
    save_in(user, tmp_path / "saved")
    assert QApplication.clipboard().text() == (tmp_path / "saved.txt").read_text("utf-8") == written
    user.click(pane.writing.use)
    user.wait()
    assert user.project.dataset.render(user.project.dataset.codes) == written
    assert "Markov chain of order 1 " in user.reads()


@pytest.mark.parametrize("source", ["the cat sat on the mat " * 20, "acgtaggct" * 20], ids=["prose", "no blanks"])
def test_the_screen_keeps_only_the_end_in_full_lines(user, tmp_path, source):
    pane = opened(user, tmp_path, source)
    for _ in range(300):
        pane.writing.advance(100)
    assert 5000 < len(shown(pane.writing.text)) < 20_000 and pane.player.generated_texts[""].text.endswith(
        shown(pane.writing.text)
    )
    block = pane.writing.text.document().firstBlock()
    widths = []
    while block.isValid():
        pane.writing.text.document().documentLayout().blockBoundingRect(block)
        widths += [block.layout().lineAt(line).naturalTextWidth() for line in range(block.layout().lineCount())]
        block = block.next()
    assert min(widths[:-1]) > 0.9 * max(widths)


def test_nothing_is_written_while_another_pane_is_on_show(user):
    pane = paused(user, "english-sample")
    adjust(user, pane, speed=2000)
    user.click(pane.writing.play)
    user.go("data")
    before = pane.player.generated_texts[""].drawn
    user.qtbot.wait(150)
    assert pane.player.generated_texts[""].drawn == before


def serve_emma_from(address, monkeypatch):
    """The menu already holds the frozen example, so it is changed in place."""
    monkeypatch.setitem(vars(examples()["emma"]), "full_text_address", f"{address}/158/pg158.txt")


def test_the_novel_is_fetched_only_when_asked_and_serves_higher_orders(user, serve, monkeypatch):
    address, asked = serve({"/158/pg158.txt": (200, {"Content-Type": "text/plain"}, STORY.read_bytes())})
    serve_emma_from(address, monkeypatch)
    pane = paused(user, "emma")
    adjust(user, pane, order=6)
    assert "Order 6 needs the text itself" in user.reads(pane) and not asked
    user.click(pane.offer.fetch)
    user.wait()
    assert (user.project.dataset.name, user.project.dataset.alphabet) == ("Emma, in full", "latin29")
    adjust(user, pane, order=6)
    assert asked == ["/158/pg158.txt"] and len(more(pane, 50)) == 50 and not pane.offer.fetch.isVisible()


def test_a_fetch_that_fails_says_so_and_leaves_the_example(user, serve, monkeypatch):
    serve_emma_from(serve({"/158/pg158.txt": (503, {}, b"")})[0], monkeypatch)
    pane = paused(user, "emma")
    user.click(pane.offer.fetch)
    user.wait()
    assert "answered 503" in user.reads() and user.project.dataset.name == "Emma"
