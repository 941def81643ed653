"""The report of `design`: the answer, all that was tried, the finalists, and what each change contributes."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from itertools import combinations, islice
from typing import TYPE_CHECKING, Any

from ludosim.analysis.estimates import Estimate, Z
from ludosim.analysis.goals import judge_all, objective_of
from ludosim.analysis.measures import Measured
from ludosim.config.writer import config_text
from ludosim.experiment import Experiment, Goal, Variant
from ludosim.files import json_text
from ludosim.report.changes import with_both_ends
from ludosim.report.gauges import Gauge
from ludosim.report.goals import all_goals, beside_bounds, bounds_text, gauge_of, told
from ludosim.report.names import game_played, lowered, quoted, rule_sentences, value_words
from ludosim.report.report import Cell, Column, Grid, Row, Section
from ludosim.report.run import RunReport
from ludosim.report.scorecard import scorecard
from ludosim.report.verdict import length_and_fairness
from ludosim.report.who_plays import on_misses
from ludosim.runs.outcome import Outcome
from ludosim.spelling import counted, join_words, printable
from ludosim.studies.design.answers import Answer, answer_json, answers, only_offered
from ludosim.studies.design.readings import GoalReading, SearchLog, aims_of, read, read_log

if TYPE_CHECKING:  # matplotlib is slow to import, and only a page needs it
    from ludosim.report.figures.style import Drawn, Labels


class DesignReport(RunReport):
    numbered_noun = "finalist"

    def __init__(self, outcome: Outcome) -> None:
        super().__init__(outcome)
        self.game = f"It starts from {game_played(self.experiment.variants[0])}"
        self.log = read_log(outcome.experiment)
        self.answers = answers(self.comparison, self.log)
        self.best = self.answers[0] if self.answers and self.answers[0].meets else None

    def verdict(self) -> list[str]:
        if self.best:
            answer = _on_the_best(self.best, self.comparison.baseline)
        else:
            answer = _on_none(self.answers, self.log, self.experiment)
        return [*answer, *length_and_fairness(self.comparison, self.featured())]

    def scorecard(self) -> Grid:
        ordered = list(dict.fromkeys([*(answer.measured for answer in self.answers), self.comparison.baseline]))
        card = scorecard(self.comparison, ordered)
        numbered = [row._replace(title=f"{rank}. {row.title}") for rank, row in enumerate(card.rows, 1)]
        return card._replace(subject="Changes", rows=numbered[: len(self.answers)] + card.rows[len(self.answers) :])

    def findings(self) -> list[Section]:
        rules = _new_rules(self.best.measured.variant, self.experiment.variants[0]) if self.best else []
        sections = {"What changes for a player": rules, "The search": [" ".join(_on_the_search(self))]}
        return [Section(heading, texts) for heading, texts in sections.items() if texts]

    def featured(self) -> Measured:
        """The answer, or else the nearest."""
        nearest = self.best or min(self.answers, key=lambda answer: answer.miss, default=None)
        return nearest.measured if nearest else self.comparison.baseline

    def json(self) -> list[dict[str, Any]]:
        return [answer_json(rank, answer) for rank, answer in enumerate(self.answers, 1)]

    @classmethod
    def narrowed(cls, outcome: Outcome) -> Outcome:
        return only_offered(outcome)

    def files(self) -> dict[str, str]:
        rules = [f"Its rules: {self.best.rules_argument}"] if self.best else []
        opening = [*textwrap.wrap(self.answer, 100), *rules, "This config compares the finalists with the baseline."]
        config = config_text(replace(self.experiment, name=f"best of {self.experiment.name}"))  # not this folder's
        best = "".join(f"# {printable(line)}\n" for line in opening) + config
        return super().files() | {"best.yaml": best, "candidates.json": json_text(self.json())}

    def further_grids(self) -> list[Grid]:
        each = (_contributions(answer, rank) for rank, answer in enumerate(self.answers, 1) if answer.size)
        return [*each, *super().further_grids()]

    def numbers(self) -> dict[str, int]:
        return {answer.measured.variant.name: rank for rank, answer in enumerate(self.answers, 1)}

    def rule_sets(self) -> list[Variant]:
        return [each.variant for each in dict.fromkeys([self.comparison.baseline, *(a.measured for a in self.answers)])]

    def figures(self, label: "Labels") -> Iterator["Drawn"]:
        from ludosim.report.figures import selection
        from ludosim.report.figures.style import Drawn
        from ludosim.studies.design.figure import all_tried

        if any(each.reading.goals for each in self.log.tried):
            caption = (
                "Each dot is a candidate, and the shade is inside the goals. The finalists are placed by more and "
                "fresher games, and any players that learn had longer for it."
            )
            figure = all_tried(self.log, self.answers, self.comparison.baseline)
            yield Drawn("search", "All that was tried", caption, figure)
        yield from selection.of_skill([answer.measured for answer in self.answers], self.on_skill(), label)
        yield selection.game(self.featured(), label)


def _change_words(answer: Answer, key: str) -> str:
    variant = answer.measured.variant
    return f"the rules of {variant.rules.preset}" if key == "preset" else f"“{lowered(value_words(variant, key))}”"


def _changes_words(answer: Answer) -> str:
    return join_words(_change_words(answer, key) for key in answer.finalist.changes) if answer.size else "the baseline"


def _new_rules(variant: Variant, baseline: Variant) -> list[str]:
    """The sentences of its rules that the baseline lacks, and the baseline's that go with none in their place."""
    own, old = rule_sentences(variant.table), rule_sentences(baseline.table)
    added = [sentence for sentence in own if sentence not in old]
    gone = [each for each in old if each not in own and not get_close_matches(each, added, cutoff=0.5)]
    return [*added, *(f"No longer: {lowered(sentence)}" for sentence in gone)]


