"""The keys of a config besides the settings."""

import math
from statistics import NormalDist
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from ludosim import limits
from ludosim.formats import FORMAT
from ludosim.rules.fields import LIST, WORD, Count, Number, Switch
from ludosim.rules.settings import MOST_ARMS, NEUTRAL, OWN_SETTINGS, SETTINGS
from ludosim.spelling import printable, quote, read_number

TABLE_KEYS = ("players", "strategy", "seats", "seating", "handicap")
HANDICAP_KEYS = tuple(f"handicap.{key}" for key in OWN_SETTINGS)
VARIANT_KEYS = ("preset", *SETTINGS, *TABLE_KEYS, *HANDICAP_KEYS)
SEARCH_KEYS = ("preset", *SETTINGS, "players", *HANDICAP_KEYS)
RUN_KEYS = (
    "name", "question", "games", "precision", "seed", "measures", "keep_games", "seconds_per_roll", "seconds_per_move",
    "study", "cross_check", "skill", "most_changes", "format",
)  # fmt: skip
SKILL_KEYS = ("skill.player", "skill.against")
SECTIONS = ("rules", "variants", "sweep", "goals", "search", "strategies", "stock_weights")
TOP_KEYS = (*RUN_KEYS, *TABLE_KEYS, *HANDICAP_KEYS, *SECTIONS)
RULE_KEYS = ("preset", *SETTINGS)
_LISTS = [key for key in SETTINGS if isinstance(NEUTRAL[key], tuple)]
LIST_KEYS = (*_LISTS, *(f"handicap.{key}" for key in _LISTS), "seats")


def read_name(value: object, longest: int = limits.NAME_CHARACTERS) -> str:
    if isinstance(value, dict | list):
        raise ValueError(f"must be some text, not {quote(value)}. Put quotes around text with brackets.")
    if value is None or not str(value).strip():
        raise ValueError("is empty. Type some text, or remove it.")
    name = str(value)
    if len(name) > longest:
        raise ValueError(f"is over the limit of {longest:,} characters. Shorten it.")
    if printable(name) != name:
        raise ValueError("holds a line break or a control character. Remove it.")
    return name


def read_question(value: object) -> str:
    """It may run over several lines of the file, or be left blank."""
    text = " ".join(value.split()) if isinstance(value, str) else value
    return "" if text in (None, "") else read_name(text)


def _read_precision(value: object) -> int:
    """The games that put any rate's 95% interval within the given margin. A rate of a half needs the most."""
    text = quote(value).strip().lstrip("±").strip()
    if not text.endswith("%"):
        raise ValueError(f"must be a percentage, such as 0.1%, not {quote(value)}. Add the % sign.")
    margin = read_number(text[:-1].strip()) / 100
    if not 1e-6 <= margin <= 0.5:
        raise ValueError(f"must be from 0.0001% to 50%, not {quote(value)}.")
    return math.ceil((NormalDist().inv_cdf(0.975) / 2 / margin) ** 2)


class Keys(BaseModel):
    """Each key's type and default. The reader checks `name`, `players` and `strategy` further."""

    model_config = ConfigDict(defer_build=True)

    name: str = Field("", description="The report's folder and title.")
    question: str = Field("", description="What you want to know. It heads the report.")
    games: Count = Field(1_000_000, ge=1, le=limits.GAMES, description="Games for each variant, such as 500k or 1M.")
    precision: Annotated[int, BeforeValidator(_read_precision)] = Field(
        0, description="In place of games: enough for every win rate to be within this, such as 0.1%."
    )
    seed: Count = Field(0, ge=0, le=limits.SEED, description="The same seed plays the same games.")
    measures: Annotated[Literal["all", "basic"], WORD] = Field("all", description="basic leaves out the sampled ones.")
    keep_games: Switch = Field(False, description="Also store one Parquet row for each game.")
    seconds_per_roll: Number = Field(4.0, ge=0.01, le=3600, description="The pace that turns rolls into minutes.")
    seconds_per_move: Number = Field(2.0, ge=0, le=3600, description="What each move adds to that pace.")
    study: Annotated[Literal["run", "effects", "tournament"], WORD] = Field(
        "run", description="The kind of report. `effects` and `tournament` write it into their config.yaml."
    )
    cross_check: tuple[str, ...] = Field(
        ("random", "mixed", "expert"), description="The strategies under which each variant is played again, or none."
    )
    skill: tuple[str, tuple[str, ...]] = Field(
        ("expert", ("mixed", "tuned")),
        description="Skill is what one `player` wins against the toughest table of `against`. Or none.",
    )
    most_changes: Count = Field(
        0, ge=1, le=100, description="For design. Default: no limit, or 3 with a goal to maximize or minimize."
    )
    format: Count = Field(FORMAT, ge=1, description="A run writes it, so that later releases play the same games.")
    players: Count = Field(0, ge=2, le=MOST_ARMS, description="A number, or a strategy for each. Default: arms.")
    strategy: str = Field("mixed", description="For everyone, where players is a number.")
    seats: Annotated[tuple[Count, ...], LIST] = Field((), description="The arms in use, from 1, ascending.")
    seating: Annotated[Literal["rotate", "fixed"], WORD] = Field(
        "rotate", description="rotate moves unlike strategies through all seats; fixed keeps the listed order."
    )


def default(key: str) -> Any:
    return Keys.model_fields[key].default
