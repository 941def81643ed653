"""The answer in plain sentences, made from the numbers.

A sentence claims a difference only if it survives Holm's correction, and always gives the size.
"""

from collections.abc import Iterator

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.estimates import Estimate
from ludosim.analysis.measures import Measured
from ludosim.experiment.notes import some_names
from ludosim.report.headlines import Headline, headlines
from ludosim.report.numbers import bare_digits, bound, digits, size_of, with_margin
from ludosim.spelling import counted, join_words

MOST_TOLD_ONE_BY_ONE = 8
_RANKED = 3


def findings(comparison: Comparison) -> list[str]:
    """Paragraphs, the most important first."""
    if len(comparison.others) > MOST_TOLD_ONE_BY_ONE:
        changes = list(_rankings(comparison))
    else:
        changes = [" ".join(_change(comparison, measured)) for measured in comparison.others]
    baseline = comparison.baseline
    first = " ".join(_length(baseline)), " ".join(_fairness(comparison, baseline))
    return [paragraph for paragraph in (*first, *changes, " ".join(_feel(baseline, len(changes) > 0))) if paragraph]


def _name(measured: Measured) -> str:
    return some_names([measured.variant.name])


def _is_judged(measured: Measured) -> bool:
    return not measured.stalls and measured["rolls"].margin is not None


def _length(measured: Measured) -> Iterator[str]:
    if not _is_judged(measured):
        yield f"In {_name(measured)}, too few games finished to say how long or how fair it is."
        return
    minutes, pace = measured["minutes"].value or 0, measured.experiment.seconds_per_roll
    yield (
        f"In {_name(measured)}, a game takes {with_margin(measured['rolls'])} rolls: "
        f"about {counted(max(round(minutes), 1), 'minute')} at {pace:g} seconds a roll."
    )
    if measured["rolls_p90"].margin is not None:
        yield f"One in ten takes more than {with_margin(measured['rolls_p90'])}."


def _fairness(comparison: Comparison, measured: Measured) -> Iterator[str]:
    if not _is_judged(measured):
        return
    variant, edge = measured.variant, measured["first_player_edge"]
    first_matters, seats_matter = (
        variant.name in comparison.first_player_matters,
        variant.name in comparison.seats_matter,
    )
    # Where seat 1 always starts, the two tests look at one fact, and neither may deny what the other has found.
    is_one_fact = variant.rules.first_player == "first_seat"
    if first_matters:
        wins, side = with_margin(measured.family("win_by_order")["1"], "share"), _side(edge, "more", "less")
        size = with_margin(size_of(edge), "share")
        yield f"The first player wins {wins} of the games, {size} {side} than a fair share."
    elif is_one_fact and seats_matter:
        yield "Seat 1 always moves first, so a player's seat is also their place in the order of play."
    else:
        yield f"No edge for the first player was found; it is under {bound(edge)}% of a fair share."
    if seats_matter:
        yield from _unfair_seats(comparison, measured)
    elif not (is_one_fact and first_matters):
        fair = variant.table.fair_share
        widest = bound(*(seat.scaled(1, -fair) for seat in measured.family("win_by_seat").values()))
        yield f"No difference between the seats was found; each is within {widest} points of a fair share."
    yield from _strategies(measured)


def _unfair_seats(comparison: Comparison, measured: Measured) -> Iterator[str]:
    variant = measured.variant
    seats = sorted(measured.family("win_by_seat").items(), key=lambda item: item[1].value or 0)
    (worst, low), (best, high) = seats[0], seats[-1]
    first_seat_leads = variant.rules.first_player == "first_seat" and best == "1" and not variant.has_unlike_players
    if first_seat_leads and variant.name in comparison.first_player_matters:
        return  # the first player's edge has said it
    unfair = "differ" if variant.has_unlike_players and variant.seating == "fixed" else "are unfair"
    most, least = with_margin(high, "share"), with_margin(low, "share")
    yield f"The seats {unfair}: seat {best} wins {most}, and seat {worst} wins {least}."


def _strategies(measured: Measured) -> Iterator[str]:
    if measured.variant.has_unlike_players and not measured.stalls:
        rates = [
            f"{with_margin(rate, 'share')} for {name}" for name, rate in measured.family("win_by_strategy").items()
        ]
        yield f"One player's win rate is {join_words(rates)}."
        if measured.variant.seating == "fixed":
            yield "The seating is fixed, so these mix the strategy's strength with the seat's."


