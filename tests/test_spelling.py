import pytest

from ludosim import InputError, Rules
from ludosim.rules.presets import presets
from ludosim.rules.settings import SETTINGS
from ludosim.spelling import suggest

NAMES = (*SETTINGS, *presets())


@pytest.mark.parametrize(
    "words, meant",
    [
        ("maedn|MÄDN|Mensch, ärgere Dich nicht!|german|ludo-germn", "ludo-german"),
        ("spanish|parchiss", "parchis"),
        ("peices", "pieces"),
        ("safesquares", "safe_squares"),
        ("blockade", "blockades"),
        ("stretch_home", "home_stretch"),
        ("bonus", "capture_bonus or home_bonus"),
    ],
)
def test_peoples_words_and_slips_lead_to_the_name(words, meant):
    assert {suggest(word, NAMES) for word in words.split("|")} == {f"Did you mean {meant}?"}


@pytest.mark.parametrize("typed", ["ludo-nigerian", "ludo-indonesian", "ludo-irish", "ludo-swedish", "cards", ""])
def test_what_is_not_close_gets_no_guess(typed):
    assert suggest(typed, NAMES).startswith("Use one of: arms, ")


def test_a_word_is_offered_only_where_its_name_is_valid():
    assert suggest("title", ["arms", "seats"]) == "Use one of: arms, seats."
    assert suggest("title", ["arms", "name"]) == "Did you mean name?"


@pytest.mark.parametrize("game, answer", [("Pachisi", "That is another game"), ("trouble", "The nearest is ludo-28")])
def test_another_game_is_called_so(game, answer):
    with pytest.raises(InputError, match=answer):
        Rules(game)
