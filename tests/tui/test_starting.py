"""What `play` starts with, and what it leaves behind."""

import subprocess
import sys

import pytest

from ludosim.errors import InputError
from ludosim.players.roster import Roster
from ludosim.rules.ruleset import Rules
from ludosim.tui.play import play
from ludosim.tui.screens.play_app import PlayApp
from ludosim.tui.state.opening import Wishes, prepare
from ludosim.tui.state.players import Player
from ludosim.tui.state.preferences import HouseRules, Manner, Preferences, Setup
from ludosim.tui.state.save_format import write_save
from tests.tui.games import setup_of, sitting_at
from tests.tui.user import headless, playing, starting


def setup_for(store, **wishes):
    return prepare(store, Wishes(**wishes), Roster(), resume=False).preferences.setup


@pytest.fixture
def keys(monkeypatch):
    """Makes `play` run without a terminal, and press the keys in this list."""
    pressed, run = [], PlayApp.run

    async def press(pilot):
        await pilot.press(*pressed)

    monkeypatch.setattr(PlayApp, "run", lambda app: run(app, headless=True, size=(80, 24), auto_pilot=press))
    return pressed


def test_the_default_is_ludo_with_one_human_and_three_computers(store):
    assert setup_for(store) == setup_of("ludo", "hccc")


def test_given_rules_keep_the_remembered_players_and_manner(store):
    setup = Setup(Rules("ludo:dice=2"), (Player(1, strategy="fast"), Player(2, "Ana", human=True)))
    store.keep_preferences(Preferences(setup, Manner(pace="slow")))
    preferences = prepare(store, Wishes(Rules("parchis")), Roster(), resume=False).preferences
    assert preferences == Preferences(Setup(Rules("parchis"), setup.players), Manner(pace="slow"))


@pytest.mark.parametrize(
    ("remembered", "wishes", "seats", "humans"),
    [
        ("hccc", {"rules": Rules(arms=6)}, [1, 2, 3, 4, 5, 6], [1]),
        ("hc", {"rules": Rules(arms=6)}, [1, 4], [1]),
        ("ccch", {"rules": Rules(arms=2)}, [1, 2], [1]),
        ("hhcc", {"players": 2}, [1, 3], [1, 3]),
        ("hc", {"seats": [2, 3, 4]}, [2, 3, 4], [2]),
    ],
)
def test_remembered_players_are_fitted_to_the_board(store, remembered, wishes, seats, humans):
    store.keep_preferences(Preferences(setup_of("ludo", remembered)))
    players = setup_for(store, **wishes).players
    assert [player.seat for player in players] == seats
    assert [player.seat for player in players if player.human] == humans


def test_a_strategy_whose_config_is_gone_gives_way_to_the_default(store):
    store.keep_preferences(prepare(store, Wishes(strategy="mine"), Roster({"mine": {}}), resume=False).preferences)
    assert store.load_preferences().setup.players[1].strategy == "mine"
    assert setup_for(store).players[1].strategy == "mixed"


def test_house_rules_change_only_their_own_settings():
    rules = Rules("parchis:entry_rolls=1:extra_roll_on=six,doubles:pieces=2")
    assert HouseRules(2, False, "none", "center", False).applied_to(rules) == Rules("parchis:dice=2:pieces=2")


@pytest.mark.parametrize("content", [b"", b"\xff\xfe", b"[]", b'{"manner": {"pace": 3}}', b'{"setup": {"rules": 1}}'])
def test_damaged_preferences_give_the_defaults(store, content):
    store.preferences_file.parent.mkdir()
    store.preferences_file.write_bytes(content)
    assert store.load_preferences() == Preferences()


@pytest.mark.parametrize(
    ("wishes", "resume", "message"),
    [
        (Wishes(players=5), False, "players: 5 is more than arms: 4"),
        (Wishes(), True, "game.json: there is no saved game to resume. Run `ludosim play`"),
        (Wishes(seed=1), True, "takes no rules, players, strategy or seed"),
    ],
)
def test_bad_input_is_refused_before_the_game_starts(wishes, resume, message):
    with pytest.raises(InputError, match=message):
        play(wishes, resume=resume)


def test_quitting_says_how_to_resume(store, keys):
    keys += ["space", "q"]
    assert play(Wishes(seed=1)) == "The game is saved. `ludosim play --resume` continues it."
    assert store.load_game().match.state.rolls >= 1


def test_the_command_passes_a_handicap_on_and_the_save_keeps_it(store, keys, cli, monkeypatch):
    monkeypatch.setattr("ludosim.cli.playing.has_terminal", lambda: True)
    keys += ["q"]
    assert cli("play", "ludo-indian:handicap.pieces_out=2", "--players", 2).status == 0
    saved = store.load_game().match
    assert (saved.table.handicap, saved.state.position) == ((("pieces_out", 2),), ((1, 1, 0, 0), (0, 0, 0, 0)))


def test_a_folder_that_cannot_be_written_stops_nothing_and_is_reported(store, keys):
    for file in store.game_file, store.preferences_file:
        file.parent.write_text("a file where the folder should be")
    keys += ["space", "q"]
    assert play(Wishes(seed=1)).startswith(f"The game cannot be saved to {store.game_file}")


@headless
async def test_every_action_is_saved_and_resumed_as_it_was(store):
    async with playing(sitting_at("ludo:dice=2", "0,0,5,10/0,0,0,0", (2, 5))) as user:
        await user.press("tab")
        assert store.load_game().using == 2
        await user.press("3")
        before = user.screen
    async with starting(resume=True) as user:
        assert user.screen == before.replace("○", "·", 1)  # but for the last move's outline


@pytest.mark.parametrize(("keys_pressed", "preset"), [(["enter"], "ludo"), (["left", "enter"], "ludo-indian")])
@headless
async def test_an_unfinished_game_is_replaced_only_on_request(store, keys_pressed, preset):
    saved = sitting_at("ludo", "0,0,0,10/0,0,0,0", (3,))
    store.keep_game(saved)
    async with starting(rules=Rules("ludo-indian"), seed=1) as user:
        assert "You have an unfinished game of ludo" in user.screen
        assert store.game_file.read_text(encoding="utf-8") == write_save(saved)
        await user.press(*keys_pressed)
        assert user.sitting.setup.rules.preset == store.load_game().setup.rules.preset == preset


@headless
async def test_a_save_that_cannot_be_opened_is_kept_aside(store):
    store.game_file.parent.mkdir()
    store.game_file.write_text('{"format": 99}')
    async with starting(seed=1) as user:
        assert "The saved game cannot be opened." in user.screen
    assert store.game_file.with_name("unopened-1.json").read_text() == '{"format": 99}'


def test_the_interface_imports_no_heavy_library():
    code = "import sys, ludosim.tui.play, ludosim.tui.screens.viewer; print(*sys.modules)"
    modules = set(subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.split())
    assert b"textual" in modules
    assert not modules & {b"numba", b"polars", b"matplotlib"}


def test_players_can_be_listed_with_their_strategies(store):
    setup = prepare(store, Wishes(players=3, listed=("Fast", None, None)), Roster(), resume=False).preferences.setup
    assert [player.human or player.strategy for player in setup.players] == ["fast", True, True]
    with pytest.raises(InputError, match="Did you mean fast"):
        prepare(store, Wishes(players=2, listed=("fsat", None)), Roster(), resume=False)
