"""An experiment: variants that are ready to play, and how many games of each."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from ludosim.errors import InputError, Origin
from ludosim.players.player import as_mistakes
from ludosim.players.roster import EXPERT, SENSIBLE, TUNED, Definition, Roster
from ludosim.players.weights import Written
from ludosim.rules.ruleset import Rules, as_mapping
from ludosim.rules.settings import plain_value
from ludosim.rules.table import Table
from ludosim.spelling import find_name, quote, read_list, suggest

if TYPE_CHECKING:
    from ludosim.engine.job import Job

SAMPLED_GAMES = 100_000  # a sampled measure comes from the games numbered below this
CHECKED_GAMES = 20_000  # and one of the cross-check from those below this
# A network thinks many times longer than weights do, so its tables have fewer games.
EXPERT_GAMES, LADDER_GAMES = 8_000, 4_000
SKILL_GAMES = 40_000  # enough for any win rate to be within half a point
MOST_LEARNED_UNASKED = 16  # variants
RUNGS = 0, 25, 50, 75, 100  # the skilled player's mistakes, in percent

# The sources of a variant's metrics: all its own games, the watched ones among them, and its side tables.
OWN, SAMPLE = "games", "sample"
# Skill's kinds of side table. The skilled player meets each table; meets the toughest again; and makes mistakes.
OF_SKILL = AGAINST, SKILL, LADDER = "against", "skill", "ladder"
# The cross-check's. Everyone plays a strategy; one such player meets `random`; and one meets the run's own table.
CROSS_CHECK = UNDER, SKILL_OF, CHALLENGE = "under", "skill_of", "challenge"
MEASURING, CHECKING = "measure skill", "check who plays"
UNSKILLED = "random"

Study = Literal["run", "effects", "tournament", "design"]


@dataclass(frozen=True)
class Goal:
    metric: str
    of: str | None = None  # None covers all the metric's rows
    least: float | None = None
    most: float | None = None
    aim: Literal["", "maximize", "minimize"] = ""  # in place of bounds, for the one goal that orders the variants
    # How it was typed, for messages only.
    origin: Origin = field(default=Origin(), compare=False, repr=False)
    in_percent: bool = field(default=False, compare=False, repr=False)

    @property
    def key(self) -> str:
        return self.metric if self.of is None else f"{self.metric}.{self.of}"

    @property
    def is_on_skill(self) -> bool:
        return self.metric.startswith("skill_") and self.metric != "skill_edge_of"

    @property
    def bounds(self) -> dict[str, float]:
        return {side: bound for side, bound in (("min", self.least), ("max", self.most)) if bound is not None}


@dataclass(frozen=True)
class Variant:
    name: str
    table: Table
    players: tuple[str, ...]  # their strategies, as listed
    seating: str
    family: str = ""  # the variant that a sweep made this one from, if it has a name
    point: Mapping[str, str] = field(default_factory=dict)  # the swept keys' values, as written in the name
    goals: tuple[Goal, ...] = ()  # its own
    baseline: str = ""  # the variant that it is compared with, if the config names one

    @property
    def rules(self) -> Rules:
        return self.table.rules

    @property
    def strategy_names(self) -> list[str]:
        return list(self.players)

    @property
    def has_unlike_players(self) -> bool:
        return len(set(self.players)) > 1

    @property
    def is_uneven(self) -> bool:
        """Whether it matters which of the listed players one is."""
        return self.has_unlike_players or bool(self.table.handicap)

    @property
    def rotates(self) -> bool:
        return self.seating == "rotate" and self.is_uneven

    @property
    def lineups(self) -> list[tuple[str, ...]]:
        """The strategies of each side."""
        return [tuple(self.players[at] for at in self.table.members(side)) for side in range(self.table.sides)]

    @property
    def has_unlike_sides(self) -> bool:
        """Teams may all have the same mix of strategies."""
        return len({tuple(sorted(lineup)) for lineup in self.lineups}) > 1

    @property
    def without_handicap(self) -> "Variant":
        return replace(self, table=Table(self.rules, seats=self.table.seats)) if self.table.handicap else self

    def one_against(self, one: str, others: str) -> "Variant":
        """One side of a strategy against a table of another, through all the seats."""
        return Variant(self.name, self.table, self.table.by_side([one, *[others] * (self.table.sides - 1)]), "rotate")

    def spelled_out(self) -> dict[str, Any]:
        """Every key that a variant can set."""
        table = {"players": self.strategy_names, "seats": list(self.table.seats), "seating": self.seating}
        return as_mapping(self.rules) | table | {"handicap": plain_value(dict(self.table.handicap))}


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


def side_name(kind: str, of: str) -> str:
    """For one of several side tables of a kind. A metric of that kind has a row for each, with this `of`."""
    return f"{kind}:{of}"


def kind_of(source: str) -> str:
    return source.partition(":")[0]


@dataclass(frozen=True)
class Experiment:
    """A field's default is its neutral value, which a stored run takes if it is older than the field."""

    name: str
    games: int
    seed: int
    variants: tuple[Variant, ...]  # the first is the baseline
    sampled: bool = False
    keep_games: bool = False
    seconds_per_roll: float = 6.0
    roster: Roster = field(default_factory=Roster)
    skipped: tuple[str, ...] = ()  # what was left out, and why
    study: Study = "run"
    question: str = ""
    seconds_per_move: float = 0.0
    goals: tuple[Goal, ...] = ()
    cross_check: tuple[str, ...] = ()  # strategies
    skilled: str = SENSIBLE  # the strategy whose wins measure skill, if any does
    skill_against: tuple[str, ...] = (UNSKILLED,)
    spared: tuple[str, ...] = ()  # variants that miss a cheap goal, and so are not worth an expert
    objective: Goal | None = None  # the goal to maximize or minimize
    unasked: frozenset[str] = field(default=frozenset(), compare=False)  # of `skill` and `cross_check`: not typed
    search_log: str = ""  # where the variants are a design's finalists: what its search tried, as JSON

    def variant(self, name: str | None) -> Variant:
        """By name, or else the baseline."""
        by_name = {variant.name: variant for variant in self.variants}
        found = self.variants[0].name if name is None else find_name(name, by_name)
        if found is None:
            raise InputError(f"There is no variant {quote(name)}. {suggest(name, by_name)}")
        return by_name[found]

    def named(self, argument: str, typed: object) -> list[str]:
        """An argument's list of strategies, stock or the user's own."""
        try:
            return [self.roster.read_name(name) for name in read_list(typed)]
        except ValueError as error:
            raise InputError(f"{argument} {error}") from None

    def goals_of(self, variant: Variant) -> tuple[Goal, ...]:
        """Its own replace the config's on the same metric."""
        own = {goal.metric for goal in variant.goals}
        return (*(goal for goal in self.goals if goal.metric not in own), *variant.goals)

    @property
    def every_goal(self) -> list[Goal]:
        """The objective comes last."""
        own = (goal for variant in self.variants for goal in variant.goals)
        return list(dict.fromkeys([*self.goals, *own, *filter(None, [self.objective])]))

    @property
    def sole_strategy(self) -> str:
        """The one that every player of every variant has, if there is one."""
        names = {name for variant in self.variants for name in variant.players}
        return names.pop() if len(names) == 1 else ""

    def of_one(self, variant: Variant) -> "Experiment":
        """For a study that starts from this variant."""
        alone = replace(variant, family="", point={}, goals=(), baseline="")
        return replace(self, variants=(alone,), goals=self.goals_of(variant), skipped=(), study="run")

    def thrifty(self) -> "Experiment":
        """With many variants, no expert is learned that was not asked for."""
        if len(self.variants) <= MOST_LEARNED_UNASKED:
            return self
        goals, table = self.every_goal, self.variants[0].table
        wants_skill = "skill" not in self.unasked or any(goal.is_on_skill for goal in goals)
        asked = [self.skilled] * wants_skill + [*self.cross_check] * ("cross_check" not in self.unasked)
        plays_all = all(EXPERT in variant.players for variant in self.variants)
        if plays_all or EXPERT in asked or any(goal.of == EXPERT for goal in goals):
            return self
        checks = tuple(name for name in self.cross_check if name in asked or not self.is_expert(name, table))
        return replace(self, skilled=self.skilled * wants_skill, cross_check=checks)

    def is_expert(self, name: str, table: Table) -> bool:
        return self.roster.has_network(name, table)

    def sources(self, variant: Variant, rival: str = "") -> dict[str, Source]:
        """All the games that a variant's metrics come from, by name. `rival` is its toughest table, once known.

        Its side tables are further games of its rules and seats with other players, and are stored like any others.
        """
        own = {OWN: Source(variant, self.games)}
        if not self.sampled:
            return own
        sides = dict([*self._of_skill(variant, rival), *self._cross_check(variant)])
        if variant.name in self.spared:
            sides = {name: side for name, side in sides.items() if not self._has_expert(side.variant)}
        return own | {SAMPLE: Source(variant, min(self.games, SAMPLED_GAMES))} | sides

    def job(self, variant: Variant, mistakes: float = 0.0) -> "Job":
        """Of a variant or a side table, once `coach.Coach` has seated its players. `mistakes` is a Source's."""
        from ludosim.engine.job import Job  # it brings NumPy, which `rules` and `moves` start faster without

        by_name = {name: self.roster.player(name, variant.table) for name in set(variant.players)}
        players = [by_name[name] for name in variant.players]
        for at in variant.table.members(0) if mistakes else ():
            players[at] = replace(players[at], mistakes=as_mistakes(mistakes))
        rotate = variant.seating == "rotate" and (variant.is_uneven or mistakes > 0)
        return Job(variant.table, tuple(players), rotate, self.seed)

    def has_tuned(self, variant: Variant) -> bool:
        """Whether the stock `tuned` plays any of the variant's games."""
        names = *variant.players, *(*self.cross_check, self.skilled, *self.skill_against) * self.sampled
        return any(self.roster.is_learner(name, TUNED) for name in names)

    def seats(self) -> Iterator[tuple[str, Table]]:
        """Each strategy of each variant and its side tables, with the variant's table."""
        for variant in self.variants:
            tables = (source.variant for source in self.sources(variant).values())
            yield from ((name, variant.table) for name in dict.fromkeys(name for t in tables for name in t.players))

    def anyone_passes(self, variant: Variant) -> bool:
        """Whether `must_move` can change a game of the variant or of its side tables."""
        names = {name for source in self.sources(variant).values() for name in source.variant.players}
        return self.roster.anyone_passes(names, variant.table)

    def definitions(self) -> dict[str, Definition]:
        names = (name for variant in self.variants for name in variant.players)
        return self.roster.definitions([*names, *self.cross_check, self.skilled, *self.skill_against])

    def stock_weights_in_play(self) -> dict[str, Written]:
        pins = {self.roster.pin(*seat): seat for seat in self.seats()}
        return {pin: self.roster.written(*seat) or {} for pin, seat in pins.items() if pin}

    def _of_skill(self, variant: Variant, rival: str) -> Iterator[tuple[str, Source]]:
        """Some games choose the toughest table and later ones measure it, so that the choice biases nothing."""
        if not self.skilled:
            return
        even, names = variant.without_handicap, self.skill_against
        tables = {name: even.one_against(self.skilled, name) for name in names}
        is_slow, has_choice = any(map(self._has_expert, tables.values())), len(names) > 1
        measuring = min(self.games, SKILL_GAMES if is_slow else SAMPLED_GAMES)
        choosing = min(self.games, EXPERT_GAMES if is_slow else CHECKED_GAMES) if has_choice else measuring
        yield from ((side_name(AGAINST, name), Source(tables[name], choosing, MEASURING)) for name in names)
        yield SKILL, Source(tables[rival or names[0]], measuring, MEASURING, first=choosing * has_choice)
        for rung in RUNGS if self.is_expert(self.skilled, even.table) else ():
            games = min(self.games, LADDER_GAMES) if rung else choosing
            yield side_name(LADDER, f"{rung}%"), Source(tables[self.ladder_rival], games, MEASURING, 0, rung / 100)

    @property
    def ladder_rival(self) -> str:
        """One for all the variants, so that their ladders compare."""
        return SENSIBLE if SENSIBLE in self.skill_against else self.skill_against[-1]

    def _cross_check(self, variant: Variant) -> Iterator[tuple[str, Source]]:
        even, used = variant.without_handicap, variant.players[0]
        for name in self.cross_check:
            tables = {
                UNDER: replace(variant, players=(name,) * len(even.players)),
                SKILL_OF: even.one_against(name, UNSKILLED),
            }
            if not variant.has_unlike_players and name not in (used, UNSKILLED):
                tables[CHALLENGE] = even.one_against(name, used)
            for kind, table in tables.items():
                games = min(self.games, EXPERT_GAMES if self._has_expert(table) else CHECKED_GAMES)
                yield side_name(kind, name), Source(table, games, CHECKING)

    def _has_expert(self, variant: Variant) -> bool:
        return any(self.is_expert(name, variant.table) for name in set(variant.players))
