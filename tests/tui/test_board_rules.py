"""Jumps, globes, locks, pity, sums and bottoms, as a player sees and plays them."""

import pytest

from ludosim.tui.drawing.dice import draw_faces
from ludosim.tui.screens import notices
from tests.tui.games import load_dice, sitting_at
from tests.tui.glance import Glance
from tests.tui.user import headless, playing


@headless
async def test_both_landings_of_a_jump_are_marked_and_a_click_on_either_plays_it():
    async with playing(sitting_at("ludo-danish:dice=2", "3,0,0,22/0,0,0,0", (2, 3))) as user:
        assert (user.place(25), user.place(31), user.place(44)) == ("4»", "(4)", "»51")
        assert "4 22 → 25 » 31" in user.text_of("#pieces")
        await user.click_place(25)
        await user.click_place(12)
        assert user.match.state.position[0] == (12, 0, 0, 31)


@headless
async def test_the_sum_is_selected_by_tab_or_a_click_and_uses_both_dice(store):
    async with playing(sitting_at("parcheesi:must_enter=false", "0,0,0,10/0,0,0,0", (1, 4))) as user:
        assert user.story.endswith("Play the sum of 5 with piece 1, 2 or 3. Tab: other die.")
        await user.press("tab", "y")
        assert user.story.endswith("cannot play the 1: only a 5 enters. Tab selects the sum of 5.")
        await user.click_text("sum 5")
        assert store.load_game().using == 5
        await user.press("y")
        assert (user.match.state.position[0], user.sitting.tray.used) == ((1, 0, 0, 10), (0, 1))


@headless
async def test_doubles_give_four_dice_to_play_in_any_order():
    async with playing(sitting_at("parcheesi", "2,10,20,30/0,0,0,0", (2, 2))) as user:
        assert user.text_of("#dice") == "2 2 ▸ 5 5"
        await user.press("tab", "1")
        await user.click("#dice", (4, 6))
        await user.press("2")
        assert user.text_of("#dice") == "X 2 ▸ 5 X"
        assert user.match.state.position[0] == (4, 15, 20, 30)


def test_a_hint_never_selects_a_used_die():
    sitting = sitting_at("parcheesi", "2,10,20,30/0,0,0,0", (2, 2))
    two = next(move for move in sitting.match.options.moves if move.using == 2)
    sitting.play(two)
    sitting.select_die_of(two)
    assert (sitting.tray.used, sitting.die) == ((0,), 1)


def test_a_globe_warns_that_its_piece_sends_the_mover_back():
    sitting = sitting_at("ludo-danish", "6,0,0,0/0,0,0,35", (3,))
    seen = Glance(sitting)
    assert (seen.place(9), seen.place(22), seen.place(14)) == ("■!", "⊕", "↓⌂")
    assert "1 6 → 9 ! yard" in seen.pieces
    sitting.play(sitting.moves()[0])
    assert notices.headline(sitting).endswith("a protected piece sends it back to the yard.")


def test_a_capture_is_marked_on_the_landing_that_makes_it():
    seen = Glance(sitting_at("ludo:jumps=5-12:safe_squares=4", "2,0,0,0/0,0,31,38", (3,)))
    assert (seen.place(5), seen.place(12)) == ("■»", "■×")


def test_a_jump_that_only_others_have_and_one_on_the_spot_have_their_own_signs():
    seen = Glance(sitting_at("ludo:jumps=5-12,7-7", "0,0,0,0/0,0,0,0"))
    assert [seen.place(place) for place in (5, 7, 31, 18)] == ["»12", "↻", "›", "·"]


@pytest.mark.parametrize(
    ("position", "signs"),
    [
        ("0,0,0,0/0,0,0,0", ["»12", "·", "·"]),
        ("0,0,0,0x1/0,0,0,0", ["»12", "»54", "·"]),
        ("0,0,0,0/0,0,0,0x1", ["»12", "·", "›"]),
    ],
)
def test_a_jump_into_the_stretch_is_shown_only_for_a_player_who_is_not_locked(position, signs):
    seen = Glance(sitting_at("ludo:jumps=5-12,50-54:capture_to_finish=true", position))
    assert [seen.place(place) for place in (5, 50, 24)] == signs


