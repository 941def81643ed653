from itertools import product

import pytest
from textual.geometry import Region, Size

from ludosim.game.position import parse_position
from ludosim.game.state import opening_state
from ludosim.rules.presets import presets
from ludosim.rules.ruleset import Rules
from ludosim.rules.settings import LONGEST_TRACK
from ludosim.rules.table import Table
from ludosim.tui.drawing import palette
from ludosim.tui.drawing.board import draw_board
from ludosim.tui.drawing.layout import arrange, comb, cross
from ludosim.tui.drawing.path import draw_path
from ludosim.tui.drawing.scene import Scene
from ludosim.tui.drawing.tokens import crowd_glyphs
from ludosim.tui.state.players import Player
from ludosim.tui.state.tray import Tray
from tests.tui.games import played
from tests.tui.user import headless, playing

SMALL, LARGE = Size(80, 23), Size(120, 39)  # the window without its footer
SHAPES = [
    Rules(arms=arms, arm_length=length, home_stretch=stretch, skipped=skipped, finish=finish, square_holds="any")
    for arms, length, (stretch, skipped, finish) in product(
        range(2, 9), range(4, 26), [(1, 0, "center"), (4, 3, "home_stretch"), (12, 1, "center")]
    )
    if arms * length <= LONGEST_TRACK
]


def cells(region):
    return list(product(region.column_range, region.line_range))


def touch(one, other):
    return one.grow((0, 1, 0, 1)).overlaps(other) or one.grow((1, 0, 1, 0)).overlaps(other)


def scene_of(table, position, mover=0, **more):
    return Scene(
        opening_state(table, mover, position),
        [Player(seat) for seat in table.seats],
        Tray(mover),
        mover,
        log=[],
        **more,
    )


def picture(scene, room=SMALL):
    return [strip.text for strip in draw_board(scene, arrange(scene.table.rules, room))]


def test_every_board_fits_the_smallest_window():
    assert [rules for rules in SHAPES if not arrange(rules, SMALL).fits(SMALL)] == []


def test_every_place_has_cells_of_its_own_and_the_stretch_leads_from_the_last_square_to_the_center():
    for rules in SHAPES:
        table = Table(rules)
        for layout in [comb(rules), cross(rules)] if rules.arms == 4 else [comb(rules)]:
            places = [*layout.track, *(place for arm in layout.arms for place in (arm.yard, *arm.stretch, arm.center))]
            taken = [cell for place in places for cell in cells(place)]
            assert len(layout.track) == table.board.track
            assert len(taken) == len(set(taken))
            assert Region.from_union(places).union(layout.size.region) == layout.size.region
            for player, progress in product(range(rules.arms), range(table.board.lap, table.board.last)):
                assert touch(layout.region(table, player, progress), layout.region(table, player, progress + 1))


@pytest.mark.parametrize("preset", presets())
def test_each_preset_is_a_cross_with_its_starts_beside_the_yards(preset):
    table = Table(Rules(preset))
    layout = arrange(table.rules, SMALL).layout
    assert layout.is_cross
    for player in range(4):
        assert touch(layout.region(table, player, 0), layout.region(table, player, 1))
    for square, following in zip(layout.track, layout.track[1:], strict=False):
        assert square.grow((1, 1, 1, 1)).overlaps(following)


@pytest.mark.parametrize("rules", ["ludo:arm_length=9", "ludo-28"])
def test_long_squares_have_their_signs_in_line_with_the_stretch_on_every_arm(rules):
    table = Table(Rules(rules))
    rows = [line[1::3] for line in picture(scene_of(table, ((0, 0, 0, 0),) * 4), Size(100, 31))]
    middle = len(rows) // 2
    across = [[sign != " " for sign in row] for row in rows[middle - 1 : middle + 2]]
    down = [[row[x] != " " for row in rows] for x in range(middle - 1, middle + 2)]
    assert across == down == [lane[::-1] for lane in across]
    assert across[0][:5] == [True, False, True, False, True]


