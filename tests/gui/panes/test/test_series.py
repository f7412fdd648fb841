from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton


def press_button(user, text):
    user.click(next(b for b in user.window.findChildren(QPushButton) if b.text().startswith(text) and b.isVisible()))
    user.wait()


def test_the_lynx_cycle_shows_with_no_option_touched_and_the_order_slides(user):
    user.open_example("lynx")
    assert "cycle of about 9.75 years" in user.reads()
    slider = user.go("test").form.editors["order"].slider
    for _ in range(2):
        QTest.keyClick(slider, Qt.Key.Key_Right)
    user.wait()
    assert user.window.workspace.results.get(user.go("test").shown_request()).report.values["order"] == 2
    press_button(user, "Add the simulated path")
    assert user.project.dataset.name == "Lynx, simulated" and "Next value" in user.reads()


def test_symbols_go_on_to_the_order_test(user):
    user.open_example("lake-huron")
    user.analyse("symbols")
    press_button(user, "Add the symbols")
    user.analyse("markov-order")
    assert user.project.dataset.symbols == ("low", "middle", "high") and "Markov chain of order" in user.reads()


def test_typed_autocovariances_are_checked_as_they_are_typed(user):
    user.open_example("lynx")
    editors = user.go("test").form.editors
    QTest.keyClick(editors["source"].box, Qt.Key.Key_Down)
    user.type_in(editors["autocovariances"].text, "1, 0.9, 0.2")
    user.wait()
    assert "not positive definite" in user.reads()


def test_two_signals_are_turned_apart(user):
    user.open_example("lynx")
    slider = user.analyse("ica").form.editors["angle"].slider
    assert "Turn them" in user.reads()
    slider.setValue(70)
    user.wait()
    assert "the sine and the sawtooth are apart" in user.reads()


def test_the_lattice_moves_and_stops_when_it_is_not_on_show(user):
    user.open_example("lynx")
    pane = user.go("test")
    workspace = user.window.workspace
    seen = set()
    user.choose("Calculators", "Ising lattice")
    request = pane.shown_request()

    def has_moved():
        if result := workspace.results.get(request):
            seen.add(result.report.values["magnetisation"])
        return len(seen) > 2

    user.qtbot.waitUntil(has_moved, timeout=30_000)
    assert request.key in workspace.jobs.active
    user.go("data")
    assert request.key not in workspace.jobs.active
