"""`expert`: the same in both engines, the same wherever it is learned, strong, and honest about the chances."""

import hashlib
import random
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import ludosim
from ludosim import Batch, Game, Rules
from ludosim.engine import layout, lessons
from ludosim.engine.evaluator import Evaluator
from ludosim.engine.job import Job
from ludosim.engine.lessons import stock_expert
from ludosim.engine.opening import Opening
from ludosim.engine.play import play_games
from ludosim.engine.practice import Practice
from ludosim.game.notation import read_state
from ludosim.game.options import find_options
from ludosim.game.state import opening_state
from ludosim.players import network
from ludosim.players.expert import Expert
from ludosim.players.player import as_mistakes, take_step
from ludosim.players.roster import Roster
from ludosim.players.weights import scale
from ludosim.rules.table import Table
from tests.engine.test_lockstep import assert_lockstep, assert_lockstep_from
from tests.summaries import row, run
from tests.tables import crowded_state, random_job

SMALL = "ludo-28:pieces=2"
COMPARE = "compare", SMALL, "--players", 2, "--strategy", "expert", "--games", 20, "--set", "measures=basic"
QUIETLY = "--no-report", "--json"
REAL_PRACTICE = lessons.DEFAULT_PRACTICE  # before the tests lower it


def untaught(rng, spread=300):
    """Every weight counts, so that any input on which the engines differ shows."""
    shape = rng.choice([1, 2, 3]), network.ROWS, network.UNITS
    weights = np.random.default_rng(rng.getrandbits(32)).integers(-spread, spread, shape)
    weights[:, network.SCALED : network.TURN] *= 8
    return Expert.of(weights)


def with_experts(rng, job):
    experts = [untaught(rng), replace(untaught(rng), mistakes=as_mistakes(0.3))]
    experts.append(Expert.of(experts[0].towers, passes=False))
    return replace(job, players=(experts[0], *(rng.choice([each, *experts]) for each in job.players[1:])))


@pytest.mark.parametrize("batch", range(3))
def test_both_engines_play_the_same_games(batch, monkeypatch):
    rng = random.Random(batch)
    for module in ("players.expert", "engine.experts") if batch == 0 else ():
        monkeypatch.setattr(f"ludosim.{module}.patience", lambda table: 3)  # so that these short games outlast it
    for _ in range(12):
        assert_lockstep(
            with_experts(rng, random_job(rng, max_rolls=rng.choice([30, 150]))), range(70), [rng.randrange(70)]
        )
    for _ in range(40):
        job = with_experts(rng, random_job(rng, max_rolls=8))
        assert_lockstep_from(replace(job, rotate=False, opening=Opening(crowded_state(rng, job.table))), games=2)


@pytest.mark.parametrize("lookahead, games, dice", [(1, 12, 1), (1, 1, 2), (2, 2, 1)])
def test_both_engines_look_ahead_alike(lookahead, games, dice):
    rng = random.Random(lookahead)
    for _ in range(games):
        job = random_job(rng, max_rolls=4, dice=dice)
        expert = replace(untaught(rng, spread=30), lookahead=lookahead)
        job = replace(job, players=(expert,) * job.table.players, rotate=False)
        state = crowded_state(rng, job.table)
        assert_lockstep_from(replace(job, opening=Opening(state)), games=1)
        if not state.over:
            assert Evaluator(job.table, expert).of_state(state) == expert.chances(state), state


def test_both_engines_give_the_same_chances():
    rng = random.Random(7)
    for _ in range(80):
        job, expert = replace(random_job(rng), rotate=False), untaught(rng)
        match = replace(job, opening=Opening(crowded_state(rng, job.table))).match(0)
        for _ in range(rng.randrange(12)):
            if not match.state.over:
                take_step(match, job.players[match.state.turn.player])
        if not (state := match.state).over:
            evaluator = Evaluator(job.table, expert)
            assert evaluator.of_state(state) == expert.chances(state), state
            for choice, chance in evaluator.of_choices(state).items():
                assert chance == expert.chances_after(state, choice)[state.turn.player], state


