"""`expert` as a tutor: it learns a table on a thread, while the game goes on."""

from threading import Event, Timer

from ludosim.errors import RunError
from ludosim.game.state import opening_state
from ludosim.players.expert import Expert
from ludosim.rules.table import Table
from ludosim.runs.observer import Observer

_FIRST_PAINT_SECONDS = 0.5  # the learner's imports would hold the screen up


class Watch(Observer):
    """Written on a learner's thread, and read on the screen's."""

    def __init__(self) -> None:
        self.expected, self.done, self.stop = 1, 0, Event()

    def warn(self, message: str) -> None:
        """A warning would be printed across the board. None that learning gives loses anything."""

    def expect(self, games: int) -> None:
        self.expected = max(games, 1)

    def advance(self, games: int) -> None:
        from ludosim.engine.play import Stopped  # a game starts faster without the kernel

        if self.stop.is_set():
            raise Stopped
        self.done += games


class Tutor:
    def __init__(self, table: Table) -> None:
        self.table, self.watch = table, Watch()
        self.expert: Expert | None = None
        self.failure = ""
        learner = Timer(_FIRST_PAINT_SECONDS, self._learn)
        learner.daemon = True
        learner.start()

    @property
    def excuse(self) -> str:
        """Why there is no expert yet."""
        return self.failure or f"The expert is learning these rules, once: {self.watch.done / self.watch.expected:.0%}."

    def _learn(self) -> None:
        from ludosim.coach.coach import expert_of
        from ludosim.engine.evaluator import Evaluator
        from ludosim.engine.play import Stopped

        try:
            expert = expert_of(self.table, self.watch)
            Evaluator(self.table, expert).of_state(opening_state(self.table, 0))  # any compile is done off the screen
            self.expert = expert
        except (Stopped, RunError, RuntimeError) as error:  # the last where the program is ending
            self.failure = f"The expert could not learn these rules. {error}"
