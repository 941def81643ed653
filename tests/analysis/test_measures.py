"""Each measure against a plain count over the readable game."""

from statistics import fmean

import numpy as np
import pytest

from ludosim import Rules
from ludosim.analysis.counting import tally_records
from ludosim.analysis.estimates import games_to_show, holm, proportion
from ludosim.analysis.measures import Measured
from ludosim.analysis.metrics import METRICS
from ludosim.config.load import load_experiment
from ludosim.engine.play import play_games
from ludosim.experiment import OWN, SAMPLED_GAMES
from ludosim.game.drama import drama_of
from ludosim.game.match import Match
from ludosim.game.record import record_of
from ludosim.rules.table import Table
from ludosim.sources import sources_of
from ludosim.studies.replay import Replay
from tests.summaries import OLD_SKILL, outcome_of, row, run

GAMES = 80


def percentile(values, level):
    return np.quantile(values, level, method="inverted_cdf")


def test_every_measure_equals_a_plain_count():
    table = ["fast", "random", "random"]
    rules = {"preset": "parchis-traditional", "pieces": 2, "max_rolls": 185, "places": 2, "rounds": 60}
    outcome = outcome_of(
        rules=rules,
        players=table,
        games=GAMES,
        seed=4,
        measures="all",
        seconds_per_roll=9,
        seconds_per_move=0,
        cross_check=None,
        skill=OLD_SKILL,
    )
    variant = outcome.experiment.variants[0]
    job, skilled = outcome.experiment.job(variant), sources_of(outcome.experiment, variant)["skill"].variant
    replays = [Replay(variant, job, number) for number in range(GAMES)]
    finished = [(replay, match) for replay in replays if (match := replay.played()).state.winner is not None]
    records, dramas = [record_of(match) for _, match in finished], [drama_of(match) for _, match in finished]
    assert 0 < len(finished) < GAMES

    def each(field, source=records):
        return [getattr(item, field) for item in source]

    skill = [Replay(skilled, outcome.experiment.job(skilled), number) for number in range(GAMES)]
    skill_winners = [r.strategies[winner] for r in skill if (winner := r.played().state.winner) is not None]
    skill_rate = skill_winners.count("mixed") / len(skill_winners)
    orders = [(record.result.index(1) - record.first_player) % 3 for record in records]
    winners = [replay.strategies[match.state.winner] for replay, match in finished]
    waits = np.ravel(each("waits"))
    expected = {
        "games": GAMES,
        "unfinished": GAMES - len(finished),
        "unfinished_share": 1 - len(finished) / GAMES,
        **{name: fmean(each(name)) for name in ("captures", "dead_rolls", "moves")},
        "first_player_edge": 3 * orders.count(0) / len(orders) - 1,
        "dead_roll_share": sum(each("dead_rolls")) / sum(each("rolls")),
        "first_entry_turns": waits.mean(),
        "first_entry_turns_p90": percentile(waits, 0.9),
        "first_entry_turns_p99": percentile(waits, 0.99),
        "rolls_to_winner": fmean(each("rolls")) - fmean(each("later_rolls")),
        "minutes_to_winner": (fmean(each("rolls")) - fmean(each("later_rolls"))) * 9 / 60,
        "minutes_after_winner": fmean(each("later_rolls")) * 9 / 60,
        "tie_share": fmean(each("tied")),
        "late_lead_changes": fmean(each("late_lead_changes", dramas)),
        "comeback_ratio": fmean(each("comeback", dramas)) * 3 / 2,
        "captures_suffered": fmean(each("captures")) / 3,
        "choice_share": sum(each("choices")) / sum(each("moves")),
        "skill_win_rate": skill_rate,
        "skill_edge": 3 * skill_rate - 1,
        "skill_games_needed": games_to_show(skill_rate, 1 / 3),
        "skill_elo": 400 * np.log10(2 * skill_rate / (1 - skill_rate)),
        "winner_pieces_home": fmean(each("winners_home")),
        "lead_changes": fmean(each("lead_changes", dramas)),
        "comeback_share": fmean(each("comeback", dramas)),
        "winning_margin": fmean(each("margin", dramas)),
    }
    for name, values in (
        ("rolls", each("rolls")),
        ("turns", each("turns")),
        ("minutes", np.multiply(each("rolls"), 9 / 60)),
    ):
        expected[name] = fmean(values)
        for suffix, level in ("median", 0.5), ("p90", 0.9), ("p99", 0.99):
            value = percentile([*values, *[np.inf] * (GAMES - len(finished))], level)
            expected[f"{name}_{suffix}"] = None if np.isinf(value) else value
    expected = {(name, None): value for name, value in expected.items()}
    expected["skill_win_rate_against", "random"] = skill_rate
    for place in range(3):
        expected["win_by_order", str(place + 1)] = orders.count(place) / len(orders)
        expected["win_by_seat", str(place + 1)] = [record.result[place] for record in records].count(1) / len(orders)
        by_order = [record.result[(record.first_player + place) % 3] for record in records]
        by_player = [match.state.places[replay.job.seated(replay.number).index(place)] for replay, match in finished]
        expected["place_by_order", str(place + 1)] = fmean(by_order)
        expected["place_by_player", str(place + 1)] = fmean(by_player)
        expected["win_by_player", str(place + 1)] = by_player.count(1) / len(by_player)
    expected |= {("win_by_strategy", name): winners.count(name) / len(winners) / table.count(name) for name in table}
    for square in range(68):
        expected["captures_by_square", str(square + 1)] = fmean(drama.capture_squares[square] for drama in dramas)

    approximate = {key: value and pytest.approx(value, rel=1e-5) for key, value in expected.items()}
    assert {(r["metric"], r["of"]): r["value"] for r in outcome.comparison.rows} == approximate
    assert {metric for metric, _ in expected} == {name for name, metric in METRICS.items() if not metric.checks} - {
        "skill_ladder"
    }


