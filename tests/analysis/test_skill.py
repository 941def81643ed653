"""Skill: what strong play gains over the toughest simple table."""

from dataclasses import replace

import numpy as np
import pytest

import ludosim
from ludosim import Rules
from ludosim.analysis.counting import tally_records
from ludosim.analysis.estimates import difference
from ludosim.analysis.measures import Measured, toughest
from ludosim.analysis.methods import _over_the_learning
from ludosim.analysis.tally import ALWAYS_COUNTED, GROUPS, Cells, Tally
from ludosim.config.load import load_experiment
from ludosim.engine.play import Records, play_games
from ludosim.experiment import OWN, SKILL
from ludosim.pipeline import carry_out
from ludosim.rules.table import Table
from ludosim.runs.observer import Observer
from ludosim.runs.workers import worker_pool
from ludosim.sources import sources_of, without_unasked_experts
from ludosim.studies import report_of
from tests.summaries import outcome_of, row, run

SIMPLE = {"player": "mixed", "against": ["random", "fast", "aggressive"]}
SMALL = {"rules": "ludo-28:pieces=2:arm_length=4:home_stretch=2", "players": 2, "measures": "all", "games": 50}


def test_some_games_choose_the_toughest_table_and_later_ones_measure_it(tmp_path):
    game = {"rules": "ludo-28", "players": 2, "measures": "all", "cross_check": None, "games": 600, "skill": SIMPLE}
    rows = ludosim.run(game, out=tmp_path, report=False).summary.to_dicts()

    def wins(against, games):
        plain = run(rules="ludo-28", players=["mixed", against], games=games)
        return games * row(plain, "win_by_player", "1")["value"]

    chosen = {name: wins(name, 600) for name in SIMPLE["against"]}
    assert {name: 600 * row(rows, "skill_win_rate_against", name)["value"] for name in chosen} == pytest.approx(chosen)
    rival = min(chosen, key=chosen.get)
    rate = row(rows, "skill_win_rate")["value"]
    assert 600 * rate == pytest.approx(wins(rival, 1200) - chosen[rival])
    assert row(rows, "skill_elo")["value"] == pytest.approx(400 * np.log10(rate / (1 - rate)))
    assert ludosim.load(tmp_path).summary.to_dicts() == rows


def test_the_choice_of_a_table_does_not_bias_the_elo_and_its_interval_covers_the_truth(monkeypatch):
    monkeypatch.setattr("ludosim.analysis.methods._is_even", lambda played: False)  # measure what symmetry would tell
    """One piece leaves no choice, so the truth is 0. Each table gets its own dice, or none could be lucky."""
    config = {
        "rules": "ludo-28:pieces=1:arm_length=4",
        "players": 2,
        "skill": SIMPLE,
        "cross_check": None,
        "games": 244,
    }
    experiment, count = load_experiment(config).experiment, 400
    (variant,), games = experiment.variants, 244
    sources = {name: each for name, each in sources_of(experiment, variant).items() if name.startswith("against")}
    jobs = {name: replace(experiment.job(each.variant), seed=seed) for seed, (name, each) in enumerate(sources.items())}
    tables = {name: play_games(job, range(2 * count * games)).table for name, job in jobs.items()}

    def tally(name, block):
        numbers = range(block * games, (block + 1) * games)
        return tally_records(jobs[name], Records(numbers, tables[name][:, numbers.start : numbers.stop], None))

    elos, lowest = [], []
    for block in range(0, 2 * count, 2):
        tallies = {name: tally(name, block) for name in jobs}
        measuring = tally(f"against:{toughest(tallies, experiment)}", block + 1)
        measured = Measured(experiment, variant, tallies | {OWN: measuring, SKILL: measuring})
        elos.append(measured["skill_elo"])
        lowest.append(min(rate.value for rate in measured.family("skill_win_rate_against").values()))
    values = [elo.value for elo in elos]
    assert abs(np.mean(values)) < 3 * np.std(values) / count**0.5 and np.mean(lowest) < 0.48
    assert 0.92 <= np.mean([elo.low <= 0 <= elo.high for elo in elos]) <= 0.98


def test_a_game_with_no_choices_has_no_skill():
    report = report_of(outcome_of(**SMALL | {"rules": "ludo-28:pieces=1", "games": 4000, "cross_check": None}))
    elo = report.comparison.baseline["skill_elo"]
    assert elo.low == elo.value == elo.high == 0 and "so the game is pure luck" in report.answer


def test_the_ladder_goes_from_the_expert_to_random_play():
    rows = run(**SMALL | {"games": 300, "cross_check": None})
    ladder = {each["of"]: each["value"] for each in rows if each["metric"] == "skill_ladder"}
    assert list(ladder) == ["0%", "25%", "50%", "75%", "100%"]
    assert ladder["0%"] == row(rows, "skill_win_rate_against", "mixed")["value"]
    plain = run(rules=SMALL["rules"], players=["random", "mixed"], games=300)
    assert ladder["100%"] == row(plain, "win_by_player", "1")["value"]


