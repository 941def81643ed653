"""Several learners at one table, for PettingZoo."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Dict, Discrete
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ludosim.engine.job import CALLER
from ludosim.envs.view import RENDER_MODES, observation_box, observe, read_render_mode, render
from ludosim.errors import InputError
from ludosim.interactive.rows import AnyRules, Players, Rows, Unshared, read_job


class LudoAECEnv(Unshared, AECEnv):  # type: ignore[misc]
    """An agent `player_N` for each None in `players`, by default for every seat. It acts only where it has a choice."""

    metadata = {"name": "ludo_v0", "render_modes": RENDER_MODES, "render_fps": 2, "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self,
        rules: AnyRules = "ludo",
        players: Players = None,
        *,
        seats: Sequence[int] | None = None,
        handicap: Mapping[str, object] | None = None,
        render_mode: str | None = None,
        observation: str = "dict",
    ) -> None:
        if observation != "dict":
            raise InputError("observation is always a dict here, as PettingZoo has it. Leave it out.")
        super().__init__()
        self._rows = Rows(read_job(rules, players, seats, handicap), 1, None)
        self._seats = {
            f"player_{seat + 1}": seat for seat, player in enumerate(self._rows.job.players) if player == CALLER
        }
        self._is_over = False
        self.possible_agents, self.render_mode = list(self._seats), read_render_mode(render_mode)
        self.action_spaces = {agent: Discrete(self._rows.actions) for agent in self._seats}
        self.observation_spaces = {
            agent: Dict(observation=observation_box(self._rows), action_mask=Box(0, 1, (self._rows.actions,), np.int8))
            for agent in self._seats
        }

    def observation_space(self, agent: str) -> Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rows.reseed(seed)
        self._rows.restart(self._rows.all)
        self.agents, self._is_over = list(self._seats), False
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._look()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        self._rows.check_begun()
        acts = agent == self.agent_selection and not self._is_over
        return {
            "observation": observe(self._rows.job.table, self.decisions, self._seats[agent])[0],
            "action_mask": (self.decisions.legal[0] & acts).astype(np.int8),
        }

    def step(self, action: Any) -> None:
        """An illegal action raises InputError, and changes nothing."""
        if self._is_over:
            self._was_dead_step(action)
            return
        over = self._rows.play(self._rows.all, np.reshape(action, -1))
        rewards, truncated = self._rows.results(over)
        self._is_over = bool(over[0])
        for agent, seat in self._seats.items():
            self.rewards[agent], self.truncations[agent] = float(rewards[0, seat]), bool(truncated[0])
            self.terminations[agent] = self._is_over and not self.truncations[agent]
        self._accumulate_rewards()
        self._look()

    def render(self) -> Any:
        self._rows.check_begun()
        return render(self.render_mode, self.decisions, 0, self._is_over)

    def close(self) -> None:
        """It holds nothing but memory."""

    def _look(self) -> None:
        self.decisions = self._rows.decisions()
        self.agent_selection = self.agents[0] if self._is_over else f"player_{self.decisions.player[0]}"
        if self.render_mode == "human":
            self.render()
