"""A metric's row as a reader meets it, and which rows a scorecard and its figures show."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.estimates import Estimate, relative_change
from ludosim.analysis.measures import Measured
from ludosim.analysis.metrics import LAST, METRICS, Metric, Unit
from ludosim.experiment import Variant
from ludosim.report.names import capitalized
from ludosim.report.numbers import exact, plain

_FEW = 0.1  # of the variants: what fewer have gets no column
_COUNTED = re.compile(r"\{\} (minute|roll|turn|move|capture|time|point|square)s")


class Gauge(NamedTuple):
    metric: str
    title: str
    saying: str  # with {} for the value
    of: str | None = None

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

    def text(self, estimate: Estimate) -> str:
        return plain(estimate, self.unit, self.signed, self.declared.places)

    def say(self, value: str) -> str:
        saying = _COUNTED.sub(r"{} \1", self.saying) if value == "1" else self.saying
        return saying.replace("{}", value, 1)

    def with_unit(self, value: str) -> str:
        noun = _COUNTED.search(self.saying)
        return f"{value} {noun[1]}{'s' * (value != '1')}" if noun else value

    def told(self, measured: Measured) -> str:
        return self.say(self.text(self.read(measured)))

    def differs(self, comparison: Comparison, measured: Measured) -> bool:
        return self.compares(measured, comparison.baseline) and comparison.differs(
            measured, self.metric, self.row(measured)
        )

    def compares(self, one: Measured, other: Measured) -> bool:
        return not self.declared.grows_with_table or has_one_size([one, other])

    def change(self, comparison: Comparison, measured: Measured) -> Estimate:
        """From the baseline: relative for a number, and a plain difference for a share."""
        change = comparison.change(measured, self.metric, self.row(measured))
        new, old = self.read(measured), self.read(comparison.baseline)
        if (
            change.p is None
            or new.value is None
            or old.value is None
            or not self.compares(measured, comparison.baseline)
        ):
            return Estimate(0)
        return change.as_estimate() if self.unit == "share" or change.low == change.high else relative_change(new, old)

    def ranked(self, comparison: Comparison) -> list[tuple[Measured, Estimate]]:
        """The largest change first. A variant that stalls has no rank, or it would pass for a short game."""
        changes = [(measured, self.change(comparison, measured)) for measured in comparison.others]
        return sorted(
            (pair for pair in changes if pair[1].margin is not None), key=lambda pair: -abs(pair[1].value or 0)
        )


def gauge(metric: str, of: str | None = None, variants: Sequence[Variant] = ()) -> Gauge:
    """Any row of any metric, in the words that suit these variants."""
    declared, some = METRICS[metric], [variant.rules for variant in variants]
    title, saying = (declared.title, declared.saying) if of is None or not declared.row else declared.row_words
    in_teams, in_points = (bool(some) and all(getattr(rules, key) for rules in some) for key in ("teams", "rounds"))
    words = {"PLAYER": "team" if in_teams else "player", "MOVER": "team" if in_teams else "mover"}
    words |= {"MARGIN": "points" if in_points else "squares", "WHO": declared.row.format(of)}
    if declared.row == "mover {}" and of in ("1", LAST):
        words["WHO"] = f"the {'first' if of == '1' else of} {words['MOVER']}"
    title, saying = (re.sub("|".join(words), lambda blank: words[blank[0]], text) for text in (title, saying))
    return Gauge(metric, capitalized(title.removeprefix("the ")), saying, of)


def has_one_size(variants: Sequence[Measured]) -> bool:
    """Win rates and comebacks rise and fall with the number of sides alone, so only then do they compare."""
    return len({measured.variant.table.sides for measured in variants}) == 1


def fair_share(measured: Measured) -> str:
    return exact(round(measured.variant.table.fair_share, 3))


def scorecard_gauges(variants: Sequence[Measured]) -> list[Gauge]:
    """Teams, places, points and handicaps each bring their own."""
    in_points = _share([measured.variant.rules.rounds > 0 for measured in variants])
    wanted = [
        ("win_by_player", "1", True),
        ("minutes_median", None, True),
        ("minutes_p90", None, in_points < 1),  # a game of so many rounds barely varies
        ("minutes_to_winner", None, True),
        ("minutes_after_winner", None, True),
        ("win_by_order", "1", True),
        ("win_by_order", LAST, in_points >= _FEW),
        ("place_by_order", "1", in_points < _FEW),
        ("skill_win_rate", None, True),
        ("captures", None, True),
        ("comeback_share" if _is_mostly_one_size(variants) else "comeback_ratio", None, True),
        ("winning_margin", None, in_points == 1),
        ("tie_share", None, True),
    ]
    suiting = given(variants, *((metric, of) for metric, of, suits in wanted if suits))
    return [each for each in suiting if _share([bool(m.rows(each.metric)) for m in variants]) >= _FEW]


def figure_gauges(comparison: Comparison, as_changes: bool = False) -> list[Gauge]:
    """Up to four. The first mover has a panel only where moving first matters, and not one of noise.

    A figure of changes leaves out the tables that do not compare.
    """
    variants = comparison.variants
    one_size = as_changes or has_one_size(variants)
    first = ("win_by_order", "1") if one_size else ("first_player_edge", None)
    wanted = [
        ("minutes" if as_changes else "minutes_median", None),
        *([("win_by_player", "1")] if one_size and not as_changes else []),
        ("skill_win_rate" if one_size else "skill_edge", None),
        ("captures", None),
        *([first] if _first_player_varies(comparison) else []),
        ("comeback_share" if one_size else "comeback_ratio", None),
    ]
    return given(variants, *wanted)[:4]


def _first_player_varies(comparison: Comparison) -> bool:
    return bool(comparison.first_player_matters) and any(
        comparison.differs(measured, "first_player_edge") for measured in comparison.others
    )


def _is_mostly_one_size(variants: Sequence[Measured]) -> bool:
    return _share([not has_one_size([variants[0], measured]) for measured in variants]) < _FEW


def _share(facts: Sequence[bool]) -> float:
    return sum(facts) / len(facts)


def given(variants: Sequence[Measured], *keys: tuple[str, str | None]) -> list[Gauge]:
    """Those that any of the variants has."""
    tables = [measured.variant for measured in variants]
    return [gauge(metric, of, tables) for metric, of in keys if any(m.rows(metric) for m in variants)]
