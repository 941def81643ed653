"""Is it skill or luck? How often the skilled player beats each table, and how soon that shows."""

from ludosim.analysis.estimates import Estimate
from ludosim.analysis.measures import Measured
from ludosim.experiment import Experiment
from ludosim.report.gauges import fair_share, gauge
from ludosim.report.names import kind_of_player, quoted, sentence
from ludosim.report.numbers import plain
from ludosim.spelling import join_words

QUESTION = "Skill or luck?"


def wins_by_table(measured: Measured) -> dict[str, Estimate]:
    """By the table's strategy. The toughest has the scorecard's value, which comes from more games."""
    if (toughest := gauge("skill_win_rate").read(measured)).value is None:
        return {}
    rates = {name: gauge("skill_win_rate_against", name).read(measured) for name in measured.experiment.skill_tables}
    rates[measured.rival or measured.experiment.skill_against[0]] = toughest
    return {name: rate for name, rate in rates.items() if rate.value is not None}


def skill_or_luck(measured: Measured, named: bool) -> list[str]:
    """Two sentences, or none where skill was not measured."""
    experiment, rate = measured.experiment, measured["skill_win_rate"]
    if not (rates := wins_by_table(measured)) or rate.margin is None:
        return []
    where, side = (
        f"in {quoted(measured.variant)}, " if named else "",
        "team" if measured.variant.rules.teams else "player",
    )
    if rate.margin == 0:
        return [sentence(f"{where}nobody ever has a choice, so the game is pure luck")]
    wins = [
        f"{plain(wins, 'share')} against {kind_of_player(name, experiment)} {'ones' if at else side + 's'}"
        for at, (name, wins) in enumerate(rates.items())
    ]
    skilled = kind_of_player(experiment.skilled, experiment)
    first = f"{where}a {skilled} {side} wins {join_words(wins)}, where luck alone gives {fair_share(measured)}"
    if measured["skill_games_needed"].value is not None:
        second = gauge("skill_games_needed").told(measured)
    elif (rate.value or 0) + 2 * rate.margin < measured.variant.table.fair_share:  # too far below to be luck
        second = "it plays worse than they do, so this does not measure their skill"
    else:
        second = "no clear gain from skill was found"
    return [sentence(first), sentence(f"against the toughest, {second}" if len(rates) > 1 else second)]


def definition(experiment: Experiment) -> str:
    """Who meets whom. A run from before players learned twice says so, since its intervals are narrower."""
    tables = join_words((f"“{name}”" for name in experiment.skill_against), "or")
    text = f"Skill is one “{experiment.skilled}” against a table of {tables}"
    if len(experiment.skill_against) > 1:
        text += ", whichever is toughest"
    seats = [(name, experiment.variants[0].table) for name in (experiment.skilled, *experiment.skill_against)]
    if not experiment.learners and any(experiment.roster.lesson(*seat) for seat in seats):
        text += ". Its interval is of one learned player, and leaves out the luck of learning"
    return f"{text}."
