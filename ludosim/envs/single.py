"""One learner against strategies, for Gymnasium."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Dict, Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ludosim import limits
from ludosim.engine.arena import BadActions, read_actions
from ludosim.engine.job import CALLER
from ludosim.envs.view import RENDER_MODES, observation_box, observe, read_render_mode, render
from ludosim.errors import InputError
from ludosim.game.ruling import read_between
from ludosim.interactive.players import Strategy
from ludosim.interactive.rows import GAME_NUMBERS, AnyRules, Rows, Unshared, read_job
from ludosim.rules.ruleset import as_rules
from ludosim.spelling import quote

Array = NDArray[Any]
Info = dict[str, Any]

_ILLEGAL_ACTIONS = 200  # more than Gymnasium's checker tries, and fewer than any training


class LudoVectorEnv(Unshared, VectorEnv[Any, Array, Array]):
    """`num_envs` games in one kernel. `players` has one None, the learner's seat.

    By default that is the first, against `random`. An illegal action plays the first legal one, as the info says.
    With `observation="dict"`, an observation is `{"obs": ..., "mask": ...}`.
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
        observation: str = "vector",
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
    ) -> None:
        opponents = (len(seats) if isinstance(seats, Sequence) else as_rules(rules).arms) - 1
        job = read_job(rules, [None, *["random"] * opponents] if players is None else players, seats, handicap)
        own_seats = [seat for seat, player in enumerate(job.players) if player == CALLER]
        if len(own_seats) > 1:
            raise InputError("players must have just one None here. For several learners, use LudoAECEnv or Batch.")
        if observation not in ("vector", "dict"):
            raise InputError(f"observation must be vector or dict, not {quote(observation)}.")
        self.metadata = self.metadata | {"autoreset_mode": AutoresetMode(autoreset_mode)}
        self._rows, self._seat, self._is_dict = Rows(job, num_envs, 0), own_seats[0], observation == "dict"
        self._rows.stride = 1  # so that a row's games follow from its own seed, however many rows there are
        self._over, self._illegal_actions = np.zeros(self._rows.size, np.bool_), 0
        self._steps, self._most_steps = np.zeros(self._rows.size, np.int64), limits.GAMES
        if max_episode_steps not in (None, -1):  # as Gymnasium has it, -1 is no limit
            self._most_steps = read_between("max_episode_steps", max_episode_steps, 1, limits.GAMES)
        self.num_envs, self.render_mode = self._rows.size, read_render_mode(render_mode)
        box, actions = observation_box(self._rows), self._rows.actions
        self.single_observation_space = Dict(obs=box, mask=Box(0, 1, (actions,), np.int8)) if self._is_dict else box
        self.single_action_space = Discrete(actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._look(self._over)

    def reset(self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None) -> tuple[Any, Info]:
        """`np_random` picks each row's game, unless a list gives the row a seed of its own."""
        chosen = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
            raise InputError(f"reset_mask must be an array of {self.num_envs} booleans.")
        if not chosen.all():
            self._rows.check_begun()
        own_seeds: dict[int, int] = {}
        if isinstance(seed, Sequence | np.ndarray):
            if len(seed) != self.num_envs:
                raise InputError(f"seed must be one number, or a list of {self.num_envs}.")
            own_seeds = {row: int(each) for row, each in enumerate(seed) if each is not None}
            seed = next(iter(own_seeds.values()), None)
        super().reset(seed=None if seed is None else int(seed))
        games = self.np_random.integers(GAME_NUMBERS, size=self.num_envs)
        for row, own in own_seeds.items():
            games[row] = np.random.default_rng(own).integers(GAME_NUMBERS)
        self._rows.next_games[chosen] = games[chosen]
        self._restart(chosen)
        return self._look(illegal=np.zeros_like(chosen))

    def step(self, actions: Array) -> tuple[Any, Array, Array, Array, Info]:
        mode, legal, playing = self.metadata["autoreset_mode"], self.action_masks(), ~self._over
        if mode == AutoresetMode.DISABLED and self._over.any():
            raise InputError("The game is over. Call reset() first.")
        try:
            given = read_actions(actions, self.num_envs)
        except BadActions as fault:
            raise InputError(f"step was given {fault}.") from None
        is_legal = (legal & (given[:, None] == np.arange(legal.shape[1]))).any(axis=1)
        over = self._rows.play(np.flatnonzero(playing), np.where(is_legal, given, legal.argmax(axis=1))[playing])
        rewards, stalled = self._rows.results(over & playing)
        self._steps += playing
        terminated, truncated = over & playing & ~stalled, stalled | (playing & (self._steps >= self._most_steps))
        self._over = ended = terminated | truncated
        self._restart(~playing)
        self._count_illegal(illegal := playing & ~is_legal)
        observations, info = self._look(illegal)
        if mode == AutoresetMode.SAME_STEP and ended.any():
            last = np.full(self.num_envs, None)
            for row in np.flatnonzero(ended):
                last[row] = row_of(observations, row)
            final = {"final_obs": last, "_final_obs": ended, "final_info": info, "_final_info": ended}
            self._restart(ended)
            observations, info = self._look(illegal)
            info |= final
        return observations, rewards[:, self._seat], terminated, truncated, info

    def action_masks(self) -> Array:
        self._rows.check_begun()
        return self._legal.copy()

    def render(self) -> Any:
        self._rows.check_begun()
        frames = [render(self.render_mode, self.decisions, row, over) for row, over in enumerate(self._over.tolist())]
        return None if self.render_mode in (None, "human") else tuple(frames)

    def _restart(self, chosen: Array) -> None:
        self._rows.restart(np.flatnonzero(chosen))
        self._over, self._steps[chosen] = self._over & ~chosen, 0

    def _count_illegal(self, illegal: Array) -> None:
        before, self._illegal_actions = self._illegal_actions, self._illegal_actions + int(illegal.sum())
        if before < _ILLEGAL_ACTIONS <= self._illegal_actions:
            warnings.warn(
                f"{self._illegal_actions} actions were illegal, and the first legal one was played instead. Give your "
                'learner the mask: info["action_mask"], action_masks(), or for Tianshou observation="dict".',
                stacklevel=3,
            )

    def _look(self, illegal: Array) -> tuple[Any, Info]:
        self.decisions = self._rows.decisions()
        self._legal = np.ascontiguousarray(self.decisions.legal)
        info = {"action_mask": self._legal.astype(np.int8), "illegal_action": illegal}
        present = {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}
        seen = observe(self._rows.job.table, self.decisions, self._seat)
        return {"obs": seen, "mask": self._legal.astype(np.int8)} if self._is_dict else seen, info | present


def row_of(observations: Any, row: Any) -> Any:
    if isinstance(observations, dict):
        return {key: part[row] for key, part in observations.items()}
    return observations[row]


class LudoEnv(Unshared, gymnasium.Env[Any, int]):
    """One game of `LudoVectorEnv`, with the same arguments."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self, rules: AnyRules = "ludo", players: Sequence[Strategy | None] | None = None, **options: Any
    ) -> None:
        self._games = LudoVectorEnv(1, rules, players, autoreset_mode=AutoresetMode.DISABLED, **options)
        self.render_mode = self._games.render_mode
        self.observation_space = self._games.single_observation_space
        self.action_space: Any = self._games.single_action_space

    @property
    def decisions(self) -> Any:
        return self._games.decisions

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        super().reset(seed=seed)
        self._games.np_random = self.np_random
        return self._shown(*self._games.reset())

    def step(self, action: int) -> tuple[Any, float, bool, bool, Info]:
        observations, rewards, terminated, truncated, infos = self._games.step(np.reshape(action, -1))
        observation, info = self._shown(observations, infos)
        return observation, float(rewards[0]), bool(terminated[0]), bool(truncated[0]), info

    def action_masks(self) -> Array:
        return np.asarray(self._games.action_masks()[0])

    def render(self) -> Any:
        frames = self._games.render()
        return frames and frames[0]

    def _shown(self, observations: Any, infos: Info) -> tuple[Any, Info]:
        if self.render_mode == "human":
            self.render()
        info = {"action_mask": infos["action_mask"][0], "illegal_action": bool(infos["illegal_action"][0])}
        return row_of(observations, 0), info
