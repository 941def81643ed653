"""Which trials go on to be confirmed, and on how many games."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ludosim.analysis.estimates import Z
from ludosim.experiment import SAMPLE, Experiment
from ludosim.sources import SKILL_GAMES, sources_of
from ludosim.studies.design.changes import Candidate
from ludosim.studies.design.trials import SURE, Trial, Trials

MOST_FINALISTS = 6
_MOST_CLOSE_CALLS = 2
_WORTH_A_CHANGE = 0.02  # of a miss: a candidate that is less near than this for a further change does not need it
_FEWEST_GAMES = 20_000
_POWER = 2.6  # standard errors of slack beyond those that a goal needs to be met
_MOST_GROWTH = 8, 32  # times a finalist's games in the search; the latter where all hangs on a close call


def is_within(fewer: Candidate, candidate: Candidate) -> bool:
    return len(fewer) < len(candidate) and set(fewer) <= set(candidate)


def passing(trials: Trials) -> list[Trial]:
    """Those that meet the goals and hold no fewer changes that do, one for each set of keys."""
    passed = [trial for trial in trials.played.values() if trials.passes(trial)]
    fewest, inside = min((trial.size for trial in passed), default=0), _inside(trials)
    return _varied(
        trials, (t for t in passed if t.size == fewest or not any(is_within(o.candidate, t.candidate) for o in inside))
    )


def _inside(trials: Trials) -> list[Trial]:
    """Those whose values are inside the goals, if only just."""
    return [trial for trial in trials.usable if trial.slack >= 0 and trial.reading.games > trials.first_games]


def nearest(trials: Trials) -> list[Trial]:
    def cost(trial: Trial) -> float:
        return trial.reading.miss + _WORTH_A_CHANGE * trial.size

    ranked = sorted(trials.usable, key=cost)
    chosen: dict[frozenset[str], Trial] = {}
    for place, trial in enumerate(ranked):
        if not any(is_within(better.candidate, trial.candidate) for better in ranked[:place]):
            chosen.setdefault(trials.changes.keys_of(trial.candidate), trial)
        if len(chosen) == MOST_FINALISTS:
            break
    return list(chosen.values())


def finalists(trials: Trials) -> list[Trial]:
    """A close call that has fewer changes than any that passed is left to the confirmation, which has more games."""
    passed = passing(trials)
    close = [trial for trial in _inside(trials) if not passed or trial.size < passed[0].size]
    close = [trial for trial in close if not any(is_within(other.candidate, trial.candidate) for other in close)]
    chosen = [*_varied(trials, close)[:_MOST_CLOSE_CALLS], *passed]
    return chosen[:MOST_FINALISTS] or nearest(trials)


def _varied(trials: Trials, some: Iterable[Trial]) -> list[Trial]:
    """From the fewest changes. Among equals, the one that shares the least with those before it, and is surest."""
    keys = {trial: trials.changes.keys_of(trial.candidate) for trial in some}
    chosen: list[Trial] = []

    def rank(trial: Trial) -> tuple[int, int, float]:
        shared = sum(len(keys[trial] & keys[other]) for other in chosen)
        return trial.size, shared, -trial.slack / trial.reading.games**0.5

    left = list(keys)
    while left and len(chosen) < MOST_FINALISTS:
        chosen.append(min(left, key=rank))
        left = [trial for trial in left if keys[trial] != keys[chosen[-1]]]
    return chosen


def games_to_confirm(experiment: Experiment, chosen: Sequence[Trial], budget: int) -> int:
    """Enough for the closest of them to show that it meets its goals, if the budget allows."""
    most_growth = _MOST_GROWTH[all(trial.slack < SURE for trial in chosen)]

    def needed(trial: Trial) -> float:
        slack = max(trial.slack - 0.5, 1e-3)  # it was picked for doing well, which is partly luck
        return trial.reading.games * min(((Z + _POWER) / slack) ** 2, most_growth)

    wanted = max(
        [
            SKILL_GAMES if experiment.objective else _FEWEST_GAMES,
            *(needed(trial) for trial in chosen if trial.slack >= 0),
        ]
    )
    affordable = bisect_right(
        range(1, int(wanted) + 10_000), budget, key=lambda games: games_in(replace(experiment, games=games))
    )
    games = max(affordable, 1)
    return games - games % int(10 ** min(len(str(games)) - 1, 4))


def games_in(experiment: Experiment) -> int:
    """At the most, with every side table."""
    sources = (each for variant in experiment.variants for each in sources_of(experiment, variant).items())
    return sum(source.games for name, source in sources if name != SAMPLE)
