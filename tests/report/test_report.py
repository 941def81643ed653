import csv
import html
import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from rich.cells import cell_len

from ludosim import Rules
from ludosim.analysis.estimates import Estimate
from ludosim.console import make_console, print_table
from ludosim.report.cautions import cautions
from ludosim.report.figures.board import Geometry
from ludosim.report.figures.style import GREEN, Labels, draw_all, ink_on
from ludosim.report.figures.sweeps import color_scale, spaced_out
from ludosim.report.numbers import bound, with_margin
from ludosim.report.page import page_text
from ludosim.studies import report_of
from tests.summaries import OLD_SKILL, outcome_of

NASTY = "=1+1 <b>$x$ [red]"


def all_told(outcome):
    report = report_of(outcome)
    return " ".join([report.answer, *(each for section in report.findings() for each in section.findings)])


def texts_in(figure):
    return " ".join(text.text or "" for text in ElementTree.parse(figure).iter("{http://www.w3.org/2000/svg}text"))


def test_a_name_stays_text_everywhere(cli, config):
    unlearned = "skill: {player: mixed, against: random}\ncross_check: none"
    path = config(f"name: '{NASTY}'\ngames: 500\n{unlearned}\nvariants: {{'{NASTY}': {{}}, _b: {{dice: 2}}}}")
    assert NASTY in cli("run", path, "--out", "x").out
    page = Path("x/report.html").read_text("utf-8")
    assert html.escape(NASTY) in page and "<b>" not in page
    for figure in Path("x/figures").glob("*.svg"):
        assert NASTY in texts_in(figure) and ("_b" in texts_in(figure) or figure.stem == "captures"), figure
    assert cli("report", "x", "--json").json[0]["variant"] == NASTY
    for name in "summary.csv", "variants.csv":
        assert next(csv.DictReader(Path("x", name).read_text("utf-8").splitlines()))["variant"] == f"'{NASTY}"


@pytest.mark.filterwarnings("error")  # matplotlib warns of each empty box, and of a layout that it cannot fit
@pytest.mark.parametrize(
    "text, figures",
    [
        ("games: 1", ["length", "captures"]),
        ("rules: {max_rolls: 3}", []),
        (
            "rules: {arms: 8}\nplayers: [mixed, fast, random, random, random, random, random, defensive]",
            ["win-by-strategy"],
        ),
        (
            f"variants: {{飛行棋: {{}}, लूडो 🎲: {{dice: 2}}, {'a long ' * 40}: {{players: 2}}, x: {{max_rolls: 9}}}}",
            ["overview"],
        ),
        ("variants: [ludo, parchis]\nsweep: {pieces: [2, 3]}", ["sweep"]),
        ("sweep: {strategy: [random, fast]}", ["sweep", "length-and-skill"]),
        ("sweep: {pieces_out: [1, 2], square_holds: [one_per_color, two]}", ["sweep"]),
        (f"measures: basic\nsweep: {{home_bonus: {list(range(10))}, capture_bonus: {list(range(10))}}}", ["sweep"]),
        (
            "measures: basic\nsweep: {dice: [1, 2], pieces: [1, 2, 3, 4], players: [2, 3, 4], skipped: [0, 1]}",
            ["length"],
        ),
    ],
    ids=["one game", "none finished", "eight players", "names", "curves", "words", "map", "100 variants", "four keys"],
)
def test_every_kind_of_run_gets_its_figures_and_fits_80_columns(cli, config, text, figures):
    text += "\nskill: {player: mixed, against: random}\ncross_check: none"  # so that nobody has to learn
    done = cli("run", config(text if "games:" in text else f"games: 300\n{text}"), "--out", "x")
    assert done.status == 0 and max(map(cell_len, done.out.splitlines())) <= 80
    drawn = {path.name for path in Path("x/figures").iterdir()}
    assert {f"{name}.{kind}" for name in figures for kind in ("png", "svg")} <= drawn
    assert Path("x/report.html").read_text("utf-8").count("<img") == len(drawn) / 2
    assert not re.search(r"\b(nan|None)\b", done.out)


