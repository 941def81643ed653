"""The kernel's source, which only a compile imports. `loop.py` is the place to start reading.

Every value here is a vector with one lane for each game, and no step branches on one game's state.
An `if` tests the plan, so a rule that is off costs one well-predicted branch.
Nothing is checked at this depth: validation guards the door.
"""
