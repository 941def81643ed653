"""If one of these fails on purpose, raise BEHAVIOR and run `make golden`."""

import pytest

from ludosim.rules.presets import presets
from tests.goldens import FOLDER, golden_game, golden_signature


@pytest.mark.parametrize("preset", presets())
def test_the_golden_game_is_played_as_stored(preset):
    assert golden_game(preset) == (FOLDER / f"{preset}.txt").read_text("utf-8")


def test_the_signature_is_as_stored():
    assert golden_signature() == (FOLDER / "signature.txt").read_text("utf-8")