@pytest.mark.parametrize("lookahead", [0, 1, 2])
def test_a_move_that_ties_on_points_is_worth_its_share(lookahead):
    table = Table(Rules("ludo:must_move=true:rounds=1"), 2)
    state = read_state(table, "0,0,0,9/0,0,0,6 player=2 dice=3 turn_rolls=1 first_player=1")
    evaluator = Evaluator(table, replace(untaught(random.Random(1)), lookahead=lookahead))
    assert list(evaluator.of_choices(state).values()) == [0.5]


def test_a_look_ahead_weighs_each_roll_by_its_odds():
    """The last roll wins with a 5 or a 6, and ties with a 4."""
    table = Table(Rules("ludo:pieces=1:must_move=true:rounds=1:die_weights=1,1,1,2,1,2"), 2)
    evaluator = Evaluator(table, replace(untaught(random.Random(1)), lookahead=1))
    assert evaluator.of_state(read_state(table, "9/5 player=2 first_player=1")) == (0.5, 0.5)
    assert evaluator.odds[1].tolist() == [1 / 8, 1 / 8, 1 / 8, 2 / 8, 1 / 8, 2 / 8]


def test_advice_is_the_same_however_long_the_game_has_lasted():
    table, expert = Table(Rules("ludo"), 2), untaught(random.Random(2))
    fresh = read_state(table, "3,9,20,33/0,0,4,17 dice=2 turn_rolls=1")
    moves, evaluator = find_options(fresh).moves, Evaluator(table, expert)
    for rolls in range(2 * network.patience(table), 2 * network.patience(table) + 24):
        late = fresh._replace(rolls=rolls)
        assert expert.best(late, moves, True) == expert.best(fresh, moves, True)
        assert evaluator.of_state(late) == evaluator.of_state(fresh)


def network_of(rules, players=2, games=300):
    return hashlib.sha256(Practice(Table(Rules(rules), players), games).perform()).hexdigest()[:16]


def learned_digests():
    return [network_of(SMALL), network_of("ludo-points:dice=2:teams=true:must_move=false", 4, 100)]


def test_it_learns_these_networks_on_every_machine():
    """If this fails on purpose, raise METHOD_VERSION."""
    assert learned_digests() == ["d4ee42484f245922", "1f20f29c4e927263"]


def test_a_setting_that_changes_no_game_changes_no_network():
    assert network_of(SMALL) == network_of(f"{SMALL}:rounds=1000") == network_of(f"{SMALL}:max_rolls=7")


@pytest.fixture(scope="module")
def solved_game(compiled):
    table = Table(Rules("ludo-german:first_player=first_seat"), 2)
    return table, Expert(Practice(table, REAL_PRACTICE).perform())


def test_the_default_practice_comes_near_perfect_play(solved_game):
    """Against this opponent perfect play wins 69.4%, and `tuned` 64.3%."""
    table, expert = solved_game
    job = Job(table, (expert, scale({"capture": 1000, "progress": 1})), False, 1)
    assert np.mean(play_games(job, range(60_000)).table[layout.WINNER] == 0) > 0.655


@pytest.mark.parametrize("position", ["0,0,0,1/0,0,0,1", "0,9,30,44/0,0,12,20", "0,0,2,44/5,33,43,44"])
def test_its_chances_are_those_of_its_own_games(solved_game, position):
    table, expert = solved_game
    state = Game(table.rules, position=position)._match.state
    won = play_games(Job(table, (expert,) * 2, False, 1, Opening(state)), range(5000)).table[layout.WINNER] == 0
    assert expert.chances(state)[0] == pytest.approx(won.mean(), abs=0.04)


def idler():
    weights = np.zeros((1, network.ROWS, network.UNITS), "<i2")
    weights[0, network.OUTPUT], weights[0, network.TURN : network.STANDING] = 2048, 4096
    weights[0, network.SCALED + network.LEAD] = -4096  # so it shuns every step forward
    return Expert.of(weights)


def test_a_table_that_always_wants_to_pass_still_ends_its_games():
    table = Table(Rules("ludo:pieces=1:entry_rolls=1,2,3,4,5,6"), 2)
    records = play_games(Job(table, (idler(),) * 2, False, 1), range(50)).table
    assert (records[layout.WINNER] != layout.UNFINISHED).all() and records[layout.ROLLS].min() > network.patience(table)