@pytest.mark.parametrize(("place", "shown"), [(8, "●═●"), (9, "●●")])
def test_a_pair_is_drawn_as_a_blockade_only_where_it_is_one(place, shown):
    assert Glance(sitting_at("parchis:blockades_on=safe_squares", f"0,0,{place},{place}/0,0,0,0")).place(place) == shown


def test_a_player_sees_who_is_locked_and_that_a_piece_goes_round():
    sitting = sitting_at("ludo-quick", "0,0,0,50/0,0,0,3x1")
    assert notices.prompt(sitting).plain.endswith("You are locked out of your stretch until you capture.")
    seen = Glance(sitting_at("ludo-quick", "0,0,0,50/0,0,0,3x1", (3,)))
    assert (seen.standings[1], seen.standings[3]) == ("● Red locked 0/1", "■ Yellow 0/1")
    assert (seen.place(53), seen.place(2)) == ("⊘", "[4]")
    assert "4 50 → 2 round" in seen.pieces


@pytest.mark.parametrize(
    ("rules", "position", "reason"),
    [
        ("ludo-quick:locked_piece=waits", "50,2,0,0/0,0,0,0", "the stretch is locked until a capture"),
        ("ludo:overtaking=no_one", "2,20,0,0/0,0,0,29", "it cannot overtake the piece on 3"),
        ("ludo-indian:protected_landing=forbidden", "6,20,0,0/0,0,0,35", "a protected piece is on 9"),
    ],
)
def test_a_refusal_gives_the_rule(rules, position, reason):
    sitting = sitting_at(rules, position, (3,))
    assert notices.refusal(sitting, sitting.verdict(0)).plain.endswith(f"cannot play the 3: {reason}.")


def test_a_die_given_out_of_pity_is_announced_and_is_not_counted_as_rolled():
    sitting = sitting_at("ludo:pity_rolls=1", "0,0,0,0/0,0,0,0", (3,))
    load_dice(sitting, (2,))
    sitting.roll()
    assert notices.prompt(sitting).plain == "Red, roll: press Space. An entry will be given out of pity."
    sitting.roll()
    assert notices.prompt(sitting).plain.startswith("The 6 is given out of pity. Play the 6")
    assert sitting.faces[0] == [0, 0, 1, 0, 0, 0]


@pytest.mark.parametrize(
    ("rules", "dice", "headline"),
    [
        ("ludo-british:three_sixes=undo", (6,), "Red has a third six: the whole turn is undone."),
        ("parcheesi", (1, 1), "Red has third doubles: the most advanced piece goes back to the yard."),
    ],
)
def test_a_penalty_is_a_headline(rules, dice, headline):
    sitting = sitting_at(rules, "0,0,0,10/0,0,0,0")
    while not notices.headline(sitting):
        if sitting.match.state.must_roll:
            load_dice(sitting, dice)
            sitting.roll()
        else:
            sitting.play(sitting.match.options.moves[-1])
    assert notices.headline(sitting) == headline


def test_faces_are_compared_with_each_players_own_dice():
    sitting = sitting_at("ludo", kinds="hh", handicap={"die_weights": [0, 1, 1, 1, 1, 6]})
    lines = draw_faces(sitting.match.table, sitting.setup.players, [[0, 2, 2, 2, 2, 12], [2] * 6], 56).plain
    assert [" ".join(line.split()) for line in lines.splitlines()[2::2]] == [
        "expected 0.0 2.0 2.0 2.0 2.0 12",
        "expected 2.0 2.0 2.0 2.0 2.0 2.0",
    ]


@headless
async def test_a_lone_pieces_sum_is_selected_and_a_single_die_says_why_not():
    async with playing(sitting_at("ludo:dice=2:lone_piece=sums", "0,0,0,27/0,0,0,4", (3, 2))) as user:
        assert "Play the sum of 5 with piece 4." in user.story
        await user.press("tab", "4")
        assert "a lone piece plays both dice as one move of 5. Tab selects the sum of 5." in user.story
        await user.press("tab", "tab", "4")
        assert user.match.state.position[0] == (0, 0, 0, 32)
