"""The search with an objective, or with goals that need each candidate's own expert.

Cheap games screen the candidates. An expert takes seconds to learn, so only those that pass get one, and of those only
the ones that a regression on all the earlier experts finds promising.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from scipy import special

from ludosim.analysis.estimates import Z
from ludosim.analysis.goals import merit
from ludosim.analysis.metrics import METRICS
from ludosim.experiment import Goal
from ludosim.studies.design.changes import one_fewer
from ludosim.studies.design.finalists import MOST_FINALISTS, is_within, nearest
from ludosim.studies.design.forecast import Floats, Forecast, Scales, regression
from ludosim.studies.design.judge import FEWEST_EXPERTS, Judge, is_costly
from ludosim.studies.design.readings import Reading, aims_of
from ludosim.studies.design.search import SMALL_SPACE, Search
from ludosim.studies.design.trials import HOPELESS, Trial, Trials

_JUDGED_AT_ONCE = 4
_ONE_IN = 9  # no more than one in so many candidates gets an expert
_MOST_WEIGHED = 1200  # candidates in the regression
_BATCH, _ROUNDS = 96, 12
_CLOSEST_GAMES = 30_000  # after which a near tie in a cheap objective is left to the confirmation
_SAFE = 1.5  # standard errors of slack, with which the confirmation will most likely agree
_WORTH_TRYING = 0.02  # the chance of meeting the costly goals


class Ascent:
    def __init__(
        self, aims: Sequence[Goal], trials: Trials, judge: Judge | None, on_progress: Callable[[Trial], None]
    ) -> None:
        """`trials` reads some of the `aims`, and `judge` reads them all."""
        self._aims, self._trials, self._judge, self._on_progress = tuple(aims), trials, judge, on_progress
        self._screened = aims_of(trials.experiment)
        self._objective = aims[-1] if aims[-1].aim else None
        self._judged: dict[Trial, Reading] = {}
        plain = judge and not is_costly(judge.experiment, Goal("rolls"))
        self._from_screen = [goal for goal in self._screened if plain or not judge]  # else its players only stood in

    def run(self) -> list[Trial]:
        """Returns the finalists, and leaves each trial with a reading of all the aims."""
        trials = self._trials
        self._survey()
        best, idle = None, 0
        while idle < (_ROUNDS if self._judge else 3) and (self._judge_some() if self._judge else self._race_the_best()):
            idle += 1
            if (leader := next(iter(self._ranked()), None)) is not best and leader:
                best, idle = leader, 0
                self._on_progress(leader)
            self._widen()
        if self._judge and not self._ranked():
            self._read([trial for trial in nearest(trials) if trial not in self._judged][:_JUDGED_AT_ONCE])
        if self._judge and self._objective and (ranked := self._ranked()):
            self._fill_the_steps(ranked[0])
        for trial in self._finalists():
            trials.begin(one_fewer(trial.candidate))
        chosen, readings = self._finalists(), {trial: self._reading(trial) for trial in trials.played.values()}
        for trial, reading in readings.items():
            trial.goals = self._aims
            trial.enter(reading)
        return chosen or nearest(trials)

    def _finalists(self) -> list[Trial]:
        """The best, the best for each number of changes, and any close call that would beat them."""
        ranked = self._ranked()
        safe = [trial for trial in ranked if self._slack(trial) >= _SAFE]
        ranked = [
            t
            for t in ranked
            if not any(is_within(s.candidate, t.candidate) for s in safe if ranked.index(s) < ranked.index(t))
        ]
        safe = [trial for trial in safe if trial in ranked]
        by_size = {trial.size: trial for trial in reversed(safe)}
        steps = [trial for size, trial in sorted(by_size.items()) if self._objective and size <= safe[0].size]
        return list(dict.fromkeys([*safe[:1], *steps[::-1], *ranked[:2], *safe, *ranked]))[:MOST_FINALISTS]

    def _fill_the_steps(self, best: Trial) -> None:
        """What each change buys: from the best, the change that is least missed goes, again and again."""
        trials, candidate = self._trials, best.candidate
        while len(candidate) > 1:
            trials.begin(fewer := one_fewer(candidate))
            some = [trials.played[each] for each in fewer if each in trials.played]
            while trials.extend(list(filter(trials.is_open, some))):
                pass
            inside = [trial for trial in some if trial.slack >= 0]
            self._read([trial for trial in inside if trial not in self._judged][:_JUDGED_AT_ONCE])
            if not (left := [trial for trial in self._ranked() if trial in inside]):
                return
            candidate = left[0].candidate

    def _survey(self) -> None:
        """Finds candidates that meet the cheap goals: all of a small space, and otherwise the likeliest."""
        trials, space = self._trials, self._trials.changes.space
        if space.combinations <= SMALL_SPACE:
            trials.begin(trials.changes.every_candidate())
            return
        if trials.experiment.goals:
            Search(trials, lambda trial: None).run()
        trials.begin([(), *((change,) for change in range(len(trials.changes)))])
        for size in range(2, space.most_changes + 1):
            if trials.usable:
                trials.begin(Forecast(trials, Scales(self._screened)).likeliest(size), _BATCH)

    def _widen(self) -> None:
        """In a large space, tries the neighbors of the best. With a cheap objective, those that might beat them."""
        trials, leaders = self._trials, self._ranked()[:3]
        if trials.changes.space.combinations <= SMALL_SPACE or not leaders:
            return
        aims, objective = list(self._screened), self._objective
        if objective in aims and objective and (value := self._value(leaders[0])) is not None:
            least = value if objective.aim == "maximize" else -abs(value) if METRICS[objective.metric].signed else None
            aims[-1] = replace(objective, least=least, most=None if objective.aim == "maximize" else abs(value))
        scales = Scales(aims)
        for leader in leaders:
            trials.begin(one_fewer(leader.candidate))
            trials.begin(Forecast(trials, scales).around(leader.candidate), _BATCH // len(leaders))
        for size in range(2, trials.changes.space.most_changes + 1) if not self._judge else ():
            trials.begin(Forecast(trials, scales).likeliest(size), _BATCH // 2)

    def _race_the_best(self) -> bool:
        """More games for each candidate that might be the best of its size. Returns whether any were played."""
        trials, before = self._trials, self._trials.games
        for size in range(trials.changes.space.most_changes + 1):
            while trials.extend(self._contenders(size)[:_JUDGED_AT_ONCE]):
                pass
        return trials.games > before or trials.changes.space.combinations > SMALL_SPACE

    def _contenders(self, size: int) -> list[Trial]:
        trials = self._trials
        hopeful = [trial for trial in trials.usable if trial.size <= size and trial.slack >= HOPELESS]
        sure = sorted((self._merit(trial, -1) for trial in hopeful if trials.passes(trial)), reverse=True)
        bar = sure[0] if sure else -math.inf
        rivals = [trial for trial in hopeful if self._merit(trial, +1) >= bar]
        is_tied = len(rivals) > 1
        undecided = [t for t in rivals if trials.is_open(t) or (is_tied and t.reading.games < _CLOSEST_GAMES)]
        return sorted(undecided, key=lambda trial: -self._merit(trial, +1))

    def _judge_some(self) -> bool:
        """Gives experts to the most promising that meet the cheap goals. Returns whether there were any."""
        assert self._judge
        trials = self._trials
        most = min(self._judge.most, max(len(trials.usable) // _ONE_IN, FEWEST_EXPERTS))
        while len(self._judged) < most and (picked := self._promising(min(_JUDGED_AT_ONCE, most - len(self._judged)))):
            while trials.extend(list(filter(trials.is_open, picked))):
                pass
            if inside := [trial for trial in picked if trial.slack >= 0]:
                return self._read(inside)
            if trials.is_spent:
                break
        return False

    def _read(self, some: list[Trial]) -> bool:
        assert self._judge
        trials = self._trials
        if trials.games + (cost := sum(map(self._judge.cost, some))) > self._judge.budget:
            trials.is_spent = True
            return False
        trials.games += cost
        self._judged |= zip(some, self._judge.read(some), strict=True)
        return True

    def _promising(self, count: int) -> list[Trial]:
        """By the chance of meeting the costly goals, times what the objective can be expected to gain."""
        trials, ranked = self._trials, self._ranked()
        hopeful = [t for t in trials.usable if t not in self._judged and (t.slack >= 0 or trials.is_open(t))]
        hopeful = sorted(hopeful, key=lambda trial: (-round(trial.chance, 1), trial.size))[:_MOST_WEIGHED]
        if ranked and not self._objective:
            hopeful = [t for t in hopeful if t.size < ranked[0].size or (t.size == ranked[0].size and len(ranked) < 3)]
        # The baseline and the presets are what a user would try, so no answer may be worse than those.
        plain = [trial for trial in hopeful if trials.changes.keys_of(trial.candidate) <= {"preset"}]
        if plain or not hopeful:
            return plain[:count]
        pool = [*hopeful, *(trial for trial, reading in self._judged.items() if reading.goals)]
        chances = np.array([trial.chance for trial in hopeful])
        forecasts = {goal: self._forecast(pool, goal) for goal in self._aims if goal not in self._from_screen}
        picked: list[Trial] = []
        while len(picked) < min(count, len(hopeful)):
            scores = chances.copy()
            for goal, (mean, covariance) in forecasts.items():
                doubt = np.sqrt(np.maximum(covariance.diagonal()[: len(hopeful)], 1e-12))
                scores *= self._worth(goal, mean[: len(hopeful)], doubt, ranked[:1]) if self._judged else doubt
            if self._judged and not self._objective:  # fewer changes are worth a smaller chance
                scores = np.where(scores > _WORTH_TRYING, scores, 0) * 0.2 ** np.array([t.size for t in hopeful])
            scores[[trial in picked for trial in hopeful]] = 0
            if not scores.max() > 0:
                break
            picked.append(hopeful[at := int(np.argmax((scores / scores.max()).round(6)))])
            for _, covariance in forecasts.values():  # its like will say less, once it has been judged
                covariance -= np.outer(covariance[at], covariance[at]) / (1.1 * covariance[at, at] + 1e-12)
        return picked

    def _forecast(self, pool: Sequence[Trial], goal: Goal) -> tuple[Floats, Floats]:
        changes, at = np.zeros((len(pool), len(self._trials.changes))), self._aims.index(goal)
        figures = np.full((len(pool), 2), np.nan)
        for row, trial in enumerate(pool):
            changes[row, list(trial.candidate)] = 1
            if trial in self._judged:
                figures[row] = self._judged[trial].known[at].worst(goal)
        values = [merit(goal, value) for value in figures[:, 0]] if goal.aim else figures[:, 0]
        return regression(
            changes, np.array([trial.reading.traits for trial in pool]), np.array(values), figures[:, 1] / Z
        )

    def _worth(self, goal: Goal, mean: Floats, doubt: Floats, best: Sequence[Trial]) -> Floats:
        if not goal.aim:
            least, most = goal.bounds.get("min", -math.inf), goal.bounds.get("max", math.inf)
            return np.asarray(special.ndtr((most - mean) / doubt) - special.ndtr((least - mean) / doubt))
        gain = (mean - (self._merit(best[0]) if best else mean.min())) / doubt
        return np.asarray(doubt * (gain * special.ndtr(gain) + np.exp(-(gain**2) / 2) / math.sqrt(2 * math.pi)))

    def _reading(self, trial: Trial) -> Reading:
        """Of all the aims. The screen's has more games behind it, where it has the goal."""
        own, judged = trial.reading, self._judged.get(trial)
        if not own.goals or (judged and not judged.goals):
            return judged or own
        found = dict(zip(self._aims, judged.goals, strict=True)) if judged else {}
        pairs = zip(self._screened, own.goals, strict=True)
        found |= {goal: each for goal, each in pairs if goal in self._from_screen}
        return own._replace(goals=tuple(map(found.get, self._aims)), traits=(), holds=not judged or judged.holds)

    def _slack(self, trial: Trial) -> float:
        pairs = zip(self._reading(trial).goals, self._aims, strict=False)
        return min((each.slack(goal) if each else -math.inf for each, goal in pairs), default=-math.inf)

    def _value(self, trial: Trial) -> float | None:
        found = self._reading(trial).goals[-1]
        return found.lowest.value if found else None

    def _merit(self, trial: Trial, margins: float = 0) -> float:
        """So many of its margins better than it was measured."""
        found = self._reading(trial).goals[-1]
        return (
            merit(self._objective, found.lowest.value) + margins * found.lowest.margin
            if found and self._objective
            else 0
        )

    def _ranked(self) -> list[Trial]:
        """Those that are inside every goal, from the best. A change must gain half a margin to be worth making."""
        trials = self._trials
        tried = self._judged if self._judge else (t for t in trials.usable if t.reading.games > trials.first_games)
        return sorted(
            (trial for trial in tried if self._slack(trial) >= 0),
            key=lambda trial: (not self._reading(trial).holds, -self._merit(trial, -trial.size / 2), trial.size),
        )
