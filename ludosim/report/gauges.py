"""A metric's row as a reader meets it, and which rows a scorecard and its figures show."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.estimates import Estimate, relative_change
from ludosim.analysis.measures import Key, Measured
from ludosim.analysis.metrics import LAST, METRICS, Metric, Unit
from ludosim.experiment import OF_SKILL, Experiment
from ludosim.report.names import capitalized, kind_of_player
from ludosim.report.numbers import exact, is_whole, plain

_FEW = 0.1  # of the variants: what fewer have gets no column
_COUNTED = re.compile(r"\{\} (minute|roll|turn|move|capture|time|piece|game)s")

_WAYS = {"-": "less", "+": "more", "": "more"}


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

    @property
    def is_ceiling(self) -> bool:
        """Whether its saying already has the sense of "at most"."""
        return "within {}" in self.saying or "at most {}" in self.saying

    def row(self, measured: Measured) -> str | None:
        return str(measured.variant.table.sides) if self.of == LAST else self.of

    def read(self, measured: Measured) -> Estimate:
        """With no value where there is none, or nothing can be concluded."""
        of = self.row(measured)
        estimate = measured.rows(self.metric).get(of)
        return Estimate(0) if estimate is None or measured.stalls_in(self.metric, of) else estimate

    def text(self, estimate: Estimate, places: int | None = None) -> str:
        places = self.declared.places if places is None else places
        return plain(estimate, self.unit, self.signed, places, self.has_decimals)

    def for_column(self, variants: Sequence[Measured]) -> "Gauge":
        return self._replace(has_decimals=not all(is_whole(self.read(each), self.unit) for each in variants))

    def say(self, value: str) -> str:
        if value == "0" and self.declared.at_zero:
            return self.declared.at_zero
        if self.signed:
            value = re.sub(r"([-+]?)([\d.,]+%)", lambda found: f"{found[2]} {_WAYS[found[1]]}", value)
            value = re.sub(r"^0(\.0+)?% more$", "no more", value)
        saying = _COUNTED.sub(r"{} \1", self.saying) if value == "1" else self.saying
        return saying.replace("{}", value, 1)

    def with_unit(self, value: str) -> str:
        if noun := _COUNTED.search(self.saying):
            return f"1 {noun[1]}" if value == "1" else f"{value} {noun[1]}s"
        return f"{value} Elo" if self.unit == "elo" else value

    def about(self, measured: Measured) -> "Gauge":
        """In the words that suit this variant."""
        return gauge(self.metric, self.of, measured)

    def told(self, measured: Measured) -> str:
        return self.about(measured).say(self.text(self.read(measured)))

    def differs(self, comparison: Comparison, measured: Measured) -> bool:
        compares = self.compares(measured, comparison.baseline_of(measured))
        return compares and comparison.differs(measured, self.metric, self.row(measured))

    def compares(self, one: Measured, other: Measured) -> bool:
        return not self.declared.grows_with_table or has_one_size([one, other])

    def change(self, comparison: Comparison, measured: Measured) -> Estimate:
        """From its baseline: relative for a number, and a plain difference for a share or a rating."""
        change, baseline = (
            comparison.change(measured, self.metric, self.row(measured)),
            comparison.baseline_of(measured),
        )
        new, old = self.read(measured), self.read(baseline)
        if change.p is None or new.value is None or old.value is None or not self.compares(measured, baseline):
            return Estimate(0)
        is_plain = self.unit in ("share", "elo") or change.low == change.high
        return change.as_estimate() if is_plain else relative_change(new, old)

    def ranked(self, comparison: Comparison) -> list[tuple[Measured, Estimate]]:
        """The largest change first. A variant that stalls has no rank, or it would pass for a short game."""
        changes = [(measured, self.change(comparison, measured)) for measured in comparison.changed]
        return sorted(
            (pair for pair in changes if pair[1].margin is not None), key=lambda pair: -abs(pair[1].value or 0)
        )


def gauge(metric: str, of: str | None = None, about: Experiment | Measured | None = None) -> Gauge:
    """Any row of any metric, in the words that suit a whole run, or one variant."""
    declared = METRICS[metric]
    title, saying = (declared.title, declared.saying) if of is None or not declared.row else declared.row_words
    experiment = about.experiment if isinstance(about, Measured) else about
    variants = [about.variant] if isinstance(about, Measured) else about.variants if about else []
    in_teams = bool(variants) and all(variant.rules.teams for variant in variants)
    words = {"PLAYER": "team" if in_teams else "player", "MOVER": "team" if in_teams else "mover"}
    words |= {"WHO": declared.row.format(of), "GOOD": "strong", "RIVAL": "the toughest simple"}
    if declared.row == "mover {}" and of in ("1", LAST):
        words["WHO"] = f"the {'first' if of == '1' else of} {words['MOVER']}"
    if experiment and declared.source in OF_SKILL:
        words["GOOD"] = kind_of_player(experiment.skilled, experiment)
        rivals = [about.rival] if isinstance(about, Measured) and about.rival else experiment.skill_against
        words["RIVAL"] = kind_of_player(rivals[0], experiment) if len(rivals) == 1 else words["RIVAL"]
    title, saying = (re.sub("|".join(words), lambda blank: words[blank[0]], text) for text in (title, saying))
    return Gauge(metric, capitalized(title.removeprefix("the ")), saying, of)


def given(variants: Sequence[Measured], *keys: Key) -> list[Gauge]:
    """Those that any of the variants has."""
    about = variants[0] if len(variants) == 1 else variants[0].experiment
    return [gauge(metric, of, about) for metric, of in keys if any(m.rows(metric) for m in variants)]


def has_one_size(variants: Sequence[Measured]) -> bool:
    """Win rates and comebacks rise and fall with the number of sides alone, so only then do they compare."""
    return len({measured.variant.table.sides for measured in variants}) == 1


def fair_share(measured: Measured) -> str:
    return exact(round(measured.variant.table.fair_share, 3))


def is_lopsided(measured: Measured) -> bool:
    """Whether player 1's side has a handicap, or other strategies than another side."""
    return measured.variant.has_unlike_sides or bool(measured.variant.table.handicap)


