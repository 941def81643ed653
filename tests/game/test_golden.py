"""If one of these fails on purpose, raise BEHAVIOR and run `make golden`."""

import pytest

from tests.goldens import FOLDER, GAMES, golden_game, golden_signature


@pytest.mark.parametrize("name", GAMES)
def test_the_golden_game_is_played_as_stored(name):
    assert golden_game(name) == (FOLDER / f"{name}.txt").read_text("utf-8")


def test_the_signature_is_as_stored():
    assert golden_signature() == (FOLDER / "signature.txt").read_text("utf-8")
