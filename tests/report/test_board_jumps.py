from ludosim.report.figures.board import board_figure, jump_arrows
from ludosim.report.figures.style import QUIET
from ludosim.rules.colors import SEAT_COLORS
from ludosim.rules.ruleset import Rules
from ludosim.rules.table import Table


def test_stars_that_all_share_are_drawn_once_and_each_seat_has_its_own_jump_home():
    arrows = list(jump_arrows(Table(Rules("ludo-danish"))))
    assert [(near, colors) for _, near, colors in arrows if colors != [QUIET]] == [
        (51, [color.hex]) for color in SEAT_COLORS[:4]
    ]
    assert len(arrows) == 8 + 4


def test_a_jump_repeats_for_every_seat_in_its_color_and_the_key_names_only_what_is_drawn():
    table = Table(Rules("ludo:jumps=5-20:own_start_safe=true"), seats=[2, 3])
    assert list(jump_arrows(table)) == [(0, 5, [SEAT_COLORS[1].hex]), (1, 5, [SEAT_COLORS[2].hex])]
    figure = board_figure(table, "")
    assert len(figure.axes[0].patches) == 2
    key = " ".join(figure.get_supxlabel().split())
    assert [word in key for word in ("ringed start", "arrow", "globe", "diamond")] == [True, True, False, False]
