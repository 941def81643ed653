"""The check of a number of threads, apart from the workers so that it costs a command no imports."""

from ludosim import limits
from ludosim.errors import InputError


def check_threads(threads: int | None) -> int | None:
    if threads is not None and not (type(threads) is int and 1 <= threads <= limits.THREADS):
        raise InputError(f"threads must be a whole number from 1 to {limits.THREADS:,}, not {threads}.")
    return threads
