"""Metrics as a reader meets them: a column's title, a clause with the unit in it, and the digits that matter."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.estimates import Estimate, relative_change
from ludosim.analysis.measures import Measured
from ludosim.analysis.metrics import METRICS, Unit
from ludosim.experiment.model import Variant
from ludosim.report.names import lowered, side_noun
from ludosim.report.numbers import exact, plain

LAST = "last"  # as `of`: the last side in the order of play, whatever the table's size
_RISING_WITH_SIZE = "comeback_share", "late_lead_changes"
_FEW = 0.1  # of the variants: what fewer have gets no column
_COUNTED = re.compile(r"\{\} (minute|roll|turn|move|capture|time|point|square)s")


class Gauge(NamedTuple):
    metric: str
    title: str
    saying: str  # with {} for the value
    of: str | None = None
    places: int | None = None  # decimals, where two digits would hide what matters
    weight: float = 0.5  # of a relative change in it, against one in a game's length

    @property
    def unit(self) -> Unit:
        return METRICS[self.metric].unit

    @property
    def signed(self) -> bool:
        return METRICS[self.metric].signed

    @property
    def is_win_rate(self) -> bool:
        return self.metric.startswith("win_by_") or self.metric == "skill_win_rate"

    def row(self, measured: Measured) -> str | None:
        return str(measured.variant.table.sides) if self.of == LAST else self.of

    def read(self, measured: Measured) -> Estimate:
        """With no value where there is none, or nothing can be concluded."""
        of = self.row(measured)
        estimate = measured.rows(self.metric).get(of)
        return Estimate(0) if estimate is None or measured.stalls_in(self.metric, of) else estimate

    def text(self, estimate: Estimate) -> str:
        return plain(estimate, self.unit, self.signed, self.places)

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
        return self.metric not in _RISING_WITH_SIZE or has_one_size([one, other])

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


_GAUGES = (
    Gauge("minutes", "Minutes, on average", "a game averages {} minutes", weight=1),
    Gauge("minutes_median", "Minutes, typical", "a typical game takes {} minutes"),
    Gauge("minutes_p90", "Minutes, 9 in 10", "9 in 10 games end within {} minutes"),
    Gauge("minutes_p99", "Minutes, 99 in 100", "99 in 100 games end within {} minutes"),
    Gauge("minutes_to_winner", "Minutes to a winner", "the first winner takes {} minutes"),
    Gauge("minutes_after_winner", "Minutes after that", "the last PLAYER plays on for {} minutes after the first win"),
    Gauge("rolls", "Rolls", "a game takes {} rolls"),
    Gauge("turns", "Turns", "a game takes {} turns"),
    Gauge("moves", "Moves", "a game has {} moves"),
    Gauge("win_by_order", "Wins by order", "wins by order of play are {}", places=1),
    Gauge("win_by_order", "First MOVER wins", "the first MOVER wins {}", "1", places=1, weight=3),
    Gauge("win_by_order", "Last MOVER wins", "the last MOVER wins {}", LAST, places=1, weight=2),
    Gauge("win_by_seat", "Each seat wins", "each seat wins {}", places=1),
    Gauge("win_by_player", "Each player wins", "each player wins {}", places=1),
    Gauge("win_by_player", "Player 1 wins", "player 1 wins {}", "1", places=1, weight=3),
    Gauge("place_by_order", "First MOVER's place", "the first MOVER's mean place is {}", "1", places=2, weight=2),
    Gauge(
        "first_player_edge",
        "First MOVER's wins over a fair share",
        "the first MOVER wins {} over a fair share",
        places=1,
    ),
    Gauge("skill_win_rate", "A good PLAYER wins", "a good PLAYER wins {}", weight=1.5),
    Gauge("skill_edge", "A good PLAYER's wins over a fair share", "a good PLAYER wins {} over a fair share"),
    Gauge("captures", "Captures", "a game has {} captures", weight=0.4),
    Gauge("comeback_share", "Comebacks", "{} of wins are comebacks", weight=0.8),
    Gauge("comeback_ratio", "Comebacks against chance", "comebacks are {} as common as by pure chance", weight=0.8),
    Gauge("late_lead_changes", "Late lead changes", "the lead changes {} times from halfway on", weight=0.2),
    Gauge("tie_share", "Ties", "{} of games end in a tie", weight=0.1),
    Gauge("winning_margin", "Winning margin, MARGIN", "the winner is {} MARGIN ahead", weight=0.3),
    Gauge("dead_roll_share", "Rolls with no move", "{} of rolls give no move", weight=0.2),
    Gauge("choice_share", "Moves with a choice", "{} of moves offer a choice", weight=0.2),
    Gauge("first_entry_turns", "Turns to enter", "a player needs {} turns to enter"),
    Gauge(
        "first_entry_turns_p90", "Turns to enter, 9 in 10", "9 in 10 players wait at most {} turns to enter", weight=0.2
    ),
    Gauge("first_entry_turns_p99", "Turns to enter, 99 in 100", "99 in 100 players wait at most {} turns to enter"),
)
_BY_KEY = {(each.metric, each.of): each for each in _GAUGES}
_ROW_NAMES = {"win_by_order": "mover {}", "win_by_seat": "seat {}", "win_by_player": "player {}"}


def gauge(metric: str, of: str | None = None, variants: Sequence[Variant] = ()) -> Gauge:
    """Any row of any metric, in the words that suit these variants."""
    found = _BY_KEY.get((metric, of)) or _unlisted(metric, of)
    if (metric, of) not in _BY_KEY:
        return found
    tables = [variant.table for variant in variants]
    side = side_noun(tables) if tables else "player"
    in_points = bool(tables) and all(table.rules.rounds for table in tables)
    words = {"PLAYER": side, "MOVER": side.replace("player", "mover"), "MARGIN": "points" if in_points else "squares"}
    for blank, word in words.items():
        found = found._replace(title=found.title.replace(blank, word), saying=found.saying.replace(blank, word))
    return found


def label_of_metric(metric: str) -> str:
    return gauge(metric).title if metric in ("skill_edge", "skill_win_rate") else METRICS[metric].label


def _unlisted(metric: str, of: str | None) -> Gauge:
    if of is not None and metric.startswith("win_by_"):
        who = _ROW_NAMES.get(metric, "“{}”").format(of)
        return Gauge(metric, f"{who[0].upper()}{who[1:]} wins", f"{who} wins {{}}", of, places=1)
    title = METRICS[metric].label + (f", {of}" if of else "")
    return Gauge(metric, title, f"“{lowered(title)}” is {{}}", of)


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