def test_a_name_that_no_font_can_draw_goes_by_its_number():
    undrawable = "\U000e01ee\U0010fffd"
    label = Labels({"Лудо": "variant 1", undrawable: "variant 2"})
    assert (label("Лудо"), label(undrawable), label.replaced) == ("Лудо", "variant 2", {"variant 2": undrawable})


def test_a_change_has_its_direction_and_its_size_and_variants_that_change_nothing_are_told_once():
    same = {"same": {"max_rolls": 30_000}, "alike": {"max_rolls": 40_000}}
    variants = {"standard": {}, "no bonuses": {"capture_bonus": 0, "home_bonus": 0}} | same
    told = all_told(outcome_of(rules="parchis", variants=variants, games=20_000))
    assert re.match(r"With “no bonuses”, games are 4[56]% longer \(typically 4\d minutes, up from 3\d\)", told)
    assert told.count("very games") == 1 and "“same” and “alike” played the baseline's very games." in told


def test_a_change_in_skill_is_told_by_both_win_rates():
    outcome = outcome_of(variants=["parchis", "parchis:pieces=1"], skill=OLD_SKILL, measures="all", games=2000)
    told = re.search(r"A sensible player wins (\d+)% against random ones, down from (\d+)%", all_told(outcome))
    assert 22 <= int(told[1]) <= 28 < 55 < int(told[2])  # one piece leaves no choice, so skill wins a fair share


def test_the_same_games_from_other_seats_are_not_called_identical():
    told = all_told(outcome_of(variants=["parchis", "parchis:first_player=first_seat"], games=2000))
    assert "very games, though not always from the same seats" in told


def test_unfair_seats_are_told_unless_the_first_players_edge_has_said_it():
    side_by_side = all_told(outcome_of(rules="parchis", seats=[1, 2], games=100_000))
    assert re.search(r"he seats are unfair: seat \d wins 5[\d.]+%, and seat \d wins 4", side_by_side)
    in_order = all_told(outcome_of(rules="ludo:pieces=1", games=200_000))
    assert "where 25% is fair." in in_order and "seat" not in in_order


def test_a_heat_maps_colors_do_not_magnify_noise():
    def shades(*values):
        scale = color_scale([[Estimate(9, value, value - 1, value + 1) for value in values], [Estimate(0)]])
        return list(scale(values))

    assert shades(100, 150, 200) == [0, 0.5, 1]
    assert shades(100, 101) == pytest.approx([0.45, 0.55])


def test_a_heat_maps_numbers_take_the_ink_with_more_contrast():
    # WCAG's grays: #767676 is the lightest that white can be read on, and #757575 the darkest for black.
    assert [ink_on([gray / 255] * 3) for gray in (0, 0x74, 0x77, 0xFF)] == ["white", "white", "black", "black"]
    assert (ink_on((0, 0, 1, 1)), ink_on((1, 0, 0, 1))) == ("white", "black")


def test_a_long_name_in_a_table_breaks_after_a_sign_and_not_in_a_word(capsys):
    print_table(
        make_console(), ["Variant", *"abcd"], [["extra_roll_on=capture,home,six", *["1,234.56 ± 0.12"] * 3, "1"]]
    )
    names = [line.split()[0] for line in capsys.readouterr().out.splitlines()[2:]]
    assert names == ["extra_roll_on=capture,", "home,six"]


def test_a_stalling_variant_gets_a_warning_and_is_not_called_shorter():
    outcome = outcome_of(variants={"whole": {}, "cut": {"max_rolls": 400}}, games=2000)
    assert "shorter" not in all_told(outcome)
    assert re.match(r"“cut”: [\d,]+ of 2,000 games had no winner after 400 rolls", cautions(outcome)[0])


def test_unfinished_skill_games_are_not_dropped_in_silence():
    outcome = outcome_of(
        rules={"max_rolls": 600}, strategy="fast", measures="all", games=300, cross_check=None, skill=OLD_SKILL
    )
    assert cautions(outcome) == [
        "“ludo with 1 change”: some of the games that measure skill were unfinished. Its numbers "
        "leave them out, so nothing is concluded from those games."
    ]
    assert "player wins" not in all_told(outcome) and "A typical game takes" in all_told(outcome)


