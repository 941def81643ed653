"""A metric's row as a reader meets it, and which rows a scorecard and its figures show."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.estimates import Estimate, relative_change
from ludosim.analysis.measures import Measured
from ludosim.analysis.metrics import LAST, METRICS, Metric, Unit
from ludosim.experiment import OF_SKILL, Experiment
from ludosim.report.names import capitalized, kind_of_player
from ludosim.report.numbers import as_shown, exact, is_whole, plain, size_of

_FEW = 0.1  # of the variants: what fewer have gets no column


class Gauge(NamedTuple):
    metric: str
    title: str
    saying: str  # with {} for the value
    of: str | None = None
    has_decimals: bool = False  # even in a value that happens to be whole, as a column of others needs

    @property
    def declared(self) -> Metric:
        return METRICS[self.metric]

    @property
    def unit(self) -> Unit:
        return self.declared.unit

    @property
    def signed(self) -> bool:
        return self.declared.signed

    def row(self, measured: Measured) -> str | None:
        return str(measured.variant.table.sides) if self.of == LAST else self.of

    def read(self, measured: Measured) -> Estimate:
        """With no value where there is none, or nothing can be concluded."""
        of = self.row(measured)
        estimate = measured.rows(self.metric).get(of)
        return Estimate(0) if estimate is None or measured.stalls_in(self.metric, of) else estimate

    def shown(self, estimate: Estimate, places: int | None = None) -> float:
        """The value as `text` rounds it."""
        return as_shown(estimate, self.unit, self.declared.places if places is None else places)

    def text(self, estimate: Estimate, places: int | None = None) -> str:
        places = self.declared.places if places is None else places
        return plain(estimate, self.unit, self.signed, places, self.has_decimals)

    def for_column(self, variants: Sequence[Measured]) -> "Gauge":
        return self._replace(has_decimals=not all(is_whole(self.read(each), self.unit) for each in variants))

    def in_words(self, estimate: Estimate, places: int | None = None) -> str:
        """A value as it stands in the saying, whose noun is a plural."""
        shown = self.shown(estimate, places)
        if self.signed and shown:
            size = plain(size_of(estimate), self.unit, places=self.declared.places if places is None else places)
            return f"{size} {'more' if shown > 0 else 'less'}"
        if self.signed:
            return "no more"
        return "1.0" if shown == 1 and self.unit == "number" else self.text(estimate, places)

    def say(self, *estimates: Estimate, places: int | None = None) -> str:
        """A clause that gives one value, or a range from the first to the second."""
        if self.declared.at_zero and not any(estimate.value for estimate in estimates):
            return self.declared.at_zero
        return self.saying.replace("{}", " to ".join(dict.fromkeys(self.in_words(e, places) for e in estimates)), 1)

    def told(self, measured: Measured, places: int | None = None) -> str:
        return gauge(self.metric, self.of, measured).say(self.read(measured), places=places)

    def places_apart(self, one: Estimate, other: Estimate) -> int | None:
        """More decimals than usual, if the two would read the same and their intervals allow it."""
        return next((places for places in (None, 1, 2) if self.shown(one, places) != self.shown(other, places)), None)

    def differs(self, comparison: Comparison, measured: Measured) -> bool:
        compares = self.compares(measured, comparison.baseline_of(measured))
        return compares and comparison.differs(measured, self.metric, self.row(measured))

    def compares(self, one: Measured, other: Measured) -> bool:
        return not self.declared.grows_with_table or has_one_size([one, other])

    def ranked(self, comparison: Comparison) -> list[tuple[Measured, Estimate]]:
        """The relative changes from the baselines, the largest first. A variant that stalls has none."""
        changes = []
        for measured in comparison.changed:
            baseline, change = comparison.baseline_of(measured), comparison.change(measured, self.metric, self.of)
            new, old = self.read(measured), self.read(baseline)
            if None not in (change.p, new.value, old.value) and self.compares(measured, baseline):
                is_plain = self.unit != "number" or change.low == change.high
                changes.append((measured, change.as_estimate() if is_plain else relative_change(new, old)))
        known = (pair for pair in changes if pair[1].margin is not None)
        return sorted(known, key=lambda pair: -abs(pair[1].value or 0))


def gauge(metric: str, of: str | None = None, about: Experiment | Measured | None = None) -> Gauge:
    """Any row of any metric, in the words that suit a whole run, or one variant."""
    declared = METRICS[metric]
    title, saying = (declared.title, declared.saying) if of is None or not declared.row else declared.row_words
    experiment = about.experiment if isinstance(about, Measured) else about
    variants = [about.variant] if isinstance(about, Measured) else about.variants if about else []
    in_teams = bool(variants) and all(variant.rules.teams for variant in variants)
    words = {"PLAYER": "team" if in_teams else "player", "MOVER": "team" if in_teams else "mover"}
    words |= {"WHO": declared.row.format(of), "GOOD": "strong", "RIVAL": "the toughest simple"}
    if experiment and declared.source in OF_SKILL:
        words["GOOD"] = kind_of_player(experiment.skilled, experiment)
        rivals = [about.rival] if isinstance(about, Measured) and about.rival else experiment.skill_against
        if len(rivals) == 1:
            words["RIVAL"] = kind_of_player(rivals[0], experiment)
    in_title = dict(words)
    if metric in ("win_by_order", "place_by_order") and of in ("1", LAST):
        in_title["WHO"] = f"{'first' if of == '1' else 'last'} {words['MOVER']}"
        words["WHO"] = f"the {in_title['WHO']}"
    return Gauge(metric, capitalized(_filled(title, in_title)), _filled(saying, words), of)


def _filled(template: str, words: dict[str, str]) -> str:
    return re.sub("|".join(words), lambda blank: words[blank[0]], template)


def has_one_size(variants: Sequence[Measured]) -> bool:
    """Win rates and comebacks rise and fall with the number of sides alone, so only then do they compare."""
    return len({measured.variant.table.sides for measured in variants}) == 1


def fair_share(measured: Measured) -> str:
    return exact(round(measured.variant.table.fair_share, 3))


def is_lopsided(measured: Measured) -> bool:
    """Whether player 1's side has a handicap, or other strategies than another side."""
    return measured.variant.has_unlike_sides or bool(measured.variant.table.handicap)


