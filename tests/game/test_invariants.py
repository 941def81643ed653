"""What must hold in every position of every game, whatever the settings."""

import random
from collections import Counter

import pytest

from ludosim.game.events import Finished, Moved, ThirdDoubles, ThirdSix
from ludosim.players.features import FEATURES, features_of
from ludosim.players.player import take_step
from tests.tables import random_job


def check_position(state):
    table, board, rules = state.table, state.table.board, state.table.rules
    squares = {}
    for player, group in enumerate(state.position):
        assert len(group) == rules.pieces
        for at in group:
            assert 0 <= at <= board.last
            assert at <= board.lap or not state.is_locked(player)
            if 0 < at < board.center:
                square = table.square(player, at) if at <= board.lap else (player, at)
                squares.setdefault(square, Counter())[player] += 1
    for square, colors in squares.items():
        if rules.square_holds == "one_per_color":
            assert max(colors.values()) == 1
        if rules.square_holds == "two":
            assert colors.total() <= 2
        if len(set(map(table.side_of, colors))) > 1 and not (rules.pairs_safe or board.evicts or rules.own_start_safe):
            is_restart = rules.captured_to == "start" and square in table.starts
            assert is_restart or square % rules.arm_length in rules.safe_squares
    finished = [side for side in range(table.sides) if all(map(state.has_finished, table.members(side)))]
    assert finished == sorted(state.finished)
    assert len(finished) < table.places_needed or state.places
    assert state.rolls <= rules.max_rolls


def check_change(before, after, events):
    """Only the piece that moved, its victims and those that a penalty or a finish sent back are anywhere new."""
    expected = [list(group) for group in before.position]
    for event in events:
        if isinstance(event, Moved):
            assert all(before.table.are_opposed(victim.player, event.player) for victim in event.move.captured)
            expected[event.player][event.move.piece.number] = event.move.target
            for victim in event.move.captured:
                was_past_start = before.position[victim.player][victim.number] > 1
                expected[victim.player][victim.number] = int(
                    was_past_start and before.table.rules.captured_to == "start"
                )
        elif isinstance(event, ThirdSix) and event.undone:
            expected = [list(group) for group in before.turn.began_at]
        elif isinstance(event, ThirdSix) and before.table.rules.three_sixes == "send_back_all":
            expected[event.player] = [at * (at >= before.table.board.home) for at in expected[event.player]]
        elif isinstance(event, ThirdSix | ThirdDoubles) and event.sent_back:
            expected[event.player][event.sent_back.number] = 0
        elif isinstance(event, Finished):
            expected[event.player] = [at * (at >= before.table.board.home) for at in expected[event.player]]
    assert [list(group) for group in after.position] == expected


@pytest.mark.parametrize("batch", range(4))
def test_every_position_on_the_way(batch):
    rng = random.Random(batch)
    for _ in range(30):
        job = random_job(rng)
        match, rules = job.match(0), job.table.rules
        while not match.state.over:
            before, told = match.state, len(match.events)
            for move in match.options.moves[:1]:
                values = features_of(before, move)
                assert all(0 <= values[name] <= f.most * bool(f.shows(rules)) for name, f in FEATURES.items()), values
            take_step(match, job.players[before.turn.player])
            check_position(match.state)
            check_change(before, match.state, match.events[told:])
        places = match.state.places
        assert sorted(places) == list(range(1, job.table.sides + 1)) if places else match.state.rolls == rules.max_rolls
