"""A table and its players as the kernel's plan."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ludosim.engine.layout import CARRIED_ROWS
from ludosim.engine.opening import Opening, first_carried, first_pieces, first_turn
from ludosim.engine.plan import Plan, bits
from ludosim.game.state import opening_state
from ludosim.players.player import Player
from ludosim.players.weights import RANDOM, Weights
from ludosim.rules.table import Table

Fields = dict[str, Any]


def make_plan(table: Table, players: Sequence[Player], seatings: NDArray[np.uint8], opening: Opening | None) -> Plan:
    weights = [each if isinstance(each, Weights) else Weights(mistakes=each.mistakes) for each in players]
    distinct, callers = list(dict.fromkeys(weights)), [caller_of(each, players) for each in players]
    return Plan(
        **{name: value(table) if value else getattr(table.rules, name) for name, value in Plan._field_defaults.items()},
        **strategy_fields(table, distinct),
        **_beginning(opening or Opening(opening_state(table, 0)), [*map(distinct.index, weights)], callers),
        roll_off=table.rules.first_player == "highest_roll" and opening is None,
        watched=False,
        asks=any(callers),
        stepped=False,
        seatings=len(seatings),
        listed_at=seatings,
    )


def caller_of(player: Player, players: Sequence[Player]) -> int:
    """What a lane that waits for this player is marked with: its first place in the list, from 1. Others have 0."""
    return players.index(player) + 1 if player.is_asked else 0


def strategy_fields(table: Table, distinct: Sequence[Weights]) -> Fields:
    return dict(
        strategies=0 if set(distinct) == {RANDOM} else len(distinct),
        weights=np.array(
            [(*w.features, w.passing or 0, w.passing is not None, w.distinct, w.mistakes) for w in distinct], np.int16
        ),
        features_used=bits(index for w in distinct for index, weight in enumerate(w.features) if weight),
        anyone_passes=not table.rules.must_move and any(weights.passing is not None for weights in distinct),
        anyone_slips=any(weights.mistakes for weights in distinct),
        anyone_is_distinct=any(weights.distinct for weights in distinct),
    )


def _beginning(opening: Opening, strategies: Sequence[int], callers: Sequence[int]) -> Fields:
    state, dice = opening
    needed = first_carried(state, strategies, callers)
    carried = np.zeros((state.table.players, CARRIED_ROWS), np.uint8)
    for row, values in needed.items():
        carried[:, row] = values
    return dict(
        first_pieces=np.array(first_pieces(state), np.uint8),
        first_turn=np.array(first_turn(state), np.uint8),
        carried=bits(needed),
        first_carried=carried,
        rolls_before=state.rolls,
        rounds_before=state.rounds,
        has_dice=dice is not None,
        generator=np.array(dice.generator if dice else (), np.uint32),
        lot=dice.lot if dice else 0,
    )
