"""All the variants together: differences from the baseline, corrected claims, and the summary's rows."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Literal

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import special

from ludosim.analysis.estimates import ALPHA, Difference, Estimate, are_too_few, difference, holm, rounded
from ludosim.analysis.goals import Status, covered, judge_all, worst
from ludosim.analysis.measures import Key, Measured
from ludosim.analysis.methods import Played
from ludosim.analysis.metrics import METRICS
from ludosim.analysis.tally import Tally
from ludosim.experiment import Variant
from ludosim.players.roster import Roster
from ludosim.rules.doubts import without_effect
from ludosim.rules.ruleset import changes_from
from ludosim.rules.settings import MOST_ARMS

SUMMARY_COLUMNS = {
    "variant": pl.String,
    "metric": pl.String,
    "of": pl.String,
    "value": pl.Float64,
    "low": pl.Float64,
    "high": pl.Float64,
    "n": pl.Int64,
    "diff": pl.Float64,
    "diff_low": pl.Float64,
    "diff_high": pl.Float64,
    "p_adjusted": pl.Float64,
}

_Changes = dict[tuple[str, str | None], Difference]  # of one metric, by variant and `of`
_SUMS = "games", "finished", "rolls", "turns", "captures", "dead_rolls", "moves", "waits"

# The same games for certain; too few differing ones to judge a difference by; or enough.
Likeness = Literal["same", "close", "apart"]


class Comparison:
    def __init__(self, variants: Sequence[Measured]) -> None:
        self.variants = list(variants)
        self.baseline = self.variants[0]
        self._baselines = _baselines(self.variants)
        self.others = [measured for measured in self.variants if measured in self._baselines]
        # A report tells these as changes, and the rest in full: one that differs only in its size may be a baseline.
        used = set(self._baselines.values())
        self.changed = [m for m in self.others if m not in used or _size(m) == _size(self._baselines[m])]
        self.baselines = list(dict.fromkeys(map(self.baseline_of, self.changed)))
        self._has_goals = bool(self.baseline.experiment.every_goal)
        self._changes: dict[str, _Changes] = {}
        self._likenesses: dict[tuple[Measured, str, str, bool], Likeness] = {}
        self._too_alike: set[tuple[Measured, str]] = set()

    def baseline_of(self, measured: Measured) -> Measured:
        """Itself, if it is compared with none."""
        return self._baselines.get(measured, measured)

    def has_same_moves(self, measured: Measured, by_seat: bool = False) -> bool:
        """Whether it played the baseline's games. Unless `by_seat`, that may have been from other seats."""
        differing = differing_groups(measured.tally, self.baseline_of(measured).tally, by_seat)
        return measured["games"].n > 0 and not differing.any()

    def is_too_alike(self, measured: Measured, metric: str) -> bool:
        """Whether so few games differed from the baseline's that the difference has no interval."""
        self._changes_in(metric)
        return (measured, metric) in self._too_alike

    def change(self, measured: Measured, metric: str, of: str | None = None) -> Difference:
        """The difference from the baseline. Its p is adjusted over all the differences in that metric."""
        return self._changes_in(metric).get((measured.variant.name, of), Difference())

    def differs(self, measured: Measured, metric: str, of: str | None = None) -> bool:
        p = self.change(measured, metric, of).p
        return (
            p is not None
            and p < ALPHA
            and not any(each.stalls_in(metric, of) for each in (measured, self.baseline_of(measured)))
        )

    @cached_property
    def first_player_matters(self) -> set[str]:
        """The variants whose first mover does not win a fair share: a score test, adjusted over the variants."""
        tests = {}
        for measured in self._judged:
            rate, fair = measured.family("win_by_order")["1"], measured.variant.table.fair_share
            tests[measured.variant.name] = _p_of_fit([rate.value or 0, 1 - (rate.value or 0)], [fair, 1 - fair], rate.n)
        return _significant(tests)

    @cached_property
    def seats_matter(self) -> set[str]:
        """The variants whose seats do not win alike: a chi-squared test, adjusted over the variants."""
        tests = {}
        for measured in self._judged:
            table = measured.variant.table
            shares = [seat.value or 0 for seat in measured.family("win_by_seat").values()][: table.sides]
            tests[measured.variant.name] = _p_of_fit(shares, [table.fair_share] * table.sides, measured["rolls"].n)
        return _significant(tests)

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """What `--json` prints."""
        return [row for measured in self.variants for row in self.rows_of(measured)]

    def rows_of(self, measured: Measured) -> list[dict[str, Any]]:
        name, statuses, rows = measured.variant.name, _goal_statuses(measured), []
        for metric in METRICS:
            changes = self._changes_in(metric)
            for of, estimate in measured.rows(metric).items():
                change = changes.get((name, of), ())
                numbers = map(rounded, [estimate.value, estimate.low, estimate.high, estimate.n, *change])
                rows.append(dict(zip(SUMMARY_COLUMNS, [name, metric, of, *numbers], strict=False)))
                if (metric, of) in statuses:
                    rows[-1]["goal"] = statuses[metric, of]
        return rows

    def frame(self, rows: list[dict[str, Any]] | None = None) -> pl.DataFrame:
        """Of these rows, or else of all."""
        goals = {"goal": pl.String} if self._has_goals else {}
        return pl.DataFrame(self.rows if rows is None else rows, SUMMARY_COLUMNS | goals)

    @property
    def _judged(self) -> list[Measured]:
        """Those with enough finished games for the tests' approximation: five wins expected of each side."""
        return [m for m in self.variants if not m.stalls and m["rolls"].n >= 5 * m.variant.table.sides]

    def _changes_in(self, metric: str) -> _Changes:
        if metric not in self._changes:
            found = {
                (measured.variant.name, of): self._difference(measured, metric, of)
                for measured in self.others
                if METRICS[metric].comparable(measured.variant.table, self.baseline_of(measured).variant.table)
                for of in measured.rows(metric)
                if of in self.baseline_of(measured).rows(metric)
            }
            tests = {row: change.p for row, change in found.items() if change.p is not None}
            adjusted = zip(tests, holm(list(tests.values())), strict=True)
            self._changes[metric] = found | {row: found[row]._replace(p=p) for row, p in adjusted}
        return self._changes[metric]

    def _difference(self, measured: Measured, metric: str, of: str | None) -> Difference:
        change = difference(measured.rows(metric)[of], self.baseline_of(measured).rows(metric)[of])
        likeness = self._likeness(measured, metric, of)
        if change.p is None or likeness == "apart":
            return change
        if likeness == "same" and change.value == 0:
            return Difference(0.0, 0.0, 0.0, 1.0)
        self._too_alike.add((measured, metric))
        return Difference(change.value)

    def _likeness(self, measured: Measured, metric: str, of: str | None) -> Likeness:
        baseline = self.baseline_of(measured)
        ours, theirs = measured.source_of(metric, of), baseline.source_of(metric, of)
        key = measured, ours, theirs, (by_seat := METRICS[metric].by_seat)
        if key not in self._likenesses:
            self._likenesses[key] = likeness_of(
                measured.played[ours], baseline.played[theirs], by_seat, measured.experiment.roster
            )
        return self._likenesses[key]