def test_drama_of_a_game_that_a_reader_can_follow():

    match = Match.begin(Table(Rules(arms=2, arm_length=4, skipped=0, home_stretch=1, pieces=1, pieces_out=1)), seed=0)
    # Home is 10. The first leads on 6, past halfway; the second takes the lead on 7, and wins with the first on 7.
    for face in 5, 6, 1, 3:
        match.roll((face,))
        match.play(match.options.moves[0])
    assert drama_of(match)[:4] == (1, 1, True, 3)


def test_sampled_measures_come_from_the_first_games_alone():
    fewer, more = (
        run(rules="ludo-28", measures="all", skill=OLD_SKILL, cross_check="fast", games=games)
        for games in (SAMPLED_GAMES, SAMPLED_GAMES + 5000)
    )
    assert [r for r in more if METRICS[r["metric"]].sampled] == [r for r in fewer if METRICS[r["metric"]].sampled]
    assert [r for r in more if not METRICS[r["metric"]].sampled] == run(rules="ludo-28", games=SAMPLED_GAMES + 5000)


def test_wilsons_interval_for_81_of_263():
    estimate = proportion(np.array([81]), np.array([263]))
    assert (round(estimate.low, 4), round(estimate.high, 4)) == (0.2553, 0.3662)


def test_holms_adjustment():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])


def test_pairing_narrows_the_interval_of_a_rule_that_seldom_applies():
    rows = run(rules="parchis", variants={"a": {}, "c": {"entry_evicts": True}}, games=20_000)
    changed = row(rows, "rolls", variant="c")
    assert changed["diff_high"] - changed["diff_low"] < changed["high"] - changed["low"]


def test_a_rule_that_changed_no_game_yet_gets_no_interval_and_a_reason():
    with pytest.warns(UserWarning, match="too few games differed"):
        rows = run(variants=["parchis", "parchis:entry_evicts=true"], players=["mixed"] * 2, games=1000, seed=9)
    changed = row(rows, "rolls", variant="parchis:entry_evicts=true")
    assert [changed[key] for key in ("diff", "diff_low", "diff_high", "p_adjusted")] == [0, None, None, None]


@pytest.mark.filterwarnings("ignore:.*(no effect|changes nothing)", "error:.*too few games differed")
@pytest.mark.parametrize("change", [{}, {"must_move": True}, {"pieces_to_win": 4}, {"pairs_safe": True}])
def test_rules_that_cannot_differ_have_a_difference_of_exactly_nothing(change):
    rows = run(variants={"a": {}, "b": change}, games=200, measures="all", skill=OLD_SKILL, cross_check="fast")
    assert {(r["diff_low"], r["diff_high"]) for r in rows if r["variant"] == "b" and r["high"] is not None} == {(0, 0)}


def test_partners_win_together_and_are_measured_against_a_sides_share():
    experiment, _ = load_experiment({"rules": "ludo:teams=true", "players": ["fast", "random"] * 2, "games": 500})
    (variant,) = experiment.variants
    records = play_games(experiment.job(variant), range(500))
    measured = Measured(experiment, variant, {OWN: tally_records(experiment.job(variant), records)})
    seats = [seat.value for seat in measured.family("win_by_seat").values()]
    assert seats[:2] == seats[2:] and seats[0] + seats[1] == pytest.approx(1)
    assert measured["first_player_edge"].value == pytest.approx(2 * measured.family("win_by_order")["1"].value - 1)
    assert sum(rate.value for rate in measured.family("win_by_strategy").values()) == pytest.approx(1)
    assert sources_of(experiment, variant)["skill"].variant.players == ("expert", "mixed") * 2


