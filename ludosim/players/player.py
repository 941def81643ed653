"""A player: whatever chooses among the legal moves. Each kind says how it rates them, and choosing is written here."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from ludosim.game.dice import WHIM_BITS, pick
from ludosim.game.match import Match
from ludosim.game.moves import Move
from ludosim.game.options import Options
from ludosim.game.state import State

Choice = Move | None  # None is a pass


@dataclass(frozen=True)
class Player(ABC):
    mistakes: int = field(default=0, kw_only=True)  # so many of 2**WHIM_BITS choices are made as `random` makes them

    is_asked: ClassVar[bool] = True  # the kernel stops a lane for its choice, which is made outside the game's loop

    @abstractmethod
    def identity(self) -> dict[str, Any]:
        """All that decides its choices but its mistakes, as JSON."""

    @abstractmethod
    def best(self, state: State, moves: Sequence[Move], may_pass: bool) -> list[Choice]:
        """The choices that it draws among, in the order of `moves`, with a pass last."""

    @property
    def digest(self) -> dict[str, Any]:
        """What its games are stored under."""
        return self.identity() | ({"mistakes": self.mistakes} if self.mistakes else {})

    def choose(self, match: Match) -> Choice:
        """What it plays now, in the readable game."""
        options = match.options
        best = options.moves if match.dice.whim < self.mistakes else self._best_of(match.state, options)
        return best[pick(match.luck, len(best))]

    def _best_of(self, state: State, options: Options) -> Sequence[Choice]:
        is_forced = len(options.moves) == 1 and not options.may_pass
        return options.moves if is_forced else self.best(state, options.moves, options.may_pass)


def as_mistakes(share: float) -> int:
    return round(share * (1 << WHIM_BITS))


def take_step(match: Match, player: Player) -> None:
    """Rolls, moves or passes for the player whose turn it is."""
    if match.state.must_roll:
        match.roll()
    elif move := player.choose(match):
        match.play(move)
    else:
        match.end_roll()


def play_out(match: Match, players: Sequence[Player]) -> Match:
    """Plays to the end. `players` are in seat order."""
    while not match.state.over:
        take_step(match, players[match.state.turn.player])
    return match
