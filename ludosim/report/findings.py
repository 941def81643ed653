"""What the numbers show, in plain sentences. `verdict.py` picks the few that answer the question."""

from collections.abc import Iterator, Sequence

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.measures import Measured
from ludosim.analysis.metrics import LAST
from ludosim.report.changes import LENGTH, Change, changes_of, is_judged
from ludosim.report.gauges import Gauge, fair_share, gauge, given
from ludosim.report.names import quoted, sentence, some
from ludosim.report.numbers import bound, plain, told_apart
from ludosim.report.report import Finding, Section
from ludosim.spelling import join_words

MOST_TOLD_ONE_BY_ONE = 8
_SLIGHT = 0.02  # the size of a change that is real, but not worth a sentence


def findings(comparison: Comparison) -> list[Section]:
    baseline = comparison.baseline
    own = [*length(baseline), *fairness(comparison, baseline), *who_wins(baseline), *feel(baseline)]
    if len(comparison.others) > MOST_TOLD_ONE_BY_ONE:
        others = list(_rankings(comparison))
    else:
        others = [Section(quoted(m.variant), list(against_baseline(comparison, m))) for m in comparison.others]
    return [paragraph for paragraph in (Section(quoted(baseline.variant), own), *others) if paragraph.findings]


def of_changes(changes: Sequence[Change], named: bool = True) -> Finding:
    """One sentence for changes of one variant."""
    measured, clauses = changes[0].measured, ", and ".join(change.clause for change in changes)
    text = f"With {quoted(measured.variant)}, {clauses}." if named else sentence(clauses)
    return Finding(text, measured, tuple(change.gauge.metric for change in changes), tuple(changes))


def too_few(measured: Measured) -> Finding:
    text = f"In {quoted(measured.variant)}, too few games finished to say how long or how fair it is."
    return Finding(text, measured, (LENGTH,))


def length(measured: Measured) -> Iterator[Finding]:
    if not is_judged(measured):
        yield too_few(measured)
        return
    yield _stated(measured, "minutes_median", "minutes_p90")
    if given([measured], ("minutes_after_winner", None)):
        yield _stated(measured, "minutes_to_winner", "minutes_after_winner")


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
        yield from _unfair_seats(comparison, measured)
    if seats_matter != first_matters and not is_one_fact:
        yield Finding(f"No advantage was found for {'any seat' if first_matters else 'moving first'}.", measured)


def fairness_of_all(comparison: Comparison) -> Finding | None:
    """One line, where no variant gives a seat or the first mover an advantage."""
    judged = list(filter(is_judged, comparison.variants))
    if not judged or comparison.first_player_matters or comparison.seats_matter:
        return None
    gaps = [
        rate.scaled(1, -measured.variant.table.fair_share)
        for measured in judged
        for rate in (measured.family("win_by_order")["1"], *measured.family("win_by_seat").values())
    ]
    text = f"No advantage was found for moving first or for any seat: all are within {bound(*gaps)} points of fair."
    return Finding(text, None, ("win_by_order", "win_by_seat"))


def who_wins(measured: Measured) -> Iterator[Finding]:
    """Where the players are unlike, or one has a handicap."""
    variant, fair = measured.variant, fair_share(measured)
    if measured.stalls or not measured["rolls"].n:
        return
    if variant.table.own_rules[0] != variant.rules:
        for each in given([measured], ("win_by_player", "1")):
            rate = each.text(each.read(measured))
            text = f"Player 1 (“{variant.strategy_names[0]}”), with the handicap, wins {rate}, where {fair} is fair."
            yield Finding(text, measured, (each.metric,))
    elif variant.has_unlike_players:
        rates = sorted(measured.family("win_by_strategy").items(), key=lambda item: -(item[1].value or 0))
        told = [f"{plain(rate, 'share')} as “{name}”" for name, rate in rates]
        text = f"A player wins {join_words(told)}, where {fair} is fair."
        yield Finding(text, measured, ("win_by_strategy", "win_by_player"))
    if variant.is_uneven and variant.seating == "fixed":
        yield Finding("The seating is fixed, so that mixes a player's strength with the seat's.", measured)


def feel(measured: Measured) -> Iterator[Finding]:
    if not is_judged(measured):
        return
    skill = gauge("skill_win_rate", None, [measured.variant])
    if skill.read(measured).value is None:
        yield _stated(measured, "captures")
    else:
        text = f"{skill.told(measured)} against random ones, and {gauge('captures').told(measured)}"
        yield Finding(sentence(text), measured, (skill.metric, "captures"))
    if measured["comeback_share"].value is not None:
        by_chance = f"{1 - measured.variant.table.fair_share:.0%}"
        text = f"{gauge('comeback_share').told(measured)}; if the halfway lead meant nothing, {by_chance} would be"
        yield Finding(sentence(text), measured, ("comeback_share",))
    in_points = ["winning_margin", "tie_share"] if measured.variant.rules.rounds else []
    for metrics in ["late_lead_changes"], in_points, ["dead_roll_share", "choice_share"]:
        if given([measured], *((metric, None) for metric in metrics)):
            yield _stated(measured, *metrics)


