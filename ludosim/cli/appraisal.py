"""`moves --playouts`: its flags, and how the worth of each move is shown."""

from collections.abc import Sequence
from typing import Any

from ludosim import limits
from ludosim.analysis.comparison import estimate_json
from ludosim.cli.advice import choice_name
from ludosim.coach.coach import Coach
from ludosim.console import make_console, print_paragraph, print_table
from ludosim.errors import InputError
from ludosim.experiment import Experiment
from ludosim.game.ruling import Question, read_between
from ludosim.players.roster import SENSIBLE
from ludosim.report.cautions import no_winner
from ludosim.report.numbers import with_margin
from ludosim.rules.table import Table
from ludosim.runs.observer import Observer
from ludosim.runs.workers import Workers
from ludosim.studies.playouts import Worth, has_clear_best, has_leader, play_out_moves, ranked


class Appraiser:
    def __init__(
        self,
        experiment: Experiment,
        playouts: str,
        strategy: str | None,
        players: str | None,
        sixes_before: int,
        workers: Workers,
        observer: Observer,
    ) -> None:
        self._games = read_between("--playouts", playouts, 1, limits.GAMES)
        self._count = int(players) if players is not None and players.isdecimal() else None
        self._listed = experiment.named("--players", players) if players and self._count is None else []
        if self._listed and strategy is not None:
            raise InputError("--strategy contradicts the list in --players. Keep one.")
        self._everyone = experiment.named("--strategy", [strategy or SENSIBLE])
        self._experiment, self._sixes_before = experiment, sixes_before
        self._workers, self._observer = workers, observer
        self._coach = Coach(workers, observer)

    def __call__(self, question: Question) -> list[Worth]:
        table, experiment = question.table, self._experiment
        names = self._listed or self._everyone * (self._count or table.players)
        if len(names) != table.players:
            raise InputError(f"--players gives {len(names)}, but the position has {table.players}. Make them agree.")
        if question.state(self._sixes_before).turn.sixes == 3 and table.rules.three_sixes != "allowed":
            raise InputError("This is a third six, which these rules do not play. Lower --sixes-before.")
        players = [self._coach.player(experiment.roster, name, table) for name in names]
        state = question.state(self._sixes_before)
        return play_out_moves(state, players, self._games, experiment.seed, self._workers, self._observer)


def worth_as_json(worth: Worth) -> dict[str, Any]:
    return estimate_json(worth.chance, "win") | {"unfinished": worth.completion.unfinished}


def print_worths(table: Table, worths: Sequence[Worth]) -> None:
    console = make_console()
    in_order = ranked(worths)
    rows = [
        (choice_name(table, w.move), "stalls" if w.completion.stalls else with_margin(w.chance, "share"))
        for w in in_order
    ]
    console.print()
    print_table(console, ["Move", "Chance of winning"], rows)
    if has_leader(worths):
        verdict = "is best" if has_clear_best(worths) else "leads, but not clearly. More playouts may tell"
        console.print()
        print_paragraph(console, f"{choice_name(table, in_order[0].move)} {verdict}.")
    elif len(worths) > 1:
        console.print()
        print_paragraph(console, "Too many playouts were unfinished to say which move is best.")
    for worth in in_order:
        if worth.completion.unfinished:
            so = "Nothing is concluded from the rest" if worth.completion.stalls else "They are left out"
            told = no_winner(worth.completion, table.rules.max_rolls, "playout")
            print_paragraph(console, f"{choice_name(table, worth.move)}: {told}. {so}.")
