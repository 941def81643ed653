"""What a finished game's rolls and choices were worth to each human."""

import numpy as np
import polars as pl

from ludosim.game.notation import read_state
from ludosim.players.expert import Expert
from ludosim.studies.review.following import Follower
from ludosim.studies.review.judging import COSTLY, Findings, Judge, move_in_words
from ludosim.studies.review.reading import log_frame, read_log
from ludosim.tui.state.sitting import Sitting

_MOST_MOVES = 3


def hindsight(sitting: Sitting, expert: Expert) -> dict[str, list[str]]:
    """Sentences under each human's name, and under "" what is left out."""
    trail, table = sitting.trail, sitting.match.table
    if not trail.rows:
        return {}
    log, start = read_log(log_frame("game", trail.rows)), read_state(table, trail.start)
    findings, rolls = Findings(log), start.rolls + np.cumsum(log.faces[:, 0] > 0)
    judge = Judge(log, table, expert, findings, np.zeros(1, np.bool_))
    Follower(log, table, np.arange(1), judge, start).follow()
    judge.finish()
    losses, told = pl.concat(judge.losses).sort("loss", descending=True), {}
    for number, player in ((number, each) for number, each in enumerate(sitting.setup.players) if each.human):
        own, luck = losses.filter(log.player[losses["step"]] == number), round(100 * findings.luck[0, number])
        told[player.label] = [
            f"The dice {'gave' if luck >= 0 else 'cost'} you {abs(luck)} points of winning chance, and your choices "
            f"gave away {max(100 * own['loss'].sum(), 0):.0f} in all.",
            *(
                f"Roll {rolls[each['step']]}: {move_in_words(table, each)} left "
                f"{each['best_chance'] - each['loss']:.0%}. Better was "
                f"{move_in_words(table, each, 'best_')}, with {each['best_chance']:.0%}."
                for each in own.filter(pl.col("loss") >= COSTLY)[:_MOST_MOVES].iter_rows(named=True)
            ),
        ]
    if start.rolls or not trail.is_open:
        told[""] = [f"This covers rolls {start.rolls + 1} to {rolls[-1]} of the {sitting.match.state.rolls}."]
    return told
