"""Arithmetic on ranges of game numbers."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import pairwise


def best_cover(candidates: Iterable[range], within: range) -> list[range]:
    """The ranges that cover the most of `within`, with no overlap and nothing outside it. A tally cannot be cut."""
    inside = {games for games in candidates if within.start <= games.start and games.stop <= within.stop}
    ordered = sorted(inside, key=lambda games: (games.stop, games.start))
    stops = [games.stop for games in ordered]
    covered = [0]  # the most that the first so many candidates can cover
    for games in ordered:
        covered.append(max(covered[-1], len(games) + covered[bisect_right(stops, games.start)]))
    chosen, count = [], len(ordered)
    while count:
        if covered[count] == covered[count - 1]:
            count -= 1
        else:
            chosen.append(ordered[count - 1])
            count = bisect_right(stops, chosen[-1].start)
    return chosen[::-1]


def gaps(covered: Iterable[range], within: range) -> list[range]:
    found, reached = [], within.start
    for games in sorted(covered, key=lambda games: games.start):
        found.append(range(reached, min(games.start, within.stop)))
        reached = max(reached, games.stop)
    return [gap for gap in (*found, range(reached, within.stop)) if gap]


def joined(ranges: Iterable[range], within: range) -> list[range]:
    """The same games, with ranges that touch made one."""
    return gaps(gaps(ranges, within), within)


def pieces(ranges: Iterable[range]) -> list[range]:
    """The span of these ranges, cut at each of their ends."""
    ends = sorted({end for games in ranges for end in (games.start, games.stop)})
    return [range(start, stop) for start, stop in pairwise(ends)]
