"""Logs as apps write them: each gives the review of its clean twin, or a message that names the cause."""

from pathlib import Path

import polars as pl
import pytest

import ludosim
from benchmarks.logs import simulated_log
from ludosim.rules.table import Table
from ludosim.studies.review.arranging import arrange
from ludosim.studies.review.following import COMPLETE, LEFT
from ludosim.studies.review.reading import read_log

LOGS = Path(__file__).parent / "logs"
RULES = ludosim.Rules("ludo-indian:pieces=2")
STEP = pl.int_range(pl.len()).over("game")


def logged(games=6, **table):
    table = Table(RULES, **table or {"players": 2})
    return simulated_log(table, games, 0, ["aggressive"] * table.players)


def arranged(frame, **table):
    return arrange(read_log(frame, rules=RULES), Table(RULES, **table), bool(table))


def endings(frame, **table):
    return arranged(frame, **table).games["ending"].to_list()


def reviewed(name, rules, **options):
    found = ludosim.review(LOGS / f"{name}.csv", rules, **options)
    return found.pop("read_as"), found | {"players": [each | {"name": ""} for each in found["players"]]}


@pytest.mark.parametrize("name", [path.stem for path in sorted(LOGS.glob("*.csv")) if path.stem[:3] not in "two clean"])
def test_a_log_gives_the_review_of_its_clean_twin_and_says_how_it_was_read(name):
    (notes, found), (no_notes, clean) = (reviewed(each, "ludo:extra_roll_on=six") for each in (name, "clean"))
    assert found == clean and (clean["complete"], no_notes) == (2, []) and notes


def test_two_dice_may_stand_in_two_columns():
    _, found = reviewed("two-dice-in-two-columns", "ludo:dice=2", columns={"roll": "die1+die2"})
    assert found == reviewed("two-dice", "ludo:dice=2")[1] and found["complete"] == 2


@pytest.mark.parametrize(
    "columns",
    [
        {"from": pl.col("from").fill_null(0), "to": pl.col("to").fill_null(0)},
        {"from": (pl.col("from") - 1).fill_null(-1), "to": (pl.col("to") - 1).fill_null(-1)},
        {"from": pl.col("from").fill_null(-1)},
        {"from": pl.col("from").cast(pl.String).fill_null("pass")},
        {"from": pl.col("from") + 1, "to": pl.col("to") + 1},
        {"from": pl.col("from") + 1},
        {"from": pl.col("from").replace(0, -1)},
    ],
)
def test_marks_for_no_move_and_offsets(columns):
    assert endings(logged().select("game", "player", "roll", **columns)) == [COMPLETE] * 6


def test_each_game_has_its_own_seats():
    tables = [[1, 3], [2, 4], [1, 2], [1, 2, 4], [1, 2, 3, 4]]
    parts = [
        logged(seats=seats).with_columns(
            pl.col("game") + 10 * at, pl.col("player").replace(range(1, len(seats) + 1), seats)
        )
        for at, seats in enumerate(tables)
    ]
    assert endings(pl.concat([*parts, logged().with_columns(pl.col("game") + 90)])) == [COMPLETE] * 36


@pytest.mark.parametrize("seats, given", [([1, 2, 4], {}), ([1, 4], {"seats": [1, 2]})])
def test_colors_sit_where_their_moves_fit_whoever_begins(seats, given):
    log = logged(seats=seats).with_columns(pl.col("player").replace_strict({1: "red", 2: "green", 3: "blue"}))
    assert endings(log, **given) == [COMPLETE] * 6


def test_a_lost_turn_or_a_player_who_left_is_no_fault():
    log = logged(players=3)
    left = log.filter((STEP < 30) | (pl.col("player") != 2))
    is_lost = (pl.col("player").rle_id().over("game") == 10) & (pl.col("game") < 3)
    lost = log.with_columns(pl.when(~is_lost).then(pl.col("roll", "from", "using", "to")).name.keep())
    assert (endings(left), endings(lost)) == ([LEFT] * 6, [LEFT] * 3 + [COMPLETE] * 3)


def test_a_coarse_clock_still_orders_rows_that_come_newest_first():
    assert endings(logged().with_columns(time=STEP // 3).reverse()) == [COMPLETE] * 6


def around_the_board(key):
    return (
        pl.when(pl.col(key).is_between(1, 51)).then((pl.col(key) + 26 * pl.col("player") - 27) % 52 + 1).otherwise(key)
    )


@pytest.mark.parametrize(
    "spoil, message",
    [
        (lambda log: log.with_columns(**{key: around_the_board(key) for key in ("from", "to")}), "around the board"),
        (lambda log: log.drop("to").with_columns(**{"from": around_the_board("from")}), "around the board"),
        (lambda log: log.drop_nulls("from").gather_every(2), "only the rolls with a choice"),
        (lambda log: log.reverse(), "out of order"),
        (lambda log: log.sample(fraction=1, shuffle=True, seed=0), "out of order"),
        (lambda log: log.sort("game", "player", maintain_order=True), "out of order"),
        (lambda log: log.sort("game", STEP + 1.5 * (STEP == 20)), "out of order"),
        (lambda log: pl.concat([log.with_row_index(), log.with_row_index()[9::60]]).sort("index"), "sent twice"),
    ],
)
def test_a_fault_of_the_export_is_named(spoil, message):
    with pytest.raises(ludosim.InputError, match=message):
        arranged(spoil(logged()))
