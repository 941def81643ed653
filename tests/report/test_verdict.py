"""The first screen: the verdict and the scorecard, wherever they are shown."""

import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from rich.console import Console

import ludosim
from ludosim.analysis.estimates import Estimate
from ludosim.config.load import load_experiment
from ludosim.report.cautions import cautions
from ludosim.report.gauges import gauge
from ludosim.report.goals import best_tradeoffs
from ludosim.report.names import title_of
from ludosim.report.numbers import plain
from ludosim.report.page import markdown_text
from ludosim.report.terminal import print_summary
from ludosim.studies import report_of
from tests.summaries import OLD_SKILL, outcome_of
from tests.tables import ROOT

SAMPLED = {"measures": "all", "skill": OLD_SKILL, "cross_check": "none"}
PIECES = {"four": {}, "two": {"pieces": 2}, "one": {"pieces": 1}}
MARKUP = "<b>a|b</b> *c* _d_ `e` [f](g) ![h](i) &amp; \\ ~~j~~ $k$ #"


def brief(**config):
    return report_of(outcome_of(**{"rules": "ludo-28", "games": 2000, **config}))


def titles(**config):
    return [column.title for column in brief(games=300, **SAMPLED, **config).scorecard().columns]


def test_without_goals_the_verdict_gives_the_largest_change_with_both_ends():
    told = brief(variants=PIECES)
    assert re.match(r"With “one”, games are \d\d% shorter \(typically [\d.]+ minutes, down from \d+\)", told.answer)
    assert len(told.verdict()) <= 4 and "±" not in told.answer and "“random”" in told.setting
    assert [row.cells[0].mark for row in told.scorecard().rows] == ["", "▼", "▼"]


def test_with_goals_it_names_those_that_meet_them_and_they_come_first():
    told = brief(variants=PIECES, goals={"minutes": "at most 20", "captures": "at least 2"})
    assert told.answer.startswith("Only “two” meets both goals: ") and "With “two”, games are" in told.answer
    first, *others = told.scorecard().rows
    assert (first.title, first.meets) == ("two", True) and not any(row.meets for row in others)
    assert [score.sign for score in first.cells if score.status] == ["✓", "✓"]


def test_where_none_meets_them_it_names_the_nearest():
    told = brief(variants=PIECES, goals={"minutes": "at most 1"}).answer
    assert re.match(r"No variant meets the goal\. The nearest is “one”: .* minutes \(goal: at most 1\)", told)


def test_a_goal_that_is_too_close_to_call_is_not_called_missed():
    told = brief(games=300, goals={"first_player_edge": "-1% to 15%"}).answer
    assert "is not shown to meet the goal" in told and "more games" in told


def test_a_larger_table_is_not_told_as_more_comebacks():
    told = brief(sweep={"players": [2, 4]}, **SAMPLED)
    assert "of wins are comebacks" not in told.answer
    card = told.scorecard()
    assert card.rows[1].cells[[column.title for column in card.columns].index("Comebacks")].mark == ""


def test_each_way_to_end_a_game_has_its_columns():
    assert {"First team wins", "A sensible team wins"} <= set(titles(rules="ludo-28:teams=true"))
    assert "Minutes after that" in titles(rules="ludo-28:places=all")
    assert {"Last mover wins", "Ties"} <= set(titles(rules="ludo-28:rounds=20"))
    card = brief(games=300, **SAMPLED, handicap={"pieces_out": 1}).scorecard()
    assert card.columns[0].title == "Player 1 wins" and "games with no handicap" in card.key
    assert "with the handicap, wins" in brief(handicap={"pieces_out": 1}).verdict()[0]


def test_swept_keys_are_told_in_words_but_a_name_that_only_looks_like_one_is_not():
    swept = load_experiment({"sweep": {"entry_rolls": [[1, 6]], "players": [2]}}).experiment
    assert title_of(swept.variants[0]) == "Enter on a 1 or a 6, 2 players"
    assert title_of(load_experiment({"variants": {"dice=2": {"pieces": 2}}}).experiment.variants[0]) == "dice=2"


def test_a_title_says_once_whose_handicap_it_is():
    swept = load_experiment({"sweep": {"handicap.pieces_out": [1], "handicap.pieces_to_win": [2]}}).experiment
    assert title_of(swept.variants[0]) == "Player 1: 1 piece out at the start; win with 2 pieces home"


def test_every_warning_names_a_variant_in_words():
    outcome = outcome_of(rules="ludo-28:max_rolls=50", games=100, sweep={"pieces": [3], "must_move": [False]})
    assert [caution.partition(", ")[0] for caution in cautions(outcome)] == ["“3 pieces each"] * 2


def test_a_longer_game_with_no_more_skill_is_no_best_trade_off():
    variants = {"one": {"pieces": 1}, "one, far": {"pieces": 1, "arm_length": 9}, "four": {}}
    comparison = outcome_of(rules="ludo-28", variants=variants, measures="all", skill=OLD_SKILL, games=2000).comparison
    assert [measured.variant.name for measured in best_tradeoffs(comparison.variants)] == ["one", "four"]


