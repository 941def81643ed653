"""The screen on which a game is played: a human's keys and clicks, and the clock that moves the computers."""

import time
from contextlib import suppress
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.timer import Timer
from textual.widgets import Footer

from ludosim.errors import InputError
from ludosim.game.events import Resigned
from ludosim.game.moves import Move
from ludosim.players.expert import Expert
from ludosim.rules.settings import MOST_PIECES, YARD
from ludosim.tui.drawing.panels import draw_button
from ludosim.tui.drawing.scene import Choice, Scene
from ludosim.tui.drawing.signs import landings
from ludosim.tui.screens import notices, pages
from ludosim.tui.screens.table import BoardView, Table
from ludosim.tui.state.preferences import Manner, Pace
from ludosim.tui.state.sitting import Hint, Sitting
from ludosim.tui.state.store import Store
from ludosim.tui.state.tray import SUM, Tray
from ludosim.tui.state.tutor import Tutor

_STEP_SECONDS: dict[Pace, float] = {"slow": 1.4, "normal": 0.7, "fast": 0.25, "instant": 0.01}
_READING_SECONDS = 1.2  # the least time that a human's "No Moves!" stays
_LOOKING_SECONDS = 0.3  # between looks at whether the expert is ready
_SLICE_SECONDS = 0.2  # of instant play, with keys answered in between


class GameScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,enter", "go_on", show=False),
        *(Binding(str(number + 1), f"move({number})", show=False) for number in range(MOST_PIECES)),
        Binding("y", "enter", show=False),
        Binding("down", "point(1)", show=False),
        Binding("up", "point(-1)", show=False),
        Binding("tab,shift+tab,left,right", "other_die", show=False),
        Binding("e", "end_turn", show=False),
        Binding("h", "hint", show=False),
        Binding("n", "app.new_game", "New Game"),
        Binding("s", "app.settings", "Settings"),
        Binding("p", "app.change_players", "Players"),
        Binding("r", "app.resign", "Resign"),
        Binding("l", "app.show_log", "Log"),
        Binding("f", "app.show_faces", "Faces"),
        Binding("question_mark", "app.show_help", "Help"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self, sitting: Sitting, manner: Manner, store: Store) -> None:
        super().__init__()
        self.manner = manner
        self._store = store
        self.bots_failure: InputError | None = None
        self._clock: Timer | None = None
        self._cursor = 0  # the number of the piece that Enter moves
        self.tutor = Tutor(sitting.match.table)
        self._hint: Hint | None = None
        self._seat(sitting)

    def on_mount(self) -> None:
        self.set_interval(_LOOKING_SECONDS, self._hint_if_wanted)

    def compose(self) -> ComposeResult:
        yield Table()
        yield Footer(compact=True)

    def start(self, sitting: Sitting) -> None:
        self._seat(sitting)
        self._store.keep_game(sitting)
        if self.is_mounted:
            self._carry_on()

    def take_in_action(self) -> None:
        """Saves and shows what has just been done to the game."""
        sitting = self.sitting
        sitting.select_first_die(self.manner.first_die)
        self._store.keep_game(sitting)
        resigned = any(isinstance(event, Resigned) for event in sitting.news)
        turn_passed = sitting.match.state.turn.player != sitting.tray.player and not resigned
        self._lingering = turn_passed or bool(notices.headline(sitting))
        self._hint, self._wants_hint = None, sitting.match.state.over
        self._point_at_first_move()
        self._carry_on()

    def show(self, notice: Text | None = None) -> None:
        self.query_one(Table).show(self._scene(), self._controls(), notice or self._standing_notice())

    def on_screen_resume(self) -> None:
        self._carry_on()

    def on_board_view_picked(self, picked: BoardView.Picked) -> None:
        if self._choosing:
            group = self.sitting.match.state.position[self.sitting.match.state.turn.player]
            here = [number for number, progress in enumerate(group) if progress == picked.progress]
            arriving = [move.piece.number for move in self.sitting.moves() if picked.progress in landings(move)]
            arriving.sort(key=lambda number: number != self._cursor)  # as the board marks them
            # The center is where a move ends, though pieces are there already.
            numbers = arriving + here if picked.progress == self.sitting.match.table.board.center else here + arriving
            if numbers:
                self.action_move(numbers[0])
                return
        if picked.standing:
            self.show(notices.who_stands(self._scene(), picked.standing))

    def action_go_on(self) -> None:
        if self._choosing:
            self.action_move(self._cursor)
        elif self._awaits_human:
            self.sitting.roll()
            self.take_in_action()
        else:
            self._tick()

    def action_move(self, number: int) -> None:
        if number >= self.sitting.setup.rules.pieces or not self._may_choose():
            return
        verdict = self.sitting.verdict(number)
        if isinstance(verdict, Move):
            self.sitting.play(verdict)
            self.take_in_action()
        else:
            self.show(notices.refusal(self.sitting, verdict))

    def action_enter(self) -> None:
        if not self._may_choose():
            return
        group = self.sitting.match.state.position[self.sitting.match.state.turn.player]
        if YARD in group:
            self.action_move(group.index(YARD))
        else:
            self.show(notices.alert("Your yard is empty."))

    def action_point(self, step: int) -> None:
        numbers = [move.piece.number for move in self.sitting.moves()] if self._choosing else []
        if numbers:
            self._cursor = numbers[(numbers.index(self._cursor) + step) % len(numbers)]
            self.show()

    def action_pick_die(self, die: int) -> None:
        sitting = self.sitting
        if not self._choosing:
            self.action_go_on()
        elif sitting.match.state.turn.bonus:
            self.show(notices.alert(f"Play the bonus of {sitting.using} first."))
        elif die in sitting.tray.used:
            self.show(notices.alert("That die is used."))
        else:
            sitting.die = die
            self._take_in_selection()
            self.show()

    def action_other_die(self) -> None:
        if self._choosing:
            self.action_pick_die(next(iter(self.sitting.other_dice()), self.sitting.die))

    def action_end_turn(self) -> None:
        """Or skips to the end of the game, once no human has a turn to end."""
        if self.sitting.humans_are_done:
            self._skipping = True
            self._tick()
        elif not self._may_choose():
            return
        elif self.sitting.match.options.may_pass:
            self.sitting.end_turn()
            self.take_in_action()
        else:
            self.show(notices.no_pass(self.sitting))

    def action_hint(self) -> None:
        """Or, at the end, a look back. Either waits for the expert, while the game goes on."""
        is_over, expert = self.sitting.match.state.over, self.tutor.expert
        self._wants_hint = expert is None and (is_over or self._may_choose())
        if self._wants_hint:
            headline = notices.headline(self.sitting) if is_over else ""
            self.show(notices.advice(f"{headline} {self.tutor.excuse}".strip()))
        elif expert and is_over:
            self.run_worker(partial(self._look_back, self.sitting, expert), thread=True, exclusive=True)
        elif expert and self._may_choose():
            self._hint = self.sitting.hint(expert)
            if move := self._hint.best:
                self.sitting.select_die_of(move)
                self._take_in_selection()
                self._cursor = move.piece.number
            self.show(notices.hint(self.sitting, self._hint))

    def _look_back(self, sitting: Sitting, expert: Expert) -> None:
        from ludosim.tui.state.hindsight import hindsight  # a game starts faster without the kernel

        def open_page(told: dict[str, list[str]]) -> None:
            if told and self.is_active and sitting is self.sitting:
                self.show()
                self.app.push_screen(pages.hindsight_page(sitting, told))

        with suppress(InputError):  # a damaged save may have spoiled the trail
            self.app.call_from_thread(open_page, hindsight(sitting, expert))

    def _hint_if_wanted(self) -> None:
        if self._wants_hint and self.is_active:
            self.action_hint()

    @property
    def _pace(self) -> Pace:
        return "instant" if self._skipping else self.manner.pace

    @property
    def _awaits_human(self) -> bool:
        return self.sitting.mover.human and not self._lingering and not self.sitting.match.state.over

    @property
    def _choosing(self) -> bool:
        return self._awaits_human and not self.sitting.match.state.must_roll

    def _may_choose(self) -> bool:
        """Whether a human has a move to pick. One who has yet to roll is told so."""
        if self._awaits_human and not self._choosing:
            self.show(notices.alert("Roll first: press Space."))
        return self._choosing

    def _seat(self, sitting: Sitting) -> None:
        if sitting.match.table != self.tutor.table:
            self.tutor.watch.stop.set()
            self.tutor = Tutor(sitting.match.table)
        self.sitting, self._wants_hint = sitting, False
        self._hint = None
        # A match goes straight on to the next player. The screen lingers on the last one, to show how it ended.
        self._lingering = False
        self._skipping = False
        self._viewer = next(player for player in sitting.match.state.playing if sitting.setup.players[player].human)
        self._point_at_first_move()

    def _take_in_selection(self) -> None:
        self._store.keep_game(self.sitting)
        self._point_at_first_move()

    def _point_at_first_move(self) -> None:
        self._cursor = min((move.piece.number for move in self.sitting.moves()), default=0)

    def _carry_on(self) -> None:
        """Shows the game, and sets the clock if it goes on by itself."""
        if self._clock:
            self._clock.stop()
        if self._awaits_human:
            self._viewer = self.sitting.match.state.turn.player
        elif not self.sitting.match.state.over:
            self._clock = self.set_timer(self._pause(), self._tick)
        self.show()

    def _pause(self) -> float:
        sitting, step = self.sitting, _STEP_SECONDS[self._pace]
        if self._lingering and notices.headline(sitting) and sitting.setup.players[sitting.tray.player].human:
            return max(step, _READING_SECONDS)
        return step

    def _tick(self) -> None:
        sitting = self.sitting
        if not self.is_active or sitting.match.state.over:  # the game waits under a dialog
            return
        self._lingering = False
        if sitting.mover.human:
            self._carry_on()
            return
        try:
            sitting.take_computer_step()
            deadline = time.monotonic() + (_SLICE_SECONDS if self._pace == "instant" else 0)
            while time.monotonic() < deadline and not (sitting.mover.human or sitting.match.state.over):
                sitting.take_computer_step()
        except InputError as failure:
            self.bots_failure = failure
            self.app.exit()
        self.take_in_action()

    def _scene(self) -> Scene:
        sitting, match = self.sitting, self.sitting.match
        die = None if match.state.turn.bonus else sitting.die
        chances = self._hint.chances if self._hint else {}
        choice = (
            Choice(sitting.moves(), die, self._cursor, SUM in sitting.selectable, chances) if self._choosing else None
        )
        return Scene(
            state=match.state,
            players=sitting.setup.players,
            tray=sitting.tray if self._lingering or not match.state.must_roll else Tray(match.state.turn.player),
            viewer=self._viewer,
            log=sitting.log[:-1] if self._lingering and notices.headline(sitting) else sitting.log,
            news=sitting.news,
            faces=sitting.faces,
            choice=choice,
            center_shows_mover=self.manner.center_shows_mover,
        )

    def _controls(self) -> Text:
        if self.sitting.match.state.over:
            return Text(" ").join(
                [draw_button("n", "New Game", "app.new_game"), draw_button("h", "Luck", "screen.hint")]
            )
        if self.sitting.humans_are_done:
            return draw_button("e", "Skip to the End", "screen.end_turn")
        if not self._choosing:
            return draw_button("Space", "Roll", "screen.go_on") if self._awaits_human else Text()
        hint = draw_button("h", "Hint", "screen.hint")
        if self.sitting.match.options.may_pass:
            return Text(" ").join([hint, draw_button("e", "End Turn", "screen.end_turn")])
        return hint

    def _standing_notice(self) -> Text:
        notice = (
            notices.announcement(notices.headline(self.sitting)) if self._lingering else notices.prompt(self.sitting)
        )
        return notice + notices.alert(" (Not saved.)") if self._store.trouble else notice
