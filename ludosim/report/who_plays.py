"""The cross-check in words: which findings hold for every strategy, and which depend on who plays."""

from collections.abc import Iterator, Sequence

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.dependence import CAPTURES, CHECKED, FIRST_PLAYER, LENGTH, Spread, dependence_of
from ludosim.analysis.estimates import Estimate
from ludosim.analysis.measures import Measured
from ludosim.report.findings import MOST_TOLD_ONE_BY_ONE
from ludosim.report.gauges import fair_share
from ludosim.report.names import quoted, sentence, side_noun, some
from ludosim.report.numbers import MISSING, plain, size_of
from ludosim.report.report import Finding, Section
from ludosim.report.tables import Cell
from ludosim.spelling import join_words

HEADING = "Who plays"
_SUBJECTS = {LENGTH: "length", CAPTURES: "captures", FIRST_PLAYER: "the first mover's edge"}
_LEVELS = {LENGTH: "a game's length", CAPTURES: "the number of captures", FIRST_PLAYER: "the first mover's edge"}
_CHECKED_BY = {"minutes": LENGTH, "captures": CAPTURES, "win_by_order": FIRST_PLAYER}
_NO_CHANGE = 0.01
_MOST_SPELLED_OUT = 3


def with_checks(comparison: Comparison, paragraphs: Sequence[Section]) -> list[Section]:
    """A variant's paragraph ends with its own checks. Those of the variants that have none share a last one."""
    dependence, baseline = dependence_of(comparison), comparison.baseline
    levels = [spread for spread in dependence.levels.values() if spread.measured is baseline]
    checks = {
        baseline: [
            *(_of_level(spread, named=False) for spread in levels if spread.kind == "depends"),
            *_on_steady_levels(levels, named=False),
            *_on_depth(baseline),
        ]
    }
    effects = list(dependence.effects.values())
    if len(comparison.others) <= MOST_TOLD_ONE_BY_ONE:
        for other in comparison.others:
            checks[other] = list(_on_effects([each for each in effects if each.measured is other], named=False))
        effects = []
    by_heading = {quoted(measured.variant): told for measured, told in checks.items()}
    checked = [Section(heading, [*told, *by_heading.pop(heading, [])]) for heading, told in paragraphs]
    return [*checked, Section(HEADING, list(_on_effects(effects, named=True)))]


def check_of(comparison: Comparison, verdict: Sequence[Finding]) -> tuple[Finding, bool] | None:
    """What the cross-check adds to a verdict, and whether that is a dependence, which must not be left out."""
    dependence = dependence_of(comparison)
    if not comparison.others or comparison.baseline.experiment.goals:
        subject = next((finding.measured for finding in verdict if finding.measured), comparison.baseline)
        levels = [spread for spread in dependence.levels.values() if spread.measured is subject]
        if dependent := [spread for spread in levels if spread.kind == "depends"]:
            return _of_level(dependent[0], bool(comparison.others)), True
        return next(((each, False) for each in _on_steady_levels(levels, bool(comparison.others))), None)
    keys = [(c.measured, _CHECKED_BY.get(c.gauge.metric, "")) for finding in verdict for c in finding.changes]
    claimed = [dependence.effects[key] for key in keys if key in dependence.effects]
    if dependent := _dependent(claimed) or _dependent(list(dependence.effects.values())):
        return _of_effect(dependent[0], named=True), True
    return next(((each, False) for each in _on_effects(claimed, named=len(comparison.others) > 1)), None)


def range_of_effect(comparison: Comparison, measured: Measured) -> Cell:
    """On a game's length, as a cell of the scorecard."""
    spread = dependence_of(comparison).effects.get((measured, LENGTH))
    if spread is None:
        return Cell(MISSING)
    least, most = (spread.values[name] for name in spread.ends)
    text = " to ".join(dict.fromkeys(plain(end, "share", True, 0) for end in (least, most)))
    return Cell(text, _width(spread), note="unclear" if spread.kind == "open" else spread.kind)


def _dependent(spreads: Sequence[Spread]) -> list[Spread]:
    """Those of length first, and the widest first."""
    found = [spread for spread in spreads if spread.kind == "depends"]
    return sorted(found, key=lambda spread: (CHECKED.index(spread.metric), -_width(spread)))


def _width(spread: Spread) -> float:
    least, most = (spread.values[name].value or 0 for name in spread.ends)
    return most - least