def test_users_text_stays_text_in_markdown_and_jupyter():
    config = {
        "question": MARKUP,
        "games": 200,
        "measures": "basic",
        "strategies": {MARKUP: {"capture": 1}},
        "players": [MARKUP, "random"],
        "variants": {MARKUP: {}, "other": {"pieces": 2}},
        "goals": {f"win_by_strategy.{MARKUP}": "at least 1%"},
    }
    results = ludosim.run(config)
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(results._repr_markdown_())
    inline = [token.children for token in tokens if token.type == "inline"]
    assert {child.type for children in inline for child in children} == {"text", "strong_open", "strong_close"}
    texts = ["".join(child.content for child in children) for children in inline]
    assert texts[0] == MARKUP and f"{MARKUP} (baseline)" in texts and f"“{MARKUP}” wins (goal ≥1%)" in texts
    assert "<b>a" not in results._repr_html_() and "&lt;b&gt;a|b" in results._repr_html_()


def test_the_terminals_first_screen_and_the_markdown_have_the_same_answer(cli, config):
    done = cli(
        "run",
        config("question: How many pieces?\ngames: 300\nmeasures: basic\nsweep: {pieces: [4, 3, 2, 1]}"),
        "--out",
        "x",
    )
    told, screen = report_of(ludosim.load("x")._outcome), done.out.splitlines()[:24]
    assert screen[0] == "How many pieces?" and told.answer in " ".join(screen)
    assert any(line.startswith("1 piece each") for line in screen)
    assert Path("x/report.md").read_text("utf-8") == markdown_text(told)


@pytest.mark.parametrize(
    "estimate, unit, text",
    [
        (Estimate(9, 0.463, 0.4624, 0.4636), "share", "46%"),
        (Estimate(9, 8.234, 8.23, 8.24), "number", "8.2"),
        (Estimate(9, 8.234, 7.5, 8.9), "number", "8"),
        (Estimate(9, 1332.8, 1290.0, 1380.0), "number", "1,330"),
        (Estimate(9, 0.0041, 0.004, 0.0042), "share", "0.4%"),
        (Estimate(0), "share", "–"),
    ],
)
def test_digits_follow_the_reader_and_never_outrun_the_interval(estimate, unit, text):
    assert plain(estimate, unit) == text


def test_two_ends_get_the_digits_that_tell_them_apart():
    ends = Estimate(9, 33.42, 33.41, 33.43), Estimate(9, 33.11, 33.1, 33.12)
    assert [gauge("minutes").text(end, gauge("minutes").places_apart(*ends)) for end in ends] == ["33.4", "33.1"]


def test_the_readme_quotes_the_example_report():
    readme, example = ((ROOT / name).read_text("utf-8") for name in ("README.md", "reports/example/report.md"))
    quoted = [line.removeprefix("> ") for line in readme.partition("\n## ")[0].splitlines() if line.startswith(">")]
    assert len(quoted) > 1 and all(line in example for line in quoted)


@pytest.mark.parametrize(
    "config",
    [
        {"variants": ["ludo-british", "ludo-british:must_capture=true"]},
        {"variants": ["ludo-28", "ludo-28:max_rolls=30000"]},
        {"sweep": {"strategy": ["random", "fast"]}},
        {"variants": PIECES, "goals": {"captures": "at least 2"}},
        {"variants": PIECES, "goals": {"captures": "maximize"}},
        {},
    ],
)
def test_every_verdict_tells_of_length_and_of_fairness(config):
    answer = brief(**config).answer
    assert re.search("games are|typical game takes", answer) and re.search("fair|advantage", answer)


def test_skill_or_luck_is_answered_against_three_tables_and_an_older_definition_says_what_it_is():
    outcome = outcome_of(rules="ludo-28:pieces=3", players=2, measures="all", cross_check="none", games=2000)
    report, measured = report_of(outcome), outcome.comparison.baseline
    wins = re.search(
        r"wins (\d+)% against random players, (\d+)% against sensible ones and (\d+)% against practiced", report.answer
    )
    rates = measured.family("skill_win_rate_against") | {measured.rival: measured["skill_win_rate"]}
    assert [int(each) for each in wins.groups()] == [round(100 * rate.value) for rate in rates.values()]
    assert "one learned player" not in report.scorecard().legend
    stored = report_of(ludosim.load(ROOT / "tests/runs/format-3")._outcome).scorecard().legend
    assert "against a table of “mixed”. Its interval is of one learned player" in stored


def test_the_terminal_drops_columns_but_no_goal_and_keeps_its_headings_low():
    variants = {"a rather long name for the baseline": {}, "b": {"rounds": 20, "handicap": {"pieces_out": 1}}}
    report, console = (
        brief(games=300, variants=variants, goals={"comeback_share": "at least 9%"}, **SAMPLED),
        Console(width=80),
    )
    with console.capture() as screen:
        print_summary(console, report)
    heading, rule, *_ = re.split("\n(─+)\n", screen.get())
    heading = heading.rpartition("\n\n")[2]
    assert screen.get().count("\n─") == 1 and len(rule) <= 80 and len(heading.splitlines()) <= 3
    assert "Comebacks" in heading and "Captures" not in heading


