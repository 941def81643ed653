"""Who wins, in plain sentences: whether a game is fair, and whether a change makes it fairer."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.estimates import ALPHA, Estimate, difference
from ludosim.analysis.measures import Measured
from ludosim.analysis.metrics import LAST
from ludosim.report.changes import with_both_ends
from ludosim.report.gauges import fair_share, gauge, has_one_size, is_lopsided
from ludosim.report.names import quoted, sentence, some_titles
from ludosim.report.numbers import bound, plain
from ludosim.spelling import join_words

_SLIGHT = 0.02  # of a fair share


class Shift(NamedTuple):
    """A clear change in how far the order of play, the seats or a handicap are from fair."""

    growth: float  # of the distance from fair
    clause: str
    by: str = ""

    @property
    def word(self) -> str:
        size = "slightly " if abs(self.growth) < _SLIGHT else ""
        return size + ("less fair" if self.growth > 0 else "fairer") + self.by


def fairness(comparison: Comparison, measured: Measured, named: bool) -> str:
    """Whether the order of play or the seats favor anyone."""
    name, fair, first = measured.variant.name, fair_share(measured), gauge("win_by_order", "1", measured)
    clauses = []
    if name in comparison.first_player_matters or (name in comparison.seats_matter and _seats_are_order(measured)):
        last = first.text(gauge("win_by_order", LAST).read(measured))
        clauses.append(f"{first.told(measured)} and the last {last}, where {fair} is fair")
    if has_unfair_seats(comparison, measured):
        clauses.append(seats(measured))
    elif clauses and measured.variant.rules.first_player != "first_seat":
        clauses.append("no advantage was found for any seat")
    if not clauses:
        rates = [first.read(measured), *measured.family("win_by_seat").values()]
        widest = bound(*(rate.scaled(1, -measured.variant.table.fair_share) for rate in rates))
        clauses = [f"no advantage was found for moving first or for any seat: each wins {fair}, within {widest} points"]
    return sentence((f"in {quoted(measured.variant)}, " if named else "") + ", and ".join(clauses))


def has_unfair_seats(comparison: Comparison, measured: Measured) -> bool:
    return measured.variant.name in comparison.seats_matter and not _seats_are_order(measured)


def seats(measured: Measured) -> str:
    ranked = sorted(measured.family("win_by_seat").items(), key=lambda seat: seat[1].value or 0)
    best, worst = (gauge("win_by_seat", ranked[end][0]).told(measured) for end in (-1, 0))
    unfair = "differ, with their fixed players" if _has_fixed_players(measured) else "are unfair"
    return f"the seats {unfair}: {best}, and {worst}"


def _has_fixed_players(measured: Measured) -> bool:
    return measured.variant.is_uneven and measured.variant.seating == "fixed"


def _seats_are_order(measured: Measured) -> bool:
    """Whether seat 1 always starts, and no seat clearly wins more, or less, than both the first and the last."""
    if measured.variant.rules.first_player != "first_seat" or _has_fixed_players(measured):
        return False
    rates = measured.family("win_by_seat")
    ends = rates["1"], rates[str(measured.variant.table.sides)]
    low, high = min(end.low or 0 for end in ends), max(end.high or 0 for end in ends)
    return all((seat.high or 0) >= low and (seat.low or 0) <= high for seat in rates.values())


def who_wins(measured: Measured) -> str:
    """A clause on a table whose players are unlike, or at which one has a handicap."""
    variant, rates = measured.variant, measured.family("win_by_player")
    if variant.table.handicap:
        told = f"player 1 (“{variant.players[0]}”), with the handicap, wins {plain(rates['1'], 'share', places=1)}"
    elif variant.rules.teams:
        teams = zip(variant.lineups, rates.values(), strict=False)
        if not is_lopsided(measured):
            return "partners sit opposite, so the teams are alike, and their wins cannot tell the strategies apart"
        told = join_words(f"“{one}” with “{other}” wins {plain(rate, 'share')}" for (one, other), rate in teams)
    else:
        ranked = sorted(measured.family("win_by_strategy").items(), key=lambda item: -(item[1].value or 0))
        told = "a player wins " + join_words(f"{plain(rate, 'share')} as “{name}”" for name, rate in ranked)
    return f"{told}, where {fair_share(measured)} is fair"


def on_fairness(comparison: Comparison, variants: Sequence[Measured]) -> str:
    """Whether these changed variants are fairer than their baselines. `on_length` has named a lone one."""
    if not (games := [each for each in variants if _is_other_game(each, comparison.baseline_of(each))]):
        return fairness(comparison, variants[0], named=True)
    shifts = {measured: found for measured in games if (found := _largest_shifts(comparison, measured))}
    if len(shifts) == 1:
        ((measured, found),) = shifts.items()
        words, clauses = " but ".join(each.word for each in found), "; ".join(each.clause for each in found)
        subject = quoted(measured.variant) if variants[1:] else "It"
        return f"{subject} is {words}: {clauses}, where {fair_share(measured)} is fair."
    if len(games) == 1:
        told = f"{gauge('win_by_order', '1').told(games[0])}, where {fair_share(games[0])} is fair"
        return f"{quoted(games[0].variant) if variants[1:] else 'It'} is not clearly more or less fair: {told}."
    by_word: dict[str, list[Measured]] = {}
    for measured in sorted(shifts, key=lambda measured: -abs(shifts[measured][0].growth)):
        by_word.setdefault(" but ".join(each.word for each in shifts[measured]), []).append(measured)
    groups = [
        f"{some_titles((each.variant for each in group), 2)} {'are' if group[1:] else 'is'} {word}"
        for word, group in by_word.items()
    ]
    return f"{'; '.join(groups[:3])}." if groups else "No variant is clearly fairer or less fair."


def _is_other_game(measured: Measured, baseline: Measured) -> bool:
    """Other players alone make no game fairer."""
    return measured.variant.table != baseline.variant.table or measured.variant.players == baseline.variant.players


def _largest_shifts(comparison: Comparison, measured: Measured) -> list[Shift]:
    """The largest, and then the largest that goes the other way. Seats that repeat the order of play yield to it."""
    shifts = sorted(_shifts(comparison, measured), key=lambda shift: -round(abs(shift.growth), 9))
    return shifts[:1] + [shift for shift in shifts if shift.growth * shifts[0].growth < 0][:1]


def _shifts(comparison: Comparison, measured: Measured) -> Iterator[Shift]:
    baseline, fair = comparison.baseline_of(measured), measured.variant.table.fair_share
    if not has_one_size([baseline, measured]):
        if comparison.differs(measured, "first_player_edge"):
            now, before = (abs(each["first_player_edge"].value or 0) for each in (measured, baseline))
            yield Shift(now - before, gauge("win_by_order", "1").told(measured))
        return
    if measured.variant.table.handicap != baseline.variant.table.handicap:
        each, even = gauge("win_by_player", "1"), Estimate(0, fair, fair, fair)
        new, old = (each.read(one) if one.variant.is_uneven else even for one in (measured, baseline))
        p = difference(new, old).p
        if each.differs(comparison, measured) if new.n and old.n else p is not None and p < ALPHA:
            growth = (abs((new.value or 0) - fair) - abs((old.value or 0) - fair)) / fair
            yield Shift(growth, with_both_ends(each, measured, baseline) or each.say(new))
    for metric, by in ("win_by_order", ""), ("win_by_seat", " by seat"):
        new_gaps, old_gaps = (
            {of: abs((rate.value or 0) / fair - 1) for of, rate in one.family(metric).items()}
            for one in (measured, baseline)
        )
        growth = max(new_gaps.values()) - max(old_gaps.values())
        moved = [of for of in new_gaps if of in old_gaps and (new_gaps[of] - old_gaps[of]) * growth > 0]
        if clear := [of for of in moved if comparison.differs(measured, metric, of)]:
            of = max(clear, key=lambda of: max(new_gaps[of], old_gaps[of]))
            is_last = metric == "win_by_order" and of == str(measured.variant.table.sides)
            if clause := with_both_ends(gauge(metric, LAST if is_last else of), measured, baseline):
                yield Shift(growth, clause, by)
