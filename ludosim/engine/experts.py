"""Calling the expert's part of the kernel, with all the memory that it needs."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ludosim.engine.blocks import Blocks, aligned, as_words, block_type
from ludosim.engine.job import Job
from ludosim.engine.layout import IDLE, PASS_MOVE, STATUS, Inputs
from ludosim.engine.machine_code import address_of, kernel
from ludosim.engine.object_code import EXPERT
from ludosim.engine.plan import (
    EVALUATE,
    NO_LIMIT,
    PLAY,
    PRACTICE,
    SCRATCH_BLOCKS,
    ExpertSeat,
    Plan,
    Request,
    Task,
)
from ludosim.players.expert import Expert, rolls_and_odds
from ludosim.players.network import ROWS, SLAB_UNITS, UNITS, patience

_STEPS_TO_A_CHOICE, _MOST_STEPS = 4, 12  # nearly every lane then waits, so that the network has whole blocks to rate
_SPARE_ROLLS = 255


class ExpertCall:
    """The expert's kernel with its arguments ready. The caller may change `weights`, and `set` the task's numbers."""

    def __init__(self, job: Job, plan: Plan, request: Request, kind: int, rounds: int = 0) -> None:
        alike = [replace(each, mistakes=0) if isinstance(each, Expert) else None for each in job.players]
        experts = list(dict.fromkeys(filter(None, alike)))
        self.weights = [_as_slabs(expert.towers) for expert in experts]
        seats = [
            ExpertSeat(weights, len(weights), expert.passes, expert.lookahead, _places_of(expert, alike))
            for expert, weights in zip(experts, self.weights, strict=True)
        ]
        scratch, block_bytes, inputs_bytes = Blocks(SCRATCH_BLOCKS), block_type().itemsize, block_type(Inputs).itemsize
        scratch.lanes.rolls_allowed[:], scratch.lanes.turn[:, STATUS] = _SPARE_ROLLS, IDLE
        in_scratch = request._replace(games=0, blocks=1, most_steps=NO_LIMIT, refills=False)
        scratch_requests = [
            in_scratch._replace(lanes=scratch.memory[at * block_bytes :]) for at in range(scratch.count)
        ]
        rolls, odds = rolls_and_odds(job.table)

        chances = aligned(4 * request.blocks * plan.sides * scratch.width if kind == EVALUATE else 0)
        self.chances = chances.view(np.int32).reshape(-1, plan.sides, scratch.width)
        gradient = aligned(4 * self.weights[0].size if kind == PRACTICE else 0)
        self.gradient = gradient.view(np.int32).reshape(-1, ROWS, SLAB_UNITS)
        self.errors_used = np.zeros(1, np.int64)
        self._task = Task(
            kind=kind,
            experts=np.concatenate([as_words(seat) for seat in seats]),
            expert_count=len(seats),
            rounds=rounds,
            patience=patience(job.table),
            game=address_of(kernel(plan)),
            plan=as_words(plan),
            request=as_words(request),
            stepped_plan=as_words(plan._replace(stepped=True, max_rolls=max(plan.max_rolls, _SPARE_ROLLS))),
            scratch_requests=np.concatenate([as_words(each) for each in scratch_requests]),
            scratch=scratch.memory,
            inputs=aligned(inputs_bytes),
            candidates=np.zeros((PASS_MOVE + 1) * scratch.width, np.int16),
            rolls=len(rolls),
            faces=np.array([(*faces, 0)[:2] for faces in rolls], np.uint8),
            odds=np.array(odds, np.int32),
            chances=self.chances,
            moments=aligned(inputs_bytes * request.blocks * (rounds + 1) if kind == PRACTICE else 0),
            first_moment=0,
            trace=0,
            least_error=0,
            gradient=self.gradient,
            errors_used=self.errors_used,
        )
        self._kernel, self._words, self._kept_alive = kernel(plan, EXPERT), as_words(self._task), (plan, request)
        self._addresses = self._task.plan.ctypes.data, self._words.ctypes.data

    def set(self, **numbers: int) -> None:
        for name, number in numbers.items():
            self._words[Task._fields.index(name)] = number

    def __call__(self) -> None:
        self._kernel(*self._addresses)


def seat_experts(job: Job, plan: Plan, request: Request) -> ExpertCall:
    """Plays the request as the game's loop would, and answers for the experts."""
    steps = min(_STEPS_TO_A_CHOICE * len(job.players) // len(job.experts), _MOST_STEPS, request.most_steps)
    rounds = -(-request.most_steps // max(steps, 1))
    return ExpertCall(job, plan, request._replace(most_steps=steps), PLAY, rounds)


def chances_in(job: Job, plan: Plan, request: Request) -> NDArray[np.int32]:
    """Each side's chance in each lane by the job's one expert, of CERTAIN. Indexed [lane, side]."""
    call = ExpertCall(job, plan, request, EVALUATE)
    call()
    return call.chances.transpose(0, 2, 1).reshape(-1, plan.sides)


def as_towers(slabs: NDArray[np.int16]) -> NDArray[np.int16]:
    return slabs.reshape(-1, ROWS, 2, UNITS).transpose(0, 2, 1, 3).reshape(-1, ROWS, UNITS)


def _as_slabs(towers: NDArray[np.int16]) -> NDArray[np.int16]:
    """Two towers side by side make a row one line of the processor's cache. An odd one stands beside zeros."""
    slabs = aligned((len(towers) + 1) // 2 * ROWS * SLAB_UNITS * 2).view(np.int16).reshape(-1, ROWS, 2, UNITS)
    for number, tower in enumerate(towers):
        slabs[number // 2, :, number % 2] = tower
    return slabs.reshape(-1, ROWS, SLAB_UNITS)


def _places_of(expert: Expert, players: Sequence[Expert | None]) -> int:
    return sum(1 << place for place, player in enumerate(players, 1) if player == expert)
