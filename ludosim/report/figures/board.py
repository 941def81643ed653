"""The board with any number of arms, plain or with a heat map of captures.

Each arm has three lanes. The track runs out along one, round the tip and back along the other, and the stretch
runs in along the middle from the tip, which is the last track square of the arm's own player.
"""

import math
from collections.abc import Iterator, Sequence
from textwrap import wrap

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PolyCollection
from matplotlib.colors import PowerNorm, to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch
from matplotlib.patheffects import withStroke
from numpy.typing import NDArray

from ludosim.report.figures.style import FAINT, INK, QUIET, house_style, panels, render
from ludosim.rules.colors import SEAT_COLORS
from ludosim.rules.ruleset import Rules
from ludosim.rules.table import Table

Points = NDArray[np.float64]

_KEY_CHARACTERS = 100
_BEND = -0.45


class Geometry:
    """Squares as polygons. A lane is one unit wide."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.hub = max(1.5 / math.tan(math.pi / rules.arms), 0.8)  # from the middle to the foot of an arm
        self.depth = max(rules.arm_length // 2, 0.7 * rules.home_stretch + 1)
        self.radius = math.hypot(self.hub + self.depth, 1.5)

    def track_square(self, square: int) -> Points:
        length = self._rules.arm_length
        back, out = (length - 1) // 2, length // 2
        arm, past_tip = divmod(square + self._rules.skipped + 1, length)
        if past_tip == 0:
            return self._cell(arm, 0, self.depth - 1, self.depth)
        if past_tip <= back:
            return self._cell(arm, -1, *(self.depth * (1 - step / back) for step in (past_tip, past_tip - 1)))
        return self._cell(arm + 1, 1, *(self.depth * (past_tip - back - step) / out for step in (1, 0)))

    def stretch_square(self, seat: int, index: int) -> Points:
        size = (self.depth - 1) / self._rules.home_stretch
        return self._cell(seat, 0, self.depth - 1 - (index + 1) * size, self.depth - 1 - index * size)

    def center_wedge(self, seat: int) -> Points:
        return self._turned(seat, [(0, 0), (-1.5, self.hub), (1.5, self.hub)])

    def yard(self, seat: int) -> Points:
        """A disc beside the arm, on the side where the track comes back in."""
        half = min(math.pi / self._rules.arms, math.pi / 3)
        distance = 0.8 * self.radius
        size = min(0.75 * (distance * math.sin(half) - 1.5), 0.2 * self.radius)
        angles = np.linspace(0, 2 * math.pi, 40)
        middle = np.array([-math.sin(half), math.cos(half)]) * distance
        return self._turned(seat, middle + max(size, 0.3) * np.stack([np.cos(angles), np.sin(angles)], axis=1))

    def _cell(self, arm: int, lane: int, near: float, far: float) -> Points:
        corners = (lane - 0.5, near), (lane + 0.5, near), (lane + 0.5, far), (lane - 0.5, far)
        return self._turned(arm, [(x, self.hub + y) for x, y in corners])

    def _turned(self, arm: int, points: Sequence[tuple[float, float]] | Points) -> Points:
        """Seat 0's arm points down, and the others follow clockwise."""
        angle = 2 * math.pi * arm / self._rules.arms
        cos, sin = math.cos(angle), math.sin(angle)
        return np.asarray(np.multiply(points, [1, -1]) @ np.array([[cos, -sin], [sin, cos]]))


def board_figure(table: Table, title: str, captures: Sequence[float] = ()) -> Figure:
    """Track squares are shaded by their `captures`, or else carry their numbers, from 1 at the first seat's start."""
    figure, (axes,) = panels(1, 1, 5.6 if captures else 7.2)
    geometry = Geometry(table.rules)
    if captures:
        # The starts have many times the captures of other squares, and on an even scale would leave those all alike.
        scale = ScalarMappable(PowerNorm(0.5, 0, max(captures) or 1), "Purples")
        _draw_board(axes, table, geometry, [tuple(color) for color in scale.to_rgba(np.array(captures))])
        figure.colorbar(scale, ax=axes, shrink=0.6, label="Captures on the square in one game")
    else:
        _draw_board(axes, table, geometry, [])
        for square in range(table.board.track):
            x, y = geometry.track_square(square).mean(axis=0)
            size = min(95 / geometry.radius, 11)
            axes.text(x, y, str(square + 1), ha="center", va="center", fontsize=size, in_layout=False)
    axes.set_title(title, loc="center", fontsize=12)
    _draw_jumps(axes, table, geometry)
    figure.supxlabel("\n".join(wrap(" ".join(_key(table.rules)), _KEY_CHARACTERS)), fontsize=9, color=QUIET)
    return figure


