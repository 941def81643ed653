"""The games a second of other programs, each on one thread with four random players."""

import os
import random
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import ludopy
import pyspiel

# ludosim's settings for the game that OpenSpiel calls maedn
MAEDN = {"preset": "ludo-german", "pieces_out": 0, "first_player": "first_seat"}


def c_baseline(games: int = 60_000) -> float:
    """As it reports it, by processor time, which can only flatter it."""
    with tempfile.TemporaryDirectory() as scratch:
        program, source = Path(scratch, "baseline"), Path(__file__).with_name("baseline.c")
        subprocess.run([os.environ.get("CC", "cc"), "-O3", "-march=native", "-o", program, source], check=True)
        return float(subprocess.check_output([program, str(games)]).split()[0])


def maedn_games(players: int, games: int) -> Iterator[Any]:
    """Finished states, each played by OpenSpiel's own C++ loop."""
    game = pyspiel.load_game("maedn", {"players": players})
    bots = [pyspiel.make_uniform_random_bot(player, 1000 + player) for player in range(players)]
    for number in range(games):
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, number + 10_000)
        yield state


def open_spiel(games: int = 2_000) -> float:
    began = time.process_time()
    return sum(1 for _ in maedn_games(4, games)) / (time.process_time() - began)


def open_spiel_from_python(games: int = 500) -> float:
    game, began = pyspiel.load_game("maedn", {"players": 4}), time.process_time()
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))  # the die's faces are equally likely too
    return games / (time.process_time() - began)


def ludo_py(games: int = 30) -> float:
    """Its game is `ludo-danish`, but for the faults that `tests/game/test_ludopy.py` accounts for."""
    began = time.process_time()
    for _ in range(games):
        game, has_winner = ludopy.Game(), False
        while not has_winner:
            (_, movable, *_), _ = game.get_observation()
            has_winner = game.answer_observation(random.choice(movable) if len(movable) else -1)[-1]
    return games / (time.process_time() - began)
