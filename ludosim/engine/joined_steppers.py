"""Games under many sets of rules in one `Stepper`, where a step of them all costs little more than a step of one."""

from collections.abc import Sequence

import numpy as np

from ludosim.engine.blocks import Blocks, Call, block_type
from ludosim.engine.job import job_of_callers
from ludosim.engine.opening import Opening
from ludosim.engine.play import make_request
from ludosim.engine.stepper import Stepper
from ludosim.game.state import State


class JoinedSteppers(Stepper):
    """A block of lanes for each start, under that start's own rules. All have the same number of players."""

    def __init__(self, starts: Sequence[State]) -> None:
        self.blocks, self._calls = Blocks(len(starts)), []
        self.all = np.arange(self.blocks.size)
        self.blocks.lanes.number[:, 0] = np.arange(self.blocks.width)
        for block, start in enumerate(starts):
            self.job = job_of_callers(start.table, Opening(start))
            request = make_request(self.job, range(self.blocks.width), Blocks(1), refills=False)
            request = request._replace(lanes=self.blocks.memory[block * block_type().itemsize :])
            self._calls.append(Call(self.job.plan._replace(stepped=True, max_rolls=2**30), request))
        self.advance = self._advance_all  # type: ignore[assignment]
        self.advance()

    def _advance_all(self) -> None:
        for call in self._calls:
            call()
