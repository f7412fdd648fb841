import pytest


@pytest.fixture(autouse=True)
def no_entropy_rates(monkeypatch, request):
    """Every change of a setting would wait for their curve, so only a test that asks for it has one."""
    if "entropy_rates" not in request.fixturenames:
        monkeypatch.setattr("relentgui.gui.panes.generate.player.Player.rates", lambda player: None)


@pytest.fixture
def entropy_rates():
    """Let the pane plot the entropy rate."""
