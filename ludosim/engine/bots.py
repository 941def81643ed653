"""Playing a job's games with Python functions in some of the seats."""

import traceback
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ludosim.engine.arena import Arena, BadActions, read_actions
from ludosim.engine.blocks import Blocks
from ludosim.engine.decisions import Decisions, part_of, state_of
from ludosim.engine.job import Job, job_of_callers
from ludosim.engine.layout import PIECES
from ludosim.engine.opening import Opening
from ludosim.engine.plan import RECORDED
from ludosim.engine.planning import caller_of
from ludosim.engine.play import Records, make_request, records_of
from ludosim.engine.snapshot import Indexes
from ludosim.errors import InputError
from ludosim.game.moves import Move
from ludosim.game.options import first_of_each_kind
from ludosim.game.position import write_position
from ludosim.game.state import State
from ludosim.players.player import Choice, Player
from ludosim.spelling import printable, quote

LANES = 4096  # enough to make Python's own share of a call small, and few enough to stay in the processor's cache
_STEPS_BETWEEN_CALLS = 12  # lanes that are asked early wait for the others, so a block does not run until all are


@dataclass(frozen=True)
class Bot(Player):
    """A Python function. Code can change under one name, so its games are stored under an `edition`."""

    name: str
    edition: str = ""
    function: Any = field(default=None, compare=False)  # of Decisions. A stored run has none.

    def identity(self) -> dict[str, Any]:
        return {"bot": f"{self.name}@{self.edition}"}

    def best(self, state: State, moves: Sequence[Move], may_pass: bool) -> list[Choice]:
        """Only the kernel lays out a bot's arrays, so the state takes a lane."""
        if len(first_of_each_kind(moves)) == 1 and not may_pass:
            return list(moves)
        job, blocks = job_of_callers(state.table, Opening(state)), Blocks.for_games(1)
        arena = Arena(job, blocks, make_request(job, range(1), blocks, refills=False))
        arena.advance()
        snapshot, asked = arena.snapshot(), arena.asked(1)
        action = int(read_actions(_ask(self, arena, Decisions(snapshot, asked), asked), 1)[0])
        chosen = arena.moves[action] % PIECES, Decisions(snapshot, asked).using[0, action]
        return [next((move for move in moves if (move.piece.number, move.using) == chosen), None)]


def read_bots(functions: object) -> dict[str, Bot]:
    if not isinstance(functions, Mapping) or not all(isinstance(name, str) for name in functions):
        raise InputError(f'bots must be a dict such as {{"leader": leader}}, not {quote(functions)}.')
    for name, function in functions.items():
        if not callable(function):
            raise InputError(f"The bot {quote(name)} must be a function of the decisions, not {quote(function)}.")
    return {name: Bot(name, function=function) for name, function in functions.items()}


def has_bots(job: Job) -> bool:
    return any(isinstance(player, Bot) for player in job.players)


def play_with_bots(job: Job, games: range, watched: bool = False, groups: int = 1, lanes: int = LANES) -> Records:
    blocks = Blocks.for_games(min(lanes, len(games)))
    request = make_request(job, games, blocks, groups)._replace(most_steps=_STEPS_BETWEEN_CALLS)
    arena = Arena(job, blocks, request, watched)
    callers = {caller_of(bot, job.players): bot for bot in job.players if isinstance(bot, Bot)}
    while request.progress[RECORDED] < len(games):
        arena.advance()
        snapshot = arena.snapshot()
        for caller, bot in callers.items():
            if len(asked := arena.asked(caller)):
                _ask(bot, arena, Decisions(snapshot, asked), asked)
    return records_of(request, watched)


def _ask(bot: Bot, arena: Arena, decisions: Decisions, lanes: Indexes) -> object:
    try:
        actions = bot.function(decisions)
    except (Exception, SystemExit) as error:
        culprit = _raising_part(bot, decisions)
        raise InputError(f"The bot {quote(bot.name)} {describe_failure(error)}, {where_asked(culprit)}") from error
    try:
        arena.answer(lanes, actions)
    except BadActions as fault:
        culprit = decisions if fault.row is None else part_of(decisions, [fault.row])
        raise InputError(f"The bot {quote(bot.name)} gave {fault}, {where_asked(culprit)}") from None
    return actions


def describe_failure(error: BaseException) -> str:
    """With the line of the user's own code, which is the first frame that is not this package's."""
    frames = traceback.walk_tb(error.__traceback__)
    own = [f for f in frames if not f[0].f_globals.get("__name__", "").startswith(("ludosim.", "importlib", "runpy"))]
    in_file = [(frame, line) for frame, line in own if frame.f_code.co_filename == own[0][0].f_code.co_filename]
    place = f" in {in_file[-1][0].f_code.co_filename}, line {in_file[-1][1]}" if in_file else ""
    return printable(f"raised {type(error).__name__}{f' ({error})' if str(error) else ''}{place}")


def _raising_part(bot: Bot, decisions: Decisions) -> Decisions:
    """Halves the batch for as long as a half still makes the bot raise."""
    middle = len(decisions) // 2
    for rows in (slice(middle), slice(middle, None)) if middle else ():
        try:
            bot.function(part_of(decisions, rows))
        except (Exception, SystemExit):
            return _raising_part(bot, part_of(decisions, rows))
    return decisions


def where_asked(decisions: Decisions) -> str:
    state, first = state_of(decisions, 0), part_of(decisions, [0])
    due = f"a bonus of {state.turn.bonus}" if state.turn.bonus else " and ".join(map(str, state.turn.dice))
    batch = f"on {len(decisions):,} decisions. The first is " if len(decisions) > 1 else ""
    return (
        f"{batch}in game {first.game[0]}, at {write_position(state.position, state.captures, in_order=True)}, "
        f"with player {state.turn.player + 1} to play {due}."
    )