def test_one_that_would_shut_its_rival_in_for_ever_lets_go_in_both_engines():
    """It cannot come home without a capture, and stands on the only square where its prey can enter."""
    table = Table(
        Rules(f"{SMALL}:square_holds=any:safe_squares=0", protected_landing="forbidden", capture_to_finish=True), 2
    )
    gate = table.progress_at(0, table.square(1, 1))
    weights = np.zeros((1, network.ROWS, network.UNITS), "<i2")
    weights[0, [network.OUTPUT, *(network.PLACE + rank * network.PLACES + gate for rank in range(2))]] = 2048
    state = opening_state(table, 0, ((1, gate), (0, 0)))
    job = Job(table, (Expert.of(weights),) * 2, False, 1, opening=Opening(state))
    records = play_games(job, range(50)).table
    assert (records[layout.WINNER] != layout.UNFINISHED).all()
    assert np.median(records[layout.ROLLS]) > 2 * network.patience(table)
    assert_lockstep_from(job, games=3)


def test_one_that_loses_by_passing_learns_again_without(monkeypatch):
    learn = Practice._learn
    monkeypatch.setattr(
        Practice, "_learn", lambda self, brake, passes: (idler(), 1) if passes else learn(self, brake, False)
    )
    table = Table(Rules("ludo:pieces=2"), 2)
    expert = Expert(Practice(table, 2000).perform())
    winners = play_games(Job(table, (expert, scale({})), False, 1), range(2000)).table[layout.WINNER]
    assert not expert.passes and np.mean(winners == 0) > 0.55


def test_one_that_gains_by_passing_goes_on_with_it():
    assert Expert(Practice(Table(Rules("ludo"), 4), 3000).perform()).passes


@pytest.mark.parametrize("change", ["teams=true:finished_partner=helps", "places=all", "rounds=12:capture_points=10"])
def test_it_learns_teams_places_and_points(change):
    strategies = {"strong": {"base": "expert", "practice": 3000}}
    players = ["strong", "random", "strong" if "teams" in change else "random", "random"]
    rows = run(rules=f"{SMALL}:{change}", strategies=strategies, players=players, games=4000)
    assert row(rows, "win_by_strategy", "strong")["low"] > (0.5 if "teams" in change else 0.25) + 0.04


