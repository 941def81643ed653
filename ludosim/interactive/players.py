"""A strategy as a program names it: a name, a short form, a dict with a base, or a dict of weights."""

import secrets
from collections.abc import Mapping
from functools import lru_cache

from ludosim import limits
from ludosim.errors import InputError
from ludosim.game.ruling import read_between
from ludosim.players.naming import BASE, CHANGES
from ludosim.players.player import Player
from ludosim.players.roster import Roster
from ludosim.players.weights import read_weight, scale
from ludosim.rules.table import Table
from ludosim.spelling import as_word, quote

Strategy = str | Mapping[str, object]


def read_player(strategy: Strategy, table: Table) -> Player:
    subject = "strategy"
    try:
        if not isinstance(strategy, Mapping) or {BASE, *CHANGES} & set(map(as_word, strategy)):
            return _named(Roster().read_name(strategy), table)
        written: dict[str, float] = {}
        for subject, weight in strategy.items():
            written.update([read_weight(subject, weight)])
        return scale(written, table.rules)
    except ValueError as error:
        raise InputError(f"{quote(subject)} {error}") from None


@lru_cache(256)
def _named(name: str, table: Table) -> Player:
    if not Roster().lesson(name, table):
        return Roster().player(name, table)
    from ludosim.coach.coach import ready_roster  # other games need no kernel

    return ready_roster(Roster(), [(name, table)]).player(name, table)


def read_seed(seed: object) -> int:
    """None gives a new one each time."""
    return secrets.randbits(64) if seed is None else read_between("seed", seed, 0, limits.SEED)
