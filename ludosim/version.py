"""The numbers that say what a stored file can be trusted for."""

VERSION = "3.0.0"

# Raise this when a change alters any game: its dice, its legal moves or a strategy's choice.
BEHAVIOR = 1
