"""Warnings that real players would not play as the run's did, each with the command that settles it."""

import shlex
from collections.abc import Iterator

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.dependence import dependence_of
from ludosim.analysis.measures import Measured
from ludosim.experiment import ONE_LINE, THINKING, Variant
from ludosim.players.roster import TUNED
from ludosim.report.gauges import fair_share
from ludosim.report.names import short_form, side_noun, some_titles
from ludosim.report.who_plays import as_rate


def weak_tables(comparison: Comparison, of_chance: bool) -> Iterator[str]:
    dependence = dependence_of(comparison)
    beaten = {m: best for m, best in dependence.beaten.items() if of_chance or m.variant.players[0] != "random"}
    if beaten:
        worst = max(beaten, key=lambda measured: beaten[measured][1].value or 0)
        (name, edge), variant = beaten[worst], worst.variant
        wins = as_rate(edge, worst)
        yield (
            f"{_names(worst, list(beaten))}: one “{name}” {side_noun([variant.table])} wins "
            f"{'up to ' * (len(beaten) > 1)}{wins} against a table of “{variant.strategy_names[0]}”, where "
            f"{fair_share(worst)} is fair, so people who play to win will play otherwise. {_cure(worst, name)}"
        )
    if shallow := dependence.shallow:
        worst = min(shallow, key=lambda measured: measured["depth_edge"].value or 0)
        thinker, simple, *_ = worst.sources[worst.source_of("depth_edge")].variant.strategy_names
        wins = as_rate(worst["depth_edge"], worst)
        yield (
            f"{_names(worst, shallow)}: a one-line strategy is as good as any that was tried. Against a table of "
            f"“{simple}”, the best thinking strategy, “{thinker}”, wins {wins}, where {fair_share(worst)} is fair. "
            + ("Thought does not pay under these rules." if _had_tuned(worst) else _tournament(worst))
        )


def _names(worst: Measured, concerned: list[Measured]) -> str:
    return some_titles(measured.variant for measured in dict.fromkeys([worst, *concerned]))


def _had_tuned(measured: Measured) -> bool:
    return measured.experiment.has_tuned(measured.variant)


def _cure(measured: Measured, challenger: str) -> str:
    strategy = challenger if TUNED in measured.variant.strategy_names else TUNED
    command = f"ludosim compare {_typed(measured.variant)} --strategy {shlex.quote(strategy)}"
    return f"To settle it, run again with --strategy {shlex.quote(strategy)}, or: {command}"


def _tournament(measured: Measured) -> str:
    entrants = ",".join([*ONE_LINE, *THINKING, TUNED])
    rules = _typed(measured.variant.without_handicap)
    return f"To see whether thought can pay: ludosim tournament {rules} --strategies {entrants}"


def _typed(variant: Variant) -> str:
    """A variant's rules and table, as a command takes them."""
    table = variant.table
    players = f" --players {table.players}" if table.players != table.rules.arms else ""
    return shlex.quote(":".join(short_form(table))) + players