def _size(measured: Measured) -> int:
    return measured.variant.table.players


def _baselines(variants: Sequence[Measured]) -> dict[Measured, Measured]:
    """The one that it names, or the first with as many players, or else the first that differs only in that."""
    by_name, first_of_size, found = {m.variant.name: m for m in variants}, dict[int, Measured](), {}
    for at, measured in enumerate(variants):
        baseline = by_name.get(measured.variant.baseline, first_of_size.setdefault(_size(measured), measured))
        if baseline is measured and not measured.variant.baseline:
            resized = (other for other in variants[:at] if _differ_only_in_size(other.variant, measured.variant))
            baseline = next(resized, measured)
        if baseline is not measured:
            found[measured] = baseline
    return found


def _differ_only_in_size(one: Variant, other: Variant) -> bool:
    """A board with an arm for each player grows with them."""
    full = all(each.table.players == each.rules.arms for each in (one, other))
    same_rules = changes_from(one.rules, other.rules).keys() <= ({"arms"} if full else set())
    return same_rules and (set(one.players), one.table.handicap) == (set(other.players), other.table.handicap)


def estimate_json(estimate: Estimate, value_key: str = "value") -> dict[str, float | None]:
    numbers = {value_key: estimate.value, "low": estimate.low, "high": estimate.high, "n": estimate.n}
    return {key: rounded(number) for key, number in numbers.items()}


