"""An experiment: variants that are ready to play, and how many games of each."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import product
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from ludosim.errors import InputError, Origin
from ludosim.players.roster import EXPERT, TUNED, Roster
from ludosim.players.weights import Written
from ludosim.rules.ruleset import Rules, as_mapping
from ludosim.rules.settings import plain_value
from ludosim.rules.table import Table
from ludosim.spelling import find_name, quote, read_list, suggest

if TYPE_CHECKING:
    from ludosim.engine.job import Job

SAMPLED_GAMES = 100_000  # a sampled measure comes from the games numbered below this
CHECKED_GAMES = 20_000  # and one of the cross-check from those below this
DEPTH_GAMES = 10_000  # those tables are the most and the slowest
SKILLED, UNSKILLED = "mixed", "random"
THINKING, ONE_LINE = (SKILLED, EXPERT), ("fast", "aggressive")

# The sources of a variant's metrics: all its own games, the watched ones among them, and its side tables.
OWN, SAMPLE, SKILL = "games", "sample", "skill"
# The cross-check's kinds of side table. Everyone plays a strategy; one such player meets `random`; one meets the
# run's own table; and one who thinks meets a table that does not.
CROSS_CHECK = UNDER, SKILL_OF, CHALLENGE, DEPTH = "under", "skill_of", "challenge", "depth"
CHECKING = "check who plays"

Study = Literal["run", "effects", "tournament", "design"]


@dataclass(frozen=True)
class Variant:
    name: str
    table: Table
    players: tuple[str, ...]  # their strategies, as listed
    seating: str
    family: str = ""  # the variant that a sweep made this one from, if it has a name
    point: Mapping[str, str] = field(default_factory=dict)  # the swept keys' values, as written in the name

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
    def without_handicap(self) -> "Variant":
        return replace(self, table=Table(self.rules, seats=self.table.seats)) if self.table.handicap else self

    def one_against(self, one: str, others: str) -> "Variant":
        """One side of a strategy against a table of another, through all the seats."""
        return Variant(self.name, self.table, self.table.by_side([one, *[others] * (self.table.sides - 1)]), "rotate")

    def spelled_out(self) -> dict[str, Any]:
        """Every key that a variant can set."""
        table = {"players": self.strategy_names, "seats": list(self.table.seats), "seating": self.seating}
        return as_mapping(self.rules) | table | {"handicap": plain_value(dict(self.table.handicap))}


@dataclass(frozen=True)
class Goal:
    metric: str
    of: str | None = None  # None covers all the metric's rows
    least: float | None = None
    most: float | None = None
    # How it was typed, for messages only.
    origin: Origin = field(default=Origin(), compare=False, repr=False)
    in_percent: bool = field(default=False, compare=False, repr=False)

    @property
    def key(self) -> str:
        return self.metric if self.of is None else f"{self.metric}.{self.of}"

    @property
    def bounds(self) -> dict[str, float]:
        return {side: bound for side, bound in (("min", self.least), ("max", self.most)) if bound is not None}


class Source(NamedTuple):
    """Games 0 to `games` - 1 of a table."""

    variant: Variant
    games: int
    purpose: str = ""  # of a side table; completes "games that"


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

    def sources(self, variant: Variant) -> dict[str, Source]:
        """All the games that a variant's metrics come from, by name."""
        sample = {SAMPLE: Source(variant, min(self.games, SAMPLED_GAMES))} if self.sampled else {}
        return {OWN: Source(variant, self.games), **sample, **self.side_tables(variant)}

    def side_tables(self, variant: Variant) -> dict[str, Source]:
        """Further games of the variant's rules and seats, with other players. They are stored like any others."""
        if not self.sampled:
            return {}
        skilled = variant.without_handicap.one_against(SKILLED, UNSKILLED)
        checks = {
            name: Source(table, min(self.games, DEPTH_GAMES if kind_of(name) == DEPTH else CHECKED_GAMES), CHECKING)
            for name, table in self._cross_check(variant)
        }
        return {SKILL: Source(skilled, min(self.games, SAMPLED_GAMES), "measure skill"), **checks}

    def job(self, variant: Variant) -> "Job":
        """Of a variant or a side table, once `coach.Coach` has seated its players."""
        from ludosim.engine.job import Job  # it brings NumPy, which `rules` and `moves` start faster without

        players = {name: self.roster.player(name, variant.table) for name in set(variant.players)}
        return Job(variant.table, tuple(players[name] for name in variant.players), variant.rotates, self.seed)

    def has_tuned(self, variant: Variant) -> bool:
        """Whether the stock `tuned` plays any of the variant's games."""
        names = *variant.players, *self.cross_check * self.sampled
        return any(self.roster.is_stock(self.roster.root(name), TUNED) for name in names)

    def seats(self) -> Iterator[tuple[str, Table]]:
        """Each strategy of each variant and its side tables, with the variant's table."""
        for variant in self.variants:
            tables = (source.variant for source in self.sources(variant).values())
            yield from ((name, variant.table) for name in dict.fromkeys(name for t in tables for name in t.players))

    def stock_weights_in_play(self) -> dict[str, Written]:
        pins = {self.roster.pin(*seat): seat for seat in self.seats()}
        return {pin: self.roster.written(*seat) or {} for pin, seat in pins.items() if pin}

    def _cross_check(self, variant: Variant) -> Iterator[tuple[str, Variant]]:
        if not self.cross_check:
            return
        thinking = (*THINKING, *[TUNED] * self.has_tuned(variant))
        even, used = variant.without_handicap, variant.players[0]
        for name in self.cross_check:
            yield side_name(UNDER, name), replace(variant, players=(name,) * variant.table.players)
        for name in self.cross_check:
            yield side_name(SKILL_OF, name), even.one_against(name, UNSKILLED)
        for name in self.cross_check:
            if not variant.has_unlike_players and name not in (used, UNSKILLED):
                yield side_name(CHALLENGE, name), even.one_against(name, used)
        for one, other in product(thinking, ONE_LINE):
            yield side_name(DEPTH, f"{one} vs {other}"), even.one_against(one, other)
