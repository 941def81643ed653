"""What must hold in every position of every game, whatever the settings."""

import random
from collections import Counter

import pytest

from ludosim.game.bots import features_of, take_step
from ludosim.game.events import Moved, ThirdSix
from ludosim.game.match import Match
from ludosim.game.position import has_won
from ludosim.strategies.features import FEATURES
from tests.tables import random_job


def check_position(match):
    table, rules = match.table, match.table.rules
    squares = {}
    for player, group in enumerate(match.position):
        assert len(group) == rules.pieces
        for at in group:
            assert 0 <= at <= table.board.last
            if 0 < at < table.board.center:
                square = table.square(player, at) if at <= table.board.lap else (player, at)
                squares.setdefault(square, Counter())[player] += 1
    for square, colors in squares.items():
        if rules.square_holds == "one_per_color":
            assert max(colors.values()) == 1
        if rules.square_holds == "two":
            assert colors.total() <= 2
        if len(colors) > 1 and not rules.pairs_safe and not table.board.evicts:
            assert square % rules.arm_length in rules.safe_squares
    winners = [player for player in range(table.players) if has_won(table, match.position, player)]
    assert winners == ([] if match.winner is None else [match.winner])
    assert match.rolls <= rules.max_rolls


def check_change(before, after, events):
    """Only the piece that moved, its victims and one sent back by three sixes are anywhere new."""
    expected = [list(group) for group in before]
    for event in events:
        if isinstance(event, Moved):
            assert all(victim.player != event.player for victim in event.move.captured)
            expected[event.player][event.move.piece.number] = event.move.target
            for victim in event.move.captured:
                expected[victim.player][victim.number] = 0
        elif isinstance(event, ThirdSix) and event.sent_back:
            expected[event.player][event.sent_back.number] = 0
    assert [list(group) for group in after] == expected


@pytest.mark.parametrize("batch", range(4))
def test_every_position_on_the_way(batch):
    rng = random.Random(batch)
    for _ in range(40):
        job = random_job(rng)
        match = Match(job.table, job.seed)
        while not match.over:
            before, told = match.position, len(match.events)
            for move in match.options.moves[:1]:
                values = features_of(job.table, before, match.turn.dice, move)
                assert all(0 <= values[name] <= feature.most for name, feature in FEATURES.items())
            take_step(match, job.players[match.turn.player])
            check_position(match)
            check_change(before, match.position, match.events[told:])
        assert match.winner is not None or match.rolls == job.table.rules.max_rolls
