"""How well `review` does: its speed, its false alarms, what it finds, and the players that it fits."""

import random
import tempfile
import time
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from statistics import median

import numpy as np
import polars as pl

import ludosim
from benchmarks.figures import Figure
from benchmarks.logs import simulated_log
from benchmarks.solver import solve
from benchmarks.timing import LUDOSIM, cost_of, cost_of_run
from ludosim.rules.presets import presets
from ludosim.rules.ruleset import with_changes
from ludosim.rules.settings import SETTINGS, alternatives
from ludosim.rules.table import Table
from ludosim.studies.review.arranging import arrange
from ludosim.studies.review.explaining import explain
from ludosim.studies.review.following import Follower
from ludosim.studies.review.reading import read_log

RULES = "ludo-indian"
_FOUR, _TWO = (Table(ludosim.Rules(RULES), players) for players in (4, 2))


def one_round(fair_logs: int = 100, rigged_logs: int = 30) -> Iterator[Figure]:
    yield from speed()
    yield from dice(fair_logs, rigged_logs)
    yield from explanations()
    yield from perfect_play()
    yield from players()


def speed() -> Iterator[Figure]:
    log = simulated_log(_FOUR, 3_300, 0, ["mixed"] * 4).drop("using", "to")
    ludosim.review(log[:1000], RULES)  # the expert is then in the cache
    busy = []
    with tempfile.TemporaryDirectory() as folder:
        for rows in 100_000, 1_000_000:
            log[:rows].write_csv(path := Path(folder, "log.csv"))
            busy.append(cost_of([*LUDOSIM, "review", path, "--rules", RULES, "--no-report", "--json"]).busy)
    games = cost_of_run({"rules": RULES, "strategy": "mixed", "measures": "basic"}, "--games", "25M").busy
    yield Figure("A million rows, in processor time", busy[1], " s")
    yield Figure("... against 25M games of `mixed`", busy[1] / games, most=1)
    yield Figure("... against 100,000 rows", busy[1] / busy[0], most=10)


def fair_logs_of_each_kind(seed: int) -> Iterator[tuple[str, str, pl.DataFrame]]:
    """Each with its kind and its rules."""
    log = simulated_log(_TWO, 60, seed, ["mixed"] * 2, 0.2)
    yield "as played", RULES, log.filter(pl.col("game") < 30)
    yield "with only the games that one player lost", RULES, log.filter(pl.last("player").over("game") == 2)
    yield "without the unplayable sixes", RULES, log.filter((pl.col("roll") != 6) | pl.col("from").is_not_null())
    log = simulated_log(Table(ludosim.Rules("parcheesi"), 2), 10, seed, ["mixed"] * 2, 0.2)
    higher_first = pl.col("roll").str.split(" ").list.sort(descending=True).list.join(" ")
    yield "with the higher of two dice first", "parcheesi", log.with_columns(higher_first)


def dice(fair_logs: int, rigged_logs: int) -> Iterator[Figure]:
    alarms = Counter[str]()
    for seed in range(fair_logs):
        for kind, rules, log in fair_logs_of_each_kind(seed):
            with warnings.catch_warnings(action="ignore"):
                alarms[kind] += ludosim.review(log, rules)["dice"] == "unfair"
    for kind, count in alarms.items():
        yield Figure(f"Of {fair_logs} fair logs {kind}, those accused", 100 * count / fair_logs, "%", most=5)
    rigged = (simulated_log(_TWO, 200, seed, ["mixed"] * 2, 0.2, 0.1) for seed in range(rigged_logs))
    finds = sum(ludosim.review(log, RULES)["players"][0]["dice"] == "unfair" for log in rigged)
    label = f"Of {rigged_logs} logs of 200 games with a capturing face given one time in ten, those found"
    yield Figure(label, 100 * finds / rigged_logs, "%", least=90)


def changed_logs(logs: int, seed: int = 0) -> Iterator[tuple[Table, ludosim.Rules, pl.DataFrame]]:
    """A preset's table, the rules with one to three random changes, and 50 games that break the preset's."""
    rng = random.Random(seed)
    for number in range(logs):
        while True:
            table = Table(ludosim.Rules(rng.choice(list(presets()))), rng.choice([2, 4]))
            options = {key: values for key in SETTINGS if (values := list(alternatives(table.rules, key)))}
            del options["pity_rolls"]  # the dice of `simulated_log` know no pity
            changes = {key: rng.choice(options[key]) for key in rng.sample(sorted(options), 1 + number % 3)}
            with suppress(ludosim.InputError):
                played = table.with_rules(with_changes(table.rules, changes))
                log = simulated_log(played, 50, number, ["mixed"] * played.players, 0.2)
                # Each change must show: the games break the rules that lack only that one.
                lacking = (with_changes(played.rules, {key: getattr(table.rules, key)}) for key in changes)
                if all(_breaks(log, table.with_rules(rules)) for rules in lacking):
                    yield table, played.rules, log
                    break


def _breaks(log: pl.DataFrame, table: Table) -> bool:
    return bool(Follower(read_log(log), table, np.arange(50)).follow().is_faulty.any())


def explanations(logs: int = 30) -> Iterator[Figure]:
    mended, ratios = 0, []
    for table, played, log in changed_logs(logs):
        read = read_log(log, rules=table.rules)
        with suppress(ludosim.InputError):
            arranged = arrange(read, table, False)
            explain(read, arranged, False)  # any kernel that it needs is then compiled
            began = time.process_time()
            found = explain(read, arranged, False)
            search = time.process_time() - began
            mended += any(not each.faults and not each.preset for each in found[:1])
            ludosim.review(log, played)  # the expert is then in the cache
            began = time.process_time()
            ludosim.review(log, played)
            ratios.append(search / (time.process_time() - began))
    yield Figure(f"Of {logs} logs with one to three changes of a preset, those explained", mended, "", least=0.9 * logs)
    yield Figure("... the search against a review under the right rules, at the median", median(ratios), most=3)


def perfect_play(games: int = 400) -> Iterator[Figure]:
    table = Table(ludosim.Rules("ludo-28:pieces=2"), 2)
    log = simulated_log(table, games, 0, ["mixed"] * 2, bot=solve(table.rules).play)
    with tempfile.TemporaryDirectory() as folder:
        found = ludosim.review(log, table.rules, out=folder, report=False)
        named = len(pl.read_csv(Path(folder, "worst-moves.csv")))
    worst = max(each["mistakes"] for each in found["players"])
    yield Figure("`mistakes` of perfect play in a solved game", 100 * worst, "%", most=1.5)
    yield Figure(f"... moves named as costly, in {games} games", named, "", most=0)


def players() -> Iterator[Figure]:
    logged = ludosim.review(simulated_log(_FOUR, 2_000, 0, ["defensive"] * 4, 0.2), RULES)["logged"]
    own = {
        "real": {"base": "defensive", "mistakes": 0.2},
        "weights": logged["weights"],
        "logged": {"base": "weights", "mistakes": logged["mistakes"]},
    }
    config = {"rules": RULES, "games": "200k", "measures": "basic", "strategies": own}
    summary = ludosim.run(config | {"sweep": {"strategy": ["real", "logged"]}}).summary
    whose = "`logged` from 2,000 games of `defensive` with 20% mistakes: its error"
    for lead, metric, most in (whose, "rolls", 3), ("...", "captures", 8):
        real, fitted = summary.filter(pl.col("metric") == metric)["value"]
        yield Figure(f"{lead} in {metric}", 100 * abs(fitted / real - 1), "%", most=most)
