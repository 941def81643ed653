"""One learner against strategies, for Gymnasium."""

from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ludosim.engine.arena import BadActions, read_actions
from ludosim.engine.bots import CALLER
from ludosim.envs.view import RENDER_MODES, observation_box, observe, read_render_mode, render
from ludosim.errors import InputError
from ludosim.interactive.players import Strategy
from ludosim.interactive.rows import AnyRules, Rows, read_job
from ludosim.rules.ruleset import as_rules

Array = NDArray[Any]
Info = dict[str, Any]


class LudoVectorEnv(VectorEnv[Array, Array, Array]):
    """`num_envs` games in one kernel. `players` has one None, the learner's seat.

    By default that is the first, against `random`. An illegal action plays the first legal one, as the info says.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        rules: AnyRules = "ludo",
        players: Sequence[Strategy | None] | None = None,
        *,
        seats: Sequence[int] | None = None,
        handicap: Mapping[str, object] | None = None,
        render_mode: str | None = None,
    ) -> None:
        opponents = (len(seats) if isinstance(seats, Sequence) else as_rules(rules).arms) - 1
        job = read_job(rules, [None, *["random"] * opponents] if players is None else players, seats, handicap)
        own_seats = [seat for seat, player in enumerate(job.players) if player == CALLER]
        if len(own_seats) > 1:
            raise InputError("players must have just one None here. For several learners, use LudoAECEnv or Batch.")
        self._rows, self._seat = Rows(job, num_envs, None), own_seats[0]
        self._over = np.zeros(self._rows.size, np.bool_)
        self.num_envs, self.render_mode = self._rows.size, read_render_mode(render_mode)
        self.single_observation_space, self.single_action_space = (
            observation_box(self._rows),
            Discrete(self._rows.actions),
        )
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.decisions = self._rows.decisions()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        if seed is not None:
            self._rows.reseed(seed)
        self._rows.restart(self._rows.all)
        self._over = np.zeros(self.num_envs, np.bool_)
        return self._look(illegal=self._over.copy())

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        self._rows.check_begun()
        try:
            given, legal = read_actions(actions, self.num_envs), self._legal
        except BadActions as fault:
            raise InputError(f"step was given {fault}.") from None
        is_legal = (legal & (given[:, None] == np.arange(legal.shape[1]))).any(axis=1)
        playing = ~self._over
        over = self._rows.play(np.flatnonzero(playing), np.where(is_legal, given, legal.argmax(axis=1))[playing])
        self._over = over & playing
        rewards, truncated = self._rows.results(self._over)
        self._rows.restart(np.flatnonzero(~playing))
        observations, info = self._look(illegal=playing & ~is_legal)
        return observations, rewards[:, self._seat], self._over & ~truncated, truncated, info

    def action_masks(self) -> Array:
        return self._legal.copy()

    def render(self) -> Any:
        self._rows.check_begun()
        frames = tuple(
            render(self.render_mode, self.decisions, row, over) for row, over in enumerate(self._over.tolist())
        )
        return frames if self.render_mode == "ansi" else None

    def _look(self, illegal: Array) -> tuple[Array, Info]:
        self.decisions = self._rows.decisions()
        self._legal = np.ascontiguousarray(self.decisions.legal)
        info = {"action_mask": self._legal.astype(np.int8), "illegal_action": illegal}
        present = {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}
        return observe(self._rows.job.table, self.decisions, self._seat), info | present


class LudoEnv(gymnasium.Env[Array, int]):
    """One game of `LudoVectorEnv`, with the same arguments."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        rules: AnyRules = "ludo",
        players: Sequence[Strategy | None] | None = None,
        *,
        seats: Sequence[int] | None = None,
        handicap: Mapping[str, object] | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._games = LudoVectorEnv(1, rules, players, seats=seats, handicap=handicap, render_mode=render_mode)
        self._is_over = False
        self.render_mode = render_mode
        self.observation_space = self._games.single_observation_space
        self.action_space: Any = self._games.single_action_space

    @property
    def decisions(self) -> Any:
        return self._games.decisions

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        self._is_over = False
        return self._shown(*self._games.reset(seed=seed))

    def step(self, action: int) -> tuple[Array, float, bool, bool, Info]:
        if self._is_over:
            raise InputError("The game is over. Call reset() first.")
        observations, rewards, terminated, truncated, infos = self._games.step(np.reshape(action, -1))
        self._is_over = bool(terminated[0] or truncated[0])
        observation, info = self._shown(observations, infos)
        return observation, float(rewards[0]), bool(terminated[0]), bool(truncated[0]), info

    def action_masks(self) -> Array:
        return np.asarray(self._games.action_masks()[0])

    def render(self) -> Any:
        frames = self._games.render()
        return frames and frames[0]

    def _shown(self, observations: Array, infos: Info) -> tuple[Array, Info]:
        if self.render_mode == "human":
            self.render()
        return observations[0], {
            "action_mask": infos["action_mask"][0],
            "illegal_action": bool(infos["illegal_action"][0]),
        }
