"""How a game ends: who has finished, each side's points, and the places."""

from ludosim.game.dice import faces_of_round
from ludosim.game.events import Ended, Event, RolledOff
from ludosim.game.state import UNFINISHED, State
from ludosim.rules.settings import START, YARD


def points_of(state: State, player: int) -> int:
    rules, out = state.table.rules, [at for at in state.position[player] if at != YARD]
    home = sum(at >= state.table.board.home for at in out)
    return sum(at - START for at in out) + home * rules.home_points + state.captures[player] * rules.capture_points


def points_by_side(state: State) -> list[int]:
    table = state.table
    return [sum(points_of(state, player) for player in table.members(side)) for side in range(table.sides)]


def sides_to_go(state: State) -> int:
    """How many more must finish before the game ends. The last side that has not resigned need not."""
    table = state.table
    staying = {table.side_of(player) for player in state.playing}.union(state.finished)
    return max(min(table.places_needed, len(staying) - 1) - len(state.finished), 0)


def end_game(state: State, lot: int, events: list[Event]) -> State:
    """Gives each side its place. `lot` has the dice for a roll-off."""
    table, points = state.table, points_by_side(state)
    staying = {table.side_of(player) for player in state.playing}
    merits = {side: [side in staying, points[side]] for side in range(table.sides) if side not in state.finished}
    round_ = 0
    while tied := [side for side, merit in merits.items() if list(merits.values()).count(merit) > 1]:
        faces = faces_of_round(lot, round_, table.sides)
        round_ += 1
        for side in tied:
            merits[side].append(faces[side])
        if table.ranks:
            events.append(RolledOff({side: faces[side] for side in tied}))
    order = [*state.finished, *sorted(merits, key=merits.__getitem__, reverse=True)]
    places = tuple(order.index(side) + 1 for side in range(table.sides))
    events.append(Ended(places))
    return state.with_turn(dice=(), bonus=0)._replace(result=places)


def give_up(state: State, events: list[Event]) -> State:
    events.append(Ended(UNFINISHED))
    return state.with_turn(dice=(), bonus=0)._replace(result=UNFINISHED)
