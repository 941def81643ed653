"""Who plays, in words: which findings hold for every strategy and which do not."""

from collections.abc import Iterator, Sequence

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.dependence import CAPTURES, CHECKED, FIRST_PLAYER, LENGTH, Spread, dependence_of
from ludosim.analysis.estimates import Estimate
from ludosim.analysis.goals import meets_all, misses_under
from ludosim.analysis.measures import Measured
from ludosim.experiment import UNSKILLED
from ludosim.report.gauges import fair_share
from ludosim.report.goals import told
from ludosim.report.names import kind_of_player, quoted, sentence, side_noun, some
from ludosim.report.numbers import MISSING, plain, size_of
from ludosim.report.report import Cell, Finding
from ludosim.spelling import join_words

_SUBJECTS = {LENGTH: "length", CAPTURES: "captures", FIRST_PLAYER: "the first mover's wins"}
_LEVELS = {
    LENGTH: "a game's length",
    CAPTURES: "the number of captures",
    FIRST_PLAYER: "how often the first mover wins",
}
_CHECKED_BY = {"minutes": LENGTH, "captures": CAPTURES}
_NO_CHANGE = 0.01
_MOST_SPELLED_OUT = 3


def on_misses(measured: Measured, named: bool, among_people: bool = False) -> Iterator[Finding]:
    """Where it meets its goals, but would not if everyone played otherwise."""
    for name, judgements in misses_under(measured).items() if meets_all(measured) else ():
        if name != UNSKILLED or not among_people:
            subject, kind = quoted(measured.variant) if named else "it", kind_of_player(name, measured.experiment)
            values = join_words(told(judgement, measured) for judgement in judgements)
            yield Finding(f"With {kind} players {subject} falls short: {values}.", measured, ("misses_under",))


def on_levels(comparison: Comparison, measured: Measured) -> Iterator[Finding]:
    spreads = _levels(comparison, measured)
    yield from (_of_level(spread, named=False) for spread in _dependent(spreads))
    yield from _on_steady(spreads, "{} would be much the same")
    experiment, own = measured.experiment, measured.variant.players[0]
    name, edge = dependence_of(comparison).beaten.get(measured, ("", Estimate(0)))
    if name and (name, own) != (experiment.skilled, measured.rival):
        one, others = (kind_of_player(each, experiment) for each in (name, own))
        text = f"one {one} {side_noun([measured.variant.table])} wins {_as_rate(edge, measured)} at this table"
        text += f" of {others} ones, where {fair_share(measured)} is fair"
        yield Finding(sentence(text), measured, ("challenger_edge",))


def on_effects(comparison: Comparison, variants: Sequence[Measured], named: bool) -> Iterator[Finding]:
    effects = dependence_of(comparison).effects
    spreads = [effects[m, metric] for m in variants for metric in CHECKED if (m, metric) in effects]
    dependent, most = _dependent(spreads), _MOST_SPELLED_OUT
    yield from (_of_effect(spread, named) for spread in dependent[:most])
    for metric in CHECKED:
        if rest := [quoted(spread.measured.variant) for spread in dependent[most:] if spread.metric == metric]:
            yield Finding(f"The effect on {_SUBJECTS[metric]} depends on who plays for {some(rest)} too.")
    if not named:
        yield from _on_steady(spreads, "its effect on {} is much the same")


def on_the_winner(comparison: Comparison, measured: Measured) -> Finding | None:
    """What other players would change of a verdict about one variant."""
    named = len(comparison.variants) > 1
    dependent = (spread for spread in _dependent(_levels(comparison, measured)) if spread.is_among_people)
    return next(on_misses(measured, named, among_people=True), None) or next(
        (_of_level(spread, named) for spread in dependent), None
    )


def on_the_changes(comparison: Comparison, verdict: Sequence[Finding]) -> Finding | None:
    """What other players would change of a verdict's changes, or else of any."""
    effects = dependence_of(comparison).effects
    keys = [(c.measured, _CHECKED_BY.get(c.gauge.metric, "")) for finding in verdict for c in finding.changes]
    spreads = [*_dependent([effects[key] for key in keys if key in effects]), *_dependent(list(effects.values()))]
    return next((_of_effect(spread, named=True) for spread in spreads if spread.is_among_people), None)


