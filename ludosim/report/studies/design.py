"""The report of `design`: the answer, the finalists, what each change contributes, and all that was tried."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ludosim.experiment.model import Variant
from ludosim.report import design as tell
from ludosim.report import tables
from ludosim.report.findings import Finding, Paragraph
from ludosim.report.scorecard import Scorecard, scorecard
from ludosim.report.studies.run import RunReport
from ludosim.runs.outcome import Outcome
from ludosim.studies.design.answers import answer_json, answers, misses_under
from ludosim.studies.design.log import read_log

if TYPE_CHECKING:  # matplotlib is slow to import, and only a page needs it
    from ludosim.report.figures.labels import Labels
    from ludosim.report.figures.selection import Drawn


class DesignReport(RunReport):
    numbered_noun = "finalist"

    def __init__(self, outcome: Outcome) -> None:
        super().__init__(outcome)
        self.log = read_log(outcome.experiment)
        self.answers = answers(self.comparison, self.log)

    def verdict(self) -> list[Finding]:
        if self.answers and self.answers[0].meets:
            return list(tell.on_the_best(self.answers[0]))
        return list(tell.on_none(self.answers, self.log, self.outcome.experiment))

    def scorecard(self) -> Scorecard:
        ordered = list(dict.fromkeys([*(answer.measured for answer in self.answers), self.comparison.baseline]))
        card = scorecard(self.comparison, ordered)
        rows = [
            row._replace(tag=", ".join(filter(None, [row.tag, "for these players only"])))
            if row.meets and misses_under(measured)
            else row
            for row, measured in zip(card.rows, ordered, strict=True)
        ]
        order = "Those that meet the goals come first, and then those with the fewest changes."
        return card._replace(subject="Changes", rows=rows, key=f"{card.key} {order}")

    def findings(self) -> list[Paragraph]:
        return [*self._of_the_design(), *super().findings()]

    def terminal_findings(self) -> list[Paragraph]:
        return self._of_the_design()

    def json(self) -> list[dict[str, Any]]:
        return [answer_json(rank, answer) for rank, answer in enumerate(self.answers, 1)]

    def terminal_tables(self) -> list[tables.Table]:
        return [tell.contributions(answer) for answer in self.answers[:1] if answer.meets and answer.size]

    def leading_tables(self) -> list[tables.Table]:
        return [tell.contributions(answer, rank) for rank, answer in enumerate(self.answers, 1) if answer.size]

    def numbers(self) -> dict[str, int]:
        return {answer.measured.variant.name: rank for rank, answer in enumerate(self.answers, 1)}

    def rule_sets(self) -> list[Variant]:
        return [each.variant for each in dict.fromkeys([self.comparison.baseline, *(a.measured for a in self.answers)])]

    def figures(self, label: "Labels") -> Iterator["Drawn"]:
        from ludosim.report.figures import design, selection

        if any(reading.goals for _, reading in self.log.tried):
            caption = (
                "Each dot is a candidate, by the search's own games, which are few for one that is far off. The shade "
                "is inside the goals. The finalists are numbered in the scorecard's order, and placed by their fresh "
                "games. A goal on several rows shows the worst."
            )
            figure = design.all_tried(self.log, self.answers, self.comparison.baseline)
            yield selection.Drawn("search", "All that was tried", caption, figure)
        yield from super().figures(label)

    def _of_the_design(self) -> list[Paragraph]:
        search = tell.on_the_search(self.answers, self.log, self.outcome.experiment)
        paragraphs = [
            Paragraph("Met for the chosen players only", list(tell.on_the_players(self.answers))),
            Paragraph("The search", [Finding(text) for text in search]),
        ]
        return [paragraph for paragraph in paragraphs if paragraph.findings]
