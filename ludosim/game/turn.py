"""From one state to the next: what follows a roll, a move, a pass and a resignation.

The functions are pure, and trust their input. Whatever needs no decision, such as a lost roll or the next player's
turn, happens at once and is told in the events. `lot` has the dice for a roll-off at the game's end.
"""

from collections.abc import Collection
from typing import NamedTuple

from ludosim.game.ending import end_game, give_up, sides_to_go
from ludosim.game.events import Event, Finished, Moved, NoMoves, Passed, Resigned, Rolled, TurnBegan
from ludosim.game.moves import Move
from ludosim.game.options import Options, find_options, in_blockades
from ludosim.game.penalties import punish
from ludosim.game.position import Position, with_count, with_group
from ludosim.game.state import State, Turn, side_has_finished
from ludosim.rules.rolls import are_doubles, earns_a_roll
from ludosim.rules.settings import FACES, SIX, YARD


class Step(NamedTuple):
    state: State
    events: list[Event]
    options: Options = Options()  # of the new state


def apply_roll(state: State, faces: tuple[int, ...], lot: int = 0) -> Step:
    player, rules = state.turn.player, state.table.rules
    events: list[Event] = [] if state.turn.turn_rolls else [TurnBegan(player, state)]
    out_of_pity = is_owed_an_entry(state)
    if out_of_pity:
        faces = (max(state.table.own_rules[player].entry_rolls), *faces[1:])
    plays_bottoms = rules.doubles_play_bottoms and are_doubles(faces) and YARD not in state.position[player]
    bottoms = (FACES + 1 - faces[0],) * 2 if plays_bottoms else ()
    events.append(Rolled(player, faces, bottoms, out_of_pity))
    state = take_up_dice(_count_dry_roll(state, out_of_pity)._replace(rolls=state.rolls + 1), faces, faces + bottoms)
    if punished := punish(state, events):
        return _end_turn(punished, lot, events)
    if rules.extra_roll_needs_move and state.turn.last_moved:
        # `last_moved` is to tell of this roll alone. That the turn has moved still shows: it has no tries left.
        state = state.with_turn(last_moved=0, turn_rolls=max(state.turn.turn_rolls, rules.entry_tries))
    return _offer(state, lot, events)


def apply_move(state: State, move: Move, lot: int = 0) -> Step:
    rules, turn = state.table.rules, state.turn
    events: list[Event] = [Moved(turn.player, move)]
    happened = {"capture": move.captured, "home": move.comes_home, "jump": move.jump}
    state = state._replace(
        position=move.position,
        captures=move.captures,
        dry=with_count(state.dry, turn.player, 0),
        turn=turn._replace(
            dice=turn.dice if move.is_bonus else _dice_left(turn.dice, move.using),
            bonus=max(rules.capture_bonus * bool(move.captured), rules.home_bonus * move.comes_home),
            extra_roll=turn.extra_roll or any(happened.get(earner) for earner in rules.extra_roll_on),
            last_moved=move.piece.number + 1,
        ),
    )
    if move.comes_home and state.has_finished(turn.player):
        return _finish(state, lot, events)
    return _offer(state, lot, events)


def apply_pass(state: State, lot: int = 0) -> Step:
    """Gives up the rest of this roll, but not an extra roll that it earned."""
    return _close_roll(state, lot, [Passed(state.turn.player)])


def apply_resignation(state: State, players: Collection[int], lot: int = 0) -> Step:
    """Takes these players' pieces off the board. A side whose other partner has finished then has."""

    def without_them(position: Position) -> Position:
        return tuple(() if player in players else group for player, group in enumerate(position))

    events: list[Event] = [Resigned(player) for player in sorted(players)]
    state = state.with_turn(began_at=without_them(state.turn.began_at))._replace(position=without_them(state.position))
    state = _note_finished_sides(state)
    if not sides_to_go(state):
        return Step(end_game(state, lot, events), events)
    if state.turn.player in players:
        return _end_turn(state, lot, events)
    return Step(state, events) if state.must_roll else _offer(state, lot, events)


