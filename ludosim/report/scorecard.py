"""The scorecard: a row for each variant, in the few columns that a decision needs."""

from collections.abc import Sequence
from typing import NamedTuple

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.estimates import Estimate
from ludosim.analysis.goals import judge, meets_all
from ludosim.analysis.measures import Measured
from ludosim.experiment.model import SKILLED, UNSKILLED, Goal
from ludosim.report.changes import rolls_and_moves_disagree
from ludosim.report.gauges import Gauge, fair_share, has_one_size, scorecard_gauges
from ludosim.report.goals import SIGNS, bounds_text, gauge_of, value_text
from ludosim.report.names import title_of
from ludosim.report.numbers import MISSING, interval

ABOVE, BELOW = "▲", "▼"
_MEANINGS = {
    "minutes_p90": "9 in 10 games end within the longer time.",
    "minutes_after_winner": "The last player sits on for the minutes after the first winner.",
    "win_by_player": "Player 1 is the first listed, in whichever seat.",
    "skill_win_rate": f"Good play is “{SKILLED}” against “{UNSKILLED}” opponents.",
    "comeback_share": "A comeback is a win by someone who did not lead at halfway.",
    "comeback_ratio": "Comebacks are 100% of chance if the halfway lead means nothing.",
}


class Column(NamedTuple):
    title: str
    note: str = ""  # its goal, or the baseline's fair share


class Score(NamedTuple):
    text: str
    order: float | None = None  # sorts the column
    interval: str = ""
    mark: str = ""  # ABOVE or BELOW the baseline
    status: str = ""  # of the column's goal
    note: str = ""

    @property
    def sign(self) -> str:
        return SIGNS.get(self.status, "")

    @property
    def in_short(self) -> str:
        return " ".join(filter(None, [self.mark, self.text, self.sign]))


class Row(NamedTuple):
    title: str
    scores: list[Score]
    name: str = ""  # as the config and the summary have it, if that is not the title
    tag: str = ""
    meets: bool = False  # every goal


class Scorecard(NamedTuple):
    subject: str  # heads the names
    columns: list[Column]
    rows: list[Row]
    key: str = ""  # explains the signs and the columns
    has_goals: bool = False


def scorecard(comparison: Comparison, ordered: Sequence[Measured]) -> Scorecard:
    """A goal shares the column of its metric, or else has one of its own in front."""
    variants, experiment = comparison.variants, comparison.baseline.experiment
    usual: dict[Gauge, Goal | None] = dict.fromkeys(scorecard_gauges(variants))
    wanted = {gauge_of(goal, experiment): goal for goal in experiment.goals}
    shown = {each: goal for each, goal in wanted.items() if each not in usual} | usual | wanted

    def column(each: Gauge, goal: Goal | None) -> Column:
        if goal:
            return Column(each.title, f"goal: {bounds_text(goal, each)}")
        return Column(each.title, f"fair: {fair_share(variants[0])}" if each.is_win_rate else "")

    def row(measured: Measured) -> Row:
        scores = [_score(comparison, measured, each, goal) for each, goal in shown.items()]
        title, name = title_of(measured.variant), measured.variant.name
        tags = ["baseline"] * (measured is comparison.baseline and len(variants) > 1) + ["stalls"] * measured.stalls
        return Row(title, scores, name if name != title else "", ", ".join(tags), bool(wanted) and meets_all(measured))

    rows = list(map(row, ordered))
    key = [
        *([f"{ABOVE} {BELOW} Clearly above or below the baseline."] if len(variants) > 1 else []),
        *([", ".join(f"{sign} {status}" for status, sign in SIGNS.items()) + "."] if wanted else []),
        *(_MEANINGS[each.metric] for each in shown if each.metric in _MEANINGS and each in usual),
    ]
    if any(measured.variant.table.handicap for measured in variants):
        has_skill = any(each.metric.startswith("skill_") for each in shown)
        key.append(f"Player 1 has any handicap{', and good play is judged in games with no handicap' * has_skill}.")
    if not experiment.seconds_per_move and any(rolls_and_moves_disagree(comparison, m) for m in comparison.others):
        key.append("Moves take no time here, which favors rules with more moves to a roll: set seconds_per_move.")
    return Scorecard("Variant", [column(*entry) for entry in shown.items()], rows, " ".join(key), bool(wanted))


def _score(comparison: Comparison, measured: Measured, each: Gauge, goal: Goal | None) -> Score:
    estimate, before = each.read(measured), each.read(comparison.baseline)
    score = Score(each.text(estimate), estimate.value, interval(estimate, each.unit))
    if each.differs(comparison, measured) and score.text != each.text(before):
        score = score._replace(mark=ABOVE if (estimate.value or 0) > (before.value or 0) else BELOW)
    if each.is_win_rate and estimate.value is not None and not has_one_size([measured, comparison.baseline]):
        score = score._replace(note=f"fair: {fair_share(measured)}")
    if goal is None:
        return score if each.compares(measured, comparison.baseline) else Score(MISSING)
    judgement = judge(measured, goal)
    if measured.stalls_in(goal.metric):
        return Score(MISSING, status=judgement.status)
    if len(rows := list(judgement.estimates.values())) > 1:  # sorted by how far apart they lie
        lows, highs = [row.low or 0 for row in rows], [row.high or 0 for row in rows]
        whole = Estimate(0, min(lows), min(lows), max(highs))
        score = score._replace(order=max(highs) - min(lows), interval=interval(whole, each.unit))
    return score._replace(text=value_text(judgement, each), status=judgement.status)
