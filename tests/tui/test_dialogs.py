import re
from dataclasses import replace

from ludosim.rules.ruleset import Rules
from ludosim.tui.state.players import Player
from ludosim.tui.state.preferences import Manner, Preferences
from tests.tui.games import load_dice, played, sitting_at
from tests.tui.user import headless, playing, starting

FOUR_OUT = "0,0,0,5/0,0,0,5/0,0,0,5/0,0,0,5"


@headless
async def test_the_roll_off_is_shown_and_the_game_waits_for_it(store):
    store.keep_preferences(Preferences(manner=Manner(pace="instant")))
    async with starting(rules=Rules("parchis"), seed=3) as user:
        assert "Roll-off: Red 4, Green 2, Yellow 5, Blue 3." in user.screen
        assert "Yellow goes first." in user.screen
        await user.pilot.pause(0.1)
        assert user.match.state.rolls == 0
        await user.press("enter")
        await user.wait_for(lambda: user.match.state.rolls > 0)


@headless
async def test_settings_start_a_game_under_the_new_rules_and_are_remembered(store):
    async with starting(seed=1) as user:
        await user.press("s", "down", "enter", "down", "enter")
        for menu, label in {
            "#enter_on_one": "Yes",
            "#doubles": "Give a second turn",
            "#finish": "Fill Home Stretch",
            "#first_die": "The lower",
            "#center_shows_mover": "Plain",
            "#pace": "Fast",
        }.items():
            await user.choose(menu, label)
        await user.click_text("Apply")
        rules = Rules("ludo:dice=2:entry_rolls=1,6:extra_roll_on=first_doubles:finish=home_stretch")
        assert user.match.table.rules == rules

    remembered = store.load_preferences()
    assert (remembered.setup.rules, remembered.manner) == (rules, Manner("lower", False, "fast"))


@headless
async def test_new_rules_wait_for_the_next_game_unless_the_player_agrees():
    sitting = sitting_at("ludo", FOUR_OUT, (3,))
    async with playing(sitting) as user:
        await user.press("s")
        await user.choose("#preset", "ludo-28")
        assert "Fill Home Stretch" in user.screen
        await user.click_text("Apply")
        await user.click_text("Keep Playing")
        assert user.sitting is sitting
        await user.press("n")
        await user.click_text("Start New Game")
        assert user.match.table.rules == Rules("ludo-28")


@headless
async def test_settings_list_the_custom_rules_and_refuse_what_cannot_be_played():
    async with starting(rules=Rules("ludo:home_stretch=2"), handicap={"pieces_out": 1}, seed=1) as user:
        await user.press("s")
        assert user.text_of("#custom Static") == (
            "Changed from ludo: A home stretch of 2 squares. 1 piece out at the start, for Red only."
        )
        await user.choose("#finish", "Fill Home Stretch")
        await user.click_text("Apply")
        assert user.refusal.startswith("home_stretch: 2 has room for 2")


@headless
async def test_a_wrong_combination_of_players_says_how_to_mend_it():
    async with starting(players=2, seed=1) as user:
        await user.press("p")
        await user.choose("#seat-1 #kind", "Absent")
        await user.click("#accept")
        assert user.refusal == "A game needs at least two players. Set another seat to Human or Computer."
        assert user.app.screen.query_one("#seat-1 Input").disabled
        await user.choose("#seat-2 #kind", "Computer")
        await user.click("#seat-2 Input")
        await user.press("enter")
        assert user.refusal == "At least one player must be human. Set a seat to Human."
        await user.choose("#seat-4 #kind", "Human")
        await user.click("#seat-4 Input")
        await user.press(*"Green", "enter")
        assert user.refusal == "Two players are called Green. Give one of them another name."


@headless
async def test_changed_players_sit_down_and_are_remembered(store):
    async with playing(sitting_at("ludo", kinds="hccc"), own={"[b]mine": {"capture": 1}}) as user:
        await user.press("p", "tab", *"Ana")
        await user.choose("#seat-2 #strategy", "[b]mine")
        await user.choose("#seat-3 #kind", "Absent")
        await user.click_text("Apply")
        assert (
            user.text_of("#players")
            == "player progress home ● Ana 0 0 0 0 0/4 ▲ Green 0 0 0 0 0/4 □ Yellow absent ◆ Blue 0 0 0 0 0/4"
        )
        assert user.sitting.roster.own["[b]mine"] == {"capture": 1}

    assert store.load_preferences().setup.players == (Player(1, "Ana", True), Player(2, strategy="[b]mine"), Player(4))


