"""Where each square lies on a grid of cells.

Every board is made of like arms. The track goes out along one side, round the tip and back along the other:

    depth   0   1   2   3   4   reach
          +---+---+---+---+---+
          |   yard        :   | c      c: a corner square, if arm_length is even
    lane  | >   >   >   >   > |
      0   |tip| stretch ...   | center
          | <   <   <   <   < |

Four arms make the cross. Any number make the comb, where they lie left and right of a spine.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from textual.geometry import Offset, Region, Size

from ludosim.rules.settings import YARD, Settings
from ludosim.rules.table import Table

_OUT, _MIDDLE, _BACK, _BESIDE = -1, 0, 1, 2  # the lanes of an arm
_SHORTEST_CROSS_ARM, _SHORTEST_COMB_ARM = 4, 6  # in cells; these leave room for a yard
_LONGEST_PADDED_REACH = 8  # a cross of 19 cells, which is the most that fits 24 lines

_Locate = Callable[[int, int], Offset]  # one arm's cell, by depth and lane
SMALLEST_WINDOW = Size(80, 24)  # every valid board fits this
WIDE_PANEL = 42
NARROW_PANEL = 23
_TALL_PANEL = 36
_LOG_LINES = 3
# Largest first. A character is about twice as high as it is wide.
_CELLS = (Size(7, 3), Size(6, 3), Size(5, 2), Size(4, 2), Size(3, 1))
_SMALLEST_CELL = Size(2, 1)


@dataclass(frozen=True)
class Arm:
    yard: Region
    stretch: tuple[Region, ...]
    center: Region  # from the stretch's end into the middle; empty where the stretch goes all the way


@dataclass(frozen=True)
class Layout:
    is_cross: bool
    size: Size
    track: tuple[Region, ...]  # by track square
    arms: tuple[Arm, ...]  # in seat order
    middle: Region
    links: tuple[tuple[Offset, ...], ...] = ()  # the cells that lead from each arm to the next, ends included

    def region(self, table: Table, player: int, progress: int) -> Region:
        arm = self.arms[table.seats[player] - 1]
        if progress == YARD:
            return arm.yard
        if table.board.on_track(progress):
            return self.track[table.square(player, progress)]
        return arm.stretch[progress - table.board.lap - 1] if table.board.in_stretch(progress) else arm.center


def cross(rules: Settings) -> Layout:
    """For four arms. The first seat has the left arm and the top left yard."""
    reach = _reach(rules, _SHORTEST_CROSS_ARM)

    def locate(quarter_turns: int, depth: int, lane: int) -> Offset:
        x, y = depth - reach - 1, -lane
        for _ in range(quarter_turns):
            x, y = -y, x
        return Offset(x + reach + 1, y + reach + 1)

    arms = [partial(locate, quarter_turns) for quarter_turns in range(4)]
    return Layout(
        is_cross=True,
        size=Size(2 * reach + 3, 2 * reach + 3),
        track=_track(rules, reach, arms, corner=(reach, _BACK)),
        arms=tuple(_arm(rules, reach, arm, yard=_span(arm(0, _BESIDE), arm(reach - 1, reach + 1))) for arm in arms),
        middle=Region(reach, reach, 3, 3),
    )


def comb(rules: Settings) -> Layout:
    """Clockwise: down the right side and up the left."""
    reach, rows = _reach(rules, _SHORTEST_COMB_ARM), arms_on_the_right(rules.arms)

    def locate(arm: int, depth: int, lane: int) -> Offset:
        if arm < rows:
            return Offset(2 * reach + 1 - depth, 4 * arm + 2 + lane)
        return Offset(depth, 4 * (rules.arms - 1 - arm) + 2 - lane)

    arms = [partial(locate, arm) for arm in range(rules.arms)]
    inner = reach - 1
    return Layout(
        is_cross=False,
        size=Size(2 * reach + 2, 4 * rows + 1),
        track=_track(rules, reach, arms, corner=(inner, _BESIDE)),
        arms=tuple(_arm(rules, reach, arm, yard=_span(arm(0, _BESIDE), arm(inner - 1, _BESIDE))) for arm in arms),
        middle=Region(reach, 1, 2, 4 * rows - 1),
        links=tuple(
            (arm(inner, _BACK), *walk(arm(inner, _BESIDE), following(inner, _OUT)))
            for arm, following in pairwise([*arms, arms[0]])
        ),
    )


def arms_on_the_right(arms: int) -> int:
    return (arms + 1) // 2


def walk(origin: Offset, target: Offset) -> list[Offset]:
    """The cells from one to the other, both included: first sideways, then up or down."""
    cells = [origin]
    while cells[-1] != target:
        x, y = target - cells[-1]
        cells.append(cells[-1] + (Offset(x // abs(x), 0) if x else Offset(0, y // abs(y))))
    return cells


def _side(rules: Settings) -> int:
    """The track squares along one side of an arm."""
    return (rules.arm_length - 1) // 2


def _reach(rules: Settings, shortest: int) -> int:
    """An arm's length in cells. Where the stretch needs more than the track does, track squares are drawn longer."""
    side = _side(rules)
    needed = max(side, rules.home_stretch + (rules.finish == "center"), shortest)
    with_equal_squares = needed + -needed % side
    return with_equal_squares if with_equal_squares <= _LONGEST_PADDED_REACH else needed


