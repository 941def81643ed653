from collections import Counter

import pytest

from tests.tables import job_for


@pytest.mark.parametrize("players", range(2, 9))
def test_rotation_gives_every_player_every_seat_and_neighbor_equally_often(players):
    seatings = job_for("ludo:arms=8", players, rotate=True).seatings.tolist()
    seats = Counter((listed, seat) for order in seatings for seat, listed in enumerate(order))
    neighbors = Counter((order[seat - 1], order[seat]) for order in seatings for seat in range(players))
    assert len(seats) == players**2 and len(set(seats.values())) == 1
    assert len(neighbors) == players * (players - 1) and len(set(neighbors.values())) == 1


def test_the_shift_varies_fastest():
    job = job_for("ludo", rotate=True)
    assert [job.seated(game) for game in range(4)] == [[0, 1, 2, 3], [3, 0, 1, 2], [2, 3, 0, 1], [1, 2, 3, 0]]


def test_a_short_run_of_eight_players_spreads_the_neighbors_too():
    job = job_for("ludo:arms=8", rotate=True)
    neighbors = Counter((order[seat - 1], order[seat]) for order in map(job.seated, range(4000)) for seat in range(8))
    assert max(neighbors.values()) < 2 * min(neighbors.values())