def against_baseline(comparison: Comparison, measured: Measured) -> Iterator[Finding]:
    baseline = comparison.baseline
    if sameness := likeness(comparison, measured):
        yield sameness
        if not comparison.is_identical(measured) and comparison.has_same_moves(measured):
            yield from fairness(comparison, measured)
    elif not is_judged(measured) or not is_judged(baseline):
        yield from length(measured)
        yield from fairness(comparison, measured)
    else:
        changes = changes_of(comparison, measured)
        if not comparison.differs(measured, LENGTH):
            most = bound(gauge(LENGTH).change(comparison, measured))
            yield Finding(f"No change in a game's length was found; it is under {most}%.", measured, (LENGTH,))
        for change in changes:
            is_told_below = change.gauge.metric == "win_by_player"
            if (change.size >= _SLIGHT and not is_told_below) or change.gauge.metric == LENGTH:
                yield of_changes([change], named=False)
        name, first_matters = measured.variant.name, comparison.first_player_matters
        if name in first_matters and baseline.variant.name not in first_matters:
            yield from (finding for finding in fairness(comparison, measured) if finding.metrics)
        elif name in comparison.seats_matter:
            yield from _unfair_seats(comparison, measured)
    yield from who_wins(measured)


def likeness(comparison: Comparison, measured: Measured) -> Finding | None:
    """Where a variant played the baseline's games, or nearly."""
    name, baseline = quoted(measured.variant), quoted(comparison.baseline.variant)
    if comparison.is_identical(measured):
        text = f"{name} played games identical to those of {baseline}."
    elif comparison.has_same_moves(measured):
        text = f"{name} played the same games as {baseline}, but from other seats."
    elif is_judged(measured) and is_judged(comparison.baseline) and comparison.is_too_alike(measured, "rolls"):
        text = f"With {name}, too few games differed from those of {baseline} to say what changes."
    else:
        return None
    return Finding(text, measured, ("games",))


def _stated(measured: Measured, *metrics: str) -> Finding:
    gauges = given([measured], *((metric, None) for metric in metrics))
    return Finding(sentence(", and ".join(each.told(measured) for each in gauges)), measured, metrics)


def _first_and_last(measured: Measured) -> Finding:
    first, last = (gauge("win_by_order", of, [measured.variant]) for of in ("1", LAST))
    ours, theirs = told_apart(first.read(measured), last.read(measured), "share", False, 1)
    text = sentence(f"{first.say(ours)} and the last {theirs}, where {fair_share(measured)} is fair")
    return Finding(text, measured, ("win_by_order",))


def _ends_are_extremes(measured: Measured) -> bool:
    """Whether no seat clearly wins more, or less, than both the first and the last."""
    seats = measured.family("win_by_seat")
    ends = seats["1"], seats[str(measured.variant.table.sides)]
    low, high = min(end.low or 0 for end in ends), max(end.high or 0 for end in ends)
    return all((seat.high or 0) >= low and (seat.low or 0) <= high for seat in seats.values())


def _unfair_seats(comparison: Comparison, measured: Measured) -> Iterator[Finding]:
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


def _rankings(comparison: Comparison) -> Iterator[Section]:
    """For each measure, the variants that raise it and lower it most."""
    by_gauge: dict[Gauge, list[Change]] = {}
    for measured in comparison.others:
        for change in changes_of(comparison, measured):
            by_gauge.setdefault(gauge(change.gauge.metric, change.gauge.of), []).append(change)
    for each, changes in by_gauge.items():
        largest = sorted(changes, key=lambda change: -change.size)
        ends = {change.rises: change for change in reversed(largest) if change.size >= _SLIGHT}
        count = Finding(f"It differs in {len(changes)} of the {len(comparison.others)} other variants.")
        if ends:
            yield Section(each.title, [count, *(of_changes([ends[rises]]) for rises in sorted(ends))])
    if unfair := [quoted(m.variant) for m in comparison.others if m.variant.name in comparison.seats_matter]:
        yield Section("Seats", [Finding(f"The seats do not win alike in {some(unfair)}.", None, ("win_by_seat",))])
    if identical := [quoted(m.variant) for m in comparison.others if comparison.is_identical(m)]:
        text = f"{some(identical)} played games identical to those of {quoted(comparison.baseline.variant)}."
        yield Section("No effect", [Finding(text, None, ("games",))])
