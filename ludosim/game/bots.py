"""A strategy's choice: the features of each move, their weighted sum, and a fair draw among the best."""

from ludosim.game.dice import pick
from ludosim.game.match import Match
from ludosim.game.moves import Move
from ludosim.game.position import Position
from ludosim.rules.settings import START, YARD
from ludosim.rules.table import Table
from ludosim.strategies.features import FEATURES, MOST_THREATS
from ludosim.strategies.weights import Weights


def choose(match: Match, weights: Weights) -> Move | None:
    """The move that the strategy plays now, or None if it passes."""
    moves = match.options.moves
    if weights.is_random:
        return moves[pick(match.luck, len(moves))]
    scored: list[tuple[int, Move | None]] = [(_score(match, move, weights), move) for move in moves]
    if match.options.may_pass and weights.passing is not None:
        scored.append((weights.passing, None))
    highest = max(score for score, _ in scored)
    best = [move for score, move in scored if score == highest]
    return best[pick(match.luck, len(best))]


def take_step(match: Match, weights: Weights) -> None:
    """Rolls, moves or passes for the player whose turn it is."""
    if match.must_roll:
        match.roll()
    elif move := choose(match, weights):
        match.play(move)
    else:
        match.end_roll()


def _score(match: Match, move: Move, weights: Weights) -> int:
    values = features_of(match.table, match.position, match.turn.dice, move)
    return sum(values[name] * weight for name, weight in zip(FEATURES, weights.features, strict=True))


def features_of(table: Table, position: Position, dice: tuple[int, ...], move: Move) -> dict[str, int]:
    """All of them are judged on the position before the move."""
    player, origin, target = move.piece.player, move.origin, move.target
    leaves_pair, joins_pair = _in_pair(table, position, move, origin), _in_pair(table, position, move, target)
    threats_left = 0 if leaves_pair else _threats(table, position, player, origin)
    threats_entered = 0 if joins_pair else _threats(table, position, player, target)
    return {
        "capture": bool(move.captured),
        "victim_progress": max((position[victim.player][victim.number] for victim in move.captured), default=0),
        "progress": origin,
        "enter": origin == YARD,
        "home": move.comes_home,
        "reach_stretch": origin <= table.board.lap < target,
        "in_stretch": origin > table.board.lap,
        "reach_safe": table.board.is_safe(target),
        "leave_safe": table.board.is_safe(origin),
        "make_blockade": joins_pair,
        "break_blockade": leaves_pair,
        "larger_die": not move.is_bonus and move.using > min(dice),
        "threats_left": threats_left,
        "threats_entered": threats_entered,
        "danger_left": threats_left * origin,
        "danger_entered": threats_entered * target,
        "chase": _chases(table, position, player, target),
        "leave_chase": _chases(table, position, player, origin),
    }


def _in_pair(table: Table, position: Position, move: Move, progress: int) -> bool:
    """Whether another of the mover's pieces stands on this track square, under rules that protect a pair."""
    others = [at for number, at in enumerate(position[move.piece.player]) if number != move.piece.number]
    return table.board.pairs_protect and table.board.on_track(progress) and progress in others


def _reach(table: Table, group: tuple[int, ...]) -> int:
    """The farthest that one roll takes a piece of this player."""
    return table.rules.dice * (6 if YARD in group else table.rules.six_counts)


def _threats(table: Table, position: Position, player: int, progress: int) -> int:
    """Opposing pieces at most a roll behind this square. A yard counts once, for its start square."""
    if not table.board.on_track(progress) or table.board.is_safe(progress):
        return 0
    count = 0
    for opponent, group in enumerate(position):
        there = table.progress_at(opponent, table.square(player, progress))
        if opponent != player and table.board.on_track(there):
            count += sum(at != YARD and 0 < there - at <= _reach(table, group) for at in group)
            count += there == START and YARD in group
    return min(count, MOST_THREATS)


def _chases(table: Table, position: Position, player: int, progress: int) -> bool:
    """Whether an opposing piece, on a square that is not safe, is at most a roll ahead of this place."""
    prey = [
        table.progress_at(player, table.square(opponent, at))
        for opponent, group in enumerate(position)
        for at in group
        if opponent != player and table.board.on_track(at) and not table.board.is_safe(at)
    ]
    farthest = min(progress + _reach(table, position[player]), table.board.lap)
    return progress != YARD and any(progress < there <= farthest for there in prey)
