"""The two stages of a candidate's games: a screen in which nobody learns, and then games of its own learned players."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from ludosim.analysis.measures import Measured, toughest
from ludosim.analysis.metrics import METRICS
from ludosim.analysis.tally import Tally
from ludosim.engine.lessons import games_of
from ludosim.experiment import (
    AGAINST,
    OWN,
    SAMPLE,
    SKILL,
    UNDER,
    UNSKILLED,
    Experiment,
    Goal,
    Variant,
    kind_of,
    side_name,
)
from ludosim.limits import LEAST_PRACTICE
from ludosim.players.naming import BASE, PRACTICE, short_form
from ludosim.players.roster import EXPERT, LEARNERS, SENSIBLE, TUNED, stock_weights
from ludosim.sources import Source, sources_of
from ludosim.spelling import find_name
from ludosim.studies.design.readings import Reading, aims_of, read

_TRAITS = Goal("rolls"), Goal("choice_share"), Goal("captures")  # they cost nothing, and go with skill
_LEARNER = 2  # a seed of learning that no confirmation has
_BRIEFER = 5  # times less practice is enough to rank by skill, though on a lower scale
_STRONG_TABLE_GAMES = 500


class Stage(NamedTuple):
    experiment: Experiment
    aims: tuple[Goal, ...]  # what it reads
    strong: str = ""  # the player with whom the goals are checked too

    def sources(self, variant: Variant, games: int) -> dict[str, Source]:
        """Only those that it reads. Skill comes from the games that choose its table, to save the others."""
        kinds = {OWN, *(METRICS[goal.metric].source for goal in self.aims)}
        rivals = [side_name(AGAINST, name) for name in self.experiment.skill_against if SKILL in kinds]
        every = sources_of(replace(self.experiment, games=games), variant)
        needed = {name: each for name, each in every.items() if kind_of(name) in kinds - {SKILL} or name in rivals}
        if self.strong:
            table = replace(variant, players=(self.strong,) * len(variant.players))
            needed.setdefault(side_name(UNDER, EXPERT), Source(table, min(games, _STRONG_TABLE_GAMES)))
        return needed

    def games_in(self, variant: Variant, games: int) -> int:
        return sum(source.games for name, source in self.sources(variant, games).items() if name != SAMPLE)

    def read(self, variant: Variant, tallies: Mapping[str, Tally]) -> Reading:
        if rival := toughest(tallies, self.experiment):
            tallies = {**tallies, SKILL: tallies[side_name(AGAINST, rival)]}
        experiment = replace(self.experiment, games=tallies[OWN].total("games"))
        return read(Measured(experiment, variant, tallies), self.aims)


def needs_learning(experiment: Experiment, goal: Goal) -> bool:
    """Whether `expert` or `tuned` plays the games that a goal reads."""
    roster, names = experiment.roster, list(experiment.variants[0].players)
    if goal.is_on_skill:
        names = [experiment.skilled, *experiment.skill_against]
    elif METRICS[goal.metric].checks:
        names += [name for name in experiment.cross_check if goal.of is None or find_name(goal.of, [name])]
    return any(roster.is_learner(name, kind) for name in names for kind in LEARNERS)


def is_only_ranked_by_skill(experiment: Experiment) -> bool:
    """Whether players learn for nothing but an objective of skill. A brief practice is enough for that."""
    learned = [goal for goal in aims_of(experiment) if needs_learning(experiment, goal)]
    return all(goal.aim and METRICS[goal.metric].source == SKILL for goal in learned)


def screening(experiment: Experiment) -> Stage:
    """Where an aim needs learning, this reads a hint of it with sensible players. A hint only orders the candidates."""
    aims = aims_of(experiment)
    learned = [goal for goal in aims if needs_learning(experiment, goal)]
    if not learned:
        return Stage(experiment, aims)
    sensible = dict.fromkeys(LEARNERS, stock_weights()[SENSIBLE])
    experiment = replace(experiment, roster=replace(experiment.roster, pinned={**sensible, **experiment.roster.pinned}))
    if any(goal.is_on_skill for goal in learned):
        experiment = replace(experiment, skilled=SENSIBLE, skill_against=(UNSKILLED,))
        aims = tuple(Goal("skill_elo") if goal.is_on_skill else goal for goal in aims)
    return Stage(experiment, (*aims, *_TRAITS))


def learning(experiment: Experiment) -> Stage:
    roster = experiment.roster

    def briefly(name: str) -> str:
        if not (lesson := roster.lesson(name, experiment.variants[0].table)):
            return name
        definition, practice = roster.definition(name), max(games_of(lesson) // _BRIEFER, LEAST_PRACTICE)
        return short_form(definition.get(BASE, name), {**definition, PRACTICE: practice})

    if is_only_ranked_by_skill(experiment):
        rivals = experiment.skill_against  # `tuned` is tried against the stock strategies, and so it alone will do
        against = tuple(map(briefly, [TUNED] if set(rivals) == {SENSIBLE, TUNED} else rivals))
        experiment = replace(experiment, skilled=briefly(experiment.skilled), skill_against=against)
    has_expert = experiment.skilled and roster.is_learner(experiment.skilled, EXPERT)
    is_learned = has_expert and any(goal.is_on_skill for goal in aims_of(experiment))
    is_checked = is_learned and experiment.goals and EXPERT in experiment.cross_check
    strong = roster.relearned(experiment.skilled, _LEARNER) if is_checked else ""
    return Stage(replace(experiment, learners=(_LEARNER,)), aims_of(experiment), strong)
