"""A match with people at it: their names, the dice in front of them, and what they have seen so far."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ludosim.game.events import Event, Resigned, Rolled
from ludosim.game.log import Row, rows_of
from ludosim.game.match import Match
from ludosim.game.moves import Move, Refusal
from ludosim.game.notation import write_state
from ludosim.game.options import on_offer
from ludosim.players.expert import Expert
from ludosim.players.player import take_step
from ludosim.players.roster import Roster, stock_weights
from ludosim.rules.settings import FACES
from ludosim.rules.table import Table
from ludosim.tui.state.log import Entry, entries_of
from ludosim.tui.state.players import DEFAULT_STRATEGY, Player
from ludosim.tui.state.preferences import FirstDie, Setup
from ludosim.tui.state.tray import SUM, Tray

LOG_ENTRIES = 2_000  # the log is saved after every action, so it must not grow without end


def unready(setup: Setup, roster: Roster) -> list[tuple[str, Table]]:
    """The computers' strategies that must learn this table first."""
    seats = ((player.strategy, setup.table()) for player in setup.players if not player.human)
    return [seat for seat in seats if roster.lesson(*seat)]


class Hint(NamedTuple):
    best: Move | None  # None is a pass
    chances: dict[Move | None, float]  # the mover's, after each


@dataclass(frozen=True)
class Trail:
    """The game as a log, for a look back at its end."""

    start: str = ""  # the state before the rows
    rows: tuple[Row, ...] = ()
    is_open: bool = True

    def after(self, events: list[Event]) -> "Trail":
        """A log cannot tell of a resignation."""
        if not self.is_open or len(self.rows) > LOG_ENTRIES or any(isinstance(each, Resigned) for each in events):
            return replace(self, is_open=False)
        return replace(self, rows=tuple(rows_of(events, self.rows)))


@dataclass
class Sitting:
    setup: Setup
    match: Match
    roster: Roster  # has the computers' weights and networks, so that a saved game goes on as it would have
    faces: list[list[int]]  # how often each player has rolled each face
    tray: Tray = field(default_factory=Tray)
    die: int = 0  # the selected one, as an index into the tray, or SUM
    log: list[Entry] = field(default_factory=list)
    news: list[Event] = field(default_factory=list)  # what the last action brought about
    bots: list[str] = field(default_factory=list)  # their weights are a stand-in's, for when the code is absent
    trail: Trail = Trail()

    def __post_init__(self) -> None:
        if not self.trail.start:
            self.trail = Trail(write_state(self.match.state), is_open=all(self.match.state.position))

    @classmethod
    def begin(cls, setup: Setup, roster: Roster, seed: int, number: int = 0) -> "Sitting":
        """None of the computers may be `unready`."""
        names, table = sorted({player.strategy for player in setup.players if not player.human}), setup.table()
        bots = [name for name in names if name in roster.bots]
        own = roster.only(names).definitions(names) | {name: stock_weights()[DEFAULT_STRATEGY] for name in bots}
        own |= {roster.root(name): roster.written(name, table) or {} for name in names if roster.pin(name, table)}
        lessons = {lesson.name for name in names if (lesson := replace(roster, networks={}).lesson(name, table))}
        seated = replace(roster, own=own, networks={lesson: roster.networks[lesson] for lesson in lessons})
        sitting = cls(setup, Match.begin(table, seed, number), seated, [[0] * FACES for _ in setup.players], bots=bots)
        sitting._take_news()
        return sitting

    @property
    def mover(self) -> Player:
        return self.setup.players[self.match.state.turn.player]

    @property
    def playing(self) -> list[Player]:
        return [self.setup.players[player] for player in self.match.state.playing]

    @property
    def under_way(self) -> bool:
        """Whether something would be lost with this game."""
        return self.match.state.rolls > 0 and not self.match.state.over

    @property
    def humans_are_done(self) -> bool:
        """Whether only computers have turns left."""
        return not any(each.human and self.match.state.takes_turns(at) for at, each in enumerate(self.setup.players))

    @property
    def may_resign(self) -> list[Player]:
        """Those whose side has no place yet."""
        state = self.match.state
        return [self.setup.players[at] for at in state.playing if state.table.side_of(at) not in state.finished]

    @property
    def sides(self) -> list[list[Player]]:
        """The players of each side that has not resigned."""
        table, playing = self.match.table, self.match.state.playing
        sides = ([self.setup.players[at] for at in table.members(side) if at in playing] for side in range(table.sides))
        return list(filter(None, sides))

    @property
    def selectable(self) -> list[int]:
        """The unused dice, and their sum where it is on offer."""
        state = self.match.state
        has_sum = not state.turn.bonus and not set(on_offer(state)) <= set(state.turn.dice)
        return self.tray.unused + ([SUM] if has_sum else [])

    @property
    def using(self) -> int:
        """The bonus that is due, or else the value of what is selected."""
        return self.match.state.turn.bonus or self.tray.value(self.die)

    def moves(self) -> list[Move]:
        """The legal moves with the bonus or the selected die, one for each piece that has one."""
        return list({move.piece: move for move in self.match.options.moves if move.using == self.using}.values())

    def verdict(self, number: int) -> Move | Refusal:
        """What the bonus or the selected die would do for one of the mover's pieces."""
        verdicts: list[Move | Refusal] = [*self.match.options.moves, *self.match.options.refusals]
        return next(each for each in verdicts if each.piece.number == number and each.using == self.using)

    def hint(self, expert: Expert) -> Hint:
        from ludosim.engine.evaluator import at_its_best  # a game starts faster without the kernel

        chances = at_its_best(self.match.table, expert).of_choices(self.match.state)
        return Hint(max(chances, key=lambda choice: (chances[choice], choice is not None)), chances)

    def select_first_die(self, first: FirstDie) -> None:
        """Follows the setting, among the dice that have a move."""
        usable = {move.using for move in self.match.options.moves}
        dice = [die for die in self.selectable if self.tray.value(die) in usable] or self.tray.unused
        order = {"higher": -1, "lower": 1, "top": 0}[first]
        self.die = min(dice, key=lambda die: order * self.tray.value(die), default=0)

    def select_die_of(self, move: Move) -> None:
        if move.using != self.using:
            self.die = next(die for die in self.selectable if self.tray.value(die) == move.using)

    def other_dice(self) -> list[int]:
        """What could be selected for another value, beginning after the selected die."""
        others = [die for die in self.selectable if self.tray.value(die) != self.using]
        return sorted(others, key=lambda die: die < self.die)

    def roll(self) -> None:
        self.match.roll()
        self._take_news()

    def play(self, move: Move) -> None:
        self.match.play(move)
        self._take_news()

    def end_turn(self) -> None:
        self.match.end_roll()
        self._take_news()

    def take_computer_step(self) -> None:
        take_step(self.match, self.roster.player(self.mover.strategy, self.match.table))
        self._take_news()

    def resign(self, leaving: Collection[Player]) -> None:
        self.match.resign([self.setup.players.index(player) for player in leaving])
        self._take_news()

    def _take_news(self) -> None:
        self.news, self.match.events = self.match.events, []
        self.trail = self.trail.after(self.news)
        self.tray = self.tray.after(self.news, self.die)
        self.log = (self.log + entries_of(self.match.table, self.setup.players, self.news))[-LOG_ENTRIES:]
        for event in self.news:
            if isinstance(event, Rolled):
                for face in event.dice[event.out_of_pity :]:  # a given die was not rolled
                    self.faces[event.player][face - 1] += 1
