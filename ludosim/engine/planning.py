"""A table and its players as the kernel's plan."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ludosim.engine.layout import CARRIED_ROWS, FIRST_DIE, LAST_DIE, PIECES, SUM
from ludosim.engine.opening import Opening, first_carried, first_pieces, first_turn
from ludosim.engine.plan import RULINGS, Plan
from ludosim.game.dice import face_limits
from ludosim.game.penalties import leaders_lost_to_third_six
from ludosim.game.state import opening_state
from ludosim.players.player import Player
from ludosim.players.weights import RANDOM, Weights
from ludosim.rules.settings import FACES, KINDS, MOST_DICE, landing_on_pair, pieces_needed
from ludosim.rules.table import Table

# No count gains 255 in so many steps. Captures come nearest: all 32 pieces, and one that entered in each step.
# Where a turn can be undone, the same 28 pieces can fall in every step.
_STEPS_BETWEEN_CARRIES, _STEPS_WITH_UNDO = 192, 8

Fields = dict[str, Any]


def make_plan(table: Table, players: Sequence[Player], seatings: NDArray[np.uint8], opening: Opening | None) -> Plan:
    weights = [each if isinstance(each, Weights) else Weights(mistakes=each.mistakes) for each in players]
    distinct, callers = list(dict.fromkeys(weights)), [caller_of(each, players) for each in players]
    return Plan(
        **_board(table),
        **_table(table),
        **_rolling(table),
        **_moving(table),
        **_capturing(table),
        **_ending(table),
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
        features_used=_bits(index for w in distinct for index, weight in enumerate(w.features) if weight),
        anyone_passes=not table.rules.must_move and any(weights.passing is not None for weights in distinct),
        anyone_slips=any(weights.mistakes for weights in distinct),
        anyone_is_distinct=any(weights.distinct for weights in distinct),
    )


def offers_of(table: Table) -> int:
    rules = table.rules
    return 1 + (FIRST_DIE if rules.dice == 1 else SUM if rules.entry_by_sum or rules.lone_piece == "sums" else LAST_DIE)


def _board(table: Table) -> Fields:
    board, rules = table.board, table.rules
    return dict(
        arm_length=rules.arm_length,
        track=board.track,
        skipped=rules.skipped,
        start_square=max(rules.skipped, 1),
        lap=board.lap,
        center=board.center,
        home=board.home,
        last=board.last,
        safe_squares=_bits(rules.safe_squares),
        parked=PIECES - rules.pieces,
        jumps=len(rules.jumps),
        near=np.array(list(rules.jumps), np.uint8),
        far=np.array(list(rules.jumps.values()), np.uint8),
    )


def _table(table: Table) -> Fields:
    gaps = {(start - table.starts[player - 1]) % table.board.track for player, start in enumerate(table.starts)}
    return dict(
        players=table.players,
        sides=table.sides,
        partner=table.partner_of(0),
        uneven_seats=len(gaps) > 1,
        starts=np.array(table.starts, np.uint8),
        handicap=bool(table.handicap),
    )


def _rolling(table: Table) -> Fields:
    rules, own = table.rules, table.own_rules[table.handicapped]
    limits = [face_limits(rules.die_weights), face_limits(own.die_weights) if table.handicap else None]
    return dict(
        dice=rules.dice,
        most_dice=MOST_DICE if rules.dice == 2 and rules.doubles_play_bottoms else rules.dice,
        offers=offers_of(table),
        enters_by_sum=rules.dice == 2 and rules.entry_by_sum,
        sums=rules.dice == 2 and rules.lone_piece == "sums",
        loaded=_bits(whose for whose, each in enumerate(limits) if each),
        face_limits=np.array([each or (0,) * (FACES - 1) for each in limits], np.uint32),
        has_pity=bool(rules.pity_rolls or own.pity_rolls),
        pity_rolls=rules.pity_rolls,
        own_pity_rolls=own.pity_rolls,
        pity_face=max(rules.entry_rolls),
        own_pity_face=max(own.entry_rolls),
        entry_tries=rules.entry_tries,
        again_on_six="six" in rules.extra_roll_on,
        again_on_one="one" in rules.extra_roll_on,
        again_on_doubles="doubles" in rules.extra_roll_on,
        again_on_first_doubles="first_doubles" in rules.extra_roll_on,
        again_on_capture="capture" in rules.extra_roll_on,
        again_on_home="home" in rules.extra_roll_on,
        again_on_jump="jump" in rules.extra_roll_on,
        third_six_is_lost=rules.three_sixes != "allowed",
        third_six_sends_back=rules.three_sixes == "send_back",
        third_six_takes_leaders=leaders_lost_to_third_six(rules),
        third_six_undoes=rules.three_sixes == "undo",
        third_doubles_are_lost=rules.three_doubles != "allowed",
        third_doubles_send_back=rules.three_doubles == "send_back",
    )


def _moving(table: Table) -> Fields:
    rules, has_blockades = table.rules, table.rules.blockades != "none"
    return dict(
        entry_rolls=_bits(rules.entry_rolls),
        own_entry_rolls=_bits(table.own_rules[table.handicapped].entry_rolls),
        six_counts=rules.six_counts,
        may_pass=not rules.must_move,
        must_open_blockade=rules.must_open_blockade and has_blockades,
        must_enter=rules.must_enter,
        must_clear_start=rules.must_clear_start,
        must_capture=rules.must_capture,
        one_per_color=rules.square_holds == "one_per_color",
        two_per_square=rules.square_holds == "two",
        no_stacks=0 if rules.square_holds == "one_per_color" else _kinds_but(rules.stacks_on),
        blockades=has_blockades,
        own_blockades_stop=rules.blockades == "everyone",
        no_blockades=_kinds_but(table.board.blockade_kinds) if has_blockades else 0,
        blockades_stay=has_blockades and not rules.blockades_travel,
        overtaking_barred={"anyone": 0, "other_colors": 1, "no_one": table.players}[rules.overtaking],
        bounces=table.board.bounces,
        jump_in_stretch=rules.jump_in_stretch,
        locks=rules.capture_to_finish,
        goes_round=table.board.goes_round,
    )


def _capturing(table: Table) -> Fields:
    rules = table.rules
    return dict(
        has_prey=rules.pairs_safe or rules.own_start_safe or rules.teams,
        pairs_safe=rules.pairs_safe,
        own_start_safe=rules.own_start_safe,
        guard_ruling=RULINGS.index(rules.protected_landing),
        pair_ruling=RULINGS.index(landing_on_pair(rules)),
        entry_evicts=table.board.evicts,
        entry_captures=rules.entry_captures,
        counts_captures=table.counts_captures,
        capture_bonus=rules.capture_bonus,
        home_bonus=rules.home_bonus,
    )


def _ending(table: Table) -> Fields:
    rules = table.rules
    return dict(
        pieces_needed=pieces_needed(rules),
        own_pieces_needed=table.pieces_needed[table.handicapped],
        goes_on=rules.teams or table.ranks,
        ranks=table.ranks,
        helps=rules.teams and rules.finished_partner == "helps",
        places_needed=table.places_needed,
        rounds=rules.rounds,
        home_points=rules.home_points,
        capture_points=rules.capture_points,
        max_rolls=rules.max_rolls,
        steps_between_carries=_STEPS_WITH_UNDO if rules.three_sixes == "undo" else _STEPS_BETWEEN_CARRIES,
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
        carried=_bits(needed),
        first_carried=carried,
        rolls_before=state.rolls,
        rounds_before=state.rounds,
        has_dice=dice is not None,
        generator=np.array(dice.generator if dice else (), np.uint32),
        lot=dice.lot if dice else 0,
    )


def _kinds_but(kinds: Sequence[str]) -> int:
    return _bits(bit for bit, kind in enumerate(KINDS) if kind not in kinds)


def _bits(members: Iterable[int]) -> int:
    return sum(1 << member for member in set(members))
