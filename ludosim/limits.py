"""Bounds on input, all far above real use. `docs/config.md` states them."""

FILE_BYTES = 1_000_000
NESTING = 20
VALUES = 200_000  # in one config, with its aliases expanded
VARIANTS = 1_000
STRATEGIES = 100
GAMES = 10**12
LEAST_PRACTICE, MOST_PRACTICE = 100, 100_000_000
SEED = 2**64 - 1
NAME_CHARACTERS = 800
SWEPT_NAME_CHARACTERS = 4_000  # in a run's config, where a variant's name has a sweep's values too
BATCH_LINE_BYTES = 65_536
BATCH_GAMES = 1_000_000
THREADS = 1_024
LOG_ROWS = 10_000_000
LOG_BYTES = 4_000_000_000
