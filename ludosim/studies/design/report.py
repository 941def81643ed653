"""The report of `design`: the answer, the finalists, what each change contributes, and all that was tried."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Any

from ludosim.analysis.estimates import Estimate, difference
from ludosim.analysis.goals import judge_all, objective_of
from ludosim.analysis.measures import Measured
from ludosim.config.writer import config_text
from ludosim.experiment import Experiment, Goal, Variant
from ludosim.files import json_text
from ludosim.report.changes import with_both_ends
from ludosim.report.findings import skill
from ludosim.report.gauges import Gauge
from ludosim.report.goals import all_goals, beside_bounds, bounds_text, gauge_of, told, value_text
from ludosim.report.names import game_played, lowered, quoted, value_words
from ludosim.report.numbers import with_margin
from ludosim.report.report import Cell, Column, Finding, Grid, Row, Section
from ludosim.report.run import RunReport
from ludosim.report.scorecard import scorecard
from ludosim.report.who_plays import on_misses
from ludosim.runs.outcome import Outcome
from ludosim.spelling import counted, join_words
from ludosim.studies.design.answers import Answer, SearchLog, answer_json, answers, conflicts, only_offered, read_log
from ludosim.studies.design.readings import Figure, GoalReading, aims_of

if TYPE_CHECKING:  # matplotlib is slow to import, and only a page needs it
    from ludosim.report.figures.style import Drawn, Labels

_MOST_CONFLICTS = 3
_MOST_DIGITS = 9  # of a count that is written out


class DesignReport(RunReport):
    numbered_noun = "finalist"

    def __init__(self, outcome: Outcome) -> None:
        super().__init__(outcome)
        self.game = f"It starts from {game_played(self.experiment.variants[0])}"
        self.log = read_log(outcome.experiment)
        self.answers = answers(self.comparison, self.log)

    def verdict(self) -> list[Finding]:
        if self.answers and self.answers[0].meets:
            return list(on_the_best(self.answers[0], self.comparison.baseline))
        return list(on_none(self.answers, self.log, self.experiment))

    def scorecard(self) -> Grid:
        ordered = list(dict.fromkeys([*(answer.measured for answer in self.answers), self.comparison.baseline]))
        card = scorecard(self.comparison, ordered)
        first = "the best" if self.experiment.objective else "the fewest changes"
        order = f"Those that meet the goals come first, from {first}."
        return card._replace(subject="Changes", key=f"{card.key} {order}")

    def findings(self) -> list[Section]:
        return [*self._of_the_design(), *super().findings()]

    def terminal_findings(self) -> list[Section]:
        return self._of_the_design()

    def json(self) -> list[dict[str, Any]]:
        return [answer_json(rank, answer) for rank, answer in enumerate(self.answers, 1)]

    @classmethod
    def narrowed(cls, outcome: Outcome) -> Outcome:
        return only_offered(outcome)

    def files(self) -> dict[str, str]:
        best = replace(self.experiment, name=f"best of {self.experiment.name}")  # or running it would replace this
        return super().files() | {"best.yaml": config_text(best), "candidates.json": json_text(self.json())}

    def leading_grids(self) -> list[Grid]:
        steps = (
            [what_changes_buy(self.answers)]
            if self.experiment.objective and self.answers[:1] and self.answers[0].meets
            else []
        )
        return steps + [contributions(answer, rank) for rank, answer in enumerate(self.answers, 1) if answer.size]

    def numbers(self) -> dict[str, int]:
        return {answer.measured.variant.name: rank for rank, answer in enumerate(self.answers, 1)}

    def rule_sets(self) -> list[Variant]:
        return [each.variant for each in dict.fromkeys([self.comparison.baseline, *(a.measured for a in self.answers)])]

    def figures(self, label: "Labels") -> Iterator["Drawn"]:
        from ludosim.report.figures.style import Drawn
        from ludosim.studies.design.figure import all_tried

        if any(reading.goals for _, reading in self.log.tried):
            caption = (
                "Each dot is a candidate, by the search's own games, which are few for one that is far off. The shade "
                "is inside the goals. The finalists are numbered in the scorecard's order, and placed by their fresh "
                "games. A goal on several rows shows the worst."
            )
            figure = all_tried(self.log, self.answers, self.comparison.baseline)
            yield Drawn("search", "All that was tried", caption, figure)
        yield from super().figures(label)

    def _of_the_design(self) -> list[Section]:
        search = on_the_search(self.answers, self.log, self.experiment)
        paragraphs = [
            Section("Skill", [line for each in self.answers[:1] for line in skill(each.measured)]),
            Section("Who plays", [miss for each in self.answers for miss in on_misses(each.measured, named=True)]),
            Section("The search", [Finding(text) for text in search]),
        ]
        return [paragraph for paragraph in paragraphs if paragraph.findings]


def change_words(answer: Answer, key: str, value: Any) -> str:
    if key == "preset":
        return f"the rules of {value}"
    return value_words(answer.measured.variant, key)


def changes_words(answer: Answer) -> str:
    told_each = [lowered(change_words(answer, key, value)) for key, value in answer.finalist.changes.items()]
    return join_words(f"“{words}”" for words in told_each) if told_each else "the rules as they are"


def on_the_best(best: Answer, baseline: Measured) -> Iterator[Finding]:
    measured, goals, objective = best.measured, all_goals(best.measured.goals), best.measured.experiment.objective
    values = measured.goals and join_words(told(each, measured, with_goal=False) for each in judge_all(measured))
    if best.size:
        yield Finding(f"Play with {counted(best.size, 'change')}: {changes_words(best)}.", measured)
    else:
        meets = f"meets {goals} as it is" if values else "is best as it is"
        yield Finding(f"Change nothing: {quoted(measured.variant)} {meets}.", measured)
    if objective:
        each = gauge_of(objective, measured)
        said = with_both_ends(each, measured, baseline) or each.say(each.text(objective_of(measured)))
        most = "most" if objective.aim == "maximize" else "least"
        yield Finding(f"Then {said}: the {most} that was found.", measured)
    if values:
        yield Finding(f"That meets {goals}: {values}." if best.size else f"There, {values}.", measured)
    yield from islice(on_misses(measured, named=False, among_people=True), 1)


def on_none(found: Sequence[Answer], log: SearchLog, experiment: Experiment) -> Iterator[Finding]:
    """Only a search that ruled out every combination may say that there is none."""
    if log.ruled_out > log.keys:
        yield Finding(f"None of the {log.combinations:,} combinations meets {all_goals(experiment.goals)}.")
    else:
        tried = counted(len(log.tried), "candidate")
        yield Finding(f"No rules were found that surely meet {all_goals(experiment.goals)}, among {tried} tried.")
    if not found:
        yield Finding("Each one tried stalled, or gave a goal no value.")
        return
    nearest = min(found, key=lambda answer: answer.miss)
    unmet = [judgement for judgement in judge_all(nearest.measured) if judgement.status != "met"]
    doubt = "" if any(judgement.status == "missed" for judgement in unmet) else ", which is too close to call"
    values = join_words(told(judgement, nearest.measured) for judgement in unmet)
    yield Finding(f"The nearest is {changes_words(nearest)}: {values}{doubt}.", nearest.measured)
    for number, goals in enumerate(conflicts(log, len(experiment.goals))):
        if number < _MOST_CONFLICTS and len(experiment.goals) > 1 and (text := _conflict_words(goals, log, experiment)):
            yield Finding(text)


def _conflict_words(numbers: tuple[int, ...], log: SearchLog, experiment: Experiment) -> str:
    """The last of the goals, at its nearest among the candidates that reached the others."""
    goals = [experiment.goals[number] for number in numbers]
    whole = [[each.goals[number] for number in numbers] for _, each in log.tried if each.goals]
    readings = [each[-1] for each in whole if each[-1] and all(other and not other.miss for other in each[:-1])]
    if not readings:
        return ""
    each = gauge_of(goals[-1], experiment)
    nearest = _reading_text(min(readings, key=lambda reading: reading.miss), goals[-1], each)
    named = [
        f"“{gauge_of(goal, experiment).title}” ({bounds_text(goal, gauge_of(goal, experiment))})" for goal in goals
    ]
    if len(goals) == 1:
        return f"Nothing tried reached {named[0]}: at the nearest, {each.say(nearest)}."
    others = "the first" if len(goals) == 2 else "the others"
    return f"{join_words(named)} pull against each other: with {others} reached, at the nearest {each.say(nearest)}."


def on_the_search(found: Sequence[Answer], log: SearchLog, experiment: Experiment) -> Iterator[str]:
    digits = len(str(log.combinations))
    size = f"{log.combinations:,}" if digits <= _MOST_DIGITS else f"over 10^{digits - 1}"
    stalled = sum(reading.stalls for _, reading in log.tried)
    yield f"Of {size} combinations, it played {len(log.tried):,}, in {log.games:,} games."
    aside = {"as impossible or of no effect": log.refused, "that stalled": stalled}
    if any(aside.values()):
        yield f"It set aside {', and '.join(f'{count:,} {why}' for why, count in aside.items() if count)}."
    judged = sum(all(each.goals) for _, each in log.tried if each.goals)
    if judged and any(None in each.goals for _, each in log.tried):
        yield f"The {judged} most promising of those that met the cheap goals each learned an expert."
    if log.is_limited:
        yield f"It tried at most {counted(log.keys, 'change')} at once. Set most_changes for more."
    if not experiment.objective and found and found[0].meets and found[0].size:
        is_proven = log.ruled_out >= found[0].size
        yield "Every candidate with fewer changes missed." if is_proven else "It found none with fewer changes."
    if log.is_spent:
        yield "The budget ran out, so more games may find a better answer."


def what_changes_buy(found: Sequence[Answer]) -> Grid:
    """The best finalist for each number of changes."""
    experiment, best = found[0].measured.experiment, found[0]
    assert experiment.objective
    each, rows, before = gauge_of(experiment.objective, experiment), [], None
    by_size = {answer.size: answer for answer in reversed(found) if answer.meets and answer.size <= best.size}
    for size, answer in sorted(by_size.items()):
        value = objective_of(answer.measured)
        gain = Cell.of(before and difference(value, before).as_estimate(), each.unit, signed=True)
        rows.append(Row(f"{size}: {changes_words(answer)}", [Cell.of(value, each.unit, each.signed), gain]))
        before = value
    fewest = min(by_size)
    key = ["", "The rules as they are miss the goals.", "With fewer changes, nothing was found that meets the goals."][
        min(fewest, 2)
    ]
    return Grid(
        "Changes", [Column(each.title), Column("Against the row above")], rows, "What each further change buys", key
    )


def contributions(answer: Answer, rank: int) -> Grid:
    """The goals with all of an answer's changes, and then without each."""
    experiment = answer.measured.experiment
    goals = {goal: gauge_of(goal, experiment) for goal in aims_of(experiment)}
    whole = [Cell(value_text(j, goals[j.goal]), status=j.status) for j in judge_all(answer.measured)]
    whole += [Cell(each.text(objective_of(answer.measured))) for goal, each in goals.items() if goal.aim]
    rows = [Row("With every change", whole)]
    for change, reading in answer.finalist.without.items():
        if isinstance(reading, str) or not reading.goals:
            lack = "stalls" if not isinstance(reading, str) and reading.stalls else "no value"
            cells = [Cell({"refused": "not playable", "untried": "not tried"}.get(str(reading), lack))] * len(goals)
        else:
            cells = [_reading_cell(each, *entry) for each, entry in zip(reading.goals, goals.items(), strict=True)]
        rows.append(Row(f"Without “{lowered(change_words(answer, change, answer.finalist.changes[change]))}”", cells))
    key = "The rows without a change come from the search's games, which are fewer than the scorecard's fresh ones."
    title = "What each change contributes" + (f" to finalist {rank}" if rank > 1 else "")
    return Grid("Changes", [Column(each.title) for each in goals.values()], rows, title, key)


def _reading_cell(reading: GoalReading | None, goal: Goal, each: Gauge) -> Cell:
    """An undecided one shows its margin, or its noise would pass for what the change does."""
    if reading is None or goal.aim:
        return Cell.of(reading and _as_estimate(reading.lowest), each.unit, each.signed)
    status, text = reading.status(goal), _reading_text(reading, goal, each)
    if status == "undecided" and reading.lowest == reading.highest:
        text = with_margin(_as_estimate(reading.lowest), each.unit, each.signed)
    return Cell(text, reading.worst(goal).value, status=status)


def _reading_text(reading: GoalReading, goal: Goal, each: Gauge) -> str:
    ends = (beside_bounds(_as_estimate(figure), goal, each) for figure in (reading.lowest, reading.highest))
    return " to ".join(dict.fromkeys(ends))


def _as_estimate(figure: Figure) -> Estimate:
    return Estimate(0, figure.value, figure.value - figure.margin, figure.value + figure.margin)
