from itertools import permutations
from pathlib import Path

import numpy as np
import pytest

from ludosim.analysis.estimates import proportion
from ludosim.config.load import load_experiment
from ludosim.rules.ruleset import changes_from
from ludosim.studies.effects import effects_experiment
from ludosim.studies.tournament import ratings
from tests.goldens import FOLDER
from tests.summaries import row


def test_effects_changes_one_setting_at_a_time_and_skips_the_idle_ones():
    source, _ = load_experiment({"rules": "ludo"})
    baseline, *others = (experiment := effects_experiment(source, source.variants[0])).variants
    assert all(len(changes_from(baseline.rules, variant.rules)) == 1 for variant in others)
    assert {"dice=2", "entry_rolls=1,6", "finish=home_stretch", "extra_roll_on=six"} <= {v.name for v in others}
    skipped = {line.partition(":")[0] for line in experiment.skipped}
    assert {"blockades=everyone", "extra_roll_on=doubles", "three_sixes=forfeit", "must_move=true", "arms=3"} <= skipped


def test_effects_ranks_the_changes_and_never_a_stalling_one_as_shorter(cli):
    done = cli("effects", "ludo-28:max_rolls=700", "--games", 1500, "--set", "cross_check=none", "--out", "x")
    assert "With “Win with 1 piece home”, games are" in done.prose
    assert "“Enter on any roll”: " in done.err and "With “Enter on any" not in done.prose and "(stalls)" in done.prose
    chart = Path("x/figures/effects.svg").read_text("utf-8")
    assert "Win with 1 piece home" in chart and "Enter on any" not in chart


@pytest.mark.parametrize("players", [2, 3])
def test_a_tournament_ranks_stock_and_own_strategies(cli, config, players):
    path = config("rules: parchis\nstrategies: {reckless: {danger_entered: 1, capture: -99}}")
    flags = "tournament", path, "--players", players, "--games", 1500, "--out", "x", "--json"
    rows = cli(*flags).json
    ranking = [r["strategy"] for r in rows if r["against"] is None]
    assert (len(rows), ranking[-1]) == (9 * 9, "reckless") and ranking[0] in ("expert", "tuned", "mixed")
    assert all(r["low"] < r["value"] < r["high"] for r in rows)
    assert Path("x/figures/tournament.png").exists()
    assert cli("report", "x", "--json").json == rows


@pytest.mark.parametrize("study", [("tournament", "--strategies", "fast,random"), ("effects",)])
def test_a_studys_stored_config_runs_as_that_study(cli, study):
    flags = "--out", "x", "--no-report"
    first = cli(*study, "ludo-28:pieces=1", "--games", 50, "--set", "measures=basic", *flags)
    Path("x/manifest.json").write_text("{")
    assert first.status == 0 and cli("run", "x/config.yaml", *flags).out == first.out


def test_tune_improves_on_its_start_and_writes_a_config_that_runs(cli):
    flags = (
        "tune",
        "ludo-28:pieces=3",
        "--start",
        "random",
        "--against",
        "random",
        "--games",
        "400k",
        "--out",
        "x",
        "--json",
    )
    tuned = cli(*flags).json
    assert tuned["diff_low"] > 0.05 and tuned["games"] <= 400_000
    rerun = row(
        cli("run", "x/tuned.yaml", "--games", "50k", "--no-report", "--json").json, "win_by_strategy", "trained"
    )
    assert rerun["low"] < tuned["high"] and tuned["low"] < rerun["high"]


def test_a_tournament_leaves_out_a_handicap_and_says_so(cli):
    flags = "tournament", "ludo-28", "--strategies", "fast,mixed", "--games", 100, "--json", "--no-report"
    uneven = cli(*flags, "--set", "handicap.pieces_out=1")
    assert uneven.json == cli(*flags).json and "Skipped the handicap" in uneven.err


def test_self_play_repeats_with_its_seed_and_keeps_earlier_results(cli):
    flags = "tune", "ludo-28", "--self-play", "--players", 2, "--games", "1k", "--out", "x"
    first, again, other = cli(*flags), cli(*flags), cli(*flags, "--seed", 1)
    assert first.out == again.out != other.out
    assert sorted(path.name for path in Path("x").iterdir()) == ["tuned-2.yaml", "tuned.yaml"]


def test_bench_measures_every_table_and_prints_the_signature(cli):
    measured = cli("bench", "--games", 200, "--threads", 2, "--json").json
    assert measured["signature"] in (FOLDER / "signature.txt").read_text()
    assert len({(speed["rules"], speed["strategy"], speed["threads"]) for speed in measured["speeds"]}) == 12 * 2 * 2


@pytest.mark.parametrize("sides", [2, 4])
def test_elo_finds_the_ratings_that_made_the_games_and_its_intervals_cover_them(sides):
    true, rng, games = {"a": 0.0, "b": 60.0, "c": 300.0}, np.random.default_rng(0), np.full(61, 30)

    def played(one, other):
        return proportion(rng.binomial(games, 1 / (1 + (sides - 1) * 10 ** ((true[other] - true[one]) / 400))), games)

    covered = []
    for _ in range(200):
        elos = ratings(list(true), {pairing: played(*pairing) for pairing in permutations(true, 2)}, sides)
        covered += [elos[name].low <= true[name] <= elos[name].high for name in "bc"]
        assert elos["a"].value == elos["a"].low == elos["a"].high == 0
    assert 0.92 <= np.mean(covered) <= 0.98


def test_a_tournaments_scores_have_their_elo(cli):
    flags = "--strategies", "random,mixed", "--players", 2, "--games", 2000, "--no-report", "--json"
    best, _, worst, _ = cli("tournament", "ludo-28", *flags).json
    assert best["elo"] == pytest.approx(400 * np.log10(best["value"] / worst["value"]), abs=5)
    assert best["elo_low"] < best["elo"] < best["elo_high"] and worst["elo"] == 0
