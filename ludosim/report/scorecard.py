"""A run's grids, with a row for each variant: the scorecard that a decision needs, and every other number behind it."""

from collections.abc import Iterator, Sequence

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.estimates import Estimate
from ludosim.analysis.goals import judge, meets_all, misses_under
from ludosim.analysis.measures import Key, Measured
from ludosim.analysis.metrics import LAST, METRICS
from ludosim.experiment import UNSKILLED, Goal
from ludosim.report import skill
from ludosim.report.gauges import Gauge, fair_share, gauge, scorecard_gauges
from ludosim.report.goals import gauge_of, in_signs, value_text
from ludosim.report.names import capitalized, kind_of_player, title_of
from ludosim.report.numbers import MISSING, bare_digits, interval
from ludosim.report.report import ABOVE, BELOW, SIGNS, Cell, Column, Grid, Row
from ludosim.sources import MOST_LEARNED_UNASKED

# The usual columns that a goal's own would repeat.
_REPEATED: dict[Key, list[Key]] = {
    ("first_player_edge", None): [("win_by_order", "1")],
    ("win_by_order", None): [("win_by_order", "1"), ("win_by_order", LAST)],
    ("skill_edge", None): [("skill_elo", None)],
}


def scorecard(comparison: Comparison, ordered: Sequence[Measured]) -> Grid:
    """A goal shares the column of its metric, or else has one of its own in front."""
    variants, experiment = comparison.variants, comparison.baseline.experiment
    aimed: dict[Key, list[Goal]] = {}
    for goal in experiment.every_goal:
        aimed.setdefault((goal.metric, goal.of), []).append(goal)
    usual = {(each.metric, each.of): each for each in scorecard_gauges(variants)}
    repeated = {key for goal in aimed for key in _REPEATED.get(goal, ())} - aimed.keys()
    gauges = {key: gauge_of(goals[0], experiment) for key, goals in aimed.items() if key not in usual}
    gauges |= {key: each for key, each in usual.items() if key not in repeated}
    columns = [_column(comparison, ordered, each, key, aimed.get(key, [])) for key, each in gauges.items()]
    rows = [_row(comparison, measured, [cells[at] for _, cells in columns]) for at, measured in enumerate(ordered)]

    key = [f"{ABOVE} {BELOW} Clearly above or below the baseline."] if comparison.others else []
    if any(measured.goals for measured in variants):
        key.append(f"{', '.join(f'{sign} {status}' for status, sign in SIGNS.items())}.")
    if any(measured.variant.table.handicap for measured in variants):
        key.append("Player 1 has any handicap, and skill is judged in games with no handicap.")
    if experiment.spared:
        key.append("Skill was not measured where another goal is clearly missed.")
    elif experiment.sampled and not experiment.skilled and len(variants) > MOST_LEARNED_UNASKED:
        key.append("Skill is left out, since each variant takes seconds to learn. “--set skill.player=expert” adds it.")
    return Grid("Variant", [column for column, _ in columns], rows, key=" ".join(key))


def _column(
    comparison: Comparison, ordered: Sequence[Measured], each: Gauge, key: Key, goals: Sequence[Goal]
) -> tuple[Column, list[Cell]]:
    """The heading notes the first variant's goal or fair share, and a cell notes its own where that is another."""
    each, first = each.for_column(ordered), comparison.baseline

    def goal_of(measured: Measured) -> Goal | None:
        return next((goal for goal in measured.goals if (goal.metric, goal.of) == key), None)

    def note(measured: Measured) -> str:
        if goal := goal_of(measured):
            return f"goal {in_signs(goal, each)}"
        return f"fair {fair_share(measured)}" if each.declared.is_win_rate else ""

    heading, cells = note(first), []
    for measured in ordered:
        cell = _cell(comparison, measured, each, goal_of(measured))
        cells.append(cell if cell.order is None or note(measured) == heading else cell._replace(note=note(measured)))
    explained = each.declared.key
    if each.metric in ("skill_win_rate", "skill_edge"):
        explained = skill.definition(first.experiment)
    aims = [goal.aim for goal in goals if goal.aim]
    return Column(each.title, ", ".join(filter(None, [*aims, heading])), explained, bool(goals)), cells


def _row(comparison: Comparison, measured: Measured, cells: list[Cell]) -> Row:
    title, name, baseline = title_of(measured.variant), measured.variant.name, comparison.baseline_of(measured)
    meets, is_baseline = bool(measured.goals) and meets_all(measured), measured in comparison.baselines
    tags = (["baseline"] if is_baseline else []) + (["stalls"] if measured.stalls else [])
    if baseline is not measured and len(comparison.baselines) > 1:
        tags.append(f"against {title_of(baseline.variant)}")
    if meets and (missed := [name for name in misses_under(measured) if name != UNSKILLED]):
        tags.append(f"misses with {kind_of_player(missed[0], measured.experiment)} players")
    return Row(title, cells, name if name != title else "", ", ".join(tags), meets, is_baseline)


def _cell(comparison: Comparison, measured: Measured, each: Gauge, goal: Goal | None) -> Cell:
    estimate, before = each.read(measured), each.read(comparison.baseline_of(measured))
    cell = Cell(each.text(estimate), estimate.value, interval(estimate, each.unit))
    if each.differs(comparison, measured) and each.shown(estimate) != each.shown(before):
        cell = cell._replace(mark=ABOVE if (estimate.value or 0) > (before.value or 0) else BELOW)
    if goal is None:
        return cell
    judgement = judge(measured, goal)
    if measured.stalls_in(goal.metric):
        return Cell(MISSING, status=judgement.status)
    if len(rows := list(judgement.estimates.values())) > 1:  # sorted by how far apart they lie
        low, high = min(row.low or 0 for row in rows), max(row.high or 0 for row in rows)
        cell = cell._replace(order=high - low, interval=interval(Estimate(0, low, low, high), each.unit))
    return cell._replace(text=value_text(judgement, each), status=judgement.status)


def details(comparison: Comparison) -> Iterator[Grid]:
    """With every margin: a grid for each topic, and one for each metric that has several rows."""
    variants, grids = comparison.variants, dict[str, dict[Key, str]]()
    is_uneven = any(measured.variant.has_unlike_players for measured in variants)
    for name, metric in METRICS.items():
        for of in dict.fromkeys(of for measured in variants if metric.topic for of in measured.rows(name)):
            if of is None:
                grids.setdefault(metric.topic, {})[name, of] = gauge(name, of, variants[0].experiment).title
            elif is_uneven or name != "win_by_strategy":
                grids.setdefault(metric.topic, {})[name, of] = capitalized(metric.row.format(of))
    titles = {measured: title_of(measured.variant) for measured in variants}
    for topic, columns in grids.items():
        rows = [Row(title, [_in_full(comparison, each, key) for key in columns]) for each, title in titles.items()]
        yield Grid("Variant", [Column(title) for title in columns.values()], rows, topic)


def _in_full(comparison: Comparison, measured: Measured, key: Key) -> Cell:
    metric, change = METRICS[key[0]], comparison.change(measured, *key)
    cell = Cell.of(measured.rows(key[0]).get(key[1]), metric.unit, metric.signed)
    if change.p is None:
        return cell
    if comparison.differs(measured, *key):
        cell = cell._replace(mark=ABOVE if (change.value or 0) > 0 else BELOW)
    value, margin = bare_digits(change.as_estimate(), metric.unit, signed=True)
    return cell._replace(note=f"{value} ± {margin}" if change.low != change.high else value if change.value else "same")
