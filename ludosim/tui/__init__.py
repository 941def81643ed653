"""The terminal game and the replay viewer.

`state/` holds a game and its files, `drawing/` turns a `Scene` into characters, and `screens/` takes keys and clicks.
Every rule is asked of `ludosim.game`.
"""
