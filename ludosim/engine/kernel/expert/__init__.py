"""The kernel's second part, which is compiled apart: `expert`'s choices, chances and practice. Start at `loop.py`.

It knows no rule of moving. It calls the game's loop, which stops a lane wherever an expert must choose.
"""
