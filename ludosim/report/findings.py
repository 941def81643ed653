"""What the numbers show, as short lists of plain sentences. `verdict.py` picks the few that answer the question."""

from collections.abc import Iterator, Sequence

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.measures import Measured
from ludosim.players.roster import EXPERT
from ludosim.report.cautions import no_winner
from ludosim.report.changes import LENGTH, Change, changes_of, is_judged
from ludosim.report.fairness import fairer, fairness, unfair_seats, who_wins
from ludosim.report.gauges import fair_share, gauge, given, wins_early
from ludosim.report.names import quoted, sentence, some
from ludosim.report.numbers import bound, plain
from ludosim.report.report import Finding, Section
from ludosim.report.who_plays import on_effects, on_levels, on_misses
from ludosim.rules.ruleset import changes_from
from ludosim.rules.settings import NEUTRAL

MOST_TOLD_ONE_BY_ONE = 8
_FAR_BEYOND = 20  # times the usual length: a game that is not over by then is taken never to end
_SLIGHT = 0.02  # the size of a change that is real, but not worth a sentence


def findings(comparison: Comparison) -> list[Section]:
    """A section for each variant. Many changes get one for each measure instead."""
    few = comparison.changed if len(comparison.changed) <= MOST_TOLD_ONE_BY_ONE else []
    sections = []
    for measured in comparison.variants:
        heading = quoted(measured.variant)
        if measured in few:
            heading += f", against {quoted(comparison.baseline_of(measured).variant)}"
            told = [*_against_baseline(comparison, measured), *on_effects(comparison, [measured], named=False)]
        elif measured in comparison.standards[:MOST_TOLD_ONE_BY_ONE]:
            told = [*_in_full(comparison, measured), *on_levels(comparison, measured)]
        else:
            continue
        sections.append(Section(heading, [*told, *on_misses(measured, named=False)]))
    if comparison.changed and not few:
        sections += _rankings(comparison)
        sections.append(Section("Who plays", list(on_effects(comparison, comparison.changed, named=True))))
    return sections


def of_changes(comparison: Comparison, changes: Sequence[Change], named: bool = True) -> Finding:
    """One sentence for changes of one variant."""
    measured, clauses = changes[0].measured, ", and ".join(change.clause for change in changes)
    text = f"With {versus(comparison, measured)}, {clauses}." if named else sentence(clauses)
    return Finding(text, measured, tuple(change.gauge.metric for change in changes), tuple(changes))


def versus(comparison: Comparison, measured: Measured) -> str:
    """Its name, and its baseline's where that is not plainly the first variant."""
    baseline = comparison.baseline_of(measured)
    is_plain = comparison.baselines == [comparison.baseline]
    return quoted(measured.variant) + ("" if is_plain else f" in place of {quoted(baseline.variant)}")


def too_few(measured: Measured) -> Finding:
    """Why nothing is concluded of a variant: too many of its games have no end, or too few were played."""
    name, (games, unfinished), most = quoted(measured.variant), measured.completion, measured.variant.rules.max_rolls
    if not measured.stalls:
        return Finding(f"In {name}, too few games finished to say how long or how fair it is.", measured, (LENGTH,))
    usual, count = measured["rolls"].value, no_winner(measured.completion, most)
    if most >= (NEUTRAL["max_rolls"] if usual is None else _FAR_BEYOND * usual):
        fate = "some games never end" if unfinished < games else "no game ever ends"
    else:
        fate = f"{'some' if unfinished < games else 'all'} games are cut short by max_rolls"
    return Finding(f"In {name}, {fate}: {count} ({plain(measured['unfinished_share'], 'share')}).", measured, (LENGTH,))


def passing(comparison: Comparison, measured: Measured) -> Iterator[Finding]:
    """Where leave to pass changes the games of experts, and not those of the variant's own players."""
    baseline = comparison.baseline_of(measured)
    if changes_from(baseline.variant.rules, measured.variant.rules).keys() != {"must_move"}:
        return
    if EXPERT not in measured.variant.players and comparison.differs(measured, "rolls_under", EXPERT):
        free, bound_to_move = (baseline, measured) if measured.variant.rules.must_move else (measured, baseline)
        with_passes, without = (plain(each.family("rolls_under")[EXPERT]) for each in (free, bound_to_move))
        lengths = f"their games take {with_passes} rolls, against {without} in {quoted(bound_to_move.variant)}"
        text = f"In {quoted(free.variant)}, passing pays, and strong players do it: {lengths}."
        yield Finding(text, measured, ("rolls_under",))


def length(measured: Measured) -> Iterator[Finding]:
    if not is_judged(measured):
        yield too_few(measured)
        return
    yield _stated(measured, "minutes_median", "minutes_p90")
    if given([measured], ("minutes_after_winner", None)):
        yield _stated(measured, "minutes_to_winner", "minutes_after_winner")


