"""Which games an experiment's metrics come from, and how many: a variant's own, a sample, and its side tables.

A side table is further games of a variant's rules and seats with other players. They are stored like any others.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ludosim.experiment import (
    AGAIN,
    AGAINST,
    CHALLENGE,
    LADDER,
    OWN,
    SAMPLE,
    SAMPLED_GAMES,
    SKILL,
    SKILL_OF,
    UNDER,
    UNSKILLED,
    Experiment,
    Variant,
    side_name,
)
from ludosim.players.roster import EXPERT, SENSIBLE

CHECKED_GAMES = 20_000  # of a table of the cross-check
# A network thinks many times longer than weights do, so its tables have fewer games.
EXPERT_GAMES, LADDER_GAMES = 8_000, 4_000
SKILL_GAMES = 40_000  # enough for any win rate to be within half a point
MOST_LEARNED_UNASKED = 16  # variants
RUNGS = 0, 25, 50, 75, 100  # the skilled player's mistakes, in percent
MEASURING, CHECKING = "measure skill", "check who plays"


class Source(NamedTuple):
    """So many games of a table, from the `first`."""

    variant: Variant
    games: int
    purpose: str = ""  # of a side table; completes "games that"
    first: int = 0
    mistakes: float = 0.0  # the share of the first listed side's choices that are made at random

    @property
    def numbers(self) -> range:
        return range(self.first, self.first + self.games)


def sources_of(experiment: Experiment, variant: Variant, rival: str = "") -> dict[str, Source]:
    """All of a variant's sources, by name. `rival` is the strategy of its toughest table, once that is known."""
    own = {OWN: Source(variant, experiment.games)}
    if not experiment.sampled:
        return own
    sides = dict(_of_cross_check(experiment, variant))
    if variant.name in experiment.spared:
        sides = {name: side for name, side in sides.items() if not _has_expert(experiment, side.variant)}
    else:
        sides = dict(_among_learners(experiment, _of_skill(experiment, variant, rival))) | sides
    return own | {SAMPLE: Source(variant, min(experiment.games, SAMPLED_GAMES))} | sides


def without_unasked_experts(experiment: Experiment) -> Experiment:
    """With many variants, no expert is learned that was not asked for."""
    if len(experiment.variants) <= MOST_LEARNED_UNASKED:
        return experiment
    goals, table = experiment.every_goal, experiment.variants[0].table
    wants_skill = "skill" not in experiment.unasked or any(goal.is_on_skill for goal in goals)
    skilled = experiment.skilled if wants_skill else ""
    asked = [skilled] if "cross_check" in experiment.unasked else [skilled, *experiment.cross_check]
    plays_all = all(EXPERT in variant.players for variant in experiment.variants)
    if plays_all or EXPERT in asked or any(goal.of == EXPERT for goal in goals):
        return experiment
    checks = tuple(name for name in experiment.cross_check if name in asked or not experiment.is_expert(name, table))
    return replace(experiment, skilled=skilled, cross_check=checks)


def ladder_rival(experiment: Experiment) -> str:
    """The strategy that the skill ladder meets. It is one for all the variants, so that their ladders compare."""
    return SENSIBLE if SENSIBLE in experiment.skill_against else experiment.skill_against[-1]


def _of_skill(experiment: Experiment, variant: Variant, rival: str) -> Iterator[tuple[str, Source]]:
    """Some games choose the toughest table and later ones measure it, so that the choice biases nothing."""
    if not experiment.skilled:
        return
    even, names = variant.without_handicap, experiment.skill_against
    tables = {name: even.one_against(experiment.skilled, name) for name in experiment.skill_tables}
    is_slow = any(_has_expert(experiment, table) for table in tables.values())
    measuring = min(experiment.games, SKILL_GAMES if is_slow else SAMPLED_GAMES)
    choosing, first = measuring, 0
    if len(names) > 1:
        choosing = first = min(experiment.games, EXPERT_GAMES if is_slow else CHECKED_GAMES)
    for name, table in tables.items():
        yield (
            side_name(AGAINST, name),
            Source(table, choosing if name in names else min(choosing, EXPERT_GAMES), MEASURING),
        )
    yield SKILL, Source(tables[rival or names[0]], measuring, MEASURING, first)
    for rung in RUNGS if experiment.is_expert(experiment.skilled, even.table) else ():
        games = min(experiment.games, LADDER_GAMES) if rung else choosing
        yield side_name(LADDER, f"{rung}%"), Source(tables[ladder_rival(experiment)], games, MEASURING, 0, rung / 100)


def _among_learners(experiment: Experiment, sources: Iterable[tuple[str, Source]]) -> Iterator[tuple[str, Source]]:
    """Gives each half of a table's games to players of its own learning, so that the luck of that shows."""
    for name, source in sources:
        lineups = [
            tuple(experiment.roster.relearned(player, seed) for player in source.variant.players)
            for seed in experiment.learners or [0]
        ]
        tables = [replace(source.variant, players=players) for players in dict.fromkeys(lineups)]
        later = source.games // 2 if len(tables) > 1 and source.mistakes < 1 else 0
        yield name, source._replace(variant=tables[0], games=source.games - later)
        if later:
            yield side_name(AGAIN, name), source._replace(variant=tables[1], games=later, first=source.numbers[-later])


def _of_cross_check(experiment: Experiment, variant: Variant) -> Iterator[tuple[str, Source]]:
    even, used = variant.without_handicap, variant.players[0]
    for name in experiment.cross_check:
        tables = {
            UNDER: replace(variant, players=(name,) * len(even.players)),
            SKILL_OF: even.one_against(name, UNSKILLED),
        }
        if not variant.has_unlike_players and name not in (used, UNSKILLED):
            tables[CHALLENGE] = even.one_against(name, used)
        for kind, table in tables.items():
            games = min(experiment.games, EXPERT_GAMES if _has_expert(experiment, table) else CHECKED_GAMES)
            yield side_name(kind, name), Source(table, games, CHECKING)


def _has_expert(experiment: Experiment, variant: Variant) -> bool:
    return any(experiment.is_expert(name, variant.table) for name in set(variant.players))
