"""How well `design` does: on planted problems, against Optuna, and against an exhaustive sweep. All on one thread."""

import random
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from statistics import median
from typing import Any, NamedTuple

from ludosim.analysis.goals import judge_all, meets_all
from ludosim.analysis.measures import Measured
from ludosim.engine.machine_code import compile_shared
from ludosim.experiment import Experiment, Variant
from ludosim.pipeline import carry_out
from ludosim.rules.presets import presets
from ludosim.runs.chunk import Yield
from ludosim.runs.observer import Observer
from ludosim.runs.workers import Threads
from ludosim.studies.design import load_design
from ludosim.studies.design.answers import Answer, answers
from ludosim.studies.design.changes import Changes
from ludosim.studies.design.readings import read_log
from ludosim.studies.design.trials import Trials

PROBLEMS = 20
SWEEP_GAMES = 100_000
METRICS = (
    "rolls", "turns", "minutes_p90", "moves", "captures", "dead_roll_share", "choice_share", "first_entry_turns",
    "lead_changes", "comeback_share", "winning_margin", "skill_win_rate",
)  # fmt: skip
SWEPT = {
    "rules": "ludo-indian",
    "measures": "basic",
    "strategy": "random",
    "seconds_per_roll": 6,
    "seconds_per_move": 0,
    "goals": {"minutes_p90": "at most 14", "captures": "at least 4", "first_player_edge": "-8% to 8%"},
    "search": {
        "pieces": [2, 3, 4],
        "pieces_out": "0..2",
        "arm_length": "9..13",
        "home_stretch": [3, 5],
        "entry_rolls": [[6], [1, 6]],
        "capture_bonus": [0, 10, 20],
        "home_bonus": [0, 10],
        "overshoot": ["bounce"],
    },
}
_CHECK_SEED, _PLANTING_SEED = 1001, 1002


class Timed(Threads):
    """Counts the games that it plays, and their seconds."""

    def __init__(self) -> None:
        super().__init__(1, Observer())
        self.games, self.seconds = 0, 0.0

    def collect(self) -> tuple[int, Yield] | None:
        if (collected := super().collect()) and collected[1].tally:
            self.games += collected[1].tally.total("games")
            self.seconds += collected[1].seconds
        return collected


class Designed(NamedTuple):
    meeting: list[Answer]
    tried: int
    games: int
    seconds: float
    playing: float


class Problem(NamedTuple):
    config: dict[str, Any]
    changes: int


def designed(config: dict[str, Any]) -> Designed:
    workers, began = Timed(), time.perf_counter()
    design = load_design(config, Observer())
    outcome = carry_out(design.experiment, None, False, workers, Observer(), search=design.search)
    log = read_log(outcome.experiment)
    meeting = [answer for answer in answers(outcome.comparison, log) if answer.meets]
    return Designed(meeting, len(log.tried), workers.games, time.perf_counter() - began, workers.seconds)


def measured(experiment: Experiment, variants: list[Variant], games: int, seed: int) -> list[Measured]:
    played = replace(experiment, variants=tuple(variants), games=games, seed=seed, study="run", search_log={})
    return carry_out(played, None, False, Timed(), Observer()).comparison.variants


def planted(number: int) -> Problem:
    """A preset with 2 to 4 random changes that can be played, and goals of ±5% around three of its metrics."""
    luck = random.Random(number)
    config: dict[str, Any] = {"rules": luck.choice(list(presets())), "cross_check": "none", "strategy": "random"}
    config["skill"] = {"player": "mixed", "against": "random"}
    experiment, space = load_design(config | {"goals": {"rolls": "at least 1"}}, Observer())
    changes, size = Changes(space), 2 + number % 3
    while True:
        candidate = tuple(sorted(luck.sample(range(len(changes)), size)))
        if len(changes.keys_of(candidate)) < size or not isinstance(variant := changes.variant(candidate), Variant):
            continue
        if measured(experiment, [variant], 1000, _PLANTING_SEED)[0].stalls:
            continue
        if not (truth := measured(experiment, [variant], 50_000, _PLANTING_SEED)[0]).stalls:
            values = {metric: value for metric in METRICS if (value := truth[metric].value)}
            ends = {metric: [0.95 * values[metric], 1.05 * values[metric]] for metric in luck.sample(list(values), 3)}
            print(f"{config['rules']} with {variant.name}: {', '.join(ends)}", file=sys.stderr)
            return Problem(config | {"goals": ends}, size)


def holding(meeting: list[Answer]) -> int:
    """How many have their values inside the goals in a larger run on another seed."""
    if not meeting:
        return 0
    experiment = meeting[0].measured.experiment
    variants = [answer.measured.variant for answer in meeting]
    again = measured(experiment, variants, max(2 * experiment.games, 100_000), _CHECK_SEED)
    return sum(not any(judgement.miss for judgement in judge_all(each)) for each in again)