def wins_early(measured: Measured) -> bool:
    """Whether a winner may have pieces that are not home."""
    home = measured["winner_pieces_home"].value
    return home is not None and home < measured.variant.rules.pieces - 0.005


def scorecard_gauges(variants: Sequence[Measured]) -> list[Gauge]:
    """Teams, places, points and handicaps each bring their own."""
    in_points = _share([measured.variant.rules.rounds > 0 for measured in variants])
    wanted = [
        ("win_by_player", "1", any(map(is_lopsided, variants))),
        ("minutes_median", None, True),
        ("minutes_p90", None, in_points < 1),  # a game of so many rounds barely varies
        ("minutes_to_winner", None, True),
        ("minutes_after_winner", None, True),
        ("win_by_order", "1", True),
        ("win_by_order", LAST, in_points >= _FEW),
        ("place_by_order", "1", in_points < _FEW),
        ("skill_win_rate", None, True),
        ("skill_elo", None, True),
        ("captures", None, True),
        ("comeback_share", None, True),
        ("winner_pieces_home", None, _share(list(map(wins_early, variants))) >= _FEW),
        ("winning_margin", None, in_points == 1),
        ("tie_share", None, in_points == 1),
    ]
    suiting = given(variants, *((metric, of) for metric, of, suits in wanted if suits))
    least = 1 / len(variants) if variants[0].experiment.spared else _FEW
    return [each for each in suiting if _share([bool(m.rows(each.metric)) for m in variants]) >= least]


def figure_gauges(comparison: Comparison, as_changes: bool = False) -> list[Gauge]:
    """Up to four. The first mover has a panel only where moving first matters, and not one of noise.

    A figure of changes leaves out the tables that do not compare.
    """
    variants = comparison.variants
    one_size = as_changes or has_one_size(variants)
    varies = bool(comparison.first_player_matters) and any(comparison.differs(m, "first_player_edge") for m in variants)
    wanted = [
        ("minutes" if as_changes else "minutes_median", None, True),
        ("win_by_player", "1", one_size and not as_changes and any(map(is_lopsided, variants))),
        ("skill_win_rate" if one_size else "skill_elo", None, True),
        ("captures", None, True),
        ("win_by_order", "1", varies) if one_size else ("first_player_edge", None, varies),
        ("comeback_share", None, one_size),
    ]
    return given(variants, *((metric, of) for metric, of, suits in wanted if suits))[:4]


def _share(facts: Sequence[bool]) -> float:
    return sum(facts) / len(facts)
