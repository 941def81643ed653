"""What game is played: settings, presets, validation, the board, and the rules in words."""
