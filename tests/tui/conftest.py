import gc

import pytest

from ludosim.tui.state.store import Store


@pytest.fixture(autouse=True)
def store(tmp_path, monkeypatch):
    """The user's files, in a folder of the test's own."""
    own = Store(tmp_path / "data" / "game.json", tmp_path / "config" / "preferences.json")
    monkeypatch.setattr(Store, "of_user", lambda: own)
    monkeypatch.delenv("NO_COLOR", raising=False)
    return own


@pytest.fixture(autouse=True)
def quick_pilot(monkeypatch):
    """Textual's pilot sleeps at least 20 ms for each key and click, which adds up over whole games."""
    monkeypatch.setattr("textual._wait.SLEEP_GRANULARITY", 0.001)


@pytest.fixture(autouse=True)
def rare_collections():
    """Drawing makes many short-lived objects, and each full collection walks all that the suite has imported."""
    usual = gc.get_threshold()
    gc.set_threshold(50_000)
    yield
    gc.set_threshold(*usual)


@pytest.fixture
def endless_pauses(monkeypatch):
    """Stops the game's clock, so that only Space ends a pause however slow the test runs."""
    monkeypatch.setattr("ludosim.tui.screens.game.GameScreen._pause", lambda screen: 3_600)


@pytest.fixture(autouse=True)
def no_tutor(request, monkeypatch):
    """Most of these tests run before the kernel is compiled, and need no expert."""
    if "tutor" not in request.fixturenames:
        monkeypatch.setattr("ludosim.tui.state.tutor.Tutor._learn", lambda tutor: None)


@pytest.fixture
def tutor():
    """The expert learns, as it does for a user."""
