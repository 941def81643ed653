"""Who wins, in plain sentences: whether a game is fair, and whether a change makes it fairer."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.estimates import ALPHA, Estimate, difference
from ludosim.analysis.measures import Measured
from ludosim.analysis.metrics import LAST
from ludosim.report.changes import is_judged, with_both_ends
from ludosim.report.gauges import fair_share, gauge, has_one_size, is_lopsided
from ludosim.report.names import quoted, sentence, some
from ludosim.report.numbers import bound, plain, told_apart
from ludosim.report.report import Finding
from ludosim.spelling import join_words

_SLIGHT = 0.02  # of a fair share


class Shift(NamedTuple):
    """A clear change in how far the order of play, the seats or a handicap are from fair."""

    word: str  # such as "slightly fairer"
    clause: str
    growth: float  # of the distance from fair
    by: str = ""  # said where there is no room for the clause, since the scorecard seldom shows the seats


def fairness(comparison: Comparison, measured: Measured) -> Iterator[Finding]:
    if not is_judged(measured):
        return
    variant, fair = measured.variant, fair_share(measured)
    first_matters = variant.name in comparison.first_player_matters
    seats_matter = variant.name in comparison.seats_matter
    # Where seat 1 always starts, the two tests look at one fact, and neither may deny what the other has found.
    is_one_fact = variant.rules.first_player == "first_seat"
    if first_matters:
        yield _first_and_last(measured)
    elif not seats_matter:
        rates = [gauge("win_by_order", "1").read(measured), *measured.family("win_by_seat").values()]
        widest = bound(*(rate.scaled(1, -variant.table.fair_share) for rate in rates))
        text = f"No advantage was found for moving first or for any seat: each wins {fair}, to within {widest} points."
        yield Finding(text, measured, ("win_by_order", "win_by_seat"))
    if seats_matter:
        yield from unfair_seats(comparison, measured)
    if seats_matter != first_matters and not is_one_fact:
        yield Finding(f"No advantage was found for {'any seat' if first_matters else 'moving first'}.", measured)


def _first_and_last(measured: Measured) -> Finding:
    first, last = (gauge("win_by_order", of, measured) for of in ("1", LAST))
    ours, theirs = told_apart(first.read(measured), last.read(measured), "share", False, 1)
    text = sentence(f"{first.say(ours)} and the last {theirs}, where {fair_share(measured)} is fair")
    return Finding(text, measured, ("win_by_order",))


def _ends_are_extremes(measured: Measured) -> bool:
    """Whether no seat clearly wins more, or less, than both the first and the last."""
    seats = measured.family("win_by_seat")
    ends = seats["1"], seats[str(measured.variant.table.sides)]
    low, high = min(end.low or 0 for end in ends), max(end.high or 0 for end in ends)
    return all((seat.high or 0) >= low and (seat.low or 0) <= high for seat in seats.values())


def unfair_seats(comparison: Comparison, measured: Measured) -> Iterator[Finding]:
    variant = measured.variant
    seats = sorted(measured.family("win_by_seat").items(), key=lambda item: item[1].value or 0)
    (worst, low), (best, high) = seats[0], seats[-1]
    is_mixed_up = variant.is_uneven and variant.seating == "fixed"  # a seat's strength with its player's
    if variant.rules.first_player == "first_seat" and not is_mixed_up and _ends_are_extremes(measured):
        # The seats are the order of play, and a middle one that leads or trails does so by chance.
        if variant.name not in comparison.first_player_matters:
            yield _first_and_last(measured)
        return
    unfair = "differ" if is_mixed_up else "are unfair"
    most, least = told_apart(high, low, "share", False, 1)
    text = f"The seats {unfair}: seat {best} wins {most}, and seat {worst} wins {least}."
    yield Finding(text, measured, ("win_by_seat",))


def who_wins(measured: Measured) -> Iterator[Finding]:
    """Where the players are unlike, or one has a handicap."""
    variant, fair = measured.variant, fair_share(measured)
    if measured.stalls or not measured["rolls"].n:
        return
    rates = measured.family("win_by_player")
    if variant.rules.teams and variant.has_unlike_players:
        teams = [f"“{one}” with “{other}”" for one, other in variant.lineups]
        if is_lopsided(measured):
            told = [f"{team} wins {plain(rate, 'share')}" for team, rate in zip(teams, rates.values(), strict=False)]
            text = f"Partners sit opposite: {join_words(told)}, where {fair} is fair."
        else:
            text = f"Partners sit opposite, so every team is {teams[0]}, and the wins cannot tell them apart."
        yield Finding(text, measured, ("win_by_strategy", "win_by_player"))
    elif variant.has_unlike_players and not variant.table.handicap:
        by_strategy = sorted(measured.family("win_by_strategy").items(), key=lambda item: -(item[1].value or 0))
        told = [f"{plain(rate, 'share')} as “{name}”" for name, rate in by_strategy]
        text = f"A player wins {join_words(told)}, where {fair} is fair."
        yield Finding(text, measured, ("win_by_strategy", "win_by_player"))
    if variant.table.handicap:
        rate = plain(rates["1"], "share", places=1)
        text = f"Player 1 (“{variant.players[0]}”), with the handicap, wins {rate}, where {fair} is fair."
        yield Finding(text, measured, ("win_by_player",))
    if is_lopsided(measured) and variant.seating == "fixed":
        yield Finding("The seating is fixed, so that mixes a player's strength with the seat's.", measured)


def fairer(comparison: Comparison, variants: Sequence[Measured], named: bool = True) -> Finding | None:
    """Whether these are fairer than their baselines. It says so also where nothing changed."""
    judged = [m for m in variants if _has_other_game(m, comparison.baseline_of(m))]
    shifts = {measured: shift for measured in judged if (shift := _shift(comparison, measured))}
    metrics = "win_by_order", "win_by_seat"
    if len(shifts) == 1 or len(judged) == 1:
        measured = next(iter(shifts or judged))
        word, clause, *_ = shifts.get(measured) or Shift("not clearly more or less fair", _first_mover(measured), 0)
        subject = quoted(measured.variant) if named else "It"
        return Finding(f"{subject} is {word}: {clause}.", measured, metrics)
    if not judged:
        return None
    if not shifts:
        whom = f"{some([quoted(each.variant) for each in judged])} are not" if len(judged) <= 3 else "No variant is"
        return Finding(f"{whom} clearly fairer or less fair.", None, metrics)
    by_word: dict[str, list[str]] = {}
    for measured in sorted(shifts, key=lambda measured: -abs(shifts[measured].growth)):
        by_word.setdefault(shifts[measured].word + shifts[measured].by, []).append(quoted(measured.variant))
    told = [f"{some(names, 2)} {'are' if names[1:] else 'is'} {word}" for word, names in by_word.items()]
    return Finding(f"{', and '.join(told)}." if len(told) < 3 else f"{'; '.join(told)}.", None, metrics)


def _has_other_game(measured: Measured, baseline: Measured) -> bool:
    """Other players alone make no game fairer."""
    is_reseated = (
        measured.variant.table == baseline.variant.table and measured.variant.players != baseline.variant.players
    )
    return is_judged(measured) and is_judged(baseline) and not is_reseated


def _handicap_shift(comparison: Comparison, measured: Measured, baseline: Measured) -> Shift | None:
    each, fair = gauge("win_by_player", "1"), measured.variant.table.fair_share
    new, old = (each.read(m) if m.variant.is_uneven else Estimate(0, fair, fair, fair) for m in (measured, baseline))
    if measured.variant.table.handicap == baseline.variant.table.handicap or (difference(new, old).p or 0) >= ALPHA:
        return None
    if (new.n and old.n and not each.differs(comparison, measured)) or new.margin is None or old.margin is None:
        return None
    growth = (abs((new.value or 0) - fair) - abs((old.value or 0) - fair)) / fair
    clause = with_both_ends(each, measured, baseline) or each.say(each.text(new))
    return _as_shift(growth, f"{clause}, where {fair_share(measured)} is fair")


def _first_mover(measured: Measured) -> str:
    return f"{gauge('win_by_order', '1').told(measured)}, where {fair_share(measured)} is fair"


def _shift(comparison: Comparison, measured: Measured) -> Shift | None:
    baseline = comparison.baseline_of(measured)
    if not has_one_size([baseline, measured]):
        if not comparison.differs(measured, "first_player_edge"):
            return None
        new, old = (abs(each["first_player_edge"].value or 0) for each in (measured, baseline))
        before = gauge("win_by_order", "1").text(baseline.family("win_by_order")["1"])
        return _as_shift(new - old, f"{_first_mover(measured)}, against {before} where {fair_share(baseline)} was")
    shifts, fair = [], measured.variant.table.fair_share
    for metric in "win_by_order", "win_by_seat":
        new_gaps, old_gaps = (
            {of: abs((rate.value or 0) / fair - 1) for of, rate in each.family(metric).items()}
            for each in (measured, baseline)
        )
        growth = max(new_gaps.values()) - max(old_gaps.values())
        rows = [of for of in new_gaps if of in old_gaps and (new_gaps[of] - old_gaps[of]) * growth > 0]
        rows = [of for of in rows if comparison.differs(measured, metric, of)]
        for of in sorted(rows, key=lambda of: -max(new_gaps[of], old_gaps[of]))[:1]:
            is_last = metric == "win_by_order" and of == str(measured.variant.table.sides)
            if clause := with_both_ends(gauge(metric, LAST if is_last else of), measured, baseline):
                by = " by seat" if metric == "win_by_seat" else ""
                shifts.append(_as_shift(growth, f"{clause}, where {fair_share(measured)} is fair", by))
    if len({shift.growth > 0 for shift in shifts}) == 2:
        order, seat = shifts
        word = f"{seat.word} by seat but {order.word} by order of play"
        shifts = [Shift(word, f"{seat.clause}; {order.clause}", max(order.growth, seat.growth, key=abs))]
    # Where seat 1 always starts, the seats only repeat the order of play, which comes first.
    every = filter(None, [_handicap_shift(comparison, measured, baseline), *shifts])
    return max(every, key=lambda shift: round(abs(shift.growth), 9), default=None)


def _as_shift(growth: float, clause: str, by: str = "") -> Shift:
    return Shift(
        ("slightly " if abs(growth) < _SLIGHT else "") + ("less fair" if growth > 0 else "fairer"), clause, growth, by
    )