def _feel(measured: Measured, is_one_of_many: bool) -> Iterator[str]:
    if not _is_judged(measured):
        return

    def share(metric: str) -> str:
        return with_margin(measured[metric], "share")

    opening = f"In {_name(measured)}, " if is_one_of_many else "In all, "
    dead, choices = share("dead_roll_share"), share("choice_share")
    yield f"{opening}{dead} of rolls give no move, and {choices} of moves offer a choice."
    if measured.concluded("skill_win_rate").value is not None:
        fair = f"{100 * measured.variant.table.fair_share:.3g}%"
        yield f"A sensible player beats a random table {share('skill_win_rate')} of the time; a fair share is {fair}."
    if measured["lead_changes"].value is not None:
        yield (
            f"The lead changes {with_margin(measured['lead_changes'])} times a game, "
            f"and {share('comeback_share')} of wins are comebacks."
        )


def _change(comparison: Comparison, measured: Measured) -> Iterator[str]:
    baseline = comparison.baseline
    if comparison.is_identical(measured):
        yield f"{_name(measured)} played games identical to those of {_name(baseline)}."
        yield from _strategies(measured)
        return
    if comparison.has_same_moves(measured):
        yield f"{_name(measured)} played the same games as {_name(baseline)}, but from other seats."
        yield from _fairness(comparison, measured)
        return
    if not _is_judged(measured):
        yield f"With {_name(measured)}, too few games finished to say how long or how fair it is."
        return
    if not _is_judged(baseline):
        yield f"With {_name(measured)}, a game takes {with_margin(measured['rolls'])} rolls."
        yield from _fairness(comparison, measured)
        return
    if comparison.is_too_alike(measured, "rolls"):
        yield f"With {_name(measured)}, too few games differed from those of {_name(baseline)} to say what changes."
        yield from _strategies(measured)
        return
    length, edge, *others = headlines(measured.experiment.sampled)
    change = length.change(comparison, measured)
    if comparison.differs(measured, length.metric):
        size, margin = digits(size_of(change), "share")
        verdict = _side(change, f"takes {size} longer", f"is {size} shorter")
        yield f"With {_name(measured)}, a game {verdict}, ± {margin}."
    else:
        yield f"With {_name(measured)}, no change in a game's length was found; it is under {bound(change)}%."
    if not comparison.differs(measured, edge.metric):
        most = bound(edge.change(comparison, measured))
        yield f"No change in the first player's edge was found; it is under {most} points."
    for headline in edge, *others:
        if comparison.differs(measured, headline.metric):
            change = headline.change(comparison, measured)
            size, margin = bare_digits(size_of(change))
            yield f"{headline.subject} {_side(change, 'rises', 'falls')} by {size} points, ± {margin}."
            if headline.metric == "skill_edge":  # points of an edge are hard to picture
                yield f"A sensible player then wins {with_margin(measured['skill_win_rate'], 'share')}."
    if measured.variant.name in comparison.seats_matter:
        yield from _unfair_seats(comparison, measured)
    yield from _strategies(measured)


def _rankings(comparison: Comparison) -> Iterator[str]:
    baseline = comparison.baseline
    if not _is_judged(baseline):
        return
    for headline in headlines(baseline.experiment.sampled):
        ranked = headline.ranked(comparison)
        clear = [(m, change) for m, change in ranked if comparison.differs(m, headline.metric)]
        if clear:
            yield (
                f"{headline.subject} differs in {len(clear)} of the {len(comparison.others)} other variants. "
                + " ".join(_extremes(headline, clear))
            )
        elif ranked:
            widest = bound(*(change for _, change in ranked))
            which = (
                "variant"
                if len(ranked) == len(comparison.others)
                else f"of the {len(ranked)} variants that can be judged"
            )
            yield f"{headline.subject}: no change was found in any {which}; each is under {widest}{headline.unit}."
    if unfair := [m.variant.name for m in comparison.others if m.variant.name in comparison.seats_matter]:
        yield f"The seats do not win alike in {some_names(unfair)}."
    if identical := [m.variant.name for m in comparison.others if comparison.is_identical(m)]:
        yield f"{some_names(identical)} played games identical to those of {_name(baseline)}."


def _extremes(headline: Headline, clear: list[tuple[Measured, Estimate]]) -> Iterator[str]:
    for sign, verb in (-1, "falls"), (1, "rises"):
        largest = [(measured, change) for measured, change in clear if sign * (change.value or 0) > 0][:_RANKED]
        if largest:
            listed = join_words(f"{_name(measured)} ({headline.text(change)})" for measured, change in largest)
            yield f"It {verb} most with {listed}."


def _side(estimate: Estimate, above: str, below: str) -> str:
    return above if (estimate.value or 0) > 0 else below
