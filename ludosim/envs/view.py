"""Decisions as one player sees them: a vector of numbers from 0 to 1, text, or a picture."""

from collections import Counter
from typing import Any

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import NDArray

from ludosim.engine.decisions import Decisions, part_of, state_of
from ludosim.errors import InputError
from ludosim.game.narration import place_name
from ludosim.game.position import write_position
from ludosim.game.state import State
from ludosim.interactive.rows import Rows
from ludosim.rules.colors import SEAT_COLORS
from ludosim.rules.settings import FACES, LONGEST_BONUS
from ludosim.rules.table import Table
from ludosim.spelling import quote

RENDER_MODES = ["ansi", "human", "rgb_array"]
_PIXELS = 320
_MOST_CAPTURES = 20  # more look the same


def observe(table: Table, decisions: Decisions, viewer: int) -> NDArray[np.float32]:
    """`viewer` counts from 0, and comes first among the players. Only the mover sees what the actions would do."""
    rules, board, players = table.rules, table.board, table.players
    is_mover = (decisions.player == viewer + 1)[:, None]
    order = (viewer + 1 - decisions.player[:, None] + np.arange(players)) % players

    def seen(values: NDArray[Any]) -> NDArray[Any]:
        return values[np.arange(len(decisions))[:, None], order]

    parts = [
        seen(decisions.position) / board.last,
        decisions.legal * is_mover,
        decisions.using * is_mover / LONGEST_BONUS,
        decisions.target * is_mover / board.last,
        decisions.captures * is_mover / rules.pieces,
        decisions.dice / FACES,
        decisions.bonus / LONGEST_BONUS,
        decisions.extra_roll,
        order == 0,
        (np.arange(players) + viewer + 1) % players == decisions.first_player[:, None] % players,
        decisions.turn_rolls / (rules.entry_tries + 1),
        decisions.sixes / 2,
        decisions.doubles / 2,
        decisions.last_moved[:, None] == np.arange(1, rules.pieces + 1),
    ]
    if board.track % players or len({*np.diff(table.starts), board.track // players}) > 1:
        parts.append((seen(decisions.start) - seen(decisions.start)[:, :1]) % board.track / board.track)
    if table.handicap:
        parts.append(seen(decisions.handicapped))
    if table.counts_captures:
        parts.append(seen(decisions.captured) / _MOST_CAPTURES)
    if most_dry := max(own.pity_rolls for own in table.own_rules):
        parts.append(seen(decisions.dry) / most_dry)
    if table.ranks or rules.teams:
        parts += [seen(decisions.finished) / table.sides, decisions.helping]
    if rules.rounds:
        parts.append(decisions.rounds / rules.rounds)
    if not rules.blockades_travel:
        parts.append(decisions.blockades / board.last)
    if rules.three_sixes == "undo":
        parts += [seen(decisions.began_at) / board.last, decisions.began_with / _MOST_CAPTURES]
    flat = [part.reshape(len(decisions), -1) for part in parts]
    return np.concatenate(flat, axis=1, dtype=np.float32).clip(0, 1)


def observation_box(rows: Rows) -> Box:
    return Box(0, 1, observe(rows.job.table, part_of(rows.decisions(), [0]), 0).shape[1:], np.float32)


def read_render_mode(mode: str | None) -> str | None:
    if mode not in (None, *RENDER_MODES):
        raise InputError(f"render_mode must be ansi, human or rgb_array, not {quote(mode)}.")
    return mode


def render(mode: str | None, decisions: Decisions, row: int, is_over: bool) -> Any:
    if mode == "rgb_array":
        return _as_picture(state_of(decisions, row))
    text = _as_text(decisions, row, is_over)
    if mode == "human":
        print(text)
    return text if mode == "ansi" else None


def _as_text(decisions: Decisions, row: int, is_over: bool) -> str:
    state, one = state_of(decisions, row), part_of(decisions, [row])
    lines = [f"Game {one.game[0]}, roll {state.rolls}: {write_position(state.position, state.captures, in_order=True)}"]
    lines += (
        f"Player {player}: {', '.join(place_name(state.table, at) for at in group)}"
        for player, group in enumerate(state.position, 1)
    )
    lines.append("The game is over." if is_over else f"Player {state.turn.player + 1} may:")
    for action in [] if is_over else np.flatnonzero(one.legal[0]):
        origin, target = (place_name(state.table, int(each[0, action])) for each in (one.origin, one.target))
        move = f"use {one.using[0, action]} from {origin} to {target}"
        if one.captures[0, action]:
            move += ", capturing"
        lines.append(f"  {action}: {move if one.using[0, action] else 'pass'}")
    return "\n".join(lines) + "\n"


def _as_picture(state: State) -> NDArray[np.uint8]:
    """The track is a ring, with the yards outside it and the stretches leading in. Places are complex numbers."""
    table, board = state.table, state.table.board
    axis = np.linspace(-1.35, 1.35, _PIXELS)
    plane, picture = axis + 1j * axis[:, None], np.full((_PIXELS, _PIXELS, 3), 255, np.uint8)
    radius = min(3 / board.track, 0.45 / (table.rules.home_stretch + 1))

    def place(player: int, progress: int) -> complex:
        inward = -0.2 if progress == 0 else 0.85 * max(progress - board.lap, 0) / (board.center - board.lap)
        square = table.square(player, min(max(progress, 1), board.lap))
        return complex((1 - inward) * np.exp(2j * np.pi * square / board.track))

    for player, seat in enumerate(table.seats):
        pale = 0.25 * np.array(list(bytes.fromhex(SEAT_COLORS[seat - 1].hex[1:]))) + 190
        for progress in range(board.last + 1):
            gray = 170 if board.shelters(progress) else 225
            picture[abs(plane - place(player, progress)) < radius] = gray if board.on_track(progress) else pale
    crowds: Counter[complex] = Counter()
    for player, (seat, group) in enumerate(zip(table.seats, state.position, strict=True)):
        for spot in (place(player, progress) for progress in group):
            aside = spot * (1 + 0.9j * radius * crowds[spot] / abs(spot))
            picture[abs(plane - aside) < 0.85 * radius] = 255
            picture[abs(plane - aside) < 0.7 * radius] = list(bytes.fromhex(SEAT_COLORS[seat - 1].hex[1:]))
            crowds[spot] += 1
    return picture