def take_up_dice(state: State, tops: tuple[int, ...], dice: tuple[int, ...]) -> State:
    """Counts a roll that showed `tops`, and puts `dice` in the mover's hand."""
    rules, turn = state.table.rules, state.turn
    if rules.three_sixes == "undo" and not turn.began_at:
        turn = turn._replace(began_at=state.position, began_with=state.captures[turn.player])
    turn = turn._replace(
        turn_rolls=turn.turn_rolls + 1,
        sixes=turn.sixes + 1 if SIX in tops else 0,
        doubles=turn.doubles + 1 if are_doubles(tops) else 0,
        dice=dice,
        extra_roll=earns_a_roll(rules, tops, is_first=not turn.turn_rolls),
        blockades=() if rules.blockades_travel else in_blockades(state.table.board, state.position[turn.player]),
    )
    return state._replace(turn=turn)


def is_waiting(state: State) -> bool:
    """Whether only an entry could give the mover something to do."""
    board = state.table.board
    out = [progress for progress in state.position[state.turn.player] if progress != YARD]
    return all(progress >= max(board.home, board.last - len(out) + 1) for progress in out)


def is_owed_an_entry(state: State) -> bool:
    """Whether the mover's next roll is given out of pity."""
    player = state.turn.player
    return 0 < state.table.own_rules[player].pity_rolls <= state.dry[player] and is_waiting(state)


def _count_dry_roll(state: State, out_of_pity: bool) -> State:
    """A roll counts as dry until it moves a piece."""
    player = state.turn.player
    if not state.table.own_rules[player].pity_rolls:
        return state
    dry = state.dry[player] + 1 if is_waiting(state) and not out_of_pity else 0
    return state._replace(dry=with_count(state.dry, player, dry))


def _dice_left(dice: tuple[int, ...], using: int) -> tuple[int, ...]:
    if using not in dice:  # their sum
        return ()
    return dice[: dice.index(using)] + dice[dice.index(using) + 1 :]


def _offer(state: State, lot: int, events: list[Event]) -> Step:
    """Goes on to the next decision of this roll, if it has one."""
    turn = state.turn
    if not (turn.bonus or turn.dice):
        return _close_roll(state, lot, events)
    options = find_options(state)
    if options.moves:
        return Step(state, events, options)
    events.append(NoMoves(turn.player, () if turn.bonus else turn.dice, turn.bonus))
    return _offer(state.with_turn(bonus=0), lot, events) if turn.bonus else _close_roll(state, lot, events)


def _close_roll(state: State, lot: int, events: list[Event]) -> Step:
    rules, turn = state.table.rules, state.turn
    may_try_again = not turn.last_moved and turn.turn_rolls < rules.entry_tries and is_waiting(state)
    has_earned = turn.extra_roll and (turn.last_moved > 0 or not rules.extra_roll_needs_move)
    if not (has_earned or may_try_again):
        return _end_turn(state, lot, events)
    state = state.with_turn(dice=(), bonus=0, blockades=(), extra_roll=has_earned)
    return Step(give_up(state, events) if state.rolls >= rules.max_rolls else state, events)


def _finish(state: State, lot: int, events: list[Event]) -> Step:
    player, home = state.turn.player, state.table.board.home
    state = _note_finished_sides(state)
    if not sides_to_go(state):
        return Step(end_game(state, lot, events), events)
    events.append(Finished(player, len(state.finished) if state.table.side_of(player) in state.finished else None))
    group = tuple(at if at >= home else YARD for at in state.position[player])
    return _end_turn(state._replace(position=with_group(state.position, player, group)), lot, events)


def _note_finished_sides(state: State) -> State:
    table = state.table
    waited_for = (side for side in range(table.sides) if side not in state.finished)
    newly = (side for side in waited_for if side_has_finished(table, state.position, side))
    return state._replace(finished=(*state.finished, *newly))


def _end_turn(state: State, lot: int, events: list[Event]) -> Step:
    table, rules = state.table, state.table.rules
    owner = table.partner_of(state.turn.player) if state.turn.helping else state.turn.player
    taker = None
    while taker is None:
        owner = (owner + 1) % table.players
        if rules.rounds and owner == state.first_player:
            state = state._replace(rounds=state.rounds + 1)
            if state.rounds == rules.rounds:
                return Step(end_game(state, lot, events), events)
        taker = _who_takes_the_turn(state, owner)
    if state.rolls >= rules.max_rolls:
        return Step(give_up(state, events), events)
    return Step(state._replace(turn=Turn(taker, helping=taker != owner)), events)


def _who_takes_the_turn(state: State, owner: int) -> int | None:
    if state.takes_turns(owner):
        return owner
    partner = state.table.partner_of(owner)
    is_helped = state.table.rules.finished_partner == "helps" and state.has_finished(owner)
    return partner if is_helped and state.takes_turns(partner) else None
