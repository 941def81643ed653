"""The strategies' features of the moves on offer, read off the kernel's own scores.

A score is a weighted sum in 16 bits. With powers of two as weights, it holds several features side by side.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ludosim.engine.blocks import Blocks, call_kernel
from ludosim.engine.layout import IDLE, PLAYING, STATUS
from ludosim.engine.planning import strategy_fields
from ludosim.engine.play import make_request
from ludosim.engine.snapshot import POSITION_TABLES, Indexes, Snapshot
from ludosim.players.features import FEATURES
from ludosim.players.weights import Weights
from ludosim.rules.ruleset import Rules

_SCORE_BITS = 16
_WIDTHS = [feature.most.bit_length() for feature in FEATURES.values()]

Packing = dict[int, int]  # the lowest bit of each feature in a score


def read_features(snapshot: Snapshot, lanes: Indexes) -> NDArray[np.int16]:
    """Indexed [feature, action, lane], without the pass. What an illegal move has means nothing."""
    job, moves = snapshot.job, snapshot.moves[:-1]
    blocks = Blocks.for_games(len(lanes))
    padded = np.resize(lanes, blocks.size)
    for name in POSITION_TABLES:
        getattr(blocks.lanes, name)[:] = blocks.in_blocks(snapshot.read(name, slice(None), padded))
    is_idle = blocks.lanes.turn[:, STATUS] == IDLE
    request = make_request(job, range(blocks.size), blocks, refills=False)

    found = np.zeros((len(FEATURES), len(moves), len(lanes)), np.int16)
    for packing in _packings(job.table.rules):
        powers = [1 << packing[index] if index in packing else 0 for index in range(len(FEATURES))]
        weights = Weights(tuple(np.array(powers, np.uint16).view(np.int16).tolist()), None)
        # Every lane is asked again, and so stays as it is.
        blocks.lanes.turn[:, STATUS] = np.where(is_idle, IDLE, PLAYING)
        call_kernel(job.plan._replace(**strategy_fields(job.table, [weights] * len(job.plan.weights))), request)
        scores = blocks.lanes.score[:, moves].transpose(1, 0, 2).reshape(len(moves), -1)[:, : len(lanes)]
        for index, shift in packing.items():
            found[index] = scores >> shift & (1 << _WIDTHS[index]) - 1
    return found


@cache
def _packings(rules: Rules) -> list[Packing]:
    shown = [index for index, feature in enumerate(FEATURES.values()) if feature.shows(rules)]
    return list(_packed(sorted(shown, key=lambda index: -_WIDTHS[index])))


def _packed(left: list[int]) -> Iterator[Packing]:
    while left:
        packing, used = {}, 0
        for index in left:
            if used + _WIDTHS[index] <= _SCORE_BITS:
                packing[index], used = used, used + _WIDTHS[index]
        left = [index for index in left if index not in packing]
        yield packing
