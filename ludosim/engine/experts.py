"""Calling the expert's half of the kernel, with all the memory that it needs."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ludosim.engine.blocks import Blocks, aligned, as_words, block_type
from ludosim.engine.job import Job
from ludosim.engine.layout import STEPS_TO_SETTLE, Seen
from ludosim.engine.machine_code import address_of, kernel
from ludosim.engine.object_code import EXPERT
from ludosim.engine.plan import JUDGE, PLAY, PRACTISE, Plan, Request, Thought
from ludosim.players.expert import Expert
from ludosim.players.network import ROWS, UNITS, patience
from ludosim.rules.settings import MOST_ARMS

_STEPS_TO_A_CHOICE, _MOST_STEPS = 7, 14  # nearly every lane then waits, so that the network has whole blocks to judge


class Mind:
    """The expert's kernel with its arguments ready. The caller may change `networks`, and `set` numbers."""

    def __init__(
        self, job: Job, plan: Plan, request: Request, experts: Sequence[Expert], task: int, rounds: int
    ) -> None:
        preview, lanes, seen = Blocks(1), request.blocks * Blocks(1).width, block_type(Seen).itemsize
        preview.lanes.rolls_allowed[:] = 1  # it rolls no dice
        previewing = request._replace(
            games=0, lanes=preview.memory, blocks=1, most_steps=STEPS_TO_SETTLE, refills=False
        )
        towers = max(len(expert.towers) for expert in experts)
        self.networks = (
            aligned(len(experts) * towers * ROWS * UNITS * 2).view(np.int16).reshape(-1, towers, ROWS, UNITS)
        )
        for room, expert in zip(self.networks, experts, strict=True):
            room[: len(expert.towers)] = expert.towers
        self.gradient = aligned(towers * ROWS * UNITS * 4 * (task == PRACTISE)).view(np.int32).reshape(-1, ROWS, UNITS)
        self.chances = np.zeros((lanes if task == JUDGE else 1, MOST_ARMS), np.int64)
        self._thought = Thought(
            task=task,
            rounds=rounds,
            game=address_of(kernel(plan)),
            plan=as_words(plan),
            held_plan=as_words(plan._replace(holds=True)),
            request=as_words(request),
            preview_request=as_words(previewing),
            preview=preview.memory,
            seen=aligned(seen),
            networks=self.networks,
            towers=towers,
            network_of=np.array([experts.index(each) + 1 if each in experts else 0 for each in job.players], np.uint8),
            passes=np.array([isinstance(each, Expert) and each.passes for each in job.players], np.uint8),
            patience=patience(job.table),
            strengths=np.zeros(MOST_ARMS, np.int64),
            chances=self.chances,
            moments=aligned(seen * request.blocks * (rounds + 1) * (task == PRACTISE)),
            first_moment=0,
            later=np.zeros((lanes * (task == PRACTISE), 2 * MOST_ARMS + 1), np.int64),
            trace=0,
            gradient=self.gradient,
        )
        self._kernel, self._words, self._kept_alive = kernel(plan, EXPERT), as_words(self._thought), (plan, request)
        self._addresses = self._thought.plan.ctypes.data, self._words.ctypes.data

    def set(self, **numbers: int) -> None:
        for name, number in numbers.items():
            self._words[Thought._fields.index(name)] = number

    def __call__(self) -> None:
        self._kernel(*self._addresses)


def seat_experts(job: Job, plan: Plan, request: Request) -> Mind:
    """Plays the request as the game's loop would, and answers for the experts."""
    steps = min(_STEPS_TO_A_CHOICE * len(job.players) // len(job.experts), _MOST_STEPS, request.most_steps)
    rounds = -(-request.most_steps // max(steps, 1))
    return Mind(job, plan, request._replace(most_steps=steps), list(dict.fromkeys(job.experts)), PLAY, rounds)


def judge(job: Job, request: Request, expert: Expert) -> NDArray[np.int64]:
    """Each side's chance in each lane as it stands, of CERTAIN. Indexed [lane, side]."""
    mind = Mind(job, job.plan, request, [expert], JUDGE, 0)
    mind()
    return mind.chances[:, : job.table.sides]