def _goal_statuses(measured: Measured) -> dict[Key, str]:
    """A row that two goals cover gets the worse word."""
    statuses: dict[Key, Status] = {}
    for judgement in judge_all(measured):
        for of, status in judgement.statuses.items():
            key = judgement.goal.metric, of
            statuses[key] = worst([status, statuses.get(key, status)])
    objective = measured.experiment.objective
    aimed: dict[Key, str] = (
        {(objective.metric, of): "objective" for of in covered(measured, objective)} if objective else {}
    )
    return aimed | statuses


def _p_of_fit(shares: list[float], expected: list[float], n: int) -> float:
    statistic = n * sum((share - fair) ** 2 / fair for share, fair in zip(shares, expected, strict=True))
    return float(special.chdtrc(len(shares) - 1, statistic))


def _significant(tests: dict[str, float]) -> set[str]:
    return {name for name, p in zip(tests, holm(list(tests.values())), strict=True) if p < ALPHA}


def likeness_of(one: Played, other: Played, by_seat: bool, roster: Roster) -> Likeness:
    differing = differing_groups(one.tally, other.tally, by_seat)
    if not are_too_few(int(differing.sum()), one.tally.by_group("games")[0]):
        return "apart"
    return "same" if not differing.any() and _cannot_differ(one, other, by_seat, roster) else "close"


def differing_groups(one: Tally, other: Tally, by_seat: bool = False) -> NDArray[np.bool_]:
    """Games that differed anywhere would not agree in all these sums. `by_seat` also asks for the same winners."""
    differing = [one.by_group(name) != other.by_group(name) for name in _SUMS]
    if by_seat:
        differing.append(one.by_group("wins_by_seat", MOST_ARMS) != other.by_group("wins_by_seat", MOST_ARMS))
    return np.asarray(np.concatenate(differing).any(axis=0))


def _cannot_differ(one: Played, other: Played, by_seat: bool, roster: Roster) -> bool:
    """Whether no game at all would differ, given that none of those played did."""
    ours, theirs = one.variant.spelled_out(), other.variant.spelled_out()
    changed = {key for key in ours.keys() | theirs.keys() if ours.get(key) != theirs.get(key)}
    seated = [
        (each.rotates, [roster.nature(name, each.table) for name in each.players])
        for each in (one.variant, other.variant)
    ]
    idle = {"preset", "players", "seating"}
    without = {clash.keys[0] for played in (one, other) for clash in without_effect(played.variant.rules)}
    idle |= {key for key in without if not isinstance(ours[key], list)}  # a list's other members may have an effect
    if one.table.pieces_needed == other.table.pieces_needed:
        idle.add("pieces_to_win")
    if not roster.anyone_passes(one.variant.players, one.variant.table):
        idle.add("must_move")
    if not by_seat and _is_symmetric(one.variant):
        idle.add("first_player")
    return seated[0] == seated[1] and changed <= idle


def _is_symmetric(variant: Variant) -> bool:
    """Whether the game looks the same from every seat."""
    table = variant.table
    gaps = {(seat - table.seats[player - 1]) % table.rules.arms for player, seat in enumerate(table.seats)}
    return len(gaps) == 1 and not variant.is_uneven