def likeness(comparison: Comparison, measured: Measured) -> Finding | None:
    """Where a variant played the baseline's games, or nearly."""
    name, baseline = quoted(measured.variant), quoted(comparison.baseline_of(measured).variant)
    if comparison.is_identical(measured):
        text = f"{name} played games identical to those of {baseline}."
    elif comparison.has_same_moves(measured):
        text = f"{name} played the same games as {baseline}, but from other seats."
    elif (
        is_judged(measured)
        and is_judged(comparison.baseline_of(measured))
        and comparison.is_too_alike(measured, "rolls")
    ):
        text = f"With {name}, too few games differed from those of {baseline} to say what changes."
    else:
        return None
    return Finding(text, measured, ("games",))


def skill(measured: Measured) -> Iterator[Finding]:
    """Who beat whom, by how much, and how soon that shows."""
    wins = gauge("skill_win_rate")
    rate = wins.read(measured)
    if rate.value is not None and is_judged(measured):
        if rate.margin == 0:
            worth = "nobody ever has a choice, so there is no skill"
        elif rate.value + 2 * (rate.margin or 1) < measured.variant.table.fair_share:  # too far below to be luck
            worth = "it plays these rules worse than they do, so this does not measure their skill"
        else:
            worth = _worth(measured) or "no clear gain from skill was found"
        text = f"{wins.told(measured)}, where {fair_share(measured)} is fair: {worth}"
        yield Finding(sentence(text), measured, ("skill_win_rate", "skill_elo", "skill_games_needed"))


def _worth(measured: Measured) -> str:
    if measured["skill_games_needed"].value is None:
        return ""
    known = [metric for metric in ("skill_elo", "skill_games_needed") if measured[metric].value is not None]
    return ", and ".join(gauge(metric).told(measured) for metric in known)


def early_win(measured: Measured) -> Iterator[Finding]:
    if is_judged(measured) and wins_early(measured):
        text = f"{gauge('winner_pieces_home').told(measured)}, of {measured.variant.rules.pieces}"
        yield Finding(sentence(text), measured, ("winner_pieces_home",))


def _in_full(comparison: Comparison, measured: Measured) -> Iterator[Finding]:
    yield from (*length(measured), *who_wins(measured), *fairness(comparison, measured), *skill(measured))
    if not is_judged(measured):
        return
    yield from early_win(measured)
    yield _stated(measured, "captures")
    if measured["comeback_share"].value is not None:
        by_chance = f"{1 - measured.variant.table.fair_share:.0%}"
        text = f"{gauge('comeback_share').told(measured)}; if the halfway lead meant nothing, {by_chance} would be"
        yield Finding(sentence(text), measured, ("comeback_share",))
    if measured["tie_share"].value:
        yield _stated(measured, "winning_margin", "tie_share")
    yield _stated(measured, "dead_roll_share", "choice_share")


def _against_baseline(comparison: Comparison, measured: Measured) -> Iterator[Finding]:
    baseline = comparison.baseline_of(measured)
    if pays := list(passing(comparison, measured)):
        yield from pays
    elif sameness := likeness(comparison, measured):
        yield sameness
    elif not is_judged(measured) or not is_judged(baseline):
        yield from (*length(measured), *fairness(comparison, measured))
    else:
        changes = [c for c in changes_of(comparison, measured) if c.size >= _SLIGHT or c.gauge.metric == LENGTH]
        for change in changes:
            yield _with_rating(of_changes(comparison, [change], named=False))
        if not changes:
            most = bound(gauge(LENGTH).change(comparison, measured))
            yield Finding(f"No change in a game's length was found; it is under {most}%.", measured, (LENGTH,))
    if shift := fairer(comparison, [measured], named=False):
        yield shift
        if measured.variant.name in comparison.seats_matter and baseline.variant.name not in comparison.seats_matter:
            yield from unfair_seats(comparison, measured)
    yield from who_wins(measured)


def _with_rating(finding: Finding) -> Finding:
    """A change in skill also says what skill is now worth."""
    measured = finding.measured
    if not measured or finding.metrics != ("skill_win_rate",) or not (worth := _worth(measured)):
        return finding
    return finding._replace(text=f"{finding.text.removesuffix('.')}: {worth}.")


def _stated(measured: Measured, *metrics: str) -> Finding:
    gauges = given([measured], *((metric, None) for metric in metrics))
    return Finding(sentence(", and ".join(each.told(measured) for each in gauges)), measured, metrics)


def _rankings(comparison: Comparison) -> Iterator[Section]:
    """For each measure, the variants that raise it and lower it most."""
    by_metric: dict[str, list[Change]] = {}
    for measured in comparison.changed:
        for change in changes_of(comparison, measured):
            by_metric.setdefault(change.gauge.metric, []).append(change)
    for metric, changes in by_metric.items():
        ends = {change.rises: change for change in sorted(changes, key=lambda c: c.size) if change.size >= _SLIGHT}
        count = Finding(f"It differs in {len(changes)} of the {len(comparison.changed)} other variants.")
        if ends:
            told = [of_changes(comparison, [ends[rises]]) for rises in sorted(ends)]
            yield Section(gauge(metric, None, comparison.baseline.experiment).title, [*told, count])
    yield Section("Fairness", list(filter(None, [fairer(comparison, comparison.changed)])))
    if identical := [quoted(m.variant) for m in comparison.changed if comparison.is_identical(m)]:
        yield Section("No effect", [Finding(f"{some(identical)} played the baseline's very games.", None, ("games",))])