def by_optuna(problem: Problem, most_tried: int) -> tuple[bool, float, float]:
    """Whether its TPE finds values inside the goals with few enough changes, its seconds, and those in games.

    It fills four slots with a change or none, and is judged by a candidate's first games, with no confirmation.
    """
    import optuna

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    experiment, space = load_design(problem.config, Observer())
    workers, changes, began = Timed(), Changes(space), time.perf_counter()
    trials = Trials(experiment, changes, None, workers, Observer())
    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=0))
    slot = [*range(-len(changes) // 3, len(changes))]  # a negative number is no change
    for _ in range(2 * most_tried):
        asked = study.ask()
        picked = {changes.keys[at]: at for n in range(4) if (at := asked.suggest_categorical(str(n), slot)) >= 0}
        trials.begin([candidate := tuple(sorted(picked.values()))])
        goals = trials.played[candidate].reading.goals if candidate in trials.played else ()
        miss = sum(each.miss for each in goals if each) if goals else 100
        study.tell(asked, min(miss, 100) + 0.02 * len(candidate))
        if len(trials.played) >= most_tried:
            break
    solved = any(trial.is_inside and trial.size <= problem.changes for trial in trials.usable)
    return solved, time.perf_counter() - began, workers.seconds


def swept() -> tuple[int, int | None]:
    """The playable combinations, and the fewest changes that meet the goals.

    It goes from the fewest changes, and stops at the first number that does, since no larger one could alter that.
    """
    experiment, space = load_design(SWEPT, Observer())
    changes = Changes(space)
    every = [(len(each), changes.variant(each)) for each in changes.every_candidate()]
    playable = [(size, variant) for size, variant in every if isinstance(variant, Variant)]
    for size, alike in groupby(playable, key=lambda entry: entry[0]):
        if any(map(meets_all, measured(experiment, [variant for _, variant in alike], SWEEP_GAMES, _CHECK_SEED))):
            return len(playable), size
    return len(playable), None


def rows(problems: int) -> Iterator[tuple[str, str, str]]:
    compile_shared()
    runs, solved, held = [], 0, 0
    planted_problems = []
    for number in range(problems):
        planted_problems.append(problem := planted(number))
        runs.append(run := designed(problem.config))
        solved += bool(run.meeting) and run.meeting[0].size <= problem.changes
        held += holding(run.meeting)
        sizes = [answer.size for answer in run.meeting]
        print(f"  {problem.changes} planted, found {sizes}, {run[1:]}; {solved} solved, {held} held", file=sys.stderr)
    called, share = sum(len(run.meeting) for run in runs), sum(r.playing for r in runs) / sum(r.seconds for r in runs)
    yield "Planted problems solved", f"{solved} of {problems}", _target("90%", solved >= 0.9 * problems)
    yield "Candidates played for one, median", f"{median(run.tried for run in runs):,.0f}", ""
    yield (
        "Games for one, median and most",
        f"{median(r.games for r in runs):,.0f} and {max(r.games for r in runs):,}",
        "",
    )
    yield (
        "Called `meets`, and inside the goals in another run",
        f"{held} of {called}",
        _target("95%", held >= 0.95 * called),
    )
    yield "Time spent playing games", f"{share:.0%}", _target("70%", share >= 0.7)

    (combinations, fewest), run = swept(), designed(SWEPT)
    found, times = run.meeting[0].size if run.meeting else None, combinations * SWEEP_GAMES / run.games
    label = f"Fewest changes among {combinations:,} combinations: `design`, and the sweep"
    yield label, f"{found} and {fewest}", f"as few: {_verdict(found is not None and found <= (fewest or found))}"
    yield "The sweep's games over those of `design`", f"{times:,.0f}×", _target("20×", times >= 20)

    rivals = [by_optuna(problem, run.tried) for problem, run in zip(planted_problems, runs, strict=True)]
    yield "Optuna: planted problems solved with as many candidates", f"{sum(r[0] for r in rivals)} of {problems}", ""
    yield "Optuna: time spent playing games", f"{sum(r[2] for r in rivals) / sum(r[1] for r in rivals):.0%}", ""


def design_table(problems: int = PROBLEMS) -> str:
    """Prints the figures with their targets, and returns them without."""
    lines = ["| Figure | Value |", "|---|--:|"]
    for label, value, target in rows(problems):
        lines.append(f"| {label} | {value} |")
        print(f"{lines[-1]} {target}", file=sys.stderr)
    return "\n".join(lines)


def _target(least: str, is_met: bool) -> str:
    return f"at least {least}: {_verdict(is_met)}"


def _verdict(is_met: bool) -> str:
    return "met" if is_met else "**missed**"
