"""Drawing a report's figures, and a board on its own."""

from typing import NamedTuple

from ludosim.report.figures.board import board_figure
from ludosim.report.figures.style import house_style, render
from ludosim.report.names import title_of
from ludosim.report.studies import report_of
from ludosim.rules.table import Table
from ludosim.runs.outcome import Outcome


class Picture(NamedTuple):
    name: str
    title: str
    caption: str
    png: bytes
    svg: bytes


def draw_all(outcome: Outcome) -> list[Picture]:
    report, variants = report_of(outcome), outcome.experiment.variants
    numbers = report.numbers()
    stand_ins = {
        title_of(v): f"{report.numbered_noun} {numbers[v.name]}" if v.name in numbers else "the baseline"
        for v in variants
    }
    others = (name for v in variants for name in (*v.strategy_names, v.family, *v.point.values()))
    pictures = []
    with house_style(stand_ins, others) as label:
        for name, title, caption, figure in report.figures(label):
            key = "".join(f" {stand_in.capitalize()} is “{real}”." for stand_in, real in label.replaced.items())
            label.replaced.clear()
            pictures.append(Picture(name, title, caption + key, render(figure, "png"), render(figure, "svg")))
    return pictures


def draw_board(table: Table, title: str, kind: str) -> bytes:
    with house_style({title: "the board"}) as label:
        return render(board_figure(table, label(title, 60)), kind)