def _on_the_best(best: Answer, baseline: Measured) -> Iterator[str]:
    measured, objective = best.measured, best.measured.experiment.objective
    if best.size:
        yield f"Play with {counted(best.size, 'change')}: {_changes_words(best)}."
    else:
        yield f"Change nothing in {quoted(measured.variant)}."
    if objective:
        each = gauge_of(objective, measured)
        said = with_both_ends(each, measured, baseline) or each.say(objective_of(measured))
        yield f"Then {said}: the {'most' if objective.aim == 'maximize' else 'least'} that was found."
    if measured.goals:
        values = join_words(told(each, measured, with_goal=False) for each in judge_all(measured))
        yield f"That meets {all_goals(measured.goals)}: {values}."
    yield from islice(on_misses(measured, named=False), 1)


def _on_none(found: Sequence[Answer], log: SearchLog, experiment: Experiment) -> Iterator[str]:
    """Only a search that ruled out every combination may say that there is none."""
    if experiment.goals and log.ruled_out > log.keys:
        yield f"None of the {log.combinations:,} combinations meets {all_goals(experiment.goals)}."
    elif experiment.goals:
        yield f"No rules were found that surely meet {all_goals(experiment.goals)}."
    if not found:
        yield "Each one tried stalled, or gave a goal no value."
        return
    nearest = min(found, key=lambda answer: answer.miss)
    unmet = [judgement for judgement in judge_all(nearest.measured) if judgement.status != "met"]
    doubt = "" if any(judgement.status == "missed" for judgement in unmet) else ", which is too close to call"
    values = join_words(told(judgement, nearest.measured) for judgement in unmet)
    yield f"The nearest is {_changes_words(nearest)}: {values}{doubt}."
    if len(experiment.goals) > 1:
        yield from islice(_conflicts(log, experiment), 3)


def _conflicts(log: SearchLog, experiment: Experiment) -> Iterator[str]:
    """The goals that no candidate reached, and the pairs that none reached together."""
    readings = [each.reading.goals for each in log.tried if each.reading.goals]
    reached = {}
    for at, goal in enumerate(experiment.goals):
        each = gauge_of(goal, experiment)
        name = f"“{each.title}” ({bounds_text(goal, each)})"
        misses = {number: found.miss for number, goals in enumerate(readings) if (found := goals[at])}
        if inside := {number for number, miss in misses.items() if not miss}:
            reached[name] = inside
        elif misses:
            yield f"Nothing tried reached {name}."
    for one, other in combinations(reached, 2):
        if reached[one].isdisjoint(reached[other]):
            yield f"{one} and {other} pull against each other."


def _on_the_search(report: DesignReport) -> Iterator[str]:
    log, digits = report.log, len(str(report.log.combinations))
    size = f"{log.combinations:,}" if digits < 10 else f"over 10^{digits - 1}"
    yield f"Of {size} combinations, it played {len(log.tried):,}, in {log.games:,} games."
    if any(None in each.reading.goals for each in log.tried):
        learned = sum(all(each.reading.goals) for each in log.tried if each.reading.goals)
        yield f"Players learned the rules of the {learned} most promising."
    if log.is_limited:
        yield f"It tried at most {counted(log.keys, 'change')} at once. Set most_changes for more."
    if report.best and report.best.size and not report.experiment.objective:
        is_proven = log.ruled_out >= report.best.size
        yield "Every candidate with fewer changes missed." if is_proven else "It found none with fewer changes."
    if log.is_spent:
        yield "The budget ran out, so more games may find a better answer."


def _contributions(answer: Answer, rank: int) -> Grid:
    """The aims with all of an answer's changes, and then without each."""
    experiment = answer.measured.experiment
    aims = aims_of(experiment)
    gauges, rows = [gauge_of(goal, experiment) for goal in aims], []
    without = {f"Without {_change_words(answer, key)}": each for key, each in answer.finalist.without.items()}
    for title, reading in ({"With every change": read(answer.measured, aims)} | without).items():
        if isinstance(reading, str):
            cells = [Cell("not playable" if reading == "refused" else "not tried")] * len(aims)
        elif not reading.goals:
            cells = [Cell("stalls" if reading.stalls else "no value")] * len(aims)
        else:
            cells = list(map(reading_cell, reading.goals, aims, gauges))
        rows.append(Row(title, cells))
    key = "The rows without a change come from the search, where games are fewer and players may have learned less."
    columns = [Column(each.title) for each in gauges]
    return Grid("Changes", columns, rows, f"What each change contributes to finalist {rank}", key)


def reading_cell(reading: GoalReading | None, goal: Goal, each: Gauge) -> Cell:
    """An undecided one shows its margin, or its noise would pass for what the change does."""
    if reading is None:
        return Cell("not tried")
    value, slack = reading.worst(goal), reading.slack(goal)
    estimate = Estimate(0, value, value - reading.margin, value + reading.margin)
    if goal.aim or abs(slack) < Z:
        return Cell.of(estimate, each.unit, each.signed)._replace(status="" if goal.aim else "undecided")
    return Cell(beside_bounds(estimate, goal, each), value, status="met" if slack > 0 else "missed")
