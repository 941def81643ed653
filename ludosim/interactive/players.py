"""A strategy as a program names it: a stock one, `tuned`, or a dict of weights."""

import secrets
from collections.abc import Mapping

from ludosim import limits
from ludosim.errors import InputError
from ludosim.game.ruling import read_between
from ludosim.rules.table import Table
from ludosim.spelling import quote
from ludosim.strategies.stock import find_strategy, read_strategy_name
from ludosim.strategies.weights import Weights, read_weight, scale

Player = str | Mapping[str, float]


def read_player(strategy: Player, table: Table) -> Weights:
    subject, rules = "strategy", table.rules
    try:
        if not isinstance(strategy, Mapping):
            return find_strategy(read_strategy_name(strategy, {}), rules.preset).weights(rules)
        written: dict[str, float] = {}
        for subject, weight in strategy.items():
            written.update([read_weight(subject, weight)])
        return scale(written, rules)
    except ValueError as error:
        raise InputError(f"{quote(subject)} {error}") from None


def read_seed(seed: object) -> int:
    """None gives a new one each time."""
    return secrets.randbits(64) if seed is None else read_between("seed", seed, 0, limits.SEED)
