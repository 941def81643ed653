"""The strategies that ship with ludosim, and finding a strategy by its name."""

import hashlib
import json
import re
from collections.abc import Mapping
from functools import cache
from types import MappingProxyType
from typing import Any

from ludosim.files import packaged_yaml
from ludosim.rules.presets import presets
from ludosim.rules.settings import Settings, deciding_settings
from ludosim.rules.table import Table
from ludosim.spelling import as_word, find_name, quote, suggest
from ludosim.strategies.weights import Strategy, Weights

EXPERT, TUNED = "expert", "tuned"
# A tournament's default entrants, and the names that users cannot take. Their own strategy wins over any later one.
FIRST_STOCK = ("random", "fast", "aggressive", "defensive", "mixed", EXPERT)

WeightsByName = Mapping[str, Mapping[str, float]]


class Untuned(Strategy):
    """Holds the place of `tuned` until a search, which belongs to a higher layer, has found its weights."""

    @property
    def is_random(self) -> bool:
        return False

    def weights(self, rules: Settings) -> Weights:
        raise LookupError(f"{TUNED} has no weights yet. studies.tuned.Tuner finds them.")


class BotSeat(Strategy):
    """A Python function plays it, and chooses among all the legal moves, and the pass."""

    @property
    def passes(self) -> bool:
        return True

    @property
    def is_random(self) -> bool:
        return False


BOT: Mapping[str, float] = MappingProxyType({})  # stands for a bot's weights among the user's own strategies


@cache
def _entries(file: str) -> dict[str, Any]:
    return packaged_yaml(__package__, file)


@cache
def stock_weights() -> WeightsByName:
    """Every stock strategy, with one `expert@preset` for each preset."""
    plain = {name: entry["weights"] for name, entry in _entries("stock.yaml").items()}
    experts = {f"{EXPERT}@{preset}": weights for preset, weights in _entries("experts.yaml").items()}
    return {name: {key: float(weights[key]) for key in weights} for name, weights in (plain | experts).items()}


def stock_strategies() -> dict[str, str]:
    """The names that mean something under any rules, each with a line about it."""
    about = {name: entry["about"] for name, entry in _entries("stock.yaml").items()}
    about[EXPERT] = "Tuned for the preset in play. expert@parchis names one preset's weights."
    about[TUNED] = "Found by self-play for the very rules and seats in play. Its first use takes some seconds."
    return {name: about[name] for name in (*FIRST_STOCK, *about)}


def is_stock(name: str) -> bool:
    return find_name(name, FIRST_STOCK) is not None or as_word(name).startswith(f"{EXPERT}@")


def weights_name(name: str, preset: str) -> str:
    """The name under which a strategy's weights are listed."""
    return f"{EXPERT}@{preset}" if name == EXPERT else name


def tuned_name(table: Table) -> str:
    """The name under which `tuned` is listed for these rules and seats. A setting at its neutral value has no say."""
    text = json.dumps([deciding_settings(table.rules), table.seats], sort_keys=True)
    return f"{TUNED}@{hashlib.sha256(text.encode()).hexdigest()[:16]}"


def is_tuned_name(name: str) -> bool:
    return re.fullmatch(f"{TUNED}@[0-9a-f]{{16}}", name) is not None


def read_strategy_name(typed: object, own: WeightsByName) -> str:
    """The strategy's name as it was defined, or a ValueError that completes a sentence about the key."""
    names = [*own, *stock_strategies()]
    experts = [f"{EXPERT}@{preset}" for preset in presets()]
    text = typed.strip() if isinstance(typed, str) else quote(typed)
    name = find_name(text, own) or find_name(text, names + experts)
    if name is None:
        raise ValueError(
            f"names {quote(typed)}, which is no strategy. {suggest(text, experts if '@' in text else names)}"
        )
    return name


def find_strategy(name: str, preset: str, own: WeightsByName | None = None) -> Strategy:
    """`own` has the user's strategies, and any stock weights that a config pins."""
    listed = weights_name(name, preset)
    if own and listed in own:
        return (BotSeat if own[listed] is BOT else Strategy)(name, own[listed])
    return Untuned(name, {}) if name == TUNED else Strategy(name, stock_weights()[listed])


def strategy_at(name: str, table: Table, own: WeightsByName) -> Strategy:
    """As `find_strategy`, and with the weights of this table's `tuned` if `own` has them."""
    if name == TUNED and TUNED not in own and (listed := tuned_name(table)) in own:
        return Strategy(name, own[listed])
    return find_strategy(name, table.rules.preset, own)
