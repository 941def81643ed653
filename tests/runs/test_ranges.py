from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from ludosim.runs.ledger import best_cover, gaps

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
