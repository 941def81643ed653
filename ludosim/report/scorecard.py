"""A run's grids, with a row for each variant: the scorecard that a decision needs, and every other number behind it."""

from collections.abc import Iterator, Sequence

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.estimates import Estimate
from ludosim.analysis.goals import judge, meets_all, misses_under
from ludosim.analysis.measures import Key, Measured
from ludosim.analysis.metrics import LAST, METRICS
from ludosim.experiment import UNSKILLED, Experiment, Goal
from ludosim.report.gauges import Gauge, fair_share, gauge, has_one_size, scorecard_gauges
from ludosim.report.goals import bounds_text, gauge_of, value_text
from ludosim.report.names import capitalized, kind_of_player, title_of
from ludosim.report.numbers import MISSING, bare_digits, interval
from ludosim.report.report import ABOVE, BELOW, SIGNS, Cell, Column, Grid, Row
from ludosim.sources import MOST_LEARNED_UNASKED
from ludosim.spelling import join_words

_REPEATED: dict[Key, list[Key]] = {
    ("first_player_edge", None): [("win_by_order", "1")],
    ("win_by_order", None): [("win_by_order", "1"), ("win_by_order", LAST)],
    ("skill_edge", None): [("skill_elo", None)],
}


def scorecard(comparison: Comparison, ordered: Sequence[Measured]) -> Grid:
    """A goal shares the column of its metric, or else has one of its own in front, in place of any that it repeats."""
    variants, experiment = comparison.variants, comparison.baseline.experiment
    aimed: dict[Key, list[Goal]] = {}
    for goal in experiment.every_goal:
        aimed.setdefault((goal.metric, goal.of), []).append(goal)
    usual = {(each.metric, each.of): each for each in scorecard_gauges(variants)}
    repeated = {key for goal in aimed for key in _REPEATED.get(goal, ())} - aimed.keys()
    shown = {key: gauge_of(goals[0], experiment) for key, goals in aimed.items() if key not in usual}
    shown |= {key: each for key, each in usual.items() if key not in repeated}
    shown = {key: each.for_column(variants) for key, each in shown.items()}
    unusual = {measured for measured in variants if not has_one_size([variants[0], measured])}
    is_one_size, rivals = 5 * len(unusual) < len(variants), {measured.rival for measured in variants} - {""}

    def column(key: Key, each: Gauge) -> Column:
        """What is not the same for every variant stands in its cells."""
        goals = aimed.get(key, [])
        if goals and len([goal for goal in goals if not goal.aim]) < 2:
            return Column(each.title, f"goal: {', '.join(goal.aim or bounds_text(goal, each) for goal in goals)}")
        return Column(
            each.title, f"fair: {fair_share(variants[0])}" if each.declared.is_win_rate and is_one_size else ""
        )

    def cell(measured: Measured, key: Key, each: Gauge) -> Cell:
        goal = next((goal for goal in measured.goals if (goal.metric, goal.of) == key), None)
        found, notes = _cell(comparison, measured, each, goal), []
        if goal and not columns[key].note.startswith("goal"):
            notes.append(f"goal: {bounds_text(goal, each)}")
        if found.order is not None and each.declared.is_win_rate and (not is_one_size or measured in unusual):
            notes.append(f"fair: {fair_share(measured)}")
        if found.order is not None and each.metric == "skill_win_rate" and len(rivals) > 1:
            notes.append(f"v. {measured.rival}")
        return found._replace(note="\n".join(notes))

    def row(measured: Measured) -> Row:
        title, name, baseline = title_of(measured.variant), measured.variant.name, comparison.baseline_of(measured)
        meets = bool(measured.goals) and meets_all(measured)
        tags = (["baseline"] if measured in comparison.baselines else []) + (["stalls"] if measured.stalls else [])
        if baseline is not measured and len(comparison.baselines) > 1:
            tags.append(f"against {title_of(baseline.variant)}")
        if meets and (missed := [name for name in misses_under(measured) if name != UNSKILLED]):
            tags.append(f"misses with {kind_of_player(missed[0], experiment)} players")
        cells = [cell(measured, *entry) for entry in shown.items()]
        return Row(title, cells, name if name != title else "", ", ".join(tags), meets)

    columns = {key: column(key, each) for key, each in shown.items()}
    key = [
        f"{ABOVE} {BELOW} Clearly above or below the baseline." if comparison.others else "",
        f"{', '.join(f'{sign} {status}' for status, sign in SIGNS.items())}." if any(m.goals for m in variants) else "",
        *(
            _of_skill(experiment, rivals) if each.metric == "skill_win_rate" else each.declared.key
            for each in shown.values()
        ),
    ]
    if any(measured.variant.table.handicap for measured in variants):
        has_skill = any(each.metric.startswith("skill_") for each in shown.values())
        aside = ", and skill is judged in games with no handicap" if has_skill else ""
        key.append(f"Player 1 has any handicap{aside}.")
    if experiment.spared:
        key.append("Skill was not measured where another goal is clearly missed.")
    elif experiment.sampled and not experiment.skilled and len(variants) > MOST_LEARNED_UNASKED:
        key.append("Skill is left out, since each variant takes seconds to learn. “--set skill.player=expert” adds it.")
    return Grid(
        "Variant", list(columns.values()), list(map(row, ordered)), key=" ".join(filter(None, dict.fromkeys(key)))
    )


def _of_skill(experiment: Experiment, rivals: set[str]) -> str:
    if len(rivals) == 1 and len(experiment.skill_against) > 1:
        return f"Skill is one “{experiment.skilled}” against a table of “{min(rivals)}”, the toughest that was tried."
    tables = join_words((f"“{name}”" for name in experiment.skill_against), "or")
    toughest = ", whichever holds it lowest" if len(experiment.skill_against) > 1 else ""
    return f"Skill is one “{experiment.skilled}” against a table of {tables}{toughest}."


def _cell(comparison: Comparison, measured: Measured, each: Gauge, goal: Goal | None) -> Cell:
    estimate, before = each.read(measured), each.read(comparison.baseline_of(measured))
    cell = Cell(each.text(estimate), estimate.value, interval(estimate, each.unit))
    if each.differs(comparison, measured) and cell.text != each.text(before):
        cell = cell._replace(mark=ABOVE if (estimate.value or 0) > (before.value or 0) else BELOW)
    if goal is None:
        return cell
    judgement = judge(measured, goal)
    if measured.stalls_in(goal.metric):
        return Cell(MISSING, status=judgement.status)
    if len(rows := list(judgement.estimates.values())) > 1:  # sorted by how far apart they lie
        lows, highs = [row.low or 0 for row in rows], [row.high or 0 for row in rows]
        whole = Estimate(0, min(lows), min(lows), max(highs))
        cell = cell._replace(order=max(highs) - min(lows), interval=interval(whole, each.unit))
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
