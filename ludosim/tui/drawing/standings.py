"""The standings: a heading, and a line for each seat. Partners stand together, under their team's letter."""

from string import ascii_uppercase
from typing import NamedTuple

from rich.text import Text

from ludosim.game.ending import points_by_side
from ludosim.game.narration import ordinal
from ludosim.game.state import State
from ludosim.rules.table import Table
from ludosim.tui.drawing import palette
from ludosim.tui.drawing.panels import MUTED, padded, player_name, stacked
from ludosim.tui.drawing.scene import Scene
from ludosim.tui.drawing.signs import LOCK
from ludosim.tui.state.players import Player

_NAME_WIDTH = 10  # columns give way to keep this much
_LOCKED = "locked"


class _Column(NamedTuple):
    heading: str
    cells: list[str]  # by player
    color: str = palette.TEXT

    @property
    def width(self) -> int:
        return 1 + max(map(len, [self.heading, *self.cells]))


def draw_standings(scene: Scene, width: int) -> Text:
    table = scene.table
    columns = _columns(scene, width)
    headings = "".join(column.heading.rjust(column.width) for column in columns).lstrip()
    room = width - len(headings) - 1
    lines = [Text(f"{padded(_title(scene.state, room), room)} {headings}", MUTED)]
    seats = [table.seats[player] for side in range(table.sides) for player in table.members(side)]
    seats += (seat for seat in range(1, table.rules.arms + 1) if seat not in table.seats)
    lines += (_draw_seat(scene, seat, columns, width) for seat in (seats if table.rules.teams else sorted(seats)))
    return stacked(lines)


def points_matter(table: Table) -> bool:
    """Whether they can decide a place that is played for."""
    return table.rules.rounds > 0 or table.rules.places not in (1, "all")


def _title(state: State, room: int) -> str:
    rules = state.table.rules
    if not rules.rounds or state.over:
        return "team" if rules.teams else "player"
    left = rules.rounds - state.rounds
    title = "last round" if left == 1 else f"{left} rounds left"
    return title if len(title) <= room else title.replace("round", "rd")


def _columns(scene: Scene, width: int) -> list[_Column]:
    state, table, players = scene.state, scene.table, range(scene.table.players)
    statuses = [_status(state, player) for player in players]
    last = [_Column("pts", list(map(str, table.by_side(points_by_side(state)))))] if points_matter(table) else []
    last.append(_Column("home", [f"{scene.pieces_home(player)}/{table.pieces_needed[player]}" for player in players]))
    if scene.chances:
        last.append(_Column("wins", [f"{chance:.0%}" for chance in scene.chances], palette.ACCENT))
    progress = _Column("progress", [" ".join(f"{at:>3}" for at in group) for group in state.position], palette.MUTED)
    in_words, in_signs = (
        [_Column("", cells, palette.ACCENT)] if any(cells) else []
        for cells in (statuses, [status.replace(_LOCKED, LOCK) for status in statuses])
    )
    room = width - len(_team(table, 0)) - _NAME_WIDTH
    fullest_first = [*in_words, progress, *last], in_words + last
    return next((each for each in fullest_first if sum(column.width for column in each) <= room), in_signs + last)


def _status(state: State, player: int) -> str:
    side = state.table.side_of(player)
    if state.places and (state.table.ranks or side == state.winner):
        return ordinal(state.places[side])
    if side in state.finished and not state.over:
        return ordinal(state.finished.index(side) + 1)
    if state.over or not state.position[player]:
        return ""
    return "done" if state.has_finished(player) else _LOCKED if state.is_locked(player) else ""


def _draw_seat(scene: Scene, seat: int, columns: list[_Column], width: int) -> Text:
    number = scene.player_at(seat)
    team = _team(scene.table, number)
    if number is None or not scene.is_playing(seat):
        name, status = (Player(seat).label, "absent") if number is None else (scene.players[number].label, "resigned")
        name = padded(f"{team}{palette.outline(seat)} {name}", width - len(status) - 1)
        return Text(f"{name} {status}", palette.ABSENT)
    room = max(width - len(team) - sum(column.width for column in columns), 2)
    cells = ((column.cells[number].rjust(column.width), column.color) for column in columns)
    return Text.assemble(team, player_name(scene.players[number], room), *cells)


def _team(table: Table, player: int | None) -> str:
    if not table.rules.teams:
        return ""
    return "  " if player is None else f"{ascii_uppercase[table.side_of(player)]} "
