"""The report of a review: the rules, the dice, luck and mistakes, and whom the players play like."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl

from ludosim.analysis.estimates import Estimate
from ludosim.config.writer import yaml_text
from ludosim.files import json_text
from ludosim.report.numbers import MISSING
from ludosim.report.publish import csv_text
from ludosim.report.report import ABOVE, BELOW, Cell, Column, Grid, Report, Row, Section
from ludosim.rules.ruleset import Rules, changes_from, in_short
from ludosim.rules.settings import label_of, plain_value
from ludosim.rules.table import Table
from ludosim.spelling import counted, join_words, quote
from ludosim.studies.review import Review, estimate_of
from ludosim.studies.review.dice import DROUGHT, LUCK, NOT_TESTED, Test
from ludosim.studies.review.explaining import Explanation
from ludosim.studies.review.following import COMPLETE, UNCLEAR
from ludosim.studies.review.judging import move_in_words
from ludosim.studies.review.log import NONE

if TYPE_CHECKING:  # matplotlib is slow to import, and only a page needs it
    from ludosim.report.figures.style import Drawn, Labels

SUMMARY, PLAYERS = "review.json", "players.yaml"
_MOST_ROWS, _MOST_TOLD = 200, 3
# Each test's column, what it looks for, and what it counts.
_TESTS = {
    **{str(face): (f"A {face}", f"a {face} came up", "dice") for face in range(1, 7)},
    "repeat": ("Same face again", "the same face came again", "dice"),
    "again": ("A 6 after a 6", "a 6 followed a 6", "tries"),
    "drought": ("A 6 when overdue", f"a 6 came after {DROUGHT} or more rolls without one", "tries"),
    "doubles": ("Doubles", "doubles came", "rolls"),
    "capture": ("Can capture", "the roll could capture", "rolls with a capture in reach"),
    "enter": ("Can enter", "the roll could bring a piece out", "rolls with a piece waiting"),
    "home": ("Can come home", "the roll could bring a piece home", "rolls with home in reach"),
}


class ReviewReport(Report):
    def __init__(self, review: Review, judge: str, players_file: str) -> None:
        self.review, self.log, self.judge, self.players_file = review, review.log, judge, players_file
        first, *others = self.log.files
        self.title = f"Review of {first} and {counted(len(others), 'more file')}" if others else f"Review of {first}"
        self.rules = ":".join(in_short(review.table.rules))
        sizes = join_words(sorted(set(review.games["players"])), "or")
        rolls = counted(int((self.log.faces[:, 0] > 0).sum()), "roll")
        games = counted(len(self.log.games), "game")
        self.setting = f"{games} of {sizes} players and {rolls}."

    def json(self) -> dict[str, Any]:
        review, fit = self.review, self.review.fit
        players = [
            {"name": self.log.names[each["name"]], "games": each["games"], "wins": each["wins"]}
            | {"dice": self._dice(each["name"]), "mistakes": _rounded(each["mistakes"])}
            | {key: _interval(estimate_of(each, key)) for key in ("luck", "loss")}
            for each in review.people.iter_rows(named=True)
        ]
        return {
            "games": len(self.log.games),
            "complete": review.complete,
            "faults": review.faults,
            "explained_by": [each.text for each in review.explanations if not each.preset],
            "players": players,
            "dice": self._dice(len(self.log.names)),
            "incomplete_log": review.is_incomplete,
            "logged": {"weights": fit.weights, "mistakes": fit.mistakes}
            | {"agreement": {name: _rounded(share) for name, share in fit.agreement.items()}},
            "read_as": self.log.notes,
        }

    def verdict(self) -> list[str]:
        return [self._rules_verdict(), self._dice_verdict()]

    def findings(self) -> list[Section]:
        review = self.review
        sections = {
            "How the log was read": self.log.notes,
            "The rules": [
                *map(_told_fault, review.faults[: 1 if review.explanations else _MOST_TOLD]),
                *(f"Or else: with {_told_explanation(each)}." for each in review.explanations[1:_MOST_TOLD]),
            ],
            "The dice": list(self._dice_findings()),
            "The costliest moves": list(map(self._told_move, review.worst_moves[:_MOST_TOLD].iter_rows(named=True))),
            "How they play": [self._told_fit()] if review.fit.agreement else [],
        }
        return [Section(heading, texts) for heading, texts in sections.items() if texts]

    def cautions(self) -> list[str]:
        review, cautions = self.review, list(self.log.cautions)
        if review.lacks_idle_rolls:
            cautions.append("The log is incomplete. Log every roll, and leave `from` empty where nothing moved.")
        elif review.is_incomplete:
            cautions.append(
                "The log is incomplete: it lacks the rolls that moved nothing and earned another, such as an "
                "unplayable 6. The dice were tested only where none could come, and luck is off. Log every roll."
            )
        if len(unclear := review.games.filter(ending=UNCLEAR)):
            cautions.append(
                f"In {counted(len(unclear), 'game')} a row fits more than one legal move, first at "
                f"{self.log.place(unclear['step'][0])}, and what follows it is left out. Add the column `using`."
            )
        if self.players_file != PLAYERS:
            cautions.append(f"{PLAYERS} may hold your edits, so it was kept. This review's is {self.players_file}.")
        return cautions

    def scorecard(self) -> Grid:
        rows, people = [], self.review.people
        for each in people[: _MOST_ROWS if self.review.tells_of_players else 0].iter_rows(named=True):
            share = each["mistakes"]
            cells = [Cell(f"{each[key]:,}", each[key]) for key in ("games", "wins")]
            cells.append(Cell(self._dice(each["name"])))
            cells += [_points(estimate_of(each, "luck"), "+"), _points(estimate_of(each, "loss"), "")]
            cells.append(Cell(MISSING if share is None else f"{share:.0%}", share))
            rows.append(Row(self.log.title_of(each["name"]), cells))
        key = (
            "Luck is the chance of winning that the rolls gave, and Lost is what the player's choices gave away, in "
            f"points a game. Mistakes is the share of random moves with which {quote(self.judge)} would lose as much."
        )
        if self.review.complete < len(self.log.games):
            key += f" Only the {counted(self.review.complete, 'game')} followed to the end can be wins."
        if len(people) > _MOST_ROWS:
            key += f" by-name.csv has all {len(people):,} names."
        return Grid("Name", _columns("Games", "Wins", "Dice", "Luck", "Lost", "Mistakes"), rows, key=key)

    def further_grids(self) -> list[Grid]:
        review, moves = self.review, []
        faults = [
            Row(
                quote(each["game"]),
                [Cell(str(each["line"]), each["line"]), Cell(each["position"]), Cell(each["reason"])],
            )
            for each in review.faults[:_MOST_ROWS]
        ]
        for each in review.worst_moves[_MOST_TOLD:_MOST_ROWS].iter_rows(named=True):
            cells = [Cell(quote(self.log.games[each["game"]])), Cell(str(each["line"]), each["line"])]
            cells += [Cell(move_in_words(review.table, each, prefix)) for prefix in ("", "best_")]
            moves.append(
                Row(self.log.title_of(each["name"]), [*cells, Cell(f"{100 * each['loss']:.1f}", each["loss"])])
            )
        grids = [
            Grid("Game", _columns("Line", "Position", "Fault"), faults, "Each game's first fault"),
            Grid("Name", _columns("Game", "Line", "Played", "Better", "Points lost"), moves, "More costly moves"),
        ]
        return [grid for grid in grids if len(grid.rows) > 1] + list(self._dice_grid())

    def stand_ins(self) -> dict[str, str]:
        from ludosim.studies.review.figure import names_shown

        return {self.log.title_of(name): f"name {name + 1}" for name in names_shown(self.review)}

    def figures(self, label: "Labels") -> Iterator["Drawn"]:
        from ludosim.studies.review.figure import figures_of

        return figures_of(self.review, label)

    def files(self) -> dict[str, str]:
        summary, log, review = self.json(), self.log, self.review
        texts = [
            pl.col(key).replace_strict(dict(enumerate(each)), return_dtype=pl.String)
            for key, each in (("game", log.games), ("name", log.names))
        ]
        is_complete = review.games["ending"].gather(review.outings["game"]) == COMPLETE
        outings = review.outings.with_columns(pl.col("player") + 1, complete=is_complete)
        moves = review.worst_moves.select(
            "game", "name", "line", pl.exclude("game", "name", "line", "step", "random_loss")
        )
        frames = {
            "by-name.csv": pl.json_normalize(summary["players"], separator="_", infer_schema_length=None),
            "by-game.csv": outings.drop("random_loss").with_columns(*texts, pl.col("loss").clip(0)),
            "worst-moves.csv": moves.with_columns(*texts, pl.col(pl.Int16).replace(NONE, None)),
            "faults.csv": pl.DataFrame(review.faults or dict.fromkeys(["game", "line", "reason", "position"], ())),
        }
        rounded = pl.col(pl.Float32, pl.Float64).round(4)
        tables = {name: csv_text(frame.with_columns(rounded)) for name, frame in frames.items()}
        return tables | {SUMMARY: json_text(summary), self.players_file: self._config()}

    def _config(self) -> str:
        table, fit = self.review.table, self.review.fit
        config: dict[str, Any] = {"players": table.players}
        if table.seats != Table(table.rules, table.players).seats:
            config["seats"] = list(table.seats)
        if table.handicap:
            config["handicap"] = plain_value(dict(table.handicap))
        config["strategy"] = "logged"
        config["rules"] = plain_value(
            {"preset": table.rules.preset, **changes_from(Rules(table.rules.preset), table.rules)}
        )
        logged = {"base": "logged-flawless", "mistakes": f"{fit.mistakes:.1%}"}
        config["strategies"] = {"logged": logged, "logged-flawless": fit.weights}
        return (
            f"# `logged` plays as the people in the log did, fitted to {counted(fit.choices, 'choice')}.\n"
            f"{yaml_text(config)}\n# What would a rule do to them?\n"
            "# variants:\n#   today: {}\n#   two dice: {dice: 2}\n"
        )

    def _dice(self, name: int) -> str:
        return self.review.dice.verdict(name) if self.review.dice else NOT_TESTED

    def _rules_verdict(self) -> str:
        review, games, count = self.review, len(self.log.games), len(self.review.faults)
        if review.lacks_idle_rolls:
            return f"The log has only the rolls that moved a piece, so it cannot be checked against {self.rules}."
        if not count:
            return f"No step breaks the rules of {self.rules}."
        which = "The game" if games == 1 else f"{count:,} of the {games:,} games"
        broken = f"{which} {'breaks' if count == 1 else 'break'} the rules of {self.rules}"
        if review.explanations:
            return f"{broken}. With {_told_explanation(review.explanations[0])}."
        return f"{broken}. No three changes of its settings were found to explain that, so check that no rows are lost."

    def _dice_verdict(self) -> str:
        dice, everyone = self.review.dice, len(self.log.names)
        if dice is None or not dice.tests["6"].tries.any():
            return "The dice were not tested, since rows that are missing or misread would make any dice look biased."
        if dice.failed:
            first, *others = [name for name in dice.failed if name != everyone] or [everyone]
            whose = "The dice" if first == everyone else f"The dice of {self._quoted(first)}"
            more = f" So are those of {counted(len(others), 'more name')}." if others else ""
            assumed = "This assumes that the games were not picked by their outcome."
            return f"{whose} are unfair: {_told_test(dice.failed[first][0], first)}.{more} {assumed}"
        if dice.verdict(everyone) == NOT_TESTED:
            return f"The dice were not tested: {self._told_streak(dice.one_sided)}. Review all games, whoever won."
        if not np.isfinite(dice.smallest_shown("capture")).any():
            return "The dice show no sign of bias, though so few rolls can show little."
        return "The dice show no sign of bias."

    def _dice_findings(self) -> Iterator[str]:
        dice, everyone = self.review.dice, len(self.log.names)
        if dice is None or dice.verdict(everyone) == NOT_TESTED:
            return
        if dice.one_sided and dice.allowance[everyone] == 1:
            yield f"Some games were set apart: {self._told_streak(dice.one_sided)}."
        accused = [name for name in dice.failed if name != everyone]
        for name in accused[1:_MOST_TOLD]:
            yield f"{self._quoted(name)}: {_told_test(dice.failed[name][0], name)}."
        most, limits = int(dice.tests["6"].tries[:everyone].argmax()), []
        for kind, what in ("6", "6s in {} of the dice"), ("capture", "a capture in {} of the rolls with one in reach"):
            if np.isfinite(share := dice.smallest_shown(kind)[most]):
                due = dice.tests[kind].due[most] / dice.tests[kind].tries[most]
                limits.append(what.format(f"{share:.1%}") + f", where {due:.1%} is due")
        if limits and self.review.tells_of_players and not dice.failed:
            yield f"A small bias would not show. For {self._quoted(most)}, it takes {', or '.join(limits)}."

    def _told_streak(self, names: list[int]) -> str:
        wins = self.review.people["wins"]
        name = min(names, key=lambda name: wins[name] > 0)
        outcome = "won" if wins[name] else "lost"
        return (
            f"{self._quoted(name)} {outcome} every game, and honest dice look biased in games picked by their outcome"
        )

    def _told_fit(self) -> str:
        agreement = self.review.fit.agreement
        nearest = max((name for name in agreement if name not in ("logged", "random")), key=agreement.__getitem__)
        return (
            f"The strategy “logged”, in {self.players_file}, picks their move {agreement['logged']:.0%} of the time in "
            f"games that it was not fitted to. The nearest stock strategy, “{nearest}”, picks it "
            f"{agreement[nearest]:.0%} of the time, and a random move {agreement['random']:.0%}."
        )

    def _dice_grid(self) -> Iterator[Grid]:
        dice, everyone = self.review.dice, len(self.log.names)
        if dice is None or dice.verdict(everyone) == NOT_TESTED:
            return

        def cell(test: Test, name: int) -> Cell:
            tries, mark = test.tries[name], ""
            if not tries:
                return Cell(MISSING)
            if any(each is test for each in dice.failed.get(name, ())):
                mark = ABOVE if test.seen[name] > test.due[name] else BELOW
            share = test.seen[name] / tries
            return Cell(f"{share:.1%}", share, mark=mark, note=f"due {test.due[name] / tries:.1%}")

        kinds = [kind for kind in _TESTS if dice.tests[kind].tries.any()]
        names = list(dict.fromkeys([everyone, *dice.failed, *range(everyone)]))[:_MOST_ROWS]
        rows = [Row(self.log.title_of(name), [cell(dice.tests[kind], name) for kind in kinds]) for name in names]
        key = f"“Can” counts the rolls in which only some faces could. {ABOVE} and {BELOW} are more than chance."
        yield Grid("Name", _columns(*(_TESTS[kind][0] for kind in kinds)), rows, "The dice", key)

    def _quoted(self, name: int) -> str:
        return self.log.title_of(name) if self.log.is_numbered else f"“{self.log.title_of(name)}”"

    def _told_move(self, loss: dict[str, Any]) -> str:
        table = self.review.table
        return (
            f"{self._quoted(loss['name'])}, on line {loss['line']} (game {quote(self.log.games[loss['game']])}): "
            f"{move_in_words(table, loss)} left a chance of {loss['best_chance'] - loss['loss']:.0%}, and "
            f"{move_in_words(table, loss, 'best_')} would have left {loss['best_chance']:.0%}."
        )


def _told_fault(fault: dict[str, Any]) -> str:
    line = f"Line {fault['line']} of {fault['file']}" if "file" in fault else f"Line {fault['line']}"
    return f"{line} (game {quote(fault['game'])}, position {fault['position']}). {fault['reason']}"


def _told_explanation(explanation: Explanation) -> str:
    left = f"only {explanation.faults:,} would" if explanation.faults else "no game would"
    if explanation.preset:
        return f"the preset {explanation.preset} in their place, {left}"
    labels = (label_of(key, value) for key, value in explanation.changes.items())
    return f"{explanation.text} ({'; '.join(label[0].lower() + label[1:] for label in labels)}), {left}"


def _told_test(test: Test, name: int) -> str:
    tries, seen = test.tries[name], test.seen[name]
    if test.kind == LUCK:
        gave = "added" if seen > 0 else "took away"
        return f"{tries:,.0f} rolls {gave} chances worth {abs(seen):.1f} games, far more than honest dice would"
    _, happened, of = _TESTS[test.kind]
    return f"{happened} in {seen / tries:.1%} of {tries:,.0f} {of}, where {test.due[name] / tries:.1%} is due"


def _columns(*titles: str) -> list[Column]:
    return [Column(title) for title in titles]


def _points(estimate: Estimate, sign: str) -> Cell:
    ends = [f"{100 * end:{sign}.1f}" for end in (estimate.value, estimate.low, estimate.high) if end is not None]
    return Cell(ends[0], estimate.value, " to ".join(ends[1:]))


def _rounded(number: float | None) -> float | None:
    return None if number is None else round(number, 5) + 0.0


def _interval(estimate: Estimate) -> dict[str, float | None]:
    return {key: _rounded(getattr(estimate, key)) for key in ("value", "low", "high")}
