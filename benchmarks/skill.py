"""What skill costs, and how near `design` comes to the most of it. Times are processor times."""

import json
import os
import tempfile
from collections.abc import Iterator
from typing import Any
from unittest import mock

from benchmarks.figures import Figure
from benchmarks.timing import LUDOSIM, Cost, cost_of, cost_of_run

SPACE = {
    "pieces": [4, 3, 2],
    "pieces_out": [0, 2],
    "capture_to_finish": [False, True],
    "arm_length": [13, 9],
    "dice": [1, 2],
    "capture_bonus": [0, 20],
    "pairs_safe": [True, False],
}
GAME = {"rules": "ludo-indian:pieces_to_win=1", "players": 2}
MOST_MINUTES = 8


def _with_nothing_learned(command: str, config: dict[str, Any]) -> Cost:
    with tempfile.TemporaryDirectory() as cache, mock.patch.dict(os.environ, LUDOSIM_CACHE=cache):
        for dice in 1, 2:  # the compiles are no part of it
            cost_of_run({"rules": f"ludo-quick:dice={dice}", "games": 100})
        return cost_of([*LUDOSIM, command, "config.json", "--no-report", "--json"], config=config)


def one_round() -> Iterator[Figure]:
    for rules in "parchis", "ludo-indian":
        cost_of_run({"rules": rules})  # learns and compiles
        whole, basic = (cost_of_run({"rules": rules, "measures": measures}).busy for measures in ("all", "basic"))
        yield Figure(f"A default run of `{rules}`, with its expert learned, against `basic`", whole / basic, most=2.5)

    goals = {"minutes": f"at most {MOST_MINUTES}", "skill_elo": "maximize"}
    design = _with_nothing_learned("design", GAME | {"goals": goals, "search": SPACE, "most_changes": len(SPACE)})
    sweep = _with_nothing_learned("run", GAME | {"sweep": SPACE, "games": "40k", "skill": {}, "cross_check": "none"})
    rows = json.loads(sweep.output)
    short = {row["variant"] for row in rows if row["metric"] == "minutes" and row["high"] <= MOST_MINUTES}
    elos = [row["value"] for row in rows if row["metric"] == "skill_elo" and row["variant"] in short]
    found = json.loads(design.output)[0]["goals"][-1]["value"]
    yield Figure("The most `skill_elo` of a sweep of 192 combinations, among its short games", max(elos), "")
    yield Figure("... that of `design` against it", found / max(elos), least=0.9)
    yield Figure("... and its time against the sweep's", design.busy / sweep.busy, most=0.2)
