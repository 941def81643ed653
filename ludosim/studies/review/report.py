"""The report of a review: the rules, the dice, luck and mistakes, and whom the players play like."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl
from scipy import special

from ludosim.analysis.estimates import ALPHA, Estimate
from ludosim.config.writer import yaml_text
from ludosim.experiment import Variant
from ludosim.files import json_text
from ludosim.report.names import game_played, lowered
from ludosim.report.numbers import MISSING
from ludosim.report.publish import csv_text
from ludosim.report.report import Cell, Column, Finding, Grid, Report, Row, Section
from ludosim.rules.ruleset import Rules, changes_from, in_short
from ludosim.rules.settings import plain_value
from ludosim.spelling import counted, join_words, quote
from ludosim.studies.review import Review
from ludosim.studies.review.dice import DROUGHT, LUCK, NO_SIGN, NOT_TESTED, UNFAIR, Test
from ludosim.studies.review.following import COMPLETE, CUT_SHORT, UNCLEAR
from ludosim.studies.review.judging import move_in_words
from ludosim.studies.review.reading import NONE

if TYPE_CHECKING:  # matplotlib is slow to import, and only a page needs it
    from ludosim.report.figures.style import Drawn, Labels

SUMMARY, PLAYERS = "review.json", "players.yaml"
MOST_ROWS, _MOST_TOLD, _WORST_EACH, _FEWEST_CHOICES = 200, 3, 3, 30
# Each test's column, and the rolls that it counts with what it looks for in them.
_TESTS = {
    **{str(face): (f"A {face}", f"a {face} came up", "dice") for face in range(1, 7)},
    "repeat": ("Same face again", "the same face came again", "dice"),
    "again": ("A 6 after a 6", "a 6 followed a 6", "tries"),
    "drought": ("A 6 when overdue", f"a 6 came after {DROUGHT} or more dice without one", "tries"),
    "capture": ("Can capture", "the roll could capture", "rolls with a capture in reach"),
    "enter": ("Can enter", "the roll could bring a piece out", "rolls with a piece waiting"),
    "home": ("Can come home", "the roll could bring a piece home", "rolls with home in reach"),
}


class ReviewReport(Report):
    def __init__(self, review: Review, title: str) -> None:
        self.review, self.log, self.title = review, review.log, title
        self.rules = ":".join(in_short(review.table.rules))
        sizes = join_words(sorted(set(review.games["players"])), "or")
        rolls = counted(int((self.log.faces[:, 0] > 0).sum()), "roll")
        self.setting = f"{counted(len(self.log.games), 'game')} of {sizes} players and {rolls}."
        self.game = game_played(Variant("", review.table, (), "fixed"))
        self.failed = review.dice.failed() if review.dice else {}

    @cached_property
    def people(self) -> pl.DataFrame:
        """A row for each name, in their order. One that has several seats in a game counts for each."""
        by_game = self.review.outings.group_by("name", "game", maintain_order=True).agg(
            pl.col("won", "luck", "loss", "random_loss", "choices").sum(), seats=pl.len()
        )
        seats, games = pl.sum("seats"), pl.len()

        def error(key: str) -> pl.Expr:
            residuals = pl.col(key) - pl.col("seats") * pl.sum(key) / seats
            return pl.when(games > 1).then(((residuals**2).sum() * games / (games - 1)).sqrt() / seats)

        people = by_game.group_by("name").agg(
            *((pl.sum(key) / seats).alias(key) for key in ("luck", "loss")),
            *(error(key).alias(f"{key}_margin") for key in ("luck", "loss")),
            games=seats,
            wins=pl.sum("won"),
            distinct=games,
            mistakes=pl.when(pl.sum("random_loss") > 0).then((pl.sum("loss") / pl.sum("random_loss")).clip(0, 1)),
        )
        factor = special.stdtrit(people["distinct"].to_numpy() - 1.0, 1 - ALPHA / 2)
        return people.with_columns(pl.col("luck_margin", "loss_margin") * pl.Series(factor)).sort("name")

    @cached_property
    def worst_moves(self) -> pl.DataFrame:
        """The costliest of each name and of each game, the worst first."""
        losses = self.review.losses.filter(pl.col("loss") > 0).sort("loss", "row", descending=[True, False])
        rows = losses["row"].to_numpy()
        losses = losses.with_columns(name=self.log.name[rows], game=self.log.game[rows], line=self.log.line[rows])
        return losses.filter(
            pl.any_horizontal(pl.int_range(pl.len()).over(key) < _WORST_EACH for key in ("name", "game"))
        )

    def called(self, name: int) -> str:
        """The index past the last name stands for everyone."""
        if name == len(self.log.names):
            return "Everyone together"
        text = self.log.names[name]
        return f"Player {text}" if not self.log.has_names else text

    def json(self) -> dict[str, Any]:
        review, fit = self.review, self.review.fit
        players = [
            {"name": self.log.names[each["name"]], "games": each["games"], "wins": each["wins"]}
            | {"dice": self._dice(each["name"]), "mistakes": _rounded(each["mistakes"])}
            | {key: _interval(estimate_of(each, key)) for key in ("luck", "loss")}
            for each in self.people.iter_rows(named=True)
        ]
        return {
            "games": len(self.log.games),
            "complete": review.complete,
            "faults": review.faults,
            "explained_by": [each.text for each in review.explanations],
            "players": players,
            "dice": UNFAIR if self.failed else self._dice(len(self.log.names)),
            "incomplete_log": review.is_incomplete,
            "logged": {"weights": fit.weights, "mistakes": fit.mistakes}
            | {"agreement": {name: _rounded(share) for name, share in fit.agreement.items()}},
        }

    def verdict(self) -> list[Finding]:
        return [Finding(text) for about in (self._of_rules, self._of_dice, self._of_people) for text in [*about()][:1]]

    def findings(self) -> list[Section]:
        sections = {
            "The rules": [*self._of_rules()][1:],
            "The dice": [*self._of_dice()][1:],
            "The costliest moves": [
                self._told_move(each) for each in self.worst_moves[:_MOST_TOLD].iter_rows(named=True)
            ],
            "How they play": [*self._of_fit()],
        }
        return [Section(heading, list(map(Finding, texts))) for heading, texts in sections.items() if texts]

    def cautions(self) -> list[str]:
        cautions = ["The log is incomplete: it has no roll without a move."] * self.review.is_incomplete
        if len(unclear := self.review.games.filter(ending=UNCLEAR)):
            cautions.append(
                f"In {counted(len(unclear), 'game')} a row fits more than one legal move, first on line "
                f"{self.log.line[unclear['row']].min()}, and what follows it is left out. Add the column `using`."
            )
        if lines := self.log.renamed:
            cautions.append(
                f"A seat has a second name within a game, {counted(len(lines), 'time')}, first on line {lines[0]}. "
                "The whole game counts for the name that it has most often."
            )
        return cautions

    def scorecard(self) -> Grid:
        rows = []
        for each in self.people[:MOST_ROWS].iter_rows(named=True):
            share = each["mistakes"]
            cells = [Cell(f"{each[key]:,}", each[key]) for key in ("games", "wins")]
            cells += [
                Cell(self._dice(each["name"])),
                *(_points(estimate_of(each, key), key) for key in ("luck", "loss")),
            ]
            rows.append(
                Row(self.called(each["name"]), [*cells, Cell(MISSING if share is None else f"{share:.0%}", share)])
            )
        key = (
            "Luck is the chance of winning that a game's rolls gave, and Lost is what the player's choices gave away, "
            "both in points a game. Mistakes is the share of random moves with which expert would lose as much."
        )
        key += f" by-name.csv has all {len(self.people):,} names." * (len(self.people) > MOST_ROWS)
        if self.review.complete < len(self.log.games):
            key += f" Only the {counted(self.review.complete, 'game')} followed to the end can be wins."
        return Grid("Name", list(map(Column, ["Games", "Wins", "Dice", "Luck", "Lost", "Mistakes"])), rows, key=key)

    def further_grids(self) -> list[Grid]:
        faults = [
            Row(each["game"], [Cell(f"{each['line']}", each["line"]), Cell(each["position"]), Cell(each["reason"])])
            for each in self.review.faults[:MOST_ROWS]
        ]
        moves = []
        for each in self.worst_moves[:MOST_ROWS].iter_rows(named=True):
            cells = [Cell(self.log.games[each["game"]]), Cell(str(each["line"]), each["line"])]
            cells += [
                Cell(move_in_words(self.review.table, each)),
                Cell(move_in_words(self.review.table, each, "best_")),
            ]
            moves.append(Row(self.called(each["name"]), [*cells, Cell(f"{100 * each['loss']:.1f}", each["loss"])]))
        grids = [
            Grid("Game", list(map(Column, ["Line", "Position", "Fault"])), faults, "Each game's first fault"),
            Grid(
                "Name",
                list(map(Column, ["Game", "Line", "Played", "Better", "Points lost"])),
                moves,
                "The costliest moves",
            ),
            self._dice_grid(),
        ]
        return [grid for grid in grids if grid.rows]

    def stand_ins(self) -> dict[str, str]:
        from ludosim.studies.review.figure import names_shown

        return {self.called(name): f"name {name + 1}" for name in names_shown(self)}

    def figures(self, label: "Labels") -> Iterator["Drawn"]:
        from ludosim.studies.review.figure import figures_of

        return figures_of(self, label)

    def files(self) -> dict[str, str]:
        summary, log, review = self.json(), self.log, self.review
        texts = [
            pl.col(key).replace_strict(dict(enumerate(each)), return_dtype=pl.String)
            for key, each in (("game", log.games), ("name", log.names))
        ]
        outings = review.outings.with_columns(
            pl.col("player") + 1, complete=review.games["ending"].gather(review.outings["game"]) == COMPLETE
        )
        moves = self.worst_moves.select(
            "game", "name", "line", pl.exclude("game", "name", "line", "row", "random_loss")
        )
        people = pl.json_normalize(summary["players"], separator="_", infer_schema_length=None)
        frames = {
            "by-name.csv": people,
            "by-game.csv": outings.drop("random_loss").with_columns(texts),
            "worst-moves.csv": moves.with_columns(*texts, pl.col(pl.Int16).replace(NONE, None)),
            "faults.csv": pl.DataFrame(review.faults, {"game": str, "line": int, "reason": str, "position": str}),
        }
        tables = {
            name: csv_text(frame.with_columns(pl.col(pl.Float32, pl.Float64).round(4)))
            for name, frame in frames.items()
        }
        return tables | {SUMMARY: json_text(summary), PLAYERS: self._config()}

    def _config(self) -> str:
        table, fit = self.review.table, self.review.fit
        changes = changes_from(Rules(table.rules.preset), table.rules)
        config = {
            "players": table.players,
            **({"seats": list(table.seats)} if table.seats != type(table)(table.rules, table.players).seats else {}),
            **({"handicap": plain_value(dict(table.handicap))} if table.handicap else {}),
            "strategy": "logged",
            "rules": plain_value({"preset": table.rules.preset, **changes}),
            "strategies": {
                "logged": {"base": "logged-flawless", "mistakes": f"{fit.mistakes:.1%}"},
                "logged-flawless": fit.weights,
            },
        }
        return (
            f"# `logged` plays as the people in the log did, judged from {counted(fit.choices, 'choice')}.\n"
            f"{yaml_text(config)}\n# What would a rule do to them?\n"
            "# variants:\n#   today: {}\n#   two dice: {dice: 2}\n"
        )

    def _dice(self, name: int) -> str:
        dice = self.review.dice
        is_tested = dice is not None and dice.tests["6"].tries[name] > 0
        return UNFAIR if name in self.failed else NO_SIGN if is_tested else NOT_TESTED

    def _of_rules(self) -> Iterator[str]:
        review, games = self.review, len(self.log.games)
        if not review.faults:
            yield f"No step breaks the rules of {self.rules}."
        else:
            count = len(review.faults)
            which = "The game" if games == 1 else f"{count:,} of the {games:,} games"
            broken = f"{which} break{'s' * (count == 1)} the rules of {self.rules}"
            better = [
                f"{each.text} ({lowered(each.label)}), {f'only {each.faults:,}' if each.faults else 'no game'} would"
                for each in review.explanations[:_MOST_TOLD]
            ]
            if review.is_incomplete:
                yield (
                    "The log is incomplete: it has no roll without a move, so it seems to hold only the rolls with a "
                    "move or a choice. Log every roll, and leave `from` empty where nothing moved."
                )
            elif better and not review.other_preset:
                yield f"{broken}. With {better.pop(0)}."
            elif review.other_preset:
                yield f"{broken}. Most follow those of {review.other_preset}: review them with that."
            else:
                yield f"{broken}, and no change of a single setting explains that."
            for fault in review.faults[:_MOST_TOLD]:
                where = f"game {quote(fault['game'])}, position {fault['position']}"
                yield f"Line {fault['line']} ({where}). {fault['reason']}"
            yield from (f"Or else: with {each}." for each in better if not review.is_incomplete)
        if short := int((review.games["ending"] == CUT_SHORT).sum()):
            yield f"In {counted(short, 'game')}, the log stops before the end."

    def _of_dice(self) -> Iterator[str]:
        if (dice := self.review.dice) is None or not dice.tests["6"].tries.any():
            yield "The dice were not tested, since rows that are missing or misread would make any dice look biased."
            return
        everyone = len(self.log.names)
        accused = [name for name in self.failed if name != everyone] or list(self.failed)
        if accused:
            first = accused[0]
            whose = "The dice" if first == everyone else f"The dice of {self._quoted(first)}"
            others = f" So are those of {counted(len(accused) - 1, 'more name')}." * (len(accused) > 1)
            yield f"{whose} are unfair: {_told_test(self.failed[first][0], first)}.{others}"
            rest = [(name, test) for name in accused[:_MOST_TOLD] for test in self.failed[name][:_MOST_TOLD]][1:]
            yield from (f"{self._quoted(name)}: {_told_test(test, name)}." for name, test in rest)
        else:
            is_short = not np.isfinite(dice.smallest_shown("capture")).any()
            yield f"The dice show no sign of bias{', though so few rolls can show little' * is_short}."
        most = int(dice.tests["6"].tries[:everyone].argmax())
        limits = []
        for kind, what in ("6", "6s in {} of the dice"), ("capture", "a capture in {} of the rolls with one in reach"):
            if np.isfinite(share := dice.smallest_shown(kind)[most]):
                due = dice.tests[kind].due[most] / dice.tests[kind].tries[most]
                limits.append(what.format(f"{share:.1%}") + f", where {due:.1%} is due")
        if limits:
            who = self._quoted(most) + ", who rolled most" * (everyone > 1)
            yield f"A small bias would not show in a log of this size. For {who}, it takes {', or '.join(limits)}."
        else:
            yield "This log is too short to show even a large bias."

    def _of_people(self) -> Iterator[str]:
        if len(self.log.games) == 1 and (won := self.review.outings.filter("won")).height:
            luck, loss = 100 * won["luck"][0], 100 * won["loss"].to_numpy().sum()
            winners = join_words(map(self._quoted, won["name"]))
            yield f"{winners} won, with {luck:+.0f} points of luck, and {loss:.0f} lost by mistakes."
        elif self.review.losses.height >= _FEWEST_CHOICES:
            lost, at_random = (float(self.review.losses[key].to_numpy().sum()) for key in ("loss", "random_loss"))
            share = min(lost / at_random, 1) if at_random else 0
            yield f"The players' choices lose as much as expert would with {share:.0%} of its moves made at random."

    def _of_fit(self) -> Iterator[str]:
        fit = self.review.fit
        if not fit.agreement:
            yield f"{PLAYERS} has a strategy fitted to {counted(fit.choices, 'choice')}: too few games to check it on."
            return
        stock = sorted(
            (name for name in fit.agreement if name not in ("logged", "random")), key=lambda name: -fit.agreement[name]
        )
        yield (
            f"The strategy “logged”, in {PLAYERS}, picks the logged move {fit.agreement['logged']:.0%} of the time, in "
            f"games that it was not fitted to. To play like them, it makes {fit.mistakes:.0%} of its moves at random."
        )
        yield (
            f"Of the stock strategies, “{stock[0]}” comes nearest, with {fit.agreement[stock[0]]:.0%}. "
            f"A random move is the logged one {fit.agreement['random']:.0%} of the time."
        )

    def _dice_grid(self) -> Grid:
        tests, everyone = self.review.dice.tests if self.review.dice else {}, len(self.log.names)

        def cell(test: Test, name: int) -> Cell:
            if not (tries := test.tries[name]):
                return Cell(MISSING)
            share, is_biased = test.seen[name] / tries, test.kind in (each.kind for each in self.failed.get(name, ()))
            mark = ("▲" if test.seen[name] > test.due[name] else "▼") * is_biased
            return Cell(f"{share:.1%}", share, mark=mark, note=f"due {test.due[name] / tries:.1%}")

        names = list(dict.fromkeys([everyone, *self.failed, *range(everyone)]))[:MOST_ROWS] if tests else []
        rows = [Row(self.called(name), [cell(tests[kind], name) for kind in _TESTS]) for name in names]
        key = "The last three count the rolls in which some faces could, and others not. ▲ and ▼ are more than chance."
        return Grid("Name", [Column(title) for title, _, _ in _TESTS.values()], rows, "The dice", key)

    def _quoted(self, name: int) -> str:
        return (
            f"“{quote(self.called(name))}”" if self.log.has_names and name < len(self.log.names) else self.called(name)
        )

    def _told_move(self, loss: dict[str, Any]) -> str:
        table = self.review.table
        return (
            f"{self._quoted(loss['name'])}, on line {loss['line']} (game {quote(self.log.games[loss['game']])}): "
            f"{move_in_words(table, loss)} left a chance of {loss['best_chance'] - loss['loss']:.0%}, and "
            f"{move_in_words(table, loss, 'best_')} would have left {loss['best_chance']:.0%}."
        )


def estimate_of(person: dict[str, Any], key: str) -> Estimate:
    value, margin = person[key], person[f"{key}_margin"]
    if margin is None:
        return Estimate(person["games"], value)
    return Estimate(person["games"], value, max(value - margin, 0 if key == "loss" else -np.inf), value + margin)


def _told_test(test: Test, name: int) -> str:
    tries, seen = test.tries[name], test.seen[name]
    if test.kind == LUCK:
        gave = "added" if seen > 0 else "took away"
        return f"{tries:,.0f} rolls {gave} chances worth {abs(seen):.1f} games, far more than honest dice would"
    _, happened, of = _TESTS[test.kind]
    return f"{happened} in {seen / tries:.1%} of {tries:,.0f} {of}, where {test.due[name] / tries:.1%} is due"


def _points(estimate: Estimate, key: str) -> Cell:
    sign = "+" * (key == "luck")
    ends = [f"{100 * end:{sign}.1f}" for end in (estimate.value, estimate.low, estimate.high) if end is not None]
    return Cell(ends[0], estimate.value, " to ".join(ends[1:]))


def _rounded(number: float | None) -> float | None:
    return None if number is None else round(number, 5) + 0.0


def _interval(estimate: Estimate) -> dict[str, float | None]:
    return {key: _rounded(getattr(estimate, key)) for key in ("value", "low", "high")}
