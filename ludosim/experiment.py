"""An experiment: variants that are ready to play, and what is to be measured. `sources.py` plans its games."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal

from ludosim.errors import InputError, Origin
from ludosim.players.player import as_mistakes
from ludosim.players.roster import SENSIBLE, Definition, Roster
from ludosim.players.weights import Written
from ludosim.rules.ruleset import Rules, as_mapping, title_of_rules
from ludosim.rules.settings import OWN_SETTINGS, plain_value, written
from ludosim.rules.table import Table
from ludosim.spelling import find_name, quote, read_list, suggest

if TYPE_CHECKING:
    from ludosim.engine.job import Job

SAMPLED_GAMES = 100_000  # a sampled measure comes from the games numbered below this

# The sources of a variant's metrics: all its own games, the watched ones among them, and its side tables.
OWN, SAMPLE = "games", "sample"
# Skill's kinds of side table. The skilled player meets each table; meets the toughest again; and makes mistakes.
OF_SKILL = AGAINST, SKILL, LADDER = "against", "skill", "ladder"
AGAIN = "again"  # `again:NAME` is the later half of the games of skill's table NAME, with newly learned players
# The cross-check's. Everyone plays a strategy; one such player meets `random`; and one meets the run's own table.
CROSS_CHECK = UNDER, SKILL_OF, CHALLENGE = "under", "skill_of", "challenge"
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
    before: Rules | None = field(default=None, compare=False, repr=False)  # what the changes in its name are made to

    @property
    def rules(self) -> Rules:
        return self.table.rules

    @property
    def label(self) -> str:
        """Its name, unless that would pass changed rules off as their preset."""
        return title_of_rules(self.rules) if self.name == self.rules.preset else self.name

    @property
    def name_parts(self) -> list[tuple[str, str | None]]:
        """Its name in parts, as a sweep or a study joined them. One that truly says `key=value` has its key."""
        values = self.spelled_out() | {"players": self.table.players, "strategy": self.players[0]}
        values |= {f"handicap.{key}": getattr(self.table.own_rules[0], key) for key in OWN_SETTINGS}
        parts = [(part, part.partition("=")[0]) for part in self.label.split(", ")]
        return [
            (part, key if key in values and part == f"{key}={written(values[key])}" else None) for part, key in parts
        ]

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
        table = {"players": list(self.players), "seats": list(self.table.seats), "seating": self.seating}
        return as_mapping(self.rules) | table | {"handicap": plain_value(dict(self.table.handicap))}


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
    # The seeds of the learning behind skill: two, between which its games are shared. With none it has one player,
    # and its intervals are of that player alone.
    learners: tuple[int, ...] = ()
    spared: tuple[str, ...] = ()  # variants that miss a cheap goal, and so are not worth an expert
    objective: Goal | None = None  # the goal to maximize or minimize
    unasked: frozenset[str] = field(default=frozenset(), compare=False)  # of `skill` and `cross_check`: not typed
    search_log: dict[str, Any] = field(default_factory=dict, repr=False)  # what a design tried

    def __post_init__(self) -> None:
        if any(variant.before is None for variant in self.variants[1:]):
            first, *others = self.variants
            rules = {name: Rules(name) for name in {each.rules.preset for each in others}} | {
                first.rules.preset: first.rules
            }
            object.__setattr__(self, "variants", (first, *(replace(v, before=rules[v.rules.preset]) for v in others)))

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

    @property
    def skill_tables(self) -> tuple[str, ...]:
        """The strategies that the skilled player meets. `random` is only there to be shown, unless it is listed."""
        is_added = self.learners and UNSKILLED not in (self.skilled, *self.skill_against)
        return (UNSKILLED, *self.skill_against) if is_added else self.skill_against

    def of_one(self, variant: Variant) -> "Experiment":
        """For a study that starts from this variant."""
        alone = replace(variant, family="", point={}, goals=(), baseline="", before=None)
        return replace(self, variants=(alone,), goals=self.goals_of(variant), skipped=(), study="run")

    def is_expert(self, name: str, table: Table) -> bool:
        return self.roster.has_network(name, table)

    def job(self, variant: Variant, mistakes: float = 0.0) -> "Job":
        """The games of a variant or a side table, once its players have learned. The first side makes `mistakes`."""
        from ludosim.engine.job import Job  # it brings NumPy, which `rules` and `moves` start faster without

        by_name = {name: self.roster.player(name, variant.table) for name in set(variant.players)}
        players = [by_name[name] for name in variant.players]
        for at in variant.table.members(0) if mistakes else ():
            players[at] = replace(players[at], mistakes=as_mistakes(mistakes))
        rotate = variant.seating == "rotate" and (variant.is_uneven or mistakes > 0)
        return Job(variant.table, tuple(players), rotate, self.seed)

    def strategies_of(self, variant: Variant) -> list[str]:
        """Those that play a variant's games, or the further ones that measure its skill and check who plays."""
        if not self.sampled:
            return list(dict.fromkeys(variant.players))
        named = [self.skilled, *self.skill_tables] if self.skilled else []
        skill = [self.roster.relearned(name, seed) for seed in self.learners or [0] for name in named]
        checks = [*self.cross_check, UNSKILLED] if self.cross_check else []
        if variant.name in self.spared:
            skill, checks = [], [name for name in checks if not self.is_expert(name, variant.table)]
        return list(dict.fromkeys([*variant.players, *skill, *checks]))

    def seats(self) -> Iterator[tuple[str, Table]]:
        """Each strategy of each variant, with the variant's table."""
        return ((name, variant.table) for variant in self.variants for name in self.strategies_of(variant))

    def anyone_passes(self, variant: Variant) -> bool:
        """Whether `must_move` can change any of the variant's games."""
        return self.roster.anyone_passes(self.strategies_of(variant), variant.table)

    def definitions(self) -> dict[str, Definition]:
        names = (name for variant in self.variants for name in variant.players)
        return self.roster.definitions([*names, *self.cross_check, self.skilled, *self.skill_against])

    def stock_weights_in_play(self, unless_unlearned: bool = False) -> dict[str, Written]:
        seats = (seat for seat in self.seats() if not (unless_unlearned and self.roster.lesson(*seat)))
        pins = {self.roster.pin(*seat): seat for seat in seats}
        return {pin: self.roster.written(*seat) or {} for pin, seat in pins.items() if pin}
