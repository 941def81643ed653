"""A strategy as a program names it: a stock one, `tuned`, or a dict of weights."""

import secrets
from collections.abc import Mapping
from functools import lru_cache

from ludosim import limits
from ludosim.errors import InputError
from ludosim.game.ruling import read_between
from ludosim.rules.table import Table
from ludosim.spelling import quote
from ludosim.strategies.stock import TUNED, find_strategy, read_strategy_name
from ludosim.strategies.weights import Strategy, Weights, read_weight, scale

Player = str | Mapping[str, float]


def read_player(strategy: Player, table: Table) -> Weights:
    subject, rules = "strategy", table.rules
    try:
        if not isinstance(strategy, Mapping):
            return _stock(read_strategy_name(strategy, {}), table).weights(rules)
        written: dict[str, float] = {}
        for subject, weight in strategy.items():
            written.update([read_weight(subject, weight)])
        return scale(written, rules)
    except ValueError as error:
        raise InputError(f"{quote(subject)} {error}") from None


@lru_cache(256)
def _stock(name: str, table: Table) -> Strategy:
    if name != TUNED:
        return find_strategy(name, table.rules.preset)
    from ludosim.studies.tuned import tuned_strategy  # a game without it needs no kernel

    return tuned_strategy(table.rules, table.seats)


def read_seed(seed: object) -> int:
    """None gives a new one each time."""
    return secrets.randbits(64) if seed is None else read_between("seed", seed, 0, limits.SEED)
