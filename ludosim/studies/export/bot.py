"""An exported bot as data: all that the module needs of a table and a network, and moments to check a port with."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ludosim.analysis.comparison import estimate_json
from ludosim.analysis.estimates import Estimate
from ludosim.game.match import Match
from ludosim.game.options import find_options
from ludosim.game.state import State
from ludosim.game.turn import apply_move, apply_pass
from ludosim.players import network
from ludosim.players.expert import Expert
from ludosim.players.player import Choice, as_mistakes, take_step
from ludosim.report.numbers import with_margin
from ludosim.rules.ruleset import as_mapping
from ludosim.rules.table import Table
from ludosim.spelling import join_words
from ludosim.version import VERSION

FORMAT = 1  # of bot.json. Raise it when a port would have to change.
_GROUPS = "scaled", "turn", "standing", "place", "hunter", "prey", "behind", "wall"
_VECTOR_GAMES, _VECTORS_OF_A_GAME, _MOST_ROLLS = 4, 50, 2000


class Level(NamedTuple):
    name: str
    mistakes: float
    wins: Estimate


class Bot(NamedTuple):
    table: Table
    expert: Expert
    strategy: str
    opponents: Sequence[str]
    levels: Sequence[Level]

    def summary(self) -> dict[str, Any]:
        """`bot.json` without the board and the network."""
        return {
            "ludosim": VERSION,
            "format": FORMAT,
            "rules": as_mapping(self.table.rules),
            "seats": list(self.table.seats),
            "handicap": dict(self.table.handicap),
            "strategy": self.strategy,
            "against": list(self.opponents),
            "levels": [
                {"name": name, "mistakes": mistakes, **estimate_json(wins, "win_rate")}
                for name, mistakes, wins in self.levels
            ],
        }

    def json(self) -> dict[str, Any]:
        table, board, (towers, rows, units) = self.table, self.table.board, self.expert.towers.shape
        by_progress = board.shelters, board.pair_protects, board.allows_blockade
        return self.summary() | {
            "board": {
                **{key: getattr(board, key) for key in ("track", "lap", "home", "last")},
                "starts": table.starts,
                "pieces_needed": table.pieces_needed,
                **{test.__name__: [test(at) for at in range(board.lap + 1)] for test in by_progress},
            },
            "network": {
                "passes": self.expert.passes,
                "patience": network.patience(table),
                "towers": towers,
                "units": units,
                "places": network.PLACES,
                "first_rows": {group: getattr(network, group.upper()) for group in _GROUPS},
                "weights": self.expert.towers.transpose(1, 0, 2).reshape(rows, -1).tolist(),
            },
        }

    def level_lines(self) -> list[str]:
        against = join_words(dict.fromkeys(self.opponents))
        return [
            f"{name} wins {with_margin(wins, 'share')} against {against}, with {100 * mistakes:g}% mistakes."
            for name, mistakes, wins in self.levels
        ]

    def vectors(self) -> Iterator[dict[str, Any]]:
        """Choices from all through some games of random moves, and each game's last move."""
        careless = replace(self.expert, mistakes=as_mistakes(1))
        for number in range(_VECTOR_GAMES):
            match, states, last = Match.begin(self.table, 0, number), [], []
            while not match.state.over and match.state.rolls < _MOST_ROLLS:
                if match.options.moves:
                    last = [match.state]
                if len(match.options.distinct_moves()) + match.options.may_pass > 1:
                    states.append(match.state)
                take_step(match, careless)
            for state in states[:: len(states) // _VECTORS_OF_A_GAME + 1] + last:
                yield vector_of(self.expert, state)


def vector_of(expert: Expert, state: State) -> dict[str, Any]:
    """What the module must answer where there is a move to make."""
    options, state = find_options(state), state._replace(rolls=-1)  # the expert does not see max_rolls coming
    moves = options.distinct_moves()
    choices: list[Choice] = [*moves, None] if options.may_pass else [*moves]
    moments = [moment_of(apply_move(state, move).state) for move in moves]
    if options.may_pass:
        moments.append(moment_of(apply_pass(state).state) | {"pass": True})
    return {
        "player": state.turn.player + 1,
        "moments": moments,
        "chances": [expert.chances_after(state, choice) for choice in choices],
        "choice": choices.index(expert.best(state, moves, options.may_pass)[0]),
    }


def moment_of(state: State) -> dict[str, Any]:
    """Without the fields that have their default, or do not matter."""
    table, turn = state.table, state.turn
    places = [state.finished.index(side) + 1 if side in state.finished else 0 for side in range(table.sides)]
    fields = {
        "position": state.position,
        "player": turn.player + 1,
        "dice": turn.dice,
        "bonus": turn.bonus,
        "sixes": table.rules.three_sixes != "allowed" and turn.sixes,
        "extra_roll": bool(turn.dice or turn.bonus) and turn.extra_roll,
        "captured": table.counts_captures and state.captures,
        "rounds": state.rounds,
        "first_player": table.rules.rounds and state.first_player + 1,
        "finished": len(state.finished) > 1 and table.by_side(places),
    }
    return {key: value for key, value in fields.items() if value}
