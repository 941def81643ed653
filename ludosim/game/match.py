"""A game in play: whose turn it is, and what follows each roll, move and pass."""

from collections.abc import Collection
from copy import copy
from dataclasses import dataclass, replace

from ludosim.game.dice import Dice, roll_off
from ludosim.game.events import Ended, Event, Moved, NoMoves, Passed, Resigned, Rolled, RolledOff, ThirdSix, TurnBegan
from ludosim.game.moves import Move
from ludosim.game.options import Options, find_options
from ludosim.game.position import Piece, Position, has_won, starting_position, with_piece_at
from ludosim.rules.settings import YARD
from ludosim.rules.table import Table


@dataclass
class Turn:
    player: int
    rolls: int = 0
    sixes: int = 0  # rolls in a row that showed a six
    dice: tuple[int, ...] = ()  # still unplayed
    bonus: int = 0  # due now
    extra_roll: bool = False  # earned by this roll
    last_moved: Piece | None = None


class Match:
    """Call `roll` while `must_roll`, and else `play` one of `options.moves` or `end_roll`, until `over`.

    Whatever needs no decision, such as a lost roll or the next player's turn, happens by itself and is told
    in `events`. Callers check their input: the methods here trust it.
    """

    def __init__(
        self, table: Table, seed: int, number: int = 0, position: Position | None = None, player: int | None = None
    ) -> None:
        self.table = table
        self.position = position or starting_position(table)
        self.dice = Dice.of_game(seed, number)
        self.events: list[Event] = []
        self.options = Options()
        self.luck = 0  # breaks ties between this step's moves
        self.rolls = 0
        self.over = False
        self.winner: int | None = None
        self.first_player = self._find_first_player(seed, number) if player is None else player
        self.turn = Turn(self.first_player)

    @property
    def must_roll(self) -> bool:
        return not self.over and not self.options.moves

    @property
    def playing(self) -> list[int]:
        """The players who have not resigned."""
        return [player for player, group in enumerate(self.position) if group]

    def roll(self, given: tuple[int, ...] | None = None) -> None:
        """Rolls the dice, or takes the given faces in their place."""
        rules, turn = self.table.rules, self.turn
        drawn, self.luck = self.dice.draw(rules.dice)
        faces = given or drawn
        if turn.rolls == 0:
            self.events.append(TurnBegan(turn.player))
        self.events.append(Rolled(turn.player, faces))
        self.rolls += 1
        turn.rolls += 1
        turn.sixes = turn.sixes + 1 if 6 in faces else 0
        if turn.sixes == 3 and rules.three_sixes != "allowed":
            self._punish_third_six()
            return
        turn.dice = faces
        turn.extra_roll = self._dice_earn_a_roll(faces)
        self._offer_moves()

    def play(self, move: Move) -> None:
        rules, turn = self.table.rules, self.turn
        self.events.append(Moved(turn.player, move, had_choice=len(self.options.distinct_moves()) > 1))
        self.position = move.position
        turn.last_moved = move.piece
        if not move.is_bonus:
            turn.dice = turn.dice[1:] if turn.dice[0] == move.using else turn.dice[:1]
        turn.bonus = rules.capture_bonus if move.captured else rules.home_bonus if move.comes_home else 0
        turn.extra_roll |= bool(move.captured) and "capture" in rules.extra_roll_on
        turn.extra_roll |= move.comes_home and "home" in rules.extra_roll_on
        if has_won(self.table, self.position, turn.player):
            self._end_game(turn.player)
        else:
            self._go_on()

    def end_roll(self) -> None:
        """Passes: gives up the rest of this roll, but not an extra roll that it earned."""
        self.events.append(Passed(self.turn.player))
        self._close_roll()

    def resign(self, players: Collection[int]) -> None:
        """Takes these players' pieces off the board. At least two players must stay."""
        self.events += (Resigned(player) for player in sorted(players))
        self.position = tuple(() if player in players else group for player, group in enumerate(self.position))
        if self.turn.player in players:
            self._end_turn()
        elif self.options.moves:
            self._offer_moves()

    def fork(self, branch: int) -> "Match":
        """The game as it stands, with no history, and with dice that differ from this one's and each other branch's."""
        twin = copy(self)
        twin.turn, twin.events, twin.dice = replace(self.turn), [], self.dice.fork(branch)
        return twin

    def take_up(self, dice: tuple[int, ...], bonus: int, sixes_before: int = 0) -> None:
        """Joins a roll with these dice, or this bonus, still to play. The turn's earlier rolls were all sixes."""
        self.turn = Turn(self.turn.player, sixes_before + 1, sixes_before + 1 if 6 in dice else 0, dice, bonus)
        self.turn.extra_roll = self._dice_earn_a_roll(dice)
        self.continue_from(self.turn)

    def continue_from(self, turn: Turn) -> None:
        """Joins a turn between two of its steps."""
        self.turn = turn
        if turn.bonus or turn.dice:
            self._go_on()

    def _find_first_player(self, seed: int, number: int) -> int:
        if self.table.rules.first_player == "first_seat":
            return 0
        rounds = roll_off(seed, number, self.table.players)
        self.events += map(RolledOff, rounds)
        return max(rounds[-1], key=rounds[-1].__getitem__)

    def _dice_earn_a_roll(self, faces: tuple[int, ...]) -> bool:
        earners = self.table.rules.extra_roll_on
        doubles = len(faces) == 2 and faces[0] == faces[1]
        return (
            ("six" in earners and 6 in faces)
            or ("doubles" in earners and doubles)
            or ("first_doubles" in earners and doubles and self.turn.rolls == 1)
        )

    def _punish_third_six(self) -> None:
        piece, sent_back = self.turn.last_moved, None
        if (
            self.table.rules.three_sixes == "send_back"
            and piece is not None
            and self.table.board.on_track(self.position[piece.player][piece.number])
        ):
            self.position = with_piece_at(self.position, piece, YARD)
            sent_back = piece
        self.events.append(ThirdSix(self.turn.player, sent_back))
        self._end_turn()

    def _go_on(self) -> None:
        """Takes the next step of this roll, if it has one."""
        if self.turn.bonus or self.turn.dice:
            self.luck = self.dice.draw(self.table.rules.dice).luck
            self._offer_moves()
        else:
            self._close_roll()

    def _offer_moves(self) -> None:
        turn = self.turn
        self.options = find_options(self.table, self.position, turn.player, turn.dice, turn.bonus)
        if self.options.moves:
            return
        self.events.append(NoMoves(turn.player, () if turn.bonus else turn.dice, turn.bonus))
        if turn.bonus:
            turn.bonus = 0
            self._go_on()
        else:
            self._close_roll()

    def _close_roll(self) -> None:
        turn = self.turn
        turn.dice, turn.bonus, self.options = (), 0, Options()
        may_try_again = turn.last_moved is None and turn.rolls < self.table.rules.entry_tries and self._is_waiting()
        if self.rolls >= self.table.rules.max_rolls or not (turn.extra_roll or may_try_again):
            self._end_turn()

    def _is_waiting(self) -> bool:
        """Whether only an entry could give the mover something to do."""
        table = self.table
        out = [progress for progress in self.position[self.turn.player] if progress != YARD]
        return all(progress >= max(table.board.home, table.board.last - len(out) + 1) for progress in out)

    def _end_turn(self) -> None:
        if self.rolls >= self.table.rules.max_rolls:
            self._end_game(None)
            return
        self.options = Options()
        later = [player for player in self.playing if player > self.turn.player]
        self.turn = Turn((later or self.playing)[0])

    def _end_game(self, winner: int | None) -> None:
        self.over, self.winner, self.options = True, winner, Options()
        self.turn.dice, self.turn.bonus = (), 0
        self.events.append(Ended(winner))
