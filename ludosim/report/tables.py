"""The tables behind the scorecard, with every margin, as plain cells, for the page and the terminal to lay out."""

from collections.abc import Iterator
from typing import NamedTuple

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.estimates import Estimate
from ludosim.analysis.measures import Key, Measured
from ludosim.analysis.metrics import METRICS, Unit
from ludosim.report.gauges import given, label_of_metric
from ludosim.report.names import title_of
from ludosim.report.numbers import MISSING, bare_digits, with_margin


class Cell(NamedTuple):
    text: str
    order: float | None = None  # sorts the column; None for words
    change: str = ""  # from the baseline
    differs: bool = False


class Table(NamedTuple):
    title: str
    columns: list[str]
    rows: list[list[Cell]]


_BY_QUESTION = {
    "Rolls": ("rolls", "rolls_median", "rolls_p90", "rolls_p99", "moves", "unfinished"),
    "Turns": ("turns", "turns_median", "turns_p90", "turns_p99"),
    "Minutes": ("minutes", "minutes_median", "minutes_p90", "minutes_p99"),
    "Frustration and choices": (
        "dead_roll_share", "first_entry_turns", "first_entry_turns_p90", "captures_suffered", "choice_share",
    ),
    "Playing on for places": ("rolls_to_winner", "minutes_to_winner", "minutes_after_winner"),
    "Skill or luck": ("skill_win_rate", "skill_games_needed", "depth_edge"),
    "Drama": ("captures", "late_lead_changes", "comeback_share", "comeback_ratio", "winning_margin", "tie_share"),
}  # fmt: skip
_FAMILIES = {
    "win_by_order": "Mover {}",
    "win_by_seat": "Seat {}",
    "win_by_player": "Player {}",
    "win_by_strategy": "{}",
    "place_by_order": "Mover {}",
    "place_by_player": "Player {}",
    **dict.fromkeys(["rolls_under", "captures_under", "first_player_edge_under"], "All {}"),
    **dict.fromkeys(["skill_edge_of", "challenger_edge"], "One {}"),
}


def details(comparison: Comparison) -> Iterator[Table]:
    variants = comparison.variants
    for title, metrics in _BY_QUESTION.items():
        if shown := given(variants, *((metric, None) for metric in metrics)):
            yield _table(title, comparison, {(each.metric, None): label_of_metric(each.metric) for each in shown})
    for each in given(variants, *((metric, None) for metric in _FAMILIES)):
        if each.metric != "win_by_strategy" or any(measured.variant.has_unlike_players for measured in variants):
            rows = dict.fromkeys(of for measured in variants for of in measured.family(each.metric))
            columns: dict[Key, str] = {(each.metric, of): _FAMILIES[each.metric].format(of) for of in rows}
            yield _table(METRICS[each.metric].label, comparison, columns)


def _table(title: str, comparison: Comparison, columns: dict[Key, str]) -> Table:
    rows = [
        [Cell(title_of(measured.variant)), *(_cell(comparison, measured, key) for key in columns)]
        for measured in comparison.variants
    ]
    return Table(title, ["Variant", *columns.values()], rows)


def plain_cell(estimate: Estimate | None, unit: Unit, signed: bool = False) -> Cell:
    return Cell(MISSING) if estimate is None else Cell(with_margin(estimate, unit, signed), estimate.value)


def _cell(comparison: Comparison, measured: Measured, key: Key) -> Cell:
    unit = METRICS[key[0]].unit
    cell = plain_cell(measured.rows(key[0]).get(key[1]), unit, METRICS[key[0]].signed)
    change = comparison.change(measured, *key)
    if change.p is None:
        return cell
    value, margin = bare_digits(change.as_estimate(), unit, signed=True)
    text = "same" if change.low == change.high == 0 else f"{value} ± {margin}".removesuffix(" ± 0")
    return cell._replace(change=text, differs=comparison.differs(measured, *key))
