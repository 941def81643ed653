"""Does ludosim play the same game as OpenSpiel's `maedn`, which shares no code with it?"""

import math
from statistics import fmean, stdev

import pyspiel

import ludosim
from benchmarks.rivals import MAEDN, maedn_games
from ludosim.analysis.estimates import Z

THEIR_GAMES = 100_000
OUR_GAMES = 2_000_000
TOLERANCE = 4  # combined standard errors


def agreement_table() -> str:
    lines = ["| Players | Measure | OpenSpiel | ludosim | Standard errors apart |", "|--:|---|--:|--:|--:|"]
    for players in 2, 4:
        summary = ludosim.run({"rules": MAEDN, "players": players, "games": OUR_GAMES, "measures": "basic"}).summary
        ours = {(row["metric"], row["of"]): row for row in summary.iter_rows(named=True)}
        for (metric, of), values in _their_games(players).items():
            their_mean, their_error = fmean(values), stdev(values) / math.sqrt(len(values))
            our_mean, our_error = (
                ours[metric, of]["value"],
                (ours[metric, of]["high"] - ours[metric, of]["low"]) / 2 / Z,
            )
            apart = abs(our_mean - their_mean) / math.hypot(our_error, their_error)
            label, places = (f"wins of mover {of}", 4) if of else ("rolls", 2)
            lines.append(
                f"| {players} | {label} | {their_mean:.{places}f} ± {their_error:.{places}f} "
                f"| {our_mean:.{places}f} ± {our_error:.{places}f} "
                f"| {apart:.1f}{' **too far**' * (apart > TOLERANCE)} |"
            )
    return "\n".join(lines)


def _their_games(players: int) -> dict[tuple[str, str | None], list[float]]:
    rolls, winners = [], []
    for state in maedn_games(players, THEIR_GAMES):
        rolls.append(float(sum(step.player == pyspiel.PlayerId.CHANCE for step in state.full_history())))
        winners.append(max(range(players), key=state.returns().__getitem__))
    wins = {str(player + 1): [float(winner == player) for winner in winners] for player in range(players)}
    return {("rolls", None): rolls, **{("win_by_order", of): won for of, won in wins.items()}}