def _draw_board(axes: Axes, table: Table, geometry: Geometry, heat: Sequence[tuple[float, ...]]) -> None:
    """`heat` has a color for each track square, or is empty."""
    rules = table.rules
    track = [geometry.track_square(square) for square in range(table.board.track)]
    fills: list[tuple[float, ...]] = list(heat or [to_rgba("white")] * table.board.track)
    shapes, starts = list(track), []
    for seat in range(rules.arms):
        color = SEAT_COLORS[seat].hex if seat + 1 in table.seats else FAINT
        starts.append(color)
        own = [geometry.stretch_square(seat, index) for index in range(rules.home_stretch)] + [geometry.yard(seat)]
        shapes += [*own, geometry.center_wedge(seat)]
        fills += [to_rgba(color, 0.45)] * len(own)
        fills.append(to_rgba(color, 0.9) if rules.finish == "center" else to_rgba(FAINT, 0.25))
        if not heat:
            fills[seat * rules.arm_length] = to_rgba(color, 0.65)
        x, y = geometry.yard(seat)[:-1].mean(axis=0)
        axes.text(x, y, str(seat + 1), ha="center", va="center", fontsize=14, color=INK)
    axes.add_collection(PolyCollection(shapes, facecolors=fills, edgecolors=QUIET, linewidths=0.4))
    axes.add_collection(
        PolyCollection(track[:: rules.arm_length], facecolors="none", edgecolors=starts, linewidths=1.8)
    )
    sign = _disc if _has_globes(rules) else _star
    safe = [sign(cell) for square, cell in enumerate(track) if square % rules.arm_length in rules.safe_squares]
    axes.add_collection(PolyCollection(safe, facecolors=FAINT, edgecolors="none"))
    if _has_protected_starts(rules):
        rings = [_disc(track[start]) for start in table.starts]
        axes.add_collection(PolyCollection(rings, facecolors="none", edgecolors=INK, linewidths=0.8))
    reach = 1.02 * np.abs(np.concatenate(shapes)).max()
    axes.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")
    axes.set_axis_off()


def _draw_jumps(axes: Axes, table: Table, geometry: Geometry) -> None:
    gap = 70 / geometry.radius  # in points: clear of a square's number
    for player, near, colors in jump_arrows(table):
        far = table.rules.jumps[near]
        tail, head = (_middle(table, geometry, player, progress) for progress in (near, far))
        for index, color in enumerate(colors):
            if near == far:
                axes.plot(*tail, marker="D", markersize=2.2 * gap + 3 * index, fillstyle="none", color=color)
                continue
            bend = _BEND * table.board.on_track(far) + 0.1 * index
            arrow = FancyArrowPatch(tail, head, arrowstyle="-|>", mutation_scale=12, shrinkA=gap, shrinkB=gap)
            arrow.set(connectionstyle=f"arc3,rad={bend}", color=color, linewidth=1.3, zorder=2)
            arrow.set_path_effects([withStroke(linewidth=3, foreground="white")])
            axes.add_patch(arrow)


def jump_arrows(table: Table) -> Iterator[tuple[int, int, list[str]]]:
    """Each way of jumping, as one player who has it, that player's near square, and the colors to draw it in.

    Jumps go by each player's own progress. A shared one is gray, unless some player does not jump from there.
    """
    ways: dict[tuple[int, object], list[tuple[int, int]]] = {}
    for player in range(table.players):
        for near, far in table.rules.jumps.items():
            end = table.square(player, far) if table.board.on_track(far) else (player, far)
            ways.setdefault((table.square(player, near), end), []).append((player, near))
    for (square, _), users in ways.items():
        all_jump = all(table.progress_at(player, square) in table.rules.jumps for player in range(table.players))
        is_gray = all_jump and 2 * len(users) > table.players
        yield *users[0], [QUIET] if is_gray else [SEAT_COLORS[table.seats[player] - 1].hex for player, _ in users]


def _middle(table: Table, geometry: Geometry, player: int, progress: int) -> tuple[float, float]:
    board, seat = table.board, table.seats[player] - 1
    if board.on_track(progress):
        shape = geometry.track_square(table.square(player, progress))
    elif board.in_stretch(progress):
        shape = geometry.stretch_square(seat, progress - board.lap - 1)
    else:
        shape = geometry.center_wedge(seat)
    x, y = shape.mean(axis=0)
    return x, y


def _key(rules: Rules) -> Iterator[str]:
    yield "Play runs clockwise. A track square with a colored edge is a start."
    if rules.safe_squares and _has_globes(rules):
        yield "A gray disc is a globe: a piece on it is safe, and sends back an opponent who lands there."
    elif rules.safe_squares:
        yield "A gray star is safe."
    if _has_protected_starts(rules):
        yield "A ringed start protects its own color."
    if rules.jumps:
        yield "An arrow is a jump, for the player of its color."
        yield "A gray one is for all who have no other from that square."
    if any(near == far for near, far in rules.jumps.items()):
        yield "A diamond is a jump on the spot."


def _has_globes(rules: Rules) -> bool:
    return rules.protected_landing == "sent_back"


def _has_protected_starts(rules: Rules) -> bool:
    return rules.own_start_safe and 0 not in rules.safe_squares


def _disc(cell: Points) -> Points:
    angles = np.linspace(0, 2 * math.pi, 24, endpoint=False)
    return np.asarray(cell.mean(axis=0) + 0.4 * np.stack([np.sin(angles), np.cos(angles)], axis=1))


def _star(cell: Points) -> Points:
    angles = np.arange(10) * math.pi / 5
    radii = np.where(np.arange(10) % 2, 0.22, 0.48)
    return np.asarray(cell.mean(axis=0) + np.stack([radii * np.sin(angles), radii * np.cos(angles)], axis=1))


def board_picture(table: Table, title: str, kind: str) -> bytes:
    with house_style({title: "the board"}) as label:
        return render(board_figure(table, label(title, 60)), kind)
