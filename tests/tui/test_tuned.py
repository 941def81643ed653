"""`tuned` at the terminal's table."""

import json
from dataclasses import replace

import pytest

from ludosim.engine.lessons import file_of
from ludosim.players.roster import Lesson, Roster
from ludosim.rules.ruleset import Rules
from ludosim.tui.play import play
from ludosim.tui.screens.play_app import PlayApp
from ludosim.tui.state.opening import Wishes
from tests.tui.user import headless, starting

FOUND = {"capture": 100.0, "progress": 1.5}


@pytest.fixture(autouse=True)
def searches(tmp_path, monkeypatch):
    """A stand-in for the search, since these tests run before the kernel is compiled."""
    tables = []

    def learn(coach, lessons):
        for lesson in lessons:
            tables.append(lesson.table)
            coach._found[file_of(lesson)] = json.dumps(FOUND).encode()

    monkeypatch.setenv("LUDOSIM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr("ludosim.coach.coach.Coach._learn", learn)
    return tables


def test_the_first_games_is_found_before_the_screen_opens_unless_it_is_pinned(searches, monkeypatch):
    seated = []
    monkeypatch.setattr(PlayApp, "run", lambda app: seated.append(app.game.sitting.roster.own))
    wishes = Wishes(Rules("ludo-28"), players=2, strategy="tuned")
    play(wishes)
    play(wishes, Roster(pinned={Lesson("tuned", searches[0]).name: {"enter": 1}}))
    assert seated == [{"tuned": FOUND}, {"tuned": {"enter": 1}}] and [each.seats for each in searches] == [(1, 3)]


@headless
async def test_a_later_games_is_found_behind_a_dialog(searches):
    async with starting(rules=Rules("ludo-28:first_player=first_seat"), seed=1) as user:
        setup = user.app.preferences.setup
        players = tuple(replace(player, strategy="tuned") for player in setup.players)
        user.app.preferences = replace(user.app.preferences, setup=replace(setup, players=players))
        await user.press("n")
        await user.wait_for(lambda: "tuned" in user.sitting.roster.own)
        assert user.sitting.roster.own == {"tuned": FOUND} and user.dialog is None and len(searches) == 1
