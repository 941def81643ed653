"""One turn on the game screen."""

import time

import pytest

from tests.tui.games import load_dice, sitting_at
from tests.tui.user import headless, playing


@headless
async def test_legal_moves_are_marked_and_an_illegal_one_says_why():
    async with playing(sitting_at("ludo", "0,10,13,55/0,0,0,0", (3,))) as user:
        assert (user.place(13), user.place(16), user.place(55)) == ("●3", "[3]", "●")
        await user.press("y")
        assert "The piece in the yard cannot play the 3: only a 6 enters." in user.story
        await user.click_place(10)
        assert "The piece on 10 cannot play the 3: its own piece is on 13." in user.story
        await user.press("4")
        assert "3 is too far: the center is 2 away." in user.story
        await user.click_place(16)
        assert user.match.state.position[0] == (0, 10, 16, 55)


@headless
async def test_the_arrows_point_at_the_move_that_enter_plays():
    async with playing(sitting_at("ludo", "5,0,20,30/0,0,0,0", (2,))) as user:
        await user.press("down")
        assert "▸3 20 → 22" in user.text_of("#pieces")
        await user.press("up", "up", "enter")
        assert user.match.state.position[0] == (5, 0, 20, 32)


@headless
async def test_a_used_die_shows_an_x_and_cannot_be_selected():
    async with playing(sitting_at("ludo:dice=2", "0,0,0,10/0,0,0,0", (2, 5))) as user:
        await user.press("tab")
        await user.click_text("10 → 12")
        assert user.text_of("#dice") == "X ● ● ▸ ● ● ●"
        await user.click_die(0)
        assert "That die is used." in user.story


@pytest.mark.parametrize(("first", "dice", "face"), [("higher", (2, 5), 5), ("lower", (5, 2), 2), ("top", (2, 5), 2)])
@headless
async def test_a_setting_says_which_die_is_selected_first(first, dice, face):
    sitting = sitting_at("ludo:dice=2", "0,0,0,10/0,0,0,0")
    load_dice(sitting, dice)
    async with playing(sitting, first_die=first) as user:
        await user.press("space")
        assert f"Play the {face} with piece 4." in user.story


@headless
async def test_no_moves_is_shown_after_the_roll_and_then_the_turn_moves_on(endless_pauses):
    sitting = sitting_at("ludo", "0,0,0,0/0,0,0,0")
    load_dice(sitting, (3,))
    async with playing(sitting) as user:
        await user.press("1")
        assert "Roll first" in user.story
        await user.press("space")
        assert user.story.endswith("No Moves! Red cannot play the 3.")
        assert user.text_of("#mover") == "● Red Red, human"
        await user.press("space")
        assert user.text_of("#mover") == "■ Yellow Yellow, human"


@headless
async def test_no_moves_stays_long_enough_to_read_and_then_goes_by_itself():
    async with playing(sitting_at("ludo:dice=2", "0,0,0,52/0,0,0,0", (4, 3)), pace="instant") as user:
        began = time.monotonic()
        await user.press("4")
        await user.wait_for(lambda: user.story.endswith("Yellow, roll: press Space."))
        assert time.monotonic() - began > 1


@headless
async def test_no_moves_is_shown_after_one_of_two_dice(endless_pauses):
    async with playing(sitting_at("ludo:dice=2", "0,0,0,52/0,0,0,0", (4, 3))) as user:
        await user.press("4")
        assert user.story.endswith("No Moves! Red cannot play the 3.")
        await user.press("space")
        assert user.story.endswith("Yellow, roll: press Space.")


@headless
async def test_end_turn_gives_up_the_roll_where_the_rules_allow_it():
    async with playing(sitting_at("ludo", "0,0,0,10/0,0,0,0", (3,))) as user:
        await user.click_text("End Turn")
        assert (user.match.state.turn.player, user.match.state.position[0]) == (1, (0, 0, 0, 10))


@headless
async def test_a_duty_is_announced_and_can_be_neither_passed_nor_ignored():
    async with playing(sitting_at("parchis", "0,10,10,20/0,0,0,0", (6,))) as user:
        assert "Duty: a 6 must open the blockade." in user.story
        assert "End Turn" not in user.screen
        await user.press("4")
        assert "cannot play the 6: a 6 must open the blockade." in user.story
        await user.press("e")
        assert "You cannot end the turn: a 6 must open the blockade." in user.story


@headless
async def test_a_capture_is_marked_and_its_bonus_is_announced():
    async with playing(sitting_at("parchis", "0,0,0,34/0,0,0,3", (3,))) as user:
        assert user.place(37) == "■×"
        await user.press("e")
        assert "these rules make you move when you can" in user.story
        await user.click_place(37)
        assert "Bonus! Red moves a piece 20 squares." in user.story
        await user.click_die(0)
        assert "Play the bonus of 20 first." in user.story
        await user.press("4")
        assert user.match.state.position == ((0, 0, 0, 57), (0, 0, 0, 0))


@headless
async def test_a_click_on_the_center_plays_the_move_that_ends_there_and_the_count_rises():
    async with playing(sitting_at("ludo:dice=2", "57,57,55,10/0,0,0,0", (2, 1))) as user:
        assert user.place(57) == "●2«"
        await user.press("y")
        assert "Your yard is empty." in user.story
        await user.click_place(57)
        assert user.place(57) == "●3"


@headless
async def test_a_click_on_a_crowded_square_lists_who_stands_there():
    async with playing(sitting_at("ludo-indian", "0,0,0,0/1,1,1,0/40,40,0,0/27,0,0,0")) as user:
        assert user.place(14) == "▲■+"
        await user.click_place(14)
        assert "Pieces on that square: 3 of Green, 2 of Yellow and 1 of Blue." in user.story


@headless
async def test_keys_move_nothing_for_a_computer(endless_pauses):
    sitting = sitting_at("ludo", "0,0,0,10/0,0,0,0", (3,), kinds="ch")
    async with playing(sitting) as user:
        await user.press("4", "e")
        assert user.match.state.turn.dice == (3,)
        assert user.text_of("#mover") == "● Red Red, computer, mixed"
        await user.press("space")
        assert user.match.state.position[0] == (0, 0, 0, 13)
