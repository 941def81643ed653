"""Who plays: the kinds of player, and the names that stand for them. `coach/` finds those that must learn first."""
