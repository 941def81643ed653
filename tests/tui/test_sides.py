"""Teams, places, points and handicaps."""

import pytest

from ludosim.errors import InputError
from ludosim.players.roster import Roster
from ludosim.rules.ruleset import Rules
from ludosim.tui.screens import notices
from ludosim.tui.state.opening import Wishes, prepare
from ludosim.tui.state.players import fault_in_players, fault_in_resigning
from ludosim.tui.state.preferences import Preferences
from tests.tui.games import load_dice, setup_of, sitting_at
from tests.tui.glance import Glance
from tests.tui.user import headless, playing

RED_ALMOST_HOME = "57,57,57,56/0,0,0,5/0,0,0,9/0,0,0,20"


def with_red_finished(rules, kinds=None):
    sitting = sitting_at(rules, RED_ALMOST_HOME, (1,), kinds)
    sitting.play(sitting.moves()[0])
    return sitting


def test_the_standings_have_the_teams_their_points_and_the_rounds_left():
    assert Glance(sitting_at("ludo-points:teams=true", "57,1,1,1/1,1,1,5/1,1,1,9/1,1,1,20")).standings == [
        "36 rds left pts home",
        "A ● Red 120 1/4",
        "A ■ Yellow 120 0/4",
        "B ▲ Green 23 0/4",
        "B ◆ Blue 23 0/4",
    ]


def test_the_end_of_a_game_for_points_names_the_winner_and_every_place():
    sitting = sitting_at("ludo-points:rounds=1", "1,1,1,20/1,1,1,1", (2,))
    assert Glance(sitting).standings[0] == "last round pts home"
    sitting.play(sitting.moves()[0])
    load_dice(sitting, (3,))
    sitting.roll()
    sitting.play(sitting.moves()[0])
    assert Glance(sitting).mover == ["Game Over", "won by Red"]
    assert Glance(sitting).standings[1::2] == ["● Red 1st 21 0/4", "■ Yellow 2nd 3 0/4"]


@headless
async def test_a_human_who_has_finished_can_skip_to_the_end(endless_pauses, monkeypatch):
    monkeypatch.setattr("ludosim.tui.screens.game._SLICE_SECONDS", 60)
    sitting = sitting_at("ludo:places=all", "57,57,57,56/57,57,57,50/57,57,57,45/57,57,57,40", (1,), "hccc")
    async with playing(sitting, pace="slow") as user:
        await user.press("4")
        assert user.story.endswith("Red has finished, in 1st place.")
        assert "● Red 1st" in user.text_of("#players")
        await user.click_text("Skip to the End")
        assert all(place in user.text_of("#players") for place in ("1st", "2nd", "3rd", "4th"))


def test_a_turn_taken_for_a_finished_partner_is_named_so():
    sitting = with_red_finished("ludo:teams=true:finished_partner=helps")
    while not sitting.match.state.turn.helping:
        load_dice(sitting, (1,))
        sitting.roll()
        sitting.end_turn()
    assert notices.prompt(sitting).plain.startswith("Yellow takes the turn of Red, who has finished. Yellow, roll")
    assert Glance(sitting).mover == ["■ Yellow", "on Red's turn"]
    assert Glance(sitting).standings[1] == "A ● Red done 4/4"
    sitting.roll()
    assert "Yellow takes the turn of Red, who has finished." in [entry.text for entry in sitting.log]


def test_a_player_with_a_place_cannot_resign():
    assert [player.label for player in with_red_finished("ludo:places=all").may_resign] == ["Green", "Yellow", "Blue"]


def test_partners_resign_together_and_two_teams_stay():
    sitting = sitting_at("ludo:arms=6:teams=true", kinds="hccccc")
    players, sides = sitting.setup.players, sitting.sides
    assert fault_in_resigning(sides, [players[1]]).startswith("Partners resign together. Pick both Green and ")
    assert fault_in_resigning(sides, [*sides[1], *sides[2]]).startswith("At least two teams must stay")
    assert fault_in_resigning(sides, sides[1]) is None
    sitting.resign(sides[1])
    assert sitting.sides == [sides[0], sides[2]]


def test_three_players_make_no_teams(store):
    assert fault_in_players(setup_of("ludo", "hcc").players, teams=True).startswith("Teams need 4, 6 or 8 players")
    store.keep_preferences(Preferences(setup_of("ludo:teams=true", "hccc")))
    with pytest.raises(InputError, match=r"needs 4, 6 or 8 players.* The rules are ludo:teams=true, as last time"):
        prepare(store, Wishes(players=3), Roster(), resume=False)


@pytest.mark.parametrize(("remembered", "arms", "count"), [("hc", 4, 4), ("hcc", 6, 4), ("hccc", 7, 6)])
def test_remembered_players_are_made_up_to_teams(remembered, arms, count):
    assert len(setup_of("ludo", remembered).fitted(Rules(arms=arms, teams=True), ()).players) == count


def test_a_handicap_is_remembered_with_its_rules_and_goes_with_them(store):
    def table_for(**wishes):
        preferences = prepare(store, Wishes(**wishes), Roster(), resume=False).preferences
        store.keep_preferences(preferences)
        return preferences.setup.table()

    given = table_for(rules=Rules("ludo-indian"), handicap={"pieces_out": 2, "entry_rolls": [1, 6]})
    assert [own.pieces_out for own in given.own_rules] == [2, 0, 0, 0]
    assert table_for() == given
    assert table_for(rules=Rules("ludo")).handicap == ()
