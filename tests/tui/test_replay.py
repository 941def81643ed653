import asyncio

import pytest

from ludosim.game.match import Match
from ludosim.game.record import record_of
from ludosim.players.player import play_out
from ludosim.players.weights import scale
from ludosim.rules.ruleset import Rules
from ludosim.rules.table import Table
from ludosim.tui.screens.viewer import ReplayApp, replay
from ludosim.tui.state.timeline import Timeline
from tests.tui.user import User, headless, using

WEIGHTS = [scale({"capture": 1})] * 8
ENDLESS = "ludo:arms=8:arm_length=17:entry_rolls=1,2,3,4,5,6:max_rolls=60000"


def match_of(rules, players=2):
    return Match.begin(Table(Rules(rules), players), seed=5, number=7)


def viewing(rules, players=2):
    names = ["[red]Ana", *"BCDEFGH"][:players]
    return using(ReplayApp(Timeline(match_of(rules, players), WEIGHTS), names, "[b]game 7"))


@pytest.mark.parametrize("rules", ["ludo:dice=2", "parchis-traditional", "parcheesi"])
def test_a_replayed_game_has_the_record_of_the_simulated_one(rules):
    timeline, simulated = Timeline(match_of(rules), WEIGHTS), play_out(match_of(rules), WEIGHTS)
    last = timeline.reach(10**6)
    assert record_of(timeline.match) == record_of(simulated)
    assert timeline.frames[last].state == simulated.state
    assert timeline.turn_of(last) == record_of(simulated).turns
    assert [event for index in range(last + 1) for event in timeline.news(index)] == simulated.events


@headless
async def test_the_viewer_steps_forward_and_back_by_step_and_by_turn():
    async with viewing("parchis") as user:
        await user.wait_for(lambda: user.app.viewer.timeline.match.state.over)
        start = user.screen
        assert "Roll-off: [red]Ana" in start
        assert "[b]game 7 · Turn 0" in start
        await user.press("left", "right")
        assert user.text_of("#controls").startswith("Roll 1 of")
        await user.press("down", "down", "down", "up")
        assert user.story.endswith("Turn 3")
        await user.press("end", "right", "down")
        assert "wins!" in user.story
        await user.press("left")
        assert "wins!" not in user.story
        await user.press("home", "pagedown", "pageup")
        assert user.screen == start


@headless
async def test_autoplay_steps_by_itself_until_a_key_stops_it():
    async with viewing("ludo") as user:
        await user.press("space")
        await user.wait_for(lambda: user.app.viewer.index >= 2)
        assert user.story.endswith("playing")
        await user.press("left")
        assert not user.story.endswith("playing")


@headless
async def test_a_very_long_game_answers_keys_while_it_is_still_being_played():
    app = ReplayApp(Timeline(match_of(ENDLESS, players=8), WEIGHTS), "ABCDEFGH", "game 7")
    async with app.run_test() as pilot, asyncio.timeout(20):
        # The app is never idle, so nothing here may wait until it is.
        user = User(pilot)
        app.simulate_key("right")
        while not user.text_of("#controls").startswith("Roll 1 of"):
            await asyncio.sleep(0.01)
        assert user.text_of("#controls").endswith("+")


def test_replay_opens_the_viewer_at_the_start_of_the_game(monkeypatch):
    opened = []
    monkeypatch.setattr(ReplayApp, "run_to_end", lambda app: opened.append(app.viewer))
    replay(match_of("ludo"), WEIGHTS, ["A", "B"], "game 7")
    assert [(viewer.index, viewer.timeline.match.state.rolls) for viewer in opened] == [(0, 0)]
