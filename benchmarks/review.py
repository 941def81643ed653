"""How well `review` does: its speed, its false alarms, what it finds, and the players that it fits."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import polars as pl

import ludosim
from benchmarks.figures import Figure
from benchmarks.logs import simulated_log
from benchmarks.timing import LUDOSIM, cost_of, cost_of_run
from ludosim.rules.table import Table

RULES = "ludo-indian"
_FOUR, _TWO = (Table(ludosim.Rules(RULES), players) for players in (4, 2))


def one_round(fair_logs: int = 300, rigged_logs: int = 30) -> Iterator[Figure]:
    yield from speed()
    yield from dice(fair_logs, rigged_logs)
    yield from players()


def speed() -> Iterator[Figure]:
    log = simulated_log(_FOUR, 3_300, 0, ["mixed"] * 4).sort("game", maintain_order=True)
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


def dice(fair_logs: int, rigged_logs: int) -> Iterator[Figure]:
    def accused(games: int, seed: int, favor: float) -> list[str]:
        found = ludosim.review(simulated_log(_TWO, games, seed, ["mixed"] * 2, 0.2, favor), RULES)
        return [each["name"] for each in found["players"] if each["dice"] == "unfair"]

    alarms = sum(bool(accused(30, seed, 0)) for seed in range(fair_logs))
    yield Figure(
        f"Of {fair_logs} fair logs of 30 games, those with an accusation", 100 * alarms / fair_logs, "%", most=8
    )
    finds = sum("1" in accused(200, seed, 0.1) for seed in range(rigged_logs))
    label = f"Of {rigged_logs} logs of 200 games with a capturing face given one time in ten, those found"
    yield Figure(label, 100 * finds / rigged_logs, "%", least=90)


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