def _on_effects(spreads: Sequence[Spread], named: bool) -> Iterator[Finding]:
    dependent, most = _dependent(spreads), _MOST_SPELLED_OUT
    yield from (_of_effect(spread, named) for spread in dependent[:most])
    for metric in CHECKED:
        if rest := [spread for spread in dependent[most:] if spread.metric == metric]:
            also = "also " * any(spread.metric == metric for spread in dependent[:most])
            yield Finding(f"The effect on {_SUBJECTS[metric]} {also}depends on who plays for {_variants(rest)}.")
    for kind in "holds", "open":
        groups: dict[tuple[str, str], list[str]] = {}
        for metric in CHECKED:
            if these := [spread for spread in spreads if (spread.metric, spread.kind) == (metric, kind)]:
                groups.setdefault((_variants(these), _strategies(these)), []).append(_SUBJECTS[metric])
        for (names, strategies), subjects in groups.items():
            effect = f"effect {f'of {names} ' * named}on {join_words(subjects)}"
            if kind == "holds":
                yield Finding(f"The {effect} holds for {strategies}.")
            else:
                yield Finding(f"The games were too few to tell whether the {effect} holds for {strategies}.")


def _of_effect(spread: Spread, named: bool) -> Finding:
    """The larger change comes first."""
    one, other = sorted(spread.ends, key=lambda name: -abs(spread.values[name].value or 0))
    rule = quoted(spread.measured.variant) if named else "it"
    text = (
        f"What {rule} does to {_SUBJECTS[spread.metric]} depends on who plays: "
        f"{_change(spread, one)} with “{one}” players, {_change(spread, other)} with “{other}” ones."
    )
    return Finding(text, spread.measured, (f"{spread.metric}_under",))


def _change(spread: Spread, name: str) -> str:
    change = spread.values[name]
    if (change.low or 0) <= 0 <= (change.high or 0) or abs(change.value or 0) < _NO_CHANGE:
        return "no change" if (change.margin or 0) < 2 * _NO_CHANGE else "no clear change"
    size, rises = plain(size_of(change), "share", places=0), (change.value or 0) > 0
    if spread.metric == FIRST_PLAYER:
        return f"{size} of a fair share {'more' if rises else 'less'}"
    if spread.metric == LENGTH and not spread.measured.experiment.seconds_per_move:
        return f"{size} {'longer' if rises else 'shorter'}"
    return f"{size} {'more' if rises else 'fewer'}{' rolls' * (spread.metric == LENGTH)}"


def _of_level(spread: Spread, named: bool) -> Finding:
    measured, (one, other) = spread.measured, spread.ends
    least, most = spread.values[one], spread.values[other]
    if spread.metric == FIRST_PLAYER:
        first, second = (f"a win rate of {as_rate(least, measured, 1)}", as_rate(most, measured, 1))
    else:
        first, second = plain(least) + " rolls" * (spread.metric == LENGTH), plain(most)
    text = f"{_LEVELS[spread.metric]} depends on who plays: {first} with “{one}” players, {second} with “{other}” ones"
    return Finding(_placed(text, measured, named), measured, (f"{spread.metric}_under",))


def _on_steady_levels(spreads: Sequence[Spread], named: bool) -> Iterator[Finding]:
    for kind in "holds", "open":
        if these := [spread for spread in spreads if spread.kind == kind]:
            found = f"what was found of {join_words(_SUBJECTS[spread.metric] for spread in these)}"
            doubt = "the games were too few to tell whether " * (kind == "open")
            text = f"{doubt}{found} holds for {_strategies(these)}"
            yield Finding(_placed(text, these[0].measured, named), these[0].measured)


def _on_depth(measured: Measured) -> Iterator[Finding]:
    edge = measured.concluded("depth_edge")
    if edge.low is not None and edge.low > 0:
        thinker, simple, *_ = measured.sources[measured.source_of("depth_edge")].variant.strategy_names
        text = (
            f"one “{thinker}” {side_noun([measured.variant.table])} wins {as_rate(edge, measured)} against a table of "
            f"“{simple}”, the best one-line strategy, where {fair_share(measured)} is fair"
        )
        yield Finding(sentence(text), measured, ("depth_edge",))


def as_rate(edge: Estimate, measured: Measured, places: int | None = None) -> str:
    fair = measured.variant.table.fair_share
    return plain(edge.scaled(fair, fair), "share", places=places)


def _placed(text: str, measured: Measured, named: bool) -> str:
    return sentence(f"in {quoted(measured.variant)}, {text}" if named else text)


def _variants(spreads: Sequence[Spread]) -> str:
    return some([quoted(spread.measured.variant) for spread in spreads])


def _strategies(spreads: Sequence[Spread]) -> str:
    """A strategy whose games stall is in no spread, and nothing is said to hold for it."""
    order = spreads[0].measured.experiment.cross_check
    shared = [name for name in dict.fromkeys([*order, *spreads[0].values]) if all(name in s.values for s in spreads)]
    if any(len(spread.values) > len(shared) for spread in spreads):
        return "every strategy whose games finished"
    return f"{join_words(f'“{name}”' for name in shared)} players"
