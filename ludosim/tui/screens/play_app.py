"""The program around a game: starting one, and the dialogs that change the players, the settings or the game."""

from dataclasses import replace
from itertools import count

from rich.text import Text

from ludosim.game.events import RolledOff
from ludosim.players.roster import Roster
from ludosim.rules.ruleset import title_of_rules
from ludosim.spelling import counted, join_words
from ludosim.tui.screens import notices, pages
from ludosim.tui.screens.change_players import PlayersDialog, ResignDialog
from ludosim.tui.screens.dialogs import Page, Question
from ludosim.tui.screens.frame import Frame
from ludosim.tui.screens.game import GameScreen
from ludosim.tui.screens.settings import SettingsDialog
from ludosim.tui.state.opening import Opening, with_known_strategies
from ludosim.tui.state.players import FEWEST_PLAYERS, Player
from ludosim.tui.state.preferences import Preferences, Setup
from ludosim.tui.state.sitting import Sitting, unready
from ludosim.tui.state.store import Store


class PlayApp(Frame):
    def __init__(self, opening: Opening, store: Store) -> None:
        super().__init__()
        self.preferences = opening.preferences
        self._opening, self._store = opening, store
        self._game_numbers = count()
        self._roster = opening.roster
        self.game = GameScreen(opening.saved or self._next_game(), self.preferences.manner, store)

    def on_mount(self) -> None:
        opening = self._opening
        self.push_screen(self.game)
        if opening.saved is None:
            self._start(self.game.sitting)
        elif opening.resume:
            self._go_on_or_start_anew(False)
        else:
            self.push_screen(_offer_to_continue(opening.saved), self._go_on_or_start_anew)
        if opening.warning:
            self.push_screen(Page("Saved Game", Text(opening.warning)))

    def action_new_game(self) -> None:
        self._ask_to_start_anew("A new game takes the place of this unfinished one.")

    def action_settings(self) -> None:
        self.push_screen(SettingsDialog(self.preferences), self._apply)

    def action_change_players(self) -> None:
        def apply(setup: Setup | None) -> None:
            if setup:
                self._apply(replace(self.preferences, setup=setup))

        self.push_screen(PlayersDialog(self.preferences.setup, self._roster.names), apply)

    def action_resign(self) -> None:
        sitting = self.game.sitting
        if sitting.match.state.over:
            self.game.show(notices.alert("The game is over, so nobody can resign."))
        elif len(sitting.sides) <= FEWEST_PLAYERS:
            two = "two teams" if sitting.setup.rules.teams else "two"
            self.game.show(notices.alert(f"Resign is not available with {two} playing. Press n for a new game."))
        else:
            self.push_screen(ResignDialog(sitting.may_resign, sitting.sides), self._resign)

    def action_show_log(self) -> None:
        self.push_screen(pages.log_page(self.game.sitting))

    def action_show_faces(self) -> None:
        self.push_screen(pages.faces_page(self.game.sitting))

    def action_show_help(self) -> None:
        self.push_screen(pages.help_page(self.game.sitting.setup))

    def _go_on_or_start_anew(self, anew: bool | None) -> None:
        if anew:
            self._start_anew()
        else:
            setup = with_known_strategies(self.game.sitting.setup, self._roster)
            self.preferences = replace(self.preferences, setup=setup)

    def _apply(self, preferences: Preferences | None) -> None:
        if preferences is None:
            return
        changes_the_game = preferences.setup not in (self.preferences.setup, self.game.sitting.setup)
        self.preferences, self.game.manner = preferences, preferences.manner
        self._store.keep_preferences(preferences)
        self.game.show()
        if changes_the_game:
            self._ask_to_start_anew("The change applies from the next game. Start it now, in place of this one?")

    def _resign(self, leaving: list[Player] | None) -> None:
        if leaving:
            self.game.sitting.resign(leaving)
            self.game.take_in_action()

    def _ask_to_start_anew(self, text: str) -> None:
        if self.game.sitting.under_way:
            question = Question("New Game", text, "Start New Game", "Keep Playing", destructive=True)
            self.push_screen(question, self._start_anew_if)
        else:
            self._start_anew()

    def _start_anew_if(self, confirmed: bool | None) -> None:
        if confirmed:
            self._start_anew()

    def _start_anew(self) -> None:
        if learners := unready(self.preferences.setup, self._roster):
            from ludosim.tui.screens.search import SearchDialog  # other games start faster without the kernel

            self.push_screen(SearchDialog(self._roster, learners), self._start_with)
        else:
            self._start(self._next_game())

    def _start_with(self, roster: Roster | None) -> None:
        if roster:
            self._roster = roster
            self._start(self._next_game())

    def _next_game(self) -> Sitting:
        return Sitting.begin(self.preferences.setup, self._roster, self._opening.seed, next(self._game_numbers))

    def _start(self, sitting: Sitting) -> None:
        self._store.keep_preferences(self.preferences)
        self.game.start(sitting)
        if any(isinstance(event, RolledOff) for event in sitting.news):
            self.push_screen(pages.roll_off_page(sitting))


def _offer_to_continue(saved: Sitting) -> Question:
    text = (
        f"You have an unfinished game of {title_of_rules(saved.setup.rules)}, between "
        f"{join_words(player.label for player in saved.playing)}, after {counted(saved.match.state.rolls, 'roll')}. "
        "A new game takes its place."
    )
    return Question("Saved Game", text, "Start New Game", "Continue It", destructive=True)
