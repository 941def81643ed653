"""What can be worked out on paper about the dice, places, teams and handicaps."""

from dataclasses import replace
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

import ludosim
from ludosim import Game
from ludosim.engine import layout
from ludosim.engine.opening import Opening
from ludosim.engine.play import play_games
from ludosim.game.notation import read_state
from tests.summaries import row, run
from tests.tables import job_for

MIXED_TABLE = ["mixed", "random", "fast", "aggressive"]


def test_a_lone_piece_advances_295_in_72_squares_a_turn_when_three_sixes_undo():
    total = Fraction(0)
    for faces in product(range(1, 7), repeat=3):
        game = Game("ludo:pieces=1:extra_roll_on=six:three_sixes=undo", position="1/0")
        for face in faces:
            if game.player == 1:
                game.roll(face)
                game.legal_moves() and game.play(game.legal_moves()[0])
        total += Fraction(game.points[0], 6**3)
    assert total == Fraction(295, 72)


def test_the_kernels_faces_follow_the_weights():
    weights, games = [3, 0, 1, 10, 2, 4], 100_000
    for face, weight in enumerate(weights, 1):  # a game of one roll, which only this face wins
        job = job_for({"pieces": 1, "max_rolls": 1, "die_weights": weights}, 2)
        job = replace(job, opening=Opening(read_state(job.table, f"{57 - face}/0")))
        share, expected = np.mean(play_games(job, range(games)).table[layout.WINNER] == 0), weight / sum(weights)
        assert abs(share - expected) <= 4 * np.sqrt(expected * (1 - expected) / games)


def test_with_4_pity_rolls_no_one_waits_more_than_five_turns_to_enter():
    assert play_games(job_for("ludo:pity_rolls=4"), range(5000)).table[layout.WAITS : layout.PLACES].max() == 5


@pytest.mark.parametrize("preset", ["parchis", "ludo-quick"])
def test_playing_on_for_places_leaves_each_first_winner_as_it_was(preset):
    plain, ranked = (
        play_games(job_for(f"{preset}:places={places}", MIXED_TABLE, rotate=True), range(3000), watched=True).table
        for places in (1, "all")
    )
    ended = ranked[layout.WINNER] != layout.UNFINISHED  # a locked player can be left with nobody to capture
    assert ended.mean() > 0.9
    for same in layout.WINNER, layout.LEAD_CHANGES, layout.COMEBACK, layout.MARGIN:
        assert (plain[same] == ranked[same])[ended].all()
    assert (plain[layout.ROLLS] == ranked[layout.ROLLS] - ranked[layout.LATER_ROLLS]).all()


@pytest.mark.parametrize("rules, sides", [("ludo-points:rounds=2", 4), ("ludo-28:arms=6:teams=true:places=2", 3)])
def test_the_places_of_a_game_are_a_permutation(rules, sides):
    games = ludosim.run({"rules": rules, "games": 2000, "keep_games": True, "measures": "basic"}).games().collect()
    places = games.select(f"place_{side + 1}" for side in range(sides)).to_numpy()
    assert (np.sort(places) == np.arange(1, sides + 1)).all()
    assert (places.argmin(axis=1) + 1 == games["winner"].to_numpy()).all()


def test_a_roll_off_for_the_first_place_is_fair():
    # Nobody can enter, so all four are tied on no points.
    with pytest.warns(UserWarning, match="no piece can enter"):
        rows = run(rules="ludo:rounds=1:die_weights=1,1,1,1,1,0", games=40_000)
    assert row(rows, "tie_share")["value"] == 1
    for order in "1234":
        assert row(rows, "place_by_order", order)["value"] == pytest.approx(2.5, abs=4 * (1.25 / 40_000) ** 0.5)


def test_a_handicap_equal_to_the_rules_plays_the_same_games_as_none():
    same = {"pieces_out": 0, "pieces_to_win": 4, "entry_rolls": [5], "pity_rolls": 0, "die_weights": [2] * 6}
    plain, given = (job_for("parchis", MIXED_TABLE, rotate=True, handicap=handicap) for handicap in ({}, same))
    assert (
        play_games(plain, range(2000), watched=True).table == play_games(given, range(2000), watched=True).table
    ).all()


def test_partners_win_alike_and_stay_opposite():
    rows = run(rules="ludo-indian:teams=true", players=MIXED_TABLE, games=3000)
    for metric in "win_by_order", "win_by_seat", "win_by_player":
        one, two, three, four = (row(rows, metric, of)["value"] for of in "1234")
        assert (one, two, one + two) == (three, four, pytest.approx(1))
    for players in 4, 6, 8:
        seatings = job_for("ludo:arms=8:teams=true", players, rotate=True).seatings.astype(int)
        assert (abs(seatings - np.roll(seatings, players // 2, axis=1)) == players // 2).all()
        assert all(len(set(np.bincount(seat))) == 1 for seat in seatings.T)


def test_the_handicap_follows_its_player_through_the_seats():
    rows = run(rules="ludo-28", handicap={"pieces_to_win": 1}, games=8000)
    assert row(rows, "win_by_player", "1")["low"] > 0.8
    assert all(abs(row(rows, "win_by_seat", seat)["value"] - 0.25) < 0.02 for seat in "1234")