def range_of_effect(comparison: Comparison, measured: Measured) -> Cell:
    """On a game's length, as a cell of the scorecard."""
    spread = dependence_of(comparison).effects.get((measured, LENGTH))
    if spread is None:
        return Cell(MISSING)
    least, *_, most = spread.values.values()
    text = " to ".join(dict.fromkeys(plain(end, "share", True, 0) for end in (least, most)))
    return Cell(text, (most.value or 0) - (least.value or 0), note="unclear" if spread.kind == "open" else spread.kind)


def _levels(comparison: Comparison, measured: Measured) -> list[Spread]:
    levels = dependence_of(comparison).levels
    return [levels[measured, metric] for metric in CHECKED if (measured, metric) in levels]


def _dependent(spreads: Sequence[Spread]) -> list[Spread]:
    """Those among people first, then those of length, and the widest first."""

    def rank(spread: Spread) -> tuple[bool, int, float]:
        one, other = (spread.values[name].value or 0 for name in spread.pair)
        return not spread.is_among_people, CHECKED.index(spread.metric), -abs(one - other)

    return sorted((spread for spread in spreads if spread.kind == "depends"), key=rank)


def _of_effect(spread: Spread, named: bool) -> Finding:
    rule = quoted(spread.measured.variant) if named else "it"
    both = _with_whom(spread, *(_change(spread, name) for name in spread.pair))
    text = f"What {rule} does to {_SUBJECTS[spread.metric]} depends on who plays: {both}."
    return Finding(text, spread.measured, _metrics_of(spread))


def _change(spread: Spread, name: str) -> str:
    change = spread.values[name]
    if (change.low or 0) <= 0 <= (change.high or 0) or abs(change.value or 0) < _NO_CHANGE:
        return "no change" if (change.margin or 0) < 2 * _NO_CHANGE else "no clear change"
    way = "more" if (change.value or 0) > 0 else "fewer"
    if spread.metric == FIRST_PLAYER:
        points = plain(size_of(change).scaled(100 * spread.measured.variant.table.fair_share), places=1)
        return f"{points} {way} in 100 games"
    return f"{plain(size_of(change), 'share', places=0)} {way}{' rolls' if spread.metric == LENGTH else ''}"


def _of_level(spread: Spread, named: bool) -> Finding:
    measured, (one, other) = spread.measured, (spread.values[name] for name in spread.pair)
    if spread.metric == FIRST_PLAYER:
        both = _with_whom(spread, _as_rate(one, measured, 1), _as_rate(other, measured, 1))
    else:
        both = _with_whom(spread, plain(one) + (" rolls" if spread.metric == LENGTH else ""), plain(other))
    text = (
        f"in {quoted(measured.variant)}, " if named else ""
    ) + f"{_LEVELS[spread.metric]} depends on who plays: {both}"
    return Finding(sentence(text), measured, _metrics_of(spread))


def _metrics_of(spread: Spread) -> tuple[str, ...]:
    """A dependence on random play alone is an aside."""
    return (f"{spread.metric}_under",) if spread.is_among_people else ()


def _with_whom(spread: Spread, first: str, second: str) -> str:
    one, other = (kind_of_player(name, spread.measured.experiment) for name in spread.pair)
    return f"{first} with {one} players, {second} with {other} ones"


def _on_steady(spreads: Sequence[Spread], subject: str) -> Iterator[Finding]:
    """Nothing is said of what the games leave open, nor of a strategy whose games stall."""
    if these := [spread for spread in spreads if spread.kind == "holds"]:
        experiment = these[0].measured.experiment
        names = dict.fromkeys([*experiment.cross_check, *these[0].values])
        kinds = [kind_of_player(name, experiment) for name in names if all(name in each.values for each in these)]
        found = subject.format(join_words(_SUBJECTS[spread.metric] for spread in these))
        yield Finding(sentence(f"{found} with {join_words(kinds)} players"), these[0].measured)


def _as_rate(edge: Estimate, measured: Measured, places: int | None = None) -> str:
    fair = measured.variant.table.fair_share
    return plain(edge.scaled(fair, fair), "share", places=places)
