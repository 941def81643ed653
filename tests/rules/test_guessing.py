"""Rules typed from memory, by someone who does not know our names."""

import pytest

from ludosim import InputError
from ludosim.config.load import load_experiment
from ludosim.rules.guessing import likeliest

A_FAMILYS = {
    "need a six to start": "entry_rolls",
    "roll again on six": "extra_roll_on",
    "extra turn on kill": "extra_roll_on",
    "must kill before going home": "capture_to_finish",
    "exact roll to finish": "overshoot",
    "start with one piece out": "pieces_out",
    "missed capture": "must_capture",
}
MODEL_WRITTEN = {
    "how many tokens each": "pieces",
    "three sixes lose your turn": "three_sixes",
    "two pieces make a wall": "blockades",
    "stars are safe": "safe_squares",
    "twenty extra steps for a kill": "capture_bonus",
    "ten steps for reaching home": "home_bonus",
    "bounce back from the end": "overshoot",
    "play with two dice": "dice",
    "three attempts to get out": "entry_tries",
    "you have to hit if you can": "must_capture",
    "play in pairs": "teams",
    "doubles roll again": "extra_roll_on",
    "cannot pass other pieces": "overtaking",
    "first one home wins": "pieces_to_win",
    "highest roll goes first": "first_player",
    "a six moves seven": "six_counts",
    "can skip a turn": "must_move",
    "stop after 30 rounds": "rounds",
    "two tokens on the same square": "square_holds",
    "keep playing for second place": "places",
}
SINGLE_WORDS = {
    "tokens": "pieces",
    "safe zones": "safe_squares",
    "walls": "blockades",
    "home column": "home_stretch",
    "ladders": "jumps",
    "partners": "teams",
}


@pytest.mark.parametrize("phrases, least", [(A_FAMILYS, 1), (SINGLE_WORDS, 1), (MODEL_WRITTEN, 0.8)])
def test_the_right_setting_is_among_three_guesses(phrases, least):
    missed = [phrase for phrase, key in phrases.items() if key not in [each.key for each in likeliest(phrase)]]
    assert 1 - len(missed) / len(phrases) >= least, missed


@pytest.mark.parametrize(
    "text, cure",
    [
        ("rules:\n  extra turn on kill: yes", "`extra_roll_on: capture` (Roll again on a capture)"),
        ("rules:\n  tokens: 3", "Did you mean `pieces: 3` (3 pieces each)"),
        ("rules:\n  xyzzy: 3", "is not a setting. `ludosim rules --settings` lists them all."),
        ("exact roll to finish: yes", "indent it under `rules:`. Did you mean `overshoot: forbidden`"),
        ("game: ludo", "Did you mean rules?"),
        ("rules:\n  overshoot: no", "cannot be no. Write forbidden (An exact roll to finish) or bounce"),
    ],
)
def test_a_mistake_shows_the_line_to_write_and_never_every_setting(config, text, cure):
    with pytest.raises(InputError) as refusal:
        load_experiment(config(text))
    assert cure in str(refusal.value) and "pity_rolls" not in str(refusal.value)


@pytest.mark.parametrize("typed", ["blockades: opponents", "safe squares: 1, 9", "extra_roll_on: doubles"])
def test_the_cure_of_a_doubt_ends_it(config, typed):
    (warning,) = load_experiment(config(f"rules:\n  {typed}")).warnings
    cure = warning.split("`")[1]
    mended = cure if "safe" in typed else f"{typed}\n  {cure}"
    assert load_experiment(config(f"rules:\n  {mended}")).warnings == []


@pytest.mark.parametrize("typed", ["swap_places", "colorful dice", "zombie pieces"])
def test_one_word_in_common_beside_a_strange_one_is_offered_nothing(typed):
    assert likeliest(typed) == []
