"""`ludosim.Game`: the readable game for a bot of one's own. Players count from 1 here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ludosim import limits
from ludosim.errors import InputError
from ludosim.game.dice import Dice, mix
from ludosim.game.ending import points_of
from ludosim.game.events import Rolled
from ludosim.game.match import Match
from ludosim.game.moves import Move
from ludosim.game.notation import read_state, write_state
from ludosim.game.position import parse_position, starting_position, write_position
from ludosim.game.ruling import read_between, read_dice, read_mapping, read_opening, read_seats
from ludosim.game.state import State
from ludosim.interactive.players import Strategy, read_player, read_seed
from ludosim.players.features import features_of
from ludosim.players.roster import EXPERT
from ludosim.rules.ruleset import Rules, as_rules
from ludosim.rules.settings import MOST_ARMS
from ludosim.rules.table import Table
from ludosim.spelling import quote

_COPIES_GAME = 2**63  # no game has this number, so a copy never has the dice of the game whose seed it was given


@dataclass(frozen=True)
class LegalMove:
    using: int  # the die's face, or the bonus
    origin: int
    target: int
    captures: int
    position: str  # after the move
    # Which of several pieces on one square, so that a game of suggested moves is the very one that a run plays.
    _move: Move = field(compare=False, repr=False)
    _before: State = field(compare=False, repr=False)

    @property
    def features(self) -> dict[str, int]:
        """What the strategies see in it, in the order of `ludosim strategies`."""
        return {name: int(value) for name, value in features_of(self._before, self._move).items()}


class Game:
    """One game, step by step. Lost rolls, bonuses and turns follow by themselves.

    >>> game = Game("parchis", players=2, seed=1)
    >>> while not game.over:
    ...     game.roll() if game.must_roll else game.play(game.legal_moves()[0])

    Without a `seed` the dice are new each time. With `position`, `player` (default 1) is about to roll. With the
    `state` of another game, under the same rules, this one goes on from there. Player 1 has the `handicap`.
    """

    def __init__(
        self,
        rules: Rules | str | Mapping[str, object] = "ludo",
        players: int | None = None,
        seed: int | None = None,
        *,
        seats: Sequence[int] | None = None,
        position: str | None = None,
        player: int | None = None,
        handicap: Mapping[str, object] | None = None,
        state: str | None = None,
    ) -> None:
        if state is not None and (position is not None or player is not None):
            raise InputError("state has its own position and player. Leave those out.")
        pieces = position if state is None else (str(state).split() or [""])[0]
        groups = None if pieces is None else len(parse_position(pieces)[0])
        count = groups if players is None else read_between("players", players, 2, MOST_ARMS)
        table = Table(as_rules(rules), count, read_seats(seats), read_mapping("handicap", handicap))
        number = read_seed(seed)
        self._copies = self._playouts = 0
        if state is not None:
            self._match = Match(read_state(table, state), Dice.of_game(number, 0))
        elif position is not None or player is not None:
            pieces = write_position(starting_position(table)) if position is None else position
            self._match = Match(read_opening(table, pieces, 1 if player is None else player), Dice.of_game(number, 0))
        else:
            self._match = Match.begin(table, number)

    @property
    def rules(self) -> Rules:
        return self._match.table.rules

    @property
    def players(self) -> int:
        return self._match.table.players

    @property
    def player(self) -> int:
        """Whose turn it is."""
        return self._match.state.turn.player + 1

    @property
    def position(self) -> str:
        """Such as `0,0,5,57/0,1,1,30`: a group for each player, a progress for each piece."""
        return write_position(self._match.state.position, self._match.state.captures)

    @property
    def pieces(self) -> tuple[tuple[int, ...], ...]:
        """Each player's pieces, as their progress."""
        return self._match.state.position

    @property
    def dice(self) -> tuple[int, ...]:
        """Those still unplayed."""
        return self._match.state.turn.dice

    @property
    def bonus(self) -> int:
        """The bonus that is due before any die, or 0."""
        return self._match.state.turn.bonus

    @property
    def rolls(self) -> int:
        return self._match.state.rolls

    @property
    def must_roll(self) -> bool:
        return self._match.state.must_roll

    @property
    def may_pass(self) -> bool:
        return self._match.options.may_pass

    @property
    def over(self) -> bool:
        return self._match.state.over

    @property
    def winner(self) -> int | None:
        """None while the game goes on, and in one that stopped at `max_rolls`. Of a team, its first player."""
        return None if self._match.state.winner is None else self._match.state.winner + 1

    @property
    def places(self) -> tuple[int, ...] | None:
        """Each player's place, which partners share. None where there is no winner."""
        return self._match.state.places and self._match.table.by_side(self._match.state.places)

    @property
    def points(self) -> tuple[int, ...]:
        """Each player's points as they stand."""
        return tuple(points_of(self._match.state, player) for player in range(self.players))

    @property
    def state(self) -> str:
        """All that decides the game's future but its dice, as text that a new `Game` accepts."""
        return write_state(self._match.state)

    def roll(self, dice: int | Sequence[int] | None = None) -> tuple[int, ...]:
        """Rolls, or takes the given faces. Returns them. A roll with no legal move is over at once."""
        if not self.must_roll:
            raise InputError("The game is over." if self.over else "There is a move to play first. See legal_moves().")
        given = None if dice is None else read_dice(dice, self.rules)
        if given and len(given) != self.rules.dice:
            raise InputError("These rules have dice: 2. Give both faces.")
        self._match.events.clear()
        self._match.roll(given)
        return next(event.dice for event in self._match.events if isinstance(event, Rolled))

    def legal_moves(self) -> list[LegalMove]:
        """Distinct moves, sorted by `using` and `origin`. Empty when it is time to roll."""
        return list(map(self._shown, self._match.options.distinct_moves()))

    def play(self, move: LegalMove | None) -> None:
        """Plays one of `legal_moves()`. None passes, as `suggest` means it."""
        if move is None:
            self.pass_turn()
            return
        alike = [option for option in self._match.options.moves if self._shown(option) == move]
        if not alike:
            raise InputError(f"{quote(move)} is not legal now. Play one of legal_moves(), or roll() if there is none.")
        self._match.play(move._move if move._move in alike else alike[0])

    def pass_turn(self) -> None:
        """End Turn: gives up the rest of this roll. An extra roll that it earned is still taken."""
        if not self.may_pass:
            raise InputError("A pass is not allowed now. Check may_pass first.")
        self._match.end_roll()

    def suggest(self, strategy: Strategy = "expert") -> LegalMove | None:
        """The move that a strategy would play. None if it would pass."""
        player = read_player(strategy, self._match.table)
        if not self._match.options.moves:
            raise InputError("The game is over." if self.over else "There is no move to suggest. Call roll() first.")
        move = player.choose(self._match)
        return None if move is None else self._shown(move)

    def chances(self, strategy: Strategy = EXPERT) -> tuple[float, ...]:
        """Each player's chance of winning, as an expert sees it. Its first use under these rules takes some seconds."""
        from ludosim.engine.evaluator import Evaluator
        from ludosim.players.expert import Expert

        expert = read_player(strategy, self._match.table)
        if not isinstance(expert, Expert):
            raise InputError("strategy must be built on expert, since no other knows the chances. Or use playouts().")
        return Evaluator(self._match.table, expert).of_state(self._match.state)

    def playouts(self, games: int, strategy: Strategy | Sequence[Strategy] = "mixed") -> tuple[float, ...]:
        """Each player's share of wins in so many games from here, played on the kernel with fresh dice.

        `strategy` is everyone's, or a list of each player's. A game that stops at `max_rolls` is nobody's win.
        """
        from ludosim.studies.playouts import win_shares

        table, count = self._match.table, read_between("games", games, 1, limits.GAMES)
        listed = [strategy] * table.players if isinstance(strategy, str | Mapping) else strategy
        if not isinstance(listed, Sequence) or len(listed) != table.players:
            raise InputError(f"strategy must be a name, weights, or a list of {table.players}, not {quote(strategy)}.")
        players = tuple(read_player(player, table) for player in listed)
        self._playouts += 1
        # The lot stays the same all game, so copies of one seed share these dice whatever they have played since.
        return win_shares(self._match.state, players, count, mix(self._match.dice.lot + self._playouts))

    def copy(self, seed: int | None = None) -> "Game":
        """The same game with fresh dice, so that a searching bot cannot see the future.

        Each copy's are different, unless they have the same `seed`.
        """
        self._copies += seed is None
        dice = self._match.dice.fork(self._copies) if seed is None else Dice.of_game(read_seed(seed), _COPIES_GAME)
        twin = object.__new__(type(self))
        twin._match, twin._copies, twin._playouts = Match(self._match.state, dice), 0, 0
        return twin

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, _: object) -> "Game":
        return self.copy()

    def __repr__(self) -> str:
        return f"<Game {self.rules.preset} {self.position}, player {self.player}>"

    def _shown(self, move: Move) -> LegalMove:
        return LegalMove(
            move.using, move.origin, move.target, len(move.captured), move.position_text, move, self._match.state
        )
