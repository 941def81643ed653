"""Hints, the computers' levels, the look back at a game's end, and the chances in a replay."""

import re

from ludosim.game.notation import write_state
from ludosim.rules.ruleset import Rules
from ludosim.tui.play import play
from ludosim.tui.screens.play_app import PlayApp
from ludosim.tui.screens.viewer import ReplayApp
from ludosim.tui.state.opening import Wishes
from ludosim.tui.state.sitting import Trail
from ludosim.tui.state.timeline import Timeline
from tests.tables import job_for
from tests.tui.games import load_dice, sitting_at
from tests.tui.user import headless, playing, using

RULES = "ludo-indian:pieces=2"


def a_win_in_reach():
    """The 3 takes the piece on 54 home, which wins."""
    sitting = sitting_at(f"{RULES}:pieces_to_win=1", "10,54/0,56")
    sitting.trail = Trail(write_state(sitting.match.state))
    load_dice(sitting, (3,))
    sitting.roll()
    return sitting


@headless
async def test_the_game_goes_on_while_the_expert_learns():
    async with playing(a_win_in_reach()) as user:
        await user.press("h")
        assert "The expert is learning these rules" in user.story
        await user.press("1")
        assert user.match.state.position[0] == (13, 54)


@headless
async def test_a_hint_shows_each_moves_chance_and_the_end_the_costliest_move(tutor, compiled):
    async with playing(a_win_in_reach()) as user:
        await user.press("h")
        await user.wait_for(lambda: "Hint: play the 3 with piece 2, from 54 to the center" in user.story)
        worse, best = map(float, re.findall(r"([\d.]+)%", user.text_of("#pieces")))
        assert worse < best == 100
        await user.press("1")
        load_dice(user.sitting, (1,))
        await user.wait_for(lambda: user.app.game._awaits_human)
        await user.press("space", "2")
        await user.wait_for(lambda: user.dialog == "Luck and Mistakes")
        told = user.text_of("#page Static")
        assert "Roll 1: the 3 from 10 to 13 left" in told and "from 54 to the center, with 100%" in told
        assert "Yellow The dice gave you" in told


def test_a_level_is_expert_with_mistakes_and_plays_on_from_its_save(store, monkeypatch):
    seated = []

    def one_step(app):
        sitting = app.game.sitting
        seated.append(sitting.roster.player("easy", sitting.match.table))
        sitting.roll()
        store.keep_game(sitting)

    monkeypatch.setattr(PlayApp, "run", one_step)
    play(Wishes(Rules(RULES), players=2, strategy="easy", seed=2))
    monkeypatch.setattr(
        PlayApp, "run", lambda app: seated.append(app.game.sitting.roster.player("easy", app.game.tutor.table))
    )
    play(Wishes(), resume=True)
    assert seated[0] == seated[1] and seated[0].mistakes and "network" in seated[0].identity()


@headless
async def test_a_replay_shows_the_chances(tutor, compiled):
    job = job_for(RULES, ["mixed", "fast"])
    async with using(ReplayApp(Timeline(job.match(0), job.players), ["Red", "Yellow"], "A game")) as user:
        await user.wait_for(lambda: "wins" in user.text_of("#players"))
        await user.wait_for(lambda: user.app.viewer.timeline.match.state.over)
        await user.press("end")
        assert sorted(re.findall(r"\d+%", user.text_of("#players"))) == ["0%", "100%"]