def _track(rules: Settings, reach: int, arms: Sequence[_Locate], corner: tuple[int, int]) -> tuple[Region, ...]:
    side = _side(rules)
    depths = [(near, far - 1) for near, far in pairwise(square * reach // side for square in range(side + 1))]
    squares = []
    for arm in arms:
        squares += [_span(arm(near, _OUT), arm(far, _OUT)) for near, far in reversed(depths)]
        squares.append(_span(arm(0, _MIDDLE)))
        squares += [_span(arm(near, _BACK), arm(far, _BACK)) for near, far in depths]
        if rules.arm_length % 2 == 0:
            squares.append(_span(arm(*corner)))
    first_start = side + 1 + rules.skipped  # past the first tip, and the squares that its player skips
    return (*squares[first_start:], *squares[:first_start])


def _arm(rules: Settings, reach: int, arm: _Locate, yard: Region) -> Arm:
    end = rules.home_stretch + 1
    stretch = tuple(_span(arm(depth, _MIDDLE)) for depth in range(1, end))
    return Arm(yard, stretch, _span(arm(end, _MIDDLE), arm(reach, _MIDDLE)) if end <= reach else Region())


def _span(*cells: Offset) -> Region:
    return Region.from_union([Region(*cell, 1, 1) for cell in cells])


@dataclass(frozen=True)
class Arrangement:
    layout: Layout
    cell: Size  # in characters

    @property
    def size(self) -> Size:
        return Size(self.layout.size.width * self.cell.width, self.layout.size.height * self.cell.height)

    def scaled(self, cells: Region) -> Region:
        width, height = self.cell
        return Region(cells.x * width, cells.y * height, cells.width * width, cells.height * height)

    def cell_at(self, character: Offset) -> Offset:
        return Offset(character.x // self.cell.width, character.y // self.cell.height)

    def has_log_below(self, room: Size) -> bool:
        return room.height - self.size.height >= _LOG_LINES

    def fits(self, room: Size) -> bool:
        panel = room.width - self.size.width
        if self.has_log_below(room):
            return panel >= NARROW_PANEL
        return panel >= WIDE_PANEL and room.height >= max(self.size.height, _TALL_PANEL)


def arrange(rules: Settings, room: Size) -> Arrangement:
    """The largest board that fits, and the cross if it can be."""
    layouts = [cross(rules), comb(rules)] if rules.arms == 4 else [comb(rules)]
    candidates = (Arrangement(layout, cell) for layout in layouts for cell in _CELLS)
    return next((each for each in candidates if each.fits(room)), Arrangement(layouts[-1], _SMALLEST_CELL))
