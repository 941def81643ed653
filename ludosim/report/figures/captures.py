"""Where pieces are captured, on boards that share one scale."""

from collections.abc import Sequence

import numpy as np
from matplotlib import colormaps
from matplotlib.cm import ScalarMappable
from matplotlib.colors import PowerNorm
from matplotlib.figure import Figure

from ludosim.analysis.measures import Measured
from ludosim.report.figures.board import draw_board
from ludosim.report.figures.labels import Labels
from ludosim.report.figures.style import panels
from ludosim.report.names import title_of


def heat_maps(variants: Sequence[Measured], label: Labels) -> Figure:
    figure, all_axes = panels(len(variants), 2, 3.2 if len(variants) > 1 else 5.2)
    heats = [np.array([square.value or 0.0 for square in m.family("captures_by_square").values()]) for m in variants]
    # The starts have many times the captures of other squares, and on an even scale would leave those all alike.
    scale = ScalarMappable(PowerNorm(0.5, 0, max(heat.max() for heat in heats) or 1.0), colormaps["YlOrBr"])
    for axes, measured, heat in zip(all_axes, variants, heats, strict=True):
        draw_board(axes, measured.variant.table, [tuple(color) for color in scale.to_rgba(heat)])
        axes.set_title(label(title_of(measured.variant)), loc="center")
    bar = figure.colorbar(scale, ax=list(all_axes), shrink=0.8 if len(variants) < 3 else 0.45)
    bar.set_label("Captures on the square in one game")
    return figure
