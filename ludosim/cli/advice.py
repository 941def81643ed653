"""`moves --strategy`: what a strategy would play, and with `expert` each move's chance of winning."""

from typing import Any

from ludosim.cli.progress import ProgressBar
from ludosim.console import make_console, print_paragraph, print_table
from ludosim.experiment import Experiment
from ludosim.game.moves import Move
from ludosim.game.narration import place_name
from ludosim.game.ruling import Question
from ludosim.players.expert import Expert
from ludosim.rules.table import Table


class Adviser:
    def __init__(self, experiment: Experiment, sixes_before: int) -> None:
        self._experiment, self._roster, self._sixes_before = experiment, experiment.roster, sixes_before

    def advise(self, question: Question, strategy: object, answer: dict[str, Any]) -> dict[str, Any]:
        """The question's answer, with the advice added."""
        (name,), table = self._experiment.named("strategy", [strategy]), question.table
        moves, may_pass = question.options.distinct_moves(), question.options.may_pass
        answer["choice"] = None
        if not moves:
            return answer
        if self._roster.lesson(name, table):
            from ludosim.coach.coach import ready_roster  # other strategies need no kernel

            self._roster = ready_roster(self._roster, [(name, table)], ProgressBar())
        player, state = self._roster.player(name, table), question.state(self._sixes_before)
        if best := player.best(state, moves, may_pass)[0]:
            answer["choice"] = moves.index(best)
        if isinstance(player, Expert):
            from ludosim.engine.evaluator import Evaluator

            chances = Evaluator(table, player).of_choices(state)
            entries = [*answer["moves"], *([answer.setdefault("pass", {})] if may_pass else [])]
            for entry, choice in zip(entries, [*moves, None], strict=False):
                entry["chance"] = round(chances[choice], 4)
        return answer


def print_advice(question: Question, strategy: str, answer: dict[str, Any], with_chances: bool) -> None:
    console, choices = make_console(), [*question.options.distinct_moves(), None]
    entries = zip(choices, [*answer["moves"], answer.get("pass", {})], strict=True)
    rows = [(choice_name(question.table, choice), f"{e['chance']:.1%}") for choice, e in entries if "chance" in e]
    if rows and with_chances:
        console.print()
        print_table(console, ["Move", f"Chance of winning, by {strategy}"], rows)
    if answer["moves"]:
        chosen = choice_name(question.table, choices[-1 if answer["choice"] is None else answer["choice"]])
        console.print()
        print_paragraph(console, f"{chosen} is the choice of {strategy}.")


def choice_name(table: Table, move: Move | None) -> str:
    if move is None:
        return "Passing"
    return f"The {move.using} from {place_name(table, move.origin)} to {place_name(table, move.target)}"
