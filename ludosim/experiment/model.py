"""An experiment: variants that are ready to play, and how many games of each."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from ludosim.errors import InputError
from ludosim.experiment.goals import Goal
from ludosim.rules.ruleset import Rules, as_mapping
from ludosim.rules.settings import plain_value
from ludosim.rules.table import Table
from ludosim.spelling import find_name, quote, suggest
from ludosim.strategies.stock import WeightsByName, find_strategy, weights_name
from ludosim.strategies.weights import Strategy

if TYPE_CHECKING:
    from ludosim.engine.job import Job

SAMPLED_GAMES = 100_000  # a sampled measure comes from the games numbered below this
SKILLED, UNSKILLED = "mixed", "random"

# The sources of a variant's metrics: all its own games, the watched ones among them, and its side tables.
OWN, SAMPLE, SKILL = "games", "sample", "skill"

Study = Literal["run", "effects", "tournament"]


@dataclass(frozen=True)
class Variant:
    name: str
    table: Table
    players: tuple[Strategy, ...]  # as listed
    seating: str
    family: str = ""  # the variant that a sweep made this one from, if it has a name
    point: Mapping[str, str] = field(default_factory=dict)  # the swept keys' values, as written in the name

    @property
    def rules(self) -> Rules:
        return self.table.rules

    @property
    def strategy_names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def has_unlike_players(self) -> bool:
        return len(set(self.strategy_names)) > 1

    @property
    def is_uneven(self) -> bool:
        """Whether it matters which of the listed players one is."""
        return self.has_unlike_players or bool(self.table.handicap)

    @property
    def without_handicap(self) -> "Variant":
        return replace(self, table=Table(self.rules, seats=self.table.seats)) if self.table.handicap else self

    def job(self, seed: int) -> "Job":
        from ludosim.engine.job import Job  # it brings NumPy, which `rules` and `moves` start faster without

        weights = tuple(player.weights(self.rules) for player in self.players)
        return Job(self.table, weights, rotate=self.seating == "rotate" and self.is_uneven, seed=seed)

    def spelled_out(self) -> dict[str, Any]:
        """Every key that a variant can set."""
        table = {"players": self.strategy_names, "seats": list(self.table.seats), "seating": self.seating}
        return as_mapping(self.rules) | table | {"handicap": plain_value(dict(self.table.handicap))}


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
    strategies: WeightsByName = field(default_factory=dict)  # the user's own
    stock_weights: WeightsByName = field(default_factory=dict)  # those that the config pins
    skipped: tuple[str, ...] = ()  # what was left out, and why
    study: Study = "run"
    question: str = ""
    seconds_per_move: float = 0.0
    goals: tuple[Goal, ...] = ()
    cross_check: tuple[str, ...] = ()  # strategies

    @property
    def weights(self) -> WeightsByName:
        return {**self.stock_weights, **self.strategies}

    def variant(self, name: str | None) -> Variant:
        """By name, or else the baseline."""
        by_name = {variant.name: variant for variant in self.variants}
        found = self.variants[0].name if name is None else find_name(name, by_name)
        if found is None:
            raise InputError(f"There is no variant {quote(name)}. {suggest(name, by_name)}")
        return by_name[found]

    def sources(self, variant: Variant) -> dict[str, Source]:
        """All the games that a variant's metrics come from, by name."""
        sample = {SAMPLE: Source(variant, min(self.games, SAMPLED_GAMES))} if self.sampled else {}
        return {OWN: Source(variant, self.games), **sample, **self.side_tables(variant)}

    def side_tables(self, variant: Variant) -> dict[str, Source]:
        """Further games of the variant's rules and seats, with other players. They are stored like any others."""
        if not self.sampled:
            return {}
        skilled = self.reseated(variant.without_handicap, SKILLED, UNSKILLED)
        return {SKILL: Source(skilled, min(self.games, SAMPLED_GAMES), "measure skill")}

    def reseated(self, variant: Variant, one: str, others: str) -> Variant:
        """The variant's game with one side of a strategy against a table of another, through all the seats."""
        table = variant.table
        lone, rest = (find_strategy(name, variant.rules.preset, self.weights) for name in (one, others))
        players = table.by_side([lone, *[rest] * (table.sides - 1)])
        return Variant(variant.name, table, players, "rotate")

    def stock_weights_in_play(self) -> WeightsByName:
        tables = [*self.variants, *(side.variant for v in self.variants for side in self.side_tables(v).values())]
        return {
            weights_name(player.name, table.rules.preset): player.written
            for table in tables
            for player in table.players
            if player.name not in self.strategies
        }
