from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ludosim.runs.ledger import best_cover, gaps
from ludosim.runs.workers import usable_cores

RANGES = st.builds(lambda start, size: range(start, start + size), st.integers(0, 20), st.integers(1, 10))


@given(st.lists(RANGES, max_size=7), RANGES)
def test_the_best_cover_and_its_gaps_hold_each_game_once(stored, wanted):
    cover = best_cover(stored, wanted)
    assert sorted(game for games in cover + gaps(cover, wanted) for game in games) == list(wanted)
    for size in range(1, len(stored) + 1):
        for some in combinations(stored, size):
            games = [game for each in some for game in each]
            if len(set(games)) == len(games) and set(games) <= set(wanted):
                assert len(games) <= sum(map(len, cover))


@pytest.mark.parametrize(
    "quota, cores", [("150000 100000", 2), ("50000 100000", 1), ("max 100000", 8), ("9900000 100000", 8)]
)
def test_threads_are_the_least_of_affinity_and_quota(tmp_path, monkeypatch, quota, cores):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(8), raising=False)
    (tmp_path / "cpu.max").write_text(quota)
    assert usable_cores(tmp_path) == cores
