"""A run's grids, with a row for each variant: the scorecard that a decision needs, and every other number behind it."""

from collections.abc import Iterator, Sequence

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.estimates import Estimate
from ludosim.analysis.goals import judge, meets_all
from ludosim.analysis.measures import Key, Measured
from ludosim.analysis.metrics import METRICS
from ludosim.experiment import Goal
from ludosim.report.changes import rolls_and_moves_disagree
from ludosim.report.gauges import Gauge, fair_share, gauge, has_one_size, scorecard_gauges
from ludosim.report.goals import bounds_text, gauge_of, value_text
from ludosim.report.names import capitalized, title_of
from ludosim.report.numbers import MISSING, bare_digits, interval
from ludosim.report.tables import ABOVE, BELOW, SIGNS, Cell, Column, Grid, Row


def scorecard(comparison: Comparison, ordered: Sequence[Measured]) -> Grid:
    """A goal shares the column of its metric, or else has one of its own in front."""
    variants, experiment = comparison.variants, comparison.baseline.experiment
    usual: dict[Gauge, Goal | None] = dict.fromkeys(scorecard_gauges(variants))
    wanted = {gauge_of(goal, experiment): goal for goal in experiment.goals}
    shown = {each: goal for each, goal in wanted.items() if each not in usual} | usual | wanted

    def column(each: Gauge, goal: Goal | None) -> Column:
        if goal:
            return Column(each.title, f"goal: {bounds_text(goal, each)}")
        return Column(each.title, f"fair: {fair_share(variants[0])}" if each.declared.is_win_rate else "")

    def row(measured: Measured) -> Row:
        scores = [_score(comparison, measured, each, goal) for each, goal in shown.items()]
        title, name = title_of(measured.variant), measured.variant.name
        tags = ["baseline"] * (measured is comparison.baseline and len(variants) > 1) + ["stalls"] * measured.stalls
        return Row(title, scores, name if name != title else "", ", ".join(tags), bool(wanted) and meets_all(measured))

    rows = list(map(row, ordered))
    key = [
        *([f"{ABOVE} {BELOW} Clearly above or below the baseline."] if len(variants) > 1 else []),
        *([", ".join(f"{sign} {status}" for status, sign in SIGNS.items()) + "."] if wanted else []),
        *(each.declared.key for each in shown if each.declared.key and each in usual),
    ]
    if any(measured.variant.table.handicap for measured in variants):
        has_skill = any(each.metric.startswith("skill_") for each in shown)
        key.append(f"Player 1 has any handicap{', and good play is judged in games with no handicap' * has_skill}.")
    if not experiment.seconds_per_move and any(rolls_and_moves_disagree(comparison, m) for m in comparison.others):
        key.append("Moves take no time here, which favors rules with more moves to a roll: set seconds_per_move.")
    return Grid("Variant", [column(*entry) for entry in shown.items()], rows, key=" ".join(key))


def _score(comparison: Comparison, measured: Measured, each: Gauge, goal: Goal | None) -> Cell:
    estimate, before = each.read(measured), each.read(comparison.baseline)
    score = Cell(each.text(estimate), estimate.value, interval(estimate, each.unit))
    if each.differs(comparison, measured) and score.text != each.text(before):
        score = score._replace(mark=ABOVE if (estimate.value or 0) > (before.value or 0) else BELOW)
    if each.declared.is_win_rate and estimate.value is not None and not has_one_size([measured, comparison.baseline]):
        score = score._replace(note=f"fair: {fair_share(measured)}")
    if goal is None:
        return score if each.compares(measured, comparison.baseline) else Cell(MISSING)
    judgement = judge(measured, goal)
    if measured.stalls_in(goal.metric):
        return Cell(MISSING, status=judgement.status)
    if len(rows := list(judgement.estimates.values())) > 1:  # sorted by how far apart they lie
        lows, highs = [row.low or 0 for row in rows], [row.high or 0 for row in rows]
        whole = Estimate(0, min(lows), min(lows), max(highs))
        score = score._replace(order=max(highs) - min(lows), interval=interval(whole, each.unit))
    return score._replace(text=value_text(judgement, each), status=judgement.status)


def details(comparison: Comparison) -> Iterator[Grid]:
    """With every margin: a grid for each topic, and one for each metric that has several rows."""
    variants, grids = comparison.variants, dict[str, dict[Key, str]]()
    is_uneven = any(measured.variant.has_unlike_players for measured in variants)
    for name, metric in METRICS.items():
        for of in dict.fromkeys(of for measured in variants if metric.topic for of in measured.rows(name)):
            if of is None:
                grids.setdefault(metric.topic, {})[name, of] = gauge(name, of, [m.variant for m in variants]).title
            elif is_uneven or name != "win_by_strategy":
                grids.setdefault(metric.topic, {})[name, of] = capitalized(metric.row.format(of))
    for title, columns in grids.items():
        rows = [Row(title_of(m.variant), [_in_full(comparison, m, key) for key in columns]) for m in variants]
        yield Grid("Variant", list(map(Column, columns.values())), rows, title)


def _in_full(comparison: Comparison, measured: Measured, key: Key) -> Cell:
    metric, change = METRICS[key[0]], comparison.change(measured, *key)
    cell = Cell.of(measured.rows(key[0]).get(key[1]), metric.unit, metric.signed)
    if change.p is None:
        return cell
    value, margin = bare_digits(change.as_estimate(), metric.unit, signed=True)
    note = "same" if change.low == change.high == 0 else f"{value} ± {margin}".removesuffix(" ± 0")
    mark = (ABOVE if (change.value or 0) > 0 else BELOW) * comparison.differs(measured, *key)
    return cell._replace(mark=mark, note=note)