def test_the_page_marks_how_a_variants_rules_differ(cli):
    cli("compare", "ludo-28", "ludo-28:dice=2", "--games", 100, "--set", "measures=basic", "--out", "x")
    page = Path("x/report.html").read_text("utf-8")
    assert "<mark>Roll two dice" in page and "<del>Roll one die" in page


@pytest.mark.parametrize(
    "estimate, unit, text",
    [
        (Estimate(9, 332.8123, 332.71, 332.91), "number", "332.81 ± 0.10"),
        (Estimate(9, 1332.8, 1325.0, 1340.0), "number", "1,333 ± 8"),
        (Estimate(9, 0.253123, 0.2501, 0.2561), "share", "25.3% ± 0.3"),
        (Estimate(9, 402.0, 402.0, 402.0), "number", "402"),
        (Estimate(9, 402.0, 402.0, 403.0), "number", "402 ± 1"),
        (Estimate(9, 0.125, 0.125, 0.125), "share", "12.5%"),
        (Estimate(1, 402.0), "number", "402 (too few games)"),
        (Estimate(0), "share", "–"),
    ],
)
def test_no_more_digits_than_the_interval_supports(estimate, unit, text):
    assert with_margin(estimate, unit) == text


def test_a_bound_is_rounded_up():
    assert bound(Estimate(9, 0.0, -0.0041, 0.002)) == "0.5"


@pytest.mark.parametrize("arms", range(2, 9))
@pytest.mark.parametrize("arm_length, skipped", [(4, 0), (13, 1), (16, 15)])
def test_the_drawn_track_is_one_clockwise_loop_that_meets_each_stretch(arms, arm_length, skipped):
    geometry = Geometry(Rules(arms=arms, arm_length=arm_length, skipped=skipped))
    track = np.array([geometry.track_square(square).mean(axis=0) for square in range(arms * arm_length)])
    turns = np.diff(np.unwrap(np.arctan2(track[:, 1], track[:, 0])))
    assert (turns < 0).all() and -2 * np.pi < turns.sum()
    for seat in range(arms):
        last_square = track[(seat * arm_length - skipped - 1) % len(track)]
        assert np.linalg.norm(geometry.stretch_square(seat, 0).mean(axis=0) - last_square) < 1.3


def test_the_pages_rules_have_the_handicap():
    report = report_of(outcome_of(games=50, variants={"a": {}, "b": {"handicap": {"pieces_out": 1}}}))
    assert "<li><mark>For player 1 only: 1 piece out at the start.</mark>" in page_text(report, [])


def test_a_sweep_marks_its_goal():
    report = report_of(
        outcome_of(rules="ludo-28", games=50, sweep={"pieces": [1, 2]}, goals={"captures": "at least 3"})
    )
    sweep = draw_all(report.figures, report.stand_ins())[0]
    assert "inside a goal" in sweep.caption and GREEN.encode() in sweep.svg


def test_the_overviews_bars_run_from_the_baseline_to_each_value():
    report = report_of(outcome_of(rules="ludo-28", games=500, variants={"a": {}, "b": {"pieces": 2}}))
    old, new = (measured["minutes_median"].value for measured in report.comparison.variants)
    bar = next(report.figures(Labels({}))).figure.axes[0].patches[1]
    assert (bar.get_x(), bar.get_x() + bar.get_width()) == pytest.approx((old, new))


@pytest.mark.parametrize(
    "heights, spaced",
    [([0.9], [0.9]), ([0.0, 0.5, 0.51], [0.05, 0.5, 0.6]), ([0.98, 0.99], [0.85, 0.95])],
)
def test_a_dots_name_stays_level_with_it_where_there_is_room(heights, spaced):
    assert spaced_out(np.array(heights), 0.1) == pytest.approx(spaced)


def test_a_middle_seat_that_leads_by_chance_is_told_as_the_order_of_play():
    outcome = outcome_of(rules="ludo", games=20_000)
    seats = outcome.comparison.baseline.family("win_by_seat")
    assert max(seats, key=lambda seat: seats[seat].value) == "2" and outcome.comparison.seats_matter
    assert "The first mover wins" in all_told(outcome) and "seat 2" not in all_told(outcome)
