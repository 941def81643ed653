"""Counting a batch by group, merging tallies, and storing them."""

import numpy as np
import pytest

from ludosim.analysis.counting import tally_records
from ludosim.analysis.tally import GROUPS, NO_GAMES, Tally, merge
from ludosim.engine import layout
from ludosim.engine.play import play_games
from tests.tables import job_for


@pytest.fixture(scope="module")
def job():
    """About half of its games are unfinished."""
    rules = {"preset": "parchis", "max_rolls": 350}
    return job_for(rules, seed=1)


def tally_of(job, games):
    return tally_records(job, play_games(job, games, True, GROUPS), ["late_lead_changes"])


@pytest.mark.parametrize("games", [range(5, 6), range(100, 2052), range(10**11, 10**11 + 5000)])
def test_each_game_counts_in_the_group_of_its_number(job, games):
    records = play_games(job, games)
    rolls, wins = np.zeros((1, GROUPS), int), np.zeros((4, GROUPS), int)
    for game, record in zip(games, records.table.T.tolist(), strict=True):
        if record[layout.WINNER] != layout.UNFINISHED:
            rolls[0, game % GROUPS] += record[layout.ROLLS]
            wins[(record[layout.WINNER] - record[layout.FIRST_PLAYER]) % 4, game % GROUPS] += 1
    tally = tally_records(job, records)
    assert tally.by_group("rolls").tolist() == rolls.tolist()
    assert tally.by_group("wins_by_order", 4).tolist() == wins.tolist()


def test_pieces_that_were_stored_merge_into_the_whole(job):
    pieces = [tally_of(job, games) for games in (range(70, 300), range(1), range(1, 70))]
    read = [Tally.from_frame(piece.to_frame(), watched=True) for piece in pieces]
    assert merge([NO_GAMES, *read]).to_frame().equals(tally_of(job, range(300)).to_frame())
