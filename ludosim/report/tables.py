"""The report's tables as plain cells, for the page and the terminal to lay out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.estimates import Estimate
from ludosim.analysis.measures import Key, Measured
from ludosim.analysis.metrics import METRICS, Unit
from ludosim.report.headlines import headlines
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
    "Rolls": ("rolls", "rolls_median", "rolls_p90", "rolls_p99", "unfinished"),
    "Turns": ("turns", "turns_median", "turns_p90", "turns_p99"),
    "Minutes": ("minutes", "minutes_median", "minutes_p90", "minutes_p99"),
    "Frustration and choices": (
        "dead_roll_share", "first_entry_turns", "first_entry_turns_p90", "captures_suffered", "choice_share",
    ),
    "Skill or luck": ("skill_win_rate", "skill_edge", "skill_games_needed"),
    "Drama": ("lead_changes", "comeback_share", "winning_margin"),
}  # fmt: skip


def overview(comparison: Comparison, shown: Sequence[Measured] | None = None) -> Table:
    columns: dict[Key, str] = {(h.metric, None): h.column for h in headlines(comparison.baseline.experiment.sampled)}
    if any(measured["unfinished"].value for measured in comparison.variants):
        columns["unfinished", None] = "Unfinished"
    return _table("Overview", comparison, columns, shown)


def sweep_overview(comparison: Comparison) -> Table:
    """The overview with a column for each swept key, so that any of them can sort it."""
    table, keys = overview(comparison), list(comparison.baseline.variant.point)
    has_families = bool(comparison.baseline.variant.family)
    rows = []
    for measured, row in zip(comparison.variants, table.rows, strict=True):
        point = [Cell(text, float(text) if text.isdigit() else None) for text in measured.variant.point.values()]
        rows.append([Cell(measured.variant.family)] * has_families + point + row[1:])
    return Table(table.title, ["Variant"] * has_families + keys + table.columns[1:], rows)


def win_rates(comparison: Comparison, metric: str) -> Table:
    """`metric` is one of the three `win_by_` families."""
    places = dict.fromkeys(of for measured in comparison.variants for of in measured.family(metric))
    label = {"win_by_order": "Mover {}", "win_by_seat": "Seat {}"}.get(metric, "{}")
    return _table(METRICS[metric].label, comparison, {(metric, of): label.format(of) for of in places})


def details(comparison: Comparison) -> Iterator[Table]:
    yield win_rates(comparison, "win_by_order")
    yield win_rates(comparison, "win_by_seat")
    if any(measured.variant.has_unlike_players for measured in comparison.variants):
        yield win_rates(comparison, "win_by_strategy")
    for title, metrics in _BY_QUESTION.items():
        if comparison.baseline.rows(metrics[0]):
            yield _table(title, comparison, {(metric, None): METRICS[metric].label for metric in metrics})


def _table(
    title: str, comparison: Comparison, columns: dict[Key, str], shown: Sequence[Measured] | None = None
) -> Table:
    rows = [
        [Cell(measured.variant.name), *(_cell(comparison, measured, key) for key in columns)]
        for measured in shown or comparison.variants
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