@headless
async def test_names_stay_text_on_every_screen():
    sitting = sitting_at("ludo", FOUR_OUT)
    names = ["=1+1 <b>$x$ [red]", "[/]", "山田太郎" * 20, "\x1b[2J"]
    players = tuple(replace(player, name=name) for player, name in zip(sitting.setup.players, names, strict=True))
    sitting.setup = replace(sitting.setup, players=players)
    sitting.roll()
    async with playing(sitting, size=(120, 40)) as user:
        assert re.fullmatch(r".*\[/\] .*山田太郎\w*… .*\\x1b\[2J .*", user.text_of("#players"))
        for key in "plfr":
            await user.press(key)
            box = user.app.screen.query_one("#dialog").region
            assert any(names[0] in line for line in user.lines[box.y : box.bottom]), user.dialog
            assert "\x1b" not in user.screen
            await user.press("escape")


@headless
async def test_resigning_is_not_available_with_two_playing():
    async with playing(sitting_at("ludo", kinds="hc")) as user:
        await user.press("r")
        assert "Resign is not available with two playing." in user.story


@headless
async def test_resigning_must_leave_two_players_and_a_human():
    async with playing(sitting_at("ludo", kinds="hccc")) as user:
        await user.press("r", "up", "up", "enter")
        assert user.refusal.startswith("Nobody is picked.")
        await user.press("down", "down", "space", "up", "up", "enter")
        assert user.refusal.startswith("At least one human must stay")
        await user.press("up", "space", "up", "space", "down", "down", "enter")
        assert user.refusal.startswith("At least two players must stay")
        assert len(user.match.state.playing) == 4


@headless
async def test_resigned_players_leave_the_board_and_return_for_the_next_game():
    async with playing(sitting_at("ludo", "0,0,0,5/0,0,0,5/57,57,57,56/0,0,0,5", (3,))) as user:
        await user.press("r")
        await user.click_text("Red, human")
        await user.click_text("Green, human")
        await user.click("#accept")
        assert user.match.state.position[:2] == ((), ())
        assert user.text_of("#players").startswith("player progress home ○ Red resigned △ Green resigned")
        load_dice(user.sitting, (1,))
        await user.press("space", "4")
        assert user.text_of("#mover") == "Game Over won by Yellow"
        assert "■ Yellow 1st 4/4" in " ".join(user.screen.split())
        await user.press("n")
        assert (user.match.state.playing, user.match.state.rolls) == ([0, 1, 2, 3], 0)


@headless
async def test_a_game_without_a_winner_ends_as_unfinished():
    async with playing(sitting_at("ludo:max_rolls=1", FOUR_OUT, (3,))) as user:
        await user.press("4")
        assert "No winner after 1 roll" in user.screen
        await user.press("space", "r")
        assert "The game is over" in user.story


@headless
async def test_the_log_the_faces_and_the_help_can_be_read():
    sitting = sitting_at("ludo:dice=2:jumps=20-30:own_start_safe=true", "0,0,0,5/0,0,0,0", (3, 3))
    async with playing(sitting) as user:
        await user.click_text("Faces")
        assert "● Red 0 0 2 0 0 0 0.3" in " ".join(user.screen.split())
        await user.press("enter", "l")
        assert user.text_of("#page Static") == "● Red rolls 3 and 3."
        await user.press("escape", "question_mark")
        assert "a jump to 12" in user.screen
        assert "↑ ↓ scroll · Enter closes" in user.lines[-1]
        assert "ludo:dice=2:jumps=20-30:own_start_safe=true Two dice" in user.text_of("#page Static")


@headless
async def test_a_small_window_says_so_and_recovers():
    async with playing(played("parchis", "hhhc", 3), size=(60, 20)) as user:
        assert "The window is too small: 60×20." in user.screen
        await user.pilot.resize_terminal(80, 24)
        await user.wait_for(lambda: user.app.game.query_one("BoardView").size == (57, 19))
        assert "Quit" in user.screen
        await user.pilot.resize_terminal(120, 40)
        await user.wait_for(lambda: user.app.game.query_one("BoardView").size == (76, 38))
        assert "fair" in user.screen
