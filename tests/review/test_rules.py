"""A log against the rules: on the kernel, and in the readable game that says why."""

import random

import numpy as np
import polars as pl
import pytest

from benchmarks.logs import simulated_log
from ludosim.game.log import Fault, Row, read_row, rows_of
from ludosim.game.state import opening_state
from ludosim.players.player import play_out
from ludosim.rules.ruleset import Rules
from ludosim.rules.table import Table
from ludosim.studies.review.arranging import arrange
from ludosim.studies.review.explaining import explain
from ludosim.studies.review.following import COMPLETE, CUT_SHORT, LEFT, UNCLEAR, Follower
from ludosim.studies.review.log import NONE
from ludosim.studies.review.reading import log_frame, log_of, read_log
from tests.tables import random_job


def followed(frame, table):
    log = read_log(frame)
    return Follower(log, table, np.arange(len(log.games))).follow()


def read_rows(table, rows):
    state, events = opening_state(table, rows[0].player - 1), []
    for number, row in enumerate(rows, 1):
        try:
            for step in read_row(state, row):
                state, events = step.state, events + step.events
        except Fault as fault:
            return number - ("was not played" in str(fault)), str(fault)
    return events


@pytest.mark.parametrize("seed", range(25))
def test_a_game_under_random_rules_has_no_fault_and_its_own_winner(seed):
    job = random_job(random.Random(seed), max_rolls=150)
    match = play_out(job.match(seed), job.in_seats(seed))
    rows = rows_of(match.events)
    assert rows_of(read_rows(match.table, rows)) == rows
    ending, winner = (CUT_SHORT, NONE) if match.state.winner is None else (COMPLETE, match.state.winner)
    found = followed(log_of(match, "g").drop([[], ["piece"], ["from"]][seed % 3]), match.table)
    assert (found.ending[0], found.winners()[0]) == (ending, winner)


@pytest.mark.parametrize("seed", range(12))
def test_both_engines_find_the_same_first_fault_in_a_garbled_game(seed):
    rng = random.Random(seed)
    job, games = random_job(rng, max_rolls=60), {}
    match = play_out(job.match(0), job.in_seats(0))
    for game in "abcdefgh":
        rows = games[game] = [row._replace(piece=None) for row in rows_of(match.events)]
        at, key = rng.randrange(len(rows)), rng.choice(["player", "origin", "using", "target", "gone"])
        if key == "gone" or rows[at].origin is None:
            del rows[at]
        else:
            rows[at] = rows[at]._replace(**{key: rng.randint(1, job.table.players if key == "player" else 7)})
    games = {game: rows for game, rows in games.items() if rows}
    frame = pl.concat(log_frame(game, rows) for game, rows in games.items())
    first = {game: frame["game"].index_of(game) for game in games}
    follower = followed(frame, match.table)
    found = {each["game"]: (each["line"] - first[each["game"]], each["reason"]) for each in follower.faults()}
    stayed = {game: rows for (game, rows), end in zip(games.items(), follower.ending, strict=True) if end != LEFT}
    assert len(stayed) > len(games) / 2
    assert found == {
        game: fault for game, rows in stayed.items() if isinstance(fault := read_rows(match.table, rows), tuple)
    }


@pytest.mark.parametrize(
    "rows, line, reason",
    [
        ([Row(1, (6,), None, 0), Row(2, (3,))], 2, "Player 2 rolls, but player 1 has another roll."),
        ([Row(1, (6,)), Row(1, (3,))], 1, "The 6 was not played, though it could be, from the yard to 1"),
        ([Row(1, (3,), None, 0)], 1, "With the 3, from the yard: only a 6 enters."),
        ([Row(1, (6,), None, 5)], 1, "Player 1 has no piece on 5."),
        ([Row(1, (6,), None, 0, None, 6)], 1, "it ends on 1, not on 6."),
        ([Row(1, (6, 2))], 1, "The roll has two faces, and the rules have dice: 1."),
        ([Row(1, (6,), None, 0), Row(1, (), None, 1)], 2, "no die or bonus left"),
        ([Row(1, (6,), None, 0)] * 3, 3, "the third of its kind in a row"),
    ],
)
def test_a_fault_has_its_line_and_reason(rows, line, reason):
    (fault,) = followed(log_frame("g", rows), Table(Rules("ludo-indian"), 2)).faults()
    assert fault["line"] == line and reason in fault["reason"]


def test_a_row_that_fits_two_moves_is_not_guessed_at():
    rows = [Row(1, (2, 3), None, 1), Row(1, (), None, 3)]
    assert followed(log_frame("g", rows), Table(Rules("ludo:dice=2:pieces_out=1"), 2)).ending[0] == UNCLEAR


@pytest.mark.parametrize(
    "rules, change",
    [
        ("ludo-indian:pieces=2", "overshoot=bounce"),
        ("ludo-indian:pieces=2:overshoot=bounce", "overshoot=forbidden"),
        ("ludo-indian:pieces=2", "safe_squares=0"),
        ("ludo-28:pieces=2:dice=2", "lone_piece=sums"),
        ("ludo-indian:pieces=2", "extra_roll_on=capture,six"),
        ("ludo-indian:pieces=2", "home_stretch=8:safe_squares=0,5:entry_rolls=2,6"),
    ],
)
def test_planted_rules_are_named_first(rules, change):
    played = Rules(rules, **dict(each.split("=") for each in change.split(":")))
    best = explained(simulated_log(Table(played, 2), 30, 0, ["aggressive"] * 2), rules)[0]
    assert (best.text, best.faults) == (change, 0)


def explained(frame, rules):
    log = read_log(frame)
    return explain(log, arrange(log, Table(Rules(rules), 2), False), False)


def test_a_game_that_cannot_be_followed_is_not_mended():
    frame = pl.DataFrame({"game": 1, "player": [1, 2, 1], "roll": [6, 6, 3], "piece": "a"})
    found = explained(frame, "ludo-indian")
    assert found and "pieces_out=1" not in [each.text for each in found]
    for each in found:
        assert followed(frame, Table(Rules(f"ludo-indian:{each.text}"), 2)).ending[0] == CUT_SHORT


def test_lost_rows_are_not_blamed_on_a_setting():
    log = simulated_log(Table(Rules("ludo-indian:pieces=2"), 2), 20, 0, ["mixed"] * 2)
    assert explained(log.filter(pl.int_range(pl.len()) % 50 != 49), "ludo-indian:pieces=2") == []
