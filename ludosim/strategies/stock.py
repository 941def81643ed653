"""The strategies that ship with ludosim, and finding a strategy by its name."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from itertools import starmap
from typing import Any

from ruamel.yaml import YAML

from ludosim.rules.presets import presets
from ludosim.spelling import as_word, find_name, quote, suggest
from ludosim.strategies.weights import Strategy, read_weight

EXPERT = "expert"
# A tournament's default entrants, and the names that users cannot take. Their own strategy wins over any later one.
FIRST_STOCK = ("random", "fast", "aggressive", "defensive", "mixed", EXPERT)

WeightsByName = Mapping[str, Mapping[str, float]]


@cache
def _entries(file: str) -> dict[str, Any]:
    return dict(YAML(typ="safe").load(files(__package__).joinpath(file).read_bytes()))


@cache
def stock_weights() -> WeightsByName:
    """Every stock strategy, with one `expert@preset` for each preset."""
    plain = {name: entry["weights"] for name, entry in _entries("stock.yaml").items()}
    experts = {f"{EXPERT}@{preset}": weights for preset, weights in _entries("experts.yaml").items()}
    return {name: dict(starmap(read_weight, weights.items())) for name, weights in (plain | experts).items()}


def stock_strategies() -> dict[str, str]:
    """The names that mean something under any rules, each with a line about it."""
    about = {name: entry["about"] for name, entry in _entries("stock.yaml").items()}
    about[EXPERT] = "Tuned for the preset in play. expert@parchis names one preset's weights."
    return {name: about[name] for name in (*FIRST_STOCK, *about)}


def is_stock(name: str) -> bool:
    return find_name(name, FIRST_STOCK) is not None or as_word(name).startswith(f"{EXPERT}@")


def weights_name(name: str, preset: str) -> str:
    """The name under which a strategy's weights are listed."""
    return f"{EXPERT}@{preset}" if name == EXPERT else name


def read_strategy_name(typed: object, own: WeightsByName) -> str:
    """The strategy's name as it was defined, or a ValueError that completes a sentence about the key."""
    names = [*own, *stock_strategies()]
    experts = [f"{EXPERT}@{preset}" for preset in presets()]
    text = typed.strip() if isinstance(typed, str) else quote(typed)
    name = find_name(text, names + experts)
    if name is None:
        raise ValueError(
            f"names {quote(typed)}, which is no strategy. {suggest(text, experts if '@' in text else names)}"
        )
    return name


def find_strategy(name: str, preset: str, own: WeightsByName | None = None) -> Strategy:
    """`own` has the user's strategies, and any stock weights that a config pins."""
    listed = weights_name(name, preset)
    return Strategy(name, own[listed] if own and listed in own else stock_weights()[listed])