def test_the_ludo_board_reads_without_color():
    table = Table(Rules("ludo-british:safe_squares=8"), seats=[1, 2, 3])
    lines = picture(scene_of(table, parse_position("0,3,3,57/0,0,54,1/2,2,2,0")[0]))
    assert [line.rstrip() for line in lines] == [
        "      ● Red        ·  ·  ·      ▲ Green",
        "                   ·  · ▐▲▌",
        "     ▐●▌   ·       ☆  ·  ·      ▐▲▌  ▐▲▌",
        "      ·    ·       · ▐▲▌ ·       ·    ·",
        "                   ·  ·  ·",
        "                   ·  ·  ·",
        " ·  →  · ●═● ·  ·    ▲0     ·  ·  ·  ☆  ·  ·",
        " ·  ·  ·  ·  ·  · ●1  ○ ■0  ·  ·  ·  ·  ·  ·",
        " ·  ·  ☆  ·  ·  ·           ·  ·  · ■■■ ←  ·",
        "                   ·  ·  ·      ■ Yellow",
        "                   ·  ·  ·",
        "      absent       ·  ·  ·       ·    ·",
        "                   ·  ·  ☆       ·   ▐■▌",
        "                   ↑  ·  ·",
        "                   ·  ·  ·",
    ]


@pytest.mark.parametrize("room", [SMALL, LARGE])
def test_every_piece_is_drawn_on_boards_of_every_shape(room):
    for rules in SHAPES[::11]:
        table = Table(rules)
        position = ((0, 0, 2, table.board.lap + 1),) * rules.arms
        lines = picture(scene_of(table, position), room)
        assert {len(line) for line in lines} == {arrange(rules, room).size.width}
        # Besides the pieces, a shape stands by the count in the center and by the name on a yard of the cross.
        signs = (rules.finish == "center") + arrange(rules, room).layout.is_cross
        assert {"".join(lines).count(palette.shape(seat)) for seat in table.seats} == {4 + signs}


@pytest.mark.parametrize(
    ("seats", "room", "blockade", "shown"),
    [
        ([1, 1], 3, True, "●═●"),
        ([1, 1], 3, False, "●●"),
        ([1, 2], 2, False, "●▲"),
        ([1, 1, 1, 1], 3, True, "●⁴"),
        ([1, 1, 1, 2], 3, False, "●³▲"),
        ([1, 2, 3, 4], 3, False, "●▲+"),
        ([1, 2], 1, False, "●"),
    ],
)
def test_a_crowd_is_shortened_to_fit_its_square(seats, room, blockade, shown):
    assert "".join(glyph.character for glyph in crowd_glyphs(seats, room, blockade)) == shown


@pytest.mark.parametrize(("shows_mover", "color"), [(True, palette.seat_color(2)), (False, palette.PANEL)])
def test_the_center_takes_the_movers_color_as_an_option(shows_mover, color):
    scene = scene_of(Table(Rules()), ((0, 0, 0, 0),) * 4, mover=1, center_shows_mover=shows_mover)
    [middle] = draw_board(scene, arrange(Rules(), SMALL))[7].crop(22, 23)
    assert middle.style.bgcolor.name == color


def test_the_path_goes_from_the_players_start_round_to_the_center():
    assert draw_path(cross(Rules()), 2).plain.splitlines() == [
        "    ╭─╮ ▲",
        "    │ │ │",
        "╭───╯ ↓ ╰───╮",
        "│     ◎     │",
        "╰───╮   ╭───╯",
        "    │   │",
        "    ╰───╯",
    ]


@pytest.mark.parametrize("arms", range(2, 9))
def test_each_seat_of_a_comb_has_a_path_of_its_own(arms):
    paths = [draw_path(comb(Rules(arms=arms)), seat).plain for seat in range(1, arms + 1)]
    assert len({path.replace(palette.shape(seat), "S") for seat, path in enumerate(paths, 1)}) == arms


@pytest.mark.parametrize("rules", ["parchis:arms=8", "ludo:arms=2:arm_length=4:home_stretch=12:pieces=1"])
@headless
async def test_the_smallest_window_shows_every_seat_even_without_color(rules, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    arms = Rules(rules).arms
    sitting = played(rules, "c" + "h" * (arms - 1), 9)
    async with playing(sitting, pace="slow") as user:
        assert user.screen.count(f" 0/{Rules(rules).pieces}") == arms
        assert "piece at" in user.screen
        assert "Quit" in user.lines[-1]
