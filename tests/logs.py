"""Logs of simulated games, for `review`."""

import polars as pl

from ludosim.studies.review.reading import log_of
from tests.tables import readable_game


def log_of_games(job, games, names=()):
    return pl.concat(
        (log_of(readable_game(job, number), f"g{number}", names) for number in range(games)), how="diagonal"
    )