@pytest.fixture
def practices(compiled, tmp_path, monkeypatch):
    """An empty cache, and the tables that are practised from now on."""
    tables, perform = [], Practice.perform
    monkeypatch.setenv("LUDOSIM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(Practice, "perform", lambda self, brake: tables.append(self.table) or perform(self, brake))
    return tables


def test_only_the_rules_seats_and_practice_decide_it(practices):
    variants = {
        "plain": {},
        "other company": {"players": ["expert", "fast"]},
        "a handicap": {"handicap": {"pieces_out": 1}},
        "mistakes": {"strategy": "easy"},
        "side by side": {"seats": [1, 2]},
    }
    strategies = {"easy": {"base": "expert", "mistakes": "40%"}}
    run(rules=SMALL, players=2, strategy="expert", strategies=strategies, variants=variants, games=10, seed=7)
    assert sorted(table.seats for table in practices) == [(1, 2), (1, 3)]


def test_a_run_keeps_it_in_its_folder_and_the_cache_on_any_threads(cli, practices, tmp_path):
    first = cli(*COMPARE, *QUIETLY, "--out", "x", "--threads", 1)
    assert "Learning by self-play, once: expert for 1 rule set" in first.err
    assert cli("run", "x/config.yaml", *QUIETLY, "--out", "from the cache").json == first.json
    shutil.rmtree(tmp_path / "cache")
    assert cli(*COMPARE, *QUIETLY, "--out", "x").json == first.json
    replayed = [cli("replay", "x", "--game", game, "--json").json["rolls"] for game in range(20)]
    assert len(practices) == 1 and np.mean(replayed) == pytest.approx(row(first.json, "rolls")["value"])
    assert cli(*COMPARE, *QUIETLY, "--out", "afresh", "--threads", 2).json == first.json and len(practices) == 2


def test_a_damaged_network_is_learned_again_and_one_in_a_folder_is_named(cli, practices, tmp_path):
    first, game = cli(*COMPARE, *QUIETLY, "--out", "x").json, cli("replay", "x", "--game", 3, "--text").out
    for path in (*tmp_path.glob("cache/players/*"), *Path("x/data/players").iterdir()):
        path.write_bytes(path.read_bytes()[:-9])
    with pytest.warns(UserWarning, match="players.expert@.* is damaged"):
        assert ludosim.load("x").summary.height == len(first) and len(practices) == 1
    replayed = cli("replay", "x", "--game", 3, "--text")
    assert replayed.out == game and "is damaged" in replayed.err and len(practices) == 2
    assert (
        cli(*COMPARE, *QUIETLY, "--out", "x").json == first and cli("report", "x", "--json").err.count("damaged") == 0
    )


def test_moves_gives_a_strategys_choice_and_the_experts_chances(cli, config):
    asked = "moves", "ludo", "--position", "0,9,28,57/0,0,0,4", "--dice", 2, "--json", "--strategy"
    assert [cli(*asked, name).json["choice"] for name in ("random", "fast", "aggressive")] == [0, 1, 1]
    answer = cli(*asked, "expert").json
    game = Game(position="0,9,28,57/0,0,0,4")
    game.roll(2)
    choice = game.suggest("expert")
    assert answer["choice"] == (choice and game.legal_moves().index(choice))
    assert (answer["moves"][answer["choice"]] if choice else answer["pass"])["chance"] == round(game.chances()[0], 4)
    lines = '{"rules": "ludo", "position": "0,9,28,57/0,0,0,4", "player": 1, "dice": %s, "strategy": "%s"}\n'
    batch = cli("moves", "--batch", config(lines % (2, "fast") + lines % (2, "fsat"), "asked.jsonl"))
    assert '"choice": 1' in batch.out and "Did you mean fast?" in batch.err


def test_chances_add_up_at_every_moment_and_end_with_the_winner():
    game = Game(f"{SMALL}:teams=true", seed=1)
    while not game.over:
        chances = game.chances()
        assert chances[:2] == chances[2:] and sum(chances[:2]) == pytest.approx(1)
        game.roll() if game.must_roll else game.play(game.suggest())
    assert game.chances()[game.winner - 1] == 1


@pytest.mark.parametrize("rules", ["parcheesi", "ludo:dice=2", "ludo-28:pieces=2:teams=true:finished_partner=helps"])
def test_a_learner_sees_the_position_after_each_action_and_whether_the_turn_goes_on(rules):
    batch, rng = Batch(rules, 3, players=[None, "expert", None, "mixed"], seed=1), np.random.default_rng(1)
    decisions = batch.reset()
    for _ in range(60):
        assert not decisions.chances[~decisions.legal].any()
        assert not decisions.after[~decisions.legal].any() and not decisions.again[~decisions.legal].any()
        for action in np.flatnonzero(decisions.legal[0]):
            game, wanted = (
                Game(rules, state=decisions.state(0)),
                (decisions.using[0, action], decisions.origin[0, action]),
            )
            mover, expert = game.player, stock_expert(game._match.table)
            game.play(next((move for move in game.legal_moves() if (move.using, move.origin) == wanted), None))
            assert np.array_equal(np.sort(decisions.after[0, action]), np.sort(np.roll(game.pieces, 1 - mover, axis=0)))
            assert decisions.chances[0, action] == expert._by_player(game._match.state)[mover - 1]
            assert decisions.again[0, action] == (not game.over and "turn_rolls" in game.state)
        decisions, _, _ = batch.step((decisions.legal * rng.random(decisions.legal.shape)).argmax(axis=1))


def test_one_who_has_resigned_has_no_chance():
    game = Game(SMALL, state="3,9/-/0,4/0,12")
    assert game.chances()[1] == 0 and sum(game.chances()) == pytest.approx(1)
    assert Roster().lesson("expert", game._match.table)