@pytest.mark.parametrize(
    ("asking", "skilled", "checks"),
    [
        ({}, "", ("random", "mixed")),
        ({"sweep": {"home_bonus": list(range(16))}}, "expert", ("random", "mixed", "expert")),
        ({"skill": {"against": "mixed"}}, "expert", ("random", "mixed", "expert")),
        ({"goals": {"skill_elo": "maximize"}}, "expert", ("random", "mixed", "expert")),
        ({"skill": {"player": "mixed"}}, "mixed", ("random", "mixed")),
    ],
)
def test_many_variants_learn_no_expert_that_was_not_asked_for(asking, skilled, checks):
    experiment = without_unasked_experts(
        load_experiment({"sweep": {"home_bonus": list(range(17))}} | asking).experiment
    )
    assert (experiment.skilled, experiment.cross_check) == (skilled, checks)


def test_a_run_without_its_skill_says_how_to_get_it():
    report = report_of(outcome_of(**SMALL, sweep={"home_bonus": list(range(17))}))
    assert not [each for each in report.json() if each["metric"] in ("skill_win_rate", "skill_elo")]
    assert "--set skill.player=expert" in report.scorecard().key


def test_among_many_variants_those_that_miss_a_cheap_goal_learn_nothing(tmp_path):
    goals = {"rolls": "at most 20", "skill_elo": "maximize"}
    config = SMALL | {"rules": "ludo-28:pieces=2", "goals": goals, "sweep": {"arm_length": list(range(4, 21))}}
    rows = ludosim.run(config, out=tmp_path, report=False).summary
    hopeless = set(rows.filter(metric="rolls", goal="missed")["variant"]) - {"arm_length=4"}
    assert len(hopeless) > 10 and set(rows.filter(metric="skill_elo")["variant"]) == set(rows["variant"]) - hopeless
    assert ludosim.load(tmp_path).summary.equals(rows)


def test_a_check_and_a_run_say_how_much_learning_is_to_come(cli, config, monkeypatch, tmp_path):
    monkeypatch.setattr("ludosim.engine.lessons._folder", lambda: tmp_path / "players")
    path = config("games: 20\nrules: ludo-28\nplayers: 2\nsweep: {pieces: [1, 2]}")
    assert "To learn first, in seconds each: expert and tuned for 2 rule sets" in cli("run", path, "--check").prose
    assert "expert and tuned for 2 rule sets" in cli("run", path, "--no-report").err
    assert cli("run", path, "--check", "--json").json["to_learn"] == 0


def test_skill_is_measured_against_the_variants_own_tuned_by_two_runs_of_the_learning():
    rows = run(**SMALL | {"rules": "ludo-28:pieces=3", "games": 400, "cross_check": None})
    against = {each["of"]: each["value"] for each in rows if each["metric"] == "skill_win_rate_against"}

    def wins(seed, games):
        plain = run(rules="ludo-28:pieces=3", players=[f"expert:seed={seed}", f"tuned:seed={seed}"], games=games)
        return games * row(plain, "win_by_player", "1")["value"]

    assert list(against) == ["random", "mixed", "tuned"]
    assert 400 * against["tuned"] == pytest.approx(wins(0, 200) + wins(1, 400) - wins(1, 200))


@pytest.mark.parametrize("wins_against_mixed, rival", [(45, "tuned"), (44, "tuned"), (40, "mixed")])
def test_a_stock_table_must_be_clearly_tougher_than_tuned_to_measure_skill(wins_against_mixed, rival):
    def tally(wins):
        counts = {"games": 130, "finished": 130, "wins_by_player": wins}
        return Tally(
            {name: Cells.of(np.full((1, GROUPS), n)) for name, n in counts.items()}, None, None, ALWAYS_COUNTED
        )

    tallies = {"against:mixed": tally(wins_against_mixed), "against:tuned": tally(45)}
    assert toughest(tallies, load_experiment({}).experiment) == rival


def test_an_interval_and_a_difference_cover_the_luck_of_learning():
    """Runs of the learning are drawn here, with true win rates that spread by about 8 Elo around 60%."""
    rng, table, covered, differs = np.random.default_rng(1), Table(Rules(), 2), [], []

    def estimate():
        halves = []
        for rate in rng.normal(0.6, 0.011, 2):
            games = np.full((1, GROUPS), 330)
            cells = {"finished": Cells.of(games), "wins_by_player": Cells.of(rng.binomial(games, rate))}
            halves.append(Tally(cells, None, None, ALWAYS_COUNTED))
        return _over_the_learning(*halves, table)

    for _ in range(500):
        one, other = estimate(), estimate()
        covered.append(one.low <= 0.6 <= one.high)
        differs.append(difference(one, other).p < 0.05)
    assert 0.9 <= np.mean(covered) <= 0.99 and np.mean(differs) <= 0.1


def test_a_terminal_is_told_of_length_and_fairness_before_anyone_learns(monkeypatch, tmp_path):
    class Watcher(Observer):
        is_watched = True

        def tell(self, message):
            told.append(message)

    monkeypatch.setattr("ludosim.engine.lessons._folder", lambda: tmp_path / "players")
    told, experiment = [], load_experiment(SMALL | {"cross_check": None}).experiment
    with worker_pool(1, None, Observer()) as workers:
        carry_out(experiment, None, False, workers, Watcher())
    assert "minutes. The first mover wins" in told[1] and told[2].startswith("Learning")
