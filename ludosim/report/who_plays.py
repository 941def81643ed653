"""Where other players would change an answer. Nobody plays at random, so what only `random` changes is not told."""

from collections.abc import Iterable, Iterator, Sequence

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.dependence import CAPTURES, CHECKED, FIRST_PLAYER, LENGTH, Spread, dependence_of
from ludosim.analysis.estimates import Estimate
from ludosim.analysis.goals import meets_all, misses_under
from ludosim.analysis.measures import Measured
from ludosim.experiment import UNSKILLED
from ludosim.players.roster import EXPERT
from ludosim.report.goals import told
from ludosim.report.names import kind_of_player, quoted, some_titles
from ludosim.report.numbers import plain, size_of
from ludosim.rules.ruleset import changes_from
from ludosim.spelling import join_words

_SUBJECTS = {LENGTH: "length", CAPTURES: "captures", FIRST_PLAYER: "the first mover's wins"}


def on_misses(measured: Measured, named: bool) -> Iterator[str]:
    """Where it meets its goals, but would not if everyone played otherwise."""
    for name, judgements in misses_under(measured).items() if meets_all(measured) else ():
        if name != UNSKILLED:
            subject, kind = quoted(measured.variant) if named else "it", kind_of_player(name, measured.experiment)
            values = join_words(told(judgement, measured) for judgement in judgements)
            yield f"With {kind} players {subject} falls short: {values}."


def passing_pays(comparison: Comparison, measured: Measured) -> bool:
    """Whether all that it changes is the leave to pass, which experts take and its own players do not."""
    if EXPERT in measured.variant.players or not comparison.differs(measured, "rolls_under", EXPERT):
        return False
    return changes_from(comparison.baseline_of(measured).variant.rules, measured.variant.rules).keys() == {"must_move"}


def on_passing(comparison: Comparison, variants: Sequence[Measured]) -> Iterator[str]:
    for measured in (each for each in variants if passing_pays(comparison, each)):
        free, forced = sorted([measured, comparison.baseline_of(measured)], key=lambda m: m.variant.rules.must_move)
        with_passes, without = (plain(each.family("rolls_under")[EXPERT]) for each in (free, forced))
        lengths = f"their games take {with_passes} rolls, against {without} in {quoted(forced.variant)}"
        yield f"In {quoted(free.variant)}, passing pays, and strong players do it: {lengths}."


def on_levels(comparison: Comparison, measured: Measured) -> Iterator[str]:
    """A sentence for each of its measures that depends on who plays."""
    for spread in _dependent(each for each in dependence_of(comparison).levels.values() if each.measured is measured):
        values = [spread.values[name] for name in spread.pair]
        if spread.metric == FIRST_PLAYER:
            fair = measured.variant.table.fair_share
            texts = [plain(edge.scaled(fair, fair), "share", places=1) for edge in values]
        else:
            texts = [f"{plain(value)} {spread.metric}" for value in values]
        where = f" in {quoted(measured.variant)}" if comparison.variants[1:] else ""
        yield f"Who plays matters to {_SUBJECTS[spread.metric]}{where}: {_with_whom(spread, texts)}."


def on_effects(comparison: Comparison) -> Iterator[str]:
    """For each measure, the change whose effect depends most on who plays. Others are only named."""
    effects = dependence_of(comparison).effects.values()
    spreads = _dependent(spread for spread in effects if not passing_pays(comparison, spread.measured))
    for metric in dict.fromkeys(spread.metric for spread in spreads):
        widest, *others = (spread for spread in spreads if spread.metric == metric)
        both = _with_whom(widest, [_change(widest, widest.values[name]) for name in widest.pair])
        too = f" The same goes for {some_titles((each.measured.variant for each in others), 2)}." if others else ""
        yield f"What {quoted(widest.measured.variant)} does to {_SUBJECTS[metric]} depends on who plays: {both}.{too}"


def _dependent(spreads: Iterable[Spread]) -> list[Spread]:
    """Those of length first, and the widest first."""

    def rank(spread: Spread) -> tuple[int, float]:
        one, other = (spread.values[name].value or 0 for name in spread.pair)
        return CHECKED.index(spread.metric), -abs(one - other)

    return sorted((spread for spread in spreads if spread.depends and spread.is_among_people), key=rank)


def _change(spread: Spread, change: Estimate) -> str:
    if (change.low or 0) <= 0 <= (change.high or 0) or abs(change.value or 0) < 0.01:
        return "no clear change"
    way = "more" if (change.value or 0) > 0 else "fewer"
    if spread.metric == FIRST_PLAYER:
        points = plain(size_of(change).scaled(100 * spread.measured.variant.table.fair_share), places=1)
        return f"{points} {way} in 100 games"
    return f"{plain(size_of(change), 'share', places=0)} {way}{' rolls' if spread.metric == LENGTH else ''}"


def _with_whom(spread: Spread, texts: Sequence[str]) -> str:
    one, other = (kind_of_player(name, spread.measured.experiment) for name in spread.pair)
    return f"{texts[0]} with {one} players, {texts[1]} with {other} ones"
