"""The report of a tournament: the ranking, and who beats whom."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ludosim.analysis.estimates import Estimate
from ludosim.analysis.metrics import Unit
from ludosim.experiment import Variant
from ludosim.report.gauges import fair_share
from ludosim.report.names import some_names
from ludosim.report.numbers import interval, plain
from ludosim.report.report import Cell, Column, Grid, Row, Section
from ludosim.report.run import RunReport
from ludosim.rules.ruleset import title_of_rules
from ludosim.studies.tournament import Standings

if TYPE_CHECKING:  # matplotlib is slow to import, and only a page needs it
    from ludosim.report.figures.style import Drawn, Labels


class TournamentReport(RunReport):
    variant_noun = "pairing"
    has_baseline = False
    most_terminal_rows = 32

    @cached_property
    def standings(self) -> Standings:
        return Standings.of(self.comparison)

    def verdict(self) -> list[str]:
        return list(_verdict(self.standings))

    def scorecard(self) -> Grid:
        def cell(estimate: Estimate, unit: Unit) -> Cell:
            text = plain(estimate, unit, places=0 if unit == "elo" else None)
            return Cell(text, estimate.value, interval(estimate, unit))

        rows = [
            Row(f"{rank}. {name}", [cell(score, "share"), cell(self.standings.elos[name], "elo")])
            for rank, (name, score) in enumerate(self.standings.scores.items(), 1)
        ]
        columns = [Column("Wins", f"fair {fair_share(self.comparison.baseline)}"), Column("Elo")]
        key = "Each plays alone against a table of each other one. A lead of 100 Elo wins 64% of games for two."
        return Grid("Strategy", columns, rows, key=key)

    def findings(self) -> list[Section]:
        return []

    def terminal_findings(self) -> list[Section]:
        return []

    def json(self) -> list[dict[str, Any]]:
        return self.standings.rows()

    def further_grids(self) -> list[Grid]:
        names, matrix = self.standings.names, self.standings.matrix
        rows = [Row(name, [Cell.of(matrix.get((name, other)), "share") for other in names]) for name in names]
        return [Grid("Strategy", [Column(name) for name in names], rows, "Wins alone against a table of")]

    def rule_sets(self) -> Sequence[Variant]:
        return self.experiment.variants[:1]

    def figures(self, label: "Labels") -> Iterator["Drawn"]:
        from ludosim.report.figures import selection, style, sweeps

        standings, names = self.standings, self.standings.names
        if not selection.drawable(self.comparison):
            return
        labels = [label(name, 16) for name in names]
        figure, (axes,) = style.panels(1, 1, min(1.4 + max(style.row_height(labels), 0.5) * len(names), 8))
        cells = [[standings.matrix.get((one, other), Estimate(0)) for other in names] for one in names]
        sweeps.heat_map(axes, cells, labels, labels, "share", lambda rate: plain(rate, "share"), standings.fair_share)
        axes.set(ylabel="One player of", xlabel="against a table of")
        caption = "The lone player's win rate. White is a fair share, and orange is more."
        caption += " A pairing that stalls, or has no games yet, is left gray." if standings.unranked else ""
        yield style.Drawn("tournament", "Who beats whom", caption, figure)
        yield selection.game(self.comparison.baseline, label, title_of_rules(self.experiment.variants[0].rules))


def _verdict(standings: Standings) -> Iterator[str]:
    names = list(standings.scores)
    gaps = "pairings that stall, or that have no games yet"
    if not names:
        yield f"No strategy is ranked, because of {gaps}."
        return
    if standings.unranked:
        left_out = some_names(standings.unranked)
        yield f"{left_out} cannot be ranked, because of {gaps}, so the ranking is of the other {len(names)}."
    best, worst = (plain(standings.scores[name], "share") for name in (names[0], names[-1]))
    yield (
        f"{some_names(names[:1])} ranks first: alone against a table of another strategy, it wins {best} on average, "
        f"where {100 * standings.fair_share:.3g}% is fair."
    )
    yield f"{some_names(names[-1:])} ranks last, with {worst}."
    clear = standings.clearly_ahead_of_next()
    ties = [some_names(names[place : place + 2]) for place, is_clear in enumerate(clear) if not is_clear]
    if ties:
        yield f"No difference was found between {', or between '.join(ties[:3])}{', and more' if ties[3:] else ''}."
    else:
        yield "Each strategy is clearly ahead of the next."