def test_every_shipped_config_asks_a_question():
    for path in *(ROOT / "configs").glob("*.yaml"), ROOT / "ludosim" / "config" / "starter.yaml":
        assert load_experiment(path).experiment.question.endswith("?"), path


def test_each_new_mode_is_named_beside_the_classic_game_of_its_size():
    two = {"players": 2}
    answer = brief(variants={"Old 2p": two, "Old 4p": {}, "New 2p": two | {"pieces": 2}, "New 4p": {"dice": 2}}).answer
    assert "With “New 2p” in place of “Old 2p”" in answer and "With “New 4p” in place of “Old 4p”" in answer


def test_player_1_is_told_for_each_size_of_table():
    variants = {
        f"{name}{size}": {"players": [name, *["random"] * (size - 1)]} for size in (2, 4) for name in ("fast", "mixed")
    }
    two, four, *_ = brief(variants=variants).verdict()
    assert "2”, where 50% is fair" in two and "4”, where 25% is fair" in four


def test_teams_are_told_by_their_partners_and_equal_teams_say_nothing_of_a_strategy():
    same = brief(rules="ludo-28:teams=true", players=["mixed", "mixed", "random", "random"])
    assert same.answer.startswith("Partners sit opposite, so the teams are alike")
    assert not [row for row in same.json() if row["metric"] == "win_by_strategy"]
    unlike = brief(rules="ludo-28:teams=true", players=["mixed", "random", "fast", "random"]).answer
    assert re.match(r"“mixed” with “fast” wins [56]\d% and “random” with “random” wins", unlike)


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"arm_length": 6}, r"It is not clearly more or less fair: the first mover wins"),
        ({"first_player": "highest_roll"}, r"It is fairer by seat: seat [14] wins 2[45][\d.]*%, (up|down) from"),
        ({"entry_rolls": [1, 2, 3, 4, 5, 6]}, r"It is less fair: the (first|last) mover wins"),
    ],
)
def test_every_comparison_says_whether_it_is_fairer(change, told):
    rules = "ludo:pieces=1:arm_length=5:home_stretch=1:overshoot=bounce:safe_squares=0,1,2,3,4"
    assert re.search(told, brief(rules=rules, variants={"a": {}, "b": change}, games=30_000).answer)


def test_fairer_seats_do_not_hide_a_greater_gain_from_moving_first():
    rules = "ludo:pieces=1:arm_length=5:home_stretch=1:overshoot=bounce:safe_squares=0,1,2,3,4"
    change = {"first_player": "highest_roll", "entry_rolls": [1, 2, 3, 4, 5, 6]}
    answer = brief(rules=rules, variants={"a": {}, "b": change}, games=30_000).answer
    assert re.search(r"It is (fairer by seat but less fair|less fair but fairer by seat): .*; ", answer)
    variants = {"a": {}, "b": change, "c": {"first_player": "highest_roll"}}
    assert "“c” is fairer by seat" in brief(rules=rules, variants=variants, games=30_000).answer


def test_a_player_that_loses_to_its_table_is_no_measure_of_skill():
    answer = brief(rules="ludo-indian:pieces=2", measures="all", skill={"player": "random", "against": "mixed"}).answer
    assert "does not measure their skill" in answer and "no clear gain" not in answer


def test_the_line_under_the_title_says_which_game_was_played():
    assert brief(rules="ludo:pieces=2", games=10).game == (
        "The game is “ludo with 1 change”: one die; enter on a 6; no extra rolls; 2 pieces each."
    )


@pytest.mark.parametrize(
    ("metric", "value", "told"),
    [
        ("first_player_edge", -0.01, "moving first makes a win 1% less likely"),
        ("first_player_edge", 0.052, "moving first makes a win 5.2% more likely"),
        ("first_player_edge", 0.0, "moving first makes a win no more likely"),
        ("first_entry_turns_p90", 0.0, "no one waits to bring a piece out"),
        ("first_entry_turns_p90", 1.0, "9 in 10 players have a piece out within 1.0 turns"),
    ],
)
def test_a_sign_or_a_zero_is_told_in_words(metric, value, told):
    assert gauge(metric).say(Estimate(9, value, value, value)) == told


def test_a_handicap_among_equals_is_less_fair_and_other_players_alone_are_neither():
    answer = brief(variants={"a": {}, "b": {"handicap": {"pieces_to_win": 3}}}).answer
    assert re.search(r"It is less fair: player 1 wins [\d.]+%, where 25% is fair", answer)
    assert (
        "fairer" not in (answer := brief(sweep={"strategy": ["random", "fast"]}).answer) and "less fair" not in answer
    )
