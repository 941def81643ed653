"""Whether skill's intervals are honest, and whether the default measure ranks games as a thorough one does."""

from collections.abc import Iterator
from statistics import fmean, median

from scipy.stats import spearmanr

import ludosim
from benchmarks.figures import Figure
from benchmarks.players import elo, playable_tables, player, wins
from ludosim.coach.coach import ready_roster
from ludosim.coach.search import NUDGES, Trials, climb
from ludosim.players.roster import Roster
from ludosim.players.weights import scale
from ludosim.rules.presets import presets
from ludosim.rules.ruleset import Rules, as_mapping
from ludosim.rules.table import Table
from ludosim.runs.observer import Observer
from ludosim.runs.workers import worker_pool

# None of these was among the games from which the usual luck of learning was taken.
NEARLY_EQUAL = ("ludo-quick", 2), ("ludo-28:pieces=3:dice=2", 3), ("ludo-indian:pieces=3:arm_length=9", 2)
TWINS = 12  # of each, whose dice differ by 1%
PRACTICE, STEPS, RANDOM_RULE_SETS = "60k", 12, 20
SKILL_ONLY = {"games": "40k", "cross_check": "none"}


def coverage() -> Iterator[Figure]:
    """Each game is learned afresh. The truth is the mean of the others, whose own error costs a point of coverage."""
    covered, claims, margins = [], [], []
    for rules, players in NEARLY_EQUAL:
        dice = [[99 + (twin + 1 >> face & 1) for face in range(6)] for twin in range(TWINS)]
        rows = []
        for seed, pair in enumerate(zip(dice[::2], dice[1::2], strict=True)):
            config = SKILL_ONLY | {
                "rules": rules,
                "players": players,
                "seed": seed,
                "sweep": {"die_weights": list(pair)},
            }
            rows += ludosim.run(config).summary.filter(metric="skill_elo").to_dicts()
            claims.append(rows[-1]["p_adjusted"] < 0.05)
        for row in rows:
            truth = fmean(other["value"] for other in rows if other is not row)
            covered.append(row["low"] <= truth <= row["high"])
            margins.append((row["high"] - row["low"]) / 2)
        print(rules, [f"{row['value']:.0f} ± {(row['high'] - row['low']) / 2:.0f}" for row in rows], flush=True)
    yield Figure(
        f"{len(covered)} nearly equal games: intervals of `skill_elo` that cover", 100 * fmean(covered), "%", 90
    )
    yield Figure(f"... pairs that are said to differ, of {len(claims)}", 100 * fmean(claims), "%", most=5)
    yield Figure("... the median half of an interval", median(margins), " Elo")
    yield Figure("... the widest", max(margins), " Elo", most=15)


def ranking() -> Iterator[Figure]:
    tables = [Table(Rules(preset), players) for players in (2, 4) for preset in presets()]
    quick, thorough = [], []
    for table in [*tables, *playable_tables(RANDOM_RULE_SETS)]:
        config = SKILL_ONLY | {"rules": as_mapping(table.rules), "players": table.players, "seats": list(table.seats)}
        quick.append(ludosim.run(config).summary.filter(metric="skill_elo")["value"].item())
        thorough.append(_thorough_skill(table))
        print(table.rules.preset, table.players, round(quick[-1]), round(thorough[-1]), flush=True)
    label = f"{len(quick)} games: the rank correlation of `skill_elo` with a thorough measure"
    yield Figure(label, float(spearmanr(quick, thorough).statistic), "", least=0.9)
    yield Figure(
        "... the median by which it is lower", median(b - a for a, b in zip(quick, thorough, strict=True)), " Elo"
    )


def _thorough_skill(table: Table) -> float:
    """An expert with longer practice and a look ahead, against its own `tuned` after a search in play."""
    name = f"tuned:practice={PRACTICE}"
    start = ready_roster(Roster(), [(name, table)]).written(name, table) or {}
    with worker_pool(None, None, Observer()) as workers:
        weights = climb(Trials(table, 3072, STEPS * NUDGES, 0, workers, Observer()), start, STEPS)
    strong = player(f"expert:practice={PRACTICE}:lookahead=1", table)
    return elo(table, wins(table, strong, scale(weights, table.rules), 8400))
