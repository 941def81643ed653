import copy
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from pettingzoo.test import api_test, render_test, seed_test

from ludosim import Batch, InputError
from ludosim.envs.agents import LudoAECEnv
from ludosim.envs.single import LudoEnv, LudoVectorEnv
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
    assert b"pip install gymnasium" in subprocess.run([sys.executable, "-c", code], capture_output=True).stderr


def test_a_picture_is_what_stable_baselines_asks_for():
    env = gymnasium.make("ludosim/Ludo-v0", render_mode="rgb_array", rules="ludo-quick")
    _, info = env.reset(seed=0)
    before = env.render()
    env.step(info["action_mask"].argmax())
    assert (before.shape, before.dtype) == ((320, 320, 3), np.uint8) and not np.array_equal(before, env.render())


@pytest.mark.filterwarnings("error")
def test_the_mask_can_be_in_the_observation():
    env = gymnasium.make("ludosim/Ludo-v0", observation="dict")
    seen, info = env.reset(seed=1)
    assert np.array_equal(seen["mask"], info["action_mask"]) and np.array_equal(seen["obs"], LudoEnv().reset(seed=1)[0])
    check_env(env.unwrapped)


def test_a_learner_that_ignores_the_mask_is_told():
    envs = LudoVectorEnv(300)
    envs.reset(seed=0)
    with pytest.warns(UserWarning, match='300 actions were illegal.*observation="dict"'):
        envs.step(np.full(300, 9))


def test_seats_that_are_unlike_look_unlike():
    def views(**table):
        env = LudoAECEnv("ludo", 3, **table)
        env.reset(seed=0)
        return [env.observe(agent)["observation"][-3:].tolist() for agent in env.agents]

    assert views() == [[0, 0.25, 0.5], [0, 0.25, 0.75], [0, 0.5, 0.75]]
    assert views(handicap={"pity_rolls": 0, "entry_rolls": [1, 6]}) == [[1, 0, 0], [0, 0, 1], [0, 1, 0]]


def walk(env, steps=30):
    """What a Gymnasium environment shows to a player of the first legal action."""
    return [env.step(env.unwrapped.action_masks().argmax(axis=-1))[0].tolist() for _ in range(steps)]


@pytest.mark.parametrize("twin_of", [copy.copy, copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_alike_and_apart(twin_of):
    for env in LudoEnv("ludo"), LudoVectorEnv(70, "ludo-28"):
        env.reset(seed=2)
        twin = twin_of(env)
        assert walk(twin) == walk(env)
    batch, table = Batch("ludo", 70, seed=1), LudoAECEnv()
    actions, _ = batch.reset().legal.argmax(axis=1), table.reset(seed=1)
    assert np.array_equal(twin_of(batch).step(actions)[0].position, batch.step(actions)[0].position)
    twin = twin_of(table)
    for each in twin, table:
        each.step(each.last()[0]["action_mask"].argmax())
    assert twin.decisions.state(0) == table.decisions.state(0)


def test_the_dice_follow_np_random():
    seeded, given, unseeded = LudoEnv(), LudoEnv(), LudoEnv()
    given.np_random = np.random.default_rng(5)
    seeded.reset(seed=5), given.reset(), unseeded.reset()
    assert walk(seeded) == walk(given) != (first := walk(unseeded))
    unseeded.reset(seed=unseeded.np_random_seed)
    assert walk(unseeded) == first


def test_a_list_of_seeds_gives_each_row_the_game_of_its_own():
    envs, one = LudoVectorEnv(3), LudoEnv()
    envs.reset(seed=[7, None, 9]), one.reset(seed=9)
    assert [seen[2] for seen in walk(envs)] == walk(one)


def test_reset_mask_leaves_the_other_games_alone():
    envs = LudoVectorEnv(3, autoreset_mode="Disabled")
    envs.reset(seed=0)
    before = np.array(walk(envs)[-1], np.float32)
    after, _ = envs.reset(options={"reset_mask": np.array([False, True, False])})
    assert (after == before).all(axis=1).tolist() == [True, False, True]


def test_same_step_gives_the_last_observation_aside():
    modes = AutoresetMode.SAME_STEP, AutoresetMode.NEXT_STEP
    same, later = (gymnasium.make_vec("ludosim/Ludo-v0", 4, rules="ludo-28", autoreset_mode=mode) for mode in modes)
    same.reset(seed=0), later.reset(seed=0)
    ended = np.zeros(4, bool)
    while not ended.any():
        actions = same.action_masks().argmax(axis=1)
        (fresh, _, ended, _, info), last = same.step(actions), later.step(actions)[0]
    row = ended.argmax()
    assert np.array_equal(info["final_obs"][row], last[row]) and fresh[row].tolist() == walk(later, 1)[0][row]


def test_a_mask_before_reset_names_the_cure():
    with pytest.raises(InputError, match="reset"):
        LudoEnv().action_masks()


def test_a_vector_of_games_is_truncated_at_max_episode_steps():
    envs = gymnasium.make_vec("ludosim/Ludo-v0", 2, max_episode_steps=3)
    _, info = envs.reset(seed=1)
    flags = []
    for _ in range(8):
        *_, terminated, truncated, info = envs.step(info["action_mask"].argmax(axis=1))
        flags.append(bool(truncated.all()))
        assert not terminated.any()
    assert flags == [False, False, True, False] * 2  # the step after a truncation only resets
