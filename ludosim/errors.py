"""The failures that ludosim explains in words, with no traceback."""


class InputError(ValueError):
    """Bad input. The message has one line per mistake: where it is, what is wrong and how to mend it."""


class RunError(RuntimeError):
    """Good input that could not be carried out, such as a run that lost its cluster."""