def scorecard_gauges(variants: Sequence[Measured]) -> list[Gauge]:
    """Teams, places, points and handicaps each bring their own."""

    def share(has: Callable[[Measured], object]) -> float:
        return sum(bool(has(measured)) for measured in variants) / len(variants)

    in_points = share(lambda measured: measured.variant.rules.rounds)
    wanted = [
        ("win_by_player", "1", any(map(is_lopsided, variants))),
        ("minutes_median", None, True),
        ("minutes_p90", None, in_points < 1),  # a game of so many rounds barely varies
        ("minutes_after_winner", None, share(lambda measured: measured.rows("minutes_after_winner")) >= _FEW),
        ("win_by_order", "1", True),
        ("win_by_order", LAST, in_points >= _FEW),
        ("skill_win_rate", None, True),
        ("skill_elo", None, True),
        ("captures", None, True),
        ("comeback_share", None, True),
        ("winner_pieces_home", None, in_points >= _FEW),
        ("tie_share", None, in_points == 1),
    ]
    return _given(variants, wanted)


def figure_gauges(variants: Sequence[Measured], one_size: bool) -> list[Gauge]:
    """Up to four: length, fairness, skill and captures, in measures that compare at these tables."""
    wanted = [
        ("win_by_player", "1", one_size and any(map(is_lopsided, variants))),
        ("minutes_median", None, True),
        ("win_by_order", "1", True) if one_size else ("first_player_edge", None, True),
        ("skill_win_rate" if one_size else "skill_elo", None, True),
        ("captures", None, True),
        ("comeback_share", None, one_size),
    ]
    return _given(variants, wanted)[:4]


def _given(variants: Sequence[Measured], wanted: Sequence[tuple[str, str | None, bool]]) -> list[Gauge]:
    """Those that suit, and that any of the variants has."""
    rows = ((metric, of) for metric, of, suits in wanted if suits and any(each.rows(metric) for each in variants))
    return [gauge(metric, of, variants[0].experiment) for metric, of in rows]