def test_tables_of_different_sizes_differ_only_in_the_first_players_edge():
    rows = run(variants={"four": {}, "two": {"players": 2}}, games=1000)
    assert row(rows, "win_by_order", "1", "two")["diff"] is None
    assert row(rows, "first_player_edge", variant="two")["diff"] is not None


def test_one_game_has_no_interval_and_no_finished_game_no_value():
    assert row(run(games=1), "rolls")["low"] is None
    with pytest.warns(UserWarning, match="10 of 10 games had no winner"):
        rows = run(games=10, rules={"max_rolls": 5}, measures="all")
    assert {r["metric"] for r in rows if r["value"] is not None} == {"games", "unfinished", "unfinished_share"}


@pytest.mark.filterwarnings("ignore:.*too few games differed")
@pytest.mark.parametrize("idle", ["rounds=1000", "rounds=1000:capture_points=50:home_points=99", "max_rolls=9000"])
@pytest.mark.parametrize("game", ["ludo-28", "ludo-28:teams=true", "ludo-28:places=all:pieces_to_win=3"])
def test_a_setting_that_changes_no_game_changes_no_metric(game, idle):
    skill = {"player": "defensive", "against": ["random", "fast"]}  # mixed plays for points wherever there are rounds
    rows = run(variants=[game, f"{game}:{idle}"], games=300, measures="all", skill=skill, cross_check="fast")
    plain, capped = (
        {(r["metric"], r["of"]): (r["value"], r["low"], r["high"]) for r in rows if r["variant"] == name}
        for name in (game, f"{game}:{idle}")
    )
    assert plain["comeback_share", None][0] > 0.2 and plain.items() <= capped.items()


@pytest.mark.filterwarnings("ignore:.*had no winner")
def test_a_percentile_of_length_counts_the_unfinished_games_as_the_longest():
    whole, cut = (run(rules=rules, games=2000) for rules in ("ludo", "ludo:max_rolls=480"))
    assert 0.1 < row(cut, "unfinished_share")["value"] < 0.4
    assert row(cut, "rolls_median") == row(whole, "rolls_median")
    assert [row(cut, f"{length}_p90")["value"] for length in ("rolls", "turns", "minutes")] == [None] * 3
    assert row(cut, "minutes_median")["value"] == pytest.approx(row(whole, "minutes_median")["value"], abs=0.1)


def test_an_event_that_no_game_had_has_an_upper_end_unless_it_is_impossible():
    def captures(rules):
        return row(run(rules=rules, players=2, games=300, goals={"captures": "at most 0"}), "captures")

    rare, impossible = captures("ludo-28:rounds=1:pieces=1"), captures("ludo-28:pieces=1:safe_squares=0,1,2,3,4,5,6")
    assert (rare["value"], rare["high"], rare["goal"]) == (0, pytest.approx(-np.log(0.025) / 300), "undecided")
    assert (impossible["high"], impossible["goal"]) == (0, "met")
    rows = run(rules="ludo-28:pieces=1:pieces_out=1", games=300)
    assert [row(rows, metric)["high"] for metric in ("first_entry_turns", "choice_share")] == [0, 0]


@pytest.mark.parametrize(
    "table",
    [
        {"rules": "ludo-28:rounds=25", "players": 2},
        {"rules": "ludo-28:rounds=40:teams=true:pieces=2:finished_partner=helps"},
        {"rules": "ludo-28:pieces_to_win=3:places=2", "handicap": {"pieces_to_win": 2}},
        {"rules": "ludo-28:teams=true:pieces=3", "handicap": {"pieces_to_win": 1}},
    ],
)
def test_the_winners_pieces_home_are_those_on_the_board(table):
    outcome = outcome_of(**table, games=30)
    (variant,) = outcome.experiment.variants
    ends = [Replay(variant, outcome.experiment.job(variant), number).played().state for number in range(30)]
    homes = [end.position[player] for end in ends for player in end.table.members(end.winner)]
    home = fmean(sum(at >= variant.table.board.home for at in pieces) for pieces in homes)
    assert outcome.comparison.baseline["winner_pieces_home"].value == pytest.approx(home)


@pytest.mark.parametrize(
    ("variants", "baselines"),
    [
        (["ludo:players=2", "ludo", "parchis:players=2", "parchis"], [0, 0, 0, 1]),
        (["ludo", "parchis", "parchis:players=2", "ludo-28:players=3"], [0, 0, 1, 3]),
        (["ludo", "ludo:arms=6"], [0, 0]),
    ],
)
def test_a_variant_is_compared_with_the_first_of_its_size_unless_its_size_is_all_that_changes(variants, baselines):
    comparison = outcome_of(variants=variants, games=10).comparison
    assert [comparison.variants.index(comparison.baseline_of(each)) for each in comparison.variants] == baselines
