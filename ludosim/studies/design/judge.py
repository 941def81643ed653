"""The goals that need a candidate's own expert, which takes seconds to learn."""

from collections.abc import Sequence
from dataclasses import replace

from ludosim.coach.coach import Coach
from ludosim.experiment import OWN, SAMPLE, UNDER, Experiment, Goal, Variant, kind_of, side_name
from ludosim.players.roster import EXPERT
from ludosim.runs.dispatch import play_missing
from ludosim.runs.ledger import ledgers_of
from ludosim.runs.observer import Observer
from ludosim.runs.workers import Workers
from ludosim.sources import EXPERT_GAMES, Source, sources_of
from ludosim.studies.design.readings import Reading, aims_of, read
from ludosim.studies.design.trials import Journal, Trial, kinds_read, measured_from

_GAMES_FOR_AN_EXPERT = 1_200_000  # of the search's budget: what allows one more, though learning is no part of it
_STRONG_TABLE_GAMES = 2000
FEWEST_EXPERTS = 8


def is_costly(experiment: Experiment, goal: Goal) -> bool:
    """Whether an expert plays the games that it reads."""
    variant, kinds = experiment.variants[0], kinds_read([goal])
    named = {name: each for name, each in sources_of(experiment, variant).items() if kind_of(name) in kinds}
    tables = (
        each.variant for name, each in named.items() if goal.of is None or name.partition(":")[2] in ("", goal.of)
    )
    return any(experiment.is_expert(name, variant.table) for table in tables for name in table.players)


class Judge:
    """Reads a candidate's goals with its own expert, and checks that they hold where all play so."""

    def __init__(
        self, experiment: Experiment, coach: Coach, journal: Journal, workers: Workers, observer: Observer
    ) -> None:
        self.budget = experiment.games
        self.most = max(experiment.games // _GAMES_FOR_AN_EXPERT, FEWEST_EXPERTS)
        self.experiment = replace(experiment, games=max(min(EXPERT_GAMES, experiment.games // (20 * self.most)), 1))
        self._coach, self._journal, self._workers, self._observer = coach, journal, workers, observer
        self._kinds = kinds_read(aims_of(experiment))

    def cost(self, trial: Trial) -> int:
        return sum(source.games for name, source in self._sources(trial.variant).items() if name != SAMPLE)

    def read(self, trials: Sequence[Trial]) -> list[Reading]:
        known = self._journal.readings
        names = {trial: f"expert {trial.variant.name if trial.candidate else ''}" for trial in trials}
        sources = {trial: self._sources(trial.variant) for trial in trials if names[trial] not in known}
        tables = [source.variant for each in sources.values() for source in each.values()]
        roster = self._coach.prepare(self.experiment.roster, [(name, t.table) for t in tables for name in t.players])
        experiment = replace(self.experiment, roster=roster)
        ledgers = {trial: ledgers_of(experiment, trial.variant, each, played={}) for trial, each in sources.items()}
        self._observer.expect(sum(map(self.cost, sources)))
        play_missing([one for each in ledgers.values() for one in each.values()], self._workers, self._observer)
        for trial, each in sources.items():
            tallies = {name: ledgers[trial][OWN if name == SAMPLE else name].tally() for name in each}
            known[names[trial]] = read(measured_from(experiment, trial.variant, tallies))
        self._journal.save()
        return [known[names[trial]] for trial in trials]

    def _sources(self, variant: Variant) -> dict[str, Source]:
        sources, strong = sources_of(self.experiment, variant), side_name(UNDER, EXPERT)
        checks = {}
        if strong in sources:
            checks[strong] = sources[strong]._replace(games=min(sources[strong].games, _STRONG_TABLE_GAMES))
        return checks | {name: source for name, source in sources.items() if kind_of(name) in self._kinds}
