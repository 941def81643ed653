import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from pettingzoo.test import api_test, render_test, seed_test

from ludosim import Batch, InputError
from ludosim.envs.agents import LudoAECEnv
from ludosim.envs.single import LudoEnv
from ludosim.rules.presets import presets

RULES = [*presets(), "ludo:teams=true", "ludo-28:places=all:three_sixes=undo:pity_rolls=3:must_move=false"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", RULES)
def test_gymnasium_accepts_it(rules):
    check_env(gymnasium.make("ludosim/Ludo-v0", rules=rules).unwrapped)


@pytest.mark.filterwarnings("ignore:Observation")  # PettingZoo's own board games have dicts for observations too
@pytest.mark.parametrize("rules", RULES)
def test_pettingzoo_accepts_it(rules):
    api_test(LudoAECEnv(rules), num_cycles=20)
    seed_test(lambda: LudoAECEnv(rules), num_cycles=20)


def test_agents_play_the_games_of_a_batch_and_partners_share_the_reward():
    env, batch = LudoAECEnv("ludo-28:teams=true"), Batch("ludo-28:teams=true", 1, seed=4)
    env.reset(seed=4)
    decisions, earned = batch.reset(), {}
    for agent in env.agent_iter():
        seen, earned[agent], terminated, truncated, _ = env.last()
        action = None if terminated else seen["action_mask"].argmax()
        if not terminated:
            assert agent == f"player_{decisions.player[0]}" and not truncated
            decisions, rewards, _ = batch.step([action])
        env.step(action)
    assert [earned[agent] for agent in env.possible_agents] == rewards[0].tolist()
    assert rewards[0].tolist() in ([1, 0, 1, 0], [0, 1, 0, 1])


def test_each_agent_sees_its_own_pieces_first():
    env = LudoAECEnv("ludo-indian:pieces=2", handicap={"pieces_out": 2})
    env.reset(seed=1)
    pieces = np.roll(env.decisions.position[0], env.decisions.player[0] - 1, axis=0)
    for seat, agent in enumerate(env.agents):
        shown = env.observe(agent)["observation"][:8] * env._rows.job.table.board.last
        assert shown.round().tolist() == np.roll(pieces, -seat, axis=0).ravel().tolist()


@pytest.mark.parametrize(("rules", "ending"), [("ludo-28", (True, False)), ("ludo:max_rolls=80", (False, True))])
def test_max_rolls_truncates(rules, ending):
    env, ends = LudoEnv(rules), (False, False)
    _, info = env.reset(seed=0)
    while not any(ends):
        assert np.array_equal(info["action_mask"], env.action_masks())
        _, _, *ends, info = env.step(env.action_space.sample(info["action_mask"]))
        assert not info["illegal_action"]
    assert tuple(ends) == ending
    with pytest.raises(InputError, match="reset"):
        env.step(0)


def test_an_illegal_action_is_flagged_or_refused():
    single, table = LudoEnv("parchis"), LudoAECEnv("parchis")
    single.reset(seed=0), table.reset(seed=0)
    assert single.step(4)[-1]["illegal_action"]
    with pytest.raises(InputError, match="the action 4"):
        table.step(4)


def test_the_vector_resets_on_the_next_step_as_it_declares():
    envs = RecordEpisodeStatistics(gymnasium.make_vec("ludosim/Ludo-v0", 50, rules="ludo-28", players=["fast", None]))
    _, info = envs.reset(seed=6)
    ended, returns = np.zeros(50, bool), []
    for _ in range(120):
        numbers = envs.unwrapped.decisions.game
        seen, rewards, terminated, truncated, info = envs.step(info["action_mask"].argmax(axis=1))
        assert seen in envs.observation_space and info["action_mask"].any(axis=1).all() and not truncated.any()
        assert np.array_equal(envs.unwrapped.decisions.game != numbers, ended)
        assert not (rewards[ended].any() or terminated[ended].any() or info["illegal_action"].any())
        ended = terminated
        returns += info["episode"]["r"][ended].tolist() if ended.any() else []
    assert len(returns) > 100 and 0.25 < np.mean(returns) < 0.75


def test_the_text_lists_the_legal_actions():
    env = LudoEnv("ludo:pieces_out=1:must_move=false", render_mode="ansi")
    _, info = env.reset(seed=0)
    listed = [int(line.split(":")[0]) for line in env.render().split("may:\n")[1].splitlines()]
    assert listed == np.flatnonzero(info["action_mask"]).tolist() and env.render().endswith("4: pass\n")
    render_test(LudoAECEnv)


def test_without_the_extra_the_import_says_what_to_install():
    code = "import sys; sys.modules['pettingzoo'] = None; import ludosim.envs"
    assert b'pip install "ludosim[rl]"' in subprocess.run([sys.executable, "-c", code], capture_output=True).stderr
