"""Which of a run's games are worth a kernel that is compiled for them: a long job, or many short ones that are akin."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache

from ludosim.engine.shapes import Shape, common_shape, kinship, own_shape
from ludosim.runs.chunk import Chunk

# The seconds of play that must be left. A kernel of one job's own gains more, and later runs find it again.
LONG_SECONDS, LONG_SECONDS_OF_KIN = 3.0, 6.0
MOST_LONG_JOBS = 4  # so that a sweep compiles nothing for each variant


class Fitting:
    def __init__(self, chunks: Sequence[Chunk], threads: int) -> None:
        """`chunks` hold all that is to be played."""
        largest, self._threads = max((len(chunk.games) for chunk in chunks), default=0), threads
        self._few_are_long = sum(4 * len(chunk.games) > largest for chunk in chunks) <= MOST_LONG_JOBS
        self._left: Counter[object] = Counter()
        plans = defaultdict(list)
        for chunk in chunks:
            plans[kin := kinship(chunk.plan)].append(chunk.plan)
            self._left[kin] += len(chunk.games)
        self._shape_of_kin = cache(lambda kin, part: common_shape(plans[kin], part))

    def first_of(self, rest: Chunk, games: int, rate: float | None) -> Chunk:
        """The first games of what is left of a job, which one thread plays at this rate."""
        kin, seconds_each = kinship(rest.plan), 1 / rate if rate else 0
        is_long = self._few_are_long and len(rest.games) * seconds_each > LONG_SECONDS * self._threads
        shapes: tuple[Shape, ...] = tuple(
            own_shape(rest.plan, part) if is_long else self._shape_of_kin(kin, part) for part in rest.job.parts
        )
        repays = is_long or self._left[kin] * seconds_each > LONG_SECONDS_OF_KIN
        self._left[kin] -= min(games, len(rest.games))
        return rest._replace(games=rest.games[:games], shapes=shapes, repays_shapes=repays)
