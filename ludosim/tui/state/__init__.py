"""Who plays, the game in hand, and what is kept on disk. Nothing here draws."""
